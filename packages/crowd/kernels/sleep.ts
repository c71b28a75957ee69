// When a walker falls asleep, and what about itself wakes it. roll-call.ts lets its neighbours do so.

import { AT_REST } from './prefer'
import { Aim, floatAt, intervalOf, ModelKind, Move, modelOf, Step, setFloat, setWord, wordAt } from './records'
import { NEARLY_THERE } from './settling'
import { dots, length } from './vectors'

/** The seconds at rest after which a walker sleeps. */
export const DOZES_AFTER: f32 = 0.5
/** Below this share of its speed, a walker is at rest. */
const STILL: f32 = 0.002
/** One that others have kept just off its place for this many seconds need not keep trying. */
const LOCKED_AFTER: f32 = 8

/** A steered walker with no order has no place to keep, and the least force on it adds up. */
function isContent(step: Step, e: usize, move: Move): bool {
  if (load<u8>(step.aim + e) === Aim.idle && modelOf(step, e).kind === ModelKind.steering)
    return move.velocityX === 0 && move.velocityZ === 0
  const away = length(floatAt(step.aimX, e) - move.x, floatAt(step.aimZ, e) - move.z)
  return (
    away <= AT_REST * 1.5 || (away < floatAt(step.radius, e) * NEARLY_THERE && floatAt(step.heldUp, e) >= LOCKED_AFTER)
  )
}

function rest(step: Step, e: usize, move: Move): void {
  const calm: f32 = isContent(step, e, move) ? min(floatAt(step.calm, e) + intervalOf(step, e), DOZES_AFTER) : 0
  setFloat(step.calm, e, calm)
  if (calm < DOZES_AFTER) return
  setFloat(step.velocityX, e, 0)
  setFloat(step.velocityZ, e, 0)
  setWord(step.restRadius, e, wordAt(step.radius, e))
  setWord(step.restSpeed, e, wordAt(step.speed, e))
  setWord(step.restModel, e, wordAt(step.model, e))
}

/** Times the rest of a walker that has nowhere to go, after its move. */
export function doze(step: Step, e: usize, move: Move): void {
  const least = floatAt(step.speed, e) * STILL
  if (move.velocityX * move.velocityX + move.velocityZ * move.velocityZ <= least * least) rest(step, e, move)
  else setFloat(step.calm, e, 0)
}

/** `doze` for four walkers in a row, if all of them move. Returns whether they do. */
export function stayAwake(step: Step, e: usize): bool {
  const x = v128.load(step.velocityX + (e << 2))
  const z = v128.load(step.velocityZ + (e << 2))
  const least = f32x4.mul(v128.load(step.speed + (e << 2)), f32x4.splat(STILL))
  if (v128.any_true(f32x4.le(dots(x, z, x, z), f32x4.mul(least, least)))) return false
  v128.store(step.calm + (e << 2), f32x4.splat(0))
  return true
}

/** Whether a walker sleeps on, as far as its own columns go. One that does not is woken. */
export function sleepsOn(step: Step, e: usize): bool {
  if (floatAt(step.calm, e) < DOZES_AFTER) return false
  const stirred =
    wordAt(step.velocityX, e) |
    wordAt(step.velocityZ, e) |
    wordAt(step.fleeX, e) |
    wordAt(step.fleeZ, e) |
    (wordAt(step.radius, e) ^ wordAt(step.restRadius, e)) |
    (wordAt(step.speed, e) ^ wordAt(step.restSpeed, e)) |
    (wordAt(step.model, e) ^ wordAt(step.restModel, e))
  if (stirred === 0 && load<u8>(step.aim + e) <= <u8>Aim.hold) return true
  setFloat(step.calm, e, 0)
  return false
}
