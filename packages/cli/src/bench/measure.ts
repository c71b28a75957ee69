import { checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { type Ratio, ratioOfMedians, summarize, type TimeSummary } from './statistics.ts'

/** Something to time. */
export interface Workload {
  /** One unit of the timed work. A returned promise is awaited. */
  step(): unknown
  /** Runs before each round, untimed. */
  prepare?(): unknown
}

/** How `compare` takes its samples. */
export interface CompareOptions {
  /** Rounds that are run first and thrown away, so that the engine has compiled the hot code. Default 5. */
  readonly warmUp?: number
  /** Timed rounds. Default 21. */
  readonly rounds?: number
  /** Steps in one round; raise it until a round takes a millisecond. Times are still per step. Default 1. */
  readonly stepsPerRound?: number
  /** Returns the time in milliseconds. Default `performance.now`. */
  readonly clock?: () => number
  /** Called after each round, warm-up included. */
  readonly onRound?: (done: number, total: number) => void
}

/** The outcome of `compare`. */
export interface Comparison {
  readonly first: TimeSummary
  readonly second: TimeSummary
  /** The second's time over the first's: above 1, the first is faster. */
  readonly ratio: Ratio
}

async function timeRound(workload: Workload, steps: number, clock: () => number): Promise<number> {
  const preparing = workload.prepare?.()
  if (preparing instanceof Promise) await preparing
  const start = clock()
  for (let step = 0; step < steps; step++) {
    const pending = workload.step()
    if (pending instanceof Promise) await pending
  }
  return (clock() - start) / steps
}

/** Times the workloads in turn, round by round, so that a change in the machine's speed falls on all alike. */
export async function measure(workloads: readonly Workload[], options: CompareOptions): Promise<Float64Array[]> {
  const { warmUp = 5, rounds = 21, stepsPerRound = 1, clock = () => performance.now(), onRound } = options
  checkNumber('The option "warmUp"', warmUp, { min: 0, integer: true })
  checkNumber('The option "rounds"', rounds, { min: 1, integer: true })
  checkNumber('The option "stepsPerRound"', stepsPerRound, { min: 1, integer: true })
  const samples = workloads.map(() => new Float64Array(rounds))
  for (let round = 0; round < warmUp + rounds; round++) {
    // The order is fixed, so that every round of every side starts with another side's data in the caches.
    for (let side = 0; side < workloads.length; side++) {
      const time = await timeRound(workloads[side], stepsPerRound, clock)
      if (round >= warmUp) samples[side][round - warmUp] = time
    }
    onRound?.(round + 1, warmUp + rounds)
  }
  return samples
}

/** Times any two pieces of work against each other, alternating between them. Both run the same number of steps. */
export async function compare(first: Workload, second: Workload, options: CompareOptions = {}): Promise<Comparison> {
  checkOptions('compare', options, ['warmUp', 'rounds', 'stepsPerRound', 'clock', 'onRound'])
  const [firstSamples, secondSamples] = await measure([first, second], options)
  return {
    first: summarize(firstSamples),
    second: summarize(secondSamples),
    ratio: ratioOfMedians(secondSamples, firstSamples),
  }
}
