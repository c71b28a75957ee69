import { type Field, type Schema, valueProblem } from '../../api/fields.ts'
import { closest, MurmuraError, show } from '../../base/errors.ts'
import type { ColumnImage } from '../../runtime/state/image.ts'
import { fieldFromRows, rowReader } from './field-values.ts'
import type { Resolver } from './resolver.ts'
import type { SavedField, SavedName } from './saved-state.ts'

/** A component or an event. */
interface Owner {
  readonly name: string
  readonly fields: Schema
}

function misfit(owner: Owner, name: string, problem: string): MurmuraError {
  return new MurmuraError(`a saved value no longer fits: ${owner.name}.${name} ${problem} Migrate with save.convert.`)
}

/** A field whose type has changed carries over if every value stays just what it was. */
function retype(owner: Owner, saved: SavedField, field: Field, rows: number): SavedField {
  const { name } = saved
  if ((saved.type === 'entity') !== (field.type === 'entity')) {
    throw misfit(owner, name, `was of type ${saved.type} and is now ${field.type}.`)
  }
  const read = rowReader(saved)
  const values = Array.from({ length: rows }, (_, row) => read(row))
  for (const value of values) {
    const problem = valueProblem(field, value)
    if (problem !== undefined) throw misfit(owner, name, problem)
  }
  const rounded =
    field.type === 'f32' ? saved.values.find((item) => Math.fround(item) !== item && !Number.isNaN(item)) : undefined
  if (rounded !== undefined) throw misfit(owner, name, `is now f32, which cannot hold ${rounded} exactly.`)
  return fieldFromRows(name, field, values)
}

function withDefaults(name: string, field: Field, rows: number): SavedField {
  return fieldFromRows(name, field, new Array(rows).fill(field.initial))
}

function bindField(resolver: Resolver, owner: Owner, saved: SavedField, field: Field): ColumnImage {
  const { name, values, lengths, meanings } = saved
  if (meanings === undefined) return { values, lengths }
  const codeOf = (meaning: string | SavedName | null): number => {
    const problem = valueProblem({ ...field, shape: 'single' }, meaning ?? undefined)
    if (problem !== undefined) {
      throw misfit(
        owner,
        name,
        typeof meaning === 'string' ? problem : `cannot hold the ${meaning?.kind} ${show(meaning?.name)}.`,
      )
    }
    return field.choices?.indexOf(meaning as string) ?? resolver.codeOf(meaning)
  }
  // Only the names in use have to exist still.
  const codes: number[] = []
  return { values: values.map((index) => (codes[index] ??= codeOf(meanings[index]))), lengths }
}

/** Saved fields as the columns of today's component or event. */
export function bindFields(
  resolver: Resolver,
  owner: Owner,
  fields: readonly SavedField[],
  rows: number,
): ColumnImage[] {
  const gone = fields.find(({ name }) => !Object.hasOwn(owner.fields, name))
  if (gone !== undefined) {
    const added = Object.keys(owner.fields).filter((name) => fields.every((saved) => saved.name !== name))
    const heir = closest(gone.name, added) ?? added[0]
    throw new MurmuraError(
      `it holds the field ${owner.name}.${gone.name}, which is no longer defined. Migrate with ` +
        `save.convert(${owner.name}, (old) => ({${heir === undefined ? '' : ` ${heir}: old.${gone.name} `}})).`,
    )
  }
  return Object.entries(owner.fields).map(([name, field]) => {
    const saved = fields.find((each) => each.name === name) ?? withDefaults(name, field, rows)
    const alike = saved.type === field.type && saved.shape === field.shape && saved.length === field.length
    return bindField(resolver, owner, alike ? saved : retype(owner, saved, field, rows), field)
  })
}
