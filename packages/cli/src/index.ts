export { bench } from './bench/bench.ts'
export { type CompareOptions, type Comparison, compare, type Workload } from './bench/measure.ts'
export type { BenchOptions, Sweep } from './bench/options.ts'
export { formatBench } from './bench/output/text.ts'
export type {
  BenchResult,
  BenchRun,
  ComponentMemory,
  Cost,
  Measurement,
  Regression,
  Rival,
  SystemCost,
} from './bench/result.ts'
export type { Ratio, TimeSummary } from './bench/statistics.ts'
export { readBehaviorTrees } from './file-types/tree-files.ts'
export { type PictureOptions, savePicture } from './picture/save-picture.ts'
export type { Plot, PlotAxis, PlotHeatMap, PlotHistogram, PlotSeries } from './plot/plot.ts'
export { savePlot } from './plot/save-plot.ts'
export { study } from './study/entry.ts'
export type { StudyOptions, StudyRange } from './study/options.ts'
export { formatStudy } from './study/output/text.ts'
export type { StudyResult, StudyRun, StudyStatistics, StudySummary } from './study/result.ts'
