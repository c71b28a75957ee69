// Bullets are swept a block of ids at a time. This is one worker's scratch space.
import { BLOCK_BITS, BLOCK_FLOATS } from '../../ecs-core/kernels/lanes'

export { BLOCK, BLOCK_BITS, BLOCK_FLOATS, LINE_FLOATS } from '../../ecs-core/kernels/lanes'

export const OLD_X: usize = 0
export const OLD_Y: usize = BLOCK_FLOATS
export const CELLS: usize = 2 * BLOCK_FLOATS
export const REACHES: usize = 3 * BLOCK_FLOATS
/** One bit for each bullet whose sweep cannot reach a target. */
export const CLEAR: usize = 4 * BLOCK_FLOATS
export const GRID_VECTORS: usize = CLEAR + BLOCK_BITS
export const EXTREMES: usize = GRID_VECTORS + 96

// Suspects are the bullets that the grid cannot rule out. They queue in these arrays until there are enough to sift.
export const ENOUGH_SUSPECTS: usize = 2 * BLOCK_FLOATS
const QUEUE_FLOATS: usize = ENOUGH_SUSPECTS + BLOCK_FLOATS
export const SUSPECT_ID: usize = 5 * BLOCK_FLOATS
export const SUSPECT_OLD_X: usize = SUSPECT_ID + QUEUE_FLOATS
export const SUSPECT_OLD_Y: usize = SUSPECT_ID + 2 * QUEUE_FLOATS
export const SUSPECT_X: usize = SUSPECT_ID + 3 * QUEUE_FLOATS
export const SUSPECT_Y: usize = SUSPECT_ID + 4 * QUEUE_FLOATS
export const SUSPECT_RADIUS: usize = SUSPECT_ID + 5 * QUEUE_FLOATS
export const SUSPECT_BUCKET: usize = SUSPECT_ID + 6 * QUEUE_FLOATS
/** Not 0 if it may touch other targets than the first of its bucket. */
export const SUSPECT_HAS_MORE: usize = SUSPECT_ID + 7 * QUEUE_FLOATS
/** The addresses of the suspects that are left after sifting. */
export const SIFTED: usize = SUSPECT_ID + 8 * QUEUE_FLOATS
export const SCRATCH_BYTES: usize = SUSPECT_ID + 9 * QUEUE_FLOATS
