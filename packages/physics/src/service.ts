import { type Entity, type RayHit, service, type Vector } from '@murmura/ecs-core'
import type { PushOptions } from './forces.ts'
import type { Cast, QueryFilter, RayBatch, ShapeFilter } from './queries/queries.ts'
import type { Shape } from './shapes/shape.ts'
import type { Quaternion } from './vectors.ts'

/**
 * Physics in one world. A vector's missing coordinates are 0. Pushing an entity that is in physics but is not a free
 * dynamic body does nothing.
 */
export interface Physics {
  /** The names of the collision layers, starting with `default`. */
  readonly layers: readonly string[]
  /** A copy of the gravity, in metres per second squared. */
  readonly gravity: Vector
  /** Changes the gravity, and wakes every body. */
  setGravity(gravity: Partial<Vector>): void

  /** Adds a force, in newtons, for the next step only. */
  applyForce(entity: Entity, force: Partial<Vector>, options?: PushOptions): void
  /** Adds a torque, in newton metres, for the next step only. */
  applyTorque(entity: Entity, torque: Partial<Vector>, options?: Pick<PushOptions, 'local'>): void
  /** Changes `Velocity` at once, by newton seconds. */
  applyImpulse(entity: Entity, impulse: Partial<Vector>, options?: PushOptions): void
  /** Changes `AngularVelocity` at once, by newton metre seconds. */
  applyAngularImpulse(entity: Entity, impulse: Partial<Vector>, options?: Pick<PushOptions, 'local'>): void
  /** Moves an entity without shoving anything on the way. Queries see it there at once. */
  teleport(entity: Entity, position: Partial<Vector>, rotation?: Quaternion): void
  /** A body's kilograms, whether given or worked out from its collider. */
  mass(entity: Entity): number
  /** A body's moments of inertia about its own axes. */
  inertia(entity: Entity): Vector

  /** Who touches an entity, or is inside it if it is a trigger, as of the last step and in ascending order. */
  touching(entity: Entity): Entity[]
  /** The nearest hit on a ray. One that starts inside a collider hits it at distance 0. */
  raycast(ray: Cast, filter?: QueryFilter): RayHit | undefined
  /** Every entity on a ray, nearest first. */
  raycastAll(ray: Cast, filter?: QueryFilter): RayHit[]
  /** Casts many rays into arrays, and returns how many hit. */
  raycastMany(batch: RayBatch, filter?: QueryFilter): number
  /** The first thing that a moving shape would meet. `distance` is how far the shape gets. */
  shapeCast(shape: Shape, path: Cast, filter?: ShapeFilter): RayHit | undefined
  /** The entities whose colliders overlap a shape, in ascending order. */
  overlap(shape: Shape, position: Partial<Vector>, filter?: ShapeFilter): Entity[]
}

/** The key for `world.use(Physics)`. */
export const Physics = service<Physics>('Physics', 'physics()')

/** `Physics.touching` into the caller's own array, for those who ask for many entities on every tick. It returns the count. */
export const Touching = service<(entity: Entity, found: Entity[]) => number>('Physics contacts', 'physics()')
