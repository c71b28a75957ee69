/** The value below which a `share` of sorted samples lie, interpolated between the two nearest. Of no samples it is 0. */
export function quantile(sorted: Float64Array, share: number): number {
  if (sorted.length === 0) return 0
  const position = share * (sorted.length - 1)
  const below = sorted[Math.floor(position)]
  const above = sorted[Math.ceil(position)]
  return below === above ? below : below + (above - below) * (position % 1)
}
