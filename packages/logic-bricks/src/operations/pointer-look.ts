import { type Entity, math } from '@murmura/ecs-core'
import { newQuaternion } from '@murmura/ecs-core/base'
import type { ReadonlyVec3 } from 'gl-matrix'
import type { Poses } from './poses.ts'

const turn = newQuaternion()

/** Turns an entity about an axis by `step`, but no further than keeps `total + step` in range. Returns the new total. */
export function lookBy(
  poses: Poses,
  entity: Entity,
  axis: ReadonlyVec3,
  local: boolean,
  step: number,
  total: number,
  min: number,
  max: number,
): number {
  const reached = Math.min(max, Math.max(min, total + step))
  if (reached !== total) poses.turn(entity, math.quatFromAxisAngle(turn, axis, reached - total), local)
  return reached
}
