import type { Entity } from '@murmura/ecs-core'
import { lowestId, MurmuraError } from '@murmura/ecs-core/base'
import type { Actuator, ActuatorHooks, BrickSite } from '../brick.ts'
import type { Roster } from './roster.ts'
import type { SavedBitset } from './saved-bitset.ts'

/** How many saved bits an actuator takes. */
export const ACTUATOR_BITS = 4

/** One actuator over all the entities of its set: it merges their pulses and applies the effect. */
export class ActuatorPass {
  readonly brick: Actuator<string>
  readonly hooks: ActuatorHooks
  readonly on: SavedBitset
  /** Who had a positive pulse on the last tick. It is kept only if a sensor watches. */
  readonly ran: SavedBitset
  isWatched = false
  /** This tick's pulses from the set's own logic controllers. */
  readonly positives: Int32Array
  readonly negatives: Int32Array
  /** Those for whom another entity's controller is active. */
  readonly held: Int32Array
  /** Its place in the set's diagram. */
  node = 0
  /** Pulses from anywhere else. They may come after the pass, so they are saved. */
  private readonly askedOn: SavedBitset
  private readonly askedOff: SavedBitset
  private readonly states: number
  private readonly roster: Roster

  constructor(roster: Roster, brick: Actuator<string>, states: number, site: BrickSite) {
    this.roster = roster
    this.brick = brick
    this.states = states
    this.on = roster.savedBitset()
    this.ran = roster.savedBitset()
    this.askedOn = roster.savedBitset()
    this.askedOff = roster.savedBitset()
    this.positives = roster.scratch()
    this.negatives = roster.scratch()
    this.held = roster.scratch()
    this.hooks = brick.spec.setup(site)
    if ((this.hooks?.run ?? this.hooks?.runBlock ?? this.hooks?.update) === undefined) {
      throw new MurmuraError(`${site.place}: its set-up must return an object with "run", "runBlock" or "update".`)
    }
  }

  /** Whether anything must happen when an entity loses the set while the actuator is on. */
  get needsRelease(): boolean {
    return this.hooks.update !== undefined || (this.brick.spec.continuous === true && this.hooks.stop !== undefined)
  }

  pulse(entity: Entity, positive: boolean): void {
    ;(positive ? this.askedOn : this.askedOff).set(entity, true)
  }

  run(): void {
    const { roster, positives, negatives, askedOn, askedOff } = this
    for (let index = 0; index < roster.wordCount; index++) {
      const word = roster.words[index]
      const live = roster.live(word)
      const positive = (positives[word] | askedOn.bits[word]) & live
      const negative = (negatives[word] | askedOff.bits[word]) & live
      const wasOn = this.on.bits[word] & live
      positives[word] = 0
      negatives[word] = 0
      // Cleared here and not after use, since a link may hold an entity of a word that is not yet on the roster.
      this.held[word] = 0
      if (this.isWatched) this.ran.write(word, positive, live)
      if ((positive | negative | wasOn) === 0) continue
      if (roster.tracers.any) roster.trace(this.node, word, positive, negative & ~positive)
      askedOn.write(word, 0, live)
      askedOff.write(word, 0, live)
      if (this.hooks.update === undefined) this.apply(word, positive, negative, wasOn)
      else this.update(word, positive, negative, wasOn)
    }
  }

  /** Hands a negative pulse to those for whom it is on without an active controller. */
  abandon(): void {
    const { roster, hooks, held } = this
    if (!this.brick.spec.continuous && hooks.update === undefined) return
    for (let index = 0; index < roster.wordCount; index++) {
      const word = roster.words[index]
      const left = this.on.bits[word] & roster.live(word) & ~held[word] & ~roster.activeIn(this.states, word)
      this.askedOff.write(word, left, left)
      if (hooks.abandon !== undefined) this.callEach(hooks.abandon, word, left)
    }
  }

  /** Turns it off for an entity that is losing the set. */
  release(entity: Entity): void {
    if (!this.on.has(entity)) return
    try {
      this.hooks.abandon?.(entity)
    } finally {
      if (this.hooks.update === undefined) this.hooks.stop?.(entity)
      else this.hooks.update(entity, false, true, true)
    }
  }

  /** `on` changes just before each `start` and `stop`, so that they come in pairs even if a hook despawns its entity. */
  private apply(word: number, positive: number, negative: number, wasOn: number): void {
    const { hooks, roster } = this
    const { continuous = false } = this.brick.spec
    const starting = positive & ~wasOn
    if (hooks.start !== undefined) this.callEach(hooks.start, word, starting, continuous)
    else if (continuous) this.on.write(word, starting, starting)
    const finished = this.runEach(word, (positive | (wasOn & ~negative)) & roster.live(word))
    const stopping = (negative & ~positive & (continuous ? wasOn : -1)) | (continuous ? finished : 0)
    if (hooks.stop !== undefined) this.callEach(hooks.stop, word, stopping, false)
    else this.on.write(word, 0, stopping & roster.live(word))
  }

  /** Applies the effect, and returns those for whom `run` gave false. */
  private runEach(word: number, running: number): number {
    const { hooks, roster } = this
    let finished = 0
    for (let rest = running; rest !== 0; rest = rest & (rest - 1) & roster.live(word)) {
      try {
        if (hooks.runBlock !== undefined) hooks.runBlock(word << 5, running)
        else if (hooks.run?.(lowestId(word, rest)) === false) finished |= rest & -rest
      } catch (error) {
        roster.kit.fail(error)
      }
      if (hooks.runBlock !== undefined) break
    }
    return finished
  }

  /** Calls a hook for those of `block` that are still there, after turning the actuator `on` or off for each. */
  private callEach(hook: (entity: Entity) => void, word: number, block: number, on?: boolean): void {
    const { roster } = this
    for (let rest = block & roster.live(word); rest !== 0; rest = rest & (rest - 1) & roster.live(word)) {
      if (on !== undefined) this.on.set(lowestId(word, rest), on)
      roster.attempt(this.hooks, hook, lowestId(word, rest))
    }
  }

  private update(word: number, positive: number, negative: number, wasOn: number): void {
    const { roster } = this
    for (let rest = positive | negative | wasOn; rest !== 0; rest = rest & (rest - 1) & roster.live(word)) {
      const bit = rest & -rest
      try {
        const on = this.hooks.update?.(
          lowestId(word, rest),
          (positive & bit) !== 0,
          (negative & bit) !== 0,
          (wasOn & bit) !== 0,
        )
        this.on.write(word, on ? bit : 0, bit & roster.live(word))
      } catch (error) {
        roster.kit.fail(error)
      }
    }
  }
}
