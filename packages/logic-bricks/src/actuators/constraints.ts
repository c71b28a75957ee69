import {
  type AnyComponent,
  type Entity,
  MurmuraError,
  math,
  Position,
  u32,
  type Vector,
  type World,
} from '@murmura/ecs-core'
import { clamp, fromPoint, lengthOf, newVector, option, readOptions } from '@murmura/ecs-core/base'
import { vec3 } from 'gl-matrix'
import { type Actuator, customActuator } from '../brick.ts'
import { detailOf, nonZeroVector, notBelow, signedAxis } from '../built-in.ts'
import { type Duration, readDuration } from '../duration.ts'
import { dynamicsOf } from '../operations/dynamics.ts'
import { posesOf } from '../operations/poses.ts'
import { RayProbe, readFilter } from '../operations/rays.ts'
import { steeringOf } from '../operations/steering.ts'
import { AXES, type SignedAxis } from '../operations/vectors.ts'

/** Options of every constraint. */
interface ConstraintOptions {
  /** Each tick closes 1 / (`damping` + 1) of the gap. Default: 0. */
  readonly damping?: number
  /** Turns the actuator off after this long. Default: never. */
  readonly time?: Duration
}

/** Options of the constraints that cast a ray. */
interface CastingOptions extends ConstraintOptions {
  /** The way to cast. Default: `-y`. */
  readonly axis?: SignedAxis
  /** The nearest hit counts only if it has this component. */
  readonly having?: AnyComponent
  /** Stays on without a hit. */
  readonly persistent?: boolean
  readonly rotationDamping?: number
}

const CONSTRAINT = { damping: option.number(0), time: readDuration }
const CASTING = {
  ...CONSTRAINT,
  axis: signedAxis('-y'),
  having: readFilter,
  persistent: option.flag(),
  rotationDamping: option.number(0),
}

function constraint(
  type: string,
  options: ConstraintOptions,
  timeIn: (dt: number) => number,
  setup: (world: World) => (entity: Entity) => unknown,
): Actuator<never, undefined> {
  return customActuator({
    type: `${type} Constraint`,
    detail: detailOf(options),
    continuous: true,
    fields: { age: u32() },
    requires: [Position],
    setup({ world, store: { age } }) {
      const [apply, time] = [setup(world), timeIn(world.dt)]
      return {
        start(entity) {
          age[entity] = 0
        },
        run: (entity) => apply(entity) !== false && (time === 0 || ++age[entity] < time),
      }
    },
  })
}

/** Keeps one coordinate of the owner's position, relative to its parent, between `min` and `max`. */
export function locationConstraint(
  options: ConstraintOptions & { readonly axis: 'x' | 'y' | 'z'; readonly min?: number; readonly max?: number },
): Actuator<never, undefined> {
  const read = readOptions('actuator.locationConstraint', options, {
    ...CONSTRAINT,
    axis: option.choice(['x', 'y', 'z']),
    min: option.number(-Infinity, {}),
    max: notBelow('min'),
  })
  const { min, max } = read
  const [axis, fraction] = ['xyz'.indexOf(read.axis), 1 / (read.damping + 1)]
  return constraint('Location', options, read.time, (world) => {
    const [poses, place] = [posesOf(world), newVector()]
    return (entity) => {
      const now = poses.relativePosition(place, entity)[axis]
      place[axis] += (clamp(now, min, max) - now) * fraction
      if (place[axis] !== now) poses.setRelativePosition(entity, place)
    }
  })
}

/** Options of `actuator.distanceConstraint`. */
export interface DistanceOptions extends CastingOptions {
  /** Casts along the owner's axis, and not the world's. */
  readonly local?: boolean
  /** How far to cast. Default: 1. */
  readonly range?: number
  /** Holds the owner this far from the surface. */
  readonly distance?: number
  /** Turns the axis to face the surface. */
  readonly alignToNormal?: boolean
}

/** Holds the owner at a distance from the surface that a ray finds, or turns it to face that surface. */
export function distanceConstraint(options: DistanceOptions): Actuator<never, undefined> {
  const read = readOptions('actuator.distanceConstraint', options, {
    ...CASTING,
    local: option.flag(),
    range: option.number(1),
    distance: option.number(-1),
    alignToNormal: option.flag(),
  })
  const { axis, range, distance, local, alignToNormal, persistent, damping } = read
  const turning = 1 / ((read.rotationDamping || damping) + 1)
  return constraint('Distance', options, read.time, (world) => {
    const [poses, dynamics, steering] = [posesOf(world), dynamicsOf(world), steeringOf(world)]
    const [probe, way, vector] = [new RayProbe(world, options), newVector(), newVector()]
    return (entity) => {
      const hit = probe.castFrom(entity, local ? poses.toWorld(way, entity, axis) : vec3.copy(way, axis), range)
      if (hit === undefined) return persistent
      if (alignToNormal) steering.align(entity, axis, vec3.negate(vector, fromPoint(vector, hit.normal)), turning)
      if (distance < 0) return true
      poses.move(entity, vec3.scale(vector, way, (hit.distance - distance) / (damping + 1)), false)
      if (!dynamics.velocity.members.has(entity)) return true
      dynamics.velocity.read(vector, entity)
      return dynamics.velocity.write(entity, vec3.scaleAndAdd(vector, vector, way, -vec3.dot(vector, way)))
    }
  })
}

