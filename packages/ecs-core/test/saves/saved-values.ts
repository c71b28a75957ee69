import { isPlainObject } from '../../src/base/plain-data.ts'
import { decodeBody } from '../../src/features/saves/body.ts'
import { unseal } from '../../src/features/saves/container.ts'
import { idsInRuns } from '../../src/features/saves/runs.ts'
import type { Save, SavedField } from '../../src/features/saves/saved-state.ts'

/** A field's items, row by row. Codes give way to what they stand for, since their numbering may change. */
function rowsOf({ values, lengths, length, meanings }: SavedField, count: number): unknown[][] {
  const items = Array.from(values, (value) => {
    const meaning = meanings ? meanings[value] : value
    return typeof meaning === 'object' && meaning !== null ? `${meaning.kind} "${meaning.name}"` : meaning
  })
  return Array.from({ length: count }, (_, row) => items.splice(0, lengths?.[row] ?? length))
}

/**
 * Every value in a save, under a path that names it. It is read below any migration, so it is what the writer held.
 * A later version may add paths, but must keep these.
 */
export function savedValues(bytes: Uint8Array): Map<string, unknown> {
  const { state } = decodeBody(unseal(bytes, 1 << 30).body) as Save
  const { components, events, pools, trackers, cells, externals, ...rest } = state
  const found = new Map<string, unknown>()
  const add = (path: string, value: unknown): void => {
    if (!isPlainObject(value)) return void found.set(path, value)
    found.set(path, 'an object')
    for (const [key, item] of Object.entries(value)) add(`${path}.${key}`, item)
  }
  const addRows = (path: string, fields: SavedField[], labels: number[]): void => {
    for (const label of labels) add(`${path}[${label}]`, 'a row')
    for (const field of fields)
      for (const [row, items] of rowsOf(field, labels.length).entries())
        add(`${path}[${labels[row]}].${field.name}`, items)
  }

  add('world', rest)
  for (const { kind, name, members, fields } of components)
    addRows(`${kind} "${name}"`, fields, [...idsInRuns(members)])
  for (const { name, fields, cursors, ...counts } of events) {
    add(`event "${name}"`, { ...counts, cursors: Object.fromEntries(cursors) })
    addRows(`event "${name}"`, fields, [...Array(counts.length).keys()])
  }
  for (const pool of pools) add(`pool "${pool.name}"`, pool)
  for (const tracker of trackers) add(`tracker ${tracker.key}`, tracker)
  for (const { key, value } of cells) add(key, value)
  for (const { name, bytes } of externals) add(`outside state "${name}"`, bytes)
  return found
}
