import {
  type AnyComponent,
  bool,
  type Component,
  component,
  type Field,
  f32,
  f64,
  type Schema,
  string,
} from '@murmura/ecs-core'
import { checkChoice, checkNumber, MurmuraError, show, suggest } from '@murmura/ecs-core/base'
import { isComponent, type KitQuery, kitOf } from '@murmura/ecs-core/kit'
import { perWorld } from './per-world.ts'

interface PropertyFields {
  boolean: Field<boolean, Uint8Array>
  integer: Field<number, Float64Array>
  float: Field<number, Float32Array>
  string: Field<string, Uint32Array>
  timer: Field<number, Float64Array>
}

/** The type of a game property. A `timer` is a float that gains `dt` on every tick. */
export type PropertyType = keyof PropertyFields

/** A game property: a component with one field, `value`. */
export interface GameProperty<Type extends PropertyType = PropertyType>
  extends Component<{ value: PropertyFields[Type] }> {
  readonly propertyType: Type
}

/** One field of any component. See `field`. */
export interface FieldAddress {
  readonly component: AnyComponent
  readonly field: string
}

/** What a brick reads or writes: a game property, or a field of any component. */
export type Address = (AnyComponent & { readonly propertyType: PropertyType }) | FieldAddress

const FIELD_MAKERS = { boolean: bool, integer: f64, float: f32, string, timer: f64 }

/** The timer properties that a world has met. */
export const timersOf = perWorld('logic timers', (): { holders: KitQuery; value: Float64Array }[] => [])

/** Defines a game property. Attach it like any component: `world.spawn(Coins({ value: 3 }))`. */
export function property<Type extends PropertyType>(
  name: string,
  type: Type,
  initial?: PropertyFields[Type]['initial'],
): GameProperty<Type> {
  checkChoice(`Property ${show(name)}: the type`, type, Object.keys(FIELD_MAKERS))
  if (type === 'integer') checkNumber(`The default of property ${show(name)}`, initial ?? 0, { integer: true })
  const value = FIELD_MAKERS[type](initial as never) as PropertyFields[Type]
  const made: Component<{ value: PropertyFields[Type] }> = component(
    name,
    { value },
    type !== 'timer'
      ? {}
      : {
          plugin: 'logicBricks',
          setup: (world) =>
            timersOf(world).push({
              holders: kitOf(world).query(made),
              value: world.store(made).value as Float64Array,
            }),
        },
  )
  return Object.assign(made, { propertyType: type })
}

/** Addresses a field of any component, wherever a brick takes a property: `field(Position, 'y')`. */
export function field<S extends Schema>(owner: AnyComponent<S>, name: keyof S & string): FieldAddress {
  if (!isComponent(owner)) throw new MurmuraError(`field takes a component first, but got ${show(owner)}.`)
  if (!Object.hasOwn(owner.fields, name)) {
    throw new MurmuraError(
      `${owner.name} has no field ${show(name)}. ${suggest(String(name), Object.keys(owner.fields))}`,
    )
  }
  return { component: owner, field: name }
}

/** Whether a value was made by `property`. */
export function isGameProperty(candidate: unknown): candidate is GameProperty {
  return isComponent(candidate) && 'propertyType' in candidate
}
