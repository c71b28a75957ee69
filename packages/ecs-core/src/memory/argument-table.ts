import type { Memory } from './memory.ts'

/** The arguments of a job: 32-bit slots that a kernel reads with `argument` and `floatArgument`. */
export class ArgumentTable {
  readonly address: number
  readonly words: Uint32Array
  readonly floats: Float32Array
  /** The same bytes as 64-bit floats: `doubles[n]` covers slots `2n` and `2n + 1`. */
  readonly doubles: Float64Array

  constructor(memory: Memory, slots: number) {
    this.doubles = memory.allocate(Float64Array, Math.ceil(slots / 2), 'kernel arguments')
    this.address = this.doubles.byteOffset
    this.words = new Uint32Array(memory.buffer, this.address, slots)
    this.floats = new Float32Array(memory.buffer, this.address, slots)
  }

  /** Stores the addresses of arrays in consecutive slots. */
  point(firstSlot: number, ...arrays: ArrayBufferView[]): this {
    for (let index = 0; index < arrays.length; index++) this.words[firstSlot + index] = arrays[index].byteOffset
    return this
  }
}
