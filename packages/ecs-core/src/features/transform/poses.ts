import { quat, vec3 } from 'gl-matrix'
import type { Entity } from '../../api/definition.ts'
import type { AnyComponent, World } from '../../api/world.ts'
import { VectorColumns } from '../../kit/vector-columns.ts'

/** A position, rotation and scale in 64 bits. Scale is per axis, so there is no shear. */
export class Pose {
  readonly position = new Float64Array(3)
  readonly rotation = new Float64Array(4)
  readonly scale = new Float64Array(3)

  /** Turns this pose from one relative to `parent` into one in the world. */
  leave(parent: Pose): void {
    const { position, rotation, scale } = this
    vec3.multiply(position, position, parent.scale)
    vec3.transformQuat(position, position, parent.rotation)
    vec3.add(position, position, parent.position)
    quat.multiply(rotation, parent.rotation, rotation)
    vec3.multiply(scale, scale, parent.scale)
  }

  /** Turns this pose from one in the world into one relative to `parent`. */
  enter(parent: Pose): void {
    const { position, rotation, scale } = this
    const unturn = quat.conjugate([0, 0, 0, 1], parent.rotation)
    const unscale = parent.scale.map((factor) => (factor === 0 ? 1 : 1 / factor))
    vec3.subtract(position, position, parent.position)
    vec3.transformQuat(position, position, unturn)
    vec3.multiply(position, position, unscale)
    quat.multiply(rotation, unturn, rotation)
    vec3.multiply(scale, scale, unscale)
  }
}

/** Reads and writes poses in three components. A missing component reads as its default. */
export class PoseColumns {
  readonly positions: VectorColumns
  private readonly rotations: VectorColumns
  private readonly scales: VectorColumns

  constructor(world: World, position: AnyComponent, rotation: AnyComponent, scale: AnyComponent) {
    this.positions = new VectorColumns(world, position)
    this.rotations = new VectorColumns(world, rotation)
    this.scales = new VectorColumns(world, scale)
  }

  read(id: Entity, pose: Pose): Pose {
    this.positions.read(pose.position, id)
    this.rotations.read(pose.rotation, id)
    this.scales.read(pose.scale, id)
    return pose
  }

  write(id: Entity, pose: Pose): void {
    this.positions.store(id, pose.position)
    this.rotations.store(id, pose.rotation)
    this.scales.store(id, pose.scale)
  }
}
