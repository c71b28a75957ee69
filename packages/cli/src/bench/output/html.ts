import { cssColor, seriesColor, THEME } from '../../drawing/colors.ts'
import { Svg } from '../../drawing/svg.ts'
import { escapeMarkup } from '../../io/format.ts'
import { drawPlot } from '../../plot/draw-plot.ts'
import type { Plot } from '../../plot/plot.ts'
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
  type Rows,
  rivalName,
  sweepRows,
  systemRows,
} from './tables.ts'

const WIDTH = 1160
const STYLE = `
body { max-width: ${WIDTH}px; margin: 2rem auto; padding: 0 1.5rem; font: 15px/1.5 system-ui, sans-serif;
  background: ${cssColor(THEME.background)}; color: ${cssColor(THEME.text)}; color-scheme: dark }
h1, h3 { margin-bottom: 0 }
p, th { color: ${cssColor(THEME.muted)}; font-weight: normal }
.verdict { color: inherit; border-left: 3px solid ${cssColor(seriesColor(1))}; padding-left: 0.75rem }
.table { overflow-x: auto; margin: 1.25rem 0 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: 0.3rem 0.75rem; text-align: right; border-bottom: 1px solid ${cssColor(THEME.grid)} }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
svg { max-width: 100%; height: auto; vertical-align: top }
details { border-top: 1px solid ${cssColor(THEME.axis)}; padding: 0.75rem 0 }
summary { cursor: pointer; font-size: 1.1rem }`

function element(tag: string, text: string, className?: string): string {
  return `<${tag}${className ? ` class="${className}"` : ''}>${escapeMarkup(text)}</${tag}>`
}

function table(rows: Rows): string {
  const lines = rows.map(
    (row, index) => `<tr>${row.map((cell) => element(index === 0 ? 'th' : 'td', cell)).join('')}</tr>`,
  )
  return `<div class="table"><table>\n${lines.join('\n')}\n</table></div>`
}

function chart(plot: Plot, width: number, height: number): string {
  const svg = new Svg(width, height)
  drawPlot(svg, plot)
  return svg.toString().trimEnd()
}

function runSection(run: BenchRun, timeline: Plot, isOpen: boolean): string {
  const { vs } = run
  const rival = vs && [
    element('h3', rivalName(run, vs)),
    element('p', describeState(vs)),
    table(systemRows(vs)),
    element('p', describeRival(run, vs), 'verdict'),
  ]
  const parts = [
    element('summary', describeSettings(run)),
    element('p', describeState(run)),
    table(systemRows(run)),
    ...(rival ?? []),
    chart(timeline, WIDTH, 280),
    table(memoryRows(run)),
  ]
  return `<details${isOpen ? ' open' : ''}>\n${parts.join('\n')}\n</details>`
}

/** A page with no script and nothing to fetch. */
export function toHtml(result: BenchResult, timelines: readonly (readonly Timeline[])[]): string {
  const { runs, warmUp } = result
  const [{ name, vs }] = runs
  const title = vs ? `${name} against ${rivalName(runs[0], vs)}` : name
  const lines = [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">',
    element('title', `Benchmark of ${title}`),
    `<style>${STYLE}\n</style>`,
    element('h1', title),
    element('p', describeMethod(result)),
    ...describeRegressions(result).map((line) => element('p', line, 'verdict')),
    scalingCharts(runs)
      .map((plot) => chart(plot, WIDTH / 2, 480))
      .join(''),
    runs.length > 1 ? table(sweepRows(runs)) : '',
    ...runs.map((run, index) => runSection(run, timelineChart(run, timelines[index], warmUp), run === runs.at(-1))),
  ]
  return `${lines.join('\n')}\n</html>\n`
}
