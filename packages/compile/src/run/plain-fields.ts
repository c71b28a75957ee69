// Columns as the objects that a step sees when it runs as JavaScript.
import type { Field } from '@murmura/ecs-core'
import { MurmuraError, type NumberArray, show } from '@murmura/ecs-core/base'
import type { Column, Kit } from '@murmura/ecs-core/kit'
import { isReachable } from '../system/plan.ts'

/** A value as the number that a column holds, by the rules that compiled code follows. */
export function encodeItem({ entities }: Kit, name: string, { type, choices }: Field, value: unknown): number {
  if (type === 'bool') return value ? 1 : 0
  if (type === 'entity') return entities.isAlive(Number(value)) ? entities.ref(Number(value)) : 0
  if (choices === undefined) return Number(value)
  if (choices.includes(value as string)) return choices.indexOf(value as string)
  throw new MurmuraError(`"${name}" is given ${show(value)}. It takes one of: ${choices.join(', ')}.`)
}

function itemsOf(
  length: number,
  read: (index: number) => unknown,
  write: (index: number, value: unknown) => void,
): object {
  const indexOf = (key: string | symbol): number | undefined =>
    typeof key === 'string' && /^\d+$/.test(key) && Number(key) < length ? Number(key) : undefined
  return new Proxy(new Array(length), {
    get(array, key, proxy) {
      const index = indexOf(key)
      return index === undefined ? Reflect.get(array, key, proxy) : read(index)
    },
    set(_, key, value) {
      const index = indexOf(key)
      if (index !== undefined) write(index, value)
      return true
    },
  })
}

/** Where one field's items are read. */
export interface FieldView {
  readonly column: Column
  readonly data: NumberArray
}

/** An object with a property for each field of one row. */
export function fieldsOf(kit: Kit, views: readonly FieldView[], rowOf: () => number, isWritable: boolean): object {
  const fields = {}
  for (const { column, data } of views) {
    const { name, field } = column
    const read = (index: number): unknown => column.decode(data[rowOf() * field.length + index])
    const write = (index: number, value: unknown): void => {
      if (!isWritable)
        throw new MurmuraError(`Another entity's "${name}" cannot be changed. To act on it, emit an event.`)
      data[rowOf() * field.length + index] = encodeItem(kit, name, field, value)
    }
    const get = (): unknown => (field.shape === 'array' ? itemsOf(field.length, read, write) : read(0))
    Object.defineProperty(fields, name, { enumerable: true, get, set: (value) => write(0, value) })
  }
  return fields
}

export function reachableColumns(columns: readonly Column[]): Column[] {
  return columns.filter(({ field }) => isReachable(field))
}
