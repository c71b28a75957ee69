import type { Entity, World } from '@murmura/ecs-core'
import { MurmuraError, show, suggest } from '@murmura/ecs-core/base'
import type { ArenaList } from '@murmura/ecs-core/kit'
import { type Chart, type ChartEvent, FIRST_EVENT, type State } from '../chart/chart.ts'
import { FIELDS, recordedRegions } from '../chart/layout.ts'
import { type Blueprint, Configuration } from './configuration.ts'
import { type Grip, gripsOf } from './holding.ts'
import { Mailbox } from './mailbox.ts'
import { Trail } from './trail.ts'

/** The column of a history state. Each entity has a state index for each of `regions`; all 0 until the first record. */
export interface History {
  readonly regions: readonly number[]
  readonly column: Uint16Array
}

/** Everything that one machine keeps in one world. */
export class Records {
  readonly world: World
  readonly chart: Chart
  readonly configuration: Configuration
  readonly mailbox: Mailbox
  readonly trail: Trail
  /** By state index. */
  readonly grips: readonly (readonly Grip[])[]
  /** By the index of the history state. */
  readonly histories: readonly (History | undefined)[]
  /** By the index of the owner: the covered states. See `stacks.ts`. */
  readonly stacks: readonly ArenaList<Uint32Array>[]
  /** 0 while the machine runs, then 1 for done or 2 for failed. Only a machine that can end has it. */
  readonly outcomes: Uint8Array | undefined
  /** The most numbers in a payload. */
  readonly payloadSize: number
  /** The second argument of callbacks. */
  context: unknown
  private readonly eventsByName: ReadonlyMap<string, ChartEvent>

  constructor(world: World, blueprint: Blueprint) {
    const { chart } = blueprint
    const configuration = new Configuration(world, blueprint)
    this.world = world
    this.chart = chart
    this.context = world
    this.configuration = configuration
    this.mailbox = new Mailbox(configuration)
    this.trail = new Trail(configuration)
    this.grips = gripsOf(world, configuration)
    this.histories = chart.states.map((state) =>
      state.kind === 'history'
        ? { regions: recordedRegions(chart, state), column: configuration.column(FIELDS.history(state)) }
        : undefined,
    )
    this.stacks = chart.states.map((state) => configuration.column(FIELDS.stack(state)))
    this.outcomes = configuration.column(FIELDS.outcome)
    this.payloadSize = Math.max(0, ...chart.events.map(({ fieldNames }) => fieldNames.length))
    this.eventsByName = new Map(chart.events.map((event) => [event.name, event]))
  }

  eventNamed(name: string): ChartEvent {
    const event = this.eventsByName.get(name)
    if (event !== undefined) return event
    const hint = suggest(String(name), this.eventsByName.keys())
    throw new MurmuraError(`${this.chart.place} has no event ${show(name)}. ${hint}`)
  }

  eventOf(trigger: number): ChartEvent {
    return this.chart.events[trigger - FIRST_EVENT]
  }

  /** False for a state set, which may be empty at any time. */
  hasStarted(entity: Entity): boolean {
    if (this.chart.set) return false
    return this.configuration.deepest[this.chart.states[0].children[0].region][entity] !== 0 || this.hasEnded(entity)
  }

  hasEnded(entity: Entity): boolean {
    return this.outcomes !== undefined && this.outcomes[entity] !== 0
  }

  /** Notes what is active inside a state that is about to exit, for each of its history states. */
  recordHistory(entity: Entity, parent: State): void {
    const { configuration } = this
    for (const state of parent.histories) {
      const { regions, column } = this.histories[state.index] as History
      const start = entity * regions.length
      if (!state.deep) column[start] = (configuration.activeChild(entity, parent) ?? parent).index
      else for (let at = 0; at < regions.length; at++) column[start + at] = configuration.deepest[regions[at]][entity]
    }
  }
}
