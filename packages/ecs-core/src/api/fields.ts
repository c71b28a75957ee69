import { checkNumber, MurmuraError, show, suggest } from '../base/errors.ts'
import type { ArrayType, NumberArray } from '../base/plain-data.ts'
import type { Definition, Entity } from './definition.ts'
import type { List } from './list.ts'

type NumberType = 'i8' | 'u8' | 'i16' | 'u16' | 'i32' | 'u32' | 'f32' | 'f64'

/** What one item of a field is. */
export type FieldType = NumberType | 'bool' | 'enum' | 'string' | 'entity' | 'definition'

/** One field of a component or event: `Value` is what `get` and `set` use, `Column` is what `store` gives. */
export interface Field<Value = unknown, Column = unknown> {
  readonly type: FieldType
  readonly shape: 'single' | 'array' | 'list'
  /** Items per entity, unless the field is a list. */
  readonly length: number
  readonly initial: Value
  /** The names of a `oneOf` field, in the order of their codes. */
  readonly choices?: readonly string[]
  /** The kind of definition that a `shared` field holds. */
  readonly kind?: string
  /** Carries the column's type. It has no value. */
  readonly column?: Column
}

/** A field that holds one of a few names, stored as its index. */
export interface EnumField<Choice extends string> extends Field<Choice, Uint8Array> {
  readonly choices: readonly Choice[]
  /** The number that stands for a name in the column. */
  code(choice: Choice): number
}

/** Fields by name. */
export type Schema = Readonly<Record<string, Field>>

/** One entity's values of a schema. */
export type Values<S extends Schema> = { -readonly [Name in keyof S]: S[Name]['initial'] }

/** The columns of a schema, indexed by entity id. */
export type Store<S extends Schema> = { readonly [Name in keyof S]: NonNullable<S[Name]['column']> }

/** The typed array that holds each type of item. @internal */
export const ARRAY_TYPES: Readonly<Record<FieldType, ArrayType>> = {
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
  bool: Uint8Array,
  enum: Uint8Array,
  string: Uint32Array,
  entity: Float64Array,
  definition: Uint32Array,
}

const INTEGER_RANGES: Partial<Record<FieldType, readonly [number, number]>> = {
  i8: [-128, 127],
  u8: [0, 255],
  i16: [-32_768, 32_767],
  u16: [0, 65_535],
  i32: [-2_147_483_648, 2_147_483_647],
  u32: [0, 4_294_967_295],
}

function itemProblem(field: Field, value: unknown): string | undefined {
  switch (field.type) {
    case 'f32':
    case 'f64':
      return typeof value === 'number' ? undefined : `must be a number, but got ${show(value)}.`
    case 'bool':
      return typeof value === 'boolean' ? undefined : `must be true or false, but got ${show(value)}.`
    case 'string':
      return typeof value === 'string' ? undefined : `must be a string, but got ${show(value)}.`
    case 'enum':
      if (field.choices?.includes(value as string)) return undefined
      return `cannot be ${show(value)}. ${suggest(String(value), field.choices ?? [])}`
    case 'entity':
      if (value === undefined || (Number.isSafeInteger(value) && (value as number) >= 0)) return undefined
      return `must be an entity, a ref or undefined, but got ${show(value)}.`
    case 'definition':
      if (value === undefined || (value as Definition | null)?.kind === field.kind) return undefined
      return `must be a ${field.kind}, but got ${show(value)}.`
    default: {
      const [min, max] = INTEGER_RANGES[field.type] as readonly [number, number]
      if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return undefined
      return `must be a whole number from ${min} to ${max} (${field.type}), but got ${show(value)}.`
    }
  }
}

/** What is wrong with a value for a field, as the end of a sentence, or `undefined` if it fits. @internal */
export function valueProblem(field: Field, value: unknown): string | undefined {
  if (field.shape === 'single') return itemProblem(field, value)
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return `must be an array, but got ${show(value)}.`
  const items = value as ArrayLike<unknown>
  if (field.shape === 'array' && items.length !== field.length) {
    return `must have ${field.length} items, but got ${items.length}.`
  }
  for (let index = 0; index < items.length; index++) {
    const problem = itemProblem(field, items[index])
    if (problem !== undefined) return `item ${index} ${problem}`
  }
  return undefined
}

/** Refuses values that do not fit a schema. `owner` is the name of the component or event. @internal */
export function checkValues(owner: string, fields: Schema, values: unknown): void {
  if (typeof values !== 'object' || values === null || Array.isArray(values)) {
    throw new MurmuraError(`${owner} takes an object of field values, but got ${show(values)}.`)
  }
  for (const name in values) {
    const field = fields[name]
    if (field?.shape === undefined) {
      throw new MurmuraError(`${owner} has no field "${name}". ${suggest(name, Object.keys(fields))}`)
    }
    const value = (values as Record<string, unknown>)[name]
    const problem = value === undefined ? undefined : valueProblem(field, value)
    if (problem !== undefined) throw new MurmuraError(`${owner}.${name} ${problem}`)
  }
}

