import type { Entity } from '../api/definition.ts'
import type { AnyComponent, World } from '../api/world.ts'
import type { NumberArray } from '../base/plain-data.ts'
import { type Kit, kitOf } from './kit.ts'
import type { Members } from './parts.ts'

/** A component of numbers, such as `Position` or `Rotation`, read and written as arrays. A missing one reads as its default. */
export class VectorColumns {
  readonly members: Members
  private readonly columns: readonly NumberArray[]
  private readonly defaults: readonly number[]
  private readonly kit: Kit

  constructor(world: World, component: AnyComponent) {
    this.kit = kitOf(world)
    this.members = this.kit.members(component)
    this.columns = this.members.columns.all.map(({ data }) => data)
    this.defaults = this.members.columns.all.map(({ field }) => field.initial as number)
  }

  read(out: Float64Array, entity: Entity): Float64Array {
    const has = this.members.has(entity)
    for (let part = 0; part < this.columns.length; part++)
      out[part] = has ? this.columns[part][entity] : this.defaults[part]
    return out
  }

  /** Writes an entity's row, whether or not it has the component. */
  store(entity: Entity, value: ArrayLike<number>): void {
    for (let part = 0; part < this.columns.length; part++) this.columns[part][entity] = value[part]
  }

  /** Gives an entity the component, with these values. */
  write(entity: Entity, value: ArrayLike<number>): void {
    this.kit.add(entity, this.members)
    this.store(entity, value)
  }
}
