import type { Params, Scenario, World } from '@murmura/ecs-core'
import { formatMilliseconds, formatNumber, formatTable } from '../io/format.ts'

interface SystemReport {
  readonly name: string
  readonly phase: string
  readonly median: number
  readonly p99: number
  /** Its part of all the time spent in systems, from 0 to 1. */
  readonly share: number
}

/** What `murmura run --json` prints. Times are in milliseconds. */
export interface RunReport {
  readonly tick: number
  readonly hash: string
  readonly entities: number
  readonly tickMs: { readonly median: number; readonly p99: number }
  readonly systems: readonly SystemReport[]
  readonly counters: Readonly<Record<string, number>>
}

/** A scenario's counters, without those that have no value yet, such as the time of an evacuation that is under way. */
export function readCounters(scenario: Scenario, world: World, params: Params): Record<string, number> {
  const given = Object.entries(scenario.counters?.(world, params) ?? {})
  return Object.fromEntries(given.filter(([, value]) => value !== undefined && value !== null))
}

export function reportRun(world: World, counters: Record<string, number>): RunReport {
  const { tick, systems } = world.profiler.report()
  const total = systems.reduce((sum, { mean, runs }) => sum + mean * runs, 0) || 1
  return {
    tick: world.tick,
    hash: world.hash(),
    entities: world.entityCount,
    tickMs: { median: tick.median, p99: tick.p99 },
    systems: systems.map(({ name, phase, median, p99, mean, runs }) => ({
      name,
      phase,
      median,
      p99,
      share: (mean * runs) / total,
    })),
    counters,
  }
}

export function listCounters(counters: RunReport['counters']): string[] {
  return Object.entries(counters).map(([name, value]) => `${name} ${formatNumber(value)}`)
}

export function formatRun(name: string, { tick, hash, entities, tickMs, systems, counters }: RunReport): string {
  const times = ({ median, p99 }: RunReport['tickMs']): string[] => [median, p99].map(formatMilliseconds)
  const table = formatTable(
    [
      ['system', 'phase', 'median ms', 'p99 ms', 'share'],
      ...systems.map((system) => [system.name, system.phase, ...times(system), `${Math.round(system.share * 100)}%`]),
      ['whole tick', '', ...times(tickMs)],
    ],
    2,
  )
  const heading = `${name}: ${formatNumber(entities)} entities at tick ${tick}, hash ${hash}`
  const figures = formatTable(Object.entries(counters).map(([label, value]) => [label, formatNumber(value)]))
  return [heading, table, figures].filter(Boolean).join('\n\n')
}
