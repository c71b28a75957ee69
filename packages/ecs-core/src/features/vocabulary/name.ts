import { component } from '../../api/component.ts'
import { string } from '../../api/fields.ts'
import type { ComponentValues } from '../../api/world.ts'
import { show } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'

/** An entity's name, for `world.find`, errors and the inspector. Names need not be unique. */
export const Name = component('Name', { value: string() })

/** A part that names an entity: short for `Name({ value: name })`. */
export function named(name: string): ComponentValues {
  return Name({ value: name })
}

/** Has errors give an entity's name beside its id. */
export function installNames(engine: Engine): void {
  engine.label = (id) => {
    const names = engine.tables.find(Name)
    return names?.has(id) ? `entity ${id} ${show(names.columns.byName.value.read(id))}` : `entity ${id}`
  }
}
