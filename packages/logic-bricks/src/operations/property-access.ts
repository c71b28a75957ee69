import type { Entity, World } from '@murmura/ecs-core'
import { MurmuraError, type NumberArray, show } from '@murmura/ecs-core/base'
import { type Column, isComponent, kitOf, type Members } from '@murmura/ecs-core/kit'
import { type Address, type FieldAddress, isGameProperty } from '../properties.ts'

/** What a property holds. */
export type Value = boolean | number | string

/** How a value behaves in expressions and conversions. */
export type ValueType = 'boolean' | 'integer' | 'float' | 'string'

/** An address, checked, with its type and the name under which expressions know it. */
export interface Located extends FieldAddress {
  readonly type: ValueType
  readonly name: string
}

const TYPES: Readonly<Record<string, ValueType | undefined>> = {
  bool: 'boolean',
  string: 'string',
  enum: 'string',
  f32: 'float',
  f64: 'float',
}

/** The type of a field that holds one number, boolean or text, and `undefined` for any other. */
export function typeOfField({ component, field }: FieldAddress): ValueType | undefined {
  const { type, shape } = component.fields[field]
  if (shape !== 'single' || type === 'entity' || type === 'definition') return undefined
  return isGameProperty(component) && component.propertyType === 'integer' ? 'integer' : (TYPES[type] ?? 'integer')
}

/** Checks an address. `place` starts any error. */
export function locate(place: string, address: Address): Located {
  const { component, field } = isGameProperty(address)
    ? { component: address, field: 'value' }
    : ((address ?? {}) as FieldAddress)
  if (!isComponent(component) || !Object.hasOwn(component.fields, field)) {
    throw new MurmuraError(
      `${place}: ${show(address)} is not a property. Pass one made by property(), or field(Component, 'name').`,
    )
  }
  const name = isGameProperty(component) ? component.name : `${component.name}.${field}`
  const type = typeOfField({ component, field })
  if (type === undefined) throw new MurmuraError(`${place}: ${name} must hold one number, boolean or string.`)
  return { component, field, type, name }
}

/** The text form of a value: `TRUE`, `12`, `1.500000`. */
export function textOf(value: Value, type: ValueType): string {
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE'
  return typeof value === 'number' && type === 'float' ? value.toFixed(6) : String(value)
}

/** A value as a number. A string is not parsed: any string is -1. */
export function numberOf(value: Value): number {
  return typeof value === 'string' ? -1 : Number(value)
}

/** Reads and writes one property or field in one world. Check `has` first. */
export class PropertyAccess {
  readonly type: ValueType
  readonly table: Members
  /** The raw column, for loops over numbers and booleans. */
  readonly data: NumberArray
  private readonly column: Column
  private readonly name: string

  constructor(world: World, { component, field, type, name }: Located) {
    this.type = type
    this.name = name
    this.table = kitOf(world).members(component)
    this.column = this.table.columns.byName[field]
    this.data = this.column.data
  }

  has(entity: Entity): boolean {
    return this.table.has(entity)
  }

  get(entity: Entity): Value {
    return this.column.decode(this.data[entity]) as Value
  }

  number(entity: Entity): number {
    return this.type === 'string' ? -1 : this.data[entity]
  }

  text(entity: Entity): string {
    return textOf(this.get(entity), this.type)
  }

  /** Stores a value as the property's own type. `type` says whether a number's text form has decimals. */
  set(entity: Entity, value: Value, type: ValueType = Number.isInteger(value) ? 'integer' : 'float'): void {
    if (this.type === 'string') this.setText(entity, textOf(value, type))
    else if (this.type === 'float') this.data[entity] = numberOf(value)
    else if (this.type === 'integer') this.data[entity] = Math.trunc(numberOf(value)) || 0
    else this.data[entity] = numberOf(value) === 0 ? 0 : 1
  }

  private setText(entity: Entity, text: string): void {
    const code = this.column.encode(text)
    if (code < 0)
      throw new MurmuraError(
        `${this.name} cannot be ${show(text)}. Choose from: ${this.column.field.choices?.join(', ')}.`,
      )
    this.column.write(entity, text)
  }
}
