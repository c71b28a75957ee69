import { MurmuraError } from '@murmura/ecs-core'
import { checkChoice, checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { checkImageSize } from '../drawing/image-size.ts'

/** One curve or set of points. A value that is not finite leaves a gap. */
export interface PlotSeries {
  /** Shown in the legend. */
  readonly name?: string
  readonly x: ArrayLike<number>
  readonly y: ArrayLike<number>
  /** Default `'line'`. */
  readonly style?: 'line' | 'points' | 'both'
  /** 0xRRGGBB. By default each series gets its own. */
  readonly color?: number
}

/** One axis of a plot. It fits the data unless `min` or `max` is given. */
export interface PlotAxis {
  readonly label?: string
  readonly min?: number
  readonly max?: number
  readonly log?: boolean
}

/** A grid of values, drawn as colours under the series. */
export interface PlotHeatMap {
  /** Row by row, starting at the least x and y. */
  readonly values: ArrayLike<number>
  readonly columns: number
  /** The x and y of the first cell's low corner. Default `[0, 0]`. */
  readonly origin?: readonly [number, number]
  /** The side of a cell. Default 1. */
  readonly cellSize?: number
  /** What the colours stand for. */
  readonly label?: string
}

/** What `savePlot` draws. */
export interface Plot {
  readonly title?: string
  readonly x?: PlotAxis
  readonly y?: PlotAxis
  readonly series?: readonly PlotSeries[]
  readonly heatMap?: PlotHeatMap
  /** Makes a unit as long on both axes, as on a map. Default: only with a heat map. */
  readonly equalScale?: boolean
  /** In pixels. Default 1200. */
  readonly width?: number
  /** In pixels. Default 750. */
  readonly height?: number
}

const STYLES = ['line', 'points', 'both']

function checkAxis(place: string, axis: PlotAxis): void {
  checkOptions(place, axis, ['label', 'min', 'max', 'log'])
  const floor = axis.log ? 0 : undefined
  if (axis.min !== undefined) checkNumber(`${place}: min`, axis.min, { above: floor })
  if (axis.max !== undefined) checkNumber(`${place}: max`, axis.max, { above: axis.min ?? floor })
}

function checkSeries(place: string, series: PlotSeries): void {
  checkOptions(place, series, ['name', 'x', 'y', 'style', 'color'])
  const { x, y, style = 'line' } = series
  if (x?.length === undefined || x.length !== y?.length) {
    throw new MurmuraError(`${place} needs as many x as y values, but has ${x?.length ?? 0} and ${y?.length ?? 0}.`)
  }
  checkChoice(`${place}: the style`, style, STYLES)
}

function checkHeatMap(place: string, heatMap: PlotHeatMap): void {
  checkOptions(place, heatMap, ['values', 'columns', 'origin', 'cellSize', 'label'])
  checkNumber(`${place}: columns`, heatMap.columns, { min: 1, integer: true })
  checkNumber(`${place}: cellSize`, heatMap.cellSize ?? 1, { above: 0 })
  if (heatMap.values?.length % heatMap.columns !== 0) {
    throw new MurmuraError(`${place}: ${heatMap.values?.length} values do not fill rows of ${heatMap.columns}.`)
  }
}

export function checkPlot(plot: Plot): void {
  checkOptions('savePlot', plot, ['title', 'x', 'y', 'series', 'heatMap', 'equalScale', 'width', 'height'])
  checkImageSize('savePlot', plot)
  checkAxis('savePlot: the x axis', plot.x ?? {})
  checkAxis('savePlot: the y axis', plot.y ?? {})
  for (const [index, series] of (plot.series ?? []).entries()) checkSeries(`savePlot: series ${index + 1}`, series)
  if (plot.heatMap) checkHeatMap('savePlot: the heat map', plot.heatMap)
}
