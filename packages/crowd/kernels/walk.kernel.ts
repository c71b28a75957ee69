// One tick of a crowd: `survey`, `prefer`, `sortIntoCells`, `gather`, `avoid`, `commit`. Models read only the sorted
// copy of the old state, and each job writes only to the places of its own range.
import { followField } from './field'
import { findWalls, groundHeight, keepOffWalls, WALL_MARGIN, wallReach } from './ground'
import { loadNeighbours, SHARES_SPOT } from './neighbours'
import { orca } from './orca'
import {
  ALONG_FIELD,
  Body,
  bodyAt,
  Field,
  FREED,
  floatAt,
  HOLD,
  IDLE,
  Model,
  Move,
  moveAt,
  ORCA,
  REACHED,
  STALLED,
  STEERING,
  Step,
  setFloat,
  setWord,
  THROUGH_POINT,
  TO_GOAL,
  WRAPPED,
  wordAt,
} from './records'
import { speedModel } from './speed-model'
import { steer } from './steering'
import { greater, length, lesser, scramble, signedFraction } from './vectors'

export { gather, sortIntoCells } from './cell-sort'
export { settleDeadEnds, settleField } from './field'
export { survey } from './survey'

/** A walker this near to its place does not bother to step back onto it. */
const AT_REST: f32 = 0.02
/** The right of way of a walker that has nowhere to go, as a share of its priority. */
const STANDING_WEIGHT: f32 = 0.25
/** The right of way of a walker that will not react. */
const UNYIELDING: f32 = 1e15
/** A walker makes headway when it covers this share of the distance that it could in the time allowed. */
const HEADWAY: f32 = 0.05
/** How much of the way to its direction of travel a walker turns in a second, at the rate that it starts with. */
const TURN_RATE: f32 = 10

function shortWayRound(offset: f32, size: f32): f32 {
  return size > 0 ? offset - nearest<f32>(offset / size) * size : offset
}

/** Sets the preferred velocity towards the walker's aim point. Returns `REACHED` or 0. */
function headForPoint(step: Step, e: usize, aim: i32, body: Body, model: Model): i32 {
  let x = floatAt(step.aimX, e) - body.x
  let z = floatAt(step.aimZ, e) - body.z
  if (aim <= HOLD) {
    x = shortWayRound(x, step.wrapSizeX)
    z = shortWayRound(z, step.wrapSizeZ)
  }
  const distance = length(x, z)
  if (distance > (aim <= HOLD ? AT_REST : 0)) {
    // Speed falls in step with distance inside the slowing radius, and no step overshoots.
    const slowing = greater(aim === THROUGH_POINT ? 0 : model.slowingRadius, body.speed * step.dt)
    const scale = body.speed / greater(distance, slowing)
    body.preferredX = x * scale
    body.preferredZ = z * scale
  }
  return aim === TO_GOAL && distance <= floatAt(step.within, e) ? REACHED : 0
}

