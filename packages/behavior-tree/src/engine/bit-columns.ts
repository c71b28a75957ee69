import { lowestId } from '@murmura/ecs-core/base'

/** How many byte columns hold `count` bits. */
export function bytesFor(count: number): number {
  return (count + 7) >> 3
}

/** A small set of numbers for each entity, such as the children that have finished. */
export class BitColumns {
  private readonly bytes: readonly Uint8Array[]

  constructor(bytes: readonly Uint8Array[]) {
    this.bytes = bytes
  }

  has(e: number, bit: number): boolean {
    return (this.bytes[bit >> 3][e] & (1 << (bit & 7))) !== 0
  }

  add(e: number, bit: number): void {
    this.bytes[bit >> 3][e] |= 1 << (bit & 7)
  }

  set(e: number, bit: number, member: boolean): void {
    const byte = this.bytes[bit >> 3]
    byte[e] = (byte[e] & ~(1 << (bit & 7))) | (+member << (bit & 7))
  }

  clear(e: number): void {
    for (let byte = 0; byte < this.bytes.length; byte++) this.bytes[byte][e] = 0
  }

  /** Removes the numbers from `start` up to, but not including, `end`. */
  removeRange(e: number, start: number, end: number): void {
    for (let bit = start; bit < end; bit = (bit | 7) + 1) {
      const width = Math.min(end - bit, 8 - (bit & 7))
      this.bytes[bit >> 3][e] &= ~(((1 << width) - 1) << (bit & 7))
    }
  }

  /** The lowest member that is at least `from`, or -1. */
  next(e: number, from: number): number {
    for (let bit = from; bit >> 3 < this.bytes.length; bit = (bit | 7) + 1) {
      const rest = this.bytes[bit >> 3][e] >> (bit & 7)
      if (rest !== 0) return bit + lowestId(0, rest)
    }
    return -1
  }
}
