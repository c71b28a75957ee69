import type { Evaluate } from '../blackboard/evaluate.ts'
import { isTrue } from '../blackboard/value.ts'
import { type DecoratorHooks, DecoratorRunner } from '../engine/decorator-runner.ts'
import type { Site } from '../engine/site.ts'
import type { Layer, Node, NodeScripts } from '../node.ts'
import type { Status } from '../status.ts'
import { holdBack } from './timing.ts'

function scriptRule(site: Site, scripts: NodeScripts): DecoratorHooks {
  const [node] = site.children
  const compiled = (name: keyof NodeScripts): Evaluate | undefined => scripts[name] && site.script(scripts[name])
  const [failureIf, successIf, skipIf, runWhile] = (['failureIf', 'successIf', 'skipIf', 'while'] as const).map(
    compiled,
  )
  const [onSuccess, onFailure, post, onHalted] = (['onSuccess', 'onFailure', 'post', 'onHalted'] as const).map(compiled)
  function finish(e: number, status: Status): Status {
    if (status === 'skipped') return status
    if (status === 'success') onSuccess?.(e)
    else onFailure?.(e)
    post?.(e)
    return status
  }
  return {
    beforeChild(e) {
      const running = node.state[e] !== 0
      if (!running) {
        if (failureIf && isTrue(failureIf(e))) return finish(e, 'failure')
        if (successIf && isTrue(successIf(e))) return finish(e, 'success')
        if (skipIf && isTrue(skipIf(e))) return 'skipped'
      }
      if (runWhile === undefined || isTrue(runWhile(e))) return undefined
      if (running) {
        node.halt(e)
        onHalted?.(e)
      }
      return 'skipped'
    },
    afterChild: finish,
    onHalt: onHalted,
  }
}

const resultNextTick: Layer = {
  bytes: 1,
  words: 1,
  runner: (site) =>
    new DecoratorRunner(
      site,
      holdBack(site, (e) => site.clock.now(e) + 1),
    ),
}

/** The hidden decorators that carry out a node's scripts and `instant: false`, innermost first. */
export function modifierLayers({ scripts, options }: Node): Layer[] {
  const layers: Layer[] = []
  if (Object.keys(scripts).length > 0) {
    layers.push({ runner: (site) => new DecoratorRunner(site, scriptRule(site, scripts)) })
  }
  if (options.instant === false) layers.push(resultNextTick)
  return layers
}
