// The part of the sweep that every bullet pays for. It takes a line of 16 at a time through all of its steps, so that
// the arithmetic overlaps the wait for memory.
import { HitTable } from './hit-table'
import { watchLine } from './leavers'
import { BLOCK_FLOATS, CELLS, CLEAR, GRID_VECTORS, LINE_FLOATS, OLD_X, OLD_Y, REACHES } from './scratch'
import { cellSize, ROUNDING_BIAS, STEPS_PER_CELL } from './target-grid'

/** A float whose second byte counts in ones, so that a clearance loaded there needs no converting. */
const GAP_BIAS: f32 = 32768
/** In cells. It covers the rounding of a reach that carries that bias. */
const ROUNDING_SLACK: f32 = 0.01

// What `describeGrid` stores.
const BIAS = GRID_VECTORS
const WRAP = GRID_VECTORS + 16
const STRIDES = GRID_VECTORS + 32
const FIRST_CELL = GRID_VECTORS + 48
const NO_GAP = GRID_VECTORS + 64
const LEAST_REACH = GRID_VECTORS + 80

export function describeGrid(table: HitTable, scratch: usize): void {
  const sideBits = <i32>table.sideBits
  const cell = cellSize(table)
  const noGap = (GAP_BIAS * cell) / <f32>STEPS_PER_CELL
  v128.store(scratch, f32x4.splat(ROUNDING_BIAS * cell), BIAS)
  v128.store(scratch, i32x4.splat(((1 << sideBits) - 1) * 0x10001), WRAP)
  v128.store(scratch, i32x4.splat((1 << (16 + sideBits)) | 1), STRIDES)
  v128.store(scratch, i32x4.splat(table.clearances), FIRST_CELL)
  v128.store(scratch, f32x4.splat(noGap), NO_GAP)
  v128.store(scratch, f32x4.splat(noGap + ROUNDING_SLACK * cell), LEAST_REACH)
}

/** Sets four old positions aside, and stores each bullet's cell and how far its sweep reaches back from there. */
function locateFour(
  at: usize,
  lanes: usize,
  xs: usize,
  ys: usize,
  oldXs: usize,
  oldYs: usize,
  radii: usize,
  bias: v128,
  wrap: v128,
  strides: v128,
  firstCell: v128,
  leastReach: v128,
): void {
  const unsigned = i32x4.splat(0x7fffffff)
  const x = v128.load(xs + at)
  const y = v128.load(ys + at)
  const oldX = v128.load(oldXs + at)
  const oldY = v128.load(oldYs + at)
  const radius = v128.and(v128.load(radii + at), unsigned)
  const column = f32x4.add(x, bias)
  const row = i32x4.shl(f32x4.add(y, bias), 16)
  const both = v128.shuffle<i16>(column, row, 0, 9, 2, 11, 4, 13, 6, 15)
  v128.store(lanes + at, i32x4.add(firstCell, i32x4.dot_i16x8_s(v128.and(both, wrap), strides)), CELLS)
  v128.store(lanes + at, oldX, OLD_X)
  v128.store(lanes + at, oldY, OLD_Y)
  v128.store(oldXs + at, x)
  v128.store(oldYs + at, y)
  // Compared as integers, a NaN is the greater.
  const step = i32x4.max_s(v128.and(f32x4.sub(x, oldX), unsigned), v128.and(f32x4.sub(y, oldY), unsigned))
  v128.store(lanes + at, f32x4.add(f32x4.add(step, radius), leastReach), REACHES)
}

/** A mask of those of four bullets whose sweep cannot reach a target. */
function clearFour(lanes: usize, gaps: v128): v128 {
  gaps = v128.load8_lane(load<u32>(lanes, CELLS), gaps, 1)
  gaps = v128.load8_lane(load<u32>(lanes, CELLS + 4), gaps, 5)
  gaps = v128.load8_lane(load<u32>(lanes, CELLS + 8), gaps, 9)
  gaps = v128.load8_lane(load<u32>(lanes, CELLS + 12), gaps, 13)
  return f32x4.lt(v128.load(lanes, REACHES), gaps)
}

function clearEight(lanes: usize, noGap: v128): v128 {
  return i16x8.narrow_i32x4_s(inline.always(clearFour(lanes, noGap)), inline.always(clearFour(lanes + 16, noGap)))
}

function markClear(lanes: usize, scratch: usize, noGap: v128): void {
  const clear = i8x16.narrow_i16x8_s(
    inline.always(clearEight(lanes, noGap)),
    inline.always(clearEight(lanes + 32, noGap)),
  )
  store<u16>(scratch + (lanes - scratch) / 32, i8x16.bitmask(clear), CLEAR)
}

/** Moves a block's sweeps on, has its lines watched for leavers, and sets its `CLEAR` bits. */
export function locate(table: HitTable, first: usize, scratch: usize): void {
  const bias = v128.load(scratch, BIAS)
  const wrap = v128.load(scratch, WRAP)
  const strides = v128.load(scratch, STRIDES)
  const firstCell = v128.load(scratch, FIRST_CELL)
  const leastReach = v128.load(scratch, LEAST_REACH)
  const noGap = v128.load(scratch, NO_GAP)
  let offset = first * 4
  // V8 lifts vector constants out of a do-while loop, and rebuilds them on each round of any other.
  do {
    const lanes = scratch + (offset % BLOCK_FLOATS)
    const xs = table.x + offset
    const ys = table.y + offset
    const oldXs = table.fromX + offset
    const oldYs = table.fromY + offset
    const radii = table.radius + offset
    inline.always(locateFour(0, lanes, xs, ys, oldXs, oldYs, radii, bias, wrap, strides, firstCell, leastReach))
    inline.always(locateFour(16, lanes, xs, ys, oldXs, oldYs, radii, bias, wrap, strides, firstCell, leastReach))
    inline.always(locateFour(32, lanes, xs, ys, oldXs, oldYs, radii, bias, wrap, strides, firstCell, leastReach))
    inline.always(locateFour(48, lanes, xs, ys, oldXs, oldYs, radii, bias, wrap, strides, firstCell, leastReach))
    const lifetimes = table.lifetime + offset
    inline.always(watchLine(xs, ys, lifetimes, scratch))
    // A line behind, so as not to wait for the cells that were just stored.
    if (lanes > scratch) inline.always(markClear(lanes - LINE_FLOATS, scratch, noGap))
    offset += LINE_FLOATS
  } while (offset % BLOCK_FLOATS !== 0)
  inline.always(markClear(scratch + BLOCK_FLOATS - LINE_FLOATS, scratch, noGap))
}
