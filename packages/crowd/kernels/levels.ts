// Buildings. A walker is on one level: a flat floor, or a flight between two. It meets only that level's walls.

import { Body, floatAt, Move, Step, wordAt } from './records'
import { greater, lesser } from './vectors'

export enum LevelKind {
  floor,
  stair,
  ramp,
  escalator,
}

@unmanaged
export class Level {
  kind: i32
  /** The lists of its walls. */
  walls: usize = 0
  lowY: f32
  highY: f32
  /** The indices of the mouths on a floor, or of a flight's lower one. */
  mouths: usize
  mouthCount: i32
  zones: usize
  zoneCount: i32
  // Of a flight: its length from above, the share of a step along it that goes forward, and an escalator's speed.
  length: f32
  cosine: f32
  speed: f32
}

/** One end of a flight, or one side of a one-way line. The other is at its index with the lowest bit flipped. */
@unmanaged
export class MouthRecord {
  x: f32
  z: f32
  inX: f32
  inZ: f32
  halfWidth: f32
  floor: i32
  /** The level of its flight, or -1. */
  flight: i32
}

@unmanaged
export class SpeedZone {
  speed: f32
  /** The x and z of each corner. */
  corners: usize
  cornerCount: i32
}

/** The shares of its own speed at which a walker without a `StairSpeed` takes stairs. */
const USUAL_UP: f32 = 0.4
const USUAL_DOWN: f32 = 0.5

export function levelIndexOf(step: Step, e: usize): i32 {
  return load<u16>(step.level + (e << 1))
}

export function levelOf(step: Step, e: usize): Level {
  return changetype<Level>(step.levels + <usize>levelIndexOf(step, e) * offsetof<Level>())
}

export function mouthAt(step: Step, index: i32): MouthRecord {
  return changetype<MouthRecord>(step.mouths + <usize>index * offsetof<MouthRecord>())
}

export function alongOf(mouth: MouthRecord, x: f32, z: f32): f32 {
  return (x - mouth.x) * mouth.inX + (z - mouth.z) * mouth.inZ
}

export function acrossOf(mouth: MouthRecord, x: f32, z: f32): f32 {
  return (z - mouth.z) * mouth.inX - (x - mouth.x) * mouth.inZ
}

/** Whether a walker's height is one that its level has. If not, it has been put elsewhere. */
export function isOnLevel(step: Step, e: usize): bool {
  const y = floatAt(step.y, e)
  return levelIndexOf(step, e) < step.levelCount && y >= levelOf(step, e).lowY && y <= levelOf(step, e).highY
}

/** The floor with whose walkers one is sorted: its own, or the nearer end of its flight. */
export function layerOf(step: Step, body: Body): i32 {
  const level = levelOf(step, body.id)
  if (level.kind === LevelKind.floor) return levelIndexOf(step, body.id)
  return mouthAt(step, wordAt(level.mouths, 0) + <u32>(body.y >= (level.lowY + level.highY) * 0.5)).floor
}

/** Puts a walker that has moved on the level that it has come to, and returns its height there. */
export function climb(step: Step, e: usize, move: Move): f32 {
  let level = levelOf(step, e)
  for (let index = 0; level.kind === LevelKind.floor; index++) {
    if (index === level.mouthCount) return level.lowY
    const mouth = mouthAt(step, wordAt(level.mouths, index))
    const along = alongOf(mouth, move.x, move.z)
    if (along <= 0 || mouth.flight < 0 || abs<f32>(acrossOf(mouth, move.x, move.z)) > mouth.halfWidth) continue
    // The flights up and down from a floor may lie over each other, with their mouths at opposite ends.
    const flight = changetype<Level>(step.levels + <usize>mouth.flight * offsetof<Level>())
    if (along >= flight.length * 0.5) continue
    store<u16>(step.level + (e << 1), mouth.flight)
    level = flight
  }
  const lower = <i32>wordAt(level.mouths, 0)
  const share = alongOf(mouthAt(step, lower), move.x, move.z) / level.length
  if (share > 0 && share < 1) return lesser(level.lowY + (level.highY - level.lowY) * share, level.highY)
  store<u16>(step.level + (e << 1), mouthAt(step, lower + <i32>(share >= 1)).floor)
  return share >= 1 ? level.highY : level.lowY
}

function isInZone(zone: SpeedZone, x: f32, z: f32): bool {
  let isInside = false
  for (let corner = 0, last = zone.cornerCount - 1; corner < zone.cornerCount; last = corner++) {
    const fromX = floatAt(zone.corners, 2 * last)
    const fromZ = floatAt(zone.corners, 2 * last + 1)
    const toZ = floatAt(zone.corners, 2 * corner + 1)
    if (fromZ <= z === toZ <= z) continue
    if (fromX + ((z - fromZ) / (toZ - fromZ)) * (floatAt(zone.corners, 2 * corner) - fromX) > x) isInside = !isInside
  }
  return isInside
}

function speedOnFlight(step: Step, body: Body, level: Level): f32 {
  if (level.kind !== LevelKind.stair) return level.kind === LevelKind.ramp ? body.speed : level.speed
  const e = <usize>body.id
  const lower = mouthAt(step, wordAt(level.mouths, 0))
  const isUpward = body.preferredX * lower.inX + body.preferredZ * lower.inZ > 0
  if ((wordAt(step.hasStairSpeed, e >> 5) & (1 << (<u32>(e & 31)))) === 0)
    return body.speed * (isUpward ? USUAL_UP : USUAL_DOWN)
  return lesser(greater(0, floatAt(isUpward ? step.upSpeed : step.downSpeed, e)), 10)
}

/** Brings a body's speed, and the velocity that it prefers, to what its flight or its zones allow. */
export function keepPace(step: Step, body: Body): void {
  const level = levelOf(step, body.id)
  if ((level.kind === LevelKind.floor && level.zoneCount === 0) || body.speed === 0) return
  let factor: f32 = level.kind === LevelKind.floor ? 1 : (speedOnFlight(step, body, level) * level.cosine) / body.speed
  for (let index = 0; index < level.zoneCount; index++) {
    const zone = changetype<SpeedZone>(level.zones + <usize>index * offsetof<SpeedZone>())
    if (isInZone(zone, body.x, body.z)) factor *= zone.speed
  }
  body.speed *= factor
  body.preferredX *= factor
  body.preferredZ *= factor
}
