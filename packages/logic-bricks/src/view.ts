import type { BehaviorView, Entity } from '@murmura/ecs-core'
import { statesIn } from './bricks.ts'
import type { SetRuntime } from './engine/set-runtime.ts'

/** An entity's bricks for the inspector: which sensors are positive, controllers active and actuators on. */
export function describeSet(runtime: SetRuntime, entity: Entity): BehaviorView {
  const { plan, roster, sensors, actuators } = runtime
  const group = (
    kind: 'sensors' | 'controllers' | 'actuators',
    stateOf: (index: number) => BehaviorView['state'],
  ): BehaviorView => ({
    label: kind,
    children: plan[kind].map(({ label, brick }, index) => ({
      label,
      detail: brick.spec.detail,
      state: stateOf(index),
    })),
  })
  return {
    label: plan.name,
    state: roster.activeStates(entity) === 0 ? 'idle' : 'active',
    detail: statesIn(runtime, entity).join(', '),
    children: [
      group('sensors', (index) =>
        sensors[index].positive.has(entity) ? 'success' : sensors[index].awake.has(entity) ? 'failure' : 'idle',
      ),
      group('controllers', (index) =>
        plan.controllers[index].states & roster.activeStates(entity) ? 'active' : 'idle',
      ),
      group('actuators', (index) => (actuators[index].on.has(entity) ? 'active' : 'idle')),
    ],
  }
}
