import type { AnyComponent, Part, World } from '@murmura/ecs-core'
import { checkName, fingerprintOf, MurmuraError, show } from '@murmura/ecs-core/base'
import { callableComponent, withValues } from '@murmura/ecs-core/kit'
import { diagramOf, probeOf } from './diagram.ts'
import type { Controller } from './engine/controller-pass.ts'
import { type BrickSetOptions, type Plan, planSet } from './engine/plan.ts'
import { Sets } from './engine/registry.ts'
import type { SetRuntime } from './engine/set-runtime.ts'
import { isGameProperty } from './properties.ts'
import { describeSet } from './view.ts'

/** Sensors, controllers and actuators, wired. It is a component: add it to run it, and remove it to stop it. */
export interface BrickSet<State extends string = string> extends AnyComponent<Record<never, never>> {
  /** The set, starting in states of your choice: `world.spawn(Guard('alert'))`. */
  <Start extends State>(...initial: Start[]): Part
  readonly states: readonly State[]
}

const plans = new WeakMap<object, Plan>()

/** The plan behind a set. */
export function planOf(place: string, set: BrickSet): Plan {
  const plan = plans.get(set)
  if (plan !== undefined) return plan
  throw new MurmuraError(`${place} takes a brick set, but got ${show(set)}.`)
}

/** Defines a brick set from its controllers, or from options. Worlds that use it need the `logicBricks()` plugin. */
export function brickSet<State extends string = never>(
  name: string,
  wiring: readonly Controller[] | BrickSetOptions<State>,
): BrickSet<State> {
  checkName('A brick set', name)
  const plan = planSet(name, (Array.isArray(wiring) ? { controllers: wiring } : wiring) as BrickSetOptions)
  const bricks = [...plan.sensors, ...plan.controllers, ...plan.actuators]
  const runtimeIn = (world: World): SetRuntime =>
    world.use(Sets).runtimes.find((each) => each.set === set) as SetRuntime
  const set: AnyComponent & ((...initial: string[]) => Part) = callableComponent(
    name,
    plan.fields,
    {
      kind: 'brick set',
      plugin: 'logicBricks',
      fingerprint: fingerprintOf([
        plan.states,
        bricks.map(({ brick, states }) => [brick.spec.type, states]),
        Object.keys(plan.fields),
      ]),
      requires: [plan.properties.filter(isGameProperty), bricks.map(({ brick }) => brick.spec.requires ?? [])],
      uses: bricks.flatMap(({ brick }) => brick.spec.uses ?? []),
      setup: (world) => world.use(Sets).install(set, plan),
      describe: (world, entity) => describeSet(runtimeIn(world), entity),
      diagram: () => diagramOf(plan),
      probe: (world) => probeOf(runtimeIn(world)),
    },
    (...initial: string[]) =>
      initial.length === 0 ? set : withValues(set, { initial: plan.mask(`Brick set "${name}"`, initial) }),
  )
  plans.set(set, plan)
  return Object.assign(set, { states: plan.states as State[] })
}
