// The sentences and cells that the text and the HTML report share.
import { formatBytes, formatMilliseconds, formatNumber } from '../../io/format.ts'
import type { Settings } from '../options.ts'
import type { BenchResult, BenchRun, Cost, Measurement, Rival } from '../result.ts'
import type { Ratio } from '../statistics.ts'

/** A heading row, then the others. */
export type Rows = string[][]

export const WHOLE_TICK = 'whole tick'

function settingsOf({ params, seed, threads }: Settings): [name: string, value: string][] {
  return [...Object.entries(params), ...Object.entries({ seed, threads })].map(([name, value]) => [name, String(value)])
}

/** All of a run's settings, or only those in which it differs from others. */
export function describeSettings(run: Settings, among?: readonly Settings[]): string {
  const varies = (value: string, index: number): boolean =>
    among?.some((other) => settingsOf(other)[index][1] !== value) ?? true
  return settingsOf(run)
    .flatMap(([name, value], index) => (varies(value, index) ? `${name}=${value}` : []))
    .join(', ')
}

/** Two versions of one scenario often share its name. */
export function rivalName(run: BenchRun, vs: Rival): string {
  return vs.name === run.name ? `${vs.name} (vs)` : vs.name
}

function describeRatio({ value, low, high }: Ratio): string {
  return `${formatNumber(value)} (${formatNumber(low)} to ${formatNumber(high)})`
}

export function describeMethod({ machine, warmUp, ticks }: BenchResult): string {
  return `${ticks} timed ticks after ${warmUp} of warm-up, on ${machine}`
}

export function describeState({ entities, hash, pauses }: Measurement): string {
  const lengths = `, ${formatNumber(pauses.totalMs)} ms in all, longest ${formatNumber(pauses.longestMs)} ms`
  return `${formatNumber(entities)} entities, hash ${hash}. Collector pauses: ${pauses.count}${pauses.count > 0 ? lengths : ''}.`
}

export function describeRival(run: BenchRun, vs: Rival): string {
  const { low, high } = vs.ratio
  const verdict = low > 1 ? 'it is slower' : high < 1 ? 'it is faster' : 'no clear difference'
  const hashes = vs.sameHash ? 'The hashes agree.' : 'The hashes DIFFER: the two did not end in the same state.'
  return `${rivalName(run, vs)} takes ${describeRatio(vs.ratio)} times as long as ${run.name}, at 95% confidence: ${verdict}. ${hashes}`
}

export function describeRegressions({ regressions, runs }: BenchResult): string[] {
  if (regressions?.length === 0) return ['Nothing is slower than the baseline allows.']
  return (regressions ?? []).map(({ run, system = WHOLE_TICK, baselineMs, ms }) => {
    const times = `${formatMilliseconds(baselineMs)} to ${formatMilliseconds(ms)} ms`
    return `REGRESSION: ${system} went from ${times} with ${describeSettings(runs[run])}.`
  })
}

const COST_HEADINGS = ['median ms', 'p99 ms', 'spread ms', 'ns/entity', 'garbage']

function costCells({ ms, nsPerEntity, allocatedBytes }: Cost): string[] {
  return [
    ...[ms.median, ms.p99, ms.spread].map(formatMilliseconds),
    nsPerEntity.toFixed(2),
    formatBytes(allocatedBytes),
  ]
}

export function systemRows(measurement: Measurement | Rival): Rows {
  const rival = 'systemRatios' in measurement ? measurement : undefined
  const ratios = new Map(Object.entries(rival?.systemRatios ?? {}))
  const ratioCell = (ratio: Ratio | undefined): string[] => (rival ? [ratio ? describeRatio(ratio) : ''] : [])
  return [
    ['system', ...COST_HEADINGS, ...(rival ? ['ratio'] : [])],
    ...measurement.systems.map((system) => [system.name, ...costCells(system), ...ratioCell(ratios.get(system.name))]),
    [WHOLE_TICK, ...costCells(measurement.tick), ...ratioCell(rival?.ratio)],
  ]
}

export function memoryRows({ components }: Measurement): Rows {
  return [
    ['component', 'entities', 'in use', 'reserved'],
    ...components.map((each) => [
      each.name,
      formatNumber(each.entities),
      formatBytes(each.usedBytes),
      formatBytes(each.reservedBytes),
    ]),
  ]
}

export function sweepRows(runs: readonly BenchRun[]): Rows {
  const rivalCells = ({ vs }: BenchRun): string[] =>
    vs ? [formatMilliseconds(vs.tick.ms.median), describeRatio(vs.ratio), vs.sameHash ? 'agree' : 'DIFFER'] : []
  return [
    ['run', 'entities', ...COST_HEADINGS, ...(runs[0].vs ? ['vs ms', 'ratio', 'hashes'] : [])],
    ...runs.map((run) => [
      describeSettings(run, runs),
      formatNumber(run.entities),
      ...costCells(run.tick),
      ...rivalCells(run),
    ]),
  ]
}
