// What gl-matrix lacks. Its own `create` makes 32-bit arrays, and its lengths use `Math.hypot`, which differs between engines.
import { type ReadonlyVec3, vec3 } from 'gl-matrix'

type Point = { x: number; y: number; z: number }

/** `value`, kept from `min` to `max`. If those cross, `max` wins. */
export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value))

/** Room for an `{ x, y, z }`. */
export const newPoint = (): Point => ({ x: 0, y: 0, z: 0 })

/** A new `{ x, y, z }` from three numbers of an array. */
export const pointOf = (from: ArrayLike<number>, at = 0): Point => ({ x: from[at], y: from[at + 1], z: from[at + 2] })

/** Room for a vector, in 64 bits. */
export const newVector = (): Float64Array => new Float64Array(3)

/** Room for a quaternion, in 64 bits. */
export const newQuaternion = (): Float64Array => Float64Array.of(0, 0, 0, 1)

/** A vector's length, with the same bits in every engine. */
export const lengthOf = (vector: ReadonlyVec3): number => Math.sqrt(vec3.dot(vector, vector))

/** Copies an array into an `{ x, y, z }`. */
export function toPoint(out: Point, from: ReadonlyVec3): Point {
  out.x = from[0]
  out.y = from[1]
  out.z = from[2]
  return out
}

/** Copies an `{ x, y, z }` into an array. */
export function fromPoint(out: Float64Array, { x, y, z }: Point): Float64Array {
  vec3.set(out, x, y, z)
  return out
}
