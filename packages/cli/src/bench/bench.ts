import { cpus } from 'node:os'
import { type PerformanceEntry, PerformanceObserver } from 'node:perf_hooks'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { type Scenario, type System, startScenario, type World } from '@murmura/ecs-core'
import { settleParams } from '@murmura/ecs-core/internal'
import { checkWritable, writeAtomically } from '../io/files.ts'
import { findRegressions, readBaseline } from './baseline.ts'
import { type CompareOptions, measure } from './measure.ts'
import { type BenchOptions, checkBenchOptions, type Settings, sweepOf } from './options.ts'
import { toCsv } from './output/csv.ts'
import { toHtml } from './output/html.ts'
import { toTrace } from './output/trace.ts'
import { Recording } from './recording.ts'
import type { BenchResult, BenchRun, Measurement, Rival } from './result.ts'
import { ratioOfMedians } from './statistics.ts'
import { asScenario } from './subject.ts'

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

/** The settings with the scenario's defaults filled in. */
function settle(scenario: Scenario, settings: Settings): Required<Settings> {
  const params = settleParams(scenario, settings.params)
  const { seed = 0, threads = 1 } = scenario.world?.(params) ?? {}
  return { params, seed: settings.seed ?? seed, threads: settings.threads ?? threads }
}

async function runOnce(
  versions: readonly Scenario[],
  recordings: readonly Recording[],
  settings: Settings,
  sampling: CompareOptions,
): Promise<BenchRun> {
  const worlds: World[] = []
  try {
    for (const version of versions) worlds.push(await startScenario(version, settings))
    const workloads = worlds.map((world, side) => recordings[side].workloadOf(world))
    const pauses = await pausesDuring(() => measure(workloads, sampling))
    for (const recording of recordings) recording.claimPauses(pauses)
    const measured = worlds.map((world, side) => recordings[side].finish(world))
    const run = { ...settle(versions[0], settings), ...measured[0] }
    return versions.length > 1 ? { ...run, vs: rivalOf(recordings, measured) } : run
  } finally {
    for (const world of worlds) world.dispose()
  }
}

function describeMachine(): string {
  const cores = cpus()
  return `${cores[0]?.model.trim() ?? process.arch}, ${cores.length} cores, ${process.platform}, Node ${process.versions.node}`
}

/** Measures a scenario or a single system: time, garbage and memory, per system and over a sweep. See `formatBench`. */
export async function bench(subject: Scenario | System, options: BenchOptions = {}): Promise<BenchResult> {
  checkBenchOptions(options)
  const {
    vs,
    parts,
    warmUp = 100,
    ticks = 200,
    clock = () => performance.now(),
    onProgress,
    csv,
    html,
    trace,
  } = options
  const versions = (vs === undefined ? [subject] : [subject, vs]).map((each) => asScenario(each, parts))
  const sweep = sweepOf(options)
  for (const version of versions) for (const { params } of sweep) settleParams(version, params)
  for (const file of [csv, html, trace]) if (file !== undefined) checkWritable(file)
  const baseline =
    options.baseline === undefined
      ? undefined
      : readBaseline(
          options.baseline,
          sweep.map((each) => settle(versions[0], each)),
        )

  const runs: BenchRun[] = []
  const recordings: Recording[][] = []
  for (const [index, settings] of sweep.entries()) {
    const onRound = (done: number, total: number): void => onProgress?.(index * total + done, sweep.length * total)
    recordings[index] = versions.map(({ name }) => new Recording(name, warmUp, clock))
    runs.push(await runOnce(versions, recordings[index], settings, { warmUp, rounds: ticks, clock, onRound }))
  }

  const measured = { machine: describeMachine(), warmUp, ticks, runs }
  const result = baseline
    ? { ...measured, regressions: findRegressions(runs, baseline, options.tolerance ?? 0.1) }
    : measured
  if (csv !== undefined) writeAtomically(csv, toCsv(result))
  if (html !== undefined) writeAtomically(html, toHtml(result, recordings))
  if (trace !== undefined) writeAtomically(trace, toTrace(result, recordings))
  return result
}
