// What passes between a study and whatever runs its worlds. It is plain data, and is checked when it comes from outside.
import * as v from 'valibot'

const count = v.pipe(v.number(), v.integer(), v.minValue(0))
const seconds = v.pipe(v.number(), v.gtValue(0))

export const JOB = v.object({
  /** A digest of the code and the files that the run depends on. */
  code: v.string(),
  params: v.record(v.string(), v.union([v.number(), v.string(), v.boolean()])),
  seed: v.number(),
  ticks: v.optional(count),
  patience: v.optional(seconds),
  every: v.optional(seconds),
  load: v.optional(v.string()),
  timeout: seconds,
})

export const OUTCOME = v.object({
  status: v.picklist(['finished', 'unfinished', 'failed']),
  cause: v.optional(v.string()),
  tick: v.optional(count),
  hash: v.optional(v.string()),
  counters: v.record(v.string(), v.number()),
  series: v.optional(
    v.object({ time: v.array(v.number()), counters: v.record(v.string(), v.array(v.nullable(v.number()))) }),
  ),
})

/** One run to do. */
export type Job = v.InferOutput<typeof JOB>

/** How a run ended. It holds nothing that depends on the machine. */
export type Outcome = v.InferOutput<typeof OUTCOME>

/** Does jobs, given by key, and tells of each as it ends. */
export type Dispatch = (
  jobs: ReadonlyMap<string, Job>,
  onOutcome: (key: string, outcome: Outcome) => void,
  signal: AbortSignal | undefined,
) => Promise<void>

export function failure(cause: string, tick?: number): Outcome {
  return { status: 'failed', cause, tick, counters: {} }
}
