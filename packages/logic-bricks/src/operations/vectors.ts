import type { Vector } from '@murmura/ecs-core'
import { checkChoice, checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { type ReadonlyVec3, vec3 } from 'gl-matrix'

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

/** Room for a vector, in 64 bits. */
export const newVector = (): Float64Array => new Float64Array(3)

/** Room for a quaternion, in 64 bits. */
export const newQuaternion = (): Float64Array => Float64Array.of(0, 0, 0, 1)

/** Unlike gl-matrix's, it gives the same bits in every engine. */
export const lengthOf = (vector: ReadonlyVec3): number => Math.sqrt(vec3.dot(vector, vector))

/** Copies an array into an `{ x, y, z }`. */
export function toPoint(out: Vector, from: ReadonlyVec3): Vector {
  out.x = from[0]
  out.y = from[1]
  out.z = from[2]
  return out
}

/** Copies an `{ x, y, z }` into an array. */
export function fromPoint(out: Float64Array, { x, y, z }: Vector): Float64Array {
  vec3.set(out, x, y, z)
  return out
}

/** Checks a user's vector, whose missing coordinates are 0. */
export function readVector(place: string, given: Partial<Vector> = {}): Float64Array {
  checkOptions(`${place} is { x, y, z }`, given, ['x', 'y', 'z'])
  return Float64Array.from(['x', 'y', 'z'] as const, (axis) => checkNumber(`${place}: ${axis}`, given[axis] ?? 0))
}

/** Checks a signed axis and returns its unit vector. */
export function readAxis(place: string, axis: SignedAxis): ReadonlyVec3 {
  return AXES[checkChoice(place, axis, Object.keys(AXES) as SignedAxis[])]
}
