import type { Vector } from '@murmura/ecs-core'
import { checkNumber, checkOptions } from '@murmura/ecs-core/base'
import type { ReadonlyVec3 } from 'gl-matrix'

/** One of an entity's six directions. Forward is `-z` and up is `+y`. */
export type SignedAxis = `${'+' | '-'}${'x' | 'y' | 'z'}`

/** The unit vector of each signed axis. */
export const AXES: Readonly<Record<SignedAxis, ReadonlyVec3>> = {
  '+x': [1, 0, 0],
  '-x': [-1, 0, 0],
  '+y': [0, 1, 0],
  '-y': [0, -1, 0],
  '+z': [0, 0, 1],
  '-z': [0, 0, -1],
}

/** Checks a user's vector, whose missing coordinates are `usual`. */
export function readVector(place: string, given: Partial<Vector> = {}, usual = 0): Float64Array {
  checkOptions(`${place} is { x, y, z }`, given, ['x', 'y', 'z'])
  return Float64Array.from(['x', 'y', 'z'] as const, (axis) =>
    given[axis] === undefined ? usual : checkNumber(`${place}: ${axis}`, given[axis] ?? 0),
  )
}
