import type { Entity } from '@murmura/ecs-core'
import { lowestId } from '@murmura/ecs-core/base'

/**
 * One saved bit of each entity, held twice: in a bitset, so that a pass handles 32 entities in one operation, and in a
 * column, so that the world saves it. Only bits that change are written to the column.
 */
export class SavedBitset {
  readonly bits: Int32Array
  private readonly column: Uint32Array
  private readonly bit: number

  constructor(column: Uint32Array, index: number) {
    this.bits = new Int32Array(column.length / 32)
    this.column = column
    this.bit = 1 << index
  }

  has(entity: Entity): boolean {
    return (this.column[entity] & this.bit) !== 0
  }

  set(entity: Entity, on: boolean): void {
    this.column[entity] = on ? this.column[entity] | this.bit : this.column[entity] & ~this.bit
    this.load(entity)
  }

  /** Gives the entities of `among` in one word the bits of `value`. */
  write(word: number, value: number, among: number): void {
    const changed = (this.bits[word] ^ value) & among
    if (changed === 0) return
    const { column, bit } = this
    this.bits[word] ^= changed
    for (let rest = changed; rest !== 0; rest &= rest - 1) column[lowestId(word, rest)] ^= bit
  }

  /** Takes an entity's bit from the column. */
  load(entity: Entity): void {
    if (this.has(entity)) this.bits[entity >>> 5] |= 1 << entity
    else this.bits[entity >>> 5] &= ~(1 << entity)
  }
}
