import { seriesColor, THEMES } from '../drawing/colors.ts'
import { Svg } from '../drawing/svg.ts'
import { textWidth } from '../drawing/text.ts'
import { formatNumber } from '../io/format.ts'
import { type Bins, binsOf } from './bins.ts'
import { drawBand, drawBars, drawHeatMap, drawSeries, heatRange, type PlotArea, shadeOf } from './marks.ts'
import type { Plot, PlotHeatMap } from './plot.ts'
import { type Scale, scaleFor, type Tick, ticksOf, widen } from './scale.ts'

const MARGIN = 24
const ROW = 26
const LABEL_SIZE = 14
const KEY_WIDTH = 26
const HEAT_KEY_WIDTH = 160

function widestOf(ticks: readonly Tick[]): number {
  return Math.max(0, ...ticks.map(({ label }) => textWidth(label, LABEL_SIZE)))
}

/** The scales that put the data between `top` and the axes. */
function scalesOf(svg: Svg, plot: Plot, { edges, counts }: Bins, top: number): [Scale, Scale] {
  const { series = [], heatMap, x: xAxis = {}, y: yAxis = {} } = plot
  const xs = [edges, ...series.map(({ x }) => x)]
  const ys = [...counts, ...series.flatMap(({ y, low = [], high = [] }) => [y, low, high])]
  if (heatMap) {
    const { values, columns, origin = [0, 0], cellSize = 1 } = heatMap
    xs.push([origin[0], origin[0] + columns * cellSize])
    ys.push([origin[1], origin[1] + (values.length / columns) * cellSize])
  }
  const x = scaleFor(xAxis, xs, !heatMap)
  const y = scaleFor(counts.length > 0 ? { min: yAxis.log ? 0.5 : 0, ...yAxis } : yAxis, ys, !heatMap)
  const left = MARGIN + 10 + Math.min(svg.width / 3, Math.max(40, widestOf(ticksOf(y, yAxis, 12))))
  const width = Math.max(1, svg.width - left - 1.5 * MARGIN)
  const height = Math.max(1, svg.height - top - MARGIN - ROW * (xAxis.label ? 2 : 1))
  if (plot.equalScale ?? (heatMap !== undefined && !xAxis.categories && !yAxis.categories)) {
    const spanOf = ([low, high]: number[], log = false): number => (log ? Math.log10(high / low) : high - low)
    const stretch = spanOf(x.domain(), xAxis.log) / width / (spanOf(y.domain(), yAxis.log) / height)
    widen(stretch > 1 ? y : x, Math.max(stretch, 1 / stretch))
  }
  return [x.range([left, left + width]), y.range([top + height, top])]
}

/** Draws the grid, then the data, then the axes. */
function drawFramed({ svg, theme, x, y }: PlotArea, plot: Plot, drawData: () => void): void {
  const { x: xAxis = {}, y: yAxis = {} } = plot
  const [[left, right], [bottom, top]] = [x.range(), y.range()]
  const xRoom = Math.max(xAxis.categories ? 0 : 80, 16 + widestOf(ticksOf(x, xAxis, 20)))
  const xTicks = ticksOf(x, xAxis, Math.max(2, (right - left) / xRoom))
  const yTicks = ticksOf(y, yAxis, Math.max(2, (bottom - top) / (yAxis.categories ? 18 : 45)))
  for (const { value } of xTicks) svg.rectangle(Math.floor(x(value)), top, 1, bottom - top, theme.grid)
  for (const { value } of yTicks) svg.rectangle(left, Math.floor(y(value)), right - left, 1, theme.grid)
  drawData()

  // Painting the margins over cuts off whatever lies outside the axes. A clip path needs an id, which plots in one page would share.
  svg.rectangle(0, 0, svg.width, top - 4, theme.background)
  svg.rectangle(0, bottom + 4, svg.width, Math.max(0, svg.height - bottom), theme.background)
  svg.rectangle(0, 0, left - 4, svg.height, theme.background)
  svg.rectangle(right + 4, 0, Math.max(0, svg.width - right), svg.height, theme.background)

  svg.polyline([left, top, left, bottom, right, bottom], 1.2, theme.axis)
  const style = { size: LABEL_SIZE, color: theme.muted, align: 'middle' } as const
  for (const { value, label } of xTicks) svg.text(label, x(value), bottom + 18, style)
  for (const { value, label } of yTicks) svg.text(label, left - 10, y(value), { ...style, align: 'end' })
  if (xAxis.label) svg.text(xAxis.label, (left + right) / 2, bottom + 20 + ROW, style)
  if (yAxis.label) svg.text(yAxis.label, MARGIN, top - 20, { ...style, align: 'start' })
}

