import type { AnyComponent, Entity } from '@murmura/ecs-core'
import type { NumberArray } from '@murmura/ecs-core/base'
import { comparisonOf, type Kit } from '@murmura/ecs-core/kit'
import { copyName } from './link.ts'

interface Pair {
  readonly name: string
  readonly live: NumberArray
  readonly copy: NumberArray
  readonly items: number
}

/** Notices writes to components by comparing their columns with the copies in a link. */
export class Watch {
  private readonly pairs: readonly Pair[]
  private readonly changed: Int32Array
  private readonly comparison: ReturnType<typeof comparisonOf>
  private readonly kit: Kit

  /** Watches the `watched` components of those who have `members`. */
  constructor(kit: Kit, link: AnyComponent, members: AnyComponent, watched: readonly AnyComponent[]) {
    const copies = kit.members(link).columns.byName
    this.kit = kit
    this.pairs = watched.flatMap((owner) =>
      kit.members(owner).columns.all.map(({ name, data, field }) => ({
        name,
        live: data,
        copy: copies[copyName(owner, name)].data,
        items: field.length,
      })),
    )
    this.changed = kit.bitset('the entities whose physics changed')
    const { bits } = kit.members(members)
    this.comparison = comparisonOf(kit.memory, this.pairs, { members: bits, seen: bits, differing: this.changed })
  }

  /** A bitset of the members that have been written. */
  findChanges(): Int32Array {
    this.comparison.job(0, this.kit.words, this.comparison.table.address)
    return this.changed
  }

  /** Whether one entity has been written: anywhere, or in one of the named fields. */
  differs(id: Entity, fields?: readonly string[]): boolean {
    for (const { name, live, copy, items } of this.pairs) {
      if (fields !== undefined && !fields.includes(name)) continue
      for (let at = id * items; at < (id + 1) * items; at++) if (live[at] !== copy[at]) return true
    }
    return false
  }

  /** Takes an entity's values as known to Rapier. */
  accept(id: Entity): void {
    for (const { live, copy, items } of this.pairs) {
      for (let at = id * items; at < (id + 1) * items; at++) copy[at] = live[at]
    }
  }
}
