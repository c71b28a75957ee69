// A baseline is state, or a restored world would find other changes. Only the rows that differ from the present are kept.

import { type Definition, keyOf } from '../../api/definition.ts'
import { MurmuraError } from '../../base/errors.ts'
import { isPlainObject, type NumberArray } from '../../base/plain-data.ts'
import type { Engine } from '../../runtime/engine.ts'
import { ByteStore } from '../../runtime/state/byte-store.ts'
import { countInRuns } from '../../runtime/state/image.ts'
import type { Column } from '../../storage/column.ts'
import { isRuns } from '../saves/runs.ts'
import type { Baseline } from './baseline.ts'

/** As in an image, but with strings and definitions by their text. */
interface SavedColumn {
  readonly values: NumberArray | string[]
  readonly lengths?: Uint32Array
}

interface SavedBaseline {
  /** The members that the reader has not met, as runs. */
  readonly unseen: Uint32Array
  /** The entities that it saw with other values, or that have lost the component since, and those values. */
  readonly outdated: Uint32Array
  readonly fields: Readonly<Record<string, SavedColumn>>
}

/** The code of a definition that the world no longer has, which differs from any other. */
const UNKNOWN = 0xffff_ffff

const isCoded = ({ field }: Column): boolean => field.type === 'string' || field.type === 'definition'

function meaningOf(column: Column, code: number): string {
  const meaning = column.decode(code) as string | Definition | undefined
  return typeof meaning === 'string' ? meaning : meaning === undefined ? '' : keyOf(meaning)
}

/** The definition under a key such as `prefab "Grunt"`. */
export function findByKey({ directory }: Engine, key: string): Definition | undefined {
  const quote = key.indexOf(' "')
  return directory.find(key.slice(0, quote), key.slice(quote + 2, -1))
}

function codeOf(engine: Engine, column: Column, meaning: string): number {
  if (column.field.type === 'string' || meaning === '') return engine.strings.intern(meaning)
  const definition = findByKey(engine, meaning)
  return definition === undefined ? UNKNOWN : column.encode(definition)
}

function fits(column: Column, saved: SavedColumn | undefined, rows: number): boolean {
  if (saved?.values?.constructor !== (isCoded(column) ? Array : column.data.constructor)) return false
  if (column.list ? !(saved.lengths instanceof Uint32Array) || saved.lengths.length !== rows : saved.lengths)
    return false
  return saved.values.length === (saved.lengths?.reduce((sum, each) => sum + each, 0) ?? rows * column.field.length)
}

export function packBaseline({ packer, bitsets, memory }: Engine, baseline: Baseline): SavedBaseline {
  const { differing, columns } = baseline
  const [members, seen, scratch] = [baseline.table.bits, baseline.bits, differing].map((bits) => bits.byteOffset)
  const store = new ByteStore()
  baseline.peek()
  memory.bits.and(scratch, scratch, seen, bitsets.words)
  memory.bits.orAndNot(scratch, seen, members, bitsets.words)
  const outdated = store.copy(packer.select(differing))
  const fields = columns.all.map((column): [string, SavedColumn] => {
    const { values, lengths } = packer.packColumn(column, store)
    const portable = isCoded(column) ? Array.from(values, (code) => meaningOf(column, code)) : values
    return [column.name, { values: portable, ...(lengths && { lengths }) }]
  })
  memory.bits.andNot(scratch, members, seen, bitsets.words)
  return { unseen: store.copy(packer.select(differing)), outdated, fields: Object.fromEntries(fields) }
}

/** After a change to the component's fields, whatever was outdated counts as changed. */
export function unpackBaseline(engine: Engine, baseline: Baseline, data: object, key: string): void {
  const { packer, bitsets, memory } = engine
  const { unseen, outdated, fields } = data as SavedBaseline
  const isInside = (runs: Uint32Array): boolean =>
    runs instanceof Uint32Array && isRuns(runs) && (runs.at(-1) ?? 0) < bitsets.rows
  if (!isInside(unseen) || !isInside(outdated) || !isPlainObject(fields)) {
    throw new MurmuraError(`What the state holds for ${key} is damaged, or needs a larger "capacity".`)
  }
  const { bits, differing, columns } = baseline
  const forget = (ids: Uint32Array): void => {
    memory.bits.fill(differing.byteOffset, 0, bitsets.words * 4)
    packer.load(ids, differing)
    memory.bits.andNot(bits.byteOffset, bits.byteOffset, differing.byteOffset, bitsets.words)
  }
  baseline.reset()
  forget(unseen)
  forget(outdated)
  if (!columns.all.every((column) => fits(column, fields[column.name], countInRuns(outdated)))) return
  packer.load(outdated, bits)
  for (const column of columns.all) {
    const { values, lengths } = fields[column.name]
    const items = Array.isArray(values) ? Uint32Array.from(values, (each) => codeOf(engine, column, `${each}`)) : values
    if (column.list) packer.unpackList(column.list, items, lengths as Uint32Array)
    else packer.unpack(column.data, column.field.length, items)
  }
}
