import type { Entity, World } from '@murmura/ecs-core'
import type { NumberArray } from '@murmura/ecs-core/base'
import { kitOf, type Members } from '@murmura/ecs-core/kit'
import type { Curve } from './curve.ts'
import type { Channel } from './track.ts'

/** A channel's columns in one world. */
export class Binding {
  readonly table: Members
  readonly curve: Curve
  readonly width: number
  private readonly columns: readonly NumberArray[]
  private readonly least: number
  private readonly most: number
  private readonly isWhole: boolean

  constructor(world: World, { component, fields, curve }: Channel) {
    const { type } = component.fields[fields[0]]
    this.table = kitOf(world).members(component)
    this.curve = curve
    this.width = fields.length
    this.columns = fields.map((name) => this.table.columns.byName[name].data)
    this.isWhole = type[0] !== 'f'
    const span = (1 << (Number(type.slice(1)) - 2)) * 4
    this.least = type[0] === 'i' ? -span / 2 : 0
    this.most = this.least + span - 1
  }

  read(out: Float64Array, entity: Entity): void {
    for (let part = 0; part < this.width; part++) out[part] = this.columns[part][entity]
  }

  /** Whole-number fields are rounded, and stop at their limits instead of wrapping. */
  write(entity: Entity, value: Float64Array): void {
    if (this.isWhole) this.columns[0][entity] = Math.min(this.most, Math.max(this.least, Math.round(value[0])))
    else for (let part = 0; part < this.width; part++) this.columns[part][entity] = value[part]
  }
}
