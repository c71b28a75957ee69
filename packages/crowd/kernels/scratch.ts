// The layout of one thread's work space: parts of fixed size first, then lists that can hold every walker.

export const MAX_WALLS = 64
/** Room for the walls, the most neighbours that ORCA takes, and padding. */
const PLANE_BYTES: usize = (MAX_WALLS + 64 + 16) * 4

// Half-planes `normal . velocity >= offset`, as three arrays. There are two sets.
export const NORMAL_X: usize = 0
export const NORMAL_Z: usize = PLANE_BYTES
export const OFFSET: usize = 2 * PLANE_BYTES
export const RELAXED_PLANES: usize = 3 * PLANE_BYTES

export const NEAR_WALLS: usize = 6 * PLANE_BYTES
export const RANKED: usize = NEAR_WALLS + MAX_WALLS * 32
export const SPANS: usize = RANKED + 1024
export const FORCES: usize = SPANS + 128
/** Squared distances, then slots, then `Four` records. */
export const CANDIDATES: usize = 8192

/** A wall within reach, as seen from the walker. */
@unmanaged
export class NearWall {
  towardsX: f32
  towardsZ: f32
  distance: f32
  fromX: f32
  fromZ: f32
  toX: f32
  toZ: f32
  /** 1 if its nearest point is one of its ends. */
  isEnd: i32
}

export function nearWall(scratch: usize, index: i32): NearWall {
  return changetype<NearWall>(scratch + NEAR_WALLS + <usize>index * offsetof<NearWall>())
}

/** Four neighbours, one in each lane. */
@unmanaged
export class Four {
  /** From the walker to the neighbour; never zero. */
  offsetX: v128
  offsetZ: v128
  velocityX: v128
  velocityZ: v128
  radius: v128
  weight: v128
  /** A mask over the lanes that hold a neighbour. */
  present: v128
  /** The share of the room between their centres that a walker who is held up does without. */
  slimming: v128
}

export const NEIGHBOUR_BYTES: usize = offsetof<Four>() / 4
