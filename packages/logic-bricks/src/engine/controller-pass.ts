import type { Entity, Part } from '@murmura/ecs-core'
import { hasBit, lowestId } from '@murmura/ecs-core/base'
import type { Actuator, BrickSite, BrickSpec, Sensor } from '../brick.ts'
import type { Wire } from '../link.ts'
import type { ActuatorPass } from './actuator-pass.ts'
import type { Port } from './ports.ts'
import type { Roster } from './roster.ts'
import type { SavedBitset } from './saved-bitset.ts'
import type { SensorPass } from './sensor-pass.ts'

/** What a controller works with. */
export interface Wiring {
  readonly sensors: readonly Port<SensorPass>[]
  readonly actuators: readonly Port<ActuatorPass>[]
  /** For each sensor, who in the word being decided reads it as positive. */
  readonly positive: Int32Array
  /** For each sensor, for whom in that word it has triggered this controller. */
  readonly triggered: Int32Array
  /** For each sensor, who in that word has no link to it any more. */
  readonly cut: Int32Array
  /** Those of a word who began this tick with the set, and still have it. */
  live(word: number): number
}

/** How a controller works in one world. */
export interface Decider {
  /** Returns those of `due` that send a positive pulse, or `undefined` to send nothing. */
  decide(word: number, due: number): number | undefined
  /** Runs after the last word of a pass. */
  finish?(): void
}

/** Combines sensors, and sends pulses to actuators. `State` is the states that its actuators name. */
export interface Controller<State extends string = never> {
  readonly kind: 'controller'
  readonly spec: BrickSpec & { readonly requires?: readonly Part[]; setup(site: BrickSite, wiring: Wiring): Decider }
  readonly priority: boolean
  readonly sensors: readonly Wire<Sensor>[]
  readonly actuators: readonly Wire<Actuator<string>>[]
  /** Carries the type. It has no value. */
  readonly states?: State
}

/** One controller over all the entities of its set. */
export class ControllerPass implements Wiring {
  readonly brick: Controller<string>
  readonly state: number
  readonly sensors: readonly Port<SensorPass>[]
  readonly actuators: readonly Port<ActuatorPass>[]
  readonly positive: Int32Array
  readonly triggered: Int32Array
  readonly cut: Int32Array
  /** Its place in the set's diagram. */
  node = 0
  /** Whether it has run since it became active, which is what `level` looks at. */
  private readonly hasRun: SavedBitset
  private readonly decider: Decider
  private readonly roster: Roster

  constructor(
    roster: Roster,
    brick: Controller<string>,
    state: number,
    site: BrickSite,
    { sensors, actuators }: Pick<Wiring, 'sensors' | 'actuators'>,
  ) {
    this.roster = roster
    this.brick = brick
    this.state = state
    this.sensors = sensors
    this.actuators = actuators
    this.positive = new Int32Array(sensors.length)
    this.triggered = new Int32Array(sensors.length)
    this.cut = new Int32Array(sensors.length)
    this.hasRun = roster.savedBitset()
    this.decider = brick.spec.setup(site, this)
  }

  /** Keeps other entities' sensors awake for this tick. */
  wakeLinked(): void {
    for (const port of this.sensors) if (port.own === undefined) this.mark(port, 'wanted')
  }

  /** Keeps other entities' actuators from being abandoned. */
  holdLinked(): void {
    for (const port of this.actuators) if (port.own === undefined) this.mark(port, 'held')
  }

  live(word: number): number {
    return this.roster.live(word)
  }

  restate(entity: Entity, states: number): void {
    if ((this.state & states) === 0) this.hasRun.set(entity, false)
  }

  run(): void {
    const { roster } = this
    for (let index = 0; index < roster.wordCount; index++) {
      const word = roster.words[index]
      const active = roster.activeIn(this.state, word)
      try {
        const due = active === 0 ? 0 : this.gather(word, active)
        if (due === 0) continue
        this.hasRun.write(word, due, due)
        const positive = this.decider.decide(word, due)
        if (positive !== undefined) this.send(word, due, positive)
        // A script sends its own pulses, so all that is known is that it ran.
        if (roster.tracers.any) roster.trace(this.node, word, due & (positive ?? -1), due & ~(positive ?? -1))
      } catch (error) {
        roster.kit.fail(error)
      }
    }
    roster.attempt(this.decider, this.decider.finish, undefined)
  }

  /** Fills in `positive`, `triggered` and `cut`, and returns who is triggered. */
  private gather(word: number, active: number): number {
    const { sensors, positive, triggered, cut } = this
    const fresh = ~this.hasRun.bits[word]
    let due = 0
    for (let index = 0; index < sensors.length; index++) {
      const port = sensors[index]
      if (port.own !== undefined) {
        positive[index] = port.own.positive.bits[word]
        triggered[index] = port.own.triggered[word] | (port.own.brick.pulse.level ? fresh : 0)
        due |= triggered[index]
        continue
      }
      positive[index] = 0
      triggered[index] = 0
      cut[index] = 0
      for (let rest = active; rest !== 0; rest &= rest - 1) {
        const bit = rest & -rest
        const sensor = port.follow(lowestId(word, rest))
        if (sensor === undefined) cut[index] |= bit
        else if (sensor.awake.has(port.holder)) {
          if (sensor.positive.has(port.holder)) positive[index] |= bit
          triggered[index] |= hasBit(sensor.triggered, port.holder) ? bit : sensor.brick.pulse.level ? fresh & bit : 0
        }
      }
      due |= triggered[index]
    }
    return due & active
  }

  private send(word: number, due: number, positive: number): void {
    for (let index = 0; index < this.actuators.length; index++) {
      const port = this.actuators[index]
      if (port.own !== undefined) {
        port.own.positives[word] |= due & positive
        port.own.negatives[word] |= due & ~positive
        continue
      }
      for (let rest = due; rest !== 0; rest &= rest - 1)
        port.follow(lowestId(word, rest))?.pulse(port.holder, (rest & -rest & positive) !== 0)
    }
  }

  private mark<Key extends string>(port: Port<Record<Key, Int32Array>>, key: Key): void {
    const { roster } = this
    for (let index = 0; index < roster.wordCount; index++) {
      const word = roster.words[index]
      for (let rest = roster.activeIn(this.state, word); rest !== 0; rest &= rest - 1) {
        const bits = port.follow(lowestId(word, rest))?.[key]
        if (bits !== undefined) bits[port.holder >>> 5] |= 1 << port.holder
      }
    }
  }
}
