// Two grids over the targets. Both wrap round, so coordinates have no bound and a far target costs nothing.
// The fine one holds each cell's clearance: its distance from the nearest target, which rules out most
// bullets with one byte. The coarse one lists targets by bucket, for the bullets that are left.
import { HitTable, Target } from './hit-table'

/** Clearances are counted in steps, and the widest halo's must fit in a byte. */
export const STEPS_PER_CELL = 8
/** A bucket is 2 to this power cells wide. */
export const BUCKET_BITS = 3
/** A target is also listed this many cells before its box, so that a short sweep reads a single bucket. */
const LEAD = 4
/** A target that covers more buckets goes in the list that every search reads. */
const MOST_BUCKETS = 16
/** A link is the address of a target, and that of the next link. */
export const LINK_WORDS_PER_TARGET = 2 * MOST_BUCKETS
/** Keeps cell numbers, and the differences between them, well inside 32 bits. */
const FARTHEST_CELL: f32 = 8388608

/** Times a cell's size and added to a coordinate, it leaves the cell in the low bits. It is good for 22 of them. */
export const ROUNDING_BIAS: f32 = 12582912

/** Exact, since it is a power of two. */
export function cellSize(table: HitTable): f32 {
  return <f32>1 / table.cellsPerUnit
}

/** The cells of a box's lowest x and y, then of its highest. */
function cellsOf(table: HitTable, box: v128): v128 {
  const cells = f32x4.nearest(f32x4.mul(box, f32x4.splat(table.cellsPerUnit)))
  return i32x4.trunc_sat_f32x4_s(f32x4.pmin(f32x4.pmax(f32x4.splat(-FARTHEST_CELL), cells), f32x4.splat(FARTHEST_CELL)))
}

/** The lowest column and row, then the highest, of the buckets that list every target which a box may touch. */
export function bucketsToSearch(table: HitTable, box: v128): v128 {
  const cells = inline.always(cellsOf(table, box))
  const lowest = v128.shuffle<f64>(cells, cells, 0, 0)
  return i32x4.shr_s(i32x4.max_s(lowest, i32x4.sub(cells, i32x4.splat(LEAD))), BUCKET_BITS)
}

/** Where the first link of a bucket is kept. */
export function bucketAt(table: HitTable, column: i32, row: i32): usize {
  const bits = <i32>table.sideBits - BUCKET_BITS
  const wrap = (1 << bits) - 1
  return table.buckets + 4 + ((((row & wrap) << bits) | (column & wrap)) << 2)
}

/** `bucketAt` for four cells, which may carry `ROUNDING_BIAS`. */
export function bucketsAt(table: HitTable, columns: v128, rows: v128): v128 {
  const bits = <i32>table.sideBits - BUCKET_BITS
  const wrap = i32x4.splat((1 << bits) - 1)
  const row = i32x4.shl(v128.and(i32x4.shr_u(rows, BUCKET_BITS), wrap), bits)
  const index = v128.or(row, v128.and(i32x4.shr_u(columns, BUCKET_BITS), wrap))
  return i32x4.add(i32x4.splat(table.buckets + 4), i32x4.shl(index, 2))
}

/** A mask of those of four stretches of cells that have more than one bucket to search. */
export function spanBuckets(lowest: v128, highest: v128): v128 {
  const last = i32x4.shr_s(i32x4.sub(highest, i32x4.splat(LEAD)), BUCKET_BITS)
  return i32x4.gt_s(last, i32x4.shr_s(lowest, BUCKET_BITS))
}

/** The list of the targets that are too large for buckets. */
export function largeTargets(table: HitTable): usize {
  return table.buckets
}

function lowerClearances(table: HitTable, box: v128, cells: v128): void {
  const clearances = table.clearances
  const bits = <i32>table.sideBits
  const wrap = (1 << bits) - 1
  const halo = <i32>table.halo
  const left = i32x4.extract_lane(cells, 0)
  const bottom = i32x4.extract_lane(cells, 1)
  const right = min(i32x4.extract_lane(cells, 2), left + wrap)
  const top = min(i32x4.extract_lane(cells, 3), bottom + wrap)
  // The box in steps, rounded outwards, and wider by half a cell so that it can be measured from a cell's middle.
  const steps = f32x4.mul(box, f32x4.splat(table.cellsPerUnit * <f32>STEPS_PER_CELL))
  const half = STEPS_PER_CELL / 2
  const edges = i32x4.add(i32x4.trunc_sat_f32x4_s(f32x4.floor(steps)), i32x4(-half, -half, half + 1, half + 1))
  const rightEdge = min(i32x4.extract_lane(edges, 2), (right + 1) * STEPS_PER_CELL)
  const lanes = i16x8.mul(i16x8(0, 1, 2, 3, 4, 5, 6, 7), i16x8.splat(<i16>STEPS_PER_CELL))
  for (let column = (left - halo) & ~7; column <= right + halo; column += 8) {
    const before = i16x8.sub(i16x8.splat(<i16>(i32x4.extract_lane(edges, 0) - column * STEPS_PER_CELL)), lanes)
    const after = i16x8.add(i16x8.splat(<i16>(column * STEPS_PER_CELL - rightEdge)), lanes)
    const wide = i16x8.max_s(before, after)
    const gaps = i8x16.narrow_i16x8_u(wide, wide)
    for (let row = bottom - halo; row <= top + halo; row++) {
      const middle = row * STEPS_PER_CELL
      const rise = max(0, max(i32x4.extract_lane(edges, 1) - middle, middle - i32x4.extract_lane(edges, 3)))
      const at = clearances + (((row & wrap) << bits) | (column & wrap))
      v128.store64_lane(at, i8x16.min_u(v128.load64_zero(at), i8x16.max_u(gaps, i8x16.splat(<i8>rise))), 0)
    }
  }
}

/** A link is a target's address and the address of the next link. Returns the next free one. */
function prepend(list: usize, link: usize, target: usize): usize {
  store<u32>(link, target)
  store<u32>(link, load<u32>(list), 4)
  store<u32>(list, link)
  return link + 8
}

export function buildGrids(table: HitTable): void {
  const bits = table.sideBits
  const halo = table.halo
  memory.fill(table.clearances, <u8>(halo * STEPS_PER_CELL), 1 << (2 * bits))
  memory.fill(table.buckets, 0, 4 + (4 << (2 * (bits - BUCKET_BITS))))
  let link = table.links
  let target = table.targets
  for (let left = table.targetCount; left > 0; left--, target += offsetof<Target>()) {
    const box = v128.load(target, offsetof<Target>('left'))
    const cells = cellsOf(table, box)
    if (halo > 0 && changetype<Target>(target).isOdd === 0) lowerClearances(table, box, cells)
    const buckets = i32x4.shr_s(i32x4.sub(cells, i32x4(LEAD, LEAD, 0, 0)), BUCKET_BITS)
    if (bucketCount(buckets) > MOST_BUCKETS) {
      link = prepend(largeTargets(table), link, target)
      continue
    }
    for (let row = i32x4.extract_lane(buckets, 1); row <= i32x4.extract_lane(buckets, 3); row++) {
      for (let column = i32x4.extract_lane(buckets, 0); column <= i32x4.extract_lane(buckets, 2); column++) {
        link = prepend(bucketAt(table, column, row), link, target)
      }
    }
  }
}

export function bucketCount(buckets: v128): i64 {
  const columns = i32x4.extract_lane(buckets, 2) - i32x4.extract_lane(buckets, 0) + 1
  return <i64>columns * <i64>(i32x4.extract_lane(buckets, 3) - i32x4.extract_lane(buckets, 1) + 1)
}
