import type { NumberArray } from '@murmura/ecs-core/base'
import type { Kit, KitQuery } from '@murmura/ecs-core/kit'
import type { FieldOrigin } from '../system/origins.ts'
import type { Plan } from '../system/plan.ts'
import { Effects } from './effects.ts'
import { Neighbours, roomFor } from './neighbours.ts'

/** What a system has in one world, whether it runs compiled or as JavaScript. */
export class Surroundings {
  readonly kit: Kit
  readonly plan: Plan
  readonly query: KitQuery
  readonly near: readonly Neighbours[]
  readonly lookups: readonly KitQuery[]
  readonly effects: Effects
  private readonly copies: { readonly column: NumberArray; readonly before: NumberArray }[] = []

  constructor(kit: Kit, plan: Plan) {
    this.kit = kit
    this.plan = plan
    this.query = kit.query(...plan.terms)
    this.near = plan.near.map((set) => new Neighbours(kit, set))
    this.lookups = plan.lookups.map(({ terms }) => kit.query(...terms))
    this.effects = new Effects(kit, plan, this.query)
  }

  column({ component, field }: FieldOrigin): NumberArray {
    return this.kit.members(component).columns.byName[field].data
  }

  /** A copy of a column, which is from now on made before each run. */
  before(column: NumberArray): NumberArray {
    const known = this.copies.find((each) => each.column === column)
    if (known) return known.before
    const before = roomFor(this.kit, column, `a copy for ${this.plan.name}`)
    this.copies.push({ column, before })
    return before
  }

  /** Takes note of the other entities as they are now. */
  refresh(): void {
    const { kit } = this
    for (const set of this.near) set.refresh()
    for (const lookup of this.lookups) lookup.bits()
    for (const { column, before } of this.copies) {
      const rowBytes = column.byteLength / kit.rows
      kit.memory.bits.copy(before.byteOffset, column.byteOffset, rowBytes * kit.words * 32)
    }
  }
}
