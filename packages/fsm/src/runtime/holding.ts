import type { AnyComponent, BehaviourStatus, Entity, World } from '@murmura/ecs-core'
import type { Holding, State } from '../chart/chart.ts'
import type { Configuration } from './configuration.ts'

/** Whether another active state of the machine holds the component too. */
export function isHeldElsewhere(
  configuration: Configuration,
  entity: Entity,
  holder: State,
  component: AnyComponent,
): boolean {
  for (const state of configuration.chart.states) {
    if (state !== holder && state.holding?.components.includes(component) && configuration.isActive(entity, state)) {
      return true
    }
  }
  return false
}

/** Done once all the held tasks are; failed if one has failed, or if a held component is gone. */
export function statusOfHeld(world: World, entity: Entity, { components }: Holding): BehaviourStatus {
  let status: BehaviourStatus = 'done'
  for (const component of components) {
    const own = world.has(entity, component) ? component.options.status?.(world, entity) : 'failed'
    if (own === 'failed') return own
    if (own === 'running') status = own
  }
  return status
}
