import type { CrowdReport } from '@murmura/crowd'
import { loadWorld, type Params, type Scenario, startScenario, type World } from '@murmura/ecs-core'
import { messageOf } from '@murmura/ecs-core/base'
import { readBytes } from '../../io/files.ts'
import { crowdOf, type Limits, PATIENCE, runToEnd, type Stop, unfinished } from '../../run/ending.ts'
import { failure, type Job, type Outcome } from '../job.ts'
import { namesIn } from '../summary.ts'

type Counters = Outcome['counters']

/** Only what JSON can carry, so that a result is the same whichever way it travels. */
function countersOf(scenario: Scenario, world: World, params: Params): Counters {
  const given = Object.entries(scenario.counters?.(world, params) ?? {})
  const numbers = given.map(([name, value]) => [name, typeof value === 'boolean' ? Number(value) : value] as const)
  return Object.fromEntries(
    numbers.filter(([, value]) => Number.isFinite(value)).map(([name, value]) => [name, value + 0]),
  )
}

/** Starts reading the counters at intervals, and returns the function that ends the series. */
function startSeries(world: World, every: number, read: () => Counters): () => Outcome['series'] {
  const interval = Math.max(1, Math.round(every / world.dt))
  const first = world.tick
  const time: number[] = []
  const readings: Counters[] = []
  const isDue = (): boolean => (world.tick - first) % interval === 0
  const take = (): void => {
    time.push(Number(world.time.toFixed(9)))
    readings.push(read())
  }
  take()
  world.onTick(() => isDue() && take())
  return () => {
    if (!isDue()) take()
    const columns = namesIn(readings).map((name) => [name, readings.map((reading) => reading[name] ?? null)])
    return { time, counters: Object.fromEntries(columns) }
  }
}

/** It has no counts or places, so that runs with one trouble are listed together. */
function causeOf(stop: Stop, { ticks, patience }: Limits, left: CrowdReport | undefined): string {
  if (stop === 'ticks') return `It had not ended after ${ticks} ticks.`
  const gravest = left?.places[0]?.cause
  return `Its crowd made no progress for ${patience} s${gravest ? ` (${gravest})` : ''}.`
}

/** Does what `murmura run` would. `onTick` hears of the end of the set-up too. */
export async function runJob(
  scenario: Scenario,
  { params, seed, ticks = scenario.ticks, patience = PATIENCE, every, load }: Job,
  threads: number,
  onTick: (tick: number) => void,
): Promise<Outcome> {
  let started: World | undefined
  let lastTick: number | undefined
  try {
    started = await startScenario(scenario, { params, seed, threads })
    const world = started
    if (load !== undefined) loadWorld(world, readBytes(load), { file: load })
    const crowd = await crowdOf(world)
    const beat = (): void => {
      lastTick = world.tick
      onTick(lastTick)
    }
    beat()
    world.onTick(beat)
    const read = (): Counters => countersOf(scenario, world, params)
    const endSeries = every === undefined ? undefined : startSeries(world, every, read)
    const limits = { ticks, patience }
    const stop = runToEnd(world, scenario, params, crowd, limits)
    const ending = { tick: world.tick, counters: read(), hash: world.hash(), series: endSeries?.() }
    const isCutShort = scenario.until ? stop !== 'until' : unfinished(scenario, stop, crowd) !== undefined
    return isCutShort
      ? { status: 'unfinished', cause: causeOf(stop, limits, crowd?.report()), ...ending }
      : { status: 'finished', ...ending }
  } catch (error) {
    return failure(messageOf(error), lastTick)
  } finally {
    started?.dispose()
  }
}
