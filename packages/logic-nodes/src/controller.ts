import { withValues } from '@murmura/ecs-core/kit'
import type { Controller, ControllerOptions } from '@murmura/logic-bricks'
import { type Input, listController, type Output, type Some, type StatesOf } from '@murmura/logic-bricks/internal'
import { type Graph, planFor } from './graph.ts'
import { BY_CONTROLLER, runnerOf } from './runtime/runner.ts'

/**
 * A brick controller that evaluates a graph on every trigger of its sensors, in the controller pass and only in its
 * own states. Give sensors and actuators as objects by name, for the `getSensor` and `runActuator` nodes to find.
 */
export function graphController<const Outputs extends Some<Output>>(
  sensors: Some<Input>,
  actuators: Outputs,
  graph: Graph,
  options?: ControllerOptions,
): Controller<StatesOf<Outputs>> {
  planFor('graphController takes sensors, actuators and a graph', graph)
  return listController(
    {
      type: 'Graph',
      detail: graph.name,
      requires: [withValues(graph, { driver: 'controller' })],
      setup({ world }) {
        const runner = runnerOf(world, graph)
        return (owners) => {
          for (const owner of owners) if (runner.store.driver[owner] === BY_CONTROLLER) runner.enqueue(owner)
          runner.flush()
        }
      },
    },
    sensors,
    actuators,
    options,
  )
}
