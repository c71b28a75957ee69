import type { Entity } from '../../api/definition.ts'
import { checkValues, type Schema, valueProblem } from '../../api/fields.ts'
import type { AnyComponent, Pair } from '../../api/world.ts'
import { sameData } from '../../base/plain-data.ts'
import type { Engine } from '../../runtime/engine.ts'
import type { ComponentData } from './raw-world.ts'

type Values = Record<string, unknown>

/** Those of some values that are fields, and fit them. */
function fitting(fields: Schema, values: Values): Values {
  const fits = ([name, value]: [string, unknown]): boolean =>
    Object.hasOwn(fields, name) && valueProblem(fields[name], value) === undefined
  return Object.fromEntries(Object.entries(values ?? {}).filter(fits))
}

/** Makes `set`, `getComponent` and inheritance work on a component or pair of ours. `has` is as bitecs sees it. */
export function serveValues(
  { world, tables }: Engine,
  part: AnyComponent | Pair,
  key: object,
  { setObservable, getObservable }: ComponentData,
  has: (id: Entity) => boolean,
): void {
  const { name, fields } = part.role === 'pair' ? { name: part.relation.name, fields: part.relation.pairFields } : part
  // A pair's key has its fields as stores, which also hold the values of prefabs.
  const stores = key as Record<string, unknown[]>
  let ownSetters = 0

  const read = (id: Entity): Values => {
    if (world.has(id, part)) return world.get(id, part)
    if (part.role === 'pair') return Object.fromEntries(Object.keys(fields).map((field) => [field, stores[field][id]]))
    const values = Object.entries(tables.of(part).columns.read(id))
    // An instance's behaviour has started by the time it inherits, and must not be put back.
    const isPlain = part.kind === 'component'
    return Object.fromEntries(values.filter(([field, value]) => isPlain || !sameData(value, fields[field].initial)))
  }

  const write = (id: Entity, given: Values): void => {
    // bitecs takes a store's field "data" for values to set.
    if (!has(id) || (part.role !== 'pair' && given === tables.of(part).columns.store.data)) return
    // A program with an observer of its own may pass it anything.
    const values = ownSetters > 0 ? fitting(fields, given) : given
    if (part.role === 'pair') {
      if (world.has(id, part) && Object.keys(fitting(fields, values)).length === Object.keys(values).length)
        world.set(id, part, values)
      else for (const field in values) (stores[field] ?? checkValues(name, fields, values))[id] = values[field]
      return
    }
    const { columns } = tables.of(part)
    checkValues(name, fields, values)
    columns.check(values)
    columns.write(id, values)
  }

  getObservable.subscribe(read)
  setObservable.subscribe(write)
  const { subscribe } = setObservable
  setObservable.subscribe = (observer) => {
    ownSetters++
    return subscribe(observer)
  }
}
