import { MurmuraError, type Params } from '@murmura/ecs-core'
import { checkBoolean, checkCallback, checkNumber, checkOptions, checkString } from '@murmura/ecs-core/base'
import type { Sweep } from '../bench/options.ts'

/** The numbers from `min` to `max`, both included. Without `samples`, they go in steps of `step`, by default 1. */
export interface StudyRange {
  readonly min: number
  readonly max: number
  readonly step?: number
}

/** How much of one machine is used. */
export interface MachineOptions {
  /** How many runs go at once. Default: one for each core. */
  readonly jobs?: number
  /** The threads of each run's world. Default: 1. */
  readonly threads?: number
  /** The MiB that a run's process may take. Default: an equal share of most of the machine's. */
  readonly memory?: number
}

/** Options of `study`. */
export interface StudyOptions extends MachineOptions {
  /** Every combination of parameters is run with each of these. Default: the scenario's seed. */
  readonly seed?: Sweep<number> | StudyRange
  /** The scenario's `count` parameter. */
  readonly count?: Sweep<number> | StudyRange
  readonly params?: Readonly<Record<string, Sweep<Params[string]> | StudyRange>>
  /** Takes this many points of a Latin hypercube from the parameters that are ranges, instead of all their steps. */
  readonly samples?: number
  /** The most ticks of a run. Default: the scenario's. */
  readonly ticks?: number
  /** The simulated seconds for which a crowd may get nowhere. Default: 120. */
  readonly patience?: number
  /** A save from which every run starts, with its seed and by default its parameters. */
  readonly load?: string
  /** Also reads the counters this often, in simulated seconds. */
  readonly every?: number
  /** The real seconds that a set-up or one tick may take before the run counts as hung. Default: 60. */
  readonly timeout?: number
  /** The URL of a Redis server. The runs are then left to `murmura worker`. */
  readonly queue?: string
  /** The folder in which results are kept as they arrive. Default: `.murmura/studies`. */
  readonly store?: string
  /** Runs everything again, whatever has been kept. */
  readonly fresh?: boolean
  /** A file to write a row per run into. */
  readonly csv?: string
  /** A file to write a row per run and time into. It needs `every`. */
  readonly series?: string
  /** A file to write a self-contained report into. */
  readonly html?: string
  /** Told at the start how many runs were kept from before, and then of each run that ends. */
  readonly onProgress?: (done: number, total: number, failed: number) => void
  /** Stops the study. What has ended stays kept. */
  readonly signal?: AbortSignal
}

const WHOLE = { samples: 1, ticks: 0, jobs: 1, threads: 1, memory: 128 } as const
const SECONDS = ['patience', 'every', 'timeout'] as const
const TEXTS = ['load', 'queue', 'store', 'csv', 'series', 'html'] as const
const OTHERS = ['seed', 'count', 'params', 'fresh', 'onProgress', 'signal']

export function checkStudyOptions(options: StudyOptions): void {
  checkOptions('study', options, [...Object.keys(WHOLE), ...SECONDS, ...TEXTS, ...OTHERS])
  for (const [name, min] of Object.entries(WHOLE)) {
    checkNumber(`study: "${name}"`, options[name as keyof typeof WHOLE] ?? min, { min, integer: true })
  }
  for (const name of SECONDS) checkNumber(`study: "${name}"`, options[name] ?? 1, { above: 0 })
  for (const name of TEXTS) checkString(`study: "${name}"`, options[name] ?? '')
  checkOptions('study: "params"', options.params ?? {}, Object.keys(options.params ?? {}))
  checkBoolean('study: "fresh"', options.fresh ?? false)
  checkCallback('study: "onProgress"', options.onProgress)
  if (options.series !== undefined && options.every === undefined) {
    throw new MurmuraError('--series holds the counters over time. Say how often to read them, with --every SECONDS.')
  }
  const local = (['jobs', 'threads', 'memory'] as const).find((name) => options[name] !== undefined)
  if (local && options.queue !== undefined) {
    throw new MurmuraError(`With --queue, nothing runs here. Give --${local} to "murmura worker" instead.`)
  }
}
