import { MurmuraError } from '@murmura/ecs-core'
import { isPlainObject } from '@murmura/ecs-core/base'
import { isObject, isVector, type SocketValue } from '../values/value.ts'

const ODD_NUMBERS = ['Infinity', '-Infinity', 'NaN']

/** A constant as JSON. What JSON lacks is wrapped: `{ "number": "Infinity" }`, `{ "dictionary": [[key, value]] }`. */
export function writeConstant(place: string, value: SocketValue): unknown {
  const write = (item: SocketValue): unknown => writeConstant(place, item)
  if (typeof value === 'number') return Number.isFinite(value) ? value : { number: String(value) }
  if (Array.isArray(value)) return value.map(write)
  if (value instanceof Map) return { dictionary: [...value].map(([key, item]) => [key, write(item)]) }
  if (isObject(value)) throw new MurmuraError(`${place} holds an entity of one world, which a file cannot. Use a name.`)
  return isVector(value) ? { x: write(value.x), y: write(value.y), z: write(value.z) } : value
}

/** The reverse of `writeConstant`. What it does not know is left for the socket to refuse. */
export function readConstant(written: unknown): unknown {
  if (Array.isArray(written)) return written.map(readConstant)
  if (!isPlainObject(written)) return written
  const { number, dictionary } = written
  if (ODD_NUMBERS.includes(number as string)) return Number(number)
  if (Array.isArray(dictionary) && dictionary.every((entry) => Array.isArray(entry) && typeof entry[0] === 'string')) {
    return new Map(dictionary.map(([key, item]) => [key, readConstant(item)]))
  }
  return Object.fromEntries(Object.entries(written).map(([key, item]) => [key, readConstant(item)]))
}
