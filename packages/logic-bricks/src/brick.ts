import type { AnyComponent, Definition, Entity, Part, Schema, Store, World } from '@murmura/ecs-core'
import {
  checkBoolean,
  checkFunction,
  checkName,
  checkOptions,
  MurmuraError,
  option,
  readOptions,
} from '@murmura/ecs-core/base'
import { checkSchema } from '@murmura/ecs-core/kit'
import type { Finder, Target } from './operations/targets.ts'

/** What a brick knows of its set when the set is built. */
export interface SetScope {
  /** Starts an error about this brick. */
  readonly place: string
  /** The game properties and other components that the set or its bricks name. */
  readonly properties: readonly AnyComponent[]
  /** The bits of some of the set's states. An unknown name is an error. */
  mask(states: readonly string[]): number
}

/** One brick in one set in one world. */
export interface BrickSite<Fields extends Schema = Schema> extends SetScope {
  readonly world: World
  readonly set: AnyComponent
  /** The columns of the brick's `fields`. */
  readonly store: Store<Fields>
  /** The function that gives an owner's target, or 0. The target must be among the brick's `targets`. */
  finder(target: Target): Finder
  /** An entity's states in this set, as bits. */
  state(entity: Entity): number
  setState(entity: Entity, mask: number): void
  /** Despawns an entity once all of this tick's actuators have run. */
  end(entity: Entity): void
  /** Hands a fault to the plugin's `onError`, without ending the tick. */
  fail(entity: Entity, error: unknown): void
}

/** What sensors and actuators both declare. */
export interface BrickSpec<Fields extends Schema = Schema> {
  /** What kind of brick it is, such as `Near`. */
  readonly type: string
  /** Its settings in a few words, for diagrams and the inspector. */
  readonly detail?: string
  /** What it remembers for each entity. It is saved with the world. */
  readonly fields?: Fields
  /** Components whose fields it addresses. Expressions can name them, and the set brings those that are game properties. */
  readonly properties?: readonly AnyComponent[]
  /** Parts that the set adds to entities that lack them. */
  readonly requires?: readonly Part[]
  readonly targets?: readonly Target[]
  /** Definitions that a save may need. */
  readonly uses?: readonly Definition[]
  /** Throws if the brick does not fit its set. It runs when the set is built. */
  check?(scope: SetScope): void
}

/** When a sensor triggers its controllers. It always does when its value changes. */
export interface PulseOptions {
  /** Also triggers on every tick while true. */
  readonly pulseTrue?: boolean
  /** Also triggers on every tick while false. */
  readonly pulseFalse?: boolean
  /** Ticks to skip between those repeats. Default: 0. */
  readonly skip?: number
  /** Triggers a controller when its state is entered. */
  readonly level?: boolean
  /** Is positive for one tick only, each time it triggers with a true value. */
  readonly tap?: boolean
  readonly invert?: boolean
}

/** A sensor's site. */
export interface SensorSite<Fields extends Schema = Schema> extends BrickSite<Fields> {
  /** Makes this tick's sample an event, for one entity or for all, even if it has not changed. */
  report(entity?: Entity): void
  /** Whether the entity's previous sample was true. */
  wasTrue(entity: Entity): boolean
  /** The entities for which the sensor is awake, for drawing. */
  awake(): Entity[]
  /** Whether the actuator that the sensor `watches` stayed `on` after the last tick, only `ran` on it, or was `off`. */
  watched(entity: Entity): 'on' | 'ran' | 'off'
}

/** How a sensor works in one world. Give `sample` or `sampleBlock`. */
export interface SensorHooks<Reading = unknown> {
  /** Runs once on each tick, before any sample. */
  begin?(): void
  /** Runs before an entity's first sample after the sensor wakes. */
  wake?(entity: Entity): void
  /** The sensor's condition, before `invert`. */
  sample?(entity: Entity): boolean
  /** The same for up to 32 entities: bit `n` of `block`, and of the result, is entity `first + n`. */
  sampleBlock?(first: Entity, block: number): number
  /** What else the last sample found. */
  read?(entity: Entity): Reading
}

/** Describes a kind of sensor. */
export interface SensorSpec<Fields extends Schema = Schema, Reading = unknown> extends BrickSpec<Fields> {
  /** Whether a change of the condition is an event, or only what `site.report` says. Default: `changes`. */
  readonly events?: 'changes' | 'reported'
  /** Whether a first sample is an event if it is true after `invert` (the default), before it, or always. */
  readonly first?: 'value' | 'raw' | 'always'
  /** Whether `level` makes every first sample an event. Default: true. */
  readonly levelIsEvent?: boolean
  /** An actuator of the same set, for `site.watched`. */
  readonly watches?: Actuator<string>
  setup(site: SensorSite<Fields>): SensorHooks<Reading>
}

