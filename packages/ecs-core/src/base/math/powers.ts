import { nearestExponent, productError, sumError, timesPowerOfTwo } from './float-parts.ts'

// The high part has 40 bits, so its product with any exponent is exact.
const LN2_HIGH = 0.6931471805592082
const LN2_LOW = 7.371002565167799e-13
const TWO_THIRDS = 2 / 3
const TWO_THIRDS_LOW = 3.700743415417188e-17
const OVERFLOWING_POWER = 710
const VANISHING_POWER = -746

// Taylor series, shortened by Chebyshev economisation: of exp within ln(2) / 2, and of 2 atanh within 3 - 2√2.
const EXP0 = 0.5
const EXP1 = 0.1666666666666667
const EXP2 = 0.04166666666666668
const EXP3 = 0.008333333333326119
const EXP4 = 0.0013888888888879054
const EXP5 = 0.0001984126987487566
const EXP6 = 2.4801587336499025e-5
const EXP7 = 2.7557255330683724e-6
const EXP8 = 2.755726321849137e-7
const EXP9 = 2.5105245845597674e-8
const EXP10 = 2.0918160101597142e-9
const LOG0 = 0.4
const LOG1 = 0.2857142857142938
const LOG2 = 0.2222222222164651
const LOG3 = 0.181818183374632
const LOG4 = 0.1538459474614216
const LOG5 = 0.13334816240995487
const LOG6 = 0.11705932168267183
const LOG7 = 0.11726313747556957

/** e to the `power + correction`, where the correction is too small to add to the power. */
function correctedExp(power: number, correction: number): number {
  if (power > OVERFLOWING_POWER) return Infinity
  if (power < VANISHING_POWER) return 0
  const doublings = Math.floor(power * Math.LOG2E + 0.5)
  const restHigh = power - doublings * LN2_HIGH
  const restLow = correction - doublings * LN2_LOW
  const rest = restHigh + restLow
  const square = rest * rest
  const even = EXP0 + square * (EXP2 + square * (EXP4 + square * (EXP6 + square * (EXP8 + square * EXP10))))
  const odd = EXP1 + square * (EXP3 + square * (EXP5 + square * (EXP7 + square * EXP9)))
  const head = 1 + restHigh
  const tail = 1 - head + restHigh + restLow + square * (even + rest * odd)
  return timesPowerOfTwo(head + tail, doublings | 0)
}

/** e to the given power. */
export function exp(power: number): number {
  return correctedExp(power, 0)
}

/** The series of 2 atanh(r) from its third term on, divided by r³. */
function logSeriesTail(square: number): number {
  const fourth = square * square
  const even = LOG0 + fourth * (LOG2 + fourth * (LOG4 + fourth * LOG6))
  const odd = LOG1 + fourth * (LOG3 + fourth * (LOG5 + fourth * LOG7))
  return square * (even + square * odd)
}

/** The natural logarithm. */
export function log(value: number): number {
  if (!(value > 0 && value < Infinity)) return value === 0 ? -Infinity : value > 0 ? value : Number.NaN
  const doublings = nearestExponent(value)
  const excess = timesPowerOfTwo(value, -doublings | 0) - 1
  const ratio = excess / (2 + excess)
  const square = ratio * ratio
  // 2 ratio = excess - ratio × excess, which leaves the largest term free of rounding.
  const shortfall = ratio * (excess - square * (TWO_THIRDS + logSeriesTail(square)))
  return doublings * LN2_HIGH + (excess - (shortfall - doublings * LN2_LOW))
}

/** The exponent magnifies any error in the logarithm, so each of its large terms is kept with its rounding error. */
function powOfPositive(base: number, exponent: number): number {
  if (base === 1) return 1
  if (base === 0 || base === Infinity) return base > 1 === exponent > 0 ? Infinity : 0
  const doublings = nearestExponent(base)
  const excess = timesPowerOfTwo(base, -doublings | 0) - 1
  const divisor = 2 + excess
  const ratio = excess / divisor
  const ratioLow = (excess - ratio * divisor - productError(ratio, divisor) - ratio * sumError(2, excess)) / divisor
  const square = ratio * ratio
  const cube = square * ratio
  const cubeLow = productError(square, ratio) + productError(ratio, ratio) * ratio
  const second = cube * TWO_THIRDS
  const secondLow = productError(cube, TWO_THIRDS) + cubeLow * TWO_THIRDS + cube * TWO_THIRDS_LOW
  const series = 2 * ratio + second
  const seriesLow = sumError(2 * ratio, second) + secondLow + (2 * ratioLow) / (1 - square)
  const whole = doublings * LN2_HIGH
  const head = whole + series
  const tail = sumError(whole, series) + seriesLow + doublings * LN2_LOW + cube * logSeriesTail(square)
  const logarithm = head + tail
  const correction = productError(logarithm, exponent) + sumError(head, tail) * exponent
  return correctedExp(logarithm * exponent, correction)
}

/** `base` to the power of `exponent`, with the special cases of `Math.pow`. Results such as 10³ are exact. */
export function pow(base: number, exponent: number): number {
  if (exponent === 2) return base * base
  if (exponent === 0) return 1
  const size = Math.abs(base)
  if (Number.isNaN(base) || Number.isNaN(exponent) || (size === 1 && !Number.isFinite(exponent))) return Number.NaN
  const magnitude = powOfPositive(size, exponent)
  if (base > 0 || Object.is(base, 0) || !Number.isFinite(exponent)) return magnitude
  if (Number.isInteger(exponent)) return exponent % 2 === 0 ? magnitude : -magnitude
  return size === 0 || size === Infinity ? magnitude : Number.NaN
}

/** The length of a vector of two or three components, even where their squares would overflow or vanish. */
export function hypot(x: number, y: number, z = 0): number {
  const squared = x * x + y * y + z * z
  return squared > 1e-280 && squared < Infinity ? Math.sqrt(squared) : rescaledHypot(x, y, z)
}

function rescaledHypot(x: number, y: number, z: number): number {
  if (Math.abs(x) === Infinity || Math.abs(y) === Infinity || Math.abs(z) === Infinity) return Infinity
  const scale = timesPowerOfTwo(1, Math.abs(x) + Math.abs(y) + Math.abs(z) > 1 ? -600 : 600)
  return Math.sqrt(x * scale * (x * scale) + y * scale * (y * scale) + z * scale * (z * scale)) / scale
}

/** The inverse hyperbolic sine. */
export function asinh(value: number): number {
  const size = Math.abs(value)
  if (size < 1e-9) return value
  if (size > 1e9) return Math.sign(value) * (log(size) + Math.LN2)
  const excess = size + (size * size) / (1 + Math.sqrt(1 + size * size))
  return Math.sign(value) * (log(1 + excess) + sumError(1, excess) / (1 + excess))
}
