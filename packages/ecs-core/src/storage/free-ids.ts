import type { Entity } from '../api/definition.ts'
import { lowestId } from '../base/bits.ts'
import type { Batch } from '../memory/batch.ts'

/**
 * A set of unused ids that hands out the lowest first. That keeps entities dense, and makes the next id follow from
 * which are alive, so no free list has to be saved.
 */
export class FreeIds {
  count = 0
  /** Told of each entity made from these ids, before any listener is. */
  births: { push(id: Entity): void; pushMany(ids: Uint32Array): void } | undefined = undefined
  private readonly bits: Int32Array
  /** One bit for each word of `bits` that is not empty. */
  private readonly summary: Int32Array
  private firstSummary = 0

  constructor(rows: number) {
    this.bits = new Int32Array(rows / 32)
    this.summary = new Int32Array(Math.ceil(rows / 1024))
  }

  has(id: Entity): boolean {
    return (this.bits[id >>> 5] & (1 << id)) !== 0
  }

  /** The lowest free id, or 0. */
  peek(): Entity {
    if (this.count === 0) return 0
    while (this.summary[this.firstSummary] === 0) this.firstSummary++
    const word = lowestId(this.firstSummary, this.summary[this.firstSummary])
    return lowestId(word, this.bits[word])
  }

  /** Removes a free id from the set. */
  take(id: Entity): void {
    const word = id >>> 5
    this.bits[word] &= ~(1 << id)
    if (this.bits[word] === 0) this.summary[word >>> 5] &= ~(1 << word)
    this.count--
  }

  /** Removes the lowest ids from the set, enough to fill `ids`. There must be that many. */
  takeMany(ids: Uint32Array): void {
    const { bits, summary } = this
    for (let filled = 0; filled < ids.length; ) {
      const word = this.peek() >>> 5
      let rest = bits[word]
      for (; rest !== 0 && filled < ids.length; rest &= rest - 1) ids[filled++] = lowestId(word, rest)
      bits[word] = rest
      if (rest === 0) summary[word >>> 5] &= ~(1 << word)
    }
    this.count -= ids.length
  }

  /** Adds an id that is not in the set. */
  give(id: Entity): void {
    this.include(id >>> 5, 1 << id)
    this.count++
  }

  /** Adds a batch of so many ids that are not in the set. */
  giveBatch({ masks, count }: Batch, ids: number): void {
    for (let at = 0; at < count * 2; at += 2) this.include(masks[at] >>> 2, masks[at + 1])
    this.count += ids
  }

  /** The free ids as start and end pairs. */
  runs(): number[] {
    const edges: number[] = []
    let carry = 0
    this.bits.forEach((word, index) => {
      for (let rest = word ^ ((word << 1) | carry); rest !== 0; rest &= rest - 1) edges.push(lowestId(index, rest))
      carry = word >>> 31
    })
    return edges
  }

  /** Becomes the ids of the runs (start and end pairs) that are not alive. */
  reset(runs: readonly number[], alive: Int32Array): void {
    const { bits, summary } = this
    bits.fill(0)
    summary.fill(0)
    this.count = 0
    this.firstSummary = 0
    for (let run = 0; run < runs.length; run += 2) {
      for (let id = runs[run], end = runs[run + 1]; id < end; ) {
        const word = id >>> 5
        const span = Math.min(32 - (id & 31), end - id)
        const free = ((-1 >>> (32 - span)) << id) & ~alive[word]
        id += span
        if (free === 0) continue
        bits[word] |= free
        summary[word >>> 5] |= 1 << word
        if (free === -1) this.count += 32
        else for (let rest = free; rest !== 0; rest &= rest - 1) this.count++
      }
    }
  }

  private include(word: number, mask: number): void {
    this.bits[word] |= mask
    this.summary[word >>> 5] |= 1 << word
    if (word >>> 5 < this.firstSummary) this.firstSummary = word >>> 5
  }
}
