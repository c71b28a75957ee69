// kernels/math.ts repeats `sin` and `cos` operation for operation: change both together.

// A quarter turn in three parts. The first two have 25 bits, so their products with a count of quarters are exact.
const QUARTER_HIGH = 1.5707963109016418
const QUARTER_MIDDLE = 1.5893254712295857e-8
const QUARTER_LOW = 6.123233995736766e-17
const QUARTERS_PER_RADIAN = 2 / Math.PI
const RADIANS_PER_DEGREE = Math.PI / 180
const TURN = 2 * Math.PI
const LARGEST_EXACT_ANGLE = 2e8

// Taylor series, shortened by Chebyshev economisation for angles within an eighth of a turn.
const SIN0 = -0.16666666666666666
const SIN1 = 0.008333333333330946
const SIN2 = -0.00019841269836755419
const SIN3 = 2.7557316100836803e-6
const SIN4 = -2.5051131474663988e-8
const SIN5 = 1.5918101877910613e-10
const COS0 = 0.041666666666666664
const COS1 = -0.0013888888888887395
const COS2 = 2.480158729876363e-5
const COS3 = -2.755731727061801e-7
const COS4 = 2.0876146029590015e-9
const COS5 = -1.1382614811253895e-11

function sinNearZero(angle: number): number {
  const square = angle * angle
  const high = SIN3 + square * (SIN4 + square * SIN5)
  return angle + angle * square * (SIN0 + square * (SIN1 + square * (SIN2 + square * high)))
}

function cosNearZero(angle: number): number {
  const square = angle * angle
  const high = COS3 + square * (COS4 + square * COS5)
  return 1 - square * (0.5 - square * (COS0 + square * (COS1 + square * (COS2 + square * high))))
}

/** The sine of `quarters` quarter turns plus a small angle. */
function sinAfter(quarters: number, rest: number): number {
  const value = quarters & 1 ? cosNearZero(rest) : sinNearZero(rest)
  return quarters & 2 ? 0 - value : value
}

/** Folds a huge angle. That moves it by less than half the gap to the next number. */
function fold(radians: number): number {
  return Math.abs(radians) > LARGEST_EXACT_ANGLE ? radians % TURN : radians
}

function restAfter(quarters: number, angle: number): number {
  return angle - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW
}

/** The sine of an angle in radians. */
export function sin(radians: number): number {
  if (radians === 0) return radians
  const angle = fold(radians)
  const quarters = Math.floor(angle * QUARTERS_PER_RADIAN + 0.5)
  return sinAfter(quarters, restAfter(quarters, angle))
}

/** The cosine of an angle in radians. */
export function cos(radians: number): number {
  const angle = fold(radians)
  const quarters = Math.floor(angle * QUARTERS_PER_RADIAN + 0.5)
  return sinAfter(quarters + 1, restAfter(quarters, angle))
}

/** The tangent of an angle in radians. */
export function tan(radians: number): number {
  return sin(radians) / cos(radians)
}

function shiftedSinDegrees(degrees: number, extraQuarters: number): number {
  // The remainder is exact but slow, and the subtraction below is exact without it until the angle is huge.
  const angle = Math.abs(degrees) > 1e9 ? degrees % 360 : degrees
  const quarters = Math.floor(angle / 90 + 0.5)
  return sinAfter(quarters + extraQuarters, (angle - quarters * 90) * RADIANS_PER_DEGREE)
}

/** The sine of an angle in degrees: exactly 0, 1 or -1 at multiples of 90. */
export function sinDegrees(degrees: number): number {
  return degrees === 0 ? degrees : shiftedSinDegrees(degrees, 0)
}

/** The cosine of an angle in degrees: exactly 0, 1 or -1 at multiples of 90. */
export function cosDegrees(degrees: number): number {
  return shiftedSinDegrees(degrees, 1)
}
