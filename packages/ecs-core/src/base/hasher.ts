import type { NumberArray } from './plain-data.ts'
import { compareText, isNumberArray } from './plain-data.ts'

const double = new Float64Array(1)
const doubleWords = new Int32Array(double.buffer)
const LOW_FACTOR = 0x9e3779b1 | 0
const HIGH_FACTOR = 0x85ebca6b | 0
/** Long arrays pass through here, so that the hot loop sees one kind of array. */
const chunk = new Int32Array(4096)
const chunkDoubles = new Float64Array(chunk.buffer)

function unifyNaNs32(words: number): void {
  for (let index = 0; index < words; index++) if ((chunk[index] & 0x7fffffff) > 0x7f800000) chunk[index] = 0x7fc00000
}

function unifyNaNs64(words: number): void {
  for (let index = 0; index < words; index += 2) {
    if (!Number.isNaN(chunkDoubles[index >> 1])) continue
    chunk[index] = 0
    chunk[index + 1] = 0x7ff80000
  }
}

/** Scrambles 32 bits so that each input bit affects every output bit. */
export function mix32(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad)
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
  return bits ^ (bits >>> 15)
}

/** A 64-bit running hash that is the same in every engine. It detects accidents, not tampering. */
export class Hasher {
  private low = 0x243f6a88
  private high = 0x13198a2e

  word(word: number): this {
    const low = Math.imul(this.low ^ word, LOW_FACTOR)
    const high = Math.imul(this.high + word, HIGH_FACTOR)
    this.low = (((low << 13) | (low >>> 19)) + high) | 0
    this.high = high ^ (high >>> 15)
    return this
  }

  /** Every NaN counts as the same. */
  number(value: number): this {
    if (Number.isNaN(value)) return this.word(0).word(0x7ff80000)
    double[0] = value
    return this.word(doubleWords[0]).word(doubleWords[1])
  }

  text(text: string): this {
    this.word(text.length)
    for (let index = 0; index < text.length; index++) this.word(text.charCodeAt(index))
    return this
  }

  numbers(values: NumberArray): this {
    this.word(values.length)
    const isFloat = values instanceof Float32Array || values instanceof Float64Array
    const words = isFloat ? new Int32Array(values.buffer, values.byteOffset, values.byteLength / 4) : values
    for (let start = 0; start < words.length; start += chunk.length) {
      const part = words.subarray(start, start + chunk.length)
      chunk.set(part)
      if (values instanceof Float32Array) unifyNaNs32(part.length)
      else if (values instanceof Float64Array) unifyNaNs64(part.length)
      this.chunk(part.length)
    }
    return this
  }

  /** Both halves of the digest of each code, which `digestOf` gives once, without calling `numbers`. */
  coded(codes: NumberArray, digestOf: (code: number) => readonly [number, number]): this {
    const known: (readonly [number, number])[] = []
    let filled = 0
    for (let index = 0; index < codes.length; index++) {
      const code = codes[index]
      known[code] ??= digestOf(code)
      chunk[filled++] = known[code][0]
      chunk[filled++] = known[code][1]
      if (filled < chunk.length) continue
      this.chunk(filled)
      filled = 0
    }
    return this.chunk(filled)
  }

  /** Plain data, by content. The keys of an object count in sorted order. */
  data(value: unknown): this {
    if (typeof value === 'number') return this.word(1).number(value)
    if (typeof value !== 'object' || value === null) return this.text(typeof value).text(String(value))
    if (isNumberArray(value)) return this.text(value[Symbol.toStringTag]).numbers(value)
    const isSequence = Array.isArray(value) || value instanceof Map || value instanceof Set
    const items = isSequence ? [...value] : Object.entries(value).sort(([left], [right]) => compareText(left, right))
    this.word(Array.isArray(value) ? 2 : value instanceof Map ? 3 : isSequence ? 4 : 5).word(items.length)
    for (const item of items) this.data(item)
    return this
  }

  /** The hash so far, as two 32-bit halves. */
  halves(): [number, number] {
    const first = mix32(this.low ^ mix32(this.high))
    return [first, mix32(this.high + first)]
  }

  /** The hash so far, as 16 hexadecimal digits. */
  digest(): string {
    return this.halves()
      .map((half) => (half >>> 0).toString(16).padStart(8, '0'))
      .join('')
  }

  /** `word` for each of the first `count` words of the chunk, with the state kept in registers. */
  private chunk(count: number): this {
    let low = this.low | 0
    let high = this.high | 0
    for (let index = 0; index < count; index++) {
      high = Math.imul((high + chunk[index]) | 0, HIGH_FACTOR)
      low = Math.imul(low ^ chunk[index], LOW_FACTOR)
      low = (((low << 13) | (low >>> 19)) + high) | 0
      high ^= high >>> 15
    }
    this.low = low
    this.high = high
    return this
  }
}

/** A short digest of plain data, for `Definition.fingerprint`. */
export function fingerprintOf(data: unknown): string {
  return new Hasher().data(data).digest()
}
