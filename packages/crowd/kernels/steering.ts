// Steering behaviours (Reynolds, 1987 and 1999). Up to four walkers that are next to each other in cell order are
// steered at once, one in each lane, since they share most of their neighbours.

import { laneMask } from '../../ecs-core/kernels/lanes'
import { lanesAt, Sums, surveyFlock, Vectors } from './flock'
import { findWalls, wallReach } from './ground'
import { impatience } from './jams'
import { layerOf } from './levels'
import { Aim, Body, bodyAt, floatAt, intervalOf, Model, moveAt, Step, setFloat } from './records'
import { FORCES, nearWall } from './scratch'
import { dots, greater, scramble, signedFraction } from './vectors'

const TINY: f32 = 1e-12
/** Walkers are steered together only if they are in one row of cells and within this many row heights of each other. */
const GROUP_WIDTH: f32 = 1.5

function sizes(x: v128, z: v128): v128 {
  return f32x4.add(f32x4.sqrt(dots(x, z, x, z)), f32x4.splat(TINY))
}

/** The factors that clip vectors to `limits`. */
function clipping(x: v128, z: v128, limits: v128): v128 {
  return f32x4.pmin(f32x4.div(limits, sizes(x, z)), f32x4.splat(1))
}

/** Adds a weighted force. In priority order, it gets only what the earlier ones left of the greatest force. */
function spend(model: Model, sums: Sums, x: v128, z: v128, weights: v128): void {
  let weightedX = f32x4.mul(x, weights)
  let weightedZ = f32x4.mul(z, weights)
  if (model.prioritised) {
    const left = f32x4.pmax(f32x4.sub(f32x4.splat(model.maxForce), sizes(sums.forceX, sums.forceZ)), f32x4.splat(0))
    const share = clipping(weightedX, weightedZ, left)
    weightedX = f32x4.mul(weightedX, share)
    weightedZ = f32x4.mul(weightedZ, share)
  }
  sums.forceX = f32x4.add(sums.forceX, weightedX)
  sums.forceZ = f32x4.add(sums.forceZ, weightedZ)
}

/** Away from each wall that a walker would touch within its horizon, the harder the sooner. */
function awayFromWalls(step: Step, model: Model, bodies: usize, lanes: i32, scratch: usize, out: Vectors): void {
  out.x = out.z = f32x4.splat(0)
  for (; lanes !== 0; lanes &= lanes - 1) {
    const body = bodyAt(bodies, ctz(lanes))
    let x: f32 = 0
    let z: f32 = 0
    for (let index = 0, walls = findWalls(step, body, wallReach(step, body, model), scratch); index < walls; index++) {
      const wall = nearWall(scratch, index)
      const approach = body.velocityX * wall.towardsX + body.velocityZ * wall.towardsZ
      const excess = greater(0, approach - (wall.distance + step.wallInset - body.radius) / model.wallHorizon)
      x -= wall.towardsX * excess
      z -= wall.towardsZ * excess
    }
    setFloat(changetype<usize>(out), ctz(lanes), x)
    setFloat(changetype<usize>(out) + offsetof<Vectors>('z'), ctz(lanes), z)
  }
}

/** For each walker, how much it still heeds walls and neighbours: the forces that could cancel its seeking for good. */
function cautionOf(step: Step, bodies: usize, lanes: i32, spare: Vectors): v128 {
  spare.x = f32x4.splat(1)
  for (; lanes !== 0; lanes &= lanes - 1) {
    const e = <usize>bodyAt(bodies, ctz(lanes)).id
    if (load<u8>(step.aim + e) <= <u8>Aim.hold) continue
    setFloat(changetype<usize>(spare), ctz(lanes), 1 - impatience(floatAt(step.heldUp, e)))
  }
  return spare.x
}

function intervalsOf(step: Step, bodies: usize): v128 {
  if (step.focusCount === 0) return f32x4.splat(step.dt)
  return f32x4(
    intervalOf(step, bodyAt(bodies, 0).id),
    intervalOf(step, bodyAt(bodies, 1).id),
    intervalOf(step, bodyAt(bodies, 2).id),
    intervalOf(step, bodyAt(bodies, 3).id),
  )
}

/** A seeded random vector for each walker, with parts between -1 and 1. */
function draw(step: Step, bodies: usize, out: Vectors): void {
  for (let lane = 0; lane < 4; lane++) {
    const bits = scramble(bodyAt(bodies, lane).id, step.seed)
    setFloat(changetype<usize>(out), lane, signedFraction(bits))
    setFloat(changetype<usize>(out) + offsetof<Vectors>('z'), lane, signedFraction(bits >> 16))
  }
}

