import type { Plot, PlotSeries } from '../../plot/plot.ts'
import type { Timeline } from '../recording.ts'
import type { BenchRun, Cost } from '../result.ts'
import { median } from '../statistics.ts'
import { describeSettings, rivalName, WHOLE_TICK } from './tables.ts'

type Sample = readonly [series: string, x: number, cost: Cost]

const MOST_SYSTEMS = 6

/** The swept number that goes along the x axis: the count if it varies, or else the first that does. */
function axisOf(runs: readonly BenchRun[]): string | undefined {
  const names = ['count', ...Object.keys(runs[0].params), 'threads']
  return names.find((name) => new Set(runs.map((run) => numberOf(run, name))).size > 1)
}

function numberOf(run: BenchRun, name: string): number | undefined {
  const value = run.params[name] ?? (name === 'threads' ? run.threads : undefined)
  return typeof value === 'number' ? value : undefined
}

/** Samples at one x of one series, such as those of several seeds, become their median. */
function seriesOf(samples: readonly Sample[], pick: (cost: Cost) => number): PlotSeries[] {
  return [...new Set(samples.map(([name]) => name))].map((name) => {
    const own = samples.filter((sample) => sample[0] === name)
    const x = [...new Set(own.map((sample) => sample[1]))].sort((left, right) => left - right)
    const y = x.map((at) => median(own.filter((sample) => sample[1] === at).map((sample) => pick(sample[2]))))
    return { name, x, y, style: 'both' }
  })
}

export function scalingCharts(runs: readonly BenchRun[]): Plot[] {
  const axis = axisOf(runs)
  if (axis === undefined) return []
  const slowest = runs[runs.length - 1].systems.toSorted((left, right) => right.ms.median - left.ms.median)
  const shown = slowest
    .filter(({ ms }, rank) => rank < MOST_SYSTEMS && ms.median > 0.02 * slowest[0].ms.median)
    .map(({ name }) => name)
  const others = runs.map((run) => ({
    seed: 0,
    threads: axis === 'threads' ? 0 : run.threads,
    params: { ...run.params, [axis]: 0 },
  }))
  const ticks: Sample[] = []
  const systems: Sample[] = []
  runs.forEach((run, index) => {
    const x = numberOf(run, axis) ?? 0
    const rest = describeSettings(others[index], others)
    const label = (name: string): string => (rest ? `${name}, ${rest}` : name)
    ticks.push([label(run.vs ? run.name : WHOLE_TICK), x, run.tick])
    if (run.vs) ticks.push([label(rivalName(run, run.vs)), x, run.vs.tick])
    // With a second version or swept setting, a line for each system would be too many.
    if (!rest && !run.vs)
      for (const system of run.systems) if (shown.includes(system.name)) systems.push([system.name, x, system])
  })
  const x = { label: axis, log: axis === 'count' && runs.every((run) => numberOf(run, axis) !== 0) }
  const times = seriesOf([...ticks, ...systems], (cost) => cost.ms.median)
  const perEntity = seriesOf(ticks, (cost) => cost.nsPerEntity)
  return [
    { title: 'Time per tick', x, y: { label: 'median ms', log: x.log, min: x.log ? undefined : 0 }, series: times },
    { title: 'Time per entity', x, y: { label: 'ns', min: 0 }, series: perEntity },
  ]
}

export function timelineChart(run: BenchRun, versions: readonly Timeline[], warmUp: number): Plot {
  const series = versions.map(({ ticks: { durations } }, side) => ({
    name: run.vs && (side > 0 ? rivalName(run, run.vs) : run.name),
    x: durations.map((_, index) => warmUp + index),
    y: durations,
  }))
  return { x: { label: 'tick' }, y: { label: 'ms', min: 0 }, series }
}
