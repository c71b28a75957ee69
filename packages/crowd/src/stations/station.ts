import {
  type Component,
  type ComponentOptions,
  component,
  type Entity,
  type Schema,
  type Store,
  service,
  type World,
} from '@murmura/ecs-core'
import { compareText } from '@murmura/ecs-core/base'
import { type Kit, type KitQuery, kitOf } from '@murmura/ecs-core/kit'
import type { Region } from '../geometry/polygon.ts'
import { type Walking, Workings } from '../walking.ts'

/** When a station works: sources before walkers move, then meters, then exits. */
export type Shift = 'source' | 'meter' | 'exit'

/** One tick's work for one entity that is a station. */
export type StationStep = (station: Entity, dt: number) => void

/** The people whom a source has yet to let in. */
export interface Debt {
  readonly name: string
  readonly region: Region
  readonly cause: 'to come' | 'no room' | 'no rate'
  /** Of an endless source, only those that are due. */
  readonly count: number
  readonly isEndless: boolean
  /** Whether one of them would fit if nobody were in the way. */
  hasFloor(): boolean
}

/** What a kind of station does in one world. */
export interface Duties {
  readonly step: StationStep
  readonly debt?: (source: Entity) => Debt | undefined
}

/** The sources, meters and exits that a world has met, in order of name. */
export class Roster {
  private readonly rounds: { name: string; run: () => void }[] = []
  private readonly entries: ({ shift: Shift; name: string; query: KitQuery } & Duties)[] = []
  private readonly kit: Kit

  constructor(world: World) {
    this.kit = kitOf(world)
  }

  add(shift: Shift, name: string, query: KitQuery, duties: StationStep | Duties): void {
    this.entries.push({ shift, name, query, ...(typeof duties === 'function' ? { step: duties } : duties) })
    this.entries.sort((left, right) => compareText(left.name, right.name))
  }

  /** Adds work that is done once a tick, after the sources'. */
  addRound(name: string, run: () => void): void {
    this.rounds.push({ name, run })
    this.rounds.sort((left, right) => compareText(left.name, right.name))
  }

  runRounds(): void {
    for (const { run } of this.rounds.slice()) run()
  }

  exitCount(): number {
    return this.entries.reduce((sum, { shift, query }) => sum + (shift === 'exit' ? query.count : 0), 0)
  }

  exitNames(): string[] {
    return this.entries.filter(({ shift, query }) => shift === 'exit' && query.count > 0).map(({ name }) => name)
  }

  debts(): Debt[] {
    return this.entries.flatMap(({ query, debt }) => (debt ? [...query.ids()].flatMap((e) => debt(e) ?? []) : []))
  }

  run(shift: Shift, dt: number): void {
    const { entities } = this.kit
    const { lastGeneration } = entities
    // A source's walkers may bring a new station, which waits for the next tick like any new member of a query.
    for (const { query, step } of this.entries.filter((entry) => entry.shift === shift)) {
      for (const e of query.ids()) {
        try {
          if (query.filter.test(e) && !entities.bornSince(e, lastGeneration)) step(e, dt)
        } catch (error) {
          this.kit.fail(error)
        }
      }
    }
  }
}

export const Stations = service<Roster>('CrowdStations', 'crowd()')

/** Defines a component that does some work on the crowd in each tick, for each entity that has it. */
export function station<S extends Schema>(
  shift: Shift,
  name: string,
  fields: S,
  setup: (walking: Walking, columns: Store<S>) => StationStep | Duties,
  options: ComponentOptions = {},
): Component<S> {
  const made: Component<S> = component(name, fields, {
    ...options,
    plugin: 'crowd',
    setup: (world) =>
      world.use(Stations).add(shift, name, kitOf(world).query(made), setup(world.use(Workings), world.store(made))),
  })
  return made
}
