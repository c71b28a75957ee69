import { type Cell, formatCsv } from '../../io/csv.ts'
import type { StudyResult } from '../result.ts'
import { namesIn } from '../summary.ts'

/** A parameter or counter whose name is taken gets a prefix, so that no two columns have one name. */
function headings(
  params: readonly string[],
  own: readonly string[],
  counters: readonly string[],
  last: readonly string[] = [],
): string[] {
  const fixed = [...own, ...last]
  return [
    ...params.map((name) => (fixed.includes(name) ? `param.${name}` : name)),
    ...own,
    ...counters.map((name) => (fixed.includes(name) || params.includes(name) ? `counter.${name}` : name)),
    ...last,
  ]
}

export function runsCsv({ runs }: StudyResult): string {
  const names = namesIn(runs.map(({ counters }) => counters))
  const rows = runs.map(({ params, seed, status, tick, hash, counters, cause }): Cell[] => [
    ...Object.values(params),
    ...[seed, status, tick, hash],
    ...names.map((name) => counters[name]),
    cause,
  ])
  return formatCsv([
    headings(Object.keys(runs[0].params), ['seed', 'status', 'tick', 'hash'], names, ['cause']),
    ...rows,
  ])
}

/** As bytes, since it can be longer than any string. */
export function seriesCsv({ runs }: StudyResult): Uint8Array {
  const names = namesIn(runs.map(({ series }) => series?.counters ?? {}))
  const parts = runs.map(({ params, seed, series }) => {
    const valuesAt = (index: number): Cell[] => names.map((name) => series?.counters[name]?.[index] ?? undefined)
    return Buffer.from(
      formatCsv((series?.time ?? []).map((time, index) => [...Object.values(params), seed, time, ...valuesAt(index)])),
    )
  })
  return Buffer.concat([
    Buffer.from(formatCsv([headings(Object.keys(runs[0].params), ['seed', 'time'], names)])),
    ...parts,
  ])
}
