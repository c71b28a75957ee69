import { heatColor, seriesColor, THEME } from '../drawing/colors.ts'
import { textWidth } from '../drawing/font.ts'
import type { Surface } from '../drawing/surface.ts'
import { formatNumber } from '../io/format.ts'
import type { Plot, PlotHeatMap, PlotSeries } from './plot.ts'
import { Scale, tickLabel } from './scale.ts'

/** The rectangle that holds the data, and the ranges it shows. */
interface PlotArea {
  readonly left: number
  readonly top: number
  readonly width: number
  readonly height: number
  readonly x: Scale
  readonly y: Scale
}

const MARGIN = 24
const ROW = 26
const LABEL = { size: 15, color: THEME.muted }
const KEY_WIDTH = 26
const HEAT_KEY_WIDTH = 160

function pixelX(area: PlotArea, x: number): number {
  return area.left + area.x.share(x) * area.width
}

function pixelY(area: PlotArea, y: number): number {
  return area.top + (1 - area.y.share(y)) * area.height
}

function areaOf(surface: Surface, plot: Plot, top: number): PlotArea {
  const { series = [], heatMap } = plot
  const [xs, ys] = [series.map(({ x }) => x), series.map(({ y }) => y)]
  if (heatMap) {
    const { values, columns, origin = [0, 0], cellSize = 1 } = heatMap
    xs.push([origin[0], origin[0] + columns * cellSize])
    ys.push([origin[1], origin[1] + (values.length / columns) * cellSize])
  }
  const x = new Scale(plot.x ?? {}, xs, !heatMap)
  const y = new Scale(plot.y ?? {}, ys, !heatMap)
  const left = MARGIN + 10 + Math.max(40, ...y.ticks(10).map((tick) => textWidth(tickLabel(tick), LABEL.size)))
  const width = Math.max(1, surface.width - left - 1.5 * MARGIN)
  const height = Math.max(1, surface.height - top - MARGIN - ROW * (plot.x?.label ? 2 : 1))
  if (plot.equalScale ?? heatMap !== undefined) {
    const unitsPerPixel = Math.max(x.span / width, y.span / height)
    x.widenTo(unitsPerPixel * width)
    y.widenTo(unitsPerPixel * height)
  }
  return { left, top, width, height, x, y }
}

function peakOf({ values }: PlotHeatMap): number {
  return Array.from(values).reduce((peak, value) => (Number.isFinite(value) ? Math.max(peak, value) : peak), 0) || 1
}

function drawHeatMap(surface: Surface, area: PlotArea, heatMap: PlotHeatMap): void {
  const { values, columns, origin = [0, 0], cellSize = 1 } = heatMap
  const peak = peakOf(heatMap)
  for (let cell = 0; cell < values.length; cell++) {
    if (!(values[cell] > 0)) continue
    const x = origin[0] + (cell % columns) * cellSize
    const y = origin[1] + Math.floor(cell / columns) * cellSize
    // Whole pixels, so that no seam shows between cells.
    const [left, right] = [x, x + cellSize].map((edge) => Math.round(pixelX(area, edge)))
    const [bottom, top] = [y, y + cellSize].map((edge) => Math.round(pixelY(area, edge)))
    surface.rectangle(left, top, right - left, bottom - top, heatColor(values[cell] / peak))
  }
}

function drawSeries(surface: Surface, area: PlotArea, { x, y, style = 'line' }: PlotSeries, color: number): void {
  const pieces: number[][] = [[]]
  for (let index = 0; index < x.length; index++) {
    const point = [pixelX(area, x[index]), pixelY(area, y[index])]
    if (point.every(Number.isFinite)) pieces[pieces.length - 1].push(...point)
    else pieces.push([])
  }
  const [radius, opacity] = x.length > 300 ? [2, 0.6] : [4, 1]
  for (const piece of pieces) {
    if (style !== 'points' && piece.length > 2) surface.polyline(piece, 2, color)
    if (style === 'line' && piece.length > 2) continue
    for (let at = 0; at < piece.length; at += 2) surface.disc(piece[at], piece[at + 1], radius, color, opacity)
  }
}

