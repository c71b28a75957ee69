import { MurmuraError } from '../../base/errors.ts'
import type { ArrayType, NumberArray } from '../../base/plain-data.ts'
import { isNumberArray, isPlainObject, MAX_DEPTH, setOwn } from '../../base/plain-data.ts'
import { corrupt } from './container.ts'

/** Parsed JSON takes many times its size in memory, so it has a limit of its own. */
const MAX_JSON_BYTES = 64 << 20
/** What a file's own structure adds to the nesting of the data in it. */
const FILE_DEPTH = 8
const LENGTH_BYTES = 4

const ARRAYS = new Map<string, ArrayType>([
  ['i8', Int8Array],
  ['u8', Uint8Array],
  ['u8c', Uint8ClampedArray as unknown as ArrayType],
  ['i16', Int16Array],
  ['u16', Uint16Array],
  ['i32', Int32Array],
  ['u32', Uint32Array],
  ['f32', Float32Array],
  ['f64', Float64Array],
])
const CONSTANTS = new Map<string, unknown>([
  ['undefined', undefined],
  ['NaN', Number.NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
  ['-0', -0],
])

const bytesOf = (array: NumberArray): Uint8Array => new Uint8Array(array.buffer, array.byteOffset, array.byteLength)

/** Writes every item's first byte, then every second byte, and so on: like bytes side by side compress far better. */
function splitPlanes(array: NumberArray, planes: Uint8Array): void {
  const bytes = bytesOf(array)
  const width = array.BYTES_PER_ELEMENT
  for (let plane = 0, next = 0; plane < width; plane++) {
    for (let at = plane; at < bytes.length; at += width) planes[next++] = bytes[at]
  }
}

function joinPlanes(planes: Uint8Array, array: NumberArray): void {
  const bytes = bytesOf(array)
  const width = array.BYTES_PER_ELEMENT
  for (let plane = 0, next = 0; plane < width; plane++) {
    for (let at = plane; at < bytes.length; at += width) bytes[at] = planes[next++]
  }
}

class Encoder {
  readonly arrays: { at: number; array: NumberArray }[] = []
  size = 0

  encode(value: unknown): unknown {
    if (typeof value === 'bigint') return { $: 'bigint', hex: value.toString(16) }
    if (Object.is(value, -0)) return { $: '-0' }
    if (value === undefined || (typeof value === 'number' && !Number.isFinite(value))) return { $: String(value) }
    if (typeof value !== 'object' || value === null) return value
    if (isNumberArray(value)) return this.encodeArray(value)
    if (Array.isArray(value)) return Array.from(value, (item) => this.encode(item))
    if (value instanceof Set) return { $: 'set', items: this.encode([...value]) }
    if (value instanceof Map) return { $: 'map', entries: this.encode([...value]) }
    if (Object.hasOwn(value, '$')) return { $: 'object', entries: this.encode(Object.entries(value)) }
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.encode(item)]))
  }

  private encodeArray(array: NumberArray): unknown {
    const [type] = [...ARRAYS].find(([, each]) => array instanceof each) ?? []
    if (type === undefined)
      throw new MurmuraError(`A save cannot hold a ${array.constructor.name}. Use a Float32Array.`)
    const at = this.size
    this.arrays.push({ at, array })
    this.size += array.byteLength
    return { $: type, at, length: array.length }
  }
}

class Decoder {
  private readonly binary: Uint8Array
  private taken = 0

  constructor(binary: Uint8Array) {
    this.binary = binary
  }

  decode(value: unknown, depth: number): unknown {
    if (typeof value !== 'object' || value === null) return value
    if (depth > MAX_DEPTH + FILE_DEPTH) throw corrupt(`its data is nested more than ${MAX_DEPTH} deep`)
    if (Array.isArray(value)) return value.map((item) => this.decode(item, depth + 1))
    const object = value as Record<string, unknown>
    return Object.hasOwn(object, '$')
      ? this.decodeTagged(object, depth)
      : this.decodeObject(Object.entries(object), depth)
  }

