import { heatColor, type Theme } from '../drawing/colors.ts'
import type { Svg } from '../drawing/svg.ts'
import { textWidth } from '../drawing/text.ts'
import { formatNumber } from '../io/format.ts'
import type { PlotHeatMap, PlotSeries } from './plot.ts'
import { extentOf, type Scale } from './scale.ts'

/** Where data is drawn. The scales give pixels. */
export interface PlotArea {
  readonly svg: Svg
  readonly theme: Theme
  readonly x: Scale
  readonly y: Scale
}

const SHADES = 255
/** Renderers drop a path with a corner far beyond this many pixels. */
const FARTHEST = 1e6

/** The runs of points that have no gap in them, as pixels. Each point has its x, then a y from each of `ys`. */
function piecesOf(area: PlotArea, x: ArrayLike<number>, ...ys: ArrayLike<number>[]): number[][][] {
  const pieces: number[][][] = [[]]
  for (let index = 0; index < x.length; index++) {
    const point = [area.x(x[index]), ...ys.map((y) => area.y(y[index]))]
    if (!point.every(Number.isFinite)) pieces.push([])
    else pieces[pieces.length - 1].push(point.map((pixel) => Math.min(FARTHEST, Math.max(-FARTHEST, pixel))))
  }
  return pieces.filter(({ length }) => length > 0)
}

/** A band round a line, or a bar through each point. */
export function drawBand(area: PlotArea, { x, low, high, style }: PlotSeries, color: number): void {
  if (!low || !high) return
  for (const piece of piecesOf(area, x, low, high)) {
    if (style === 'points' || piece.length === 1) {
      for (const [at, bottom, top] of piece) area.svg.polyline([at, bottom, at, top], 2, color)
    } else {
      const edge = (side: number): number[][] => piece.map((point) => [point[0], point[side]])
      area.svg.polygon([...edge(1), ...edge(2).reverse()].flat(), color, 0.22)
    }
  }
}

export function drawSeries(area: PlotArea, { x, y, style = 'line' }: PlotSeries, color: number): void {
  const pieces = piecesOf(area, x, y)
  for (const piece of pieces) if (style !== 'points' && piece.length > 1) area.svg.polyline(piece.flat(), 2, color)
  const dotted = pieces.filter((piece) => style !== 'line' || piece.length === 1)
  const [radius, opacity] = x.length > 300 ? [2, 0.6] : [4, 1]
  area.svg.discs(dotted.flat(2), radius, color, opacity)
}

export function drawBars(area: PlotArea, edges: readonly number[], counts: readonly number[], color: number): void {
  const [floor] = area.y.range()
  const tops = counts.map((count) => (count > 0 ? Math.min(floor, area.y(count)) : floor))
  const steps = tops.flatMap((top, bar) => [area.x(edges[bar]), top, area.x(edges[bar + 1]), top])
  const first = counts.findIndex(Boolean)
  const used = steps.slice(4 * first, 4 * counts.findLastIndex(Boolean) + 4)
  if (first < 0 || !used.every(Number.isFinite)) return
  const outline = [used[0], floor, ...used, used[used.length - 2], floor]
  area.svg.polygon(outline, color, 0.35)
  area.svg.polyline(outline, 1.5, color)
}

/** The values at the two ends of a heat map's colours. */
export function heatRange({ values, min = 0, max }: PlotHeatMap): [number, number] {
  const peak = max ?? extentOf([values])[1]
  return [min, peak > min ? peak : min + 1]
}

/** The colour at a share of the range. With a `min`, the least values must not vanish into the background. */
export function shadeOf({ min }: PlotHeatMap, share: number, theme: Theme): number {
  return heatColor(min === undefined ? share : 0.15 + 0.85 * Math.max(0, share), theme)
}

export function drawHeatMap({ svg, theme, x, y }: PlotArea, heatMap: PlotHeatMap, showsValues: boolean): void {
  const { values, columns, origin = [0, 0], cellSize = 1 } = heatMap
  const [least, greatest] = heatRange(heatMap)
  const byShade = new Map<number, number[][]>()
  const labels: (() => void)[] = []
  for (let cell = 0; cell < values.length; cell++) {
    if (!(values[cell] > (heatMap.min === undefined ? 0 : -Infinity))) continue
    const [column, row] = [cell % columns, Math.floor(cell / columns)]
    // Whole pixels, so that no seam shows between cells.
    const [left, right] = [column, column + 1].map((edge) => Math.round(x(origin[0] + edge * cellSize)))
    const [bottom, top] = [row, row + 1].map((edge) => Math.round(y(origin[1] + edge * cellSize)))
    if (!(right > left && bottom > top && Number.isFinite(right - left + bottom - top))) continue
    const share = (values[cell] - least) / (greatest - least)
    const shade = shadeOf(heatMap, Math.round(Math.min(1, share) * SHADES) / SHADES, theme)
    if (!byShade.has(shade)) byShade.set(shade, [])
    byShade.get(shade)?.push([left, top, right, bottom])
    const label = showsValues && bottom - top > 16 ? formatNumber(values[cell]) : ''
    if (!label || textWidth(label, 13) + 4 > right - left) continue
    const style = { size: 13, color: share > 0.45 ? theme.background : theme.text, align: 'middle' } as const
    labels.push(() => svg.text(label, (left + right) / 2, (top + bottom) / 2, style))
  }
  for (const [shade, boxes] of byShade) svg.boxes(boxes, shade)
  for (const draw of labels) draw()
}
