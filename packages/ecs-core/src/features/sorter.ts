import { IdList } from '../memory/id-list.ts'
import type { Bitsets } from '../memory/member-set.ts'

/** With fewer ids than one to so many words of a bitset, a comparison sort is the quicker. */
const WORDS_PER_ID = 16

/** Sorts distinct ids: many of them by way of a bitset, which takes linear time. */
export class Sorter {
  private readonly bitsets: Bitsets
  private readonly bits: Int32Array
  private readonly list: IdList

  constructor(bitsets: Bitsets) {
    this.bitsets = bitsets
    this.bits = bitsets.bitset('sorting ids')
    this.list = new IdList(bitsets)
  }

  /** A sorted copy. */
  sorted(ids: ArrayLike<number>): Uint32Array {
    const { bits } = this
    const { memory, words } = this.bitsets
    if (ids.length < 64 + words / WORDS_PER_ID) return new Uint32Array(ids).sort()
    memory.bits.fill(bits.byteOffset, 0, words * 4)
    for (let index = 0; index < ids.length; index++) bits[ids[index] >>> 5] |= 1 << ids[index]
    return this.list.listIds(bits).slice()
  }
}
