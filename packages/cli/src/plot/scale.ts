import { createRequire } from 'node:module'
import type { ScaleContinuousNumeric } from 'd3-scale'
import type { PlotAxis } from './plot.ts'

export type Scale = ScaleContinuousNumeric<number, number>

/** A place on an axis with a grid line. */
export interface Tick {
  readonly value: number
  readonly label: string
}

const PADDING = 0.04

/** Loaded by the first plot, so that a program that draws none does not wait for it. */
export function d3(): typeof import('d3-scale') {
  return createRequire(import.meta.url)('d3-scale')
}

/** The least and the greatest of the values that count. Of none, Infinity and -Infinity. */
export function extentOf(data: readonly ArrayLike<number>[], above = -Infinity): [number, number] {
  let [low, high] = [Infinity, -Infinity]
  for (const values of data) {
    for (let index = 0; index < values.length; index++) {
      if (!(Number.isFinite(values[index]) && values[index] > above)) continue
      low = Math.min(low, values[index])
      high = Math.max(high, values[index])
    }
  }
  return [low, high]
}

/** Shows `factor` times as much, about the same middle. The scale's range must still be 0 to 1. */
export function widen(scale: Scale, factor: number): void {
  scale.domain([scale.invert((1 - factor) / 2), scale.invert((1 + factor) / 2)])
}

/** A scale onto 0 to 1 that takes in the data, unless the axis has bounds of its own. */
export function scaleFor(axis: PlotAxis, data: readonly ArrayLike<number>[], padded: boolean): Scale {
  const { log, categories, min = categories && -0.5, max = categories && categories.length - 0.5 } = axis
  let [low, high] = extentOf([...data, [min ?? Number.NaN, max ?? Number.NaN]], log ? 0 : undefined)
  if (low > high) [low, high] = log ? [1, 10] : [0, 1]
  const scale = (log ? d3().scaleLog() : d3().scaleLinear()).domain([low, high])
  const margin = Math.abs(high) * 0.1 || 1
  if (high - low <= Math.abs(high) * 1e-9) scale.domain([low - margin, high + margin])
  else if (padded) widen(scale, 1 + 2 * PADDING)
  const [from, to] = [min ?? scale.domain()[0], max ?? scale.domain()[1]]
  if (from < to) return scale.domain([from, to])
  return scale.domain(log ? [from / 10, to * 10] : [from - 1, to + 1])
}

/** At most about `count` ticks. */
export function ticksOf(scale: Scale, { categories, log }: PlotAxis, count: number): Tick[] {
  if (categories) {
    const every = Math.ceil(categories.length / count)
    return categories
      .map((label, value) => ({ value, label: String(label) }))
      .filter(({ value }) => value % every === 0)
  }
  // A log scale offers nine ticks for each power of ten, and its format names only those that have room.
  const hasRoom = log ? scale.tickFormat(count) : String
  const values = scale.ticks(log ? count : Math.max(2, 0.75 * count))
  return values.filter((value) => hasRoom(value)).map((value) => ({ value, label: tickLabel(value) }))
}

export function tickLabel(value: number): string {
  const size = Math.abs(value)
  if (size >= 1e9 || (size > 0 && size < 1e-5)) return Number(value.toPrecision(10)).toExponential()
  return (value + 0).toLocaleString('en', { maximumSignificantDigits: 10, useGrouping: size >= 10_000 })
}
