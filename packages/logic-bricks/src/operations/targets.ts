import { type Entity, Name, type World } from '@murmura/ecs-core'
import { MurmuraError, show } from '@murmura/ecs-core/base'
import { findByName, isComponent, kitOf } from '@murmura/ecs-core/kit'
import type { FieldAddress } from '../properties.ts'

/**
 * Another entity, as a brick's owner sees it: a `Name`, `'..'` for its parent, an `entity()` field of its own, or a
 * function. A name is looked for in the family that the owner was spawned with, and otherwise in the whole world.
 */
export type Target = string | FieldAddress | ((world: World, owner: Entity) => Entity | undefined)

/** Gives an owner's target, or 0. */
export type Finder = (owner: Entity) => Entity

/** The target that stands for the owner's parent. */
export const PARENT = '..'

const SMALL_FAMILY = 32

/** Refuses anything but a target, and returns how diagrams show it. */
export function readTarget(place: string, target: Target): string {
  if (typeof target === 'string' && target !== '') return target
  if (typeof target === 'function' && !isComponent(target)) return target.name || 'a function'
  const { component, field } = (target ?? {}) as FieldAddress
  if (component?.fields[field]?.type === 'entity' && component.fields[field].shape === 'single')
    return `${component.name}.${field}`
  throw new MurmuraError(`${place} must be a name, '..', an entity field or a function, but got ${show(target)}.`)
}

/** The entity of a name among an owner's descendants, or else among those of each ancestor in turn. 0 is none. */
export function findRelative(world: World, owner: Entity, name: string): Entity {
  const kit = kitOf(world)
  const { hierarchy } = kit
  if (!hierarchy.involves(owner)) return 0
  const names = kit.members(Name)
  const top = (id: Entity): Entity => {
    while (hierarchy.parent(id) !== 0) id = hierarchy.parent(id)
    return id
  }
  let visited = 0
  for (let root = owner; root !== 0; root = hierarchy.parent(root)) {
    for (let id = root; id !== 0; id = hierarchy.nextDescendant(id, root)) {
      if (names.has(id) && names.columns.all[0].read(id) === name) return id
      if (++visited !== SMALL_FAMILY) continue
      // Each member of a large family would walk it all. If at most one entity has the name, there is no need.
      const first = findByName(world, name) ?? 0
      if (first === 0 || findByName(world, name, first) === undefined) return top(first) === top(owner) ? first : 0
    }
  }
  return 0
}

/** Finds a target. A name is looked up in the whole world, once for each run of a system. */
export function finderOf(world: World, target: Target): Finder {
  const kit = kitOf(world)
  const { hierarchy, entities, clock } = kit
  const living = (id: Entity | undefined): Entity => (id !== undefined && entities.isAlive(id) ? id : 0)
  if (target === PARENT) return (owner) => hierarchy.parent(owner)
  if (typeof target === 'function') return (owner) => living(target(world, owner))
  if (typeof target === 'object') {
    const table = kit.members(target.component)
    const refs = table.columns.byName[target.field].data
    return (owner) => (table.has(owner) ? (entities.resolve(refs[owner]) ?? 0) : 0)
  }
  let found: Entity | undefined
  let foundIn = -1
  return () => {
    if (foundIn !== clock.runs || clock.system === undefined) found = world.find(target)
    foundIn = clock.runs
    return living(found)
  }
}
