import { type Field, type Schema, valueProblem } from '../../api/fields.ts'
import type { Engine } from '../../runtime/engine.ts'
import { carryOver } from '../../runtime/state/carry-over.ts'
import { openCell, ownerOf } from '../saves/bind-cells.ts'
import { fieldFromRows, rowReader } from '../saves/field-values.ts'
import { Resolver } from '../saves/resolver.ts'
import type { SavedCell, SavedField } from '../saves/saved-state.ts'

function fitsAsItIs({ type, shape, length, meanings = [] }: SavedField, field: Field): boolean {
  if (type !== field.type || shape !== field.shape || length !== field.length) return false
  return meanings.every((meaning) => valueProblem({ ...field, shape: 'single' }, meaning ?? undefined) === undefined)
}

/** Saved fields under an edited schema. Those that are gone are dropped, and a value that no longer fits is the default. */
export function refitFields(saved: readonly SavedField[], schema: Schema, rows: number): SavedField[] {
  return saved.flatMap((old) => {
    const field = Object.hasOwn(schema, old.name) ? schema[old.name] : undefined
    if (field === undefined || (old.type === 'entity') !== (field.type === 'entity')) return []
    if (fitsAsItIs(old, field)) return old
    const read = rowReader(old)
    const fitted = (value: unknown): unknown => (valueProblem(field, value) === undefined ? value : field.initial)
    return fieldFromRows(
      old.name,
      field,
      Array.from({ length: rows }, (_, row) => fitted(read(row))),
    )
  })
}

/** The resources and locals of one world under the code of another. Those that it has no owner for are dropped. */
export function refitCells(cells: readonly SavedCell[], from: Engine, to: Engine): SavedCell[] {
  const resolver = new Resolver(to.directory)
  return cells.flatMap((cell) => {
    const { key, value } = cell
    const owner = ownerOf(key)
    if (owner === undefined) return cell
    const now = openCell(to, resolver, key)
    const before = from.cells.byKey.get(key)?.initial ?? now
    return now === undefined ? [] : { key, value: carryOver(value, before, now, owner.kind === 'resource') as object }
  })
}
