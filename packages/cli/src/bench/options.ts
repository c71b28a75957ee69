import { MurmuraError, type Params, type Part, type Scenario, type System } from '@murmura/ecs-core'
import { checkNumber, checkOptions } from '@murmura/ecs-core/base'

/** One value, or several to sweep over. */
export type Sweep<Value> = Value | readonly Value[]

/** Options of `bench`. Every combination of the swept values is run. */
export interface BenchOptions {
  /** The scenario's `count` parameter; for a single system, the number of entities (default 100,000). */
  readonly count?: Sweep<number>
  readonly seed?: Sweep<number>
  readonly threads?: Sweep<number>
  readonly params?: Readonly<Record<string, Sweep<Params[string]>>>
  /** For a single system: what each entity is made of. */
  readonly parts?: readonly Part[]
  /** Ticks that run before any is timed. Default 100. */
  readonly warmUp?: number
  /** Timed ticks. Default 200. */
  readonly ticks?: number
  /** Another version, which runs in alternation with the same settings. */
  readonly vs?: Scenario | System
  /** The JSON file of an earlier result. What is now slower is listed in `regressions`. */
  readonly baseline?: string
  /** How much slower than the baseline a median may be, as a share. Default 0.1. */
  readonly tolerance?: number
  /** A file to write a row per run and system into. */
  readonly csv?: string
  /** A file to write a self-contained report into. */
  readonly html?: string
  /** A file to write the timed ticks into, for Chrome's performance panel or Perfetto. */
  readonly trace?: string
  /** Returns the time in milliseconds. Default `performance.now`. */
  readonly clock?: () => number
  /** Told how far the whole sweep has come, after every tick. */
  readonly onProgress?: (done: number, total: number) => void
}

/** What one run of a sweep is given. */
export interface Settings {
  readonly params: Params
  readonly seed?: number
  readonly threads?: number
}

const NAMES = [
  ...['count', 'seed', 'threads', 'params', 'parts', 'warmUp', 'ticks', 'vs', 'baseline', 'tolerance'],
  ...['csv', 'html', 'trace', 'clock', 'onProgress'],
]

export function checkBenchOptions(options: BenchOptions): void {
  checkOptions('bench', options, NAMES)
  checkNumber('bench: "warmUp"', options.warmUp ?? 0, { min: 0, integer: true })
  checkNumber('bench: "ticks"', options.ticks ?? 1, { min: 1, max: 1_000_000, integer: true })
  checkNumber('bench: "tolerance"', options.tolerance ?? 0, { min: 0 })
}

function valuesOf<Value>(name: string, sweep: Sweep<Value>): readonly Value[] {
  const values: readonly Value[] = Array.isArray(sweep) ? sweep : [sweep as Value]
  if (values.length === 0) throw new MurmuraError(`bench: "${name}" is an empty list. Give at least one value.`)
  return values
}

/** Every combination, with the count changing fastest. */
export function sweepOf({ count, seed, threads, params = {} }: BenchOptions): Settings[] {
  let sweep: Settings[] = valuesOf('threads', threads).flatMap((threads) =>
    valuesOf('seed', seed).map((seed) => ({ params: {}, seed, threads })),
  )
  for (const [name, values] of Object.entries(count === undefined ? params : { ...params, count })) {
    sweep = sweep.flatMap((each) =>
      valuesOf(name, values).map((value) => ({ ...each, params: { ...each.params, [name]: value } })),
    )
  }
  return sweep
}
