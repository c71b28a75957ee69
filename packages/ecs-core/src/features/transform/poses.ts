import { quat, vec3 } from 'gl-matrix'
import type { Entity } from '../../api/definition.ts'
import type { AnyComponent } from '../../api/world.ts'
import type { Table } from '../../storage/table.ts'
import type { Tables } from '../../storage/tables.ts'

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

function readInto(out: Float64Array, table: Table, id: Entity): void {
  const { all } = table.columns
  const has = table.has(id)
  for (let axis = 0; axis < out.length; axis++)
    out[axis] = has ? all[axis].data[id] : (all[axis].field.initial as number)
}

function writeFrom(values: Float64Array, table: Table, id: Entity): void {
  for (let axis = 0; axis < values.length; axis++) table.columns.all[axis].data[id] = values[axis]
}

/** Reads and writes poses in three components. A missing component reads as its default. */
export class PoseColumns {
  readonly positions: Table
  private readonly rotations: Table
  private readonly scales: Table

  constructor(tables: Tables, position: AnyComponent, rotation: AnyComponent, scale: AnyComponent) {
    this.positions = tables.of(position)
    this.rotations = tables.of(rotation)
    this.scales = tables.of(scale)
  }

  read(id: Entity, pose: Pose): Pose {
    readInto(pose.position, this.positions, id)
    readInto(pose.rotation, this.rotations, id)
    readInto(pose.scale, this.scales, id)
    return pose
  }

  write(id: Entity, pose: Pose): void {
    writeFrom(pose.position, this.positions, id)
    writeFrom(pose.rotation, this.rotations, id)
    writeFrom(pose.scale, this.scales, id)
  }
}
