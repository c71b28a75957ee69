/** What `Math.PI` lacks of the true value. */
const PI_LOW = 1.2246467991473532e-16

// The Taylor series, shortened by Chebyshev economisation for slopes up to a half.
const ATAN0 = -0.3333333333333333
const ATAN1 = 0.1999999999999951
const ATAN2 = -0.14285714285603243
const ATAN3 = 0.11111111101218353
const ATAN4 = -0.09090908631869019
const ATAN5 = 0.07692294974053462
const ATAN6 = -0.06666439433808746
const ATAN7 = 0.05879613966152498
const ATAN8 = -0.05240323840202793
const ATAN9 = 0.04628960510483704
const ATAN10 = -0.03809129043446423
const ATAN11 = 0.025044133344551665
const ATAN12 = -0.009240823931349439

function atanNearZero(slope: number): number {
  const square = slope * slope
  const fourth = square * square
  const evenHigh = ATAN6 + fourth * (ATAN8 + fourth * (ATAN10 + fourth * ATAN12))
  const even = ATAN0 + fourth * (ATAN2 + fourth * (ATAN4 + fourth * evenHigh))
  const odd = ATAN1 + fourth * (ATAN3 + fourth * (ATAN5 + fourth * (ATAN7 + fourth * (ATAN9 + fourth * ATAN11))))
  return slope + slope * square * (even + square * odd)
}

function atanOfPositive(slope: number): number {
  if (slope <= 0.5) return atanNearZero(slope)
  if (slope <= 2) return Math.PI / 4 + (atanNearZero((slope - 1) / (slope + 1)) + PI_LOW / 4)
  return Math.PI / 2 - (atanNearZero(1 / slope) - PI_LOW / 2)
}

function hasMinusSign(value: number): boolean {
  return value < 0 || (value === 0 && 1 / value < 0)
}

/** The angle in radians, from -π/2 to π/2, whose tangent is `slope`. */
export function atan(slope: number): number {
  const angle = atanOfPositive(Math.abs(slope))
  return hasMinusSign(slope) ? -angle : angle
}

/** The angle in radians, from -π to π, from the +X axis to the point (`x`, `y`). */
export function atan2(y: number, x: number): number {
  const rise = Math.abs(y)
  const run = Math.abs(x)
  // Dividing two zeros or two infinities would give NaN.
  const acute = atanOfPositive(rise === run ? Math.sign(rise) : rise / run)
  const angle = hasMinusSign(x) ? Math.PI - (acute - PI_LOW) : acute
  return hasMinusSign(y) ? -angle : angle
}

/** The angle in radians, from -π/2 to π/2, whose sine is `value`. NaN outside -1 to 1. */
export function asin(value: number): number {
  const squaredCosine = Math.abs(value) < 0.5 ? 1 - value * value : (1 - value) * (1 + value)
  return atan(value / Math.sqrt(squaredCosine))
}

/** The angle in radians, from 0 to π, whose cosine is `value`. NaN outside -1 to 1. */
export function acos(value: number): number {
  return 2 * atanOfPositive(Math.sqrt((1 - value) / (1 + value)))
}
