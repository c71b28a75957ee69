import type { Entity } from '../api/definition.ts'
import { lowestId } from '../base/bits.ts'
import type { Watcher } from '../memory/member-set.ts'
import type { Table } from './table.ts'

/** So many tables are quicker to test than to index. */
const SCANNED = 32

/**
 * Finds the tables of an entity without testing them all. The first few to get a member are always tested, as are the
 * populous. The rest are numbered, and each entity has two masks: of the low five bits of its tables' numbers, and of
 * the next five. The masks may also show tables that it has lost or never had.
 */
export class Holdings {
  /** What the last search found, up to the count that it returned. The order is not state: never let it decide anything. */
  readonly found: Table[] = []
  /** The tables that have ever had a member, in an order that is not state either. */
  readonly used: Table[] = []
  private readonly scanned: Table[] = []
  /** `scanned[n].bits`, so that the loop chases no pointers. */
  private readonly scannedBits: Int32Array[] = []
  private readonly numbered: (Table | undefined)[] = []
  private masks: Int32Array | undefined = undefined
  private readonly rows: number

  constructor(rows: number) {
    this.rows = rows
  }

  add(table: Table): void {
    let number = -1
    const watcher: Watcher = {
      joined: (id) => {
        if (this.scanned.length < SCANNED) return watcher.lostTrack()
        if (number < 0) {
          number = this.numbered.push(table) - 1
          this.used.push(table)
        }
        this.masks ??= new Int32Array(this.rows * 2)
        this.masks[id * 2] |= 1 << number
        this.masks[id * 2 + 1] |= 1 << (number >>> 5)
      },
      lostTrack: () => {
        table.unwatch(watcher)
        if (number >= 0) this.numbered[number] = undefined
        else this.used.push(table)
        this.scanned.push(table)
        this.scannedBits.push(table.bits)
      },
    }
    table.watch(watcher)
  }

  /** Finds the tables that an entity is in. */
  of(id: Entity): number {
    const { scannedBits, found, masks } = this
    const word = id >>> 5
    const bit = 1 << id
    let count = 0
    for (let index = 0; index < scannedBits.length; index++) {
      if ((scannedBits[index][word] & bit) !== 0) found[count++] = this.scanned[index]
    }
    if (masks === undefined) return count
    for (let at = count, end = this.addNumbered(masks[id * 2], masks[id * 2 + 1], count); at < end; at++) {
      if (found[at].has(id)) found[count++] = found[at]
    }
    return count
  }

  /** The tables that any of some entities may be in. */
  candidates(ids: Uint32Array): Table[] {
    const { masks } = this
    if (masks === undefined) return this.scanned
    let low = 0
    let high = 0
    for (let index = 0; index < ids.length; index++) {
      low |= masks[ids[index] * 2]
      high |= masks[ids[index] * 2 + 1]
    }
    const count = this.addNumbered(low, high, 0)
    return [...this.scanned, ...this.found.slice(0, count)]
  }

  /** Call when an entity is in no table. */
  forget(id: Entity): void {
    if (this.masks !== undefined) this.masks[id * 2] = this.masks[id * 2 + 1] = 0
  }

  private addNumbered(low: number, high: number, count: number): number {
    const { numbered, found } = this
    for (let highs = high; highs !== 0; highs &= highs - 1) {
      for (let lows = low; lows !== 0; lows &= lows - 1) {
        for (let number = lowestId(lowestId(0, highs), lows); number < numbered.length; number += 1024) {
          const table = numbered[number]
          if (table !== undefined) found[count++] = table
        }
      }
    }
    return count
  }
}
