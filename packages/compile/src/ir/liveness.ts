import { type Block, isBlock, type Node, type Op, type Program } from './nodes.ts'

/** What of a program has to be emitted. */
export interface Liveness {
  readonly nodes: ReadonlySet<Node>
  /** The blocks that hold something live, with about how many instructions they take. */
  readonly costs: ReadonlyMap<Block, number>
  /** The nodes that are used after a block that may be skipped. They must be given some value if it is. */
  readonly escapes: ReadonlyMap<Block, ReadonlySet<Node>>
}

const EFFECTS: readonly Op[] = ['store', 'scatter', 'record', 'fail']
const COSTS: Readonly<Partial<Record<Op, number>>> = {
  select: 3,
  div: 4,
  sqrt: 4,
  gather: 8,
  load: 8,
  scatter: 16,
  record: 40,
  fmod: 100,
  search: 100,
}
const LOOP_COST = 100
/** A test and a branch that is now and then mispredicted cost about this much. */
const WORTH_SKIPPING = 14

function isWithin(inner: Block | undefined, outer: Block): boolean {
  return inner !== undefined && (inner === outer || isWithin(inner.parent, outer))
}

/** Whether a block is emitted behind a test of its mask. */
export function isSkippable(block: Block, costs: Liveness['costs']): boolean {
  return block.mask !== undefined && (costs.get(block) ?? 0) >= WORTH_SKIPPING
}

/** Finds the nodes that an effect depends on. */
export function analyse({ body }: Program): Liveness {
  const nodes = new Set<Node>()
  const costs = new Map<Block, number>()
  const escapes = new Map<Block, Set<Node>>()
  const waiting: Node[] = []
  const use = (node: Node, from: Block | undefined): void => {
    // A phi is set before its loop.
    let block = node.op === 'phi' ? node.block.parent : node.block
    for (; block !== undefined && !isWithin(from, block); block = block.parent) {
      escapes.set(block, (escapes.get(block) ?? new Set<Node>()).add(node))
    }
    if (!nodes.has(node)) waiting.push(node)
    nodes.add(node)
  }
  const charge = (start: Block | undefined, cost: number): void => {
    for (let block = start; block !== undefined; block = block.parent) {
      const wasSkippable = isSkippable(block, costs)
      const isNew = !costs.has(block)
      costs.set(block, (costs.get(block) ?? 0) + cost)
      if (isNew && block.loop) {
        use(block.loop.again, block)
        charge(block, LOOP_COST)
      }
      if (!wasSkippable && isSkippable(block, costs)) use(block.mask as Node, block.parent)
    }
  }
  const findEffects = (block: Block): void => {
    // A loop that never ends is an error even if nothing uses its results.
    if (block.loop?.fault !== undefined) charge(block, 0)
    for (const item of block.items) {
      if (isBlock(item)) findEffects(item)
      else if (EFFECTS.includes(item.op)) use(item, block)
    }
  }
  findEffects(body)
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    const { block } = node
    charge(block, (COSTS[node.op] ?? 1) * (node.type === 'f64' ? 2 : 1))
    for (const each of node.args) use(each, block)
    const carried = node.op === 'phi' ? block.loop?.carried.find(({ phi }) => phi === node) : undefined
    if (carried === undefined) continue
    use(carried.first, block.parent)
    use(carried.next, block)
  }
  return { nodes, costs, escapes }
}