function drawData(surface: Surface, area: PlotArea, plot: Plot): void {
  const { left, top, width, height } = area
  const [right, bottom] = [left + width, top + height]
  const xTicks = area.x.ticks(Math.max(2, width / 90))
  const yTicks = area.y.ticks(Math.max(2, height / 50))
  for (const tick of xTicks) surface.rectangle(Math.floor(pixelX(area, tick)), top, 1, height, THEME.grid)
  for (const tick of yTicks) surface.rectangle(left, Math.floor(pixelY(area, tick)), width, 1, THEME.grid)
  if (plot.heatMap) drawHeatMap(surface, area, plot.heatMap)
  plot.series?.forEach((series, index) => {
    drawSeries(surface, area, series, series.color ?? seriesColor(index))
  })

  // Painting the margins over cuts off whatever lies outside the axes.
  surface.rectangle(0, 0, surface.width, top - 4, THEME.background)
  surface.rectangle(0, bottom + 4, surface.width, Math.max(0, surface.height - bottom), THEME.background)
  surface.rectangle(0, 0, left - 4, surface.height, THEME.background)
  surface.rectangle(right + 4, 0, Math.max(0, surface.width - right), surface.height, THEME.background)

  surface.polyline([left, top, left, bottom, right, bottom], 1.2, THEME.axis)
  const centred = { ...LABEL, align: 'middle' } as const
  for (const tick of xTicks) surface.text(tickLabel(tick), pixelX(area, tick), bottom + 18, centred)
  for (const tick of yTicks) surface.text(tickLabel(tick), left - 10, pixelY(area, tick), { ...LABEL, align: 'end' })
  if (plot.x?.label) surface.text(plot.x.label, left + width / 2, bottom + 20 + ROW, centred)
  if (plot.y?.label) surface.text(plot.y.label, MARGIN, top - 20, LABEL)
}

function drawHeatKey(surface: Surface, heatMap: PlotHeatMap, y: number): void {
  const left = MARGIN + 18
  surface.text('0', MARGIN, y, LABEL)
  for (let step = 0; step < HEAT_KEY_WIDTH; step += 2) {
    surface.rectangle(left + step, y - 6, 2, 12, heatColor(step / HEAT_KEY_WIDTH))
  }
  surface.text(`${formatNumber(peakOf(heatMap))} ${heatMap.label ?? ''}`, left + HEAT_KEY_WIDTH + 10, y, LABEL)
}

/** Where each named series goes in the legend, which wraps. */
function legendOf(plot: Plot, width: number): { name: string; color: number; x: number; row: number }[] {
  let [end, row] = [MARGIN, 0]
  return (plot.series ?? []).flatMap(({ name, color }, index) => {
    if (!name) return []
    const length = KEY_WIDTH + textWidth(name, LABEL.size) + MARGIN
    if (end > MARGIN && end + length > width) [end, row] = [MARGIN, row + 1]
    end += length
    return { name, color: color ?? seriesColor(index), x: end - length, row }
  })
}

export function drawPlot(surface: Surface, plot: Plot): void {
  const legend = legendOf(plot, surface.width)
  const legendTop = MARGIN + (plot.title ? 44 : 8)
  const heatKeyTop = legendTop + ROW * ((legend.at(-1)?.row ?? -1) + 1)
  const areaTop = heatKeyTop + (plot.heatMap ? ROW : 0) + (plot.y?.label ? ROW : 0)
  surface.rectangle(0, 0, surface.width, surface.height, THEME.background)
  drawData(surface, areaOf(surface, plot, areaTop), plot)
  if (plot.title) surface.text(plot.title, MARGIN, MARGIN + 10, { size: 21, color: THEME.text })
  if (plot.heatMap) drawHeatKey(surface, plot.heatMap, heatKeyTop)
  for (const { name, color, x, row } of legend) {
    const y = legendTop + row * ROW
    surface.polyline([x + 2, y, x + KEY_WIDTH - 10, y], 5, color)
    surface.text(name, x + KEY_WIDTH, y, { ...LABEL, color: THEME.text })
  }
}