/** Checks that every entry is a field with a fitting default, and returns a frozen copy. @internal */
export function checkSchema<S extends Schema>(owner: string, fields: S): S {
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) {
    throw new MurmuraError(`${owner} needs an object of fields, such as { x: f32(0) }, but got ${show(fields)}.`)
  }
  for (const [name, field] of Object.entries(fields)) {
    if (name === '__proto__') throw new MurmuraError(`${owner} cannot have a field named "__proto__". Rename it.`)
    if (field?.shape === undefined) {
      throw new MurmuraError(`${owner}.${name} must be a field, such as f32(0) or bool(), but got ${show(field)}.`)
    }
    const problem = valueProblem(field, field.initial)
    if (problem !== undefined) throw new MurmuraError(`The default of ${owner}.${name} ${problem}`)
  }
  return Object.freeze({ ...fields })
}

function single<Value, Column>(type: FieldType, initial: Value, extra?: Partial<Field>): Field<Value, Column> {
  return { type, shape: 'single', length: 1, initial, choices: extra?.choices, kind: extra?.kind }
}

/** A 32-bit float: the usual choice, and what SIMD kernels and the GPU take. */
export const f32 = (initial = 0): Field<number, Float32Array> => single('f32', initial)
/** A 64-bit float. */
export const f64 = (initial = 0): Field<number, Float64Array> => single('f64', initial)
/** A whole number from -128 to 127. */
export const i8 = (initial = 0): Field<number, Int8Array> => single('i8', initial)
/** A whole number from 0 to 255. */
export const u8 = (initial = 0): Field<number, Uint8Array> => single('u8', initial)
/** A signed 16-bit whole number. */
export const i16 = (initial = 0): Field<number, Int16Array> => single('i16', initial)
/** An unsigned 16-bit whole number. */
export const u16 = (initial = 0): Field<number, Uint16Array> => single('u16', initial)
/** A signed 32-bit whole number. */
export const i32 = (initial = 0): Field<number, Int32Array> => single('i32', initial)
/** An unsigned 32-bit whole number. */
export const u32 = (initial = 0): Field<number, Uint32Array> => single('u32', initial)
/** True or false. The column holds 1 or 0. */
export const bool = (initial = false): Field<boolean, Uint8Array> => single('bool', initial)
/** An interned string. The column holds codes: see `world.intern` and `world.text`. */
export const string = (initial = ''): Field<string, Uint32Array> => single('string', initial)
/** Another entity, which reads as `undefined` once that is gone. The column holds refs: see `world.resolve`. */
export const entity = (): Field<Entity | undefined, Float64Array> => single('entity', undefined)

/** A definition of one kind, such as a prefab or a trajectory. It is saved by name. */
export function shared<D extends Definition>(kind: D['kind']): Field<D | undefined, Uint32Array> {
  return single('definition', undefined, { kind })
}

/** One of up to 256 names; the first is the default unless `initial` is given. */
export function oneOf<const Choice extends string>(
  choices: readonly Choice[],
  initial?: NoInfer<Choice>,
): EnumField<Choice> {
  const valid = Array.isArray(choices) && choices.every((choice) => typeof choice === 'string')
  if (!valid || choices.length < 1 || choices.length > 256 || new Set(choices).size !== choices.length) {
    throw new MurmuraError(`oneOf takes an array of 1 to 256 different strings, but got ${show(choices)}.`)
  }
  const names: readonly Choice[] = Object.freeze(choices.slice() as Choice[])
  const code = (choice: Choice): number => {
    if (names.includes(choice)) return names.indexOf(choice)
    throw new MurmuraError(`${show(choice)} is not one of this field's names. ${suggest(String(choice), names)}`)
  }
  return { ...single<Choice, Uint8Array>('enum', initial ?? names[0]), choices: names, code }
}

function checkItem(what: string, item: Field): void {
  if (item?.shape === 'single') return
  throw new MurmuraError(`${what} takes a single field, such as f32(), as its item. Arrays and lists do not nest.`)
}

/** A fixed number of items. Entity `e` has `column[e * length]` up to `column[e * length + length - 1]`. */
export function array<Value, Column>(
  item: Field<Value, Column>,
  length: number,
  initial?: readonly Value[],
): Field<readonly Value[], Column> {
  checkItem('array', item)
  checkNumber('The length of an array field', length, { integer: true, min: 1, max: 65_536 })
  return { ...item, shape: 'array', length, initial: initial ?? new Array<Value>(length).fill(item.initial) }
}

/** Any number of items, kept in the world's arena and freed with the component. */
export function list<Value, Column extends NumberArray>(
  item: Field<Value, Column>,
  initial: readonly Value[] = [],
): Field<readonly Value[], List<Column>> {
  checkItem('list', item)
  return { type: item.type, shape: 'list', length: 0, initial, choices: item.choices, kind: item.kind }
}
