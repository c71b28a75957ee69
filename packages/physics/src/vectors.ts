// Rapier takes and gives `{ x, y, z }` objects, so gl-matrix, which works on arrays, would cost two copies a call.
import { MurmuraError, type Vector } from '@murmura/ecs-core'
import { checkNumber, show } from '@murmura/ecs-core/base'

/** A rotation, with the fields of `Rotation`. */
export interface Quaternion extends Vector {
  w: number
}

/** The largest number that is handed to Rapier. Its square is still far from overflowing 32 bits. */
export const LARGEST = 1e12
export const ORIGIN: Readonly<Vector> = { x: 0, y: 0, z: 0 }
export const DOWN: Readonly<Vector> = { x: 0, y: -1, z: 0 }
export const UNTURNED: Readonly<Quaternion> = { x: 0, y: 0, z: 0, w: 1 }

export const quaternion = (): Quaternion => ({ x: 0, y: 0, z: 0, w: 1 })

export function set(out: Vector, x: number, y: number, z: number): Vector {
  out.x = x
  out.y = y
  out.z = z
  return out
}

export const copy = (out: Vector, from: Vector): Vector => set(out, from.x, from.y, from.z)
export const dot = (left: Vector, right: Vector): number => left.x * right.x + left.y * right.y + left.z * right.z
export const cross = (out: Vector, { x, y, z }: Vector, by: Vector): Vector =>
  set(out, y * by.z - z * by.y, z * by.x - x * by.z, x * by.y - y * by.x)
export const lengthOf = (of: Vector): number => Math.sqrt(dot(of, of))

/** `out = from + along * amount` */
export function advance(out: Vector, from: Vector, along: Vector, amount: number): Vector {
  return set(out, from.x + along.x * amount, from.y + along.y * amount, from.z + along.z * amount)
}

/** Turns a vector by a rotation, or with a `sense` of -1, back. */
export function rotate(out: Vector, { x, y, z }: Vector, by: Quaternion, sense = 1): Vector {
  const w = by.w * sense
  const crossX = 2 * (by.y * z - by.z * y)
  const crossY = 2 * (by.z * x - by.x * z)
  const crossZ = 2 * (by.x * y - by.y * x)
  return set(
    out,
    x + w * crossX + by.y * crossZ - by.z * crossY,
    y + w * crossY + by.z * crossX - by.x * crossZ,
    z + w * crossZ + by.x * crossY - by.y * crossX,
  )
}

/** Writes a unit quaternion. */
export function setRotation(out: Quaternion, x: number, y: number, z: number, w: number): Quaternion {
  const length = Math.sqrt(x * x + y * y + z * z + w * w)
  set(out, x / length, y / length, z / length)
  out.w = w / length
  return out
}

/** The rotation `first` and then `second`, or with a `sense` of -1, `first` and then back by `second`. */
export function combine(out: Quaternion, first: Quaternion, second: Quaternion, sense = 1): Quaternion {
  const { x, y, z } = second
  const w = second.w * sense
  return setRotation(
    out,
    x * first.w + w * first.x + y * first.z - z * first.y,
    y * first.w + w * first.y + z * first.x - x * first.z,
    z * first.w + w * first.z + x * first.y - y * first.x,
    w * first.w - x * first.x - y * first.y - z * first.z,
  )
}

/** Whether a number is safe to hand to Rapier. */
const isTame = (value: number): boolean => typeof value === 'number' && Math.abs(value) <= LARGEST

/** Checks a user's vector, whose missing parts are 0, and copies it to `out`. */
export function readVector(place: string, given: Partial<Vector>, out: Vector): Vector {
  if (given?.x === undefined && given?.y === undefined && given?.z === undefined) {
    throw new MurmuraError(`${place} must be a vector such as { x: 1, y: 0, z: 0 }, but got ${show(given)}.`)
  }
  const { x = 0, y = 0, z = 0 } = given
  if (isTame(x) && isTame(y) && isTame(z)) return set(out, x, y, z)
  for (const [axis, value] of Object.entries({ x, y, z })) {
    checkNumber(`${place}: ${axis}`, value)
    checkNumber(`${place}: ${axis}`, value, { min: -LARGEST, max: LARGEST })
  }
  return out
}

/** Checks a user's rotation and copies it to `out` at unit length. */
export function readRotation(place: string, given: Quaternion, out: Quaternion): Quaternion {
  setRotation(out, given?.x, given?.y, given?.z, given?.w)
  if (Math.abs(dot(out, out) + out.w * out.w - 1) < 1e-6) return out
  throw new MurmuraError(`${place} must be a quaternion { x, y, z, w } that is not zero. Make one with math.rotation.`)
}
