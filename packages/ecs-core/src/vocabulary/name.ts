import { component } from '../definitions/component.ts'
import { string } from '../definitions/fields.ts'
import type { ComponentValues } from '../definitions/parts.ts'

/** An entity's name, for `world.find`, errors and the inspector. Names need not be unique. */
export const Name = component('Name', { value: string() })

/** A part that names an entity: short for `Name({ value: name })`. */
export function named(name: string): ComponentValues {
  return Name({ value: name })
}
