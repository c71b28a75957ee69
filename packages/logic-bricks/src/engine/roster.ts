import { type AnyComponent, type Entity, tag, type World } from '@murmura/ecs-core'
import { forEachId, lowestId } from '@murmura/ecs-core/base'
import { type Kit, type KitQuery, kitOf, type Members, Tracers } from '@murmura/ecs-core/kit'
import { SavedBitset } from './saved-bitset.ts'

/** Stops an entity's controllers and script components. Once it is removed, the entity enters its states afresh. */
export const LogicSuspended = tag('LogicSuspended')

/** The bit above the 30 states, which stands for controllers that are active in any of them. */
export const ANY_STATE = 1 << 30

/** Who has one brick set, in which states, and the bitsets that its bricks keep about them. */
export class Roster {
  readonly kit: Kit
  readonly table: Members
  /** The words of the bitsets that had members when this tick's sensors began. Passes visit only these. */
  readonly words: Int32Array
  wordCount = 0
  readonly state: Uint32Array
  /** They know a state by its bit, and a brick by its `node`. */
  readonly tracers = new Tracers()
  private readonly states: readonly SavedBitset[]
  private readonly savedBitsets: SavedBitset[] = []
  private readonly scratches: Int32Array[] = []
  private readonly query: KitQuery
  private calledAt = -1
  private readonly present: Int32Array
  private readonly suspended: Int32Array

  constructor(world: World, set: AnyComponent, stateCount: number) {
    const kit = kitOf(world)
    this.kit = kit
    this.table = kit.members(set)
    this.query = kit.query(set)
    this.suspended = kit.members(LogicSuspended).bits
    this.state = this.table.columns.store.state as Uint32Array
    this.states = Array.from({ length: stateCount }, (_, index) => new SavedBitset(this.state, index))
    this.words = new Int32Array(this.table.bits.length)
    this.present = this.scratch()
  }

  /** The next saved bit. */
  savedBitset(): SavedBitset {
    const index = this.savedBitsets.length
    this.savedBitsets.push(new SavedBitset(this.table.columns.store[`bits${index >> 5}`] as Uint32Array, index & 31))
    return this.savedBitsets[index]
  }

  /** A bitset that matters only within a tick. */
  scratch(): Int32Array {
    this.scratches.push(new Int32Array(this.table.bits.length))
    return this.scratches[this.scratches.length - 1]
  }

  /** Fixes who takes part in this tick. Call it first thing in a system. */
  call(): void {
    const { bits } = this.table
    if (this.query.version === this.calledAt) return
    this.calledAt = this.query.version
    this.wordCount = 0
    for (let word = 0; word < this.kit.words; word++) {
      this.present[word] = bits[word]
      if (bits[word] !== 0) this.words[this.wordCount++] = word
    }
  }

  /** Those of a word who take part in this tick and are still there. */
  live(word: number): number {
    return this.present[word] & this.table.bits[word]
  }

  /** Calls a brick's hook. What it throws fails the tick, but not the pass, and the result is then `undefined`. */
  attempt<Hooks, Argument, Result>(
    hooks: Hooks,
    hook: ((argument: Argument) => Result) | undefined,
    argument: Argument,
  ): Result | undefined {
    try {
      return hook?.call(hooks, argument)
    } catch (error) {
      this.kit.fail(error)
      return undefined
    }
  }

  /** Those among them who are in any of some states, and not suspended. */
  activeIn(mask: number, word: number): number {
    let inState = mask >= ANY_STATE ? -1 : 0
    if (inState === 0)
      for (let rest = mask; rest !== 0; rest &= rest - 1) inState |= this.states[lowestId(0, rest)].bits[word]
    return inState & this.live(word) & ~this.suspended[word]
  }

  /** An entity's states with `ANY_STATE`, or none while it is suspended. */
  activeStates(entity: Entity): number {
    return (this.suspended[entity >>> 5] & (1 << entity)) === 0 ? this.state[entity] | ANY_STATE : 0
  }

  setState(entity: Entity, mask: number): void {
    const changed = (this.state[entity] ^ mask) & ((1 << this.states.length) - 1)
    this.state[entity] ^= changed
    for (let rest = changed; rest !== 0; rest &= rest - 1) {
      const bit = lowestId(0, rest)
      this.states[bit].load(entity)
      if (this.tracers.any) this.tracers.tell(entity, bit, mask & (1 << bit) ? 'entered' : 'left')
    }
  }

  /** Tells tracers of the pulses that a brick sends or gets in one word. */
  trace(node: number, word: number, positive: number, negative: number): void {
    this.tracers.tellBlock(word, negative, node, 'negative')
    this.tracers.tellBlock(word, positive, node, 'positive')
  }

  /** Takes a new member's bits from its columns. It takes part from the next sensor pass on. */
  admit(entity: Entity): void {
    this.present[entity >>> 5] &= ~(1 << entity)
    for (let index = 0; index < this.states.length; index++) this.states[index].load(entity)
    for (let index = 0; index < this.savedBitsets.length; index++) this.savedBitsets[index].load(entity)
  }

  /** Rebuilds every bitset from the columns. */
  reload(): void {
    this.calledAt = -1
    for (const bits of this.scratches) bits.fill(0, 0, this.kit.words)
    for (const entity of this.members()) this.admit(entity)
  }

  members(): Entity[] {
    const members: Entity[] = []
    forEachId(this.table.bits, this.kit.words, (entity) => members.push(entity))
    return members
  }
}
