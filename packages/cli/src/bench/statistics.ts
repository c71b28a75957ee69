import { quantile } from '@murmura/ecs-core/base'

/** A summary of repeated timings, in milliseconds. */
export interface TimeSummary {
  readonly median: number
  readonly p99: number
  /** The width of the middle half of the samples (the interquartile range). */
  readonly spread: number
  readonly mean: number
  readonly min: number
  readonly max: number
}

/** How many times as long one thing takes as another: the ratio of medians and its 95% confidence interval. */
export interface Ratio {
  readonly value: number
  readonly low: number
  readonly high: number
}

const RESAMPLES = 1000

export function median(samples: ArrayLike<number>): number {
  return quantile(Float64Array.from(samples).sort(), 0.5)
}

export function summarize(samples: ArrayLike<number>): TimeSummary {
  const sorted = Float64Array.from(samples).sort()
  return {
    median: quantile(sorted, 0.5),
    p99: quantile(sorted, 0.99),
    spread: quantile(sorted, 0.75) - quantile(sorted, 0.25),
    mean: sorted.reduce((sum, sample) => sum + sample, 0) / Math.max(1, sorted.length),
    min: quantile(sorted, 0),
    max: quantile(sorted, 1),
  }
}

function divide(numerator: number, denominator: number): number {
  return numerator === denominator ? 1 : numerator / denominator
}

/**
 * Samples at the same index were taken side by side, so they are resampled as pairs. Neighbouring pairs share the
 * machine's mood, so they are drawn in blocks: drawing them one by one would make the interval too narrow.
 */
export function ratioOfMedians(numerators: ArrayLike<number>, denominators: ArrayLike<number>): Ratio {
  const pairs = numerators.length
  const block = Math.max(1, Math.round(Math.cbrt(pairs)))
  const top = new Float64Array(pairs)
  const bottom = new Float64Array(pairs)
  const ratios = new Float64Array(RESAMPLES)
  let seed = 1
  for (let resample = 0; resample < RESAMPLES; resample++) {
    for (let filled = 0, pair = 0; filled < pairs; filled++, pair = (pair + 1) % pairs) {
      if (filled % block === 0) {
        seed = (seed * 48271) % 0x7fffffff
        pair = seed % pairs
      }
      top[filled] = numerators[pair]
      bottom[filled] = denominators[pair]
    }
    ratios[resample] = divide(quantile(top.sort(), 0.5), quantile(bottom.sort(), 0.5))
  }
  ratios.sort()
  const value = divide(median(numerators), median(denominators))
  return { value, low: Math.min(value, quantile(ratios, 0.025)), high: Math.max(value, quantile(ratios, 0.975)) }
}
