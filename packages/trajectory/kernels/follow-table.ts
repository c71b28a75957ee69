// The table, as src/component/follow-table.ts fills it.

export const DT = 0
export const MEMBERS = 2
export const ARRIVED = 3
export const CUSTOM = 4
export const PATH = 5
export const TIME = 6
export const TIME_SCALE = 7
export const ORIGIN_X = 8
export const ORIGIN_Y = 9
export const AXIS_X = 10
export const AXIS_Y = 11
export const POSITION_X = 12
/** The column of z follows. */
export const POSITION_Y = 13
export const PROGRAMS = 15
export const SCRATCH = 16
export const HAS_POSITION = 17
