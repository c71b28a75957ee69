import type { Entity } from '@murmura/ecs-core'
import { lowestId, MurmuraError } from '@murmura/ecs-core/base'
import type { BrickSite, Sensor, SensorHooks, SensorSite } from '../brick.ts'
import type { Roster } from './roster.ts'
import type { SavedBitset } from './saved-bitset.ts'

/** How many saved bits a sensor takes. */
export const SENSOR_BITS = 4

/** One sensor over all the entities of its set: sampling, and the rules that turn samples into triggers. */
export class SensorPass {
  readonly brick: Sensor
  readonly hooks: SensorHooks
  /** The states of the set's controllers that read it. */
  readonly states: number
  readonly awake: SavedBitset
  readonly positive: SavedBitset
  readonly wasPositive: Int32Array
  readonly triggered: Int32Array
  /** Those whose sensor another entity's controller reads on this tick. */
  readonly wanted: Int32Array
  /** Its place in the set's diagram. */
  node = 0
  private readonly wasWanted: SavedBitset
  private readonly raw: SavedBitset
  private readonly reported: Int32Array
  private reportedForAll = 0
  /** Ticks since each entity's last event or repeat slot. Only sensors that skip have it. */
  private readonly quiet: Uint32Array | undefined
  private readonly roster: Roster

  constructor(
    roster: Roster,
    brick: Sensor,
    states: number,
    site: BrickSite & Pick<SensorSite, 'watched'>,
    quiet: Uint32Array | undefined,
  ) {
    this.roster = roster
    this.brick = brick
    this.states = states
    this.quiet = quiet
    this.awake = roster.savedBitset()
    this.positive = roster.savedBitset()
    this.raw = roster.savedBitset()
    this.wasWanted = roster.savedBitset()
    this.wasPositive = roster.scratch()
    this.triggered = roster.scratch()
    this.wanted = roster.scratch()
    this.reported = roster.scratch()
    this.hooks = brick.spec.setup({
      ...site,
      report: (entity) => {
        if (entity === undefined) this.reportedForAll = -1
        else this.reported[entity >>> 5] |= 1 << entity
      },
      wasTrue: (entity) => this.raw.has(entity),
      awake: () => roster.members().filter((entity) => this.awake.has(entity)),
    })
    if ((this.hooks?.sample ?? this.hooks?.sampleBlock) === undefined) {
      throw new MurmuraError(`${site.place}: its set-up must return an object with "sample" or "sampleBlock".`)
    }
  }

  run(): void {
    const { roster, wanted } = this
    roster.attempt(this.hooks, this.hooks.begin, undefined)
    for (let index = 0; index < roster.wordCount; index++) {
      const word = roster.words[index]
      const live = roster.live(word)
      const awake = roster.activeIn(this.states, word) | (wanted[word] & live)
      const woke = awake & ~this.awake.bits[word]
      this.wasWanted.write(word, wanted[word], live)
      wanted[word] = 0
      this.awake.write(word, awake, live)
      this.positive.write(word, 0, live & (woke | ~awake))
      this.wasPositive[word] = this.positive.bits[word]
      this.triggered[word] = awake === 0 ? 0 : this.sense(word, awake, woke)
      this.reported[word] = 0
      if (roster.tracers.any) this.trace(word)
    }
    this.reportedForAll = 0
  }

  /** Lets the sensor fall dormant at once if an entity's new states leave it unread, even if they change back. */
  restate(entity: Entity, states: number): void {
    if ((this.states & states) === 0 && !this.wasWanted.has(entity)) this.awake.set(entity, false)
  }

  private trace(word: number): void {
    const [triggered, positive] = [this.triggered[word], this.positive.bits[word]]
    this.roster.trace(this.node, word, triggered & positive, triggered & ~positive)
  }

  /** Samples the awake entities of a word, and returns those that trigger. */
  private sense(word: number, awake: number, woke: number): number {
    const { pulse, spec } = this.brick
    if (woke !== 0) this.wake(word, woke)
    const raw = this.sample(word, awake) & awake
    const value = pulse.invert ? ~raw & awake : raw
    let events = this.reported[word] | this.reportedForAll
    if (spec.events !== 'reported') {
      events |= (raw ^ this.raw.bits[word]) & ~woke
      events |= woke & (spec.first === 'always' ? -1 : spec.first === 'raw' ? raw : value)
    }
    if (pulse.level && spec.levelIsEvent !== false) events |= woke
    // A custom sensor may have despawned some, whose rows are no longer ours.
    const still = awake & this.roster.live(word)
    const idle = awake & ~events
    events &= pulse.tap ? value : awake
    const repeating = (pulse.pulseTrue ? value : 0) | (pulse.pulseFalse && !pulse.tap ? ~value : 0)
    const fired = events | (this.slots(word, idle & still, events & still) & repeating)
    this.raw.write(word, raw, still)
    this.positive.write(word, pulse.tap ? fired : value, still)
    return pulse.tap ? fired | (this.wasPositive[word] & awake) : fired
  }

  private wake(word: number, woke: number): void {
    const { hooks } = this
    this.raw.write(word, 0, woke)
    if (hooks.wake === undefined) return
    for (let rest = woke; rest !== 0; rest = rest & (rest - 1) & this.roster.live(word))
      this.roster.attempt(hooks, hooks.wake, lowestId(word, rest))
  }

  /** A sample that throws is false. */
  private sample(word: number, awake: number): number {
    const { hooks, roster } = this
    let raw = 0
    for (let rest = awake & roster.live(word); rest !== 0; rest = rest & (rest - 1) & roster.live(word)) {
      try {
        if (hooks.sampleBlock !== undefined) return hooks.sampleBlock(word << 5, rest)
        if (hooks.sample?.(lowestId(word, rest))) raw |= rest & -rest
      } catch (error) {
        roster.kit.fail(error)
        if (hooks.sampleBlock !== undefined) break
      }
    }
    return raw
  }

  /** Those among the idle for whom this tick is a repeat slot. */
  private slots(word: number, idle: number, events: number): number {
    const { quiet } = this
    if (quiet === undefined) return idle
    const { skip } = this.brick.pulse
    let slots = 0
    for (let rest = idle; rest !== 0; rest &= rest - 1) if (++quiet[lowestId(word, rest)] > skip) slots |= rest & -rest
    for (let rest = slots | events; rest !== 0; rest &= rest - 1) quiet[lowestId(word, rest)] = 0
    return slots
  }
}
