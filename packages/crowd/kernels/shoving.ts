// Passes pushes on from body to body, as collisions without a bounce. A body's mass goes by its area.

import { firstFour, loadNeighbours, neighbourSlots } from './neighbours'
import { Body, bodyAt, floatAt, isPushed, Step, setFloat, wordAt } from './records'
import { Four } from './scratch'
import { greater, length } from './vectors'

function addPush(step: Step, e: usize, x: f32, z: f32): void {
  setFloat(step.pushX, e, floatAt(step.pushX, e) + x)
  setFloat(step.pushZ, e, floatAt(step.pushZ, e) + z)
  setFloat(step.calm, e, 0)
}

/** Takes from two bodies the speed at which their pushes would carry them into each other on this tick. */
function collide(step: Step, body: Body, other: Body, offsetX: f32, offsetZ: f32): void {
  const distance = length(offsetX, offsetZ)
  const x = offsetX / distance
  const z = offsetZ / distance
  const closing =
    (floatAt(step.pushX, body.id) - floatAt(step.pushX, other.id)) * x +
    (floatAt(step.pushZ, body.id) - floatAt(step.pushZ, other.id)) * z
  const excess = closing - greater(0, distance - body.radius - other.radius) / step.dt
  if (excess <= 0) return
  const mass = body.radius * body.radius
  // A body with no speed is a fixture.
  const given: f32 = other.speed > 0 ? (excess * mass) / (mass + other.radius * other.radius) : 0
  addPush(step, body.id, x * (given - excess), z * (given - excess))
  if (given > 0) addPush(step, other.id, x * given, z * given)
}

/** Runs on one thread, in the order of the list, since each collision builds on those before it. */
export function shove(table: usize): void {
  const step = changetype<Step>(table)
  const scratch = step.scratch
  for (let index = 0; index < step.thinkers; index++) {
    if (!isPushed(step, wordAt(step.ids, index))) continue
    const slot = wordAt(step.slots, index)
    const body = bodyAt(step.sortedBodies, slot)
    const neighbours = loadNeighbours(step, slot, body, body.model, scratch)
    const slots = neighbourSlots(step, body.model, scratch)
    for (let rank = 0; rank < neighbours; rank++) {
      const lane = firstFour(step, scratch) + <usize>(rank >> 2) * offsetof<Four>() + <usize>((rank & 3) << 2)
      const other = bodyAt(step.sortedBodies, wordAt(slots, rank))
      collide(step, body, other, load<f32>(lane, offsetof<Four>('offsetX')), load<f32>(lane, offsetof<Four>('offsetZ')))
    }
  }
}
