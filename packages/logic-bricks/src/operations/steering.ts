import { type Entity, math, type World } from '@murmura/ecs-core'
import { quat, type ReadonlyVec3, vec3 } from 'gl-matrix'
import { perWorld } from '../per-world.ts'
import { type Dynamics, dynamicsOf } from './dynamics.ts'
import { type Poses, posesOf } from './poses.ts'
import { AXES, lengthOf, newQuaternion, newVector } from './vectors.ts'

/** Aims entities and sends them along. Directions are in world axes, and may have any length. */
export class Steering {
  private readonly poses: Poses
  private readonly dynamics: Dynamics
  private readonly vector = newVector()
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
