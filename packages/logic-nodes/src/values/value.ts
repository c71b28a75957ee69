import type { EntityRef, Vector } from '@murmura/ecs-core'
import { isPlainObject, MurmuraError, show } from '@murmura/ecs-core/base'
import { ID_SPAN } from '@murmura/ecs-core/kit'

/** An entity as a value: `{ ref: world.ref(entity) }`. */
export interface ObjectValue {
  readonly ref: EntityRef
}

/** Values by name. Like a list, it is passed on by reference. */
export type Dictionary = Map<string, SocketValue>

/** What a socket, a global, a list or a dictionary can hold. Vectors are never changed in place. */
export type SocketValue = null | boolean | number | string | Readonly<Vector> | ObjectValue | SocketValue[] | Dictionary

/** The values that are shared by reference. */
export type Container = SocketValue[] | Dictionary

/** What a socket carries. `any` links to and from all the others, and is checked as the graph runs. */
export type SocketType = (typeof SOCKET_TYPES)[number]

export const SOCKET_TYPES = ['boolean', 'number', 'text', 'vector', 'object', 'list', 'dictionary', 'any'] as const

const MAX_NESTING = 64

export function isContainer(value: SocketValue): value is Container {
  return Array.isArray(value) || value instanceof Map
}

export function isVector(value: SocketValue): value is Vector {
  return typeof value === 'object' && value !== null && 'x' in value
}

export function isObject(value: SocketValue): value is ObjectValue {
  return typeof value === 'object' && value !== null && 'ref' in value
}

/** The narrowest socket that can carry a value. */
export function typeOf(value: SocketValue): SocketType {
  if (typeof value !== 'object') return typeof value === 'string' ? 'text' : (typeof value as 'boolean' | 'number')
  if (isContainer(value)) return Array.isArray(value) ? 'list' : 'dictionary'
  return value === null ? 'any' : isVector(value) ? 'vector' : 'object'
}

/** Containers are the same only if they are one and the same. */
export function sameValue(left: SocketValue, right: SocketValue): boolean {
  if (left === right || Object.is(left, right)) return true
  if (isVector(left)) return isVector(right) && left.x === right.x && left.y === right.y && left.z === right.z
  return isObject(left) && isObject(right) && left.ref === right.ref
}

/** A value as people read it. */
export function textOf(value: SocketValue, outer: readonly Container[] = []): string {
  if (isVector(value)) return `(${value.x}, ${value.y}, ${value.z})`
  if (isObject(value)) return `object ${value.ref}`
  if (!isContainer(value)) return String(value)
  if (outer.includes(value) || outer.length > MAX_NESTING) return '…'
  const inner = (item: SocketValue): string => textOf(item, [...outer, value])
  if (Array.isArray(value)) return `[${value.map(inner).join(', ')}]`
  return `{${[...value].map(([key, item]) => `${key}: ${inner(item)}`).join(', ')}}`
}

/** A vector with its missing coordinates as 0, if that is what `given` is. */
export function asVector(given: unknown): Vector | undefined {
  if (!isPlainObject(given)) return undefined
  for (const key in given) if (!/^[xyz]$/.test(key) || typeof given[key] !== 'number') return undefined
  const { x = 0, y = 0, z = 0 } = given as Partial<Vector>
  return { x, y, z }
}

/** Checks a value from outside and copies it. `undefined` is null. `place` starts any error. */
export function copyValue(place: string, given: unknown, depth = 0): SocketValue {
  if (given === undefined || given === null) return null
  if (typeof given === 'boolean' || typeof given === 'number' || typeof given === 'string') return given
  if (depth > MAX_NESTING) throw new MurmuraError(`${place} is nested more than ${MAX_NESTING} deep.`)
  const copy = (item: unknown): SocketValue => copyValue(place, item, depth + 1)
  if (Array.isArray(given)) return Array.from(given, copy)
  if (given instanceof Map) return new Map([...given].map(([key, item]) => [String(key), copy(item)]))
  if (isPlainObject(given) && isRef(given.ref)) return { ref: given.ref }
  const vector = asVector(given)
  if (vector !== undefined) return vector
  throw new MurmuraError(
    `${place} cannot be ${show(given)}. A value is null, a boolean, a number, a string, { x, y, z }, { ref }, an array or a Map.`,
  )
}

export function isRef(candidate: unknown): candidate is EntityRef {
  return Number.isSafeInteger(candidate) && (candidate as number) >= ID_SPAN
}

const constants = new WeakSet<Container>()

/** Marks a container, and those in it, as part of a definition: no world may change it. */
export function markConstant(value: SocketValue): SocketValue {
  if (!isContainer(value)) return value
  constants.add(value)
  for (const item of value.values()) markConstant(item)
  return value
}

/** The value to put into a world's state: itself, or a copy if it belongs to a definition. */
export function owned(value: SocketValue): SocketValue {
  return isContainer(value) && constants.has(value) ? copyValue('A constant', value) : value
}

/** Refuses to change a container that belongs to a definition. */
export function changeable<Kind extends Container>(container: Kind): Kind {
  if (!constants.has(container)) return container
  throw new MurmuraError('a constant list or dictionary cannot be changed. Make one with initList or initDictionary.')
}
