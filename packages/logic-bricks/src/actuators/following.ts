import { Navigation, type NavMesh } from '@murmura/crowd'
import { type Entity, f32, i32, list, Position, Rotation } from '@murmura/ecs-core'
import { fromPoint, lengthOf, MurmuraError, newVector, option, pointOf, readOptions } from '@murmura/ecs-core/base'
import { type ReadonlyVec3, vec3 } from 'gl-matrix'
import { type Actuator, customActuator } from '../brick.ts'
import { detailOf, notBelow, signedAxis } from '../built-in.ts'
import { type Duration, readDuration } from '../duration.ts'
import { posesOf } from '../operations/poses.ts'
import { RayProbe } from '../operations/rays.ts'
import { steeringOf } from '../operations/steering.ts'
import { readTarget, type Target } from '../operations/targets.ts'
import { AXES, type SignedAxis } from '../operations/vectors.ts'

const UP = AXES['+y']
const WAYPOINT_REACH = 0.25

/** Options of `actuator.trackTo`. */
export interface TrackToOptions {
  /** Each tick closes 1 / (`damping` + 1) of the gap in heading, pitch and roll. Default: 0. */
  readonly damping?: number
  /** Also pitches up and down. */
  readonly threeD?: boolean
  /** The owner's axes that point at the target and upward. Defaults: `-z` and `+y`. */
  readonly axis?: SignedAxis
  readonly up?: SignedAxis
}

/** Turns the owner toward a target. */
export function trackTo(target: Target, options: TrackToOptions = {}): Actuator<never, undefined> {
  const { damping, threeD, axis, up } = readOptions('actuator.trackTo', options, {
    damping: option.number(0),
    threeD: option.flag(),
    axis: signedAxis('-z'),
    up: signedAxis('+y'),
  })
  const fraction = 1 / (damping + 1)
  if (vec3.dot(axis, up) !== 0) throw new MurmuraError('actuator.trackTo: "axis" and "up" must be different axes.')
  return customActuator({
    type: 'Track To',
    detail: readTarget('actuator.trackTo: the target', target),
    continuous: true,
    targets: [target],
    requires: [Position, Rotation],
    setup({ world, finder }) {
      const [poses, steering, find, way] = [posesOf(world), steeringOf(world), finder(target), newVector()]
      return {
        run(entity) {
          const other = find(entity)
          if (other === 0) return false
          poses.offset(way, entity, other)
          if (!threeD) way[1] = 0
          return steering.track(entity, axis, up, way, fraction)
        },
      }
    },
  })
}

/** Options of `actuator.steering`. */
export interface SteeringOptions {
  /** `path` needs `navMesh`, and the `navigation()` plugin. Default: `seek`. */
  readonly behaviour?: 'seek' | 'flee' | 'path'
  readonly navMesh?: NavMesh
  /** How near to come, or how far to flee. Default: 1. */
  readonly distance?: number
  /** Metres per second. Default: 3. */
  readonly velocity?: number
  /** The owner's axis that points the way it goes, or false. Default: `+x`. */
  readonly facing?: SignedAxis | false
  /** Leans the owner with the ground under it. It needs physics. */
  readonly normalUp?: boolean
  /** Turns off on arrival. */
  readonly selfTerminate?: boolean
  /** Zeroes a dynamic body's vertical velocity. Default: true. */
  readonly lockVertical?: boolean
  /** How often a path is planned again. Default: on every tick. */
  readonly updatePeriod?: Duration | 'never'
}

