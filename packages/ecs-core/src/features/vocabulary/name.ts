import { component } from '../../api/component.ts'
import type { Entity } from '../../api/definition.ts'
import { string } from '../../api/fields.ts'
import type { ComponentValues } from '../../api/world.ts'
import { lowestId } from '../../base/bits.ts'
import { show } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'

/** An entity's name, for `world.find`, errors and the inspector. Names need not be unique. */
export const Name = component('Name', { value: string() })

/** A part that names an entity: short for `Name({ value: name })`. */
export function named(name: string): ComponentValues {
  return Name({ value: name })
}

/** The lowest entity that has a name at this moment, even inside a system. */
export function findByName({ tables, strings, bitsets }: Engine, name: string): Entity | undefined {
  const table = tables.find(Name)
  const code = strings.find(name)
  if (table === undefined || code === undefined) return undefined
  const codes = table.columns.store.value as Uint32Array
  for (let word = 0; word < bitsets.words; word++) {
    for (let rest = table.bits[word]; rest !== 0; rest &= rest - 1) {
      const id = lowestId(word, rest)
      if (codes[id] === code) return id
    }
  }
  return undefined
}

/** Has errors give an entity's name beside its id. */
export function installNames(engine: Engine): void {
  engine.label = (id) => {
    const names = engine.tables.find(Name)
    return names?.has(id) ? `entity ${id} ${show(names.columns.byName.value.read(id))}` : `entity ${id}`
  }
}