/** Options of `actuator.orientationConstraint`. */
export interface OrientationOptions extends ConstraintOptions {
  /** The owner's axis. Default: `+y`. */
  readonly axis?: SignedAxis
  /** A direction in the world. */
  readonly reference: Partial<Vector>
  /** The range of the angle between the two, in radians. Defaults: 0. */
  readonly min?: number
  readonly max?: number
}

/** Keeps the angle between one of the owner's axes and a direction within a range. */
export function orientationConstraint(options: OrientationOptions): Actuator<never, undefined> {
  const { axis, reference, min, max, damping, time } = readOptions('actuator.orientationConstraint', options, {
    ...CONSTRAINT,
    axis: signedAxis('+y'),
    reference: nonZeroVector,
    min: option.number(0),
    max: notBelow('min', (min) => min),
  })
  const fraction = 1 / (damping + 1)
  if (reference === undefined)
    throw new MurmuraError('actuator.orientationConstraint: "reference" must be a direction, such as { y: 1 }.')
  return constraint('Orientation', options, time, (world) => {
    const [poses, now, pivot] = [posesOf(world), newVector(), newVector()]
    return (entity) => {
      const sine = lengthOf(vec3.cross(pivot, reference, poses.toWorld(now, entity, axis)))
      const angle = math.atan2(sine, vec3.dot(reference, now))
      const gap = clamp(angle, min, max) - angle
      if (sine < 1e-9) poses.toWorld(pivot, entity, axis[0] === 0 ? AXES['+x'] : AXES['+y'])
      if (gap !== 0) poses.turnAbout(entity, pivot, gap * fraction, false)
    }
  })
}

/** Options of `actuator.forceField`. Its `damping` is the share of the closing speed that each tick takes away. */
export interface ForceFieldOptions extends CastingOptions {
  /** The gap below which the spring acts. Default: 1. */
  readonly distance?: number
  /** The body's own extent, which does not count as gap. Default: 0. */
  readonly radius?: number
  /** The speed that a tick adds when the gap is zero. Default: 1. */
  readonly force?: number
  /** Also pushes sideways, down a slope. */
  readonly alongNormal?: boolean
  /** Also turns the body toward the surface's normal. */
  readonly rotate?: boolean
}

/** Has a dynamic body hover on a spring. */
export function forceField(options: ForceFieldOptions): Actuator<never, undefined> {
  const read = readOptions('actuator.forceField', options, {
    ...CASTING,
    distance: option.number(1, { above: 0 }),
    radius: option.number(0),
    force: option.number(1),
    alongNormal: option.flag(),
    rotate: option.flag(),
  })
  const { axis, distance, radius, force, damping, rotationDamping, alongNormal, rotate, persistent } = read
  return constraint('Force Field', options, read.time, (world) => {
    const [poses, dynamics, probe] = [posesOf(world), dynamicsOf(world), new RayProbe(world, options)]
    const [velocity, normal, other] = [newVector(), newVector(), newVector()]
    return (entity) => {
      if (!dynamics.isDynamic(entity)) return false
      const hit = probe.castFrom(entity, axis, distance + radius)
      if (hit === undefined) return persistent
      const spring = force * (1 - (hit.distance - radius) / distance)
      const closing =
        vec3.dot(dynamics.velocity.read(velocity, entity), axis) -
        vec3.dot(dynamics.velocity.read(other, hit.entity), axis)
      const push = spring + damping * closing
      vec3.scaleAndAdd(velocity, velocity, axis, -push)
      fromPoint(normal, hit.normal)
      if (alongNormal)
        vec3.scaleAndAdd(velocity, velocity, vec3.scaleAndAdd(other, normal, axis, -vec3.dot(normal, axis)), push)
      dynamics.velocity.write(entity, velocity)
      if (!rotate) return true
      const spin = dynamics.spin.read(velocity, entity)
      vec3.scaleAndAdd(spin, spin, vec3.scaleAndAdd(other, spin, normal, -vec3.dot(spin, normal)), -rotationDamping)
      const righting = vec3.cross(other, normal, poses.toWorld(other, entity, axis))
      return dynamics.spin.write(entity, vec3.scaleAndAdd(spin, spin, righting, force))
    }
  })
}
