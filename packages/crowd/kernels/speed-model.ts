// The collision-free speed model (Tordeux, Chraibi and Seyfried, 2015).

import { expF32x4 } from '../../ecs-core/kernels/math'
import { insistence } from './jams'
import { firstFour } from './neighbours'
import { Aim, Body, intervalOf, Model, Move, Step } from './records'
import { Four, NearWall, nearWall } from './scratch'
import { crosses, dots, FAR, greater, leastOfLanes, length, lesser, sumOfLanes } from './vectors'

/** Powers are kept in this band: deep overlaps must not overflow, and subnormal numbers are slow. */
const MOST_POWER: f32 = 30
/** The tangent of the angle by which a walker that is held up bears right. */
const KEEP_RIGHT: f32 = 0.02
/** Added to squared closing speeds, so that those who walk in step are not foreseen to meet. */
const SLOW_CLOSING: f32 = 0.25
/** A standing walker lets others overlap it by this much, and has mostly undone more after the time below. */
const BRUSHING: f32 = 0.01
const PARTING_TIME: f32 = 0.1

function boundedExp(powers: v128): v128 {
  const bound = f32x4.splat(MOST_POWER)
  return inline.always(expF32x4(f32x4.pmax(f32x4.pmin(powers, bound), f32x4.neg(bound))))
}

/** Drops the neighbours that are on the far side of a wall. */
function dropHidden(wall: NearWall, first: usize, end: usize): void {
  const fromX = f32x4.splat(wall.fromX)
  const fromZ = f32x4.splat(wall.fromZ)
  const toX = f32x4.splat(wall.toX)
  const toZ = f32x4.splat(wall.toZ)
  const ownSide = crosses(fromX, fromZ, toX, toZ)
  const zero = f32x4.splat(0)
  for (let at = first; at < end; at += offsetof<Four>()) {
    const four = changetype<Four>(at)
    const fromSide = crosses(four.offsetX, four.offsetZ, fromX, fromZ)
    const toSide = crosses(four.offsetX, four.offsetZ, toX, toZ)
    const otherSide = f32x4.add(ownSide, f32x4.sub(fromSide, toSide))
    const betweenEnds = f32x4.le(f32x4.mul(fromSide, toSide), zero)
    four.present = v128.andnot(four.present, v128.and(betweenEnds, f32x4.lt(f32x4.mul(ownSide, otherSide), zero)))
  }
}

/** The speed that keeps the time gap to the nearest neighbour in the way of a heading. */
function freeSpeed(body: Body, model: Model, x: f32, z: f32, first: usize, end: usize): f32 {
  const radius = f32x4.splat(body.radius)
  const headingX = f32x4.splat(x)
  const headingZ = f32x4.splat(z)
  let leastGap = f32x4.splat(FAR)
  for (let at = first; at < end; at += offsetof<Four>()) {
    const four = changetype<Four>(at)
    const along = dots(headingX, headingZ, four.offsetX, four.offsetZ)
    const aside = f32x4.abs(crosses(headingX, headingZ, four.offsetX, four.offsetZ))
    const radii = f32x4.add(radius, four.radius)
    const width = f32x4.add(radii, f32x4.splat(model.sideRoom))
    const inTheWay = v128.and(v128.and(f32x4.gt(along, f32x4.splat(0)), four.present), f32x4.lt(aside, width))
    let gap = four.weight
    if (model.sideRoom > 0) {
      // The time gap shrinks with the cosine of the neighbour's bearing, and with how far it is across the lane.
      const share = f32x4.mul(along, f32x4.sub(width, aside))
      gap = f32x4.div(f32x4.mul(f32x4.mul(gap, f32x4.add(gap, radii)), width), f32x4.add(share, f32x4.splat(1e-12)))
    }
    leastGap = f32x4.pmin(leastGap, v128.bitselect(gap, leastGap, inTheWay))
  }
  return greater(0, leastOfLanes(leastGap) / model.timeGap)
}

