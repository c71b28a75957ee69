import type { AnyComponent, BehaviorStatus, Entity, World } from '@murmura/ecs-core'
import { type Holder, Holders, holdersOf } from '@murmura/ecs-core/kit'
import type { Holding } from '../chart/chart.ts'
import type { Configuration } from './configuration.ts'

/** One component that one state holds. */
export interface Grip {
  readonly component: AnyComponent
  readonly isTask: boolean
  /** The state, as one of `holders`. */
  readonly holder: Holder
  readonly holders: Holders
}

/**
 * What each state holds, by its index. A task is shared only within the machine: one that another behaviour has
 * restarted for its own ends must not be left running as if it were still ours.
 */
export function gripsOf(world: World, configuration: Configuration): Grip[][] {
  const taskHolders = new Map<AnyComponent, Holders>()
  return configuration.chart.states.map((state) => {
    const holder: Holder = (entity) => configuration.table.has(entity) && configuration.isActive(entity, state)
    return (state.holding?.components ?? []).map((component) => {
      const isTask = component.options.status !== undefined
      const holders = isTask ? (taskHolders.get(component) ?? new Holders()) : holdersOf(world, component)
      if (isTask) taskHolders.set(component, holders)
      holders.add(holder, configuration.table.component)
      return { component, isTask, holder, holders }
    })
  })
}

/** Done once all the held tasks are; failed if one has failed, or if a held component is gone. */
export function statusOfHeld(world: World, entity: Entity, { components }: Holding): BehaviorStatus {
  let status: BehaviorStatus = 'done'
  for (const component of components) {
    const own = world.has(entity, component) ? component.options.status?.(world, entity) : 'failed'
    if (own === 'failed') return own
    if (own === 'running') status = own
  }
  return status
}
