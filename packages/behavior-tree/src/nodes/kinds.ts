import { checkChoice } from '@murmura/ecs-core/base'
import { type CompositeRule, CompositeRunner } from '../engine/composite-runner.ts'
import { type DecoratorHooks, DecoratorRunner } from '../engine/decorator-runner.ts'
import { type LeafHooks, LeafRunner } from '../engine/leaf-runner.ts'
import type { Site } from '../engine/site.ts'
import { type Abort, checkChildren, Node, type NodeSpec } from '../node.ts'

/** Options that most composites take before their children. */
export interface CompositeOptions {
  /** Conditional aborts: when the conditions among the children are checked again. Default: `none`. */
  readonly abort?: Abort
}

export function checkAbort(type: string, { abort = 'none' }: CompositeOptions): Abort {
  return checkChoice(`${type}: "abort"`, abort, ['none', 'self', 'lowerPriority', 'both'])
}

/** A composite that follows a rule written for one entity. */
export function compositeNode(spec: Omit<NodeSpec, 'kind' | 'runner'>, rule: (site: Site) => CompositeRule): Node {
  return new Node({ ...spec, kind: 'composite', runner: (site) => new CompositeRunner(site, rule(site)) })
}

/** A decorator that follows a rule written for one entity. */
export function decoratorNode(
  spec: Omit<NodeSpec, 'kind' | 'runner' | 'children'>,
  children: readonly unknown[],
  rule: (site: Site) => DecoratorHooks,
): Node {
  return new Node({
    ...spec,
    kind: 'decorator',
    children: checkChildren(spec.type, children, 1, 1),
    runner: (site) => new DecoratorRunner(site, rule(site)),
  })
}

/** A leaf with the given hooks. It is an action unless `spec` says otherwise. */
export function leafNode(
  spec: Omit<NodeSpec, 'kind' | 'runner'> & { readonly kind?: 'action' | 'condition' },
  makeHooks: (site: Site) => LeafHooks,
): Node {
  return new Node({
    kind: 'action',
    ...spec,
    runner(site) {
      const hooks = makeHooks(site)
      if (hooks.onInit) site.onInit((e) => hooks.onInit?.(e))
      return new LeafRunner(site, hooks)
    },
  })
}
