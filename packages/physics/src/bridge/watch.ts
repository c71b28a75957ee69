import type { AnyComponent, Entity } from '@murmura/ecs-core'
import type { Engine, Job, NumberArray } from '@murmura/ecs-core/internal'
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
  private readonly engine: Engine

  /** Watches the `watched` components of those who have `members`. */
  constructor(engine: Engine, link: AnyComponent, members: AnyComponent, watched: readonly AnyComponent[]) {
    const { tables, memory, frame } = engine
    const copies = tables.of(link).columns.byName
    this.engine = engine
    this.pairs = watched.flatMap((owner) =>
      tables.of(owner).columns.all.map(({ name, data, field }) => ({
        name,
        live: data,
        copy: copies[copyName(owner, name)].data,
        items: field.length,
      })),
    )
    this.changed = frame.bitset('the entities whose physics changed')
    const columns = new Watched(memory).reserve(this.pairs.length)
    for (const [index, { live, copy, items }] of this.pairs.entries()) {
      columns.at(index).write({ live, copy, rowBytes: items * live.BYTES_PER_ELEMENT })
    }
    this.table = new WatchTable(memory).write({
      members: tables.of(members).bits,
      result: this.changed,
      columns: columns.at(0).address,
      columnCount: this.pairs.length,
    })
    this.compare = memory.job(changesKernel, 'findChanges', WORDS_WORTH_A_THREAD)
  }

  /** A bitset of the members that have been written. */
  findChanges(): Int32Array {
    this.compare(0, this.engine.frame.words, this.table.address)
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
