// Finds the bullets that are out of bounds or of time. Few blocks have any, so most need only their extremes watched.
import { HitTable } from './hit-table'
import { EXTREMES } from './scratch'

/** A lifetime is over when this share of a tick is left, which covers the rounding of its countdown. */
const LIFETIME_SLACK: f32 = 0.0625

// The extremes that have been seen, a vector each. They start at the limits, so any change is a sign of leavers.
const LEFT = EXTREMES
const BOTTOM = EXTREMES + 16
const RIGHT = EXTREMES + 32
const TOP = EXTREMES + 48
const SHORTEST = EXTREMES + 64
/** A copy of the limits. */
const TO_LIMITS: usize = 80

function resetExtreme(at: usize, limit: f32): void {
  v128.store(at, f32x4.splat(limit))
  v128.store(at, f32x4.splat(limit), TO_LIMITS)
}

export function resetExtremes(table: HitTable, scratch: usize): void {
  resetExtreme(scratch + LEFT, table.left)
  resetExtreme(scratch + BOTTOM, table.bottom)
  resetExtreme(scratch + RIGHT, table.right)
  resetExtreme(scratch + TOP, table.top)
  resetExtreme(scratch + SHORTEST, table.dt)
}

/** In this order, a NaN hides no other number. */
function lower(extreme: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  v128.store(extreme, f32x4.pmin(f32x4.pmin(f32x4.pmin(f32x4.pmin(v128.load(extreme), first), second), third), fourth))
}

function widen(low: usize, high: usize, line: usize): void {
  const first = v128.load(line)
  const second = v128.load(line, 16)
  const third = v128.load(line, 32)
  const fourth = v128.load(line, 48)
  inline.always(lower(low, first, second, third, fourth))
  v128.store(high, f32x4.pmax(f32x4.pmax(f32x4.pmax(f32x4.pmax(v128.load(high), first), second), third), fourth))
}

function countDown(lifetimes: usize, dt: v128): v128 {
  const left = f32x4.sub(v128.load(lifetimes), dt)
  v128.store(lifetimes, left)
  return left
}

/** Counts down a line of lifetimes, and takes them and the line's positions into the extremes. */
export function watchLine(xs: usize, ys: usize, lifetimes: usize, scratch: usize): void {
  inline.always(widen(scratch + LEFT, scratch + RIGHT, xs))
  inline.always(widen(scratch + BOTTOM, scratch + TOP, ys))
  const dt = v128.load(scratch, SHORTEST + TO_LIMITS)
  const first = inline.always(countDown(lifetimes, dt))
  const second = inline.always(countDown(lifetimes + 16, dt))
  const third = inline.always(countDown(lifetimes + 32, dt))
  inline.always(lower(scratch + SHORTEST, first, second, third, inline.always(countDown(lifetimes + 48, dt))))
}

function change(extreme: usize): v128 {
  return v128.xor(v128.load(extreme), v128.load(extreme, TO_LIMITS))
}

/** Whether any row that was watched since `resetExtremes` may be a leaver. */
export function hasSeenLeavers(scratch: usize): bool {
  const across = v128.or(inline.always(change(scratch + LEFT)), inline.always(change(scratch + RIGHT)))
  const along = v128.or(inline.always(change(scratch + BOTTOM)), inline.always(change(scratch + TOP)))
  return v128.any_true(v128.or(v128.or(across, along), inline.always(change(scratch + SHORTEST))))
}

/** One bit for each of 64 bullets that is out of bounds or of time. */
export function leavers(table: HitTable, first: usize): u64 {
  const xs = table.x + first * 4
  const ys = table.y + first * 4
  const lifetimes = table.lifetime + first * 4
  const left = f32x4.splat(table.left)
  const bottom = f32x4.splat(table.bottom)
  const right = f32x4.splat(table.right)
  const top = f32x4.splat(table.top)
  const over = f32x4.splat(table.dt * LIFETIME_SLACK)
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
