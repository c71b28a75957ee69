import { type LeafHooks, LeafRunner } from '../engine/leaf-runner.ts'
import type { Site } from '../engine/site.ts'
import { Node, type NodeSpec } from '../node.ts'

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
