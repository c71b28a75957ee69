import type { Workload } from 'murmura/cli'

/** One side of a case: ours or the peer's. Both sides are stepped the same number of times, warm-up included. */
export interface Contender extends Workload {
  /** What has been done so far, such as `{ entities, hits, sumOfX }`. The two sides must agree, or the case fails. */
  work(): Record<string, number>
  /** The milliseconds that the last step counts for, such as its worst tick, in place of its length. For both sides or neither. */
  time?(): number
  /** Further figures to report, such as `{ 'bytes per entity': 96 }`. Read once, after the timed rounds. */
  figures?(): Record<string, number | string> | Promise<Record<string, number | string>>
  dispose?(): unknown
}

/** One comparison. It runs in a process of its own, so that no case warms up or pollutes another's compiled code. */
export interface Case {
  readonly name: string
  /** The name of what we are compared with. */
  readonly peer: string
  /** The least ratio (peer's time / ours) that the project aims for. */
  readonly target?: number
  /** The relative difference allowed between the two sides' `work()`, for all keys or by key. Default 0. */
  readonly tolerance?: number | Readonly<Record<string, number>>
  /** Untimed rounds. Default 5. */
  readonly warmUp?: number
  /** Timed rounds. Default 21. */
  readonly rounds?: number
  /** Steps in a round. Times are reported per step. Default 1. */
  readonly stepsPerRound?: number
  /** Runs in the process of the case before it, so that the two can share something that is slow to build. */
  readonly sharesProcess?: boolean
  ours(): Contender | Promise<Contender>
  theirs(): Contender | Promise<Contender>
}

/** The default export of `suites/NAME.ts`. Build worlds inside `ours` and `theirs`, not when the file loads. */
export function suite(...cases: Case[]): readonly Case[] {
  return cases
}

/** Bytes held by the JavaScript heap and by array buffers after a full collection. WebAssembly memory is not in it. */
export function heapBytes(): number {
  globalThis.gc?.()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}
