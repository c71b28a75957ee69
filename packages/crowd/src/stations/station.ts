import {
  type Component,
  type ComponentOptions,
  component,
  type Entity,
  type Query,
  type Schema,
  type Store,
  service,
} from '@murmura/ecs-core'
import { compareText } from '@murmura/ecs-core/internal'
import { type Walking, Workings } from '../walking.ts'

/** When a station works: sources before walkers move, then meters, then exits. */
export type Shift = 'source' | 'meter' | 'exit'

/** One tick's work for one entity that is a station. */
export type StationStep = (station: Entity, dt: number) => void

/** The sources, meters and exits that a world has met, in order of name. */
export class Roster {
  private readonly entries: { shift: Shift; name: string; query: Query; step: StationStep }[] = []

  add(shift: Shift, name: string, query: Query, step: StationStep): void {
    this.entries.push({ shift, name, query, step })
    this.entries.sort((left, right) => compareText(left.name, right.name))
  }

  run(shift: Shift, dt: number): void {
    // A source's walkers may bring a new station, which waits for the next tick like any new member of a query.
    for (const { query, step } of this.entries.filter((entry) => entry.shift === shift)) {
      for (const e of query.ids()) step(e, dt)
    }
  }
}

export const Stations = service<Roster>('CrowdStations', 'crowd()')

/** Defines a component that does some work on the crowd in each tick, for each entity that has it. */
export function station<S extends Schema>(
  shift: Shift,
  name: string,
  fields: S,
  setup: (walking: Walking, columns: Store<S>) => StationStep,
  options: ComponentOptions = {},
): Component<S> {
  const made: Component<S> = component(name, fields, {
    ...options,
    plugin: 'crowd',
    setup: (world) =>
      world.use(Stations).add(shift, name, world.query(made), setup(world.use(Workings), world.store(made))),
  })
  return made
}
