import type { Entity, World } from '@murmura/ecs-core'
import { hasBit, lowestId, MurmuraError, show } from '@murmura/ecs-core/base'
import type { Actuator, BrickSite, BrickSpec, Sensor } from '../brick.ts'
import type { ActuatorPass } from '../engine/actuator-pass.ts'
import type { Controller, Wiring } from '../engine/controller-pass.ts'
import type { Port } from '../engine/ports.ts'
import type { Linked, Wire } from '../link.ts'
import { type ControllerOptions, type Input, type Output, type Some, type StatesOf, wire } from './controller.ts'

/** A linked sensor, as a script controller sees it. A cut link reads as inactive. */
export interface SensorView<Reading = unknown> {
  readonly positive: boolean
  /** Whether it triggered this controller on this tick. */
  readonly triggered: boolean
  readonly status: 'inactive' | 'justActivated' | 'active' | 'justDeactivated'
  /** What it found, such as a ray's hit. */
  readonly reading: Reading | undefined
  /** Makes its next sample a first sample. */
  reset(): void
}

/** A linked actuator, as a script controller sees it. */
export interface ActuatorView<Reading = unknown> {
  /** What it last made, such as an added entity. */
  readonly reading: Reading | undefined
  activate(): void
  deactivate(): void
}

type ViewOf<Given> =
  Given extends Linked<infer Brick>
    ? ViewOf<Brick>
    : Given extends Sensor<infer Reading>
      ? SensorView<Reading>
      : Given extends Actuator<string, infer Reading>
        ? ActuatorView<Reading>
        : never
type Views<Given> = Given extends { readonly kind: string }
  ? readonly [ViewOf<Given>]
  : { readonly [Key in keyof Given]: ViewOf<Given[Key]> }

/** What a script controller is called with. Sensors and actuators are under the names or indexes that they were given. */
export interface ScriptContext<Inputs, Outputs> {
  readonly world: World
  readonly owner: Entity
  readonly sensors: Views<Inputs>
  readonly actuators: Views<Outputs>
}

type Cursor = { owner: Entity }

function sensorView({ sensors, triggered }: Wiring, index: number, at: Cursor): SensorView {
  const port = sensors[index]
  return {
    get positive() {
      return port.follow(at.owner)?.positive.has(port.holder) === true
    },
    get triggered() {
      return (triggered[index] & (1 << at.owner)) !== 0
    },
    get status() {
      const sensor = port.follow(at.owner)
      const was = sensor?.awake.has(port.holder) === true && hasBit(sensor.wasPositive, port.holder)
      if (sensor?.positive.has(port.holder)) return was ? 'active' : 'justActivated'
      return was ? 'justDeactivated' : 'inactive'
    },
    get reading() {
      return port.follow(at.owner)?.hooks.read?.(port.holder)
    },
    reset: () => port.follow(at.owner)?.awake.set(port.holder, false),
  }
}

function actuatorView(port: Port<ActuatorPass>, at: Cursor): ActuatorView {
  return {
    get reading() {
      return port.follow(at.owner)?.hooks.read?.(port.holder)
    },
    activate: () => port.follow(at.owner)?.pulse(port.holder, true),
    deactivate: () => port.follow(at.owner)?.pulse(port.holder, false),
  }
}

function byName<View>(wires: readonly Wire[], views: View[]): View[] | Record<string, View> {
  return wires.every(({ name }, index) => name === String(index))
    ? views
    : Object.fromEntries(wires.map(({ name }, index) => [name, views[index]]))
}

/** Calls a function on every trigger, negative ones too. It sends no pulse unless the function does. */
export function script<const Inputs extends Some<Input>, const Outputs extends Some<Output>>(
  sensors: Inputs,
  actuators: Outputs,
  run: (context: ScriptContext<Inputs, Outputs>) => void,
  options: ControllerOptions = {},
): Controller<StatesOf<Outputs>> {
  if (typeof run !== 'function')
    throw new MurmuraError(`controller.script takes sensors, actuators and a function, but got ${show(run)}.`)
  return wire('Script', sensors, actuators, options, (links) => ({
    detail: run.name,
    setup({ world, fail }, wiring) {
      const at = { world, owner: 0 }
      const context = Object.assign(at, {
        sensors: byName(
          links.sensors,
          wiring.sensors.map((_, index) => sensorView(wiring, index, at)),
        ),
        actuators: byName(
          links.actuators,
          wiring.actuators.map((port) => actuatorView(port, at)),
        ),
      }) as unknown as ScriptContext<Inputs, Outputs>
      return {
        decide(word, due) {
          for (let rest = due; rest !== 0; rest = rest & (rest - 1) & wiring.live(word)) {
            at.owner = lowestId(word, rest)
            try {
              run(context)
            } catch (error) {
              fail(at.owner, error)
            }
          }
          return undefined
        },
      }
    },
  }))
}

/**
 * A controller that hands all its triggered entities to one function, in ascending order: how a node graph sits behind
 * sensors. It reads sensors and pulses actuators through `Bricks`. The list is reused.
 */
export function listController<const Outputs extends Some<Output>>(
  { type, setup, ...spec }: BrickSpec & { setup(site: BrickSite): (entities: Uint32Array) => void },
  sensors: Some<Input>,
  actuators: Outputs,
  options: ControllerOptions = {},
): Controller<StatesOf<Outputs>> {
  return wire(type, sensors, actuators, options, () => ({
    ...spec,
    setup(site) {
      const run = setup(site)
      const entities = new Uint32Array(site.world.capacity)
      let count = 0
      return {
        decide(word, due) {
          for (let rest = due; rest !== 0; rest &= rest - 1) entities[count++] = lowestId(word, rest)
          return undefined
        },
        finish() {
          const listed = count
          count = 0
          if (listed > 0) run(entities.subarray(0, listed))
        },
      }
    },
  }))
}
