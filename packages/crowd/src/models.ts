import type { Definition } from '@murmura/ecs-core'
import { checkName, checkNumber, type OptionTable, option, readOptions } from '@murmura/ecs-core/base'
import { define } from '@murmura/ecs-core/kit'
import { type Model, ModelKind } from './generated/walk.generated.ts'

/** How a group of walkers moves among others. Give it to `Walker({ model })`. */
export interface WalkingModel extends Definition {
  readonly kind: 'walking model'
  readonly type: 'orca' | 'speedModel' | 'steering'
  /** Its options, with the defaults filled in. */
  readonly settings: Readonly<Record<string, number | string>>
}

/** Options of `orca`. */
export interface OrcaOptions {
  /** How far a walker looks for others, centre to centre. Default: 2.5. */
  readonly range?: number
  /** How many of the nearest it avoids, up to 64. Default: 10. */
  readonly neighbors?: number
  /** How many seconds ahead it avoids them. Default: 1. */
  readonly horizon?: number
  /** The same for walls. Default: 0.3. */
  readonly wallHorizon?: number
  /** How fast it may go to get out of the way, if that is above its own speed. Default: 0. */
  readonly maxSpeed?: number
  /** Within this distance of its goal it slows down. Default: 0.5. */
  readonly slowingRadius?: number
  /** How far it veers right when held up by someone who is not going its way, as the tangent of the angle. Negative is left; 0 is plain ORCA. Default: 0.6. */
  readonly keepRight?: number
  /** How soon it squeezes past those who hold it up, from 0 to 1. That clears jams, with some overlap. 0 is plain ORCA. Default: 0.4. */
  readonly insistence?: number
}

/** Options of `speedModel`. */
export interface SpeedModelOptions {
  /** How far a walker looks for others and for walls. Default: 3. */
  readonly range?: number
  /** The seconds that it keeps between itself and the one ahead. Default: 1. */
  readonly timeGap?: number
  /** How strongly a touching neighbour turns it, against 1 for its goal. Default: 8. */
  readonly repulsion?: number
  /** The distance over which that falls by a factor of e. Default: 0.1. */
  readonly repulsionRange?: number
  /** The same two for walls. Defaults: 5 and 0.02. */
  readonly wallRepulsion?: number
  readonly wallRepulsionRange?: number
  /** How many seconds ahead it looks for those that it would run into, to turn from them early. Default: 0. */
  readonly anticipation?: number
  /** The seconds that it takes to come round to a new direction. Default: 0. */
  readonly turningTime?: number
  /** How much it slows in a crowd: its speed halves at 1 / `crowding` walkers per square metre ahead. Default: 0. */
  readonly crowding?: number
  /** How far ahead it counts them. Default: 1.5, or `range` if that is less. */
  readonly crowdingRange?: number
  /**
   * Above 0, the time gap is less to one who is off to the side, and nothing once there is this much room between their
   * shoulders. People then pass a door staggered, as in a zip. Default: 0.
   */
  readonly sideRoom?: number
}

/** Options of `steering`. The seven weights are listed from most to least urgent. */
export interface SteeringOptions {
  /** The weight of turning from walls. Default: 4. */
  readonly avoidWalls?: number
  /** The weight of keeping apart from all neighbours. Default: 0. */
  readonly separation?: number
  /** The weight of a `FleeFrom` order: flee, or with `lead`, evade. Default: 1. */
  readonly flee?: number
  /** The weight of a `WalkTo` order: seek, arrive, pursue or follow a route. Default: 1. */
  readonly seek?: number
  /** The weight of matching the velocity of neighbours with this model. Default: 0. */
  readonly alignment?: number
  /** The weight of seeking their middle. Default: 0. */
  readonly cohesion?: number
  /** The weight of seeking a point that drifts round a circle held ahead. Default: 0. */
  readonly wander?: number
  /** Whether forces are added up and then clipped, or use up `maxForce` in order of urgency. Default: `sum`. */
  readonly combine?: 'sum' | 'priority'
  /** Default: 10. */
  readonly maxForce?: number
  /** Default: 1. Lighter walkers turn faster. */
  readonly mass?: number
  /** How far a walker looks for others. Default: 2. */
  readonly range?: number
  /** How many seconds ahead it looks for walls. Default: 1. */
  readonly wallHorizon?: number
  /** Within this distance of its goal it slows down, which turns seek into arrive. Default: 0. */
  readonly slowingRadius?: number
  /** The wander circle's radius, and how far ahead it is. Defaults: 1 and 2. */
  readonly wanderRadius?: number
  readonly wanderDistance?: number
  /** How fast the point drifts round it. Default: 2. */
  readonly wanderDrift?: number
}

