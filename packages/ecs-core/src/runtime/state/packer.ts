import type { ArrayType, NumberArray } from '../../base/plain-data.ts'
import { IdList } from '../../memory/id-list.ts'
import type { Bitsets, MemberSet } from '../../memory/member-set.ts'
import type { Memory } from '../../memory/memory.ts'
import type { Column } from '../../storage/column.ts'
import type { ArenaList } from '../../storage/list.ts'
import type { ByteStore } from './byte-store.ts'
import { type ColumnImage, countInRuns } from './image.ts'

const FEW_ITEMS = 8

/** Moves the rows of one set of entities between columns and packed arrays. `select` or `load` chooses the set. */
export class Packer {
  /** The chosen runs. If there are several, they are in the world's memory. */
  private runs: Uint32Array
  private count = 0
  private loadedRuns: Uint32Array
  private staging: Uint8Array
  private readonly runList: IdList
  private readonly bitsets: Bitsets
  private readonly memory: Memory

  constructor(bitsets: Bitsets) {
    this.bitsets = bitsets
    this.memory = bitsets.memory
    this.runList = new IdList(bitsets)
    this.runs = this.runList.view
    this.loadedRuns = this.runs
    this.staging = this.memory.allocate(Uint8Array, 0, 'a snapshot')
  }

  /** Chooses the members of a bitset, and returns their runs until the next choice. */
  select(bits: Int32Array): Uint32Array {
    this.runs = this.runList.listRuns(bits)
    this.count = countInRuns(this.runs)
    return this.runs
  }

  /** `select` for a set that may know its runs. */
  selectMembers(set: MemberSet): Uint32Array {
    const known = set.knownRuns
    if (known === undefined) set.noteRuns(this.select(set.bits))
    else this.choose(known)
    return this.runs
  }

  /** Chooses runs, and makes them a set's members. */
  loadMembers(runs: Uint32Array, set: MemberSet): void {
    if (set.keepIfSame(runs)) {
      this.choose(runs)
      return
    }
    set.unmarkAll()
    set.expectRuns(runs, countInRuns(runs))
    this.load(runs, set.bits)
    set.noteRuns(runs)
  }

  /** Chooses runs, and sets their bits in an empty bitset. */
  load(runs: Uint32Array, bits: Int32Array): void {
    this.copyIn(runs)
    if (runs.length > 0) this.bitsets.cover(runs[runs.length - 1] - 1)
    this.memory.bits.setRuns(bits.byteOffset, this.runs.byteOffset, runs.length)
  }

  pack<A extends NumberArray>(column: A, width: number, store: ByteStore): A {
    const { runs } = this
    if (runs.length === 2) return store.copy(column.subarray(runs[0] * width, runs[1] * width) as A)
    const staged = this.stage(column, width)
    this.move(column, width, staged, false)
    return store.copy(staged)
  }

  unpack(column: NumberArray, width: number, values: NumberArray): void {
    const { runs } = this
    if (runs.length === 2) {
      const start = runs[0] * width
      // On shared memory, `set` is a call into the engine that a few items do not repay.
      if (values.length > FEW_ITEMS) column.set(values, start)
      else for (let at = 0; at < values.length; at++) column[start + at] = values[at]
      return
    }
    const staged = this.stage(column, width)
    staged.set(values)
    this.move(column, width, staged, true)
  }

  packColumn({ list, data, field }: Column, store: ByteStore): ColumnImage {
    if (list === undefined) return { values: this.pack(data, field.length, store), lengths: undefined }
    const lengths = this.pack(list.lengths, 1, store)
    const { items } = list
    const values = store.take(
      items.constructor as ArrayType,
      lengths.reduce((sum, length) => sum + length, 0),
    )
    let next = 0
    this.visit((id) => {
      for (let at = list.start(id), end = at + list.lengths[id]; at < end; at++) values[next++] = items[at]
    })
    return { values, lengths }
  }

  unpackList(list: ArenaList, values: NumberArray, lengths: Uint32Array): void {
    let member = 0
    let next = 0
    this.visit((id) => {
      list.setLength(id, lengths[member++])
      for (let at = list.start(id), end = at + list.lengths[id]; at < end; at++) list.items[at] = values[next++]
    })
  }

  /** Visits the chosen entities. */
  visit(visitor: (id: number) => void): void {
    const { runs } = this
    for (let at = 0; at < runs.length; at += 2) for (let id = runs[at]; id < runs[at + 1]; id++) visitor(id)
  }

  /** A single run needs no kernel, and so no copy in the world's memory. */
  private choose(runs: Uint32Array): void {
    if (runs.length !== 2) this.copyIn(runs)
    else {
      this.runs = runs
      this.count = runs[1] - runs[0]
    }
  }

  private copyIn(runs: Uint32Array): void {
    this.loadedRuns = this.memory.atLeast(this.loadedRuns, runs.length, 'a snapshot')
    this.loadedRuns.set(runs)
    this.runs = this.loadedRuns.subarray(0, runs.length)
    this.count = countInRuns(runs)
  }

  private move(column: NumberArray, width: number, staged: NumberArray, unpacks: boolean): void {
    const { runs } = this
    const rowBytes = width * column.BYTES_PER_ELEMENT
    this.memory.bits.packRuns(column.byteOffset, rowBytes, runs.byteOffset, runs.length, staged.byteOffset, unpacks)
  }

  private stage<A extends NumberArray>(column: A, width: number): A {
    const length = this.count * width
    this.staging = this.memory.atLeast(this.staging, length * column.BYTES_PER_ELEMENT, 'a snapshot')
    return new (column.constructor as ArrayType<A>)(this.staging.buffer, this.staging.byteOffset, length)
  }
}
