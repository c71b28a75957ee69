import type { Path } from '@murmura/trajectory'

/** At most six decimals, without trailing zeros or a minus on zero. */
export function formatDecimal(value: number): string {
  return String(Number(value.toFixed(6)))
}

export function describePath(path: Path): string {
  const parts = path.size > 1 ? ` of ${path.size - 1} ${path.size > 2 ? 'paths' : 'path'}` : ''
  if (path.endTime === Infinity) return `${path.type}${parts} that never ends`
  const end = path.at(path.endTime).map(formatDecimal).join(', ')
  return `${path.type}${parts} that ends after ${formatDecimal(path.endTime)} s at (${end})`
}

/** How much of a path is worth looking at. */
export function shownSeconds(path: Path): number {
  return path.endTime === Infinity ? 10 : path.endTime
}