  private decodeObject(entries: [unknown, unknown][], depth: number): object {
    const object = {}
    for (const [key, item] of entries) {
      if (typeof key !== 'string') throw corrupt('an object has a key that is not a string')
      setOwn(object, key, this.decode(item, depth + 1))
    }
    return object
  }

  private decodeTagged({ $: tag, hex, items, entries, at, length }: Record<string, unknown>, depth: number): unknown {
    if (CONSTANTS.has(tag as string)) return CONSTANTS.get(tag as string)
    const type = ARRAYS.get(tag as string)
    if (type !== undefined) return this.decodeArray(type, at as number, length as number)
    if (tag === 'bigint' && typeof hex === 'string' && /^-?[\da-f]+$/.test(hex)) {
      return hex[0] === '-' ? -BigInt(`0x${hex.slice(1)}`) : BigInt(`0x${hex}`)
    }
    if (tag === 'set' && Array.isArray(items)) return new Set(items.map((item) => this.decodeKey(item, depth)))
    if (Array.isArray(entries) && entries.every((entry) => Array.isArray(entry) && entry.length === 2)) {
      if (tag === 'object') return this.decodeObject(entries, depth)
      if (tag === 'map') {
        return new Map(entries.map(([key, item]) => [this.decodeKey(key, depth), this.decode(item, depth + 1)]))
      }
    }
    throw corrupt('it holds a value of no known type')
  }

  private decodeKey(encoded: unknown, depth: number): unknown {
    const key = this.decode(encoded, depth + 1)
    if (typeof key === 'object' && key !== null) throw corrupt('a Map or Set is keyed by an object')
    return key
  }

  private decodeArray(type: ArrayType, at: number, length: number): NumberArray {
    if (![at, length].every((each) => Number.isInteger(each) && each >= 0)) throw corrupt('an array has no valid size')
    const size = length * type.BYTES_PER_ELEMENT
    // Counting what has been taken stops many arrays from naming the same bytes.
    this.taken += size
    if (Math.max(at + size, this.taken) > this.binary.length) throw corrupt('it declares more numbers than it holds')
    const array = new type(new ArrayBuffer(size), 0, length)
    joinPlanes(this.binary.subarray(at, at + size), array)
    return array
  }
}

/** Plain data as JSON, followed by the contents of its typed arrays. */
export function encodeBody(data: object): Uint8Array {
  const encoder = new Encoder()
  const json = new TextEncoder().encode(JSON.stringify(encoder.encode(data)))
  if (json.length > MAX_JSON_BYTES) {
    throw new MurmuraError(
      `A file can hold ${MAX_JSON_BYTES >> 20} MiB of strings, input and plain data, but this one needs ` +
        `${Math.ceil(json.length / (1 << 20))}. Keep bulk numbers in components or typed arrays.`,
    )
  }
  const body = new Uint8Array(LENGTH_BYTES + json.length + encoder.size)
  new DataView(body.buffer).setUint32(0, json.length, true)
  body.set(json, LENGTH_BYTES)
  for (const { at, array } of encoder.arrays) splitPlanes(array, body.subarray(LENGTH_BYTES + json.length + at))
  return body
}

/** The reverse of `encodeBody`, for bytes that cannot be trusted. */
export function decodeBody(body: Uint8Array): unknown {
  const length = body.length < LENGTH_BYTES ? Infinity : new DataView(body.buffer, body.byteOffset).getUint32(0, true)
  if (length > Math.min(MAX_JSON_BYTES, body.length - LENGTH_BYTES))
    throw corrupt('its description has an impossible size')
  let parsed: unknown
  try {
    parsed = JSON.parse(
      new TextDecoder('utf-8', { fatal: true }).decode(body.subarray(LENGTH_BYTES, LENGTH_BYTES + length)),
    )
  } catch {
    throw corrupt('its description is not JSON')
  }
  if (!isPlainObject(parsed)) throw corrupt('its description is not an object')
  return new Decoder(body.subarray(LENGTH_BYTES + length)).decode(parsed, 0)
}
