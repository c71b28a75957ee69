// Points sorted by the cell that they are in. The table of cells wraps on each axis, so coordinates have no bounds.

/** A set of points. The axes are u, v and w, and a plane has no w. Fields in fours are read as one vector. */
@unmanaged
export class Cells {
  /** Cells to a metre. */
  scaleU: f32 = 0
  scaleV: f32 = 0
  scaleW: f32 = 0
  _scale: f32
  /** The table's size less 1. Sizes are powers of two. */
  lastU: i32 = 0
  lastV: i32 = 0
  lastW: i32 = 0
  _last: i32
  /** How long an axis is if it wraps, and otherwise 0. */
  periodU: f64
  periodV: f64
  periodW: f64
  radius: f64 = 0
  /** The periods again, and 1 over each that is not 0. */
  lengthU: f32
  lengthV: f32
  lengthW: f32
  inverseU: f32
  inverseV: f32
  inverseW: f32
  /** Columns, by id. */
  columnU: usize
  columnV: usize
  columnW: usize
  isDeep: i32
  /** The points' ids, ascending, and for each its cell and then its place in the order. */
  ids: usize = 0
  places: usize
  /** The place of each cell's first point, and then the count. */
  starts: usize = 0
  /** In the order. */
  sortedIds: usize
  sortedU: usize = 0
  sortedV: usize = 0
  sortedW: usize = 0
  /** For each four bits, a vector that starts with the numbers of those that are set. Then the same plus 4, and plus 8. */
  packings: usize = 0
  listBytes: usize = 0
  count: u32 = 0
}

/** The cells of four coordinates. It never falls as they rise, which is all that a search relies on. */
export function cellsOf(coordinates: v128, scale: v128): v128 {
  const cells = f32x4.floor(f32x4.mul(coordinates, scale))
  return i32x4.trunc_sat_f32x4_s(f32x4.pmin(f32x4.pmax(cells, f32x4.splat(-1e9)), f32x4.splat(1e9)))
}

/** Job: finds the cell of each listed point. */
export function findCells(start: u32, end: u32, table: Cells, _worker: u32): void {
  const ids = table.ids
  const places = table.places
  const u = table.columnU
  const v = table.columnV
  const w = table.columnW
  const scale = v128.load(changetype<usize>(table), offsetof<Cells>('scaleU'))
  const last = v128.load(changetype<usize>(table), offsetof<Cells>('lastU'))
  const shiftV = popcnt(table.lastU)
  const shiftW = shiftV + popcnt(table.lastV)
  for (let at: usize = start << 2, stop: usize = end << 2; at < stop; at += 4) {
    const row = load<u32>(ids + at) << 2
    const point = v128.load32_lane(w + row, v128.load32_lane(v + row, v128.load32_zero(u + row), 1), 2)
    const cell = v128.and(inline.always(cellsOf(point, scale)), last)
    const across = i32x4.extract_lane(cell, 0) | (i32x4.extract_lane(cell, 1) << shiftV)
    store<u32>(places + at, across | (i32x4.extract_lane(cell, 2) << shiftW))
  }
}

/** A counting sort. Within a cell, ids ascend. */
export function sortByCell(table: Cells, count: u32, cellCount: u32): void {
  const ids = table.ids
  const places = table.places
  const starts = table.starts
  const sortedIds = table.sortedIds
  const startsBytes: usize = (cellCount + 1) << 2
  memory.fill(starts, 0, startsBytes + 16)
  for (let at: usize = 0, stop: usize = count << 2; at < stop; at += 4) {
    const size = starts + (load<u32>(places + at) << 2)
    store<u32>(size, load<u32>(size) + 1)
  }
  // Each cell's end, from which the points are then put in backwards.
  const zero = i32x4.splat(0)
  let before = zero
  for (let at = starts, stop = starts + startsBytes; at < stop; at += 16) {
    let sums = v128.load(at)
    sums = i32x4.add(sums, v128.shuffle<u32>(zero, sums, 3, 4, 5, 6))
    sums = i32x4.add(before, i32x4.add(sums, v128.shuffle<u32>(zero, sums, 2, 3, 4, 5)))
    v128.store(at, sums)
    before = v128.shuffle<u32>(sums, sums, 3, 3, 3, 3)
  }
  for (let at: usize = count << 2; at > 0; ) {
    at -= 4
    const cell = starts + (load<u32>(places + at) << 2)
    const place = load<u32>(cell) - 1
    store<u32>(cell, place)
    store<u32>(places + at, place)
    store<u32>(sortedIds + (place << 2), load<u32>(ids + at))
  }
}
