import type { Definition } from '../api/definition.ts'
import { ID_SPAN } from '../api/definition.ts'
import { ARRAY_TYPES, type Field, type Schema } from '../api/fields.ts'
import { MurmuraError } from '../base/errors.ts'
import type { NumberArray } from '../base/plain-data.ts'
import type { Arena } from '../memory/arena.ts'
import type { Directory } from './directory.ts'
import type { Entities } from './entities.ts'
import { ArenaList } from './list.ts'
import type { Strings } from './strings.ts'

/** What columns need to turn values into numbers and back. */
export interface ColumnContext {
  readonly arena: Arena
  readonly strings: Strings
  readonly directory: Directory
  readonly entities: Entities
}

/** One field's storage. */
export class Column {
  readonly name: string
  readonly field: Field
  /** Empty for a list field. */
  readonly data: NumberArray
  readonly list: ArenaList | undefined
  /** Told of each row that `write` changes, unless the field is a float or holds several items. */
  onWrite: ((row: number) => void) | undefined = undefined
  private readonly context: ColumnContext
  private readonly label: string
  private readonly isFloat: boolean

  constructor(context: ColumnContext, owner: string, name: string, field: Field, rows: number) {
    const type = ARRAY_TYPES[field.type]
    this.context = context
    this.name = name
    this.field = field
    this.label = `${owner}.${name}`
    this.isFloat = field.type === 'f32' && field.shape === 'single'
    this.data = context.arena.memory.allocate(type, rows * field.length, `the column ${this.label}`)
    this.list = field.shape === 'list' ? new ArenaList(context.arena, type, rows, this.label) : undefined
  }

  /** Whether a well-typed value can still be refused by this world. See `check`. */
  get isReference(): boolean {
    return this.field.type === 'entity' || this.field.type === 'definition'
  }

  /** Throws if `write` would. */
  check(value: unknown): void {
    if (this.field.shape === 'single') this.encode(value)
    else if (value !== undefined) for (const item of value as Iterable<unknown>) this.encode(item)
  }

  /** Stores a value that fits the field. `undefined` clears a reference and leaves anything else alone. */
  write(row: number, value: unknown): void {
    if (value === undefined && !(this.isReference && this.field.shape === 'single')) return
    // The commonest case has a store of its own, so that it stays monomorphic.
    if (this.isFloat) this.data[row] = value as number
    else if (this.field.shape === 'single') {
      this.data[row] = this.encode(value)
      this.onWrite?.(row)
    } else {
      const items = value as ArrayLike<unknown>
      this.list?.setLength(row, items.length)
      const target = this.list?.items ?? this.data
      const start = this.list?.start(row) ?? row * items.length
      for (let index = 0; index < items.length; index++) target[start + index] = this.encode(items[index])
    }
  }

  read(row: number): unknown {
    const { shape, length } = this.field
    if (shape === 'single') return this.decode(this.data[row])
    const items = this.list?.view(row) ?? this.data.subarray(row * length, (row + 1) * length)
    return Array.from(items, (item) => this.decode(item))
  }

  /** One item as the number that the column holds. */
  encode(item: unknown): number {
    switch (this.field.type) {
      case 'bool':
        return item ? 1 : 0
      case 'enum':
        return (this.field.choices as readonly string[]).indexOf(item as string)
      case 'string':
        return this.context.strings.intern(item as string)
      case 'entity':
        return this.encodeEntity(item as number | undefined)
      case 'definition':
        return item === undefined ? 0 : this.context.directory.declare(item as Definition)
      default:
        return item as number
    }
  }

  decode(item: number): unknown {
    switch (this.field.type) {
      case 'bool':
        return item !== 0
      case 'enum':
        return this.field.choices?.[item]
      case 'string':
        return this.context.strings.text(item)
      case 'entity':
        return this.context.entities.resolve(item)
      case 'definition':
        return this.context.directory.byCode[item]
      default:
        return item
    }
  }

  private encodeEntity(target: number | undefined): number {
    if (target === undefined || target === 0) return 0
    if (target >= ID_SPAN) return target
    if (this.context.entities.isAlive(target)) return this.context.entities.ref(target)
    throw new MurmuraError(
      `${this.label} cannot point at entity ${target}, which is not alive. Pass undefined for none.`,
    )
  }
}

/** The columns of a component or event, in the order of its fields. */
export class Columns {
  readonly all: readonly Column[]
  readonly byName: Readonly<Record<string, Column>>
  /** What users get: typed arrays and lists by field name. */
  readonly store: Readonly<Record<string, unknown>>
  readonly lists: readonly ArenaList[]
  private readonly references: readonly Column[]

  constructor(context: ColumnContext, owner: string, fields: Schema, rows: number) {
    this.all = Object.entries(fields).map(([name, field]) => new Column(context, owner, name, field, rows))
    this.byName = Object.fromEntries(this.all.map((column) => [column.name, column]))
    this.store = Object.freeze(Object.fromEntries(this.all.map((column) => [column.name, column.list ?? column.data])))
    this.lists = this.all.flatMap((column) => column.list ?? [])
    this.references = this.all.filter((column) => column.isReference)
  }

  /** Throws if `write` would, so that nothing is half-written. */
  check(values: Readonly<Record<string, unknown>>): void {
    for (const column of this.references) column.check(values[column.name])
  }

  write(row: number, values: Readonly<Record<string, unknown>>): void {
    // Memory can run out, so every list gets its room before anything is written.
    if (this.lists.length > 0)
      for (const name in values) this.byName[name].list?.reserve(row, (values[name] as unknown[])?.length ?? 0)
    for (const name in values) this.byName[name].write(row, values[name])
  }

  read(row: number): Record<string, unknown> {
    const values: Record<string, unknown> = {}
    for (const column of this.all) values[column.name] = column.read(row)
    return values
  }
}
