// How often a walker thinks, by its distance from the nearest focus. That is worked out once a tick for each zone of ground.

import { laneOfFour, readFour } from './fours'
import { Aim, FocusPoint, floatAt, Step } from './records'
import { dots, FAR, floors, length, lesser } from './vectors'

const ZONE_SIZE: f32 = 4
const HALF_DIAGONAL: f32 = ZONE_SIZE * 0.7072
/** Beyond a focus's radius, the period doubles with every so many metres. */
const BAND: f32 = 4
/** Zones are remembered in a table of this many a side, which wraps: a byte for each, and then a key for each. */
const SIDE = 256
const ZONES: usize = SIDE * SIDE
export const ZONE_BYTES: usize = ZONES * 5
/** With a period in one byte, this bit says that the zone's turn has come. */
export const DUE = 128
/** Within so many seconds of where it is to stop, a walker thinks at least every so many metres, or it would circle there. */
const APPROACH_TIME: f32 = 1
const LONGEST_STRIDE: f32 = 0.4

export function forgetZones(step: Step): void {
  memory.fill(step.zones, 0, ZONES)
}

function workOutZone(step: Step, column: i32, row: i32): i32 {
  const x = (<f32>column + 0.5) * ZONE_SIZE
  const z = (<f32>row + 0.5) * ZONE_SIZE
  let beyond = FAR
  for (let index = 0; index < step.focusCount; index++) {
    const focus = changetype<FocusPoint>(step.foci + <usize>index * offsetof<FocusPoint>())
    beyond = lesser(beyond, length(focus.x - x, focus.z - z) - focus.radius)
  }
  const bands = ceil<f32>((beyond - HALF_DIAGONAL) / BAND)
  const period = bands > 0 ? 1 << (<i32>lesser(bands, <f32>step.doublings)) : 1
  // Squares of 16 zones take turns. Neighbours then decide together, as avoidance assumes, and few others need be looked at.
  const phase = (column >> 2) + (row >> 2) * 5
  return ((step.tick + phase) & (period - 1)) === 0 ? period | DUE : period
}

/** The period of a zone, in ticks, with `DUE`. */
function periodOf(step: Step, column: i32, row: i32): i32 {
  const zone = <usize>((row & (SIDE - 1)) * SIDE + (column & (SIDE - 1)))
  const key = (row << 16) | (column & 0xffff)
  const keyAt = step.zones + ZONES + (zone << 2)
  if (load<u8>(step.zones + zone) === 0 || load<i32>(keyAt) !== key) {
    store<i32>(keyAt, key)
    store<u8>(step.zones + zone, workOutZone(step, column, row))
  }
  return load<u8>(step.zones + zone)
}

/** The periods at four places, each a vector that starts with x and z, as four bytes. */
export function periodsAt(step: Step, places: usize): i32 {
  const scale = f32x4.splat(1 / ZONE_SIZE)
  const columns = floors(f32x4.mul(inline.always(laneOfFour(places, 0)), scale))
  const rows = floors(f32x4.mul(inline.always(laneOfFour(places, 1)), scale))
  return (
    inline.always(periodOf(step, i32x4.extract_lane(columns, 0), i32x4.extract_lane(rows, 0))) |
    (inline.always(periodOf(step, i32x4.extract_lane(columns, 1), i32x4.extract_lane(rows, 1))) << 8) |
    (inline.always(periodOf(step, i32x4.extract_lane(columns, 2), i32x4.extract_lane(rows, 2))) << 16) |
    (inline.always(periodOf(step, i32x4.extract_lane(columns, 3), i32x4.extract_lane(rows, 3))) << 24)
  )
}

/** A mask of those of four walkers for whom `periodOnApproach` may be shorter than their zone's. */
export function approaching<Width>(step: Step, rows: v128, speed: v128): v128 {
  const isFast = f32x4.gt(
    f32x4.mul(speed, f32x4.splat(step.dt * <f32>(1 << step.doublings))),
    f32x4.splat(LONGEST_STRIDE),
  )
  if (!v128.any_true(isFast)) return isFast
  const x = f32x4.sub(readFour<Width>(step.aimX, rows), readFour<Width>(step.x, rows))
  const z = f32x4.sub(readFour<Width>(step.aimZ, rows), readFour<Width>(step.z, rows))
  const reach = f32x4.mul(speed, f32x4.splat(APPROACH_TIME))
  return v128.and(isFast, f32x4.lt(dots(x, z, x, z), f32x4.mul(reach, reach)))
}

/** The period of such a walker, given that of its zone. Both have `DUE`. */
export function periodOnApproach(step: Step, e: usize, ofZone: i32): i32 {
  const aim = <i32>load<u8>(step.aim + e)
  if (aim > Aim.hold && aim !== Aim.goal) return ofZone
  let period = ofZone & ~DUE
  while (period > 1 && floatAt(step.speed, e) * step.dt * <f32>period > LONGEST_STRIDE) period >>= 1
  if (period === (ofZone & ~DUE)) return ofZone
  return (step.tick & (period - 1)) === 0 ? period | DUE : period
}
