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
  TOUCHING,
  X,
  Y,
} from './hit-table'

export { buildGrids } from './target-grid'

const BLOCK: usize = 128
const BLOCK_BITS: usize = BLOCK / 8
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

/** Sets the old positions aside, and works out each bullet's cell and how many cells its sweep can reach. */
function locate(table: usize, first: usize, scratch: usize): void {
  const xs = argument(table, X) + first * 4
  const ys = argument(table, Y) + first * 4
  const oldXs = argument(table, FROM_X) + first * 4
  const oldYs = argument(table, FROM_Y) + first * 4
  const radii = argument(table, RADIUS) + first * 4
  const cellsPerUnit = f32x4.splat(floatArgument(table, CELLS_PER_UNIT))
  const sideBits = <i32>argument(table, SIDE_BITS)
  const wrap = i32x4.splat((1 << sideBits) - 1)
  const side = i32x4.splat((1 << (16 + sideBits)) | 1)
  const bias = f32x4.splat(ROUNDING_BIAS)
  for (let at: usize = 0; at < BLOCK_FLOATS; at += 16) {
    const x = v128.load(xs + at)
    const y = v128.load(ys + at)
    const oldX = v128.load(oldXs + at)
    const oldY = v128.load(oldYs + at)
    v128.store(scratch + at, oldX, OLD_X)
    v128.store(scratch + at, oldY, OLD_Y)
    v128.store(oldXs + at, x)
    v128.store(oldYs + at, y)
    const step = f32x4.pmax(f32x4.abs(f32x4.sub(x, oldX)), f32x4.abs(f32x4.sub(y, oldY)))
    v128.store(scratch + at, f32x4.mul(f32x4.add(step, f32x4.abs(v128.load(radii + at))), cellsPerUnit), REACHES)
    const column = v128.and(f32x4.add(f32x4.mul(x, cellsPerUnit), bias), wrap)
    const row = v128.and(f32x4.add(f32x4.mul(y, cellsPerUnit), bias), wrap)
    v128.store(scratch + at, i32x4.dot_i16x8_s(v128.or(column, i32x4.shl(row, 16)), side), CELLS)
  }
}

/** Counts lifetimes down, and marks the bullets that are over or out of bounds. */
function markCulled(table: usize, first: usize, members: usize): void {
  const xs = argument(table, X) + first * 4
  const ys = argument(table, Y) + first * 4
  const culled = argument(table, CULLED) + first / 8
  const left = f32x4.splat(floatArgument(table, BOUNDS))
  const bottom = f32x4.splat(floatArgument(table, BOUNDS + 1))
  const right = f32x4.splat(floatArgument(table, BOUNDS + 2))
  const top = f32x4.splat(floatArgument(table, BOUNDS + 3))
  const lifetimes = argument(table, LIFETIME) + first * 4
  const dt = f32x4.splat(floatArgument(table, DT))
  const over = f32x4.mul(dt, f32x4.splat(LIFETIME_SLACK))
  for (let at: usize = 0, word: usize = 0; word < BLOCK_BITS; word += 8) {
    let kept: u64 = 0
    for (const end = at + 256; at < end; at += 16) {
      const x = v128.load(xs + at)
      const y = v128.load(ys + at)
      const lifetime = f32x4.sub(v128.load(lifetimes + at), dt)
      v128.store(lifetimes + at, lifetime)
      const inside = v128.and(
        v128.and(f32x4.ge(x, left), f32x4.le(x, right)),
        v128.and(f32x4.ge(y, bottom), f32x4.le(y, top)),
      )
      kept = rotr<u64>(kept | <u64>i32x4.bitmask(v128.and(inside, f32x4.gt(lifetime, over))), 4)
    }
    store<u64>(culled + word, load<u64>(members + word) & ~kept)
  }
}

/** One bit for each of 64 bullets whose sweep may reach a target. A NaN reach counts as one that may. */
function candidates(clearances: usize, scratch: usize): u64 {
  let clear: u64 = 0
  for (let at = scratch + 256; at > scratch; ) {
    at -= 16
    let gaps = i32x4.splat(0)
    gaps = v128.load8_lane(clearances + load<u32>(at, CELLS), gaps, 0)
    gaps = v128.load8_lane(clearances + load<u32>(at, CELLS + 4), gaps, 4)
    gaps = v128.load8_lane(clearances + load<u32>(at, CELLS + 8), gaps, 8)
    gaps = v128.load8_lane(clearances + load<u32>(at, CELLS + 12), gaps, 12)
    // Points in cells that are n apart are at least n - 1 cells apart.
    const room = f32x4.sub(f32x4.convert_i32x4_s(gaps), f32x4.splat(1.001))
    clear = (clear << 4) | <u64>i32x4.bitmask(f32x4.lt(v128.load(at, REACHES), room))
  }
  return ~clear
}

/** A bullet whose old position is NaN is new, and has not moved. */
function pathOf(table: usize, bullet: usize, oldX: f32, oldY: f32): v128 {
  const x = load<f32>(argument(table, X) + bullet * 4)
  const y = load<f32>(argument(table, Y) + bullet * 4)
  return F32.isNaN(oldX + oldY) ? f32x4(x, y, x, y) : f32x4(oldX, oldY, x, y)
}

function markTouching(table: usize, first: usize, members: u64, scratch: usize): void {
  let touching: u64 = 0
  for (let rest = members & candidates(argument(table, CLEARANCES), scratch); rest !== 0; rest &= rest - 1) {
    const lane = <usize>ctz(rest)
    const bullet = first + lane
    const path = inline.always(
      pathOf(table, bullet, load<f32>(scratch + lane * 4, OLD_X), load<f32>(scratch + lane * 4, OLD_Y)),
    )
    if (findContacts(table, bullet, path, 0) === 0) continue
    touching |= rest & -rest
    store<f32>(argument(table, FROM_X) + bullet * 4, f32x4.extract_lane(path, 0))
    store<f32>(argument(table, FROM_Y) + bullet * 4, f32x4.extract_lane(path, 1))
  }
  store<u64>(argument(table, TOUCHING) + first / 8, touching)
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
    markCulled(table, first, members)
    for (let half: usize = 0; half < 2; half++) {
      markTouching(table, first + half * 64, load<u64>(members + half * 8), scratch + half * 256)
    }
  }
}

/** Lists the contacts of a bullet that `sweep` marked as touching, and returns how many there are. */
export function listContacts(table: usize, bullet: usize): i32 {
  const oldX = load<f32>(argument(table, FROM_X) + bullet * 4)
  const oldY = load<f32>(argument(table, FROM_Y) + bullet * 4)
  return findContacts(table, bullet, pathOf(table, bullet, oldX, oldY), argument(table, CONTACTS))
}