const POSITIVE = { min: 1e-3, max: 1e4 }
const NOT_NEGATIVE = { min: 0, max: 1e6 }
const RANGE = { min: 0.1, max: 1000 }

/** Unlike `option.number`, it takes null for the default. */
const setting: typeof option.number = (usual, rule) => (place, given) => checkNumber(place, given ?? usual, rule)

const ORCA: OptionTable<OrcaOptions> = {
  range: setting(2.5, RANGE),
  neighbors: setting(10, { integer: true, min: 1, max: 64 }),
  horizon: setting(1, POSITIVE),
  wallHorizon: setting(0.3, POSITIVE),
  maxSpeed: setting(0, NOT_NEGATIVE),
  slowingRadius: setting(0.5, NOT_NEGATIVE),
  insistence: setting(0.4, { min: 0, max: 1 }),
  keepRight: setting(0.6, { min: -10, max: 10 }),
}

const SPEED_MODEL: OptionTable<SpeedModelOptions> = {
  range: setting(3, RANGE),
  timeGap: setting(1, { min: 0.1, max: 10 }),
  repulsion: setting(8, { min: 0, max: 1000 }),
  repulsionRange: setting(0.1, POSITIVE),
  wallRepulsion: setting(5, { min: 0, max: 1000 }),
  wallRepulsionRange: setting(0.02, POSITIVE),
  anticipation: setting(0, { min: 0, max: 100 }),
  turningTime: setting(0, { min: 0, max: 10 }),
  crowding: setting(0, { min: 0, max: 100 }),
  crowdingRange: setting(1.5, RANGE),
  sideRoom: setting(0, { min: 0, max: 1000 }),
}

const STEERING: OptionTable<SteeringOptions> = {
  avoidWalls: setting(4, NOT_NEGATIVE),
  separation: setting(0, NOT_NEGATIVE),
  flee: setting(1, NOT_NEGATIVE),
  seek: setting(1, NOT_NEGATIVE),
  alignment: setting(0, NOT_NEGATIVE),
  cohesion: setting(0, NOT_NEGATIVE),
  wander: setting(0, NOT_NEGATIVE),
  maxForce: setting(10, NOT_NEGATIVE),
  mass: setting(1, POSITIVE),
  range: setting(2, RANGE),
  wallHorizon: setting(1, POSITIVE),
  slowingRadius: setting(0, NOT_NEGATIVE),
  wanderRadius: setting(1, NOT_NEGATIVE),
  wanderDistance: setting(2, NOT_NEGATIVE),
  wanderDrift: setting(2, NOT_NEGATIVE),
  combine: option.choice(['sum', 'priority']),
}

function model(type: WalkingModel['type'], name: string, options: object, table: object): WalkingModel {
  checkName('A walking model', name)
  const settings = readOptions(`Walking model "${name}"`, options, table) as WalkingModel['settings']
  return define({ kind: 'walking model', name, type, settings })
}

/** Defines a model in which walkers share the work of avoiding each other, by optimal reciprocal collision avoidance. */
export function orca(name: string, options: OrcaOptions = {}): WalkingModel {
  return model('orca', name, options, ORCA)
}

/** Defines a collision-free speed model, which reproduces the flow of real people through corridors and doors. */
export function speedModel(name: string, options: SpeedModelOptions = {}): WalkingModel {
  return model('speedModel', name, options, SPEED_MODEL)
}

/** Defines a model that steers by weighted forces, for flocks and vehicles. Nothing in it prevents overlap. */
export function steering(name: string, options: SteeringOptions = {}): WalkingModel {
  return model('steering', name, options, STEERING)
}

/** The model of walkers that name none. */
export const DEFAULT_MODEL = orca('DefaultWalkingModel')

type Setting = Exclude<keyof (OrcaOptions & SpeedModelOptions & SteeringOptions), 'combine'> | 'wallRange'

/** A model's settings as the kernels' record has them. */
export function modelRecord({ type, settings }: WalkingModel): Partial<Pick<Model, Setting | 'kind' | 'prioritised'>> {
  const { combine, ...numbers } = settings
  return {
    ...numbers,
    kind: ModelKind[type],
    prioritised: Number(combine === 'priority'),
    wallRange: type === 'speedModel' ? (numbers.range as number) : 0,
  }
}
