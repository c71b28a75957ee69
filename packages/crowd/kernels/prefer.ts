// Copies walkers from their columns into bodies, with the velocities that they would like to have.

import { followField } from './follow-field'
import { followSearch, quarry, STRAIGHT } from './follow-search'
import { areRun, readFour, rowsFrom, storeAcross } from './fours'
import { wallReach } from './ground'
import { timeHoldUp } from './jams'
import { keepPace } from './levels'
import { dodge } from './obstacles'
import { Aim, Body, bodyAt, floatAt, intervalOf, isPushed, Model, ModelKind, Outcome, Step, wordAt } from './records'
import { greater, length, lesser } from './vectors'

/** A walker this near to its place does not bother to step back onto it. */
export const AT_REST: f32 = 0.02
/** The right of way of a walker that has nowhere to go, as a share of its priority. */
const STANDING_WEIGHT: f32 = 0.25
/** The right of way of a walker that will not react. */
const UNYIELDING: f32 = 1e15

/** The `insistence` at which an ORCA walker is as patient as those of the other models. */
const USUAL_INSISTENCE: f32 = 0.4

function shortWayRound(offset: f32, size: f32): f32 {
  return size > 0 ? offset - nearest<f32>(offset / size) * size : offset
}

/** Sets the preferred velocity towards the walker's aim point. Returns `Outcome.reached` or 0. */
function headForPoint(step: Step, e: usize, aim: i32, body: Body, model: Model): i32 {
  let x = floatAt(step.aimX, e) - body.x
  let z = floatAt(step.aimZ, e) - body.z
  if (aim <= Aim.hold) {
    x = shortWayRound(x, step.wrapSizeX)
    z = shortWayRound(z, step.wrapSizeZ)
  }
  const distance = length(x, z)
  if (distance > (aim <= Aim.hold ? AT_REST : 0)) {
    // Speed falls in step with distance inside the slowing radius, and no step overshoots.
    let slowing = greater(aim === Aim.throughPoint ? 0 : model.slowingRadius, body.speed * intervalOf(step, e))
    // Plain seeking would swing to and fro about the place for ever.
    if (aim === Aim.hold && model.kind === ModelKind.steering) {
      slowing = greater(slowing, (2 * body.speed * model.mass) / greater(model.seek, 1e-3))
    }
    const scale = body.speed / greater(distance, slowing)
    body.preferredX = x * scale
    body.preferredZ = z * scale
  }
  return aim === Aim.goal && distance <= floatAt(step.within, e) ? Outcome.reached : 0
}

/** Fills four bodies as for unyielding walkers that prefer their present velocity. `model` gets the model's code. */
function fillBodies<Width>(step: Step, bodies: usize, rows: v128): void {
  const givenX = readFour<Width>(step.velocityX, rows)
  const givenZ = readFour<Width>(step.velocityZ, rows)
  const sane = f32x4.lt(f32x4.add(f32x4.abs(givenX), f32x4.abs(givenZ)), f32x4.splat(1e9))
  const velocityX = v128.and(givenX, sane)
  const velocityZ = v128.and(givenZ, sane)
  const stride = offsetof<Body>()
  const x = readFour<Width>(step.x, rows)
  const z = readFour<Width>(step.z, rows)
  inline.always(storeAcross(bodies + offsetof<Body>('x'), stride, x, z, velocityX, velocityZ))
  const speed = readFour<Width>(step.speed, rows)
  const y = readFour<Width>(step.y, rows)
  inline.always(storeAcross(bodies + offsetof<Body>('preferredX'), stride, velocityX, velocityZ, speed, y))
  const radius = readFour<Width>(step.radius, rows)
  const code = readFour<Width>(step.model, rows)
  inline.always(
    storeAcross(bodies + offsetof<Body>('radius'), stride, radius, f32x4.splat(UNYIELDING), i32x4.shr_u(rows, 2), code),
  )
  const headingX = readFour<Width>(step.headingX, rows)
  const headingZ = readFour<Width>(step.headingZ, rows)
  const fleeX = readFour<Width>(step.fleeX, rows)
  const fleeZ = readFour<Width>(step.fleeZ, rows)
  inline.always(storeAcross(bodies + offsetof<Body>('headingX'), stride, headingX, headingZ, fleeX, fleeZ))
}

/** Sets a walker's preferred velocity and right of way, and returns its outcome. */
function decide(step: Step, body: Body, model: Model, aim: i32): i32 {
  const e = <usize>body.id
  const flees = body.fleeX !== 0 || body.fleeZ !== 0
  const hasGuide = step.guideCount !== 0 && aim > Aim.hold && load<u16>(step.guide + (e << 1)) !== 0
  body.preferredX = body.preferredZ = 0
  let outcome = hasGuide ? followSearch(step, body) : aim === Aim.alongField ? followField(step, body) : STRAIGHT
  if (outcome === STRAIGHT) outcome = headForPoint(step, e, aim, body, model)
  if (flees && model.kind !== ModelKind.steering) {
    body.preferredX = body.fleeX
    body.preferredZ = body.fleeZ
  }
  if (step.levels !== 0) keepPace(step, body)
  if (step.obstacles !== 0) dodge(step, body, hasGuide ? quarry : 0, aim <= Aim.hold && !flees)
  if (step.anyPushed !== 0 && isPushed(step, e)) {
    // A walker has the less will of its own, the faster it is thrown.
    const will = greater(0, 1 - length(floatAt(step.pushX, e), floatAt(step.pushZ, e)) / (body.speed + 1e-9))
    body.preferredX *= will
    body.preferredZ *= will
  }
  const rate = aim > Aim.hold && model.kind === ModelKind.orca ? model.insistence * (1 / USUAL_INSISTENCE) : 1
  inline.always(timeHoldUp(step, body, rate))
  if (model.kind === ModelKind.orca && body.speed + model.maxSpeed > 0) {
    const priority = lesser(greater(1e-6, floatAt(step.priority, e)), 1e6)
    body.weight = aim > Aim.hold || flees ? priority : priority * STANDING_WEIGHT
  }
  return outcome
}

/** A job over fours of the list of walkers. */
export function prefer(start: i32, end: i32, table: usize, _worker: i32): void {
  const step = changetype<Step>(table)
  for (let first = start << 2; first < end << 2; first += 4) {
    const rows = inline.always(rowsFrom(step, first))
    const bodies = changetype<usize>(bodyAt(step.bodies, first))
    if (inline.always(areRun(rows))) fillBodies<v128>(step, bodies, rows)
    else fillBodies<f32>(step, bodies, rows)
    for (let index = first, last = min(first + 4, step.count); index < last; index++) {
      const body = bodyAt(step.bodies, index)
      const model = changetype<Model>(wordAt(step.definitions, changetype<usize>(body.model)))
      const aim = <i32>load<u8>(step.aim + <usize>body.id)
      body.model = model
      // With no order, a steered walker has nothing to seek.
      const isPassive = index >= step.thinkers || (aim === Aim.idle && model.kind === ModelKind.steering)
      store<u8>(step.outcomes + <usize>index, isPassive ? 0 : decide(step, body, model, aim))
      const extent = step.extents + ((<usize>index) << 4)
      store<u64>(extent, load<u64>(changetype<usize>(body), offsetof<Body>('x')))
      store<f32>(extent, model.range, 8)
      store<f32>(extent, inline.always(wallReach(step, body, model)), 12)
    }
  }
}
