import type { Entity } from '../api/definition.ts'
import type { AnyComponent, World } from '../api/world.ts'

/** Tells whether one behaviour holds a component for an entity right now. It reads only the behaviour's own state. */
export type Holder = (entity: Entity) => boolean

/** The behaviours that can hold one component in one world, so that none takes it away from under another. */
export class Holders {
  private readonly holders: Holder[] = []

  add(holder: Holder): void {
    this.holders.push(holder)
  }

  /** Whether any but `except` holds the component. */
  any(entity: Entity, except?: Holder): boolean {
    const { holders } = this
    for (let at = 0; at < holders.length; at++) if (holders[at] !== except && holders[at](entity)) return true
    return false
  }
}

const byWorld = new WeakMap<World, Map<AnyComponent, Holders>>()

/** The holders of a component, which all behaviours of a world share. */
export function holdersOf(world: World, component: AnyComponent): Holders {
  const byComponent = byWorld.get(world) ?? new Map<AnyComponent, Holders>()
  const holders = byComponent.get(component) ?? new Holders()
  byWorld.set(world, byComponent.set(component, holders))
  return holders
}
