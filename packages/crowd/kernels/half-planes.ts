// Linear programs over half-planes `normal . velocity >= offset` and a circle of speeds. The answer is kept in `move`.
import { floatAt, Move } from './records'
import { NORMAL_X, NORMAL_Z, OFFSET, RELAXED_PLANES } from './scratch'
import { dots, FAR, firstLanes, greater, leastOfLanes, lesser } from './vectors'

/** Also the breach that a parallel half-plane lets pass: two walls that share a corner give the same one twice. */
const PARALLEL: f32 = 1e-5
/** In metres per second. */
const HAIR: f32 = 1e-4

function brokenOfFour(planes: usize, x: v128, z: v128, slack: v128): i32 {
  const reached = f32x4.add(dots(v128.load(planes, NORMAL_X), v128.load(planes, NORMAL_Z), x, z), slack)
  return i32x4.bitmask(f32x4.lt(reached, v128.load(planes, OFFSET)))
}

/** The first half-plane from `from` on that the move breaks by more than `slack`; at least `count` if there is none. */
function firstBroken(planes: usize, from: i32, count: i32, move: Move, slack: f32): i32 {
  const x = f32x4.splat(move.velocityX)
  const z = f32x4.splat(move.velocityZ)
  const slacks = f32x4.splat(slack)
  let skipped = from & 3
  for (let first = from - skipped; first < count; first += 12) {
    const at = planes + ((<usize>first) << 2)
    const broken =
      inline.always(brokenOfFour(at, x, z, slacks)) |
      (inline.always(brokenOfFour(at + 16, x, z, slacks)) << 4) |
      (inline.always(brokenOfFour(at + 32, x, z, slacks)) << 8)
    if (broken >> skipped !== 0) return first + skipped + ctz(broken >> skipped)
    skipped = 0
  }
  return count
}

/**
 * Takes the velocity nearest to the goal that breaks no half-plane, or with `furthest`, the one furthest in the goal's
 * direction. Returns the index of the half-plane that left nothing, or `count`.
 */
function solve(planes: usize, count: i32, limit: f32, goalX: f32, goalZ: f32, furthest: bool, move: Move): i32 {
  for (let index = -1; ; ) {
    index = inline.always(firstBroken(planes, index + 1, count, move, 0))
    if (index >= count) break
    // The new answer lies on this half-plane's edge: `offset * normal + along * (-normalZ, normalX)`.
    const normalX = floatAt(planes + NORMAL_X, index)
    const normalZ = floatAt(planes + NORMAL_Z, index)
    const offset = floatAt(planes + OFFSET, index)
    const halfChordSquared = limit * limit - offset * offset
    if (halfChordSquared < 0) return index
    const edgeX = f32x4.splat(-normalZ)
    const edgeZ = f32x4.splat(normalX)
    const footX = f32x4.splat(normalX * offset)
    const footZ = f32x4.splat(normalZ * offset)
    const parallel = f32x4.splat(PARALLEL)
    const open = f32x4.splat(sqrt<f32>(halfChordSquared))
    let roomBack = open
    let roomAhead = open
    let shutOut = i32x4.splat(0)
    for (let first = 0; first < index; first += 4) {
      const at = planes + ((<usize>first) << 2)
      const otherX = v128.load(at, NORMAL_X)
      const otherZ = v128.load(at, NORMAL_Z)
      const earlier = firstLanes(index - first)
      const slope = dots(otherX, otherZ, edgeX, edgeZ)
      const spare = f32x4.sub(dots(otherX, otherZ, footX, footZ), v128.load(at, OFFSET))
      const steepness = f32x4.abs(slope)
      const room = f32x4.div(spare, steepness)
      const crossing = v128.and(earlier, f32x4.gt(steepness, parallel))
      const falling = i32x4.shr_s(slope, 31)
      roomBack = f32x4.pmin(roomBack, v128.bitselect(room, open, v128.andnot(crossing, falling)))
      roomAhead = f32x4.pmin(roomAhead, v128.bitselect(room, open, v128.and(crossing, falling)))
      shutOut = v128.or(shutOut, v128.and(v128.andnot(earlier, crossing), f32x4.lt(spare, f32x4.neg(parallel))))
    }
    const least = -leastOfLanes(roomBack)
    const most = leastOfLanes(roomAhead)
    if (least > most || v128.any_true(shutOut)) {
      // Corners that are a hair apart give two half-planes that only rounding tells apart.
      if (offset - (normalX * move.velocityX + normalZ * move.velocityZ) < HAIR) continue
      return index
    }
    const wanted = goalZ * normalX - goalX * normalZ
    const along = lesser(greater(furthest ? copysign<f32>(FAR, wanted) : wanted, least), most)
    move.velocityX = normalX * offset - normalZ * along
    move.velocityZ = normalZ * offset + normalX * along
  }
  return count
}

/** From half-plane `from` on, keeps the walls strict and makes the worst breach of the others as small as it can be. */
function relax(planes: usize, from: i32, count: i32, walls: i32, limit: f32, move: Move): void {
  const relaxed = planes + RELAXED_PLANES
  for (let at: usize = 0; at < (<usize>walls) << 2; at += 16) {
    v128.store(relaxed + at, v128.load(planes + at, NORMAL_X), NORMAL_X)
    v128.store(relaxed + at, v128.load(planes + at, NORMAL_Z), NORMAL_Z)
    v128.store(relaxed + at, v128.load(planes + at, OFFSET), OFFSET)
  }
  let breach: f32 = 0
  for (let index = from; index < count; index = firstBroken(planes, index + 1, count, move, breach)) {
    const normalX = floatAt(planes + NORMAL_X, index)
    const normalZ = floatAt(planes + NORMAL_Z, index)
    const offset = floatAt(planes + OFFSET, index)
    // Each earlier half-plane may be broken as much as this one, and no more.
    for (let at = (<usize>walls) << 2; at < (<usize>index) << 2; at += 16) {
      const x = f32x4.sub(v128.load(planes + at, NORMAL_X), f32x4.splat(normalX))
      const z = f32x4.sub(v128.load(planes + at, NORMAL_Z), f32x4.splat(normalZ))
      const size = f32x4.sqrt(dots(x, z, x, z))
      const scale = v128.and(f32x4.div(f32x4.splat(1), size), f32x4.gt(size, f32x4.splat(PARALLEL)))
      v128.store(relaxed + at, f32x4.mul(x, scale), NORMAL_X)
      v128.store(relaxed + at, f32x4.mul(z, scale), NORMAL_Z)
      v128.store(relaxed + at, f32x4.mul(f32x4.sub(v128.load(planes + at, OFFSET), f32x4.splat(offset)), scale), OFFSET)
    }
    const beforeX = move.velocityX
    const beforeZ = move.velocityZ
    move.velocityX = normalX * limit
    move.velocityZ = normalZ * limit
    if (solve(relaxed, index, limit, normalX, normalZ, true, move) < index) {
      // Only rounding can leave nothing here, since the previous answer fits.
      move.velocityX = beforeX
      move.velocityZ = beforeZ
    }
    breach = offset - (normalX * move.velocityX + normalZ * move.velocityZ)
  }
}

/** Sets the move to the allowed velocity nearest to the one it holds, which must be within `limit`. */
export function chooseVelocity(planes: usize, count: i32, walls: i32, limit: f32, move: Move): void {
  const failed = solve(planes, count, limit, move.velocityX, move.velocityZ, false, move)
  if (failed < walls) move.velocityX = move.velocityZ = 0
  else if (failed < count) relax(planes, failed, count, walls, limit, move)
}
