import { type AnyComponent, type Entity, service, type World } from '@murmura/ecs-core'
import { MurmuraError, show } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import type { Actuator, Sensor } from './brick.ts'
import type { ActuatorPass } from './engine/actuator-pass.ts'
import type { BrickSets } from './engine/registry.ts'
import type { SensorPass } from './engine/sensor-pass.ts'
import type { SetRuntime } from './engine/set-runtime.ts'
import type { Brick } from './link.ts'

/** A brick set, as far as the names of its states go. */
type Stated<State extends string> = AnyComponent & { readonly states: readonly State[] }

/** Reads and drives the bricks of a world's entities from outside. The entity must have the set or brick. */
export interface Bricks {
  /** The states that an entity is in. */
  states<State extends string>(entity: Entity, set: Stated<State>): State[]
  /** Replaces them at once. The new states' controllers can first run at the next sensor pass. */
  setStates<State extends string>(entity: Entity, set: Stated<State>, states: readonly NoInfer<State>[]): void
  /** Whether any of the entity's sets has a brick. */
  has(entity: Entity, brick: Brick): boolean
  /** What controllers read from a sensor. A dormant one is not positive. */
  isPositive(entity: Entity, sensor: Sensor): boolean
  /** Whether an actuator stayed on after its last run. */
  isOn(entity: Entity, actuator: Actuator<string>): boolean
  /** What a sensor last found, or an actuator last made. */
  read<Reading>(entity: Entity, brick: Sensor<Reading> | Actuator<string, Reading>): Reading
  /** Sends a positive pulse, for the next actuator pass. */
  activate(entity: Entity, actuator: Actuator<string>): void
  /** Sends a negative pulse, for the next actuator pass. */
  deactivate(entity: Entity, actuator: Actuator<string>): void
}

/** The service of the `logicBricks` plugin: `world.use(Bricks)`. */
export const Bricks = service<Bricks>('Bricks', 'logicBricks()')

/** The names of the states in a mask. */
export function statesIn({ plan, roster }: SetRuntime, entity: Entity): string[] {
  return plan.states.filter((_, bit) => (roster.state[entity] & (1 << bit)) !== 0)
}

/** `Bricks` over a world's registry. */
export function bricksOver(world: World, registry: BrickSets): Bricks {
  const label = (entity: Entity): string => kitOf(world).label(entity)
  function runtimeOf(method: string, entity: Entity, set: AnyComponent): SetRuntime {
    const runtime = registry.runtimes.find((each) => each.set === set)
    if (runtime !== undefined && world.has(entity, set)) return runtime
    throw new MurmuraError(`bricks.${method}: ${label(entity)} does not have the brick set ${show(set?.name)}.`)
  }
  function passOf<Pass extends SensorPass | ActuatorPass>(
    method: string,
    entity: Entity,
    brick: Brick,
    kind: string,
  ): Pass {
    const pass = brick?.kind === kind ? registry.passOf(entity, brick) : undefined
    if (pass !== undefined) return pass as Pass
    throw new MurmuraError(
      `bricks.${method}: ${label(entity)} has no such ${kind}. Pass the very object that its set was built with.`,
    )
  }
  return {
    states: (entity, set) => statesIn(runtimeOf('states', entity, set), entity) as never,
    setStates(entity, set, states) {
      const runtime = runtimeOf('setStates', entity, set)
      runtime.setState(entity, runtime.plan.mask('bricks.setStates', states))
    },
    has: (entity, brick) => registry.passOf(entity, brick) !== undefined,
    isPositive: (entity, sensor) => passOf<SensorPass>('isPositive', entity, sensor, 'sensor').positive.has(entity),
    isOn: (entity, actuator) => passOf<ActuatorPass>('isOn', entity, actuator, 'actuator').on.has(entity),
    read: (entity, brick) => passOf('read', entity, brick, brick?.kind ?? 'brick').hooks.read?.(entity) as never,
    activate: (entity, actuator) => passOf<ActuatorPass>('activate', entity, actuator, 'actuator').pulse(entity, true),
    deactivate: (entity, actuator) =>
      passOf<ActuatorPass>('deactivate', entity, actuator, 'actuator').pulse(entity, false),
  }
}
