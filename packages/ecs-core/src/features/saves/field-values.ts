import { type Definition, keyOf } from '../../api/definition.ts'
import { ARRAY_TYPES, type Field } from '../../api/fields.ts'
import { nameOf } from './describe.ts'
import type { SavedField } from './saved-state.ts'

/** Gives a saved field's value in each row, as `world.get` would; but entities are refs and definitions are names. */
export function rowReader({ type, shape, length, values, lengths, meanings }: SavedField): (row: number) => unknown {
  const decode = (item: number): unknown => {
    if (meanings !== undefined) return meanings[item] ?? undefined
    if (type === 'entity') return item === 0 ? undefined : item
    return type === 'bool' ? item !== 0 : item
  }
  if (shape === 'single') return (row) => decode(values[row])
  let total = 0
  const ends = lengths?.map((each) => (total += each))
  const endOf = (row: number): number => (ends === undefined ? (row + 1) * length : (ends[row] ?? 0))
  return (row) => Array.from(values.subarray(endOf(row - 1), endOf(row)), decode)
}

/** The saved form of one value for each row. The values fit the field. */
export function fieldFromRows(name: string, field: Field, rows: readonly unknown[]): SavedField {
  const { type, shape, length } = field
  const items = shape === 'single' ? rows : rows.flatMap((row) => Array.from(row as unknown[]))
  const values = new ARRAY_TYPES[type](
    new ArrayBuffer(items.length * ARRAY_TYPES[type].BYTES_PER_ELEMENT),
    0,
    items.length,
  )
  const saved: SavedField = { name, type, shape, length, values }
  if (shape === 'list') saved.lengths = Uint32Array.from(rows, (row) => (row as unknown[]).length)
  if (type !== 'enum' && type !== 'string' && type !== 'definition') {
    for (let at = 0; at < items.length; at++) values[at] = Number(items[at] ?? 0)
    return saved
  }
  const meanings: NonNullable<SavedField['meanings']> = []
  const codes = new Map<string | undefined, number>()
  items.forEach((item, at) => {
    const meaning = typeof item === 'string' ? item : item ? nameOf(item as Definition) : null
    const key = typeof meaning === 'string' ? meaning : meaning ? keyOf(meaning) : undefined
    if (!codes.has(key)) codes.set(key, meanings.push(meaning) - 1)
    values[at] = codes.get(key) as number
  })
  return { ...saved, meanings }
}
