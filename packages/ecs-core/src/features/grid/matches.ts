import gridKernel, { type Exports as SortKernel } from '../../generated/grid.generated.ts'
import type { Memory } from '../../memory/memory.ts'

const LONGEST_KEPT_VIEW = 1024
/** The longest list that `sortFew` sorts faster than the engine does. */
const FEW = 256
const PURPOSE = 'the results of a grid'

/** The entities that a query has found. Every query reuses the one list. */
export class Matches {
  count = 0
  ids: Uint32Array
  /** What `offer` ranks by. The candidate's key goes in at `count`, which spares a call from boxing it. */
  keys = new Float64Array(0)
  private views: Uint32Array[] = []
  private idsAddress = 0
  private readonly memory: Memory
  private readonly kernel: SortKernel
  private readonly scratch: number

  constructor(memory: Memory) {
    this.memory = memory
    this.kernel = memory.kernel(gridKernel)
    this.scratch = memory.reserve(FEW * 4, PURPOSE)
    this.ids = memory.allocate(Uint32Array, 0, PURPOSE)
  }

  /** Empties the list and makes room for `most` entities. */
  reset(most: number): void {
    this.count = 0
    if (this.ids.length > most) return
    this.ids = this.memory.atLeast(this.ids, most + 1, PURPOSE)
    this.idsAddress = this.ids.byteOffset
    this.keys = new Float64Array(this.ids.length)
    this.views = new Array(LONGEST_KEPT_VIEW + 1)
  }

  /** Offers the entity whose key is at `keys[count]`. Keeps the `limit` lowest keys, as a heap with the worst on top. */
  offer(id: number, limit: number): void {
    let at = this.count
    this.ids[at] = id
    if (at < limit) {
      this.count++
      for (; at > 0 && this.precedes((at - 1) >> 1, at); at = (at - 1) >> 1) this.swap(at, (at - 1) >> 1)
    } else if (this.precedes(at, 0)) {
      this.swap(at, 0)
      this.sinkTop(at)
    }
  }

  /** What was offered and kept, by key and then by id. */
  byKey(): Uint32Array {
    for (let end = this.count - 1; end > 0; end--) {
      this.swap(0, end)
      this.sinkTop(end)
    }
    return this.view()
  }

  /** The first `count` of `ids`, in ascending order. */
  byId(count: number): Uint32Array {
    this.count = count
    if (count > FEW) return this.view().sort()
    if (count > 1) this.kernel.sortFew(this.idsAddress, count, this.scratch)
    return this.view()
  }

  /** A view is an allocation, so there is one for each length. All long lists share the last slot. */
  private view(): Uint32Array {
    const slot = Math.min(this.count, LONGEST_KEPT_VIEW)
    if (this.views[slot]?.length !== this.count) this.views[slot] = this.ids.subarray(0, this.count)
    return this.views[slot]
  }

  private precedes(left: number, right: number): boolean {
    const { keys, ids } = this
    return keys[left] < keys[right] || (keys[left] === keys[right] && ids[left] < ids[right])
  }

  private swap(left: number, right: number): void {
    const { keys, ids } = this
    const key = keys[left]
    const id = ids[left]
    keys[left] = keys[right]
    ids[left] = ids[right]
    keys[right] = key
    ids[right] = id
  }

  private sinkTop(end: number): void {
    for (let at = 0, child = 1; child < end; at = child, child = 2 * at + 1) {
      if (child + 1 < end && this.precedes(child, child + 1)) child++
      if (!this.precedes(at, child)) return
      this.swap(at, child)
    }
  }
}
