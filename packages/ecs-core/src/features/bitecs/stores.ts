// What stands for our components and relations in bitecs's functions and serializers.

import * as bitecs from 'bitecs'
import type { Definition, Entity } from '../../api/definition.ts'
import type { Field, FieldType } from '../../api/fields.ts'
import type { AnyComponent, World } from '../../api/world.ts'
import { MurmuraError, show } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'
import { type Table, tablesByStore } from '../../storage/table.ts'
import type { Pairs } from '../relations/pairs.ts'
import { relation } from '../relations/relation.ts'
import { PAIR_TARGET, type RawComponent, type RawRelation, RELATION, RELATION_DATA } from './symbols.ts'

/** bitecs's `IsA` as one of our relations, so that snapshots and saves know what an entity is an instance of. */
export const IsA = relation('bitecs.IsA')

/** The serializers' names for the types that they do not share with us. */
const SERIAL_TYPES: Partial<Record<FieldType, string>> = {
  bool: 'u8',
  enum: 'u8',
  string: 'str',
  entity: 'ref',
  definition: 'str',
}

/** An item as the serializers take it: a number, a text, an id, or a definition's name. */
function toSerial({ type, choices }: Field, item: unknown): unknown {
  if (type === 'definition') return (item as Definition | undefined)?.name ?? ''
  if (type === 'enum') return choices?.indexOf(item as string)
  return type === 'string' ? item : Number(item ?? 0)
}

function fromSerial({ entities, directory }: Engine, { type, choices, kind = '' }: Field, item: never): unknown {
  if (type === 'bool') return Boolean(item)
  if (type === 'enum') return choices?.[item]
  if (type === 'entity') return entities.isAlive(item) ? item : undefined
  if (type === 'string' && typeof item !== 'string') throw new MurmuraError(`A string field cannot hold ${show(item)}.`)
  if (type !== 'definition') return item
  const found = directory.find(kind, item)
  if (found !== undefined || item === '') return found
  throw new MurmuraError(`This world does not know the ${kind} ${show(item)}. Add it to "definitions" of createWorld.`)
}

/** A field as an array by entity, tagged as bitecs's serializers want it, that holds nothing itself. */
function viewOf(
  engine: Engine,
  field: Field,
  read: (id: Entity) => unknown,
  write: (id: Entity, value: unknown) => void,
): unknown[] {
  const type = Symbol.for(`bitecs-${SERIAL_TYPES[field.type] ?? field.type}`)
  const isSingle = field.shape === 'single'
  const tagged = Object.defineProperty([], isSingle ? type : Symbol.for('bitecs-arr'), { value: isSingle || type })
  const convert = (value: unknown, each: (item: never) => unknown): unknown =>
    isSingle ? each(value as never) : (value as never[]).map(each)
  const isRow = (key: string | symbol): boolean => typeof key === 'string' && Number(key) >= 0
  return new Proxy(tagged, {
    get: (target, key) =>
      isRow(key) ? convert(read(Number(key)), (item) => toSerial(field, item)) : Reflect.get(target, key),
    set(_, key, value): boolean {
      if (isRow(key))
        write(
          Number(key),
          convert(value, (item) => fromSerial(engine, field, item)),
        )
      return isRow(key)
    },
  })
}

/** One pair of a relation, as a bitecs component whose stores are its fields. */
function rawPairOf(engine: Engine, pairs: Pairs, raw: RawRelation, target: unknown): RawComponent {
  const slotOf = (id: Entity): number => pairs.slotOf(id, pairs.refOf(target as Entity))
  const fields = Object.entries(target === bitecs.Wildcard ? {} : pairs.relation.pairFields).map(([name, field]) => {
    /** A bitecs prefab has its pairs in bitecs only. */
    const ofPrefabs = new Map<number, unknown>()
    const { entities } = engine
    const read = (id: Entity): unknown =>
      slotOf(id) < 0 ? (ofPrefabs.get(entities.ref(id)) ?? field.initial) : pairs.read(id, slotOf(id))[name]
    const write = (id: Entity, value: unknown): void => {
      if (slotOf(id) < 0) ofPrefabs.set(entities.ref(id), value)
      else pairs.write(id, slotOf(id), { [name]: value })
    }
    return [name, viewOf(engine, field, read, write)]
  })
  return Object.defineProperties(Object.fromEntries(fields), {
    [RELATION]: { value: raw },
    [PAIR_TARGET]: { value: target },
  })
}

const rawRelations = new WeakMap<Table, RawRelation>()

/** What `world.store` gives for a relation: a bitecs relation, with the columns as its properties. */
export function rawRelationOf(engine: Engine, table: Table): RawRelation {
  if (table.component === IsA) return bitecs.IsA
  const known = rawRelations.get(table)
  if (known !== undefined) return known
  const byTarget = new Map<unknown, RawComponent>()
  const raw = (given: unknown): RawComponent => {
    const target = given === '*' ? bitecs.Wildcard : given
    if (target !== bitecs.Wildcard && (target as number) >>> 0 !== target) {
      throw new MurmuraError(`The store of ${table.component.name} takes an entity's id, but got ${show(given)}.`)
    }
    if (!byTarget.has(target)) byTarget.set(target, rawPairOf(engine, table.pairs as Pairs, raw, target))
    return byTarget.get(target) as RawComponent
  }
  // The snapshot serializer would copy enumerable columns as they are.
  table.isLent = true
  for (const [name, value] of Object.entries(table.columns.store)) Object.defineProperty(raw, name, { value })
  Object.defineProperty(raw, RELATION_DATA, { value: {} })
  rawRelations.set(table, raw)
  tablesByStore.set(raw, table)
  return raw
}

const serializables = new WeakMap<Table, object>()

/**
 * A component's store for bitecs's serializers, which copy one number for each field and entity. This one gives them
 * strings, entities, definitions, arrays and lists whole. To bitecs it is the same component as `world.store`.
 */
export function serializable(world: World, component: AnyComponent): object {
  const engine = engineOf(world)
  const table = engine.tables.of(component)
  if (table.pairs !== undefined) return rawRelationOf(engine, table)
  const known = serializables.get(table)
  if (known !== undefined) return known
  const fields = table.columns.all.map((column) => {
    const { name, field, data } = column
    if (field.shape === 'single' && field.type !== 'string' && !column.isReference) return [name, data]
    // They also go through the rows of entities that lack the component.
    const read = (id: Entity): unknown => (table.has(id) ? column.read(id) : field.initial)
    const write = (id: Entity, value: unknown): unknown => table.has(id) && world.set(id, component, { [name]: value })
    return [name, viewOf(engine, field, read, write)]
  })
  const store = Object.freeze(Object.fromEntries(fields))
  serializables.set(table, store)
  tablesByStore.set(store, table)
  return store
}
