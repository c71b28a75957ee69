import type { Entity, EntityRef } from '../../api/definition.ts'
import type { Pair } from '../../api/world.ts'
import { countBelow } from '../../base/sorted.ts'
import type { Bitsets } from '../../memory/member-set.ts'
import type { Filter } from '../../storage/query/filter.ts'
import type { Sorter } from '../sorter.ts'
import type { Pairs } from './pairs.ts'

function includes(sorted: Uint32Array, id: Entity): boolean {
  return sorted[countBelow(sorted, id)] === id
}

/** Those that point at one target. It stays with that entity, and never passes to the next holder of its id. */
export class PairFilter implements Filter {
  private readonly ref: EntityRef
  private listed: Uint32Array | undefined = undefined
  private listedAt = 0
  private readonly bitsets: Bitsets
  private readonly pairs: Pairs
  private readonly sorter: Sorter

  constructor(bitsets: Bitsets, pairs: Pairs, target: Entity | EntityRef, sorter: Sorter) {
    this.bitsets = bitsets
    this.pairs = pairs
    this.sorter = sorter
    this.ref = pairs.refOf(target) || pairs.journal.lastRef(target)
  }

  /** The pair, with the ref for its target. */
  get term(): Pair {
    return { role: 'pair', relation: this.pairs.relation, target: this.ref, values: {} }
  }

  get key(): string {
    return `${this.pairs.table.key} of ${this.ref}`
  }

  version(): number {
    return this.pairs.journal.seenVersion
  }

  /** The sources as queries see them, ascending. */
  ids(): Uint32Array {
    const { pairs, ref } = this
    if (this.listedAt !== this.version())
      this.listed = this.sorter.sorted(pairs.journal.rewind(ref, pairs.sources(ref)))
    this.listedAt = this.version()
    return this.listed as Uint32Array
  }

  /** Whether an entity is one of `ids`. */
  has(id: Entity): boolean {
    return this.pairs.journal.isFrozen ? includes(this.ids(), id) : this.test(id)
  }

  test(id: Entity): boolean {
    return this.pairs.slotOf(id, this.ref) >= 0
  }

  evaluate(scratch: number): number {
    const { memory, batch, words } = this.bitsets
    const { address, count } = batch.of(this.ids())
    memory.bits.fill(scratch, 0, words * 4)
    memory.bits.putMasks(scratch, address, count, true)
    return scratch
  }
}
