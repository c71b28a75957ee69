// Draws from distributions that need more than a line, by portable maths alone.
import type { Random } from '../../api/random.ts'
import { checkNumber } from '../../base/errors.ts'
import { exp, log, pow } from '../../base/math/index.ts'

/** Marsaglia and Tsang's method, with a scale of 1. */
export function gamma(random: Random, shape: number): number {
  if (shape < 1) return gamma(random, shape + 1) * pow(1 - random.next(), 1 / shape)
  const offset = shape - 1 / 3
  for (;;) {
    const normal = random.normal()
    const root = 1 + normal / Math.sqrt(9 * offset)
    const cube = root * root * root
    if (root > 0 && log(1 - random.next()) < (normal * normal) / 2 + offset * (1 - cube + log(cube)))
      return offset * cube
  }
}

/** A standard normal number between two bounds. Robert's choice of proposals keeps it quick however narrow or far out they are. */
function standardBetween(random: Random, least: number, most: number): number {
  if (most < 0) return -standardBetween(random, -most, -least)
  const peak = Math.max(0, least)
  const rate = (peak + Math.sqrt(peak * peak + 4)) / 2
  const isNarrow = (most - least) * rate < 2
  for (;;) {
    if (isNarrow) {
      const value = random.range(least, most)
      if (random.next() < exp(((peak - value) * (peak + value)) / 2)) return value
    } else if (least < 0) {
      const value = random.normal()
      if (value >= least && value <= most) return value
    } else {
      const value = least - log(1 - random.next()) / rate
      if (value <= most && random.next() < exp(((rate - value) * (value - rate)) / 2)) return value
    }
  }
}

export function boundedNormal(random: Random, mean: number, deviation: number, min: number, max: number): number {
  checkNumber('random.boundedNormal: the mean', mean)
  checkNumber('random.boundedNormal: the deviation', deviation, { min: 0 })
  if (min !== -Infinity) checkNumber('random.boundedNormal: "min"', min)
  if (max !== Infinity) checkNumber('random.boundedNormal: "max"', max, { min })
  const least = (min - mean) / deviation
  const most = (max - mean) / deviation
  // So many deviations out, all the weight is on the nearer bound.
  const isSpread = deviation > 0 && least < 1e6 && most > -1e6
  return Math.min(max, Math.max(min, isSpread ? mean + deviation * standardBetween(random, least, most) : mean))
}
