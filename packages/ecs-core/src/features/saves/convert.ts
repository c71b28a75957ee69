import type { Entity } from '../../api/definition.ts'
import { ID_SPAN } from '../../api/definition.ts'
import { checkValues, type Field, type Schema, valueProblem } from '../../api/fields.ts'
import { MurmuraError, show, suggest } from '../../base/errors.ts'
import { cloneData, isPlainObject } from '../../base/plain-data.ts'
import { outlineOf } from './describe.ts'
import { fieldFromRows, rowReader } from './field-values.ts'
import { idsInRuns } from './runs.ts'
import type { SavedCell, SavedField, SavedState } from './saved-state.ts'

/** Values as a save holds them, by name. An entity is a ref, and a definition is its `kind` and `name`. */
export type OldValues = Readonly<Record<string, unknown>>

/** Gives the new values that differ from the old. `which` is the entity, the event's row, or the local's number. */
export type Converter = (old: OldValues, which: number) => unknown

/** Turns the ids that a converter gives into refs, by the generations in the save. */
function refMaker({ alive, generations }: SavedState, place: string): (target: unknown) => unknown {
  let refs: Map<Entity, number> | undefined
  return (target) => {
    if (typeof target !== 'number' || target === 0 || target >= ID_SPAN) return target
    refs ??= new Map(Array.from(idsInRuns(alive), (id, row) => [id, generations[row] * ID_SPAN + id]))
    if (refs.has(target)) return refs.get(target)
    throw new MurmuraError(`${place} cannot point at entity ${target}, which is not alive in the save.`)
  }
}

/** Today's fields of a component or event, from what a converter makes of each saved row. */
export function convertFields(
  state: SavedState,
  owner: { readonly name: string; readonly fields: Schema },
  saved: readonly SavedField[],
  rows: ArrayLike<number>,
  converter: Converter,
): SavedField[] {
  const readers = saved.map((field) => [field.name, rowReader(field)] as const)
  const merged = Array.from(rows, (which, row) => {
    const old = Object.fromEntries(readers.map(([name, read]) => [name, read(row)]))
    const given = converter(old, which)
    checkValues(owner.name, owner.fields, given)
    return { old, given: given as OldValues }
  })
  const valuesOf = (name: string, field: Field): unknown[] => {
    const place = `${owner.name}.${name}`
    const toRef = refMaker(state, place)
    const canBeNone = field.shape === 'single' && (field.type === 'entity' || field.type === 'definition')
    return merged.map(({ old, given }) => {
      const isGiven = Object.hasOwn(given, name) && (given[name] !== undefined || canBeNone)
      const value = isGiven ? given[name] : Object.hasOwn(old, name) ? old[name] : field.initial
      const problem = valueProblem(field, value)
      if (problem !== undefined)
        throw new MurmuraError(`${place} ${problem} Return a new value for it from save.convert.`)
      if (field.type !== 'entity') return value
      return field.shape === 'single' ? toRef(value) : Array.from(value as unknown[], toRef)
    })
  }
  return Object.entries(owner.fields).map(([name, field]) => fieldFromRows(name, field, valuesOf(name, field)))
}

/** Today's state of a resource or local, from what a converter makes of the saved one. */
export function convertCell({ key, value, outline }: SavedCell, initial: object, given: unknown): SavedCell {
  if (!isPlainObject(given))
    throw new MurmuraError(`save.convert of ${key} must return an object, but gave ${show(given)}.`)
  const stray = Object.keys(given).find((name) => !Object.hasOwn(initial, name) && !Object.hasOwn(value, name))
  if (stray !== undefined && Object.keys(initial).length > 0) {
    throw new MurmuraError(`${key} has no "${stray}". ${suggest(stray, Object.keys(initial))}`)
  }
  const isGone = (name: string): boolean => Object.hasOwn(outline ?? {}, name) && !Object.hasOwn(initial, name)
  const replaced = Object.entries(given).filter(([, item]) => item !== undefined)
  const entries = [...Object.entries(value), ...replaced].filter(([name]) => !isGone(name))
  // What was not replaced keeps its old outline, and so is still checked against today's.
  const now = outlineOf(initial)
  const renewed = replaced.filter(([name]) => Object.hasOwn(now, name)).map(([name]) => [name, now[name]])
  return {
    key,
    value: cloneData(Object.fromEntries(entries), key),
    outline: { ...outline, ...Object.fromEntries(renewed) },
  }
}