/** Turns a direction from the walls, and drops the neighbours behind them. The direction is in the move's velocity. */
function heedWalls(
  step: Step,
  body: Body,
  model: Model,
  walls: i32,
  weight: f32,
  end: usize,
  scratch: usize,
  move: Move,
): void {
  for (let index = 0; index < walls; index++) {
    const wall = nearWall(scratch, index)
    dropHidden(wall, firstFour(step, scratch), end)
    const power = (body.radius - step.wallInset - wall.distance) / model.wallRepulsionRange
    if (power < -MOST_POWER) continue
    const push = weight * f32x4.extract_lane(boundedExp(f32x4.splat(power)), 0)
    move.velocityX -= push * wall.towardsX
    move.velocityZ -= push * wall.towardsZ
  }
}

/** Turns the direction in the move's velocity from the neighbours, and leaves the gaps to them in place of their weights. */
function heedNeighbours(body: Body, model: Model, first: usize, end: usize, move: Move): void {
  const radius = f32x4.splat(body.radius)
  const perRange = f32x4.splat(-1 / model.repulsionRange)
  let pushX = f32x4.splat(0)
  let pushZ = pushX
  for (let at = first; at < end; at += offsetof<Four>()) {
    const four = changetype<Four>(at)
    const radii = f32x4.add(radius, four.radius)
    let x = four.offsetX
    let z = four.offsetZ
    let distance = f32x4.sqrt(dots(x, z, x, z))
    let gap = f32x4.sub(distance, radii)
    let weight = f32x4.splat(1)
    four.weight = gap
    if (model.anticipation > 0) {
      // A neighbour counts where the two will be nearest, and for less the later that is.
      const closingX = f32x4.sub(f32x4.splat(body.velocityX), four.velocityX)
      const closingZ = f32x4.sub(f32x4.splat(body.velocityZ), four.velocityZ)
      const closing = f32x4.add(dots(closingX, closingZ, closingX, closingZ), f32x4.splat(SLOW_CLOSING))
      const horizon = f32x4.splat(model.anticipation)
      const soonest = f32x4.pmax(f32x4.div(dots(x, z, closingX, closingZ), closing), f32x4.splat(0))
      const seconds = f32x4.pmin(soonest, horizon)
      x = f32x4.sub(x, f32x4.mul(closingX, seconds))
      z = f32x4.sub(z, f32x4.mul(closingZ, seconds))
      distance = f32x4.add(f32x4.sqrt(dots(x, z, x, z)), f32x4.splat(1e-6))
      gap = f32x4.pmax(f32x4.sub(distance, radii), f32x4.pmin(gap, f32x4.splat(0)))
      weight = f32x4.sub(weight, f32x4.div(seconds, horizon))
    }
    const strength = f32x4.mul(inline.always(boundedExp(f32x4.mul(gap, perRange))), weight)
    const push = v128.and(f32x4.div(strength, distance), four.present)
    pushX = f32x4.add(pushX, f32x4.mul(push, x))
    pushZ = f32x4.add(pushZ, f32x4.mul(push, z))
  }
  move.velocityX -= model.repulsion * sumOfLanes(pushX)
  move.velocityZ -= model.repulsion * sumOfLanes(pushZ)
}

/** Walkers per square metre ahead, each counted for less the further off and the further to the side it is. */
function densityAhead(model: Model, wayX: f32, wayZ: f32, first: usize, end: usize): f32 {
  const range = lesser(model.crowdingRange, model.range)
  const zero = f32x4.splat(0)
  let sum = zero
  for (let at = first; at < end; at += offsetof<Four>()) {
    const four = changetype<Four>(at)
    const squared = dots(four.offsetX, four.offsetZ, four.offsetX, four.offsetZ)
    const nearness = f32x4.pmax(f32x4.sub(f32x4.splat(1), f32x4.div(squared, f32x4.splat(range * range))), zero)
    const along = f32x4.pmax(dots(four.offsetX, four.offsetZ, f32x4.splat(wayX), f32x4.splat(wayZ)), zero)
    sum = f32x4.add(sum, v128.and(f32x4.div(f32x4.mul(nearness, along), f32x4.sqrt(squared)), four.present))
  }
  // These weights add up to half the square of the range over the plane.
  return (2 * sumOfLanes(sum)) / (range * range)
}

