import type { ArrayType, NumberArray } from '../../base/plain-data.ts'

/** Hands out typed arrays from a buffer that is used again after `reset`. */
export class ByteStore {
  private buffer = new ArrayBuffer(0)
  private used = 0
  private asked = 0

  /** An array with whatever the buffer held before. */
  take<A extends NumberArray>(type: ArrayType<A>, length: number): A {
    const bytes = Math.ceil((length * type.BYTES_PER_ELEMENT) / 8) * 8
    this.asked += bytes
    if (this.used + bytes > this.buffer.byteLength) return new type(new ArrayBuffer(bytes), 0, length)
    this.used += bytes
    return new type(this.buffer, this.used - bytes, length)
  }

  /** A copy of `source`. */
  copy<A extends NumberArray>(source: A): A {
    const copy = this.take(source.constructor as ArrayType<A>, source.length)
    copy.set(source)
    return copy
  }

  /** Starts over, with room for all that was asked for last time. */
  reset(): void {
    if (this.asked > this.buffer.byteLength) this.buffer = new ArrayBuffer(Math.ceil(this.asked * 1.25))
    this.used = 0
    this.asked = 0
  }
}
