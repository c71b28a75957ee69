import {
  type BehaviorStatus,
  type BehaviorView,
  type Component,
  component,
  type Definition,
  type Entity,
  entity,
  event,
  f32,
  f64,
  MurmuraError,
  math,
  Position,
  shared,
  type World,
} from '@murmura/ecs-core'
import { checkChoice, checkName, checkOptions, fingerprintOf } from '@murmura/ecs-core/base'
import { type ComponentValues, define } from '@murmura/ecs-core/kit'
import { Place } from '../paths/param-reader.ts'
import type { Path, PathLike } from '../paths/path.ts'
import { readPath } from '../paths/read-path.ts'
import { PLANES, type Plane } from './plane.ts'

const ENDINGS = ['stay', 'repeat', 'despawn'] as const

/** Options of `trajectory`. */
export interface TrajectoryOptions {
  /** Where the path's x and y go. Default: the plane of the `trajectories()` plugin. */
  readonly plane?: Plane
  /** What an entity does at the end: `stay` there (the default), `repeat` the path from there, or `despawn`. */
  readonly atEnd?: (typeof ENDINGS)[number]
}

/** How one entity takes a trajectory. */
export interface Placement {
  /** Turns the whole path by this many degrees. */
  readonly heading?: number
  /** Multiplies its size. */
  readonly scale?: number
  /** Multiplies its pace. 0 holds the entity still, and a negative one goes back. */
  readonly timeScale?: number
  /** How many seconds into the path to begin. */
  readonly time?: number
  /** Where the path starts, in its plane. Default: where the entity is. */
  readonly originX?: number
  readonly originY?: number
}

/** A named path for entities to follow. It is a part of a spawn as it is, or called with a placement. */
export interface TrajectoryDefinition extends Definition, ComponentValues {
  (placement?: Placement): ComponentValues
  readonly kind: 'trajectory'
  readonly path: Path
  readonly plane: Plane | undefined
  readonly atEnd: (typeof ENDINGS)[number]
}

/** The time at which a follower is done. Even a path of no length takes one tick, so that its end is announced. */
export function doneTime(path: Path | undefined): number {
  return Math.max(path?.endTime ?? 0, 1e-300)
}

function status(world: World, follower: Entity): BehaviorStatus {
  const { path: definition, time } = world.get(follower, Trajectory)
  return time >= doneTime(definition?.path) ? 'done' : 'running'
}

function describe(world: World, follower: Entity): BehaviorView {
  const { path: definition, time } = world.get(follower, Trajectory)
  const end = definition?.path.endTime ?? 0
  return {
    label: `${definition?.name ?? 'no path'} (${definition?.path.type ?? 'trajectory'})`,
    state: status(world, follower) === 'done' ? 'success' : 'active',
    detail: `${time.toFixed(2)}${end === Infinity ? '' : ` of ${end.toFixed(2)}`} s`,
  }
}

const FIELDS = {
  path: shared<TrajectoryDefinition>('trajectory'),
  time: f64(),
  timeScale: f32(1),
  axisX: f32(1),
  axisY: f32(),
  originX: f32(NaN),
  originY: f32(NaN),
}

/**
 * Held by every entity that follows a trajectory. On each tick, its position in the plane is set to the origin plus the
 * path's displacement at `time`, turned and scaled so that the path's (1, 0) becomes (`axisX`, `axisY`). An origin of
 * NaN is replaced by the entity's position.
 */
export const Trajectory: Component<typeof FIELDS> = component('Trajectory', FIELDS, {
  kind: 'follower',
  plugin: 'trajectories',
  requires: [Position],
  drives: true,
  status,
  describe,
})

/** Emitted in the tick in which an entity reaches the end of its trajectory, and for each lap of one that repeats. */
export const TrajectoryEnded = event('TrajectoryEnded', { entity: entity(), path: FIELDS.path })

const PLACEMENT_KEYS = ['heading', 'scale', 'timeScale', 'time', 'originX', 'originY']

/** Defines a trajectory from a path, or from `{ type, param }` data such as an imported file. */
export function trajectory(name: string, data: PathLike, options: TrajectoryOptions = {}): TrajectoryDefinition {
  checkName('A trajectory', name)
  const label = `Trajectory "${name}"`
  const place = new Place(label)
  checkOptions(label, options, ['plane', 'atEnd'])
  const path = readPath(data, place)
  const plane = options.plane === undefined ? undefined : checkChoice(`${label}: "plane"`, options.plane, PLANES)
  const atEnd = checkChoice(`${label}: "atEnd"`, options.atEnd ?? 'stay', ENDINGS)
  if (atEnd === 'repeat' && path.endTime === 0) {
    throw new MurmuraError(`${label} takes no time, so it cannot repeat. Drop "atEnd", or give it some length.`)
  }
  // Adding a trajectory starts it afresh, even on an entity that is following one.
  const start: Record<string, unknown> = { time: 0, timeScale: 1, axisX: 1, axisY: 0, originX: NaN, originY: NaN }
  const placed = {
    [name]: (placement: Placement = {}): ComponentValues => {
      checkOptions(label, placement, PLACEMENT_KEYS)
      const { heading = 0, scale = 1, time = 0, timeScale = 1, originX, originY } = placement
      for (const key in placement) place.inside(key).number(placement[key as keyof Placement] ?? 0)
      const [axisX, axisY] = [scale * math.cosDegrees(heading), scale * math.sinDegrees(heading)]
      return Trajectory({ ...start, time, timeScale, axisX, axisY, originX: originX ?? NaN, originY: originY ?? NaN })
    },
  }[name]
  const fingerprint = fingerprintOf(JSON.stringify([path, plane, atEnd]))
  const part = { role: 'values', component: Trajectory, values: start } as const
  const definition = Object.assign(placed, part, { kind: 'trajectory', fingerprint, path, plane, atEnd } as const)
  start.path = definition
  return define(definition)
}
