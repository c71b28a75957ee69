import { type Entity, Velocity, type World } from '@murmura/ecs-core'
import { newVector, toPoint } from '@murmura/ecs-core/base'
import { VectorColumns } from '@murmura/ecs-core/kit'
import { AngularVelocity, Body, Character, Frozen, Physics, Suspended } from '@murmura/physics'
import type { ReadonlyVec3 } from 'gl-matrix'
import { perWorld } from '../per-world.ts'
import { type Poses, posesOf } from './poses.ts'

const LOCAL = { local: true }

/** Velocities and forces. Without physics, or on an entity that is no dynamic body, a force does nothing. */
export class Dynamics {
  /** In world axes. */
  readonly velocity: VectorColumns
  readonly spin: VectorColumns
  private readonly world: World
  private readonly poses: Poses
  private readonly vector = newVector()
  private readonly amount = { x: 0, y: 0, z: 0 }

  constructor(world: World) {
    this.world = world
    this.poses = posesOf(world)
    this.velocity = new VectorColumns(world, Velocity)
    this.spin = new VectorColumns(world, AngularVelocity)
  }

  /** Whether forces move the entity right now. */
  isDynamic(entity: Entity): boolean {
    const { world } = this
    if (!world.has(entity, Body) || world.has(entity, Frozen) || world.has(entity, Suspended)) return false
    return world.store(Body).type[entity] === Body.fields.type.code('dynamic') && !this.isCharacter(entity)
  }

  isCharacter(entity: Entity): boolean {
    return this.world.has(entity, Character)
  }

  setVelocity(entity: Entity, velocity: ReadonlyVec3, local: boolean): void {
    this.velocity.write(entity, local ? this.poses.toWorld(this.vector, entity, velocity) : velocity)
  }

  setSpin(entity: Entity, spin: ReadonlyVec3, local: boolean): void {
    this.spin.write(entity, local ? this.poses.toWorld(this.vector, entity, spin) : spin)
  }

  /** Acts for the next physics step. */
  applyForce(entity: Entity, force: ReadonlyVec3, local: boolean): void {
    if (this.isDynamic(entity))
      this.world.use(Physics).applyForce(entity, toPoint(this.amount, force), local ? LOCAL : undefined)
  }

  /** Acts for the next physics step. */
  applyTorque(entity: Entity, torque: ReadonlyVec3, local: boolean): void {
    if (this.isDynamic(entity))
      this.world.use(Physics).applyTorque(entity, toPoint(this.amount, torque), local ? LOCAL : undefined)
  }

  /** Sets the horizontal velocity, and keeps the vertical one. */
  walk(entity: Entity, x: number, z: number): void {
    const velocity = this.velocity.read(this.vector, entity)
    velocity[0] = x
    velocity[2] = z
    this.velocity.write(entity, velocity)
  }

  /** Has a character jump, if it stands on something. */
  jump(entity: Entity): void {
    if (this.isCharacter(entity)) this.world.store(Character).jump[entity] = 1
  }
}

/** A world's dynamics. */
export const dynamicsOf = perWorld('logic dynamics', (world) => new Dynamics(world))
