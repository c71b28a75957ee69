/** A bitset that the kernel marks and the caller clears. Threads write `any`, so it is kept out of the table. */
@unmanaged
export class Marks {
  bits: usize
  any: u32 = 0
}

/** The arguments of `follow` and `placeList`. */
@unmanaged
export class FollowTable {
  members: usize
  hasPosition: usize
  path: usize
  time: usize
  timeScale: usize
  originX: usize
  originY: usize
  axisX: usize
  axisY: usize
  x: usize
  y: usize
  z: usize
  scratch: usize
  arrived: Marks
  custom: Marks
  /** The address of the program for each code of `path`. */
  programs: usize = 0
  dt: f64 = 0
}
