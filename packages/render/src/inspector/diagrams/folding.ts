import type { Diagram } from '@murmura/ecs-core'

/** A tree of more nodes than this opens folded, down to about so many. */
const LARGE = 60
const BUDGET = 24

/** Which branches of a tree are hidden. Those that an entity goes down open by themselves, unless the user shut them. */
export class Folding {
  readonly folded = new Set<number>()
  private readonly shut = new Set<number>()
  private readonly nodes: Diagram['nodes']
  private readonly children: number[][]

  constructor({ kind, nodes }: Diagram) {
    this.nodes = kind === 'tree' ? nodes : []
    this.children = this.nodes.map(() => [])
    for (const [index, { parent }] of this.nodes.entries()) if (parent !== undefined) this.children[parent].push(index)
    if (this.nodes.length <= LARGE) return
    this.foldAll()
    // Whole levels, so that like branches look alike.
    for (let level = [0], shown = 1; level.length > 0; ) {
      const next = level.flatMap((node) => this.children[node])
      if (shown > 1 && shown + next.length > BUDGET) break
      for (const node of level) this.folded.delete(node)
      shown += next.length
      level = next
    }
  }

  /** Leaves only the root's children. */
  foldAll(): void {
    this.shut.clear()
    for (const [node, { length }] of this.children.entries()) if (node > 0 && length > 0) this.folded.add(node)
  }

  unfoldAll(): void {
    this.shut.clear()
    this.folded.clear()
  }

  toggle(node: number): void {
    const wasFolded = this.folded.has(node)
    for (const set of [this.folded, this.shut]) set[wasFolded ? 'delete' : 'add'](node)
  }

  /** Opens the way down to a node, and returns whether that changed anything. Only `insist` overrules the user. */
  uncover(node: number, insist = false): boolean {
    const above: number[] = []
    for (let at = this.nodes[node]?.parent; at !== undefined; at = this.nodes[at].parent) above.push(at)
    if (insist) for (const each of above) this.shut.delete(each)
    if (above.some((each) => this.shut.has(each))) return false
    return above.filter((each) => this.folded.delete(each)).length > 0
  }
}
