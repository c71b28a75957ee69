import { fileURLToPath } from 'node:url'
import { MurmuraError, type Params, type Scenario } from '@murmura/ecs-core'
import { checkNumber, show } from '@murmura/ecs-core/base'
import { settleParams } from '@murmura/ecs-core/kit'
import { checkOutputs, writeAtomically } from '../io/files.ts'
import { Code, digestOf } from './code.ts'
import { checkSize, combinationsOf, isRange, valuesOf } from './design.ts'
import type { Dispatch, Job, Outcome } from './job.ts'
import { Journal } from './journal.ts'
import { Pool } from './local/pool.ts'
import type { Description } from './local/runner.ts'
import { checkStudyOptions, type StudyOptions } from './options.ts'
import { commandFor } from './output/command.ts'
import { runsCsv, seriesCsv } from './output/csv.ts'
import { toHtml } from './output/html.ts'
import type { StudyResult, StudyRun } from './result.ts'
import { summaryOf } from './summary.ts'

const TIMEOUT = 60

/** The command's parameters are text, whose meaning depends on the scenario's defaults. */
export type ReadParams = (defaults: Params) => StudyOptions['params']

/** The jobs of each combination. */
async function planJobs(pool: Pool, code: Code, scenario: Description, options: StudyOptions): Promise<Job[][]> {
  const { seed = scenario.savedSeed, ticks, patience, every, load, timeout = TIMEOUT } = options
  const combinations = combinationsOf(options).map((given) => settleParams(scenario as Description & Scenario, given))
  const seeds =
    seed === undefined
      ? undefined
      : valuesOf('seed', seed).map((each) => checkNumber('A seed', each, { integer: true }))
  if (load !== undefined && seeds?.some((each) => each !== scenario.savedSeed)) {
    throw new MurmuraError(`${load} goes on with its own seed, ${scenario.savedSeed}. Leave out --seed.`)
  }
  checkSize(combinations.length * (seeds?.length ?? 1))
  const ownSeeds = seeds ? [] : await pool.seedsFor(combinations)
  return combinations.map((params, index) => {
    const shared = { code: code.digestFor({ params, load }), params, ticks, patience, every, load, timeout }
    return (seeds ?? [ownSeeds[index]]).map((seed) => ({ ...shared, seed }))
  })
}

/** Equal for jobs that must give equal results. */
function keyOf({ code, params, seed, ticks, patience, every }: Job): string {
  return digestOf([code, params, seed, ticks, patience, every])
}

/** Gets every job's outcome, from the journal or by having it done. */
async function complete(
  plan: readonly Job[][],
  journal: Journal,
  dispatch: Dispatch,
  { fresh, onProgress, signal }: StudyOptions,
): Promise<Map<string, Outcome>> {
  // One seed of every combination comes first, so that the early runs tell how long the rest will take.
  const jobs = new Map(plan[0].flatMap((_, seed) => plan.map((row) => [keyOf(row[seed]), row[seed]] as const)))
  const total = jobs.size
  if (fresh) journal.restart()
  const outcomes = await journal.read(jobs)
  for (const key of outcomes.keys()) jobs.delete(key)
  let failed = 0
  const onOutcome = (key: string, outcome: Outcome): void => {
    // A failure may be the machine's, so the next study tries again.
    if (outcome.status === 'failed') failed++
    else journal.add(key, outcome)
    outcomes.set(key, outcome)
    onProgress?.(outcomes.size, total, failed)
  }
  onProgress?.(outcomes.size, total, failed)
  if (jobs.size > 0) await dispatch(jobs, onOutcome, signal)
  return outcomes
}

async function collect(
  target: string,
  code: Code,
  pool: Pool,
  given: StudyOptions,
  readParams?: ReadParams,
): Promise<StudyResult> {
  // Only a data file cares about these: its units decide how it is read.
  const firstTexts = Object.entries(readParams?.({}) ?? given.params ?? {}).map(([name, factor]) => [
    name,
    [factor].flat()[0],
  ])
  const scenario = await pool.describe(
    Object.fromEntries(firstTexts.filter(([, value]) => typeof value === 'string')),
    given.load,
  )
  const options = readParams ? { ...given, params: readParams(scenario.params) } : given
  const plan = await planJobs(pool, code, scenario, options)
  checkOutputs({ '--csv': options.csv, '--series': options.series, '--html': options.html }, code.files)
  const journal = new Journal(options.store, scenario.name, code.digest)
  let { dispatch } = pool
  if (options.queue !== undefined) {
    await pool.close()
    dispatch = (await import('./queue/dispatch.ts')).queueDispatch(options.queue, target, code.digest)
  }
  const outcomes = await complete(plan, journal, dispatch, options)

  const factors = { ...options.params, ...(options.count !== undefined && { count: options.count }) }
  const names = Object.keys(factors)
  const rowOf = (job: Job): StudyRun => {
    const { status, cause, tick, hash, counters, series } = outcomes.get(keyOf(job)) as Outcome
    const command = commandFor(target, job, names)
    return { params: job.params, seed: job.seed, status, cause, tick, hash, counters, series, command }
  }
  const groups = plan.map((jobs) => jobs.map(rowOf))
  const varied = names.filter((name) => plan.some(([{ params }]) => params[name] !== plan[0][0].params[name]))
  return {
    scenario: scenario.name,
    code: code.digest,
    varied,
    sampled: varied.filter((name) => options.samples !== undefined && isRange(factors[name as keyof typeof factors])),
    summaries: groups.map((runs) => summaryOf(runs, scenario.hasEnd)),
    runs: groups.flat(),
  }
}

export async function runStudy(target: string, options: StudyOptions, readParams?: ReadParams): Promise<StudyResult> {
  checkStudyOptions(options)
  const { signal, csv, series, html } = options
  const code = await Code.of(target)
  signal?.throwIfAborted()
  const pool = new Pool(target, code, options)
  if (options.queue === undefined) pool.warmUp()
  const stop = (): void => void pool.close()
  signal?.addEventListener('abort', stop)
  try {
    const result = await collect(target, code, pool, options, readParams)
    if (csv !== undefined) writeAtomically(csv, runsCsv(result))
    if (series !== undefined) writeAtomically(series, seriesCsv(result))
    if (html !== undefined) writeAtomically(html, toHtml(result))
    return result
  } catch (error) {
    throw signal?.aborted ? signal.reason : error
  } finally {
    signal?.removeEventListener('abort', stop)
    await pool.close()
  }
}

export async function studyFile(scenario: string | URL, options: StudyOptions): Promise<StudyResult> {
  if (process.env.MURMURA_RUNNER !== undefined) {
    throw new MurmuraError('A scenario that is being studied has called study() itself. Call it from another file.')
  }
  if (scenario instanceof URL || (typeof scenario === 'string' && scenario.startsWith('file:'))) {
    return runStudy(fileURLToPath(scenario), options)
  }
  if (typeof scenario === 'string') return runStudy(scenario, options)
  throw new MurmuraError(
    `study needs the scenario's file, since other processes load it, but got ${show(scenario)}. ` +
      "Write study('./model.ts'), or study(new URL('./model.ts', import.meta.url)).",
  )
}
