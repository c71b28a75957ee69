import type { Plot } from '../../plot/plot.ts'
import { chart, details, element, PAGE_WIDTH, page, table } from '../../report/page.ts'
import type { Timeline } from '../recording.ts'
import type { BenchResult, BenchRun } from '../result.ts'
import { scalingCharts, timelineChart } from './charts.ts'
import {
  describeMethod,
  describeRegressions,
  describeRival,
  describeSettings,
  describeState,
  memoryRows,
  rivalName,
  sweepRows,
  systemRows,
} from './tables.ts'

function runSection(run: BenchRun, timeline: Plot, isOpen: boolean): string {
  const { vs } = run
  const rival = vs && [
    element('h3', rivalName(run, vs)),
    element('p', describeState(vs)),
    table(systemRows(vs)),
    element('p', describeRival(run, vs), 'verdict'),
  ]
  const parts = [
    element('p', describeState(run)),
    table(systemRows(run)),
    ...(rival ?? []),
    chart(timeline, PAGE_WIDTH, 280),
    table(memoryRows(run)),
  ]
  return details(describeSettings(run), parts, isOpen)
}

export function toHtml(result: BenchResult, timelines: readonly (readonly Timeline[])[]): string {
  const { runs, warmUp } = result
  const [{ name, vs }] = runs
  const title = vs ? `${name} against ${rivalName(runs[0], vs)}` : name
  return page(`Benchmark of ${title}`, [
    element('h1', title),
    element('p', describeMethod(result)),
    ...describeRegressions(result).map((line) => element('p', line, 'verdict')),
    scalingCharts(runs)
      .map((plot) => chart(plot, PAGE_WIDTH / 2, 480))
      .join(''),
    runs.length > 1 ? table(sweepRows(runs)) : '',
    ...runs.map((run, index) => runSection(run, timelineChart(run, timelines[index], warmUp), run === runs.at(-1))),
  ])
}
