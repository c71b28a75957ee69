// The tasks of a process in a study's pool. The scenario is loaded here and never by the study itself.
import { MurmuraError, type Params, type Scenario } from '@murmura/ecs-core'
import { describeFailure } from '../../io/failure.ts'
import { fileOf, isModule, loadScenario } from '../../loader/load-scenario.ts'
import { openSave, savedParams } from '../../saves/open-save.ts'
import { failure, type Job, type Outcome } from '../job.ts'
import { runJob } from './run-job.ts'
import { Watch, type WatchOptions } from './watch.ts'

export interface RunnerOptions extends WatchOptions {
  readonly target: string
  readonly threads: number
}

export interface Task<Input> {
  readonly number: number
  readonly input: Input
}

/** What a study needs to know of its scenario. */
export interface Description {
  readonly name: string
  /** The defaults, or those of the save to load. */
  readonly params: Params
  readonly hasEnd: boolean
  readonly savedSeed: number | undefined
}

export interface Reply {
  readonly outcome: Outcome
  /** Whether the scenario was read for this run. */
  readonly didLoad: boolean
}

/** The least time allowed for loading a scenario. */
const LOADING_SECONDS = 120
const COLLECT_AFTER_BYTES = 64 * 2 ** 20

const options: RunnerOptions = JSON.parse(process.env.MURMURA_RUNNER ?? '')
const watch = new Watch(options)
const isData = !isModule(fileOf(options.target))
let loaded: { readonly key: string; readonly scenario: Scenario } | undefined
let collectedAt = process.memoryUsage.rss()

/** A data file is read again when a text such as its units changes. */
async function scenarioFor(task: number, params: Params, warns: boolean): Promise<Scenario> {
  const key = isData ? JSON.stringify(Object.values(params).filter((value) => typeof value === 'string')) : ''
  if (loaded?.key === key) return loaded.scenario
  const { error } = console
  if (!warns) console.error = () => {}
  try {
    loaded = { key, scenario: await watch.over(task, LOADING_SECONDS, () => loadScenario(options.target, params)) }
  } finally {
    console.error = error
  }
  return loaded.scenario
}

/** V8 does not count shared memory, so it sees no reason to collect the worlds of earlier runs. */
function collectWorlds(): void {
  if (process.memoryUsage.rss() < collectedAt + Math.min(COLLECT_AFTER_BYTES, options.memory / 16)) return
  globalThis.gc?.()
  collectedAt = process.memoryUsage.rss()
}

/** Asked only so that the process loads. */
export function wake(): void {}

export async function describe({ number, input }: Task<Pick<Job, 'params' | 'load'>>): Promise<Description> {
  try {
    const save = input.load === undefined ? undefined : openSave(input.load)
    const scenario = await scenarioFor(number, { ...save?.info.scenario?.params, ...input.params }, true)
    const params = { ...scenario.params, ...(save && savedParams(save, scenario)) }
    return { name: scenario.name, params, hasEnd: scenario.until !== undefined, savedSeed: save?.info.seed }
  } catch (error) {
    throw new MurmuraError(describeFailure(error).replace(/^error: /, ''))
  }
}

/** The seed that the scenario gives itself, for each combination. */
export async function seeds({ number, input }: Task<readonly Params[]>): Promise<number[]> {
  const scenario = await scenarioFor(number, input[0], false)
  return input.map((params) => {
    try {
      return scenario.world?.(params).seed ?? 0
    } catch {
      // The run will fail in the same way, and say why.
      return 0
    }
  })
}

export async function run({ number, input: job }: Task<Job>): Promise<Reply> {
  const before = loaded
  collectWorlds()
  const outcome = await scenarioFor(number, job.params, false).then(
    (scenario) =>
      watch.over(number, job.timeout, () => runJob(scenario, job, options.threads, (tick) => watch.beat(tick))),
    (error: Error) => failure(error.message),
  )
  return { outcome, didLoad: loaded === undefined || loaded !== before }
}
