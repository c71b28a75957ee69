import { type DecoratorHooks, DecoratorRunner } from '../engine/decorator-runner.ts'
import type { Site } from '../engine/site.ts'
import { checkChildren, Node, type NodeSpec } from '../node.ts'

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
