import type { KitMemory } from '@murmura/ecs-core/kit'
import listsKernel, { type Exports as ListsKernel } from '../generated/lists.generated.ts'

/** The most children that a composite may have, since its cursor is one byte. */
export const MAX_CHILDREN = 250

const PURPOSE = 'the lists of the behavior trees'

const READ_AHEAD = 64

/** Scratch space for one node's pass: the batch that is being ticked, and where the other entities are waiting. */
export class Queues {
  readonly batch: Int32Array
  /** For kernels: the child that each entity is at, by its position in the node's list. */
  readonly cursors: number
  /** For rules: linked lists of the entity after each entity, and past the last id, the first entity of each queue. */
  private readonly next: Int32Array
  private readonly last = new Int32Array(MAX_CHILDREN)
  private readonly heads: number

  constructor({ memory, idLimit }: Scratch) {
    this.heads = idLimit
    this.batch = memory.allocate(Int32Array, idLimit, PURPOSE)
    this.cursors = memory.reserve(idLimit + READ_AHEAD, PURPOSE)
    this.next = memory.allocate(Int32Array, idLimit + MAX_CHILDREN, PURPOSE)
    for (let child = 0; child < MAX_CHILDREN; child++) this.last[child] = idLimit + child
  }

  push(child: number, e: number): void {
    this.next[this.last[child]] = e
    this.last[child] = e
  }

  /** Empties a child's queue into the batch, and returns its size. */
  drain(child: number): number {
    const { next, batch } = this
    const last = this.last[child]
    const head = this.heads + child
    let size = 0
    for (let e = head; e !== last; ) {
      e = next[e]
      batch[size++] = e
    }
    this.last[child] = head
    return size
  }
}

/** A world's scratch space, lent out like a stack: its size follows the depth of the trees, not their node count. */
export class Scratch {
  readonly memory: KitMemory
  readonly idLimit: number
  readonly kernel: ListsKernel
  /** A byte for each position in a list, for use within one kernel call. */
  readonly marks: number
  private readonly levels: Queues[] = []
  private depth = 0

  constructor(memory: KitMemory, idLimit: number) {
    this.memory = memory
    this.idLimit = idLimit
    this.marks = memory.reserve(idLimit + READ_AHEAD, PURPOSE)
    this.kernel = memory.kernel(listsKernel)
  }

  borrow(): Queues {
    if (this.depth === this.levels.length) this.levels.push(new Queues(this))
    return this.levels[this.depth++]
  }

  giveBack(): void {
    this.depth--
  }
}
