import type { PlotHistogram } from './plot.ts'
import { d3, extentOf } from './scale.ts'

/** The bars of a plot's histograms. They share their edges, so that they can be compared. */
export interface Bins {
  readonly edges: readonly number[]
  /** By histogram, how many values lie from each edge up to the next. */
  readonly counts: readonly (readonly number[])[]
}

function edgesFor(lists: readonly (readonly number[])[], bins: number | undefined): number[] {
  const [low, high] = extentOf(lists)
  if (low > high) return []
  const steps = (start: number, count: number, width: number): number[] =>
    Array.from({ length: count + 1 }, (_, index) => start + index * width)
  const wanted = Math.min(40, Math.max(5, 2 * lists.length * Math.cbrt(Math.max(...lists.map(({ length }) => length)))))
  if (high - low <= Math.abs(high) * 1e-12)
    return steps(low - (Math.abs(low) || 10) / 20, 1, (Math.abs(low) || 10) / 10)
  if (bins !== undefined) return steps(low, bins, (high - low) / bins)
  // Bars that are not a whole number wide would catch whole numbers unevenly.
  const areWhole = lists.every((values) => values.every(Number.isInteger))
  if (areWhole && high - low <= 2 * wanted) return steps(low - 0.5, high - low + 1, 1)
  return d3().scaleLinear().domain([low, high]).nice(wanted).ticks(wanted)
}

export function binsOf(histograms: readonly PlotHistogram[], bins: number | undefined): Bins {
  const lists = histograms.map(({ values }) => Array.from(values).filter(Number.isFinite))
  const edges = edgesFor(lists, bins)
  const bars = edges.slice(1).map((_, bar) => bar)
  const barOf = d3().scaleThreshold(edges.slice(1, -1), bars)
  const counts = lists.map((values) => {
    const heights = bars.map(() => 0)
    for (const value of values) heights[barOf(value)]++
    return heights
  })
  return { edges, counts }
}
