import { type PerformanceEntry, PerformanceObserver } from 'node:perf_hooks'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { type Scenario, startScenario, type World } from '@murmura/ecs-core'
import { measure } from './measure.ts'
import type { Settings } from './options.ts'
import { Recording, type Timeline } from './recording.ts'
import type { Measurement, Rival } from './result.ts'
import { ratioOfMedians } from './statistics.ts'

/** One point of a sweep, to be measured. */
export interface Point {
  readonly settings: Settings
  readonly warmUp: number
  readonly ticks: number
}

/** What measuring a point gives. It is plain data, so that another process can send it. */
export interface MeasuredPoint {
  readonly measurement: Measurement & { readonly vs?: Rival }
  readonly timelines: readonly Timeline[]
}

async function pausesDuring(work: () => Promise<unknown>): Promise<PerformanceEntry[]> {
  const entries: PerformanceEntry[] = []
  const observer = new PerformanceObserver((list) => entries.push(...list.getEntries()))
  observer.observe({ entryTypes: ['gc'] })
  try {
    await work()
    // The engine reports its pauses only once the event loop turns.
    await nextTurn()
    return [...entries, ...observer.takeRecords()]
  } finally {
    observer.disconnect()
  }
}

function rivalOf([ours, theirs]: readonly Recording[], [own, other]: readonly Measurement[]): Rival {
  const systemRatios = [...theirs.systems].flatMap(([name, { durations }]) => {
    const ownDurations = ours.systems.get(name)?.durations
    const isPaired = durations.length > 0 && durations.length === ownDurations?.length
    return isPaired ? [[name, ratioOfMedians(durations, ownDurations)]] : []
  })
  return {
    ...other,
    ratio: ratioOfMedians(theirs.ticks.durations, ours.ticks.durations),
    systemRatios: Object.fromEntries(systemRatios),
    sameHash: own.hash === other.hash,
  }
}

/** Starts a world for each version and steps them in turn. */
export async function measurePoint(
  versions: readonly Scenario[],
  { settings, warmUp, ticks }: Point,
  onRound: (done: number) => void,
  clock = (): number => performance.now(),
): Promise<MeasuredPoint> {
  const worlds: World[] = []
  try {
    for (const version of versions) worlds.push(await startScenario(version, settings))
    const recordings = worlds.map((world, side) => new Recording(versions[side].name, world, warmUp, clock))
    const pauses = await pausesDuring(() => measure(recordings, { warmUp, rounds: ticks, clock, onRound }))
    for (const recording of recordings) recording.claimPauses(pauses)
    const measured = recordings.map((recording) => recording.finish())
    return {
      measurement: versions.length > 1 ? { ...measured[0], vs: rivalOf(recordings, measured) } : measured[0],
      timelines: recordings.map(({ name, ticks, systems, pauses }) => ({ name, ticks, systems, pauses })),
    }
  } finally {
    for (const world of worlds) world.dispose()
  }
}