function drawHeatKey({ svg, theme }: PlotArea, heatMap: PlotHeatMap, y: number): void {
  const [least, greatest] = heatRange(heatMap).map(formatNumber)
  const style = { size: LABEL_SIZE, color: theme.muted }
  const left = MARGIN + textWidth(least, LABEL_SIZE) + 10
  svg.text(least, MARGIN, y, style)
  for (let step = 0; step < HEAT_KEY_WIDTH; step += 2) {
    svg.rectangle(left + step, y - 6, 2, 12, shadeOf(heatMap, step / HEAT_KEY_WIDTH, theme))
  }
  svg.text(`${greatest} ${heatMap.label ?? ''}`, left + HEAT_KEY_WIDTH + 10, y, style)
}

/** Where each name goes in the legend, which wraps. */
function legendOf(names: readonly (string | undefined)[], width: number): { index: number; x: number; row: number }[] {
  let [end, row] = [MARGIN, 0]
  return names.flatMap((name, index) => {
    if (!name) return []
    const length = KEY_WIDTH + textWidth(String(name), LABEL_SIZE) + MARGIN
    if (end > MARGIN && end + length > width) [end, row] = [MARGIN, row + 1]
    end += length
    return { index, x: end - length, row }
  })
}

/** A plot as the text of an SVG file, which can also stand in a page. */
export function plotToSvg(plot: Plot): string {
  const { width = 1200, height = 750, series = [], histograms = [], heatMap } = plot
  const svg = new Svg(width, height)
  const theme = THEMES[plot.theme ?? 'dark']
  const names = [...histograms, ...series].map(({ name }) => name)
  const colors = [...histograms, ...series].map(({ color }, index) => color ?? seriesColor(index, theme))
  const legend = legendOf(names, width)
  const legendTop = MARGIN + (plot.title ? 44 : 8)
  const heatKeyTop = legendTop + ROW * ((legend.at(-1)?.row ?? -1) + 1)
  const bins = binsOf(histograms, plot.bins)
  const [x, y] = scalesOf(svg, plot, bins, heatKeyTop + (heatMap ? ROW : 0) + (plot.y?.label ? ROW : 0))
  const area = { svg, theme, x, y }

  svg.rectangle(0, 0, width, height, theme.background)
  drawFramed(area, plot, () => {
    if (heatMap) drawHeatMap(area, heatMap, Boolean(plot.x?.categories && plot.y?.categories))
    for (const [index, counts] of bins.counts.entries()) drawBars(area, bins.edges, counts, colors[index])
    for (const draw of [drawBand, drawSeries]) {
      for (const [index, each] of series.entries()) draw(area, each, colors[histograms.length + index])
    }
  })
  if (plot.title) svg.text(plot.title, MARGIN, MARGIN + 10, { size: width < 700 ? 17 : 20, color: theme.text })
  if (heatMap) drawHeatKey(area, heatMap, heatKeyTop)
  for (const { index, x: left, row } of legend) {
    const middle = legendTop + row * ROW
    svg.polyline([left + 2, middle, left + KEY_WIDTH - 10, middle], 5, colors[index])
    svg.text(names[index] as string, left + KEY_WIDTH, middle, { size: LABEL_SIZE, color: theme.text })
  }
  return svg.toString()
}