/** Lets each point on a wander circle drift, and leaves the offsets from the walkers to those points in `out`. */
function wander(
  step: Step,
  model: Model,
  first: i32,
  lanes: i32,
  velocityX: v128,
  velocityZ: v128,
  out: Vectors,
): void {
  const bodies = changetype<usize>(bodyAt(step.sortedBodies, first))
  draw(step, bodies, out)
  const drift = f32x4.mul(f32x4.splat(model.wanderDrift), f32x4.sqrt(intervalsOf(step, bodies)))
  const x = f32x4.add(lanesAt(bodies + offsetof<Body>('headingX')), f32x4.mul(out.x, drift))
  const z = f32x4.add(lanesAt(bodies + offsetof<Body>('headingZ')), f32x4.mul(out.z, drift))
  out.x = f32x4.div(x, sizes(x, z))
  out.z = f32x4.div(z, sizes(x, z))
  for (; lanes !== 0; lanes &= lanes - 1) {
    const move = moveAt(step, first + ctz(lanes))
    move.headingX = load<f32>(changetype<usize>(out) + (ctz(lanes) << 2))
    move.headingZ = load<f32>(changetype<usize>(out) + (ctz(lanes) << 2), offsetof<Vectors>('z'))
  }
  const ahead = f32x4.div(f32x4.splat(model.wanderDistance), sizes(velocityX, velocityZ))
  out.x = dots(velocityX, out.x, ahead, f32x4.splat(model.wanderRadius))
  out.z = dots(velocityZ, out.z, ahead, f32x4.splat(model.wanderRadius))
}

/** Seeks along some offsets at full speed. */
function seek(model: Model, sums: Sums, x: v128, z: v128, bodies: usize, weights: v128): void {
  const scale = f32x4.div(lanesAt(bodies + offsetof<Body>('speed')), sizes(x, z))
  const forceX = f32x4.sub(f32x4.mul(x, scale), lanesAt(bodies + offsetof<Body>('velocityX')))
  const forceZ = f32x4.sub(f32x4.mul(z, scale), lanesAt(bodies + offsetof<Body>('velocityZ')))
  spend(model, sums, forceX, forceZ, weights)
}

