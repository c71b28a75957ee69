import type { AnyComponent, Entity } from '@murmura/ecs-core'
import type { NumberArray } from '@murmura/ecs-core/base'
import type { Job, Kit } from '@murmura/ecs-core/kit'
import changesKernel, { Watched, WatchTable } from '../generated/changes.generated.ts'
import { copyName } from './link.ts'

const WORDS_WORTH_A_THREAD = 2048

interface Pair {
  readonly name: string
  readonly live: NumberArray
  readonly copy: NumberArray
  readonly items: number
}

/** Notices writes to components by comparing their columns with the copies in a link. */
export class Watch {
  private readonly pairs: readonly Pair[]
  private readonly table: WatchTable
  private readonly changed: Int32Array
  private readonly compare: Job
  private readonly kit: Kit

  /** Watches the `watched` components of those who have `members`. */
  constructor(kit: Kit, link: AnyComponent, members: AnyComponent, watched: readonly AnyComponent[]) {
    const { memory } = kit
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
    const columns = new Watched(memory).reserve(this.pairs.length)
    for (const [index, { live, copy, items }] of this.pairs.entries()) {
      columns.at(index).write({ live, copy, rowBytes: items * live.BYTES_PER_ELEMENT })
    }
    this.table = new WatchTable(memory).write({
      members: kit.members(members).bits,
      result: this.changed,
      columns: columns.at(0).address,
      columnCount: this.pairs.length,
    })
    this.compare = memory.job(changesKernel, 'findChanges', WORDS_WORTH_A_THREAD)
  }

  /** A bitset of the members that have been written. */
  findChanges(): Int32Array {
    this.compare(0, this.kit.words, this.table.address)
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
