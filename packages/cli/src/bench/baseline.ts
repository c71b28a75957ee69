import { MurmuraError, type Params } from '@murmura/ecs-core'
import { readJson } from '@murmura/formats/files'
import * as v from 'valibot'
import { readBytes } from '../io/files.ts'
import type { Settings } from './options.ts'
import { describeSettings } from './output/tables.ts'
import type { BenchRun, Regression } from './result.ts'

const Time = v.object({ median: v.pipe(v.number(), v.finite(), v.minValue(0)) })
const BaselineFile = v.object({
  runs: v.array(
    v.object({
      params: v.record(v.string(), v.union([v.number(), v.string(), v.boolean()])),
      seed: v.number(),
      threads: v.number(),
      tick: v.object({ ms: Time }),
      systems: v.array(v.object({ name: v.string(), ms: Time })),
    }),
  ),
})

type BaselineRun = v.InferOutput<typeof BaselineFile>['runs'][number]

/** A change in a system counts only if it is this share of the tick, and more than the clock's own jitter. */
const LEAST_SHARE = 0.02
const LEAST_MS = 0.002

/** A parameter that only one side has, because the scenario has changed since, does not keep two runs apart. */
function agree(left: Params, right: Params): boolean {
  return Object.keys(left).every((name) => !(name in right) || left[name] === right[name])
}

/** The earlier run for each point of a sweep. */
export function readBaseline(file: string, sweep: readonly Required<Settings>[]): BaselineRun[] {
  const parsed = v.safeParse(BaselineFile, readJson(readBytes(file), { file }).value, { abortEarly: true })
  if (!parsed.success) {
    throw new MurmuraError(
      `${file} is not a result of murmura bench: "${v.getDotPath(parsed.issues[0]) ?? 'runs'}" is missing or wrong. ` +
        'Make a baseline with: murmura bench SCENARIO --json > FILE',
    )
  }
  return sweep.map((wanted) => {
    const match = parsed.output.runs.find(
      ({ seed, threads, params }) => seed === wanted.seed && threads === wanted.threads && agree(params, wanted.params),
    )
    if (match) return match
    throw new MurmuraError(
      `${file} has no run with ${describeSettings(wanted)}. Make the baseline with the same flags.`,
    )
  })
}

export function findRegressions(
  runs: readonly BenchRun[],
  baseline: readonly BaselineRun[],
  tolerance: number,
): Regression[] {
  return runs.flatMap((now, run) => {
    const before = baseline[run]
    const leastChange = Math.max(LEAST_MS, Math.min(tolerance, LEAST_SHARE) * before.tick.ms.median)
    const candidates: Regression[] = [{ run, baselineMs: before.tick.ms.median, ms: now.tick.ms.median }]
    for (const { name, ms } of now.systems) {
      const baselineMs = before.systems.find((system) => system.name === name)?.ms.median
      if (baselineMs !== undefined) candidates.push({ run, system: name, baselineMs, ms: ms.median })
    }
    return candidates.filter(({ baselineMs, ms }) => ms - baselineMs > Math.max(leastChange, tolerance * baselineMs))
  })
}
