// How walkers with one goal come to rest round it.

import { aimAt } from './jams'
import { firstFour, neighbourSlots } from './neighbours'
import { Aim, Body, bodyAt, floatAt, Model, Outcome, State, Step, setFloat, wordAt } from './records'
import { Four } from './scratch'
import { dots, length } from './vectors'

/** Bodies with less than this between them are side by side. */
const BESIDE: f32 = 0.3
/** The seconds after which a walker that others keep from its place gives it up. */
const GIVES_UP_AFTER: f32 = 4

/** Within this share of its radius it never does, so that a close formation can shuffle back. */
export const NEARLY_THERE: f32 = 0.6

function sameGoal(step: Step, e: usize, other: usize): bool {
  return (
    wordAt(step.route, e) === wordAt(step.route, other) &&
    floatAt(step.orderX, e) === floatAt(step.orderX, other) &&
    floatAt(step.orderZ, e) === floatAt(step.orderZ, other)
  )
}

/** Marks a walker that is beside one who has arrived at its goal. src/gatherings.ts says whether that is near enough. */
export function join(step: Step, slot: i32, body: Body, model: Model, neighbours: i32, scratch: usize): void {
  const reach = f32x4.splat(body.radius + BESIDE)
  // Ranked neighbours come nearest first.
  const count = model.neighbors > 0 ? min(neighbours, 4) : neighbours
  for (let first = 0, at = firstFour(step, scratch); first < count; first += 4, at += offsetof<Four>()) {
    const four = changetype<Four>(at)
    const apart = f32x4.add(reach, four.radius)
    const near = f32x4.lt(dots(four.offsetX, four.offsetZ, four.offsetX, four.offsetZ), f32x4.mul(apart, apart))
    for (let lanes = i32x4.bitmask(v128.and(near, four.present)); lanes !== 0; lanes &= lanes - 1) {
      const other = <usize>(
        bodyAt(step.sortedBodies, wordAt(neighbourSlots(step, model, scratch), first + ctz(lanes))).id
      )
      if (load<u8>(step.state + other) !== State.arrived || !sameGoal(step, body.id, other)) continue
      const outcome = step.outcomes + <usize>wordAt(step.order, slot)
      store<u8>(outcome, load<u8>(outcome) | Outcome.joined)
      return
    }
  }
}

/** Has a walker that is kept from its place stay where it is, unless it is only waiting for others to pass. */
export function settle(step: Step, body: Body, model: Model, neighbours: i32, scratch: usize): void {
  const e = <usize>body.id
  const slots = neighbourSlots(step, model, scratch)
  for (let index = 0; index < neighbours; index++) {
    if (aimAt(step, slots, index) <= Aim.hold) continue
    setFloat(step.heldUp, e, 0)
    return
  }
  const away = length(floatAt(step.aimX, e) - body.x, floatAt(step.aimZ, e) - body.z)
  if (neighbours === 0 || away < body.radius * NEARLY_THERE || floatAt(step.heldUp, e) < GIVES_UP_AFTER) return
  setFloat(step.aimX, e, body.x)
  setFloat(step.aimZ, e, body.z)
}
