import { type Definition, keyOf } from '../../api/definition.ts'
import type { Schema } from '../../api/fields.ts'
import { Hasher } from '../../base/hasher.ts'
import { compareText } from '../../base/plain-data.ts'
import type { ColumnImage, Image } from './image.ts'

/** Items in the order of a key, which is the same in every engine. */
export function sortedBy<Item>(items: Iterable<Item>, key: (item: Item) => string): Item[] {
  return [...items].sort((left, right) => compareText(key(left), key(right)))
}

const byFirst = ([key]: readonly [string, unknown]): string => key

type Digest = readonly [number, number]

const LONG_TEXT = 64
/** A list of texts is only added to, so a long one, such as a terrain's shape, need be read only once. */
const longDigests = new WeakMap<Image['texts'], Map<number, Digest>>()

const digestOf = (text: string): Digest => new Hasher().text(text).halves()

function digestOfCode(texts: Image['texts'], code: number): Digest {
  const text = texts[code] ?? ''
  if (text.length < LONG_TEXT) return digestOf(text)
  const known = longDigests.get(texts) ?? new Map<number, Digest>()
  const digest = known.get(code) ?? digestOf(text)
  longDigests.set(texts, known.set(code, digest))
  return digest
}

function hashColumns(hasher: Hasher, image: Image, fields: Schema, columns: readonly ColumnImage[]): void {
  const named = Object.entries(fields).map(([name, field], index) => ({ name, field, ...columns[index] }))
  for (const { name, field, values, lengths } of sortedBy(named, (column) => column.name)) {
    hasher.text(name)
    if (lengths !== undefined) hasher.numbers(lengths)
    if (field.type === 'string') hasher.coded(values, (code) => digestOfCode(image.texts, code))
    else if (field.type === 'enum') hasher.coded(values, (code) => digestOf(field.choices?.[code] ?? String(code)))
    else if (field.type !== 'definition') hasher.numbers(values)
    else
      hasher.coded(values, (code) =>
        digestOf(image.definitions[code] ? keyOf(image.definitions[code] as Definition) : ''),
      )
  }
}

/** A digest of an image that does not depend on capacity, or on the order in which anything was defined or used. */
export function hashImage(image: Image): string {
  const hasher = new Hasher()
  hasher.number(image.tick).number(image.tickRate).number(image.seed).number(image.lastGeneration)
  hasher.numbers(image.alive).numbers(image.generations)
  for (const { component, runs, columns } of sortedBy(image.tables, (table) => keyOf(table.component))) {
    hashColumns(hasher.text(keyOf(component)).numbers(runs), image, component.fields, columns)
  }
  for (const { pool, runs, dropped, recycled } of sortedBy(image.pools, (each) => each.pool.name)) {
    hasher.text(keyOf(pool)).data([runs, dropped, recycled])
  }
  for (const { type, columns, cursors, ...counts } of sortedBy(image.events, (each) => each.type.name)) {
    hashColumns(hasher.text(keyOf(type)).data(counts).data(sortedBy(cursors, byFirst)), image, type.fields, columns)
  }
  for (const { key, seen, lost } of sortedBy(image.trackers, (each) => each.key))
    hasher.text(key).numbers(seen).numbers(lost)
  for (const [key, value] of sortedBy(image.cells, byFirst)) hasher.text(key).data(value)
  for (const [name, { bytes, hashed }] of sortedBy(image.externals, byFirst))
    if (hashed) hasher.text(name).numbers(bytes)
  return hasher.digest()
}
