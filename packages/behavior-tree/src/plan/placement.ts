import { MurmuraError, suggest } from '@murmura/ecs-core/base'
import { Scope } from '../blackboard/scope.ts'
import type { Node, NodeSpec } from '../node.ts'

/** One place in a tree where a node stands. A node that is used twice has two. */
export interface Placement {
  /** Its number in depth-first order. */
  readonly index: number
  readonly node: Node
  readonly spec: NodeSpec
  readonly parent: Placement | undefined
  readonly children: readonly Placement[]
  /** The scope of its ports and scripts. For a subtree call, that is the caller's. */
  readonly scope: Scope
}

/** Expands a tree into its placements, in depth-first order. */
export function place(root: Node, rootScope: Scope, stepPerTick: boolean): Placement[] {
  const placements: Placement[] = []
  function visit(node: Node, parent: Placement | undefined, scope: Scope): Placement {
    const spec = (stepPerTick && node.spec.stepped) || node.spec
    const children: Placement[] = []
    const placement = { index: placements.length, node, spec, parent, children, scope }
    placements.push(placement)
    const inner = spec.remapping ? new Scope(spec.remapping, scope) : scope
    for (const child of node.children) children.push(visit(child, placement, inner))
    return placement
  }
  visit(root, undefined, rootScope)
  return placements
}

/** The placements above one, nearest first. */
export function ancestorsOf(placement: Placement): Placement[] {
  const ancestors: Placement[] = []
  for (let above = placement.parent; above; above = above.parent) ancestors.push(above)
  return ancestors
}

/** The index that follows those of a placement and of everything below it. */
export function endOf(placement: Placement): number {
  const last = placement.children.at(-1)
  return last ? endOf(last) : placement.index + 1
}

/** Names a placement in errors. */
export function describePlace(tree: string, placement: Placement): string {
  const { name, origin } = placement.node
  const path = ancestorsOf(placement).map((above) => above.node.name)
  const where = origin ?? (path.length > 0 ? `in ${path.reverse().slice(-4).join(' > ')}` : 'the root')
  return `Tree "${tree}", node "${name}" (${where})`
}

/** The `interrupt` nodes that a leaf triggers: the nearest one above it, or else those under the nearest ancestor. */
export function interruptTargets(tree: string, leaf: Placement, placements: readonly Placement[]): Placement[] {
  const interrupts = placements.filter(({ spec }) => spec.interrupt !== undefined && spec.kind === 'decorator')
  const named = interrupts.filter(({ spec }) => spec.interrupt === leaf.spec.interrupt)
  for (const above of ancestorsOf(leaf)) {
    const below = named.filter(({ index }) => index >= above.index && index < endOf(above))
    if (below.length > 0) return below[0] === above ? [above] : below
  }
  const name = leaf.spec.interrupt as string
  const hint = suggest(name, new Set(interrupts.map(({ spec }) => spec.interrupt as string)))
  throw new MurmuraError(`${describePlace(tree, leaf)}: the tree has no interrupt named "${name}". ${hint}`)
}
