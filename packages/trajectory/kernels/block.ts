// Entities are moved a block of ids at a time, so that all the working data stays in the nearest cache.
// Hot loops are do-while loops because V8 lifts vector constants out of those, and rebuilds them on each round of others.

export const BLOCK: usize = 128
export const BLOCK_BITS: usize = BLOCK / 8
export const BLOCK_FLOATS: usize = BLOCK * 4

// One worker's scratch space.
export const SUM_X: usize = 0
export const SUM_Y: usize = BLOCK_FLOATS
/** Each sum's y is this far from its x. */
export const TO_Y: usize = BLOCK_FLOATS
export const GATHERED_SUMS: usize = 2 * BLOCK_FLOATS
/** Never written: what the first term adds to. */
export const ZERO_SUMS: usize = 4 * BLOCK_FLOATS
export const GATHERED_TIMES: usize = 6 * BLOCK_FLOATS
export const GATHERED_LANES: usize = 8 * BLOCK_FLOATS
export const LOCALS: usize = 9 * BLOCK_FLOATS
export const CELLS: usize = 10 * BLOCK_FLOATS
export const WAITING: usize = 11 * BLOCK_FLOATS
export const CHOSEN: usize = WAITING + BLOCK_BITS
/** One bitset for each placement: in the XY plane, in the XZ plane, and by the caller. */
export const PLACED: usize = CHOSEN + BLOCK_BITS
export const SCRATCH_BYTES: usize = 12 * BLOCK_FLOATS
