const SAMPLE_SIZE = 64
const OUTLIERS_AT_EACH_END = 2
const GOLDEN_FRACTION = 0.6180339887498949
const MAX_BITS = 24

const sample = /* @__PURE__ */ new Float32Array(SAMPLE_SIZE)

function bitsToHold(count: number): number {
  return count <= 1 ? 0 : 32 - Math.clz32(Math.ceil(Math.min(count, 1 << MAX_BITS)) - 1)
}

/** How far most of the entities spread along a column. The sample is irregular, so rows and ranks cannot fool it. */
function spread(column: Float32Array, ids: Uint32Array, count: number): number {
  for (let index = 0; index < SAMPLE_SIZE; index++) {
    const share = index * GOLDEN_FRACTION
    const value = column[ids[Math.floor((share - Math.floor(share)) * count)]]
    sample[index] = Number.isFinite(value) ? value : 0
  }
  sample.sort()
  return sample[SAMPLE_SIZE - 1 - OUTLIERS_AT_EACH_END] - sample[OUTLIERS_AT_EACH_END]
}

/**
 * Fills `bits` with the table's size along each axis, as powers of two, and returns their sum. The table follows the
 * shape of the crowd and has from a quarter to four buckets per entity. The choice affects only speed.
 */
export function chooseShape(
  bits: Uint32Array,
  columns: readonly Float32Array[],
  ids: Uint32Array,
  count: number,
  cellSize: number,
): number {
  bits.fill(0)
  if (count === 0) return 0
  let total = 0
  for (let axis = 0; axis < columns.length; axis++) {
    bits[axis] = bitsToHold(spread(columns[axis], ids, count) / cellSize + 1)
    total += bits[axis]
  }
  const even = bitsToHold(count)
  for (; total > Math.min(even + 1, MAX_BITS); total--) bits[bits.indexOf(Math.max(bits[0], bits[1], bits[2]))]--
  // Spare buckets keep stragglers from sharing with a tight crowd.
  for (; total < even - 2; total++) bits[total % columns.length]++
  return total
}
