// What keeps a crowd from locking for good. A walker that is held up takes those in its way for ever slimmer, as people
// turn their shoulders: first those over whom it has right of way, then all who are not going its way. It never does so
// to those ahead of it in a queue, so a queue keeps its spacing however slowly it moves.

import { across } from './fours'
import { firstFour, neighbourSlots } from './neighbours'
import { Aim, Body, bodyAt, floatAt, intervalOf, Model, Step, setFloat, wordAt } from './records'
import { Four } from './scratch'
import { crosses, dots, greater, length, lesser } from './vectors'

/** Below this share of its preferred speed a walker is held up. Above it, it makes the time good in proportion. */
const SLOWEST: f32 = 0.15
/** The seconds held up over which it comes to ignore those who must give way, and those who cross or meet it. */
const INSISTS_FROM: f32 = 0.5
const INSISTS_BY: f32 = 3
const IMPATIENT_FROM: f32 = 2
const IMPATIENT_BY: f32 = 8
/** The cosine of the angle within which two walkers go the same way. */
const SAME_WAY: f32 = 0.5
/** The same for two who meet. */
const HEAD_ON: f32 = -0.8
/** A walker is in a queue if the gap to one ahead who goes its way is less than this. */
const QUEUE_GAP: f32 = 0.6
/** Where a neighbour that is ignored altogether is taken to be. */
const OUT_OF_SIGHT: f32 = 1e4

/** Keeps count of the time that a walker has lost. Steps back count against it, so swaying is no way out. */
export function timeHoldUp(step: Step, body: Body, rate: f32): void {
  const wanted = (body.preferredX * body.preferredX + body.preferredZ * body.preferredZ) * SLOWEST
  const made = body.velocityX * body.preferredX + body.velocityZ * body.preferredZ
  const seconds = floatAt(step.heldUp, body.id) + intervalOf(step, body.id) * rate * (1 - made / wanted)
  setFloat(step.heldUp, body.id, wanted > 1e-12 ? lesser(greater(0, seconds), IMPATIENT_BY + 1) : 0)
}

function ramp(value: f32, from: f32, to: f32): f32 {
  return lesser(greater(0, (value - from) / (to - from)), 1)
}

/** How far a walker has come, from 0 to 1, towards taking its right of way by force. */
export function insistence(heldUp: f32): f32 {
  return ramp(heldUp, INSISTS_FROM, INSISTS_BY)
}

/** The same towards pushing past anyone who is not going its way. */
export function impatience(heldUp: f32): f32 {
  return ramp(heldUp, IMPATIENT_FROM, IMPATIENT_BY)
}

/** The aim of the walker in a list of slots. */
export function aimAt(step: Step, slots: usize, index: i32): i32 {
  return load<u8>(step.aim + <usize>bodyAt(step.sortedBodies, wordAt(slots, index)).id)
}

/**
 * Works out how much of each neighbour a walker would ignore, into the `Four` records' `slimming`.
 * False if it is in a queue, and so ignores nobody.
 */