/** Sends the owner toward a target, away from it, or to it over a navigation mesh. It waits out its first tick. */
export function steering(target: Target, options: SteeringOptions = {}): Actuator<never, undefined> {
  const read = readOptions('actuator.steering', options, {
    behaviour: option.choice(['seek', 'flee', 'path']),
    navMesh: option.unchecked,
    distance: option.number(1),
    velocity: option.number(3),
    facing: (place, given) => (given === false ? undefined : signedAxis('+x')(place, given)),
    normalUp: option.flag(),
    selfTerminate: option.flag(),
    lockVertical: option.flag(true),
    updatePeriod: (place, given) => (given === 'never' ? (): number => Infinity : readDuration(place, given)),
  })
  const { behaviour, distance, velocity, facing, normalUp, selfTerminate, lockVertical, updatePeriod } = read
  const top = facing?.[1] ? AXES['+z'] : UP
  const mesh = options.navMesh as NavMesh
  if ((behaviour === 'path') !== (mesh?.kind === 'navigation mesh'))
    throw new MurmuraError(`actuator.steering: the behaviour 'path' and a "navMesh" go together. Give both or neither.`)
  return customActuator({
    type: 'Steering',
    detail: `${behaviour} ${readTarget('actuator.steering: the target', target)}`,
    continuous: true,
    // Ticks since the path was planned: -2 before the first tick, and -1 until there is a path.
    fields: { age: i32(), path: list(f32()) },
    targets: [target],
    setup({ world, finder, store: { age, path } }) {
      const [poses, steer, find] = [posesOf(world), steeringOf(world), finder(target)]
      const navigation = mesh && world.use(Navigation)
      const ground = normalUp ? new RayProbe(world, {}) : undefined
      const [way, place, period] = [newVector(), newVector(), updatePeriod(world.dt)]
      function plan(entity: Entity, other: Entity): void {
        const [from, to] = [entity, other].map((id) => pointOf(poses.position.read(place, id)))
        const { points } = navigation.findPath(mesh, from, to)
        // Waypoints keep the owner's height above the mesh. The next one is last in the list.
        path.assign(
          entity,
          points
            .slice(1)
            .reverse()
            .flatMap(({ x, y, z }) => [x, y + from.y - points[0].y, z]),
        )
        age[entity] = 0
      }
      function aimAlongPath(entity: Entity, other: Entity): boolean {
        if (age[entity] < 0 || ++age[entity] >= period) plan(entity, other)
        for (let left = path.length(entity); left > 0; left -= 3) {
          vec3.set(way, path.at(entity, left - 3), path.at(entity, left - 2), path.at(entity, left - 1))
          if (lengthOf(vec3.subtract(way, way, poses.position.read(place, entity))) > WAYPOINT_REACH) return true
          path.resize(entity, left - 3)
        }
        return false
      }
      function face(entity: Entity, axis: ReadonlyVec3): void {
        const hit = ground?.castFrom(entity, AXES['-y'], Infinity)
        const up = hit === undefined ? UP : fromPoint(place, hit.normal)
        steer.face(entity, axis, top, vec3.scaleAndAdd(way, way, up, -vec3.dot(way, up)), 1, up)
      }
      return {
        start(entity) {
          age[entity] = -2
        },
        run(entity) {
          const other = find(entity)
          if (other === 0) return false
          if (age[entity] === -2) return ++age[entity]
          poses.offset(way, entity, other)
          const gap = behaviour === 'path' ? lengthOf(way) : Math.sqrt(way[0] * way[0] + way[2] * way[2])
          if (behaviour === 'flee' ? gap >= distance : gap <= distance) return !selfTerminate
          if (behaviour === 'path' && !aimAlongPath(entity, other)) return !selfTerminate
          if (behaviour === 'flee') vec3.negate(way, way)
          steer.travel(entity, way, velocity, world.dt, lockVertical)
          return facing && face(entity, facing)
        },
      }
    },
  })
}

/** Options of `actuator.camera`. */
export interface CameraOptions {
  /** Above the target. */
  readonly height?: number
  /** The nearest and furthest distance. Defaults: no limit. */
  readonly min?: number
  readonly max?: number
  /** The target's axis that the owner gets behind. Default: `+x`. */
  readonly axis?: '+x' | '-x' | '+z' | '-z'
  /** How fast it gets there. Default: 1/32. */
  readonly damping?: number
}

/** Has the owner follow a target from behind, and look at it. */
export function camera(target: Target, options: CameraOptions = {}): Actuator<never, undefined> {
  const { height, min, max, damping, ...read } = readOptions('actuator.camera', options, {
    height: option.number(0, {}),
    min: option.number(0),
    max: notBelow('min'),
    axis: option.choice(['+x', '-x', '+z', '-z']),
    damping: option.number(1 / 32),
  })
  const axis = AXES[read.axis]
  return customActuator({
    type: 'Camera',
    detail: `${readTarget('actuator.camera: the target', target)} ${detailOf(options)}`.trim(),
    continuous: true,
    targets: [target],
    requires: [Position, Rotation],
    setup({ world, finder }) {
      const [poses, steer, find] = [posesOf(world), steeringOf(world), finder(target)]
      const [offset, theirs, own] = [newVector(), newVector(), newVector()]
      return {
        run(entity) {
          const other = find(entity)
          if (other === 0) return false
          poses.offset(offset, other, entity)[1] += (height - offset[1]) / 16
          const agreement = vec3.dot(
            poses.toWorld(theirs, other, axis),
            poses.toWorld(own, entity, axis[0] === 0 ? UP : AXES['+x']),
          )
          const pull = (agreement - 1) * damping
          vec3.scaleAndAdd(offset, offset, theirs, pull)
          const sideways = agreement >= 0 ? 0 : theirs[2] * own[0] > theirs[0] * own[2] ? pull : -pull
          offset[0] += sideways * theirs[2]
          offset[2] -= sideways * theirs[0]
          const squared = vec3.dot(offset, offset)
          if (squared > max * max) vec3.scale(offset, offset, 1 - 0.15 * (1 - (max * max) / squared))
          else if (squared < min * min) vec3.scale(offset, offset, 1 + 0.15 * (1 - squared / (min * min)))
          poses.setPosition(entity, vec3.add(own, poses.position.read(own, other), offset))
          return steer.face(entity, AXES['-z'], UP, vec3.negate(offset, offset), 1)
        },
      }
    },
  })
}
