import type { Plot } from 'murmura/cli'
import type { ParameterSet } from './parameter-sets.ts'

/** One measured figure against what is accepted. */
export interface Check {
  readonly what: string
  readonly measured: string
  readonly accepted: string
  readonly passed: boolean
}

/** A published test of a crowd model. */
export interface Case {
  readonly number: number
  readonly name: string
  readonly set: ParameterSet
  /** Where there is randomness, the mean over `seeds` runs is judged. A broken rule of every case is thrown. */
  run(seeds: number): Promise<{ checks: Check[]; plot?: Plot }>
}

/** A figure to four digits. */
export function figure(value: number): string {
  return String(Number(value.toPrecision(4)))
}

/** Accepts a value from `min` to `max`. */
export function between(what: string, value: number, min: number, max: number): Check {
  const range = min === max ? figure(min) : `${figure(min)} to ${figure(max)}`
  const accepted = min === -Infinity ? `at most ${figure(max)}` : max === Infinity ? `at least ${figure(min)}` : range
  return { what, measured: figure(value), accepted, passed: value >= min && value <= max }
}

export function atMost(what: string, value: number, max: number): Check {
  return between(what, value, -Infinity, max)
}

/** Accepts a value within a share of what is expected. */
export function near(what: string, value: number, expected: number, share: number): Check {
  const { passed, measured } = between(what, value, expected * (1 - share), expected * (1 + share))
  return { what, measured, accepted: `${expected} ± ${share * 100}%`, passed }
}

/** Accepts values of which each is above the one before. */
export function rising(what: string, values: readonly number[]): Check {
  const passed = values.every((value, index) => index === 0 || value > values[index - 1])
  return { what, measured: values.map(figure).join(', '), accepted: 'rising', passed }
}

/** A figure that is shown and not judged. */
export function reported(what: string, value: number): Check {
  return { what, measured: figure(value), accepted: 'any', passed: true }
}

/** The mean of each figure that `measure` gives, over the seeds from 1 on. */
export async function meanOverSeeds(seeds: number, measure: (seed: number) => Promise<number[]>): Promise<number[]> {
  const runs: number[][] = []
  for (let seed = 1; seed <= seeds; seed++) runs.push(await measure(seed))
  return runs[0].map((_, index) => runs.reduce((sum, run) => sum + run[index], 0) / seeds)
}
