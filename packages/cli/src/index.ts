export { type CompareOptions, type Comparison, compare, type Workload } from './bench/measure.ts'
export type { Ratio, Timing } from './bench/statistics.ts'
export type { Plot, PlotAxis, PlotHeatMap, PlotSeries } from './plot/plot.ts'
export { savePlot } from './plot/save-plot.ts'
