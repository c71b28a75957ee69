// The quaternion functions that need trigonometry, which gl-matrix takes from `Math`. They follow its conventions:
// a quaternion is any array of x, y, z, w, and the first argument receives the result and may also be an input.
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3, vec4 } from 'gl-matrix'
import { asin, atan2 } from './inverse-trigonometry.ts'
import { hypot } from './powers.ts'
import { cos, sin } from './trigonometry.ts'

const UP: ReadonlyVec3 = [0, 1, 0]
/** Unit vectors whose cross product is shorter than this count as parallel. */
const PARALLEL = 1e-9

const first = /* @__PURE__ */ new Float64Array(4)
const second = /* @__PURE__ */ new Float64Array(4)
const third = /* @__PURE__ */ new Float64Array(4)
const basis = /* @__PURE__ */ new Float64Array(9)

function lengthOf(vector: ReadonlyVec3): number {
  return hypot(vector[0], vector[1], vector[2])
}

/** Writes the direction of `vector` and returns its length. A zero vector stays zero. */
function direction(out: vec3, vector: ReadonlyVec3): number {
  const length = lengthOf(vector)
  const divisor = length || 1
  vec3.set(out, vector[0] / divisor, vector[1] / divisor, vector[2] / divisor)
  return length
}

/** The rotation by `radians` about `axis`, which may have any length. A zero axis gives no rotation. */
export function quatFromAxisAngle<Out extends quat>(out: Out, axis: ReadonlyVec3, radians: number): Out {
  const sine = sin(radians / 2)
  if (direction(first, axis) === 0) quat.identity(out)
  else quat.set(out, first[0] * sine, first[1] * sine, first[2] * sine, cos(radians / 2))
  return out
}

/** The rotation by Euler angles in radians, in the order that three.js calls XYZ. */
export function quatFromEuler<Out extends quat>(out: Out, x: number, y: number, z: number): Out {
  quat.set(first, sin(x / 2), 0, 0, cos(x / 2))
  quat.multiply(first, first, quat.set(second, 0, sin(y / 2), 0, cos(y / 2)))
  quat.multiply(out, first, quat.set(second, 0, 0, sin(z / 2), cos(z / 2)))
  return out
}

/** The XYZ Euler angles of a rotation. y is within ±π/2; at those ends, z is 0. */
export function quatToEuler<Out extends vec3>(out: Out, rotation: ReadonlyQuat): Out {
  quat.normalize(first, rotation)
  const x = first[0]
  const y = first[1]
  const z = first[2]
  const w = first[3]
  const sinY = 2 * (x * z + y * w)
  if (Math.abs(sinY) > 1 - 1e-13) {
    const aboutX = atan2(2 * (y * z + x * w), 1 - 2 * (x * x + z * z))
    vec3.set(out, aboutX, (Math.sign(sinY) * Math.PI) / 2, 0)
  } else {
    const aboutX = atan2(2 * (x * w - y * z), 1 - 2 * (x * x + y * y))
    vec3.set(out, aboutX, asin(sinY), atan2(2 * (z * w - x * y), 1 - 2 * (y * y + z * z)))
  }
  return out
}

/** The angle in radians, from 0 to π, that turns one unit quaternion into the other. */
export function quatAngle(from: ReadonlyQuat, to: ReadonlyQuat): number {
  // Unlike the arc cosine of the dot product, this stays accurate for small angles.
  quat.multiply(first, quat.conjugate(first, from), to)
  return 2 * atan2(lengthOf(first), Math.abs(first[3]))
}

/** The rotation a `fraction` of the way between two unit quaternions, by the shorter way and at a steady speed. */
export function quatSlerp<Out extends quat>(out: Out, from: ReadonlyQuat, to: ReadonlyQuat, fraction: number): Out {
  const arc = quatAngle(from, to) / 2
  const sine = sin(arc)
  const fromShare = sine < PARALLEL ? 1 - fraction : sin((1 - fraction) * arc) / sine
  const toShare = sine < PARALLEL ? fraction : sin(fraction * arc) / sine
  vec4.scaleAndAdd(out, vec4.scale(first, from, fromShare), to, quat.dot(from, to) < 0 ? -toShare : toShare)
  return out
}

/** Writes a unit vector at right angles to the unit vector `along`: the one nearest +X, or +Y if `along` is near X. */
function perpendicular(out: vec3, along: ReadonlyVec3): void {
  const axis = Math.abs(along[0]) < 0.9 ? 0 : 1
  vec3.scale(out, along, -along[axis])
  out[axis] += 1
  direction(out, out)
}

/** The rotation that points -Z along `forward`, with +Y as near to `up` as it can be. A zero `forward` gives none. */
export function quatLookAlong<Out extends quat>(out: Out, forward: ReadonlyVec3, up: ReadonlyVec3 = UP): Out {
  const back = first
  const right = second
  const top = third
  if (direction(back, vec3.negate(back, forward)) === 0) {
    quat.identity(out)
    return out
  }
  direction(top, up)
  if (direction(right, vec3.cross(right, top, back)) < PARALLEL) perpendicular(right, back)
  vec3.cross(top, back, right)
  for (let axis = 0; axis < 3; axis++) {
    basis[axis] = right[axis]
    basis[3 + axis] = top[axis]
    basis[6 + axis] = back[axis]
  }
  quat.normalize(out, quat.fromMat3(first, basis))
  return out
}

/** The shortest rotation that turns the direction `from` into `to`. A zero vector gives no rotation. */
export function quatBetween<Out extends quat>(out: Out, from: ReadonlyVec3, to: ReadonlyVec3): Out {
  direction(first, from)
  direction(second, to)
  const cosine = vec3.dot(first, second)
  const sine = lengthOf(vec3.cross(third, first, second))
  if (sine < PARALLEL && cosine < 0) perpendicular(third, first)
  return quatFromAxisAngle(out, third, atan2(sine, cosine))
}
