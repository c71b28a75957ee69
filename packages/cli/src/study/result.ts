import type { Params } from '@murmura/ecs-core'

/** One run of a study. */
export interface StudyRun {
  /** All of the scenario's parameters. */
  readonly params: Params
  readonly seed: number
  /** `unfinished` if it was stopped before its end; `failed` if it threw, hung or ran out of memory. */
  readonly status: 'finished' | 'unfinished' | 'failed'
  /** Why it did not finish. */
  readonly cause?: string
  /** Its world's tick at the end. It is not known of every failed run. */
  readonly tick?: number
  readonly hash?: string
  /** Those that were finite numbers at its end. */
  readonly counters: Readonly<Record<string, number>>
  /** With `every`: the counters at the start, at each interval and at the end. `null` stands for no value. */
  readonly series?: {
    readonly time: readonly number[]
    readonly counters: Readonly<Record<string, readonly (number | null)[]>>
  }
  /** The command that does this run alone. */
  readonly command: string
}

/** How a counter varies between runs. */
export interface StudyStatistics {
  /** How many runs gave a value. */
  readonly n: number
  readonly mean: number
  /** The 95% confidence interval of the mean, by Student's t. A single run gives none. */
  readonly interval?: readonly [number, number]
  /** The standard deviation of the sample. A single run gives none. */
  readonly deviation?: number
  readonly min: number
  readonly p5: number
  readonly median: number
  readonly p95: number
  readonly max: number
}

/** All the runs of one combination of parameters. */
export interface StudySummary {
  readonly params: Params
  readonly runs: number
  readonly finished: number
  readonly unfinished: number
  readonly failed: number
  /** Over the finished runs. If the scenario has `until`, the last `tick` is among them. */
  readonly counters: Readonly<Record<string, StudyStatistics>>
  /** Over the unfinished runs, as they stood when they were stopped. */
  readonly unfinishedCounters: Readonly<Record<string, StudyStatistics>>
}

/** What `study` returns, and `murmura study --json` prints. */
export interface StudyResult {
  /** The scenario's name. */
  readonly scenario: string
  /** A digest of the code that ran. */
  readonly code: string
  /** The parameters that differ between combinations. */
  readonly varied: readonly string[]
  /** Those of them that were sampled from ranges. */
  readonly sampled: readonly string[]
  readonly summaries: readonly StudySummary[]
  /** In the order of the summaries, and then of the seeds. */
  readonly runs: readonly StudyRun[]
}
