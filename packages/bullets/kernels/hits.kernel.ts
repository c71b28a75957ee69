// One pass over all bullets that finds the few which touch a target or are to be culled.
import { argument, floatArgument } from '../../ecs-core/kernels/lanes'
import { findContacts } from './contacts'
import {
  BOUNDS,
  CELLS_PER_UNIT,
  CLEARANCES,
  CONTACTS,
  CULLED,
  DT,
  FROM_X,
  FROM_Y,
  LIFETIME,
  MEMBERS,
  RADIUS,
  SCRATCH,
  SIDE_BITS,
  SLACK,
  TOUCHING,
  X,
  Y,
} from './hit-table'

export { buildGrids } from './target-grid'

const BLOCK: usize = 128
const BLOCK_FLOATS: usize = BLOCK * 4

// One worker's scratch space.
const OLD_X: usize = 0
const OLD_Y: usize = BLOCK_FLOATS
const CELLS: usize = 2 * BLOCK_FLOATS
const REACHES: usize = 3 * BLOCK_FLOATS
const SCRATCH_BYTES: usize = 4 * BLOCK_FLOATS

/** Added to a float of up to 22 bits, it leaves the nearest whole number in the low bits. */
const ROUNDING_BIAS: f32 = 12582912

/** A lifetime is over when this share of a tick is left, which covers the rounding of its countdown. */
const LIFETIME_SLACK: f32 = 0.0625

/**
 * Sets the old positions aside, counts lifetimes down, and works out the cell at the middle of each bullet's sweep and
 * how many cells the sweep reaches from there. The reach of one that is to be culled is NaN, so that it gets a
 * closer look too.
 */
function locate(table: usize, first: usize, scratch: usize): void {
  const xs = argument(table, X) + first * 4
  const ys = argument(table, Y) + first * 4
  const oldXs = argument(table, FROM_X) + first * 4
  const oldYs = argument(table, FROM_Y) + first * 4
  const radii = argument(table, RADIUS) + first * 4
  const lifetimes = argument(table, LIFETIME) + first * 4
  const left = v128.load32_splat(table, BOUNDS * 4)
  const bottom = v128.load32_splat(table, BOUNDS * 4 + 4)
  const right = v128.load32_splat(table, BOUNDS * 4 + 8)
  const top = v128.load32_splat(table, BOUNDS * 4 + 12)
  const dt = v128.load32_splat(table, DT * 4)
  const halfCellsPerUnit = f32x4.splat(floatArgument(table, CELLS_PER_UNIT) / 2)
  const sideBits = <i32>argument(table, SIDE_BITS)
  const wrap = i32x4.splat(((1 << sideBits) - 1) * 0x10001)
  const side = i32x4.splat((1 << (16 + sideBits)) | 1)
  const clearances = v128.load32_splat(table, CLEARANCES * 4)
  const bias = f32x4.splat(ROUNDING_BIAS)
  const unsigned = i32x4.splat(0x7fffffff)
  let at: usize = 0
  // V8 lifts vector constants out of a do-while loop, and rebuilds them on each round of any other.
  do {
    const x = v128.load(xs + at)
    const y = v128.load(ys + at)
    const oldX = v128.load(oldXs + at)
    const oldY = v128.load(oldYs + at)
    v128.store(scratch + at, oldX, OLD_X)
    v128.store(scratch + at, oldY, OLD_Y)
    v128.store(oldXs + at, x)
    v128.store(oldYs + at, y)
    const lifetime = f32x4.sub(v128.load(lifetimes + at), dt)
    v128.store(lifetimes + at, lifetime)
    const outside = v128.or(
      v128.or(f32x4.lt(x, left), f32x4.gt(x, right)),
      v128.or(f32x4.lt(y, bottom), f32x4.gt(y, top)),
    )
    // Compared as integers, a NaN is the greater.
    const step = i32x4.max_s(v128.and(f32x4.sub(x, oldX), unsigned), v128.and(f32x4.sub(y, oldY), unsigned))
    const radius = v128.and(v128.load(radii + at), unsigned)
    const reach = f32x4.mul(f32x4.add(step, f32x4.add(radius, radius)), halfCellsPerUnit)
    v128.store(scratch + at, v128.or(reach, v128.or(outside, f32x4.lt(lifetime, dt))), REACHES)
    const column = f32x4.add(f32x4.mul(f32x4.add(x, oldX), halfCellsPerUnit), bias)
    const row = i32x4.shl(f32x4.add(f32x4.mul(f32x4.add(y, oldY), halfCellsPerUnit), bias), 16)
    const both = v128.shuffle<i16>(column, row, 0, 9, 2, 11, 4, 13, 6, 15)
    v128.store(scratch + at, i32x4.add(clearances, i32x4.dot_i16x8_s(v128.and(both, wrap), side)), CELLS)
    at += 16
  } while (at < BLOCK_FLOATS)
}

