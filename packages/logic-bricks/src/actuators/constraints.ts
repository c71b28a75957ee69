import { type AnyComponent, type Entity, math, Position, u32, type Vector, type World } from '@murmura/ecs-core'
import { fromPoint, lengthOf, MurmuraError, newQuaternion, newVector } from '@murmura/ecs-core/base'
import { vec3 } from 'gl-matrix'
import { type Actuator, customActuator } from '../brick.ts'
import type { Duration } from '../duration.ts'
import { dynamicsOf } from '../operations/dynamics.ts'
import { posesOf } from '../operations/poses.ts'
import { RayProbe, readFilter } from '../operations/rays.ts'
import { steeringOf } from '../operations/steering.ts'
import { AXES, type SignedAxis } from '../operations/vectors.ts'
import { Settings } from '../settings.ts'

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

const CASTING = ['damping', 'time', 'axis', 'having', 'persistent', 'rotationDamping'] as const

function constraint<Options extends ConstraintOptions>(
  type: string,
  settings: Settings<Options>,
  setup: (world: World) => (entity: Entity) => unknown,
): Actuator<never, undefined> {
  const timeIn = settings.ticks('time')
  return customActuator({
    type: `${type} Constraint`,
    detail: settings.detail,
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
  const settings = new Settings('actuator.locationConstraint', options, ['damping', 'time', 'axis', 'min', 'max'])
  const axis = 'xyz'.indexOf(settings.choice('axis', ['x', 'y', 'z']))
  const min = settings.number('min', -Infinity, {})
  const [max, fraction] = [settings.number('max', Infinity, { min }), 1 / (settings.number('damping', 0) + 1)]
  return constraint('Location', settings, (world) => {
    const [poses, place] = [posesOf(world), newVector()]
    return (entity) => {
      const now = poses.relativePosition(place, entity)[axis]
      place[axis] += (Math.min(max, Math.max(min, now)) - now) * fraction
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
  const settings = new Settings('actuator.distanceConstraint', options, [
    ...CASTING,
    'local',
    'range',
    'distance',
    'alignToNormal',
  ])
  const [axis, range, distance] = [
    settings.axis('axis', '-y'),
    settings.number('range', 1),
    settings.number('distance', -1),
  ]
  const [local, aligns, persistent] = [
    settings.flag('local'),
    settings.flag('alignToNormal'),
    settings.flag('persistent'),
  ]
  const damping = settings.number('damping', 0)
  const turning = 1 / ((settings.number('rotationDamping', 0) || damping) + 1)
  readFilter(settings.place, options.having)
  return constraint('Distance', settings, (world) => {
    const [poses, dynamics, steering] = [posesOf(world), dynamicsOf(world), steeringOf(world)]
    const [probe, way, vector] = [new RayProbe(world, { having: options.having }), newVector(), newVector()]
    return (entity) => {
      const hit = probe.castFrom(entity, local ? poses.toWorld(way, entity, axis) : vec3.copy(way, axis), range)
      if (hit === undefined) return persistent
      if (aligns) steering.align(entity, axis, vec3.negate(vector, fromPoint(vector, hit.normal)), turning)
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
  const settings = new Settings('actuator.orientationConstraint', options, [
    'damping',
    'time',
    'axis',
    'reference',
    'min',
    'max',
  ])
  const [axis, reference, min] = [settings.axis('axis', '+y'), settings.vector('reference'), settings.number('min', 0)]
  const [max, fraction] = [settings.number('max', min, { min }), 1 / (settings.number('damping', 0) + 1)]
  if (reference === undefined)
    throw new MurmuraError(`${settings.at('reference')} must be a direction, such as { y: 1 }.`)
  return constraint('Orientation', settings, (world) => {
    const [poses, now, pivot, turn] = [posesOf(world), newVector(), newVector(), newQuaternion()]
    return (entity) => {
      const sine = lengthOf(vec3.cross(pivot, reference, poses.toWorld(now, entity, axis)))
      const angle = math.atan2(sine, vec3.dot(reference, now))
      const gap = Math.min(max, Math.max(min, angle)) - angle
      if (sine < 1e-9) poses.toWorld(pivot, entity, axis[0] === 0 ? AXES['+x'] : AXES['+y'])
      if (gap !== 0) poses.turn(entity, math.quatFromAxisAngle(turn, pivot, gap * fraction), false)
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
  const settings = new Settings('actuator.forceField', options, [
    ...CASTING,
    'distance',
    'radius',
    'force',
    'alongNormal',
    'rotate',
  ])
  const [axis, distance, radius] = [
    settings.axis('axis', '-y'),
    settings.number('distance', 1, { above: 0 }),
    settings.number('radius', 0),
  ]
  const [force, damping, rotationDamping] = [
    settings.number('force', 1),
    settings.number('damping', 0),
    settings.number('rotationDamping', 0),
  ]
  const [alongNormal, rotates, persistent] = [
    settings.flag('alongNormal'),
    settings.flag('rotate'),
    settings.flag('persistent'),
  ]
  readFilter(settings.place, options.having)
  return constraint('Force Field', settings, (world) => {
    const [poses, dynamics, probe] = [
      posesOf(world),
      dynamicsOf(world),
      new RayProbe(world, { having: options.having }),
    ]
    const [velocity, normal, other] = [newVector(), newVector(), newVector()]
    return (entity) => {
      if (!dynamics.isDynamic(entity)) return false
      const hit = probe.castFrom(entity, axis, distance + radius)
      if (hit === undefined) return persistent
      const spring = force * (1 - (hit.distance - radius) / distance)
      const closing =
        vec3.dot(dynamics.velocity.read(velocity, entity), axis) -
        vec3.dot(dynamics.velocity.read(other, hit.entity), axis)
      vec3.scaleAndAdd(velocity, velocity, axis, -(spring + damping * closing))
      fromPoint(normal, hit.normal)
      if (alongNormal)
        vec3.scaleAndAdd(
          velocity,
          velocity,
          vec3.scaleAndAdd(other, normal, axis, -vec3.dot(normal, axis)),
          spring + damping * closing,
        )
      dynamics.velocity.write(entity, velocity)
      if (!rotates) return true
      const spin = dynamics.spin.read(velocity, entity)
      vec3.scaleAndAdd(spin, spin, vec3.scaleAndAdd(other, spin, normal, -vec3.dot(spin, normal)), -rotationDamping)
      return dynamics.spin.write(
        entity,
        vec3.scaleAndAdd(spin, spin, vec3.cross(other, normal, poses.toWorld(other, entity, axis)), force),
      )
    }
  })
}
