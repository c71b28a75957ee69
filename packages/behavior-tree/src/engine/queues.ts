/** The most children that a composite may have, since its cursor is one byte. */
export const MAX_CHILDREN = 250

/** Scratch space for one node's pass: a queue of entities for each child, and the batch that is being ticked. */
export class Queues {
  readonly batch: Int32Array
  /** Linked lists: the entity after each entity, and past the last id, the first entity of each queue. */
  private readonly next: Int32Array
  private readonly last = new Int32Array(MAX_CHILDREN)
  private readonly heads: number

  constructor(idLimit: number) {
    this.heads = idLimit
    this.batch = new Int32Array(idLimit)
    this.next = new Int32Array(idLimit + MAX_CHILDREN)
    for (let child = 0; child < MAX_CHILDREN; child++) this.last[child] = idLimit + child
  }

  push(child: number, e: number): void {
    this.next[this.last[child]] = e
    this.last[child] = e
  }

  /** Empties a child's queue into the batch, after the `size` entities already there. Returns the new size. */
  drain(child: number, size: number): number {
    const { next, batch } = this
    const last = this.last[child]
    const head = this.heads + child
    for (let e = head; e !== last; ) {
      e = next[e]
      batch[size++] = e
    }
    this.last[child] = head
    return size
  }
}

/** A world's scratch space, lent out like a stack: its size follows the depth of the trees, not their node count. */
export class QueueStack {
  private readonly levels: Queues[] = []
  private readonly idLimit: number
  private depth = 0

  constructor(idLimit: number) {
    this.idLimit = idLimit
  }

  borrow(): Queues {
    if (this.depth === this.levels.length) this.levels.push(new Queues(this.idLimit))
    return this.levels[this.depth++]
  }

  giveBack(): void {
    this.depth--
  }
}
