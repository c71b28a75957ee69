// A counting sort of points by cell. src/grid/sorted-points.ts describes the layout and fills in the arguments.

/** The arguments of each step of the sort. */
@unmanaged
export class GridTable {
  columnU: usize
  columnV: usize
  columnW: usize
  cellsPerMetre: f32
  /** All ones in three dimensions, and zero in a plane, where it blanks the third coordinate. */
  depthMask: i32
  ids: usize = 0
  buckets: usize = 0
  ranks: usize = 0
  starts: usize = 0
  records: usize = 0
  bitsU: i32 = 0
  bitsV: i32 = 0
  bitsW: i32 = 0
}

function gather(column: usize, first: usize, second: usize, third: usize, fourth: usize): v128 {
  let lanes = v128.load32_zero(column + first)
  lanes = v128.load32_lane(column + second, lanes, 1)
  lanes = v128.load32_lane(column + third, lanes, 2)
  return v128.load32_lane(column + fourth, lanes, 3)
}

function wrappedCells(coordinates: v128, scale: v128, bits: i32): v128 {
  return v128.and(i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(coordinates, scale))), i32x4.splat((1 << bits) - 1))
}

/** Job: finds the bucket of each listed entity. */
export function findBuckets(start: i32, end: i32, table: GridTable, _worker: i32): void {
  const ids = table.ids
  const buckets = table.buckets
  const columnU = table.columnU
  const columnV = table.columnV
  const columnW = table.columnW
  const bitsU = table.bitsU
  const bitsV = table.bitsV
  const bitsW = table.bitsW
  const scale = f32x4.splat(table.cellsPerMetre)
  const hasDepth = table.depthMask !== 0
  const nowhere = i32x4.splat(1 << (bitsU + bitsV + bitsW))
  const last = (<usize>(end - 1)) << 2
  for (let index = start; index < end; index += 4) {
    const at = (<usize>index) << 2
    const first = load<usize>(ids + at) << 2
    const second = load<usize>(ids + min(at + 4, last)) << 2
    const third = load<usize>(ids + min(at + 8, last)) << 2
    const fourth = load<usize>(ids + min(at + 12, last)) << 2
    const u = inline.always(gather(columnU, first, second, third, fourth))
    const v = inline.always(gather(columnV, first, second, third, fourth))
    let bucket = inline.always(v128.or(wrappedCells(u, scale, bitsU), i32x4.shl(wrappedCells(v, scale, bitsV), bitsU)))
    // A number minus itself is zero only if it is finite.
    let zeroIfFinite = f32x4.add(f32x4.sub(u, u), f32x4.sub(v, v))
    if (hasDepth) {
      const w = inline.always(gather(columnW, first, second, third, fourth))
      bucket = v128.or(bucket, i32x4.shl(inline.always(wrappedCells(w, scale, bitsW)), bitsU + bitsV))
      zeroIfFinite = f32x4.add(zeroIfFinite, f32x4.sub(w, w))
    }
    bucket = v128.bitselect(bucket, nowhere, f32x4.eq(zeroIfFinite, f32x4.splat(0)))
    if (index + 4 <= end) {
      v128.store(buckets + at, bucket)
    } else {
      // The entries past `end` belong to another thread.
      v128.store32_lane(buckets + at, bucket, 0)
      if (index + 1 < end) v128.store32_lane(buckets + at + 4, bucket, 1)
      if (index + 2 < end) v128.store32_lane(buckets + at + 8, bucket, 2)
    }
  }
}

/** Ranks each entity within its bucket, and turns the buckets' sizes into their starts. */
export function rankInBuckets(count: i32, bucketCount: i32, table: GridTable): void {
  const buckets = table.buckets
  const ranks = table.ranks
  const starts = table.starts
  const startsBytes = (<usize>(bucketCount + 1)) << 2
  memory.fill(starts, 0, startsBytes)
  for (let at: usize = 0, end = (<usize>count) << 2; at < end; at += 4) {
    const size = starts + (load<usize>(buckets + at) << 2)
    const rank = load<u32>(size)
    store<u32>(ranks + at, rank)
    store<u32>(size, rank + 1)
  }
  const zero = i32x4.splat(0)
  let before = zero
  for (let at = starts, end = starts + startsBytes; at < end; at += 16) {
    const sizes = v128.load(at)
    let sums = i32x4.add(sizes, v128.shuffle<u32>(zero, sizes, 3, 4, 5, 6))
    sums = i32x4.add(before, i32x4.add(sums, v128.shuffle<u32>(zero, sums, 2, 3, 4, 5)))
    v128.store(at, i32x4.sub(sums, sizes))
    before = v128.shuffle<u32>(sums, sums, 3, 3, 3, 3)
  }
}

/** Job: turns each rank into a place among the records. Apart from `writeRecords`, its cache misses overlap better. */
export function findPlaces(start: i32, end: i32, table: GridTable, _worker: i32): void {
  const buckets = table.buckets
  const ranks = table.ranks
  const starts = table.starts
  for (let at = (<usize>start) << 2, stop = (<usize>end) << 2; at < stop; at += 4) {
    store<u32>(ranks + at, load<u32>(ranks + at) + load<u32>(starts + (load<usize>(buckets + at) << 2)))
  }
}

/** Job: writes each listed entity's record at its place. */
export function writeRecords(start: i32, end: i32, table: GridTable, _worker: i32): void {
  const ids = table.ids
  const places = table.ranks
  const records = table.records
  const columnU = table.columnU
  const columnV = table.columnV
  const columnW = table.columnW
  const kept = i32x4(-1, -1, table.depthMask, -1)
  for (let at = (<usize>start) << 2, stop = (<usize>end) << 2; at < stop; at += 4) {
    const offset = load<usize>(ids + at) << 2
    let record = v128.load32_lane(columnV + offset, v128.load32_zero(columnU + offset), 1)
    record = v128.load32_lane(ids + at, v128.load32_lane(columnW + offset, record, 2), 3)
    v128.store(records + (load<usize>(places + at) << 4), v128.and(record, kept))
  }
}

/** Sorts a short list of distinct ids by counting those below each. That is more work than most sorts, but no branches. */
export function sortFew(ids: usize, count: i32, scratch: usize): void {
  const end = scratch + ((<usize>count) << 2)
  for (let at = scratch; at < end; at += 16) v128.store(at, v128.load(ids + at - scratch))
  for (let at = scratch; at < end; at += 16) {
    const four = v128.load(at)
    let below = i32x4.splat(0)
    for (let other = scratch; other < end; other += 4)
      below = i32x4.sub(below, i32x4.lt_s(v128.load32_splat(other), four))
    v128.store32_lane(ids + (i32x4.extract_lane(below, 0) << 2), four, 0)
    if (at + 4 < end) v128.store32_lane(ids + (i32x4.extract_lane(below, 1) << 2), four, 1)
    if (at + 8 < end) v128.store32_lane(ids + (i32x4.extract_lane(below, 2) << 2), four, 2)
    if (at + 12 < end) v128.store32_lane(ids + (i32x4.extract_lane(below, 3) << 2), four, 3)
  }
}
