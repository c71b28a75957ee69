import type { CaseResult } from './run-case.ts'

function figure(value: number | string): string {
  if (typeof value === 'string') return value
  return value.toLocaleString(
    'en',
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  )
}

function cellsOf({ name, peer, oursMs, peerMs, ratio, interval, target }: CaseResult): string[] {
  const verdict = target === undefined ? '' : `${target} ${ratio >= target ? 'met' : 'MISSED'}`
  return [name, peer, figure(oursMs), figure(peerMs), figure(ratio), interval.map(figure).join(' to '), verdict]
}

export function report(results: readonly CaseResult[]): string {
  const rows = [['case', 'peer', 'ours ms', 'peer ms', 'ratio', '95% interval', 'target'], ...results.map(cellsOf)]
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)))
  const lines = rows.map((row) =>
    row.map((cell, column) => (column < 2 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]))).join('  '),
  )
  const figures = results.flatMap(({ name, figures }) =>
    Object.entries(figures).map(([label, value]) => `${name}: ${label}: ${figure(value)}`),
  )
  const legend = "Median time per step. The ratio is the peer's time over ours: above 1, Murmura is faster."
  return [...lines.map((line) => line.trimEnd()), '', ...figures, legend].join('\n')
}
