import { counted } from '../../io/format.ts'
import type { Plot } from '../../plot/plot.ts'
import { chart, details, element, PAGE_WIDTH, page, table } from '../../report/page.ts'
import type { StudyResult, StudyRun } from '../result.ts'
import { effectChart, heatMaps, histogram, type Measure, timeChart } from './charts.ts'
import { BIAS, counterNames, counterRows, describeParams, describeStudy, troublesOf } from './tables.ts'

const THEME = 'light'
const MOST_OPEN_ROWS = 25
const MOST_LISTED_RUNS = 20_000

function charts(plots: readonly (Plot | undefined)[], width = PAGE_WIDTH / 2): string {
  return plots.map((plot) => (plot ? chart({ ...plot, theme: THEME }, width, 440) : '')).join('')
}

function overParams(result: StudyResult, label: string, measure: Measure): Plot[] {
  return [
    ...result.varied.map((name) => effectChart(result, name, label, measure)),
    ...heatMaps(result, label, measure),
  ]
}

function counterSection(result: StudyResult, name: string): string[] {
  const rows = counterRows(result, name)
  const means = result.summaries.flatMap(({ counters }) => counters[name] ?? [])
  const differs = means.some(({ min, max }) => min !== max || min !== means[0].min)
  const plots = differs
    ? [...overParams(result, `mean ${name}`, ({ counters }) => counters[name]), histogram(result, name)]
    : []
  return [
    element('h2', name),
    rows.length > MOST_OPEN_ROWS ? details('The table', [table(rows)]) : table(rows),
    charts(plots),
    charts([timeChart(result, name)], PAGE_WIDTH),
  ]
}

function runTable(runs: readonly StudyRun[]): string[] {
  const rows = runs
    .slice(0, MOST_LISTED_RUNS)
    .map(({ status, tick, hash, command }) => [status, String(tick ?? ''), hash ?? '', command])
  const more =
    runs.length > rows.length ? element('p', `These are the first ${counted(rows.length, 'run')}. --json has all.`) : ''
  return [table([['status', 'tick', 'hash', 'command'], ...rows], ['command']), more]
}

function troubleSection(result: StudyResult): string[] {
  const troubles = troublesOf(result)
  if (troubles.length === 0) return []
  const share: Measure = ({ runs, finished }) => ({ mean: (100 * (runs - finished)) / runs })
  return [
    element('h2', 'Runs that did not finish'),
    element('p', BIAS, 'verdict'),
    ...troubles
      .slice(0, 100)
      .map((runs) => details(`${counted(runs.length, 'run')} ${runs[0].status}: ${runs[0].cause}`, runTable(runs))),
    troubles.length > 100 ? element('p', `--csv has all ${counted(troubles.length, 'cause')}.`) : '',
    result.varied.length > 0
      ? details('Where they are', [charts(overParams(result, '% that did not finish', share))])
      : '',
  ]
}

export function toHtml(result: StudyResult): string {
  const { scenario, code, runs, varied, sampled } = result
  const fixed = Object.keys(runs[0].params).filter((name) => !varied.includes(name))
  const method = [
    fixed.length > 0 && `In every run: ${describeParams(runs[0].params, fixed)}.`,
    sampled.length > 0 && `Sampled by a Latin hypercube: ${sampled.join(', ')}.`,
    'Bands and bars are 95% confidence intervals of the mean, over the seeds.',
    runs.some(({ series }) => series) &&
      'Over time, unfinished runs count too, and a run that has ended keeps its last value.',
    `Code ${code}.`,
  ]
  const parts = [
    element('h1', scenario),
    element('p', `${describeStudy(result)}.`, 'verdict'),
    element('p', method.filter(Boolean).join(' ')),
    ...troubleSection(result),
    ...counterNames(result).flatMap((name) => counterSection(result, name)),
    element('h2', 'Runs'),
    details('Every run, with the command that does it alone', runTable(runs)),
  ]
  return page(`Study of ${scenario}`, parts, THEME)
}
