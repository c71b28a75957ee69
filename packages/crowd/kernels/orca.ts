// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).
import { wallGap, wallPlanes } from './ground'
import { chooseVelocity } from './half-planes'
import { firstFour } from './neighbours'
import { Body, bodyAt, intervalOf, Model, Move, Step, wordAt } from './records'
import { Four, NORMAL_X, NORMAL_Z, OFFSET, RANKED } from './scratch'
import { crosses, dots, greater, length, lesser, scramble, signedFraction } from './vectors'

/** Perfect symmetry would deadlock, so each part of the preferred velocity is nudged by up to this much. */
const NUDGE: f32 = 7e-5

/** Writes the half-plane that each of four neighbours leaves to the walker. */
function neighbourPlanes(body: Body, four: Four, perHorizon: v128, perStep: v128, planes: usize): void {
  const zero = f32x4.splat(0)
  const offsetX = four.offsetX
  const offsetZ = four.offsetZ
  const ownX = f32x4.splat(body.velocityX)
  const ownZ = f32x4.splat(body.velocityZ)
  const closingX = f32x4.sub(ownX, four.velocityX)
  const closingZ = f32x4.sub(ownZ, four.velocityZ)
  const radii = f32x4.add(four.radius, f32x4.splat(body.radius))
  const squared = dots(offsetX, offsetZ, offsetX, offsetZ)
  const legSquared = f32x4.sub(squared, f32x4.mul(radii, radii))
  const overlapping = f32x4.le(legSquared, zero)
  const perTime = v128.bitselect(perStep, perHorizon, overlapping)

  // From the centre of the cone's rounded tip to the closing velocity.
  const fromTipX = f32x4.sub(closingX, f32x4.mul(offsetX, perTime))
  const fromTipZ = f32x4.sub(closingZ, f32x4.mul(offsetZ, perTime))
  const fromTipSquared = dots(fromTipX, fromTipZ, fromTipX, fromTipZ)
  const ahead = dots(fromTipX, fromTipZ, offsetX, offsetZ)
  const facesTip = f32x4.gt(f32x4.mul(ahead, ahead), f32x4.mul(f32x4.mul(radii, radii), fromTipSquared))
  // At the very centre every direction is as near, and a side of the cone serves.
  const atCentre = f32x4.lt(fromTipSquared, f32x4.splat(1e-20))
  const onTip = v128.andnot(v128.or(overlapping, v128.and(f32x4.lt(ahead, zero), facesTip)), atCentre)
  const root = f32x4.sqrt(v128.bitselect(fromTipSquared, f32x4.pmax(legSquared, zero), onTip))

  const clockwise = f32x4.le(crosses(offsetX, offsetZ, fromTipX, fromTipZ), zero)
  const leg = v128.xor(root, i32x4.shl(clockwise, 31))
  const sideX = f32x4.neg(dots(offsetX, offsetZ, radii, leg))
  const sideZ = crosses(offsetX, offsetZ, radii, leg)
  const sideSize = v128.bitselect(f32x4.mul(radii, radii), squared, overlapping)
  const scale = f32x4.div(f32x4.splat(1), v128.bitselect(root, sideSize, onTip))
  const normalX = f32x4.mul(v128.bitselect(fromTipX, sideX, onTip), scale)
  const normalZ = f32x4.mul(v128.bitselect(fromTipZ, sideZ, onTip), scale)

  const change = v128.bitselect(
    f32x4.sub(f32x4.mul(radii, perTime), root),
    f32x4.neg(dots(closingX, closingZ, normalX, normalZ)),
    onTip,
  )
  const share = f32x4.div(four.weight, f32x4.add(four.weight, f32x4.splat(body.weight)))
  v128.store(planes, normalX, NORMAL_X)
  v128.store(planes, normalZ, NORMAL_Z)
  v128.store(planes, f32x4.add(dots(ownX, ownZ, normalX, normalZ), f32x4.mul(share, change)), OFFSET)
}

/** Whether any of the four nearest neighbours is ahead and does not want to go the walker's way. */
function meetsOncoming(step: Step, body: Body, scratch: usize): bool {
  const four = changetype<Four>(firstFour(step, scratch))
  const preferred = step.sortedBodies + offsetof<Body>('preferredX')
  const first = changetype<usize>(bodyAt(preferred, wordAt(scratch + RANKED, 0)))
  const second = changetype<usize>(bodyAt(preferred, wordAt(scratch + RANKED, 1)))
  const third = changetype<usize>(bodyAt(preferred, wordAt(scratch + RANKED, 2)))
  const fourth = changetype<usize>(bodyAt(preferred, wordAt(scratch + RANKED, 3)))
  const front = v128.load64_lane(second, v128.load64_zero(first), 1)
  const back = v128.load64_lane(fourth, v128.load64_zero(third), 1)
  const x = f32x4.splat(body.preferredX)
  const z = f32x4.splat(body.preferredZ)
  const agreement = dots(v128.shuffle<f32>(front, back, 0, 2, 4, 6), v128.shuffle<f32>(front, back, 1, 3, 5, 7), x, z)
  const ahead = f32x4.gt(dots(four.offsetX, four.offsetZ, x, z), f32x4.splat(0))
  return v128.any_true(v128.and(v128.and(ahead, four.present), f32x4.le(agreement, f32x4.splat(0))))
}

export function orca(
  step: Step,
  body: Body,
  model: Model,
  neighbours: i32,
  walls: i32,
  scratch: usize,
  move: Move,
): void {
  if (walls > 0) wallPlanes(walls, wallGap(step, body), greater(model.wallHorizon, step.dt), scratch)
  const perHorizon = f32x4.splat(1 / model.horizon)
  const perStep = f32x4.splat(1 / intervalOf(step, body.id))
  let four = firstFour(step, scratch)
  for (let first = 0; first < neighbours; first += 4) {
    neighbourPlanes(body, changetype<Four>(four), perHorizon, perStep, scratch + ((<usize>(walls + first)) << 2))
    four += offsetof<Four>()
  }

  let x = body.preferredX
  let z = body.preferredZ
  const preferredSquared = x * x + z * z
  const limit = greater(body.speed, model.maxSpeed)
  if (preferredSquared > 0) {
    const bits = scramble(body.id, step.seed)
    const heldUp = lesser(greater(0, 1 - (body.velocityX * x + body.velocityZ * z) / preferredSquared), 1)
    const veer = neighbours > 0 ? heldUp * model.keepRight * <f32>meetsOncoming(step, body, scratch) : 0
    const keepSpeed = <f32>1 / sqrt<f32>(1 + veer * veer)
    x = (body.preferredX - body.preferredZ * veer) * keepSpeed + signedFraction(bits) * NUDGE
    z = (body.preferredZ + body.preferredX * veer) * keepSpeed + signedFraction(bits >> 16) * NUDGE
    const clip = lesser(1, limit / length(x, z))
    x *= clip
    z *= clip
  }
  move.velocityX = x
  move.velocityZ = z
  chooseVelocity(scratch, walls + neighbours, walls, limit, move)
}
