import { MurmuraError, mix32 } from '@murmura/ecs-core/base'
import { type Column, valueProblem } from '@murmura/ecs-core/kit'
import { type Entry, isTrue, toNumber, type Value } from '../blackboard/value.ts'
import { type KeyPlan, NUMBER, TEXT, UNSET } from '../plan/keys.ts'

type ColumnsByName = Readonly<Record<string, Column>>

const double = new Float64Array(1)
const doubleWords = new Int32Array(double.buffer)

function hashOfText(text: string): number {
  let hash = text.length
  for (let index = 0; index < text.length; index++) hash = mix32(hash + text.charCodeAt(index))
  return hash
}

/** A key that can hold a number, a string or nothing. */
export function looseEntry(key: string, { prefix }: KeyPlan, columns: ColumnsByName): Entry {
  const kind = columns[`${prefix}.kind`].data as Uint8Array
  const number = columns[`${prefix}.number`].data as Float64Array
  const text = columns[`${prefix}.text`]
  const writes = columns[`${prefix}.writes`]?.data
  return {
    has: (e) => kind[e] !== UNSET,
    get(e) {
      if (kind[e] === UNSET) throw new MurmuraError(`the key "${key}" has no value.`)
      return kind[e] === NUMBER ? number[e] : (text.read(e) as string)
    },
    set(e, value) {
      kind[e] = typeof value === 'number' ? NUMBER : TEXT
      if (typeof value === 'number') number[e] = value
      else text.write(e, value)
      if (writes) writes[e]++
    },
    unset(e) {
      kind[e] = UNSET
    },
    revision: (e) => (kind[e] === UNSET ? 0 : writes[e] + 1),
  }
}

/** A key that is a field of the typed blackboard. Booleans read as 1 and 0, and entities as their id, or 0 for none. */
export function fieldEntry(key: string, { prefix }: KeyPlan, columns: ColumnsByName, column: Column): Entry {
  const { field, data } = column
  const writes = columns[`${prefix}.writes`]?.data
  const isText = field.type === 'string' || field.type === 'enum'
  const convert = (value: Value): unknown => {
    if (isText) return String(value)
    return field.type === 'bool' ? isTrue(value) : toNumber(value)
  }
  function write(e: number, value: unknown): void {
    const problem = valueProblem(field, value)
    if (problem !== undefined) throw new MurmuraError(`the key "${key}" ${problem}`)
    column.write(e, value)
    if (writes) writes[e]++
  }
  return {
    has: () => true,
    get: isText || field.type === 'entity' ? (e) => (column.read(e) as Value | undefined) ?? 0 : (e) => data[e],
    set: (e, value) => write(e, convert(value)),
    unset: (e) => write(e, field.initial),
    // Leaves write the column directly, so a changed value counts as a write. String codes differ between worlds.
    revision(e) {
      if (field.type === 'string') double[0] = hashOfText(column.read(e) as string)
      else double[0] = Number.isNaN(data[e]) ? 0 : data[e]
      return (writes[e] + 1 + mix32(doubleWords[0] ^ mix32(doubleWords[1]))) >>> 0
    },
  }
}
