// The layouts that src/hits/hit-table.ts fills.

export const MEMBERS = 0
export const TOUCHING = 1
export const CULLED = 2
export const X = 3
export const Y = 4
export const FROM_X = 5
export const FROM_Y = 6
export const RADIUS = 7
export const TEAM = 8
export const OWNER = 9
export const HITS = 10
export const SCRATCH = 11
/** Four floats: the lowest x and y, then the highest. */
export const BOUNDS = 12
export const TARGETS = 16
export const TARGET_COUNT = 17
export const CONTACTS = 18
export const CLEARANCES = 19
export const BUCKETS = 20
export const LINKS = 21
/** The grid has 2 to this power cells along each side. */
export const SIDE_BITS = 22
export const CELLS_PER_UNIT = 23
/** Clearances are exact up to this many cells. With 0 they are all 0, and every bullet gets the exact test. */
export const HALO = 24
export const LIFETIME = 25
export const DT = 26

// A target, in bytes. Every shape is a box with rounded corners.
/** Four floats around its whole motion and its graze zone: the lowest x and y, then the highest. */
export const TARGET_BOX = 0
export const TARGET_FROM_X = 16
export const TARGET_FROM_Y = 20
export const TARGET_X = 24
export const TARGET_Y = 28
export const TARGET_COS = 32
export const TARGET_SIN = 36
export const TARGET_HALF_WIDTH = 40
export const TARGET_HALF_HEIGHT = 44
export const TARGET_RADIUS = 48
export const TARGET_GRAZE = 52
export const TARGET_REF = 56
export const TARGET_TEAM = 64
export const TARGET_BYTES: usize = 80

// A contact, in bytes.
export const CONTACT_FRACTION = 0
export const CONTACT_TARGET = 8
export const CONTACT_IS_HIT = 12
export const CONTACT_BYTES: usize = 16
