import { MurmuraError, show } from './errors.ts'

/** Any typed array that a column can be. */
export type NumberArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array

/** The constructor of a typed array. */
export interface ArrayType<A extends NumberArray = NumberArray> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): A
  readonly BYTES_PER_ELEMENT: number
}

type PlainObject = Record<string, unknown>

/** How deep plain data may nest. */
export const MAX_DEPTH = 200

/** Whether a value is an object literal, as against an instance of a class. */
export function isPlainObject(value: unknown): value is PlainObject {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value)
  return prototype === Object.prototype || prototype === null
}

/** Whether a value is a typed array of numbers. */
export function isNumberArray(value: unknown): value is NumberArray {
  return (
    ArrayBuffer.isView(value) &&
    !(value instanceof DataView || value instanceof BigInt64Array || value instanceof BigUint64Array)
  )
}

/** Refuses a state that is not an object, since only an object can be restored in place. */
export function checkState(place: string, state: unknown): void {
  if (isPlainObject(state)) return
  throw new MurmuraError(`${place} must be a plain object, such as { count: 0 }, but got ${show(state)}.`)
}

/** Sets a key even if it is `__proto__`. */
export function setOwn(target: PlainObject, key: string, value: unknown): void {
  if (key !== '__proto__') target[key] = value
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true })
}

/** A Node Buffer's own `slice` would share its bytes. */
function copyNumbers(source: NumberArray): NumberArray {
  return source instanceof Uint8Array ? new Uint8Array(source) : source.slice()
}

/** Copies plain data, reusing the objects of the target wherever their kinds match. */
class Copier {
  private readonly sources = new Set<object>()
  private readonly targets = new Set<object>()
  private readonly path: (string | number)[]

  constructor(place: string) {
    this.path = [place]
  }

  copy(source: unknown, previous: unknown): unknown {
    if (typeof source === 'function' || typeof source === 'symbol') throw this.refuse(`a ${typeof source}`)
    if (typeof source !== 'object' || source === null) return source
    if (this.sources.has(source)) throw this.refuse('an object that is held twice (keep an index or a copy instead)')
    if (this.path.length > MAX_DEPTH) {
      throw new MurmuraError(
        `The state of ${this.path[0]} is nested more than ${MAX_DEPTH} deep. Flatten it into an array.`,
      )
    }
    this.sources.add(source)
    const target = this.reusable(source, previous)
    if (isNumberArray(source)) {
      if ((target as NumberArray | undefined)?.length !== source.length) return copyNumbers(source)
      ;(target as NumberArray).set(source)
      return target
    }
    if (Array.isArray(source)) return this.copyArray(source, (target as unknown[]) ?? [])
    if (source instanceof Map) return this.copyMap(source, (target as Map<unknown, unknown>) ?? new Map())
    if (source instanceof Set) return this.copySet(source, (target as Set<unknown>) ?? new Set())
    if (isPlainObject(source)) return this.copyObject(source, (target as PlainObject) ?? {})
    throw this.refuse(`an instance of ${source.constructor?.name}`)
  }

  private reusable(source: object, previous: unknown): object | undefined {
    if (typeof previous !== 'object' || previous === null || this.targets.has(previous)) return undefined
    const sameKind = isPlainObject(source) ? isPlainObject(previous) : previous.constructor === source.constructor
    if (!sameKind || !Object.isExtensible(previous)) return undefined
    this.targets.add(previous)
    return previous
  }

  private copyAt(key: string | number, source: unknown, previous: unknown): unknown {
    if (typeof source === 'number' || typeof source === 'string') return source
    this.path.push(key)
    const copy = this.copy(source, previous)
    this.path.pop()
    return copy
  }

  private copyArray(source: unknown[], target: unknown[]): unknown[] {
    for (let index = 0; index < source.length; index++) target[index] = this.copyAt(index, source[index], target[index])
    target.length = source.length
    return target
  }

  private copyMap(source: Map<unknown, unknown>, target: Map<unknown, unknown>): Map<unknown, unknown> {
    const previous = new Map(target)
    target.clear()
    for (const [key, value] of source) target.set(this.key(key), this.copyAt(String(key), value, previous.get(key)))
    return target
  }

  private copySet(source: Set<unknown>, target: Set<unknown>): Set<unknown> {
    target.clear()
    for (const key of source) target.add(this.key(key))
    return target
  }

  private copyObject(source: PlainObject, target: PlainObject): PlainObject {
    const keys = Object.keys(source)
    const previous = { ...target }
    const oldKeys = Object.keys(target)
    // The order of keys can steer a loop, so it is restored too.
    if (oldKeys.some((key, index) => key !== keys[index])) for (const key of oldKeys) delete target[key]
    for (const key of keys) {
      setOwn(target, key, this.copyAt(key, source[key], Object.hasOwn(previous, key) ? previous[key] : undefined))
    }
    return target
  }

  private key(key: unknown): unknown {
    if ((typeof key === 'object' && key !== null) || typeof key === 'function') throw this.refuse('keyed by an object')
    return this.copy(key, undefined)
  }

  private refuse(what: string): MurmuraError {
    const [place, ...keys] = this.path
    return new MurmuraError(
      `The state of ${place} cannot be saved: ${keys.join('.') || 'it'} is ${what}. ` +
        'Keep only numbers, strings, booleans, arrays, typed arrays, Maps, Sets and plain objects there.',
    )
  }
}

/** A deep copy of plain data, made in `reuse` as far as it fits. `place` names the owner in errors. */
export function cloneData<Data>(source: Data, place: string, reuse?: unknown): Data {
  return new Copier(place).copy(source, reuse) as Data
}

function entriesOf(data: object): ArrayLike<unknown> {
  if (Array.isArray(data) || isNumberArray(data)) return data
  return data instanceof Map || data instanceof Set ? [...data] : Object.entries(data)
}

/** Whether two pieces of plain data are alike in every value and in order. */
export function sameData(left: unknown, right: unknown): boolean {
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return Object.is(left, right)
  if (isPlainObject(left) ? !isPlainObject(right) : left.constructor !== right.constructor) return false
  const lefts = entriesOf(left)
  const rights = entriesOf(right)
  if (lefts.length !== rights.length) return false
  for (let index = 0; index < lefts.length; index++) if (!sameData(lefts[index], rights[index])) return false
  return true
}

/** Orders strings by code unit, which is the same in every engine and locale. */
export function compareText(left: string, right: string): number {
  return left < right ? -1 : left > right ? 1 : 0
}