/** A mask of those of four bullets whose sweep cannot reach a target. */
function clearLanes(lanes: usize, slack: v128): v128 {
  let gaps = i32x4.splat(0)
  gaps = v128.load8_lane(load<u32>(lanes, CELLS), gaps, 0)
  gaps = v128.load8_lane(load<u32>(lanes, CELLS + 4), gaps, 4)
  gaps = v128.load8_lane(load<u32>(lanes, CELLS + 8), gaps, 8)
  gaps = v128.load8_lane(load<u32>(lanes, CELLS + 12), gaps, 12)
  return f32x4.lt(f32x4.add(v128.load(lanes, REACHES), slack), f32x4.convert_i32x4_s(gaps))
}

/** One bit for each of 64 bullets whose sweep may reach a target, or whose reach is NaN. */
function candidates(table: usize, scratch: usize): u64 {
  const slack = v128.load32_splat(table, SLACK * 4)
  let clear: u64 = 0
  let at = scratch + 256
  do {
    at -= 64
    const low = i16x8.narrow_i32x4_s(inline.always(clearLanes(at, slack)), inline.always(clearLanes(at + 16, slack)))
    const high = i16x8.narrow_i32x4_s(
      inline.always(clearLanes(at + 32, slack)),
      inline.always(clearLanes(at + 48, slack)),
    )
    clear = (clear << 16) | <u64>(<u32>i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)))
  } while (at > scratch)
  return ~clear
}

function isKept(table: usize, bullet: usize, path: v128): bool {
  const bounds = v128.load(table, BOUNDS * 4)
  const inside = f32x4.le(v128.shuffle<f64>(bounds, path, 0, 3), v128.shuffle<f64>(path, bounds, 1, 3))
  const lifetime = load<f32>(argument(table, LIFETIME) + bullet * 4)
  return i32x4.all_true(inside) && !(lifetime <= floatArgument(table, DT) * LIFETIME_SLACK)
}

/** A bullet whose old position is NaN is new, and has not moved. */
function pathOf(table: usize, bullet: usize, oldX: f32, oldY: f32): v128 {
  const x = load<f32>(argument(table, X) + bullet * 4)
  const y = load<f32>(argument(table, Y) + bullet * 4)
  return F32.isNaN(oldX + oldY) ? f32x4(x, y, x, y) : f32x4(oldX, oldY, x, y)
}

function lookCloser(table: usize, first: usize, members: u64, scratch: usize): void {
  let touching: u64 = 0
  let culled: u64 = 0
  for (let rest = members & candidates(table, scratch); rest !== 0; rest &= rest - 1) {
    const lane = <usize>ctz(rest)
    const bullet = first + lane
    const path = inline.always(
      pathOf(table, bullet, load<f32>(scratch + lane * 4, OLD_X), load<f32>(scratch + lane * 4, OLD_Y)),
    )
    if (!isKept(table, bullet, path)) culled |= rest & -rest
    if (findContacts(table, bullet, path, 0) === 0) continue
    touching |= rest & -rest
    store<f32>(argument(table, FROM_X) + bullet * 4, f32x4.extract_lane(path, 0))
    store<f32>(argument(table, FROM_Y) + bullet * 4, f32x4.extract_lane(path, 1))
  }
  store<u64>(argument(table, TOUCHING) + first / 8, touching)
  store<u64>(argument(table, CULLED) + first / 8, culled)
}

/** A job over blocks of 128 ids. Each bullet's position becomes the start of its next sweep, unless it is touching. */
export function sweep(start: usize, end: usize, table: usize, worker: usize): void {
  const scratch = argument(table, SCRATCH) + worker * SCRATCH_BYTES
  for (let first = start * BLOCK; first < end * BLOCK; first += BLOCK) {
    const members = argument(table, MEMBERS) + first / 8
    v128.store(argument(table, TOUCHING) + first / 8, i32x4.splat(0))
    v128.store(argument(table, CULLED) + first / 8, i32x4.splat(0))
    if (!v128.any_true(v128.load(members))) continue
    locate(table, first, scratch)
    for (let half: usize = 0; half < 2; half++) {
      lookCloser(table, first + half * 64, load<u64>(members + half * 8), scratch + half * 256)
    }
  }
}

/** Lists the contacts of a bullet that `sweep` marked as touching, and returns how many there are. */
export function listContacts(table: usize, bullet: usize): i32 {
  const oldX = load<f32>(argument(table, FROM_X) + bullet * 4)
  const oldY = load<f32>(argument(table, FROM_Y) + bullet * 4)
  return findContacts(table, bullet, pathOf(table, bullet, oldX, oldY), argument(table, CONTACTS))
}
