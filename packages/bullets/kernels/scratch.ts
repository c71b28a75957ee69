// Bullets are swept a block of ids at a time. This is one worker's scratch space.

export const BLOCK: usize = 128
export const BLOCK_BITS: usize = BLOCK / 8
export const BLOCK_FLOATS: usize = BLOCK * 4

export const OLD_X: usize = 0
export const OLD_Y: usize = BLOCK_FLOATS
export const CELLS: usize = 2 * BLOCK_FLOATS
export const REACHES: usize = 3 * BLOCK_FLOATS

// Suspects are the bullets that the grid cannot rule out. They queue in these arrays until there are enough to sift.
export const ENOUGH_SUSPECTS: usize = 2 * BLOCK_FLOATS
const QUEUE_FLOATS: usize = ENOUGH_SUSPECTS + BLOCK_FLOATS
export const SUSPECT_ID: usize = 4 * BLOCK_FLOATS
export const SUSPECT_OLD_X: usize = SUSPECT_ID + QUEUE_FLOATS
export const SUSPECT_OLD_Y: usize = SUSPECT_ID + 2 * QUEUE_FLOATS
export const SUSPECT_X: usize = SUSPECT_ID + 3 * QUEUE_FLOATS
export const SUSPECT_Y: usize = SUSPECT_ID + 4 * QUEUE_FLOATS
export const SUSPECT_RADIUS: usize = SUSPECT_ID + 5 * QUEUE_FLOATS
export const SUSPECT_BUCKET: usize = SUSPECT_ID + 6 * QUEUE_FLOATS
/** Not 0 if its bucket does not list every target that it may touch. */
export const SUSPECT_SPANS: usize = SUSPECT_ID + 7 * QUEUE_FLOATS
/** The addresses of the suspects that are left after sifting. */
export const SIFTED: usize = SUSPECT_ID + 8 * QUEUE_FLOATS
export const SCRATCH_BYTES: usize = SUSPECT_ID + 9 * QUEUE_FLOATS
