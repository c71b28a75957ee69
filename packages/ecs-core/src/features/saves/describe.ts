import { type Definition, keyOf } from '../../api/definition.ts'
import type { Field, Schema } from '../../api/fields.ts'
import { isPlainObject } from '../../base/plain-data.ts'
import type { Cells } from '../../runtime/state/cells.ts'
import { sortedBy } from '../../runtime/state/hash.ts'
import type { ColumnImage, Image } from '../../runtime/state/image.ts'
import type { Outline, SavedField, SavedName, SavedState } from './saved-state.ts'

/** How a save names a definition. */
export function nameOf({ kind, name, fingerprint }: Definition): SavedName {
  return fingerprint === undefined ? { kind, name } : { kind, name, fingerprint }
}

function typeNameOf(value: unknown): string {
  if (value === null || value === undefined) return 'any'
  return typeof value === 'object' ? Object.prototype.toString.call(value).slice('[object '.length, -1) : typeof value
}

/** The keys and types of a cell's initial value. */
export function outlineOf(initial: object): Outline {
  const entries = Object.entries(initial)
  return Object.fromEntries(
    entries.map(([key, item]) => [key, isPlainObject(item) ? outlineOf(item) : typeNameOf(item)]),
  )
}

function describeField(image: Image, name: string, field: Field, { values, lengths }: ColumnImage): SavedField {
  const { type, shape, length } = field
  const saved: SavedField = { name, type, shape, length, values, ...(lengths && { lengths }) }
  if (type === 'enum') return { ...saved, meanings: [...(field.choices ?? [])] }
  if (type !== 'string' && type !== 'definition') return saved
  // Codes belong to one world, so they are numbered afresh in order of appearance.
  const indexes = new Map<number, number>()
  const renumbered = values.map((code) => indexes.get(code) ?? indexes.set(code, indexes.size).size - 1)
  const meanings = [...indexes.keys()].map((code) => {
    if (type === 'string') return image.texts[code] ?? ''
    const definition = image.definitions[code]
    return definition === undefined ? null : nameOf(definition)
  })
  return { ...saved, values: renumbered, meanings }
}

function describeFields(image: Image, fields: Schema, columns: readonly ColumnImage[]): SavedField[] {
  const described = Object.entries(fields).map(([name, field], at) => describeField(image, name, field, columns[at]))
  return sortedBy(described, ({ name }) => name)
}

/** An image with names in place of its world's definitions and codes. It shares the image's arrays. */
export function describeImage(image: Image, cells?: Cells): SavedState {
  const { tick, tickRate, seed, lastGeneration, alive, generations } = image
  return {
    tick,
    tickRate,
    seed,
    lastGeneration,
    alive,
    generations,
    components: sortedBy(image.tables, ({ component }) => keyOf(component)).map(({ component, runs, columns }) => ({
      ...nameOf(component),
      members: runs,
      fields: describeFields(image, component.fields, columns),
    })),
    pools: sortedBy(image.pools, ({ pool }) => pool.name).map(({ pool, runs, dropped, recycled }) => ({
      name: pool.name,
      runs: Uint32Array.from(runs),
      dropped,
      recycled,
    })),
    events: sortedBy(image.events, ({ type }) => type.name).map(({ type, columns, cursors, ...counts }) => ({
      name: type.name,
      ...counts,
      cursors: new Map(sortedBy(cursors, ([system]) => system)),
      fields: describeFields(image, type.fields, columns),
    })),
    trackers: sortedBy(image.trackers, ({ key }) => key),
    cells: sortedBy(image.cells, ([key]) => key).map(([key, value]) => {
      const initial = cells?.byKey.get(key)?.initial
      return { key, value, ...(initial && { outline: outlineOf(initial) }) }
    }),
    externals: sortedBy(image.externals, ([name]) => name).map(([name, external]) => ({ name, ...external })),
  }
}
