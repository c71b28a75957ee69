import type { Entity } from '../../api/definition.ts'
import type { Query } from '../../api/query.ts'
import { IdList } from '../../memory/id-list.ts'
import type { Bitsets } from '../../memory/member-set.ts'
import type { Changes } from './changes.ts'
import type { Filter } from './filter.ts'
import { Turns } from './turns.ts'

/** A listing of a query, redone only when its membership has changed. */
class Listing {
  private readonly list: IdList
  private readonly asRuns: boolean
  private version = -1
  private copy: Uint32Array | undefined = undefined

  constructor(bitsets: Bitsets, asRuns: boolean) {
    this.list = new IdList(bitsets)
    this.asRuns = asRuns
  }

  inPlace(bits: Int32Array, version: number): Uint32Array {
    if (this.version === version) return this.list.view
    this.version = version
    this.copy = undefined
    return this.asRuns ? this.list.listRuns(bits) : this.list.listIds(bits)
  }

  copied(bits: Int32Array, version: number): Uint32Array {
    const view = this.inPlace(bits, version)
    this.copy ??= view.slice()
    return this.copy
  }
}

/** A query, with the access that kernels need. */
export class BitsetQuery implements Query {
  readonly filter: Filter
  private readonly bitsets: Bitsets
  private readonly changes: Changes
  private readonly result: Int32Array
  private readonly idListing: Listing
  private readonly runListing: Listing
  private turns: Turns | undefined = undefined
  private checkedIn = 0
  private resultVersion = -1
  private matches = -1

  constructor(bitsets: Bitsets, filter: Filter, changes: Changes) {
    this.bitsets = bitsets
    this.filter = filter
    this.changes = changes
    this.result = bitsets.bitset('a query')
    this.idListing = new Listing(bitsets, false)
    this.runListing = new Listing(bitsets, true)
  }

  get count(): number {
    const bits = this.bits()
    if (this.matches < 0) this.matches = this.bitsets.memory.bits.count(bits.byteOffset, this.bitsets.words)
    return this.matches
  }

  /** A number that differs whenever the membership may. */
  get version(): number {
    this.bits()
    return this.resultVersion
  }

  /** The members as a bitset in the world's memory; `bitsets.words` of it are in use. Its address never changes. */
  bits(): Int32Array {
    if (this.checkedIn !== this.bitsets.epoch) this.refresh()
    return this.result
  }

  ids(): Uint32Array {
    return this.bitsets.inSystem ? this.idsInPlace() : this.idListing.copied(this.bits(), this.resultVersion)
  }

  [Symbol.iterator](): Iterator<Entity> {
    return this.ids()[Symbol.iterator]()
  }

  /** The ids in the world's memory, for kernels, also outside a system. */
  idsInPlace(): Uint32Array {
    return this.idListing.inPlace(this.bits(), this.resultVersion)
  }

  ranges(): Uint32Array {
    return this.bitsets.inSystem ? this.rangesInPlace() : this.runListing.copied(this.bits(), this.resultVersion)
  }

  /** The ranges in the world's memory, for kernels, also outside a system. */
  rangesInPlace(): Uint32Array {
    return this.runListing.inPlace(this.bits(), this.resultVersion)
  }

  inTurns(turns: number): Uint32Array {
    this.turns ??= new Turns(this.bitsets, this.changes.clock)
    return this.turns.of(this.bits(), turns)
  }

  first(): Entity | undefined {
    return this.rangesInPlace()[0]
  }

  has(entity: Entity): boolean {
    if (entity >>> 0 !== entity) return false
    return this.bitsets.inSystem ? (this.bits()[entity >>> 5] & (1 << entity)) !== 0 : this.filter.test(entity)
  }

  entered(): Uint32Array {
    return this.changes.of(this).entered
  }

  exited(): Uint32Array {
    return this.changes.of(this).exited
  }

  private refresh(): void {
    const { bitsets } = this
    // Outside a system, a new epoch makes the next change count as one.
    if (bitsets.inSystem) this.checkedIn = bitsets.epoch
    else bitsets.epoch++
    const version = this.filter.version()
    if (version === this.resultVersion) return
    this.resultVersion = version
    this.matches = -1
    const address = this.result.byteOffset
    const found = this.filter.evaluate(address, 0)
    if (found !== address) bitsets.memory.bits.copy(address, found, bitsets.words * 4)
  }
}