/** A condition that triggers controllers. Use one object in several controllers to share it. */
export interface Sensor<Reading = unknown> {
  readonly kind: 'sensor'
  readonly spec: SensorSpec<Schema, Reading>
  readonly pulse: Required<PulseOptions>
}

/** How an actuator works in one world. Give `run`, `runBlock` or `update`. */
export interface ActuatorHooks<Reading = unknown> {
  /** Runs before `run` when a continuous actuator turns on. */
  start?(entity: Entity): void
  /** Applies the effect. A continuous actuator turns off if this returns false. */
  run?(entity: Entity): unknown
  /** The same for up to 32 entities: bit `n` of `block` is entity `first + n`. */
  runBlock?(first: Entity, block: number): void
  /** Runs on a negative pulse that comes alone; for a continuous actuator, whenever it turns off. */
  stop?(entity: Entity): void
  /** Takes the place of all the above, on any pulse and while the actuator is on. Returns whether it stays on. */
  update?(entity: Entity, positive: boolean, negative: boolean, wasOn: boolean): boolean
  /** Runs when the actuator is on but none of its controllers is active. A negative pulse follows. */
  abandon?(entity: Entity): void
  /** What its last run made or found. */
  read?(entity: Entity): Reading
}

/** Describes a kind of actuator. */
export interface ActuatorSpec<Fields extends Schema = Schema, Reading = unknown> extends BrickSpec<Fields> {
  /** Stays on from a positive pulse to a negative one. Default: it runs once for each positive pulse. */
  readonly continuous?: boolean
  /** Runs before all actuators without this, as State actuators do. */
  readonly early?: boolean
  setup(site: BrickSite<Fields>): ActuatorHooks<Reading>
}

/** An effect that controllers turn on and off. `State` is the states that it names. */
export interface Actuator<State extends string = never, Reading = unknown> {
  readonly kind: 'actuator'
  readonly spec: ActuatorSpec<Schema, Reading>
  /** Carries the type. It has no value. */
  readonly states?: State
}

const SPEC_KEYS = ['type', 'detail', 'fields', 'properties', 'requires', 'targets', 'uses', 'check', 'setup']
const flag = (place: string, given = false): boolean => checkBoolean(place, given)
const skip = option.number(0, { integer: true, min: 0, max: 1e9 })

/** The readers of `PulseOptions`. */
export const PULSES = { pulseTrue: flag, pulseFalse: flag, level: flag, tap: flag, invert: flag, skip }

function checkSpec(place: string, spec: BrickSpec & { setup: unknown }, ownKeys: readonly string[]): void {
  checkOptions(place, spec, [...SPEC_KEYS, ...ownKeys])
  checkName(`${place}: "type"`, spec.type)
  checkSchema(spec.type, spec.fields ?? {})
  checkFunction(`${place}: "setup"`, spec.setup)
}

/** Makes a sensor of your own kind, as the built-in ones are made. Other keys of `options` are left to you. */
export function customSensor<Fields extends Schema = Record<never, never>, Reading = undefined>(
  spec: SensorSpec<Fields, Reading>,
  options: PulseOptions = {},
): Sensor<Reading> {
  checkSpec('sensor.custom', spec, ['events', 'first', 'levelIsEvent', 'watches'])
  const place = `The ${spec.type} sensor`
  const own = Object.entries(options).filter(([key]) => Object.hasOwn(PULSES, key))
  const pulse = readOptions(place, Object.fromEntries(own) as PulseOptions, PULSES)
  if (pulse.level && pulse.tap) throw new MurmuraError(`${place}: "level" and "tap" exclude each other. Keep one.`)
  return { kind: 'sensor', spec: spec as unknown as SensorSpec<Schema, Reading>, pulse }
}

/** Makes an actuator of your own kind, as the built-in ones are made. */
export function customActuator<Fields extends Schema = Record<never, never>, Reading = undefined>(
  spec: ActuatorSpec<Fields, Reading>,
): Actuator<never, Reading> {
  checkSpec('actuator.custom', spec, ['continuous', 'early'])
  return { kind: 'actuator', spec: spec as unknown as ActuatorSpec<Schema, Reading> }
}
