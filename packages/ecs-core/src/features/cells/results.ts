import { grown } from '../../base/containers.ts'

const LONGEST_KEPT_VIEW = 1024
const FEW = 32

/** A list of ids or cells that is filled again by each search, so that a search allocates nothing. */
export class Results {
  private count = 0
  private items = new Uint32Array(64)
  private views: Uint32Array[] = []

  push(item: number): void {
    if (this.count === this.items.length) {
      this.items = grown(this.items, 2 * this.count)
      this.views = []
    }
    this.items[this.count++] = item
  }

  /** What was pushed since the last call, in ascending order. */
  take(): Uint32Array {
    const { count, items, views } = this
    const slot = Math.min(count, LONGEST_KEPT_VIEW)
    if (views[slot]?.length !== count) views[slot] = items.subarray(0, count)
    this.count = 0
    if (count > FEW) return views[slot].sort()
    for (let sorted = 1; sorted < count; sorted++) {
      const item = items[sorted]
      let at = sorted
      for (; at > 0 && items[at - 1] > item; at--) items[at] = items[at - 1]
      items[at] = item
    }
    return views[slot]
  }
}
