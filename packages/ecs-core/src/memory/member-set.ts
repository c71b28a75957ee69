import type { Entity } from '../api/definition.ts'
import { lowestId } from '../base/bits.ts'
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

/** An index that must know who may have joined a set. */
export interface Watcher {
  joined(id: Entity): void
  /** Anybody may have: too many joined to tell of each, or someone is writing the bits. */
  lostTrack(): void
}

/** Telling of fewer members than this is cheap in a world of any size. */
const FEW_MEMBERS = 1024
/** The longest list of runs that is worth keeping. */
const FEW_RUNS = 256
const NO_RUNS = new Uint32Array(0)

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
  private notedRuns: Uint32Array = NO_RUNS
  private notedAt = 0
  private watchers: readonly Watcher[] | undefined = undefined

  constructor(bitsets: Bitsets, purpose: string) {
    this.bitsets = bitsets
    this.bits = bitsets.bitset(purpose)
    this.address = this.bits.byteOffset
  }

  has(id: Entity): boolean {
    return (this.bits[id >>> 5] & (1 << id)) !== 0
  }

  /** The members as start and end pairs, if they have not changed since `noteRuns`. Do not write to it. */
  get knownRuns(): Uint32Array | undefined {
    return this.version === this.notedAt ? this.notedRuns : undefined
  }

  /** Keeps the present members' runs, so that snapshots and restores need not read a sparse bitset. */
  noteRuns(runs: Uint32Array): void {
    if (runs.length > FEW_RUNS || this.bitsets.inSystem) return
    this.notedRuns = runs.length === 0 ? NO_RUNS : runs.slice()
    this.notedAt = this.version
    this.changedIn = 0
  }

  /** Whether the members are known to be these. If so, it counts as a change, since the ids may now mean other entities. */
  keepIfSame(runs: Uint32Array): boolean {
    const known = this.knownRuns
    if (known?.length !== runs.length) return false
    for (let at = 0; at < runs.length; at++) if (known[at] !== runs[at]) return false
    this.notedAt = ++this.version
    return true
  }

  watch(watcher: Watcher): void {
    this.watchers = [...(this.watchers ?? []), watcher]
  }

  unwatch(watcher: Watcher): void {
    const rest = this.watchers?.filter((each) => each !== watcher)
    this.watchers = rest?.length ? rest : undefined
  }

  /** Sets the bit, and nothing else: no defaults, listeners or bitecs. */
  mark(id: Entity): void {
    if (this.changedIn !== this.bitsets.epoch) this.change()
    this.bits[id >>> 5] |= 1 << id
    if (this.watchers !== undefined) this.tell(id)
  }

  /** `mark` for each of some ids. */
  markMany(ids: Uint32Array, marked = true): void {
    this.markBatch(this.bitsets.batch.of(ids), marked)
  }

  markBatch({ address, count, masks }: Batch, marked: boolean): void {
    this.change()
    this.bitsets.memory.bits.putMasks(this.address, address, count, marked)
    if (!marked || !this.tellsOfEach(count * 32)) return
    for (let at = 0; at < count * 2; at += 2) {
      for (let rest = masks[at + 1]; rest !== 0; rest &= rest - 1) this.tell(lowestId(masks[at] >>> 2, rest))
    }
  }

  /** `touch` for a caller that will set only the bits of some runs, which hold `count` ids. */
  expectRuns(runs: Uint32Array, count: number): void {
    this.change()
    if (!this.tellsOfEach(count)) return
    for (let at = 0; at < runs.length; at += 2) for (let id = runs[at]; id < runs[at + 1]; id++) this.tell(id)
  }

  hasAny(ids: Uint32Array): boolean {
    return this.meets(this.bitsets.batch.of(ids))
  }

  meets({ address, count }: Batch): boolean {
    return this.knownRuns !== NO_RUNS && this.bitsets.memory.bits.meetsMasks(this.address, address, count) !== 0
  }

  /** Clears the bit, and nothing else. */
  unmark(id: Entity): void {
    if (this.changedIn !== this.bitsets.epoch) this.change()
    this.bits[id >>> 5] &= ~(1 << id)
  }

  /** Clears every bit, and nothing else. */
  unmarkAll(): void {
    if (this.knownRuns === NO_RUNS) return
    this.change()
    this.bitsets.memory.bits.fill(this.bits.byteOffset, 0, this.bitsets.words * 4)
    this.noteRuns(NO_RUNS)
  }

  /** Announces that `bits` is about to change. */
  touch(): void {
    this.change()
    if (this.watchers !== undefined) for (const watcher of this.watchers) watcher.lostTrack()
  }

  private tell(id: Entity): void {
    const { watchers } = this
    if (watchers !== undefined) for (let at = 0; at < watchers.length; at++) watchers[at].joined(id)
  }

  /** Whether watchers are to hear of so many newcomers one by one. If not, they have been told. */
  private tellsOfEach(count: number): boolean {
    if (this.watchers === undefined) return false
    if (count < Math.max(FEW_MEMBERS, this.bitsets.words)) return true
    this.touch()
    return false
  }

  private change(): void {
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
