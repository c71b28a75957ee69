import { MurmuraError } from '@murmura/ecs-core'
import { checkArray, checkChoice, checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { checkImageSize } from '../drawing/image-size.ts'

/** One curve or set of points. A value that is not finite leaves a gap. */
export interface PlotSeries {
  /** Shown in the legend. */
  readonly name?: string
  readonly x: ArrayLike<number>
  readonly y: ArrayLike<number>
  /** With `high`, the ends of a band round the line, or of a bar through each point. */
  readonly low?: ArrayLike<number>
  readonly high?: ArrayLike<number>
  /** Default `'line'`. */
  readonly style?: 'line' | 'points' | 'both'
  /** 0xRRGGBB. By default each series gets its own. */
  readonly color?: number
}

/** Values to count into bars. Those that are not finite are left out. */
export interface PlotHistogram extends Pick<PlotSeries, 'name' | 'color'> {
  readonly values: ArrayLike<number>
}

/** One axis of a plot. It fits the data unless `min` or `max` is given. */
export interface PlotAxis {
  readonly label?: string
  readonly min?: number
  readonly max?: number
  readonly log?: boolean
  /** Names for the places 0, 1, 2 and so on, instead of numbers. */
  readonly categories?: readonly string[]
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
  /** The value of the first colour. By default it is 0, and cells of 0 or less are left blank. */
  readonly min?: number
  /** The value of the last colour. Default: the greatest. */
  readonly max?: number
  /** What the colours stand for. */
  readonly label?: string
}

/** What `savePlot` draws. */
export interface Plot {
  readonly title?: string
  readonly x?: PlotAxis
  readonly y?: PlotAxis
  readonly series?: readonly PlotSeries[]
  readonly histograms?: readonly PlotHistogram[]
  /** How many bars the histograms have. By default it follows from the values. */
  readonly bins?: number
  readonly heatMap?: PlotHeatMap
  /** Default `'dark'`. */
  readonly theme?: 'dark' | 'light'
  /** Makes a unit as long on both axes, as on a map. Default: only with a heat map whose axes are numbers. */
  readonly equalScale?: boolean
  /** In pixels. Default 1200. */
  readonly width?: number
  /** In pixels. Default 750. */
  readonly height?: number
}

const OPTIONS = ['title', 'x', 'y', 'series', 'histograms', 'bins', 'heatMap', 'theme', 'equalScale', 'width', 'height']
const STYLES = ['line', 'points', 'both']

function checkAxis(place: string, axis: PlotAxis): void {
  checkOptions(place, axis, ['label', 'min', 'max', 'log', 'categories'])
  if (
    axis.categories !== undefined &&
    (checkArray(`${place}: categories`, axis.categories, 'names').length === 0 || axis.log)
  ) {
    throw new MurmuraError(`${place}: "categories" needs at least one name, and cannot go with "log".`)
  }
  const floor = axis.log ? 0 : undefined
  if (axis.min !== undefined) checkNumber(`${place}: min`, axis.min, { above: floor })
  if (axis.max !== undefined) checkNumber(`${place}: max`, axis.max, { above: axis.min ?? floor })
}

function checkSeries(place: string, series: PlotSeries): void {
  checkOptions(place, series, ['name', 'x', 'y', 'low', 'high', 'style', 'color'])
  const { x, y, low, high, style = 'line' } = series
  if (x?.length === undefined || x.length !== y?.length) {
    throw new MurmuraError(`${place} needs as many x as y values, but has ${x?.length ?? 0} and ${y?.length ?? 0}.`)
  }
  if ((low || high) && (low?.length !== x.length || high?.length !== x.length)) {
    throw new MurmuraError(`${place} needs both "low" and "high" for a band, each with ${x.length} values.`)
  }
  checkChoice(`${place}: the style`, style, STYLES)
}

function checkHistogram(place: string, histogram: PlotHistogram): void {
  checkOptions(place, histogram, ['name', 'values', 'color'])
  if (histogram.values?.length === undefined) throw new MurmuraError(`${place} needs "values", a list of numbers.`)
}

function checkHeatMap(place: string, heatMap: PlotHeatMap): void {
  checkOptions(place, heatMap, ['values', 'columns', 'origin', 'cellSize', 'min', 'max', 'label'])
  const min = checkNumber(`${place}: min`, heatMap.min ?? 0)
  if (heatMap.max !== undefined) checkNumber(`${place}: max`, heatMap.max, { above: min })
  checkNumber(`${place}: columns`, heatMap.columns, { min: 1, integer: true })
  checkNumber(`${place}: cellSize`, heatMap.cellSize ?? 1, { above: 0 })
  if (heatMap.values?.length % heatMap.columns !== 0) {
    throw new MurmuraError(`${place}: ${heatMap.values?.length} values do not fill rows of ${heatMap.columns}.`)
  }
}

export function checkPlot(plot: Plot): void {
  checkOptions('savePlot', plot, OPTIONS)
  checkChoice('savePlot: the theme', plot.theme ?? 'dark', ['dark', 'light'])
  checkNumber('savePlot: bins', plot.bins ?? 1, { min: 1, max: 10_000, integer: true })
  checkImageSize('savePlot', plot)
  checkAxis('savePlot: the x axis', plot.x ?? {})
  checkAxis('savePlot: the y axis', plot.y ?? {})
  for (const [index, series] of (plot.series ?? []).entries()) checkSeries(`savePlot: series ${index + 1}`, series)
  for (const [index, each] of (plot.histograms ?? []).entries())
    checkHistogram(`savePlot: histogram ${index + 1}`, each)
  if (plot.heatMap) checkHeatMap('savePlot: the heat map', plot.heatMap)
}
