// The collision-free speed model (Tordeux, Chraibi and Seyfried, 2015).
import { expF32x4 } from '../../ecs-core/kernels/math'
import { firstFour } from './neighbours'
import { Body, floatAt, Model, Move, Step } from './records'
import { Four, NearWall, nearWall } from './scratch'
import {
  crosses,
  dots,
  FAR,
  greater,
  leastOfLanes,
  length,
  lesser,
  scramble,
  signedFraction,
  sumOfLanes,
} from './vectors'

/** Powers are kept in this band: deep overlaps must not overflow, and subnormal numbers are slow. */
const MOST_POWER: f32 = 30
const STANDSTILL: f32 = 0.01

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

/** The speed that keeps the time gap to the nearest neighbour in the way of the move's heading. */
function freeSpeed(body: Body, model: Model, move: Move, first: usize, end: usize): f32 {
  const radius = f32x4.splat(body.radius)
  const headingX = f32x4.splat(move.headingX)
  const headingZ = f32x4.splat(move.headingZ)
  let leastGap = f32x4.splat(FAR)
  for (let at = first; at < end; at += offsetof<Four>()) {
    const four = changetype<Four>(at)
    const ahead = f32x4.ge(dots(headingX, headingZ, four.offsetX, four.offsetZ), f32x4.splat(0))
    const aside = f32x4.abs(crosses(headingX, headingZ, four.offsetX, four.offsetZ))
    const inTheWay = v128.and(v128.and(ahead, four.present), f32x4.le(aside, f32x4.add(radius, four.radius)))
    leastGap = f32x4.pmin(leastGap, v128.bitselect(four.weight, leastGap, inTheWay))
  }
  return greater(0, leastOfLanes(leastGap) / model.timeGap)
}

export function speedModel(
  step: Step,
  body: Body,
  model: Model,
  neighbours: i32,
  walls: i32,
  scratch: usize,
  move: Move,
): void {
  move.velocityX = move.velocityZ = 0
  const preferredSpeed = length(body.preferredX, body.preferredZ)
  if (preferredSpeed === 0) return
  const first = firstFour(step, scratch)
  const end = first + <usize>((neighbours + 3) >> 2) * offsetof<Four>()
  let x = body.preferredX / preferredSpeed
  let z = body.preferredZ / preferredSpeed
  for (let index = 0; index < walls; index++) {
    const wall = nearWall(scratch, index)
    dropHidden(wall, first, end)
    const power = (body.radius - step.wallInset - wall.distance) / model.wallRepulsionRange
    if (power < -MOST_POWER) continue
    const push = model.wallRepulsion * f32x4.extract_lane(boundedExp(f32x4.splat(power)), 0)
    x -= push * wall.towardsX
    z -= push * wall.towardsZ
  }

  const radius = f32x4.splat(body.radius)
  const perRange = f32x4.splat(1 / model.repulsionRange)
  let pushX = f32x4.splat(0)
  let pushZ = pushX
  for (let at = first; at < end; at += offsetof<Four>()) {
    const four = changetype<Four>(at)
    const distance = f32x4.sqrt(dots(four.offsetX, four.offsetZ, four.offsetX, four.offsetZ))
    const gap = f32x4.sub(distance, f32x4.add(radius, four.radius))
    const push = v128.and(
      f32x4.div(inline.always(boundedExp(f32x4.neg(f32x4.mul(gap, perRange)))), distance),
      four.present,
    )
    pushX = f32x4.add(pushX, f32x4.mul(push, four.offsetX))
    pushZ = f32x4.add(pushZ, f32x4.mul(push, four.offsetZ))
    // This model has no use for weights, so their place keeps the gaps for the second pass.
    four.weight = gap
  }
  x -= model.repulsion * sumOfLanes(pushX)
  z -= model.repulsion * sumOfLanes(pushZ)
  const size = length(x, z)
  if (size > 0) {
    move.headingX = x / size
    move.headingZ = z / size
  }

  let speed = freeSpeed(body, model, move, first, end)
  if (speed < STANDSTILL && floatAt(step.stalled, body.id) >= step.stuckAfter) {
    // The published model can hold an arch at a door for ever. A stuck walker that cannot move tries any other way.
    const bits = scramble(body.id, step.seed)
    const scale = <f32>1 / length(signedFraction(bits), signedFraction(bits >> 16))
    move.headingX = signedFraction(bits) * scale
    move.headingZ = signedFraction(bits >> 16) * scale
    speed = freeSpeed(body, model, move, first, end)
  }
  speed = lesser(speed, preferredSpeed)
  move.velocityX = speed * move.headingX
  move.velocityZ = speed * move.headingZ
}
