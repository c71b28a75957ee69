import type { Params } from '@murmura/ecs-core'
import { counted, formatNumber } from '../../io/format.ts'
import type { StudyResult, StudyRun, StudyStatistics } from '../result.ts'
import { namesIn } from '../summary.ts'

export function describeParams(params: Params, names: readonly string[]): string {
  return names.map((name) => `${name} ${params[name] === '' ? '""' : params[name]}`).join(', ')
}

export function describeStudy({ runs, summaries }: StudyResult): string {
  const tallies = (['finished', 'unfinished', 'failed'] as const).map(
    (status) => `${formatNumber(summaries.reduce((sum, summary) => sum + summary[status], 0))} ${status}`,
  )
  return `${counted(runs.length, 'run')} of ${counted(summaries.length, 'combination')}: ${tallies.join(', ')}`
}

export function counterNames({ summaries }: StudyResult): string[] {
  return namesIn(summaries.flatMap(({ counters, unfinishedCounters }) => [counters, unfinishedCounters]))
}

/** Enough digits to show the width of the interval, and at least three. */
function figuresOf({ n, mean, interval, p5, median, p95 }: StudyStatistics, status: string): string[] {
  const margin = interval && interval[1] - mean
  const needed = margin && mean ? Math.floor(Math.log10(Math.abs(mean))) - Math.floor(Math.log10(margin)) + 2 : 0
  const format = (value: number): string => {
    const digits = Math.max(3, Math.min(10, needed), Math.floor(Math.log10(Math.abs(value))) + 1)
    return value.toLocaleString('en', { maximumSignificantDigits: Math.min(21, digits) })
  }
  return [
    `${formatNumber(n)} ${status}`,
    format(mean),
    interval?.map(format).join(' to ') ?? '',
    ...[p5, median, p95].map(format),
  ]
}

/** A row for each combination, and one more for its unfinished runs. Without a counter, only the tallies. */
export function counterRows({ summaries, varied }: StudyResult, name: string | undefined): string[][] {
  const rows = summaries.flatMap(({ params, runs, unfinished, failed, counters, unfinishedCounters }) => {
    const start = [...varied.map((each) => String(params[each])), ...[runs, unfinished, failed].map(formatNumber)]
    if (name === undefined) return [start]
    const [own, stopped] = [counters[name], unfinishedCounters[name]]
    const first = [...start, ...(own ? figuresOf(own, 'finished') : ['0 finished', '', '', '', '', ''])]
    return stopped ? [first, [...start.fill(''), ...figuresOf(stopped, 'unfinished')]] : [first]
  })
  const figures = name === undefined ? [] : ['over', 'mean', '95% interval', '5%', 'median', '95%']
  return [[...varied, 'runs', 'unfinished', 'failed', ...figures], ...rows]
}

/** The runs that did not finish, grouped by why. Failures come first. */
export function troublesOf({ runs }: StudyResult): StudyRun[][] {
  const byCause = new Map<string | undefined, StudyRun[]>()
  for (const run of ['failed', 'unfinished'].flatMap((wanted) => runs.filter(({ status }) => status === wanted))) {
    if (!byCause.has(run.cause)) byCause.set(run.cause, [])
    byCause.get(run.cause)?.push(run)
  }
  return [...byCause.values()]
}

export const BIAS = 'Figures over the finished runs are biased wherever others did not finish.'
