import {
  type Entity,
  LocalPosition,
  LocalRotation,
  math,
  type Part,
  Position,
  Rotation,
  Scale,
  type World,
} from '@murmura/ecs-core'
import { newQuaternion, newVector, pointOf } from '@murmura/ecs-core/base'
import { type Kit, kitOf, type Placer, transformsOf, VectorColumns } from '@murmura/ecs-core/kit'
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix'
import { perWorld } from '../per-world.ts'

/** Places and turns plain entities, children and bodies alike. Descendants follow at once. */
export class Poses {
  /** In world space. Write through `setPosition` and `setRotation`. */
  readonly position: VectorColumns
  readonly rotation: VectorColumns
  readonly scale: VectorColumns
  private readonly localPosition: VectorColumns
  private readonly localRotation: VectorColumns
  private readonly transforms: Placer
  private readonly hierarchy: Kit['hierarchy']
  private readonly place = newVector()
  private readonly step = newVector()
  private readonly other = newVector()
  private readonly facing = newQuaternion()
  private readonly frame = newQuaternion()

  constructor(world: World) {
    this.position = new VectorColumns(world, Position)
    this.rotation = new VectorColumns(world, Rotation)
    this.scale = new VectorColumns(world, Scale)
    this.localPosition = new VectorColumns(world, LocalPosition)
    this.localRotation = new VectorColumns(world, LocalRotation)
    this.transforms = transformsOf(world)
    this.hierarchy = kitOf(world).hierarchy
  }

  /** Turns a vector from an entity's own axes into the world's. */
  toWorld(out: Float64Array, entity: Entity, vector: ReadonlyVec3): Float64Array {
    vec3.transformQuat(out, vector, this.rotation.read(this.frame, entity))
    return out
  }

  /** Turns a vector from the world's axes into an entity's own. */
  toLocal(out: Float64Array, entity: Entity, vector: ReadonlyVec3): Float64Array {
    vec3.transformQuat(out, vector, quat.conjugate(this.frame, this.rotation.read(this.frame, entity)))
    return out
  }

  /** The offset from an entity to another. */
  offset(out: Float64Array, from: Entity, to: Entity): Float64Array {
    vec3.subtract(out, this.position.read(out, to), this.position.read(this.other, from))
    return out
  }

  /** The position relative to the parent, or to the world without one. */
  relativePosition(out: Float64Array, entity: Entity): Float64Array {
    return (this.follows(entity) ? this.localPosition : this.position).read(out, entity)
  }

  setRelativePosition(entity: Entity, place: ReadonlyVec3): void {
    this.commit(entity, this.follows(entity) ? this.localPosition : this.position, place)
  }

  /** The rotation relative to the parent, or to the world without one. */
  relativeRotation(out: Float64Array, entity: Entity): Float64Array {
    return (this.follows(entity) ? this.localRotation : this.rotation).read(out, entity)
  }

  setPosition(entity: Entity, place: ReadonlyVec3): void {
    vec3.copy(this.place, place)
    if (this.follows(entity)) {
      const parent = this.hierarchy.parent(entity)
      vec3.subtract(this.place, this.place, this.position.read(this.other, parent))
      this.toLocal(this.place, parent, this.place)
      this.scale.read(this.other, parent)
      for (let axis = 0; axis < 3; axis++) this.place[axis] /= this.other[axis] || 1
    }
    this.setRelativePosition(entity, this.place)
  }

  setRotation(entity: Entity, rotation: ReadonlyQuat): void {
    const { facing, frame } = this
    const follows = this.follows(entity)
    quat.normalize(facing, rotation)
    if (follows)
      quat.multiply(facing, quat.conjugate(frame, this.rotation.read(frame, this.hierarchy.parent(entity))), facing)
    this.commit(entity, follows ? this.localRotation : this.rotation, facing)
  }

  /** Moves by a step, in the entity's own axes or the world's. */
  move(entity: Entity, step: ReadonlyVec3, local: boolean): void {
    const inWorld = local ? this.toWorld(this.step, entity, step) : step
    this.setPosition(entity, vec3.add(this.place, this.position.read(this.place, entity), inWorld))
  }

  /** Turns by a rotation, about the entity's own axes or the world's. */
  turn(entity: Entity, by: ReadonlyQuat, local: boolean): void {
    const now = this.rotation.read(this.facing, entity)
    this.setRotation(entity, local ? quat.multiply(now, now, by) : quat.multiply(now, by, now))
  }

  turnAbout(entity: Entity, axis: ReadonlyVec3, radians: number, local: boolean): void {
    this.turn(entity, math.quatFromAxisAngle(this.frame, axis, radians), local)
  }

  /** The parts that put a new entity where this one is. */
  partsOf(entity: Entity): Part[] {
    const [x, y, z, w] = this.rotation.read(this.frame, entity)
    return [Position(pointOf(this.position.read(this.place, entity))), Rotation({ x, y, z, w })]
  }

  /** Of the 32 entities from `word * 32` on, those that have a Position and no family, so columns can be written as they are. */
  loners(word: number): number {
    return this.position.members.bits[word] & ~(this.hierarchy.table?.bits[word] ?? 0)
  }

  private follows(entity: Entity): boolean {
    return this.localPosition.members.has(entity) && this.hierarchy.parent(entity) !== 0
  }

  private commit(entity: Entity, columns: VectorColumns, value: ArrayLike<number>): void {
    columns.write(entity, value)
    if (!this.hierarchy.involves(entity)) return
    if (this.follows(entity)) this.transforms.place(entity)
    this.transforms.placeDescendants(entity)
  }
}

/** A world's poses. */
export const posesOf = perWorld('logic poses', (world) => new Poses(world))
