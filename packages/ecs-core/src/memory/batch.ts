import type { Memory } from './memory.ts'

/** Some ids as masks over the words of a bitset, which is quicker when many bitsets are to be tested or changed. */
export class Batch {
  address = 0
  count = 0
  /** `count` pairs: the offset of a word in bytes, and its bits. */
  masks: Int32Array = new Int32Array(0)
  private readonly memory: Memory

  constructor(memory: Memory) {
    this.memory = memory
  }

  /** Becomes these ids, until the next call. */
  of(ids: Uint32Array): Batch {
    const { memory } = this
    if (this.masks.length < ids.length * 2) {
      this.masks = memory.atLeast(this.masks, ids.length * 2, 'a batch of ids')
      this.address = this.masks.byteOffset
    }
    this.count = memory.bits.maskIds(memory.addressOf(ids), ids.length, this.address)
    return this
  }
}