function weighUp(step: Step, body: Body, model: Model, slots: usize, first: usize, end: usize, heldUp: f32): bool {
  const zero = f32x4.splat(0)
  const radius = f32x4.splat(body.radius)
  const ownSpeed = f32x4.splat(length(body.preferredX, body.preferredZ))
  const ownX = f32x4.div(f32x4.splat(body.preferredX), ownSpeed)
  const ownZ = f32x4.div(f32x4.splat(body.preferredZ), ownSpeed)
  const insisting = f32x4.splat(insistence(heldUp))
  const impatient = f32x4.splat(impatience(heldUp))
  const wishes = step.sortedBodies + offsetof<Body>('preferredX')
  let leaders = zero
  let oncoming = zero
  for (let at = first; at < end; at += offsetof<Four>(), slots += 16) {
    const four = changetype<Four>(at)
    const one = v128.load(changetype<usize>(bodyAt(wishes, wordAt(slots, 0))))
    const two = v128.load(changetype<usize>(bodyAt(wishes, wordAt(slots, 1))))
    const three = v128.load(changetype<usize>(bodyAt(wishes, wordAt(slots, 2))))
    const last = v128.load(changetype<usize>(bodyAt(wishes, wordAt(slots, 3))))
    // One who is only going back to its place leads no queue: it may never get there.
    const aims = i32x4(aimAt(step, slots, 0), aimAt(step, slots, 1), aimAt(step, slots, 2), aimAt(step, slots, 3))
    const underWay = i32x4.gt_s(aims, i32x4.splat(Aim.hold))
    const wishX = v128.and(inline.always(across(one, two, three, last, 0)), underWay)
    const wishZ = v128.and(inline.always(across(one, two, three, last, 1)), underWay)
    // A body with no speed is a fixture.
    const canMove = f32x4.gt(inline.always(across(one, two, three, last, 2)), zero)
    const speed = f32x4.pmax(f32x4.sqrt(dots(wishX, wishZ, wishX, wishZ)), f32x4.splat(1e-9))
    const otherX = f32x4.div(wishX, speed)
    const otherZ = f32x4.div(wishZ, speed)
    const x = four.offsetX
    const z = four.offsetZ
    // Whoever is further along their common direction goes first. Both work it out alike, and the side settles a tie.
    const commonX = f32x4.add(ownX, otherX)
    const commonZ = f32x4.add(ownZ, otherZ)
    const lead = f32x4.add(dots(x, z, commonX, commonZ), f32x4.mul(crosses(x, z, commonX, commonZ), f32x4.splat(1e-3)))
    const givesWay = f32x4.lt(lead, zero)
    const agreement = dots(ownX, ownZ, otherX, otherZ)
    const crossing = f32x4.lt(agreement, f32x4.splat(SAME_WAY))
    const radii = f32x4.add(radius, four.radius)
    const along = dots(x, z, ownX, ownZ)
    const close = v128.and(f32x4.gt(along, zero), f32x4.lt(along, f32x4.add(radii, f32x4.splat(QUEUE_GAP))))
    const inTheWay = v128.and(v128.and(close, four.present), f32x4.lt(f32x4.abs(crosses(x, z, ownX, ownZ)), radii))
    leaders = v128.or(leaders, v128.andnot(inTheWay, v128.or(givesWay, crossing)))
    oncoming = v128.or(oncoming, v128.and(v128.and(close, four.present), f32x4.lt(agreement, f32x4.splat(HEAD_ON))))
    four.slimming = v128.and(f32x4.pmax(v128.and(insisting, givesWay), v128.and(impatient, crossing)), canMove)
  }
  if (!v128.any_true(leaders)) return true
  // Waiting its turn earns no right to push at the front. It does in a counterflow, and for those who keep room at their
  // sides, since they hold each other up at every door.
  if (!v128.any_true(oncoming) && model.sideRoom === 0) setFloat(step.heldUp, body.id, 0)
  return false
}

/** Slims the neighbours of a walker that is held up, in their `Four` records. Says whether it is pushing through. */
export function squeeze(step: Step, body: Body, model: Model, neighbours: i32, heldUp: f32, scratch: usize): bool {
  if (heldUp <= INSISTS_FROM) return false
  const first = firstFour(step, scratch)
  const end = first + <usize>((neighbours + 3) >> 2) * offsetof<Four>()
  if (!weighUp(step, body, model, neighbourSlots(step, model, scratch), first, end, heldUp)) return false
  for (let at = first; at < end; at += offsetof<Four>()) {
    const four = changetype<Four>(at)
    four.radius = f32x4.sub(four.radius, f32x4.mul(four.slimming, f32x4.add(four.radius, f32x4.splat(body.radius))))
    four.offsetX = v128.bitselect(f32x4.splat(OUT_OF_SIGHT), four.offsetX, f32x4.ge(four.slimming, f32x4.splat(1)))
  }
  return true
}