/** A job over the list of walkers: fills each one's body, with the velocity that it would like to have. */
export function prefer(start: i32, end: i32, table: usize, _worker: i32): void {
  const step = changetype<Step>(table)
  for (let index = start; index < end; index++) {
    const e = <usize>wordAt(step.ids, index)
    const body = bodyAt(step.bodies, index)
    const aim = <i32>load<u8>(step.aim + e)
    body.id = <u32>e
    body.x = floatAt(step.x, e)
    body.y = floatAt(step.y, e)
    body.z = floatAt(step.z, e)
    const velocityX = floatAt(step.velocityX, e)
    const velocityZ = floatAt(step.velocityZ, e)
    const sane = abs<f32>(velocityX) + abs<f32>(velocityZ) < 1e9
    body.velocityX = sane ? velocityX : 0
    body.velocityZ = sane ? velocityZ : 0
    body.radius = floatAt(step.radius, e)
    body.speed = floatAt(step.speed, e)
    body.headingX = floatAt(step.headingX, e)
    body.headingZ = floatAt(step.headingZ, e)
    body.fleeX = floatAt(step.fleeX, e)
    body.fleeZ = floatAt(step.fleeZ, e)
    body.preferredX = body.preferredZ = 0
    const model = changetype<Model>(wordAt(step.definitions, wordAt(step.model, e)))
    body.model = model
    const flees = body.fleeX !== 0 || body.fleeZ !== 0
    let outcome = 0
    if (aim === IDLE && model.kind === STEERING) {
      // With no order, a steered walker has nothing to seek.
      body.preferredX = body.velocityX
      body.preferredZ = body.velocityZ
    } else if (aim === ALONG_FIELD) {
      const field = changetype<Field>(wordAt(step.definitions, wordAt(step.route, e)))
      outcome = followField(field, body, floatAt(step.stalled, e) + step.dt >= step.stuckAfter)
    } else outcome = headForPoint(step, e, aim, body, model)
    store<u8>(step.outcomes + <usize>index, outcome)
    if (flees && model.kind !== STEERING) {
      body.preferredX = body.fleeX
      body.preferredZ = body.fleeZ
    }

    // ORCA is safe from any velocities that both sides agree on. A blocked walker's own would hide that it wants to pass.
    if (aim > HOLD) {
      const insistence = model.insistence * lesser(1, floatAt(step.stalled, e) / step.stuckAfter)
      body.velocityX += (body.preferredX - body.velocityX) * insistence
      body.velocityZ += (body.preferredZ - body.velocityZ) * insistence
    }
    if (model.kind === ORCA && body.speed + model.maxSpeed > 0) {
      const priority = lesser(greater(1e-6, floatAt(step.priority, e)), 1e6)
      body.weight = aim > HOLD || flees ? priority : priority * STANDING_WEIGHT
    } else body.weight = UNYIELDING
    const extent = step.extents + ((<usize>index) << 4)
    store<f32>(extent, body.x)
    store<f32>(extent, body.z, 4)
    store<f32>(extent, model.range, 8)
    store<f32>(extent, wallReach(step, body, model), 12)
  }
}

function wrapped(value: f32, least: f32, size: f32): f32 {
  return size > 0 ? value - floor<f32>((value - least) / size) * size : value
}

function stepAside(step: Step, body: Body, move: Move): void {
  const bits = scramble(body.id, step.seed)
  move.velocityX = signedFraction(bits) * body.speed * 0.7
  move.velocityZ = signedFraction(bits >> 16) * body.speed * 0.7
}

/** Turns a walker's new velocity into a new place. */
function advance(step: Step, body: Body, move: Move, walls: i32, scratch: usize): void {
  if (walls > 0) keepOffWalls(move, walls, WALL_MARGIN, step.dt, scratch)
  move.x = wrapped(body.x + move.velocityX * step.dt, step.wrapMinX, step.wrapSizeX)
  move.z = wrapped(body.z + move.velocityZ * step.dt, step.wrapMinZ, step.wrapSizeZ)
  move.y = step.triangles === 0 ? body.y : groundHeight(step, move.x, body.y, move.z)
}

/** A job over fours of slots: runs each walker's model among its neighbours and walls, and sees where that takes it. */
export function avoid(start: i32, end: i32, table: usize, worker: i32): void {
  const step = changetype<Step>(table)
  const scratch = step.scratch + <usize>worker * step.scratchBytes
  for (let first = start << 2; first < end << 2; first += 4) {
    const last = min(first + 4, step.count)
    let steered = 0
    for (let slot = first; slot < last; slot++) {
      const body = bodyAt(step.sortedBodies, slot)
      moveAt(step, slot).headingX = body.headingX
      moveAt(step, slot).headingZ = body.headingZ
      steered |= (<i32>(body.model.kind === STEERING)) << (slot - first)
    }
    if (steered !== 0) steer(step, first, steered, scratch)
    // Four of a flock in the open have nothing left to look for.
    if (steered === 0b1111 && step.walls === 0) {
      for (let slot = first; slot < last; slot++) {
        const body = bodyAt(step.sortedBodies, slot)
        const move = moveAt(step, slot)
        inline.always(advance(step, body, move, 0, scratch))
      }
      continue
    }
    for (let slot = first; slot < last; slot++) {
      const body = bodyAt(step.sortedBodies, slot)
      const model = body.model
      const move = moveAt(step, slot)
      const walls = step.walls === 0 ? 0 : findWalls(step, body, wallReach(step, body, model), scratch)
      if (model.kind !== STEERING) {
        const neighbours = loadNeighbours(step, slot, body, model, scratch)
        if (neighbours === SHARES_SPOT) stepAside(step, body, move)
        else if (model.kind === ORCA) orca(step, body, model, neighbours, walls, scratch, move)
        else speedModel(step, body, model, neighbours, walls, scratch, move)
      }
      inline.always(advance(step, body, move, walls, scratch))
    }
  }
}

