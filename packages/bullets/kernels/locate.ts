// The part of the sweep that every bullet pays for. It reads each column once, and leaves the rest to a closer look.
import { argument, floatArgument } from '../../ecs-core/kernels/lanes'
import {
  BOUNDS,
  CELL_SIZE,
  CLEARANCES,
  DT,
  FROM_X,
  FROM_Y,
  LIFETIME,
  RADIUS,
  SIDE_BITS,
  SLACK,
  X,
  Y,
} from './hit-table'
import { BLOCK_FLOATS, CELLS, OLD_X, OLD_Y, REACHES } from './scratch'
import { ROUNDING_BIAS } from './target-grid'

/** A lifetime is over when this share of a tick is left, which covers the rounding of its countdown. */
const LIFETIME_SLACK: f32 = 0.0625
/** A float whose second byte counts in ones, so that a clearance loaded there needs no converting. */
const GAP_BIAS: f32 = 32768

/**
 * Sets a block's old positions aside, counts its lifetimes down, and works out the cell at the middle of each sweep and
 * twice the distance that the sweep reaches from there. Returns whether the block may have `leavers`.
 */
export function locate(table: usize, first: usize, scratch: usize): bool {
  const xs = argument(table, X) + first * 4
  const ys = argument(table, Y) + first * 4
  const oldXs = argument(table, FROM_X) + first * 4
  const oldYs = argument(table, FROM_Y) + first * 4
  const radii = argument(table, RADIUS) + first * 4
  const lifetimes = argument(table, LIFETIME) + first * 4
  const dt = v128.load32_splat(table, DT * 4)
  const sideBits = <i32>argument(table, SIDE_BITS)
  const wrap = i32x4.splat(((1 << sideBits) - 1) * 0x10001)
  const side = i32x4.splat((1 << (16 + sideBits)) | 1)
  const clearances = v128.load32_splat(table, CLEARANCES * 4)
  const bias = f32x4.splat(ROUNDING_BIAS * 2 * floatArgument(table, CELL_SIZE))
  const unsigned = i32x4.splat(0x7fffffff)
  let left = f32x4.splat(Infinity)
  let bottom = left
  let shortest = left
  let right = f32x4.splat(-Infinity)
  let top = right
  let at: usize = 0
  // V8 lifts vector constants out of a do-while loop, and rebuilds them on each round of any other.
  do {
    const lifetime = f32x4.sub(v128.load(lifetimes + at), dt)
    v128.store(lifetimes + at, lifetime)
    shortest = f32x4.pmin(shortest, lifetime)
    const x = v128.load(xs + at)
    const y = v128.load(ys + at)
    const oldX = v128.load(oldXs + at)
    const oldY = v128.load(oldYs + at)
    v128.store(scratch + at, oldX, OLD_X)
    v128.store(scratch + at, oldY, OLD_Y)
    v128.store(oldXs + at, x)
    v128.store(oldYs + at, y)
    left = f32x4.pmin(left, x)
    right = f32x4.pmax(right, x)
    bottom = f32x4.pmin(bottom, y)
    top = f32x4.pmax(top, y)
    // Compared as integers, a NaN is the greater.
    const step = i32x4.max_s(v128.and(f32x4.sub(x, oldX), unsigned), v128.and(f32x4.sub(y, oldY), unsigned))
    const radius = v128.and(v128.load(radii + at), unsigned)
    v128.store(scratch + at, f32x4.add(step, f32x4.add(radius, radius)), REACHES)
    const column = f32x4.add(f32x4.add(x, oldX), bias)
    const row = i32x4.shl(f32x4.add(f32x4.add(y, oldY), bias), 16)
    const both = v128.shuffle<i16>(column, row, 0, 9, 2, 11, 4, 13, 6, 15)
    v128.store(scratch + at, i32x4.add(clearances, i32x4.dot_i16x8_s(v128.and(both, wrap), side)), CELLS)
    at += 16
  } while (at < BLOCK_FLOATS)
  const below = v128.or(
    f32x4.lt(left, v128.load32_splat(table, BOUNDS * 4)),
    f32x4.lt(bottom, v128.load32_splat(table, BOUNDS * 4 + 4)),
  )
  const above = v128.or(
    f32x4.gt(right, v128.load32_splat(table, BOUNDS * 4 + 8)),
    f32x4.gt(top, v128.load32_splat(table, BOUNDS * 4 + 12)),
  )
  return v128.any_true(v128.or(v128.or(below, above), f32x4.lt(shortest, dt)))
}

/** One bit for each of 64 bullets that is out of bounds or of time. */
export function leavers(table: usize, first: usize): u64 {
  const xs = argument(table, X) + first * 4
  const ys = argument(table, Y) + first * 4
  const lifetimes = argument(table, LIFETIME) + first * 4
  const left = v128.load32_splat(table, BOUNDS * 4)
  const bottom = v128.load32_splat(table, BOUNDS * 4 + 4)
  const right = v128.load32_splat(table, BOUNDS * 4 + 8)
  const top = v128.load32_splat(table, BOUNDS * 4 + 12)
  const over = f32x4.splat(floatArgument(table, DT) * LIFETIME_SLACK)
  let bits: u64 = 0
  let at: usize = 256
  do {
    at -= 16
    const x = v128.load(xs + at)
    const y = v128.load(ys + at)
    const outside = v128.or(
      v128.or(f32x4.lt(x, left), f32x4.gt(x, right)),
      v128.or(f32x4.lt(y, bottom), f32x4.gt(y, top)),
    )
    bits = (bits << 4) | <u64>(<u32>i32x4.bitmask(v128.or(outside, f32x4.le(v128.load(lifetimes + at), over))))
  } while (at > 0)
  return bits
}

/** A mask of those of four bullets whose sweep cannot reach a target. */
function clearLanes(lanes: usize, gaps: v128, slack: v128): v128 {
  // Loads are what limits this, so the addresses come in pairs.
  const low = load<u64>(lanes, CELLS)
  const high = load<u64>(lanes, CELLS + 8)
  gaps = v128.load8_lane(<usize>low, gaps, 1)
  gaps = v128.load8_lane(<usize>(low >> 32), gaps, 5)
  gaps = v128.load8_lane(<usize>high, gaps, 9)
  gaps = v128.load8_lane(<usize>(high >> 32), gaps, 13)
  return f32x4.lt(f32x4.add(v128.load(lanes, REACHES), slack), gaps)
}

/** One bit for each of 64 bullets whose sweep may reach a target, or whose reach is NaN. */
export function suspects(table: usize, scratch: usize): u64 {
  const unit = floatArgument(table, CELL_SIZE) * 2
  const noGaps = f32x4.splat(GAP_BIAS * unit)
  const slack = f32x4.splat((GAP_BIAS + floatArgument(table, SLACK)) * unit)
  let clear: u64 = 0
  let at = scratch + 256
  do {
    at -= 64
    const low = i16x8.narrow_i32x4_s(
      inline.always(clearLanes(at, noGaps, slack)),
      inline.always(clearLanes(at + 16, noGaps, slack)),
    )
    const high = i16x8.narrow_i32x4_s(
      inline.always(clearLanes(at + 32, noGaps, slack)),
      inline.always(clearLanes(at + 48, noGaps, slack)),
    )
    clear = (clear << 16) | <u64>(<u32>i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)))
  } while (at > scratch)
  return ~clear
}
