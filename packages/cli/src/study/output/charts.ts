import type { Plot, PlotAxis, PlotSeries } from '../../plot/plot.ts'
import { extentOf } from '../../plot/scale.ts'
import type { StudyResult, StudyRun, StudySummary } from '../result.ts'
import { statisticsOf } from '../summary.ts'
import { describeParams } from './tables.ts'

/** What a combination gives a chart: a mean, and perhaps its interval. */
export type Measure = (summary: StudySummary) => { mean: number; interval?: readonly [number, number] } | undefined

/** The places along an axis, and the one that a combination belongs to. */
interface Levels {
  readonly axis: PlotAxis & { readonly categories: readonly string[] }
  indexOf(summary: StudySummary): number
}

const MOST_LINES = 8
const MOST_HISTOGRAMS = 5
const MOST_PAIRS = 6
const MOST_TIMES = 300

function levelsOf({ summaries, sampled }: StudyResult, name: string): Levels {
  const values = [...new Set(summaries.map(({ params }) => params[name]))]
  const slices = Math.min(10, Math.max(2, Math.floor(Math.sqrt(summaries.length / 3))))
  if (typeof values[0] === 'number') values.sort((left, right) => Number(left) - Number(right))
  if (!sampled.includes(name) || values.length <= slices) {
    const places = new Map(values.map((value, index) => [value, index]))
    return {
      axis: { label: name, categories: values.map(String) },
      indexOf: ({ params }) => places.get(params[name]) ?? 0,
    }
  }
  const [low, high] = extentOf([values as number[]])
  const width = (high - low) / slices
  const digits = Math.min(20, Math.max(0, 1 - Math.floor(Math.log10(width))))
  const categories = Array.from({ length: slices }, (_, slice) => (low + (slice + 0.5) * width).toFixed(digits))
  const indexOf: Levels['indexOf'] = ({ params }) =>
    Math.min(slices - 1, Math.floor((Number(params[name]) - low) / width))
  return { axis: { label: name, categories }, indexOf }
}

/** At most `most` items, evenly spread, with the first and the last. */
function spread<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items
  return Array.from({ length: most }, (_, index) => items[Math.round((index * (items.length - 1)) / (most - 1))])
}

function outOf(shown: readonly unknown[], all: number): string {
  return shown.length < all ? ` (${shown.length} of ${all})` : ''
}

function bandOf(figures: readonly ReturnType<Measure>[]): Pick<PlotSeries, 'y' | 'low' | 'high'> {
  const end = (side: number): number[] => figures.map((each) => each?.interval?.[side] ?? Number.NaN)
  return { y: figures.map((each) => each?.mean ?? Number.NaN), low: end(0), high: end(1) }
}

/** Against one parameter, with a line for each setting of the others. Sampled points have no line in common. */
export function effectChart(result: StudyResult, name: string, label: string, measure: Measure): Plot {
  const { summaries, varied, sampled } = result
  const others = varied.filter((each) => each !== name && !sampled.includes(each))
  const levels = typeof summaries[0].params[name] === 'number' ? undefined : levelsOf(result, name)
  const placeOf = (summary: StudySummary): number => levels?.indexOf(summary) ?? Number(summary.params[name])
  const lines = new Map<string, StudySummary[]>()
  for (const summary of summaries.toSorted((left, right) => placeOf(left) - placeOf(right))) {
    const key = describeParams(summary.params, others)
    if (!lines.has(key)) lines.set(key, [])
    lines.get(key)?.push(summary)
  }
  const shown = spread([...lines], MOST_LINES)
  const style = levels || sampled.length > 0 ? 'points' : 'both'
  const series = shown.map(
    ([key, own]): PlotSeries => ({ name: key, style, x: own.map(placeOf), ...bandOf(own.map(measure)) }),
  )
  return { title: `By ${name}${outOf(shown, lines.size)}`, x: levels?.axis ?? { label: name }, y: { label }, series }
}

/** Over each pair of parameters. A cell is the mean of the combinations in it. */
export function heatMaps(result: StudyResult, label: string, measure: Measure): Plot[] {
  const { varied, summaries, sampled } = result
  const pairs = varied.flatMap((first, index) => varied.slice(index + 1).map((second) => [first, second]))
  return pairs.slice(0, MOST_PAIRS).map((pair) => {
    const [across, up] = pair.map((name) => levelsOf(result, name))
    const columns = across.axis.categories.length
    const cells = Array.from({ length: columns * up.axis.categories.length }, (): number[] => [])
    for (const summary of summaries) {
      const mean = measure(summary)?.mean
      if (mean !== undefined) cells[up.indexOf(summary) * columns + across.indexOf(summary)].push(mean)
    }
    const values = cells.map((means) => (means.length > 0 ? statisticsOf(means).mean : Number.NaN))
    const [least] = extentOf([values])
    const title = `By ${pair.join(' and ')}${varied.length > 2 || sampled.length > 0 ? ', averaged' : ''}`
    const heatMap = { values, columns, origin: [-0.5, -0.5], min: Number.isFinite(least) ? least : 0, label } as const
    return { title, x: across.axis, y: up.axis, heatMap }
  })
}

function groupsOf({ runs, summaries, varied }: StudyResult): { name: string; runs: StudyRun[] }[] {
  return summaries.map(({ params, runs: size }, index) => ({
    name: describeParams(params, varied),
    runs: runs.slice(index * size, (index + 1) * size),
  }))
}

/** Of the finished runs: by combination where those are few enough to tell apart, and otherwise of all together. */
export function histogram(result: StudyResult, counter: string): Plot {
  const isPooled = result.sampled.length > 0 || result.summaries[0].runs < 5
  const groups = isPooled ? [{ name: '', runs: result.runs }] : groupsOf(result)
  const shown = spread(
    groups.filter(({ runs }) => runs.some(({ status }) => status === 'finished')),
    MOST_HISTOGRAMS,
  )
  const readOff = ({ counters, tick }: StudyRun): number =>
    counters[counter] ?? (counter === 'tick' ? tick : undefined) ?? Number.NaN
  return {
    title: isPooled ? 'All finished runs' : `Finished runs by combination${outOf(shown, groups.length)}`,
    x: { label: counter },
    y: { label: 'runs' },
    histograms: shown.map(({ name, runs }) => ({
      name,
      values: runs.filter(({ status }) => status === 'finished').map(readOff),
    })),
  }
}

/** A run that has ended keeps its last value. Leaving it out would make the mean that of the slow runs alone. */
export function timeChart(result: StudyResult, counter: string): Plot | undefined {
  const groups = groupsOf(result)
  const shown = spread(groups, MOST_LINES)
  const series = shown.flatMap(({ name, runs }): PlotSeries[] => {
    const own = runs.flatMap(({ series }) => series ?? [])
    const time = own.reduce(
      (longest: readonly number[], { time }) => (time[time.length - 1] > (longest.at(-1) ?? -1) ? time : longest),
      [],
    )
    const indices = spread([...time.keys()], MOST_TIMES)
    const figures = indices.map((index) => {
      const values = own.flatMap(({ counters, time }) => counters[counter]?.[Math.min(index, time.length - 1)] ?? [])
      return values.length === own.length ? statisticsOf(values) : undefined
    })
    return figures.filter(Boolean).length > 1
      ? [{ name, x: indices.map((index) => time[index]), ...bandOf(figures) }]
      : []
  })
  if (series.length === 0) return undefined
  return { title: `Over time${outOf(shown, groups.length)}`, x: { label: 'seconds' }, y: { label: counter }, series }
}