/** Times how long a walker on its way has stayed near one spot. Returns `STALLED`, `FREED` or 0. */
function watchHeadway(step: Step, e: usize, move: Move): i32 {
  const stalled = floatAt(step.stalled, e)
  const x = move.x - floatAt(step.anchorX, e)
  const z = move.z - floatAt(step.anchorZ, e)
  const enough = floatAt(step.speed, e) * step.stuckAfter * HEADWAY
  if (x * x + z * z <= enough * enough) {
    setFloat(step.stalled, e, stalled + step.dt)
    return stalled + step.dt >= step.stuckAfter ? STALLED : 0
  }
  setFloat(step.anchorX, e, move.x)
  setFloat(step.anchorZ, e, move.z)
  setFloat(step.stalled, e, 0)
  return stalled >= step.stuckAfter ? FREED : 0
}

/** Turns the walker about the Y axis, part of the way to facing along its move. Forward is -Z. */
function face(step: Step, e: usize, move: Move): void {
  const speed = length(move.velocityX, move.velocityZ)
  if (speed < 0.1) return
  // Two multiples of the wanted quaternion's y and w; each vanishes where the other is largest.
  const forwards = move.velocityZ <= 0
  const wantedY = forwards ? -move.velocityX : speed + move.velocityZ
  const wantedW = forwards ? speed - move.velocityZ : -move.velocityX
  const share = lesser(1, TURN_RATE * step.dt)
  const oldY = floatAt(step.rotationY, e)
  const oldW = floatAt(step.rotationW, e)
  const pull = copysign<f32>(share / length(wantedY, wantedW), wantedY * oldY + wantedW * oldW)
  const y = oldY * (1 - share) + wantedY * pull
  const w = oldW * (1 - share) + wantedW * pull
  const scale = <f32>1 / length(y, w)
  setFloat(step.rotationX, e, 0)
  setFloat(step.rotationY, e, y * scale)
  setFloat(step.rotationZ, e, 0)
  setFloat(step.rotationW, e, w * scale)
}

function crossesSeam(step: Step, e: usize, move: Move): bool {
  return (
    (step.wrapSizeX > 0 && abs<f32>(move.x - floatAt(step.x, e)) * 2 > step.wrapSizeX) ||
    (step.wrapSizeZ > 0 && abs<f32>(move.z - floatAt(step.z, e)) * 2 > step.wrapSizeZ)
  )
}

/** A job over the list of walkers: writes the moves to the columns. */
export function commit(start: i32, end: i32, table: usize, _worker: i32): void {
  const step = changetype<Step>(table)
  const wraps = step.wrapSizeX + step.wrapSizeZ > 0
  for (let index = start; index < end; index++) {
    const e = <usize>wordAt(step.ids, index)
    const move = moveAt(step, wordAt(step.slots, index))
    const jumps = wraps && crossesSeam(step, e, move)
    setFloat(step.x, e, move.x)
    setFloat(step.y, e, move.y)
    setFloat(step.z, e, move.z)
    setFloat(step.lastX, e, move.x)
    setFloat(step.lastZ, e, move.z)
    setFloat(step.velocityX, e, move.velocityX)
    setFloat(step.velocityZ, e, move.velocityZ)
    setFloat(step.headingX, e, move.headingX)
    setFloat(step.headingZ, e, move.headingZ)
    const outcome = step.outcomes + <usize>index
    if (load<u8>(step.aim + e) > <u8>HOLD && load<u8>(outcome) === 0) store<u8>(outcome, watchHeadway(step, e, move))
    if (jumps) store<u8>(outcome, load<u8>(outcome) | WRAPPED)
    if (wordAt(step.hasRotation, e >> 5) & (1 << (<u32>(e & 31)))) face(step, e, move)
  }
}

/** Writes to `order` the places in the list of the walkers that have an outcome, and returns how many there are. */
export function listOutcomes(count: i32, table: usize): i32 {
  const step = changetype<Step>(table)
  let listed = 0
  for (let first = 0; first < count; first += 16) {
    let mask = i8x16.bitmask(i8x16.ne(v128.load(step.outcomes + <usize>first), i8x16.splat(0)))
    for (; mask !== 0 && first + ctz(mask) < count; mask &= mask - 1) setWord(step.order, listed++, first + ctz(mask))
  }
  return listed
}
