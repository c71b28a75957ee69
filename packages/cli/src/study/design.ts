import { MurmuraError, type Params } from '@murmura/ecs-core'
import { checkNumber, checkOptions, isPlainObject, mix32, show } from '@murmura/ecs-core/base'
import type { StudyOptions, StudyRange } from './options.ts'

type Value = Params[string]
type Factor = NonNullable<StudyOptions['params']>[string]

const MOST_RUNS = 1_000_000

export function checkSize(runs: number): void {
  if (runs <= MOST_RUNS) return
  throw new MurmuraError(
    `That makes at least ${runs.toLocaleString('en')} runs, and a study holds a million. Take fewer values, or sample ranges with --samples.`,
  )
}

export function isRange(factor: Factor | undefined): factor is StudyRange {
  return isPlainObject(factor)
}

function checkRange(name: string, range: StudyRange): void {
  checkOptions(`The range of "${name}"`, range, ['min', 'max', 'step'])
  checkNumber(`The end of the range of "${name}"`, range.max, {
    min: checkNumber(`The start of the range of "${name}"`, range.min),
  })
  checkNumber(`The step of "${name}"`, range.step ?? 1, { above: 0 })
}

/** Drops what rounding adds, so that three steps of 0.1 are 0.3. */
function tidy(value: number, unit: number): number {
  return Number(value.toFixed(Math.min(100, Math.max(0, Math.ceil(-Math.log10(unit)))))) + 0
}

function stepsIn({ min, max, step = 1 }: StudyRange): number {
  return Math.floor((max - min) / step + 1e-9) + 1
}

function stepOf({ min, step = 1 }: StudyRange, index: number): number {
  return tidy(min + index * step, 1e-13 * Math.max(Math.abs(min), index * step))
}

export function valuesOf(name: string, factor: Factor): readonly Value[] {
  if (isRange(factor)) {
    checkRange(name, factor)
    const { min, max, step } = factor
    if (step === undefined && !(Number.isInteger(min) && Number.isInteger(max))) {
      throw new MurmuraError(
        `The range of "${name}" needs a step, as in ${min}..${max}:0.1, or --samples to sample it.`,
      )
    }
    checkSize(stepsIn(factor))
    return Array.from({ length: stepsIn(factor) }, (_, index) => stepOf(factor, index))
  }
  const values: readonly Value[] = Array.isArray(factor) ? factor : [factor as Value]
  if (values.length === 0) throw new MurmuraError(`"${name}" is an empty list. Give at least one value.`)
  const seen = new Set<Value>()
  for (const value of values) {
    if (seen.has(value)) throw new MurmuraError(`"${name}" lists ${show(value)} twice, so its runs would count double.`)
    seen.add(value)
  }
  return values
}

/** One value from each of `samples` equal slices of a range, in an order that depends only on the parameter's name. */
function strata(name: string, range: StudyRange, samples: number): number[] {
  checkRange(name, range)
  let state = [...name].reduce((hash, letter) => mix32(hash + letter.charCodeAt(0)), 1)
  const next = (): number => (mix32(mix32(++state) + samples) >>> 0) / 2 ** 32
  const { min, max, step } = range
  const shares = Array.from({ length: samples }, (_, slice) => ({ share: (slice + next()) / samples, rank: next() }))
  return shares
    .sort((left, right) => left.rank - right.rank)
    .map(({ share }) =>
      step === undefined
        ? Math.min(max, Math.max(min, tidy(min + share * (max - min), (max - min) / samples / 1000)))
        : stepOf(range, Math.floor(share * stepsIn(range))),
    )
}

function hypercube(ranges: readonly (readonly [string, StudyRange])[], samples: number): Params[] {
  if (ranges.length === 0) throw new MurmuraError('--samples needs a range to sample, such as --param width=0.8..1.2.')
  checkSize(samples)
  const columns = ranges.map(([name, range]) => strata(name, name === 'count' ? { step: 1, ...range } : range, samples))
  const points = columns[0].map((_, row) => ranges.map(([name], column) => [name, columns[column][row]] as const))
  // Ranges with few steps can give one point twice.
  const distinct = [...new Map(points.map((point) => [String(point), point])).values()]
  return distinct.sort((left, right) => left[0][1] - right[0][1]).map((point) => Object.fromEntries(point))
}

/** The parameters that a study sets, once for each combination. The last that is given changes fastest. */
export function combinationsOf({ count, params = {}, samples }: StudyOptions): Params[] {
  const factors = Object.entries(count === undefined ? params : { ...params, count })
  const sampled = factors.filter(
    (factor): factor is [string, StudyRange] => samples !== undefined && isRange(factor[1]),
  )
  let combinations: Params[] = [{}]
  const cross = (choices: readonly Params[]): void => {
    checkSize(combinations.length * choices.length)
    combinations = combinations.flatMap((earlier) => choices.map((choice) => ({ ...earlier, ...choice })))
  }
  for (const [name, factor] of factors) {
    if (samples === undefined || !isRange(factor)) cross(valuesOf(name, factor).map((value) => ({ [name]: value })))
  }
  if (samples !== undefined) cross(hypercube(sampled, samples))
  return combinations
}