/** Adds up the forces on the chosen lanes, most urgent first, and writes their new velocities to their moves. */
function applyForces(step: Step, model: Model, first: i32, lanes: i32, scratch: usize): void {
  const bodies = changetype<usize>(bodyAt(step.sortedBodies, first))
  const sums = changetype<Sums>(scratch + FORCES)
  const spare = changetype<Vectors>(scratch + FORCES + offsetof<Sums>())
  const velocityX = lanesAt(bodies + offsetof<Body>('velocityX'))
  const velocityZ = lanesAt(bodies + offsetof<Body>('velocityZ'))
  const cautions = step.anyOrders === 0 ? f32x4.splat(1) : cautionOf(step, bodies, lanes, spare)
  if (step.walls !== 0) {
    awayFromWalls(step, model, bodies, lanes, scratch, spare)
    spend(model, sums, spare.x, spare.z, f32x4.mul(f32x4.splat(model.avoidWalls), cautions))
  }
  const limit = model.range * model.range
  // Walkers on one spot have no direction to part in, so the later of two in cell order picks one.
  const before = bodies - offsetof<Body>()
  const sameX = f32x4.eq(lanesAt(bodies + offsetof<Body>('x')), lanesAt(before + offsetof<Body>('x')))
  const coincident = v128.and(
    sameX,
    f32x4.eq(lanesAt(bodies + offsetof<Body>('z')), lanesAt(before + offsetof<Body>('z'))),
  )
  if (v128.any_true(coincident)) {
    draw(step, bodies, spare)
    spend(model, sums, spare.x, spare.z, v128.and(f32x4.splat(model.separation * model.maxForce), coincident))
  }
  spend(model, sums, sums.crowdingX, sums.crowdingZ, f32x4.mul(f32x4.splat(-model.separation / limit), cautions))

  const fleeX = lanesAt(bodies + offsetof<Body>('fleeX'))
  const fleeZ = lanesAt(bodies + offsetof<Body>('fleeZ'))
  const fleeing = v128.and(f32x4.splat(model.flee), f32x4.gt(dots(fleeX, fleeZ, fleeX, fleeZ), f32x4.splat(0)))
  spend(model, sums, f32x4.sub(fleeX, velocityX), f32x4.sub(fleeZ, velocityZ), fleeing)
  const seekX = f32x4.sub(lanesAt(bodies + offsetof<Body>('preferredX')), velocityX)
  const seekZ = f32x4.sub(lanesAt(bodies + offsetof<Body>('preferredZ')), velocityZ)
  spend(model, sums, seekX, seekZ, f32x4.splat(model.seek))

  const flockSize = f32x4.convert_i32x4_s(sums.flockSize)
  const others = f32x4.sub(flockSize, f32x4.splat(1))
  const inFlock = f32x4.gt(others, f32x4.splat(0))
  const alignX = f32x4.sub(sums.flockVelocityX, f32x4.mul(velocityX, flockSize))
  const alignZ = f32x4.sub(sums.flockVelocityZ, f32x4.mul(velocityZ, flockSize))
  spend(
    model,
    sums,
    alignX,
    alignZ,
    v128.and(f32x4.div(f32x4.mul(f32x4.splat(model.alignment), cautions), others), inFlock),
  )
  const centreX = sums.flockX
  const centreZ = sums.flockZ
  const cohesion = v128.and(f32x4.mul(f32x4.splat(model.cohesion), cautions), inFlock)
  inline.always(seek(model, sums, centreX, centreZ, bodies, cohesion))
  if (model.wander > 0) {
    wander(step, model, first, lanes, velocityX, velocityZ, spare)
    seek(model, sums, spare.x, spare.z, bodies, f32x4.splat(model.wander))
  }

  const push = f32x4.mul(
    clipping(sums.forceX, sums.forceZ, f32x4.splat(model.maxForce)),
    f32x4.div(intervalsOf(step, bodies), f32x4.splat(model.mass)),
  )
  const nextX = f32x4.add(velocityX, f32x4.mul(sums.forceX, push))
  const nextZ = f32x4.add(velocityZ, f32x4.mul(sums.forceZ, push))
  const share = clipping(nextX, nextZ, lanesAt(bodies + offsetof<Body>('speed')))
  // A walker that brakes for ever would end in subnormal numbers, which are slow.
  spare.x = v128.and(f32x4.mul(nextX, share), f32x4.gt(f32x4.abs(nextX), f32x4.splat(1e-9)))
  spare.z = v128.and(f32x4.mul(nextZ, share), f32x4.gt(f32x4.abs(nextZ), f32x4.splat(1e-9)))
  for (; lanes !== 0; lanes &= lanes - 1) {
    const move = moveAt(step, first + ctz(lanes))
    move.velocityX = load<f32>(changetype<usize>(spare) + (ctz(lanes) << 2))
    move.velocityZ = load<f32>(changetype<usize>(spare) + (ctz(lanes) << 2), offsetof<Vectors>('z'))
  }
}

/** Steers the walkers in the slots `first + lane`, for each lane whose bit is set. */
export function steer(step: Step, first: i32, lanes: i32, scratch: usize): void {
  const bodies = changetype<usize>(bodyAt(step.sortedBodies, first))
  while (lanes !== 0) {
    const leader = bodyAt(bodies, ctz(lanes))
    const model = leader.model
    const scale = f32x4.splat(step.rowsPerMetre)
    const x = lanesAt(bodies + offsetof<Body>('x'))
    const z = lanesAt(bodies + offsetof<Body>('z'))
    const leaderX = f32x4.splat(leader.x)
    const leaderZ = f32x4.splat(leader.z)
    const apart = f32x4.abs(f32x4.mul(f32x4.sub(x, leaderX), scale))
    const sameRow = f32x4.eq(f32x4.floor(f32x4.mul(z, scale)), f32x4.floor(f32x4.mul(leaderZ, scale)))
    const sameModel = i32x4.eq(lanesAt(bodies + offsetof<Body>('model')), i32x4.splat(changetype<i32>(model)))
    let chosen = v128.and(
      v128.and(sameRow, sameModel),
      v128.and(f32x4.le(apart, f32x4.splat(GROUP_WIDTH)), laneMask(lanes)),
    )
    const floor = step.levels === 0 ? 0 : layerOf(step, leader)
    if (step.levels !== 0)
      chosen = v128.and(chosen, f32x4.eq(lanesAt(bodies + offsetof<Body>('y')), f32x4.splat(leader.y)))
    for (let at: usize = 0; at < offsetof<Sums>(); at += 16) v128.store(scratch + at, f32x4.splat(0), FORCES)
    surveyFlock(
      step,
      model,
      bodies,
      v128.bitselect(x, leaderX, chosen),
      v128.bitselect(z, leaderZ, chosen),
      floor,
      scratch,
    )
    applyForces(step, model, first, i32x4.bitmask(chosen), scratch)
    lanes &= ~i32x4.bitmask(chosen) & (lanes - 1)
  }
}
