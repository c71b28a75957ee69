// How often a walker thinks, by its distance from the nearest focus. That is worked out once a tick for each zone of ground.

import { FocusPoint, Step } from './records'
import { FAR, length, lesser } from './vectors'

const ZONE_SIZE: f32 = 4
const HALF_DIAGONAL: f32 = ZONE_SIZE * 0.7072
/** Beyond a focus's radius, the period doubles with every so many metres. */
const BAND: f32 = 8
/** Zones are remembered in a table of this many a side, which wraps: a byte for each, and then a key for each. */
const SIDE = 256
const ZONES: usize = SIDE * SIDE
export const ZONE_BYTES: usize = ZONES * 5
/** With a period in one byte, this bit says that the zone's turn has come. */
export const DUE = 128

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

/** The period at a point, in ticks, with `DUE`. */
export function periodAt(step: Step, x: f32, z: f32): i32 {
  const column = <i32>floor<f32>(x * (1 / ZONE_SIZE))
  const row = <i32>floor<f32>(z * (1 / ZONE_SIZE))
  const zone = <usize>((row & (SIDE - 1)) * SIDE + (column & (SIDE - 1)))
  const key = (row << 16) | (column & 0xffff)
  const keyAt = step.zones + ZONES + (zone << 2)
  if (load<u8>(step.zones + zone) === 0 || load<i32>(keyAt) !== key) {
    store<i32>(keyAt, key)
    store<u8>(step.zones + zone, workOutZone(step, column, row))
  }
  return load<u8>(step.zones + zone)
}
