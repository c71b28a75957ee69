import { type AnyComponent, type Field, MurmuraError } from '@murmura/ecs-core'
import { show, suggest } from '@murmura/ecs-core/base'
import { isComponent, type Kit } from '@murmura/ecs-core/kit'
import { FieldTable, Item } from '../generated/records.generated.ts'

/** A component and one or more of its numeric fields: `[Health, 'value']`, or `[Velocity, 'x', 'y', 'z']`. */
export type FieldPath = readonly [component: AnyComponent, field: string, ...fields: string[]]

/** One number of an entity. */
export interface Scalar {
  readonly component: AnyComponent
  readonly name: string
  /** Which item of an array field. */
  readonly index: number
}

const ITEMS: Partial<Record<Field['type'], number>> = { ...Item, bool: Item.u8, enum: Item.u8 }

/** The numbers on a path, of which there may be `most`. */
export function scalarsOf(place: string, path: FieldPath, most: number): Scalar[] {
  if (!Array.isArray(path) || !isComponent(path[0]) || path.length < 2)
    throw new MurmuraError(
      `${place} must be a component and a field, such as [Health, 'value'], but got ${show(path)}.`,
    )
  const [component, ...names] = path as FieldPath
  const { fields } = component
  const scalars = names.flatMap((name) => {
    if (!Object.hasOwn(fields, name)) {
      const hint = suggest(String(name), Object.keys(fields))
      throw new MurmuraError(`${place}: ${component.name} has no field ${show(name)}. ${hint}`)
    }
    const { type, shape, length } = fields[name]
    if (ITEMS[type] === undefined || shape === 'list') {
      const kind = shape === 'list' ? shape : type
      throw new MurmuraError(`${place}: ${component.name}.${name} is of type ${kind}. Use a number, bool or oneOf.`)
    }
    return Array.from({ length }, (_, index) => ({ component, name, index }))
  })
  if (scalars.length > most) throw new MurmuraError(`${place} has ${scalars.length} numbers, and can have ${most}.`)
  return scalars
}

/** Where kernels find a number. An entity without the component has the field's default. */
export function tableOf(kit: Kit, scalar: Scalar | number): FieldTable {
  const table = new FieldTable(kit.memory)
  if (typeof scalar === 'number') return table.update({ fallback: scalar })
  const { bits, columns } = kit.members(scalar.component)
  const column = columns.byName[scalar.name]
  const { data, field } = column
  return table.write({
    column: data.byteOffset + scalar.index * data.BYTES_PER_ELEMENT,
    pitch: field.length * data.BYTES_PER_ELEMENT,
    item: ITEMS[field.type] as number,
    fallback: column.encode(field.shape === 'array' ? (field.initial as unknown[])[scalar.index] : field.initial),
    members: bits,
  })
}
