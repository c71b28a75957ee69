import type { Entity } from '../api/definition.ts'
import { Batch } from './batch.ts'
import type { Memory } from './memory.ts'

/** Makes a world's bitsets, and holds what they share: their size, the epoch, and whether a system is running. */
export class Bitsets {
  readonly memory: Memory
  readonly batch: Batch
  /** Rows in every column: the capacity plus the unused row 0, rounded up for SIMD. */
  readonly rows: number
  /** Words of a bitset in which a bit has ever been set, rounded up for SIMD. It only grows. */
  words = 4
  /** Advances when a system begins or ends, and whenever a query has looked outside one. */
  epoch = 1
  inSystem = false

  constructor(memory: Memory, capacity: number) {
    this.memory = memory
    this.batch = new Batch(memory)
    // The spare last bit lets run listing end every run inside the bitset.
    this.rows = Math.ceil((capacity + 2) / 128) * 128
  }

  /** A new, empty bitset with a bit for every row. */
  bitset(purpose: string): Int32Array {
    return this.memory.allocate(Int32Array, this.rows / 32, purpose)
  }

  /** Lets queries follow changes again, and freed ids be reused at once. */
  leaveSystem(): void {
    this.epoch++
    this.inSystem = false
  }

  /** Makes `words` reach past an id. */
  cover(id: Entity): void {
    if ((id + 1) >>> 5 >= this.words) this.words = (((id + 1) >>> 7) + 1) << 2
  }
}

/**
 * Which entities have something: one bit each. The first change inside a system sets a copy aside, and queries read
 * that copy until the system ends.
 */
export class MemberSet {
  /** The live bits. Call `touch` before writing them. */
  readonly bits: Int32Array
  protected readonly bitsets: Bitsets
  private readonly address: number
  private frozen: Int32Array | undefined = undefined
  private changedIn = 0
  private version = 0

  constructor(bitsets: Bitsets, purpose: string) {
    this.bitsets = bitsets
    this.bits = bitsets.bitset(purpose)
    this.address = this.bits.byteOffset
  }

  has(id: Entity): boolean {
    return (this.bits[id >>> 5] & (1 << id)) !== 0
  }

  /** Sets the bit, and nothing else: no defaults, listeners or bitecs. */
  mark(id: Entity): void {
    if (this.changedIn !== this.bitsets.epoch) this.touch()
    this.bits[id >>> 5] |= 1 << id
  }

  /** `mark` for each of some ids. */
  markMany(ids: Uint32Array, marked = true): void {
    this.markBatch(this.bitsets.batch.of(ids), marked)
  }

  markBatch({ address, count }: Batch, marked: boolean): void {
    this.touch()
    this.bitsets.memory.bits.putMasks(this.address, address, count, marked)
  }

  hasAny(ids: Uint32Array): boolean {
    return this.meets(this.bitsets.batch.of(ids))
  }

  meets({ address, count }: Batch): boolean {
    return this.version > 0 && this.bitsets.memory.bits.meetsMasks(this.address, address, count) !== 0
  }

  /** Clears the bit, and nothing else. */
  unmark(id: Entity): void {
    if (this.changedIn !== this.bitsets.epoch) this.touch()
    this.bits[id >>> 5] &= ~(1 << id)
  }

  /** Clears every bit, and nothing else. */
  unmarkAll(): void {
    this.touch()
    this.bitsets.memory.bits.fill(this.bits.byteOffset, 0, this.bitsets.words * 4)
  }

  /** Announces that `bits` is about to change. */
  touch(): void {
    const { bitsets } = this
    if (this.changedIn === bitsets.epoch) return
    if (bitsets.inSystem) {
      this.frozen ??= bitsets.bitset('the membership that a system began with')
      bitsets.memory.bits.copy(this.frozen.byteOffset, this.bits.byteOffset, bitsets.words * 4)
    }
    this.changedIn = bitsets.epoch
    this.version++
  }

  /** The address of the bits as queries see them. */
  get seenAddress(): number {
    return (this.isFrozen ? (this.frozen as Int32Array) : this.bits).byteOffset
  }

  /** A number that grows whenever what queries see changes. While it is 0, they see no members. */
  get seenVersion(): number {
    return this.isFrozen ? this.version - 1 : this.version
  }

  private get isFrozen(): boolean {
    return this.bitsets.inSystem && this.changedIn === this.bitsets.epoch
  }
}