/** A walker with nowhere to go makes room for those who squeeze past it, and then goes straight back to its place. */
function keepPlace(step: Step, body: Body, model: Model, first: usize, end: usize, move: Move): void {
  let awayX = f32x4.splat(0)
  let awayZ = awayX
  for (let at = first; at < end; at += offsetof<Four>()) {
    const four = changetype<Four>(at)
    const distance = f32x4.sqrt(dots(four.offsetX, four.offsetZ, four.offsetX, four.offsetZ))
    four.weight = f32x4.sub(distance, f32x4.add(four.radius, f32x4.splat(body.radius)))
    const overlap = f32x4.pmax(f32x4.sub(f32x4.splat(-BRUSHING), four.weight), f32x4.splat(0))
    const push = v128.and(f32x4.div(overlap, distance), four.present)
    awayX = f32x4.sub(awayX, f32x4.mul(push, four.offsetX))
    awayZ = f32x4.sub(awayZ, f32x4.mul(push, four.offsetZ))
  }
  let x = sumOfLanes(awayX)
  let z = sumOfLanes(awayZ)
  let share = lesser(1 / greater(PARTING_TIME, 2 * intervalOf(step, body.id)), body.speed / (length(x, z) + 1e-9))
  if (x === 0 && z === 0) {
    x = body.preferredX
    z = body.preferredZ
    const speed = length(x, z) + 1e-9
    share = lesser(1, freeSpeed(body, model, x / speed, z / speed, first, end) / speed)
  }
  move.velocityX = x * share
  move.velocityZ = z * share
}

/** Brings the move's heading round towards the direction in its velocity. */
function turn(seconds: f32, model: Model, move: Move): void {
  const size = length(move.velocityX, move.velocityZ)
  if (size === 0) return
  const kept = model.turningTime / (model.turningTime + seconds)
  move.headingX = move.headingX * kept + (move.velocityX / size) * (1 - kept)
  move.headingZ = move.headingZ * kept + (move.velocityZ / size) * (1 - kept)
}

export function speedModel(
  step: Step,
  body: Body,
  model: Model,
  neighbours: i32,
  walls: i32,
  heldUp: f32,
  scratch: usize,
  move: Move,
): void {
  const first = firstFour(step, scratch)
  const end = first + <usize>((neighbours + 3) >> 2) * offsetof<Four>()
  let speed = length(body.preferredX, body.preferredZ)
  const flees = body.fleeX !== 0 || body.fleeZ !== 0
  if (speed === 0 || (load<u8>(step.aim + <usize>body.id) <= <u8>Aim.hold && !flees)) {
    heedWalls(step, body, model, walls, 0, end, scratch, move)
    keepPlace(step, body, model, first, end, move)
    return
  }
  const wayX = body.preferredX / speed
  const wayZ = body.preferredZ / speed
  // Two who meet exactly head-on would never pick a side, so one that is held up bears right.
  const veer = insistence(heldUp) * KEEP_RIGHT
  move.velocityX = wayX - wayZ * veer
  move.velocityZ = wayZ + wayX * veer
  heedWalls(step, body, model, walls, model.wallRepulsion * (1 - insistence(heldUp)), end, scratch, move)
  heedNeighbours(body, model, first, end, move)
  turn(intervalOf(step, body.id), model, move)
  if (model.crowding > 0) {
    const crowding = model.crowding * densityAhead(model, wayX, wayZ, first, end)
    speed /= 1 + crowding * crowding * crowding * crowding
  }
  // A heading that is still coming round, or that sways, is shorter than 1.
  const resolve = length(move.headingX, move.headingZ) + 1e-20
  const x = move.headingX / resolve
  const z = move.headingZ / resolve
  speed = lesser(speed * resolve, freeSpeed(body, model, x, z, first, end))
  move.velocityX = speed * x
  move.velocityZ = speed * z
}
