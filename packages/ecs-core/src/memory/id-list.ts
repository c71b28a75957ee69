import { withFastIterator } from './id-iterator.ts'
import type { Bitsets } from './member-set.ts'

/** A reusable buffer for the ids, or the runs, of a bitset. */
export class IdList {
  /** The result of the last listing, in the world's memory. The next listing overwrites it. */
  view: Uint32Array
  private buffer: Uint32Array
  private readonly bitsets: Bitsets

  constructor(bitsets: Bitsets) {
    this.bitsets = bitsets
    this.buffer = withFastIterator(bitsets.memory.allocate(Uint32Array, 0, 'a list of ids'))
    this.view = this.buffer
  }

  /** The ids whose bits are set, ascending. */
  listIds(bits: Int32Array): Uint32Array {
    const { memory, words } = this.bitsets
    this.reserve()
    return this.trim(memory.bits.listIds(bits.byteOffset, words, this.buffer.byteOffset))
  }

  /** The start and end (exclusive) of each run of set bits, ascending. */
  listRuns(bits: Int32Array): Uint32Array {
    const { memory, words } = this.bitsets
    this.reserve()
    return this.trim(memory.bits.listRuns(bits.byteOffset, words, this.buffer.byteOffset))
  }

  private reserve(): void {
    const { memory, words, rows } = this.bitsets
    if (this.buffer.length >= words * 32) return
    // Pages that no listing reaches are never touched, so a generous size costs only address space.
    this.buffer = withFastIterator(memory.allocate(Uint32Array, Math.min(rows, words * 128), 'a list of ids'))
    this.view = this.buffer
  }

  private trim(length: number): Uint32Array {
    if (this.view.length !== length) this.view = withFastIterator(this.buffer.subarray(0, length))
    return this.view
  }
}
