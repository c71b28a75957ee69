// The table, as src/component/follow-table.ts fills it.

/** Two 64-bit floats. */
export const DT = 0
export const MEMBERS = 4
/** The kernel sets bits in these two, and the caller clears them. */
export const ARRIVED = 5
export const CUSTOM = 6
export const PATH = 7
export const TIME = 8
export const TIME_SCALE = 9
export const ORIGIN_X = 10
export const ORIGIN_Y = 11
export const AXIS_X = 12
export const AXIS_Y = 13
export const POSITION_X = 14
/** The column of z follows. */
export const POSITION_Y = 15
export const PROGRAMS = 17
export const SCRATCH = 18
export const HAS_POSITION = 19
/** Set with the first bit of each bitset. They are on a cache line of their own, since threads write them. */
export const HAS_ARRIVED = 32
export const HAS_CUSTOM = 33
