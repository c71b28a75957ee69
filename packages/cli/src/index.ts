export { type CompareOptions, type Comparison, compare, type Workload } from './bench/measure.ts'
export type { Ratio, Timing } from './bench/statistics.ts'
