import { type Cell, formatCsv } from '../../io/csv.ts'
import type { BenchResult, BenchRun, Measurement } from '../result.ts'
import { rivalName, WHOLE_TICK } from './tables.ts'

const HEADINGS = [
  'entities',
  'hash',
  'system',
  'median_ms',
  'p99_ms',
  'spread_ms',
  'mean_ms',
  'ns_per_entity',
  'allocated_bytes',
]

function rowsOf(name: string, run: BenchRun, { entities, hash, systems, tick }: Measurement): Cell[][] {
  return [...systems, { name: WHOLE_TICK, ...tick }].map(({ name: system, ms, nsPerEntity, allocatedBytes }) => {
    const times = [ms.median, ms.p99, ms.spread, ms.mean, nsPerEntity].map((time) => Number(time.toPrecision(6)))
    return [name, ...Object.values(run.params), run.seed, run.threads, entities, hash, system, ...times, allocatedBytes]
  })
}

export function toCsv({ runs }: BenchResult): string {
  const rows = [
    ['scenario', ...Object.keys(runs[0].params), 'seed', 'threads', ...HEADINGS],
    ...runs.flatMap((run) => [
      ...rowsOf(run.name, run, run),
      ...(run.vs ? rowsOf(rivalName(run, run.vs), run, run.vs) : []),
    ]),
  ]
  return formatCsv(rows)
}
