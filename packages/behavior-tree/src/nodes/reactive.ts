import { BitColumns, bytesFor } from '../engine/bit-columns.ts'
import type { CompositeRule, Decision } from '../engine/composite-runner.ts'
import { ReactiveRunner } from '../engine/reactive-runner.ts'
import type { Site } from '../engine/site.ts'
import { type Children, checkChildren, Node, splitOptions, type TreeNode } from '../node.ts'
import { FAILURE, SUCCESS } from '../status.ts'
import { beats } from './child-orders.ts'
import { type CompositeOptions, checkAbort, compositeNode } from './kinds.ts'

function reactive(type: string, proceedOn: number, given: Children<CompositeOptions>): Node {
  const [options, rest] = splitOptions(type, given, ['abort'])
  const children = checkChildren(type, rest)
  return new Node({
    type,
    kind: 'composite',
    children,
    abort: checkAbort(type, options),
    concurrent: true,
    bytes: children.every((child) => child.canSkip) ? 1 : 0,
    runner: (site) => new ReactiveRunner(site, proceedOn, site.bytes[0]),
  })
}

/** A sequence that starts at its first child on every tick, so earlier children guard the running one. */
export function reactiveSequence(...children: Children<CompositeOptions>): TreeNode {
  return reactive('ReactiveSequence', SUCCESS, children)
}

/** A selector that starts at its first child on every tick, so earlier children preempt the running one. */
export function reactiveSelector(...children: Children<CompositeOptions>): TreeNode {
  return reactive('ReactiveSelector', FAILURE, children)
}

/** The same rule as `reactiveSelector`, under the name that Behavior Designer gives it. */
export function selectorEvaluator(...children: Children<CompositeOptions>): TreeNode {
  return reactive('SelectorEvaluator', FAILURE, children)
}

function utilityRule(site: Site): CompositeRule {
  const scores = site.scores()
  const failed = new BitColumns(site.bytes.slice(0, site.bytes.length / 2))
  const skipped = new BitColumns(site.bytes.slice(site.bytes.length / 2))
  function choose(e: number): Decision {
    let best = -1
    let bestScore = 0
    for (let child = 0; child < scores.length; child++) {
      if (failed.has(e, child) || skipped.has(e, child)) continue
      const score = scores[child](e)
      if (best >= 0 && !beats(score, bestScore)) continue
      best = child
      bestScore = score
    }
    if (best >= 0) return best
    return failed.next(e, 0) < 0 ? 'skipped' : 'failure'
  }
  return {
    onStart: (e) => failed.clear(e),
    onTick(e) {
      skipped.clear(e)
      return choose(e)
    },
    onChild(e, child, status) {
      if (status === 'failure') failed.add(e, child)
      else if (status === 'skipped') skipped.add(e, child)
      else return status
      return choose(e)
    },
    isPast: (e, child, current) => child !== current && failed.has(e, child),
  }
}

/** On every tick, runs the child with the highest `score` among those that have not failed in this run. */
export function utilitySelector(...children: Children<CompositeOptions>): TreeNode {
  const type = 'UtilitySelector'
  const [options, rest] = splitOptions(type, children, ['abort'])
  const spec = { type, children: checkChildren(type, rest), abort: checkAbort(type, options), readsScores: true }
  return compositeNode({ ...spec, bytes: 2 * bytesFor(rest.length) }, utilityRule)
}
