import type { Params } from '@murmura/ecs-core'
import type { Ratio, TimeSummary } from './statistics.ts'

/** What a system, or a whole tick, costs each time that it runs. */
export interface Cost {
  readonly ms: TimeSummary
  /** The median time over the number of entities in the world. */
  readonly nsPerEntity: number
  /** Garbage made for the JavaScript collector in a typical run. */
  readonly allocatedBytes: number
}

/** The cost of one system. */
export interface SystemCost extends Cost {
  readonly name: string
}

/** The memory of one component's columns. Only the rows in use take real memory. */
export interface ComponentMemory {
  readonly name: string
  readonly entities: number
  /** For those entities, list items included. */
  readonly usedBytes: number
  /** Address space for the world's whole capacity. */
  readonly reservedBytes: number
}

/** One world, measured. */
export interface Measurement {
  /** The scenario or system. */
  readonly name: string
  /** The mean over the timed ticks. */
  readonly entities: number
  /** The world's hash after the last timed tick. */
  readonly hash: string
  readonly tick: Cost
  /** Those that ran, in running order. */
  readonly systems: readonly SystemCost[]
  /** The collector's pauses during the timed ticks. */
  readonly pauses: { readonly count: number; readonly totalMs: number; readonly longestMs: number }
  readonly components: readonly ComponentMemory[]
}

/** The other version in a comparison. Its ratios are its time over the subject's: above 1, the subject is faster. */
export interface Rival extends Measurement {
  readonly ratio: Ratio
  /** For the systems that both versions have. */
  readonly systemRatios: Readonly<Record<string, Ratio>>
  /** Whether both versions ended in the same state. */
  readonly sameHash: boolean
}

/** One point of a sweep. */
export interface BenchRun extends Measurement {
  readonly params: Params
  readonly seed: number
  readonly threads: number
  readonly vs?: Rival
}

/** Something that has become slower than its baseline allows. */
export interface Regression {
  /** The index in `BenchResult.runs`. */
  readonly run: number
  /** Absent for the whole tick. */
  readonly system?: string
  readonly baselineMs: number
  readonly ms: number
}

/** What `bench` returns and `murmura bench --json` prints. Saved as JSON, it is a baseline. */
export interface BenchResult {
  readonly machine: string
  readonly warmUp: number
  readonly ticks: number
  readonly runs: readonly BenchRun[]
  /** Present if there was a baseline. */
  readonly regressions?: readonly Regression[]
}
