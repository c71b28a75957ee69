// The layouts that kernels/hit-table.ts reads.

export const SLOT = {
  members: 0,
  touching: 1,
  columns: 3,
  scratch: 11,
  bounds: 12,
  targets: 16,
  targetCount: 17,
  contacts: 18,
  clearances: 19,
  sideBits: 22,
  cellsPerUnit: 23,
  halo: 24,
  lifetime: 25,
  dt: 26,
  count: 27,
}

/** A target, in 32-bit words. */
export const TARGET = {
  box: 0,
  fromX: 4,
  fromY: 5,
  x: 6,
  y: 7,
  cos: 8,
  sin: 9,
  halfWidth: 10,
  halfHeight: 11,
  radius: 12,
  graze: 13,
  ref: 14,
  team: 16,
  words: 20,
}

/** A contact, in 32-bit words. */
export const CONTACT = { fraction: 0, target: 2, isHit: 3, words: 4 }

export const SCRATCH_BYTES = 16_384
export const WORDS_PER_BLOCK = 4
export const BUCKET_BITS = 3
export const LINK_WORDS_PER_TARGET = 32

/** The exports of kernels/hits.kernel.ts that are not jobs. */
export interface HitsKernel {
  buildGrids(table: number): void
  listContacts(table: number, bullet: number): number
}
