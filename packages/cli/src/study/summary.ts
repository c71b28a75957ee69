import { quantile } from '@murmura/ecs-core/base'
import type { StudyRun, StudyStatistics, StudySummary } from './result.ts'

/** Student's t at 97.5%, for 1 to 7 degrees of freedom. From there on, the series below is good to 4 digits. */
const FEW_DEGREES = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624]
/** Its expansion about the normal distribution, in powers of 1 / degrees. */
const SERIES = [1.959964, 2.372271, 2.822499, 2.55585, 1.589534]

function criticalValue(degrees: number): number {
  return FEW_DEGREES[degrees - 1] ?? SERIES.reduceRight((sum, term) => sum / degrees + term)
}

/** There must be at least one value. */
export function statisticsOf(values: readonly number[]): StudyStatistics {
  const sorted = Float64Array.from(values).sort()
  const n = sorted.length
  const [min, p5, median, p95, max] = [0, 0.05, 0.5, 0.95, 1].map((share) => quantile(sorted, share))
  // Summed about the median, so that equal values give exactly their own mean.
  const mean = median + sorted.reduce((sum, value) => sum + (value - median), 0) / n
  if (n === 1) return { n, mean, min, p5, median, p95, max }
  const deviation = Math.sqrt(sorted.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (n - 1))
  const margin = (criticalValue(n - 1) * deviation) / Math.sqrt(n)
  return { n, mean, interval: [mean - margin, mean + margin], deviation, min, p5, median, p95, max }
}

/** The keys of some records, in order of first appearance. */
export function namesIn(records: readonly object[]): string[] {
  return [...new Set(records.flatMap(Object.keys))]
}

function statisticsByName(records: readonly Readonly<Record<string, number>>[]): Record<string, StudyStatistics> {
  const valuesOf = (name: string): number[] =>
    records.flatMap((record) => (Object.hasOwn(record, name) ? record[name] : []))
  return Object.fromEntries(namesIn(records).map((name) => [name, statisticsOf(valuesOf(name))]))
}

/** `hasEnd` says that the scenario decides when a run is over, which makes its last tick a result. */
export function summaryOf(runs: readonly StudyRun[], hasEnd: boolean): StudySummary {
  const [finished, unfinished, failed] = ['finished', 'unfinished', 'failed'].map((wanted) =>
    runs.filter(({ status }) => status === wanted),
  )
  return {
    params: runs[0].params,
    runs: runs.length,
    finished: finished.length,
    unfinished: unfinished.length,
    failed: failed.length,
    counters: statisticsByName(
      finished.map(({ counters, tick = 0 }) => (hasEnd ? { ...counters, tick: counters.tick ?? tick } : counters)),
    ),
    unfinishedCounters: statisticsByName(unfinished.map(({ counters }) => counters)),
  }
}
