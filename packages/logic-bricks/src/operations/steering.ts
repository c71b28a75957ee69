import { type Entity, math, type World } from '@murmura/ecs-core'
import { lengthOf, newQuaternion, newVector } from '@murmura/ecs-core/base'
import { quat, type ReadonlyVec3, vec3 } from 'gl-matrix'
import { perWorld } from '../per-world.ts'
import { type Dynamics, dynamicsOf } from './dynamics.ts'
import { type Poses, posesOf } from './poses.ts'
import { AXES } from './vectors.ts'

const FULL_TURN = 2 * Math.PI

/**
 * Heading, roll and pitch, about Y, Z and X. Heading is outermost, as it is among UPBGE's Euler angles. Shifting the
 * axes round by one turns the core's XYZ order into this.
 */
function toAngles(out: Float64Array, rotation: Float64Array): void {
  math.quatToEuler(out, quat.set(rotation, rotation[1], rotation[2], rotation[0], rotation[3]))
}

function fromAngles(out: Float64Array, angles: Float64Array): void {
  math.quatFromEuler(out, angles[0], angles[1], angles[2])
  quat.set(out, out[2], out[0], out[1], out[3])
}

/** Aims entities and sends them along. Directions are in world axes, and may have any length. */
export class Steering {
  private readonly poses: Poses
  private readonly dynamics: Dynamics
  private readonly vector = newVector()
  private readonly angles = newVector()
  private readonly wanted = newQuaternion()
  private readonly other = newQuaternion()

  constructor(world: World) {
    this.poses = posesOf(world)
    this.dynamics = dynamicsOf(world)
  }

  /** Turns one of the entity's own axes toward a direction by the shortest way, closing `fraction` of the angle. */
  align(entity: Entity, axis: ReadonlyVec3, direction: ReadonlyVec3, fraction: number): void {
    const { wanted, other, poses } = this
    math.quatBetween(wanted, poses.toWorld(this.vector, entity, axis), direction)
    poses.turn(entity, fraction === 1 ? wanted : math.quatSlerp(wanted, quat.identity(other), wanted, fraction), false)
  }

  /** Points `front` along a direction with `top` leaning toward `up`, closing `fraction` of the gap. */
  face(
    entity: Entity,
    front: ReadonlyVec3,
    top: ReadonlyVec3,
    direction: ReadonlyVec3,
    fraction: number,
    up: ReadonlyVec3 = AXES['+y'],
  ): void {
    if (lengthOf(direction) < 1e-9) return
    const { wanted, other, poses } = this
    quat.multiply(
      wanted,
      math.quatLookAlong(wanted, direction, up),
      quat.conjugate(other, math.quatLookAlong(other, front, top)),
    )
    if (fraction < 1) math.quatSlerp(wanted, poses.rotation.read(other, entity), wanted, fraction)
    poses.setRotation(entity, wanted)
  }

  /** As `face`, but closes `fraction` of the gap in heading, in pitch and in roll, each the short way round. */
  track(entity: Entity, front: ReadonlyVec3, top: ReadonlyVec3, direction: ReadonlyVec3, fraction: number): void {
    if (fraction === 1 || lengthOf(direction) < 1e-9) {
      this.face(entity, front, top, direction, 1)
      return
    }
    const { wanted, other, poses, angles, vector: goal } = this
    math.quatLookAlong(wanted, direction, AXES['+y'])
    toAngles(goal, wanted)
    // These are the angles of the frame that `front` and `top` span, which never settles in gimbal lock.
    quat.multiply(wanted, poses.rotation.read(wanted, entity), math.quatLookAlong(other, front, top))
    toAngles(angles, wanted)
    for (let axis = 0; axis < 3; axis++) {
      const gap = goal[axis] - angles[axis]
      angles[axis] += (gap - Math.round(gap / FULL_TURN) * FULL_TURN) * fraction
    }
    fromAngles(wanted, angles)
    poses.setRotation(entity, quat.multiply(wanted, wanted, quat.conjugate(other, other)))
  }

  /**
   * Heads along a direction for one tick. A dynamic body or character gets `speed` as its horizontal velocity, and
   * with `level` a body loses its vertical one. Anything else moves `speed * dt`.
   */
  travel(entity: Entity, direction: ReadonlyVec3, speed: number, dt: number, level = false): void {
    const { dynamics, vector } = this
    const isDynamic = dynamics.isDynamic(entity)
    const walks = isDynamic || dynamics.isCharacter(entity)
    vec3.normalize(vector, vec3.set(vector, direction[0], walks ? 0 : direction[1], direction[2]))
    vec3.scale(vector, vector, walks ? speed : speed * dt)
    if (!walks) this.poses.move(entity, vector, false)
    else if (isDynamic && level) dynamics.setVelocity(entity, vector, false)
    else dynamics.walk(entity, vector[0], vector[2])
  }
}

/** A world's steering. */
export const steeringOf = perWorld('logic steering', (world) => new Steering(world))
