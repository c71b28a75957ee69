import { cpus } from 'node:os'
import type { Scenario, System } from '@murmura/ecs-core'
import { settleParams } from '@murmura/ecs-core/kit'
import { checkOutputs, writeAtomically } from '../io/files.ts'
import { findRegressions, readBaseline } from './baseline.ts'
import { type MeasuredPoint, measurePoint, type Point } from './measure-point.ts'
import { type BenchOptions, checkBenchOptions, type Settings, sweepOf } from './options.ts'
import { toCsv } from './output/csv.ts'
import { toHtml } from './output/html.ts'
import { toTrace } from './output/trace.ts'
import type { BenchResult } from './result.ts'
import { asScenario } from './subject.ts'

/** The settings with the scenario's defaults filled in. */
function settle(scenario: Scenario, settings: Settings): Required<Settings> {
  const params = settleParams(scenario, settings.params)
  const { seed = 0, threads = 1 } = scenario.world?.(params) ?? {}
  return { params, seed: settings.seed ?? seed, threads: settings.threads ?? threads }
}

function describeMachine(): string {
  const cores = cpus()
  return `${cores[0]?.model.trim() ?? process.arch}, ${cores.length} cores, ${process.platform}, Node ${process.versions.node}`
}

/** Checks all that can be checked, has each point of the sweep measured, and writes the files. */
export async function runSweep(
  versions: readonly Scenario[],
  options: BenchOptions,
  measure: (point: Point, onRound: (done: number) => void) => Promise<MeasuredPoint>,
  modules: readonly string[] = [],
): Promise<BenchResult> {
  const { warmUp = 100, ticks = 200, tolerance = 0.1, onProgress, csv, html, trace } = options
  const sweep = sweepOf(options)
  const [settled] = versions.map((version) => sweep.map((settings) => settle(version, settings)))
  checkOutputs({ '--csv': csv, '--html': html, '--trace': trace }, [options.baseline, ...modules])
  const baseline = options.baseline === undefined ? undefined : readBaseline(options.baseline, settled)

  const rounds = warmUp + ticks
  const points: MeasuredPoint[] = []
  for (const [index, settings] of sweep.entries()) {
    const onRound = (done: number): void => onProgress?.(index * rounds + done, sweep.length * rounds)
    points.push(await measure({ settings, warmUp, ticks }, onRound))
  }

  const runs = points.map(({ measurement }, index) => ({ ...settled[index], ...measurement }))
  const timelines = points.map((point) => point.timelines)
  const verdict = baseline && { regressions: findRegressions(runs, baseline, tolerance) }
  const result = { machine: describeMachine(), warmUp, ticks, runs, ...verdict }
  if (csv !== undefined) writeAtomically(csv, toCsv(result))
  if (html !== undefined) writeAtomically(html, toHtml(result, timelines))
  if (trace !== undefined) writeAtomically(trace, toTrace(result, timelines))
  return result
}

/** Measures a scenario or a single system: time, garbage and memory, per system and over a sweep. See `formatBench`. */
export async function bench(subject: Scenario | System, options: BenchOptions = {}): Promise<BenchResult> {
  checkBenchOptions(options)
  const { vs, parts, clock } = options
  const versions = (vs === undefined ? [subject] : [subject, vs]).map((each) => asScenario(each, parts))
  return runSweep(versions, options, (point, onRound) => measurePoint(versions, point, onRound, clock))
}
