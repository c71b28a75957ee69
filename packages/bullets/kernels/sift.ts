// Rules out, four at a time and without a branch, the suspects that have one target near them and cannot meet it.
import { ROUNDING } from './contacts'
import { HitTable, Target } from './hit-table'
import {
  SUSPECT_BUCKET,
  SUSPECT_HAS_MORE,
  SUSPECT_OLD_X,
  SUSPECT_OLD_Y,
  SUSPECT_RADIUS,
  SUSPECT_X,
  SUSPECT_Y,
} from './scratch'
import { bucketsAt, cellSize, largeTargets, ROUNDING_BIAS, spanBuckets } from './target-grid'

/** Finds each suspect's first bucket, and whether it has more to search. An old position of NaN drops out. */
export function findBuckets(table: HitTable, lanes: usize, end: usize): void {
  const bias = f32x4.splat(ROUNDING_BIAS * cellSize(table))
  const siftsNothing = i32x4.splat(load<u32>(largeTargets(table)) | <u32>(table.halo === 0) | table.hasUprightZones)
  do {
    const x = v128.load(lanes, SUSPECT_X)
    const y = v128.load(lanes, SUSPECT_Y)
    const oldX = v128.load(lanes, SUSPECT_OLD_X)
    const oldY = v128.load(lanes, SUSPECT_OLD_Y)
    const radius = v128.load(lanes, SUSPECT_RADIUS)
    const left = f32x4.add(f32x4.sub(f32x4.pmin(x, oldX), radius), bias)
    const bottom = f32x4.add(f32x4.sub(f32x4.pmin(y, oldY), radius), bias)
    const right = f32x4.add(f32x4.add(f32x4.pmax(x, oldX), radius), bias)
    const top = f32x4.add(f32x4.add(f32x4.pmax(y, oldY), radius), bias)
    const spans = v128.or(inline.always(spanBuckets(left, right)), inline.always(spanBuckets(bottom, top)))
    v128.store(lanes, inline.always(bucketsAt(table, left, bottom)), SUSPECT_BUCKET)
    v128.store(lanes, v128.or(spans, siftsNothing), SUSPECT_HAS_MORE)
    lanes += 16
  } while (lanes < end)
}

function squared(x: v128, y: v128): v128 {
  return f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y))
}

/** Two neighbouring numbers from each of two addresses: both first ones, then both second ones. */
function pairs(left: usize, right: usize, offset: usize): v128 {
  return v128.shuffle<f32>(v128.load64_zero(left + offset), v128.load64_zero(right + offset), 0, 4, 1, 5)
}

function firsts(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(low, high, 0, 2)
}

function seconds(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(low, high, 1, 3)
}

/** A mask of the suspects that stay away from their target, or start in its graze zone and stay away from its shape. */
function stayAway(lanes: usize, first: usize, second: usize, third: usize, fourth: usize): v128 {
  let low = pairs(first, second, offsetof<Target>('fromX'))
  let high = pairs(third, fourth, offsetof<Target>('fromX'))
  const fromX = f32x4.sub(v128.load(lanes, SUSPECT_OLD_X), firsts(low, high))
  const fromY = f32x4.sub(v128.load(lanes, SUSPECT_OLD_Y), seconds(low, high))
  low = pairs(first, second, offsetof<Target>('x'))
  high = pairs(third, fourth, offsetof<Target>('x'))
  const toX = f32x4.sub(v128.load(lanes, SUSPECT_X), firsts(low, high))
  const toY = f32x4.sub(v128.load(lanes, SUSPECT_Y), seconds(low, high))
  low = pairs(first, second, offsetof<Target>('halfWidth'))
  high = pairs(third, fourth, offsetof<Target>('halfWidth'))
  const corner = f32x4.add(firsts(low, high), seconds(low, high))
  low = pairs(first, second, offsetof<Target>('radius'))
  high = pairs(third, fourth, offsetof<Target>('radius'))
  const radius = f32x4.add(v128.load(lanes, SUSPECT_RADIUS), firsts(low, high))
  const zone = f32x4.add(radius, seconds(low, high))

  const rounding = f32x4.splat(ROUNDING)
  const atStart = squared(fromX, fromY)
  const startsInZone = f32x4.lt(f32x4.mul(atStart, rounding), f32x4.mul(zone, zone))
  const reach = f32x4.add(corner, v128.bitselect(radius, zone, startsInZone))
  // If the nearest point of a sweep is not an end, it is within half a step of one, at a right angle.
  const halfStep = f32x4.mul(squared(f32x4.sub(toX, fromX), f32x4.sub(toY, fromY)), f32x4.splat(0.25))
  const limit = f32x4.mul(f32x4.add(f32x4.mul(reach, reach), halfStep), rounding)
  return f32x4.gt(f32x4.pmin(atStart, squared(toX, toY)), limit)
}

/** A bit for each of four suspects that needs the exact test. One with a NaN does. It completes `SUSPECT_HAS_MORE`. */
export function sift(lanes: usize): u32 {
  // An empty bucket's link is 0. The start of memory is never written, so that reads as a point at the origin.
  const first = load<u32>(load<u32>(lanes, SUSPECT_BUCKET))
  const second = load<u32>(load<u32>(lanes, SUSPECT_BUCKET + 4))
  const third = load<u32>(load<u32>(lanes, SUSPECT_BUCKET + 8))
  const fourth = load<u32>(load<u32>(lanes, SUSPECT_BUCKET + 12))
  const nextLinks = seconds(pairs(first, second, 0), pairs(third, fourth, 0))
  const hasMore = v128.or(nextLinks, v128.load(lanes, SUSPECT_HAS_MORE))
  v128.store(lanes, hasMore, SUSPECT_HAS_MORE)
  const away = inline.always(stayAway(lanes, load<u32>(first), load<u32>(second), load<u32>(third), load<u32>(fourth)))
  return i32x4.bitmask(v128.and(away, i32x4.eq(hasMore, i32x4.splat(0)))) ^ 15
}
