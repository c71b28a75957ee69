// The functions of `math`, in the language that this package compiles. They are written out wherever they are called.
// Those without a suffix repeat the core's base/math operation for operation, and a test holds them to the same bits.
// Those that end in 32 take singles. Only a function's own text is compiled, so constants cannot be named outside one.
import { nearest } from '../ir/simplify.ts'

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8))

function exponentOf(value: number): number {
  bits.setFloat64(0, value)
  return (bits.getUint32(0) >>> 20) - 1023
}

/** What is not compiled from its text: see intrinsics in math.ts. These bodies only say what each does. */
const primitives = {
  nearest,
  /** `Math.trunc`, but it leaves a single one. */
  whole: Math.trunc,
  fmod: (a: number, b: number): number => a % b,
  copySign: (size: number, signed: number): number => Math.abs(size) * (signed < 0 || Object.is(signed, -0) ? -1 : 1),
  /** Of a small whole number. */
  lowBits: (whole: number): number => whole | 0,
  /** Of two singles, the second a whole number from 2²³ up to 2²⁴. */
  negateIfOdd: (value: number, whole: number): number => (whole % 2 === 0 ? value : -value),
  /** Of a whole number that gives a normal result. */
  powerOfTwo: (exponent: number): number => 2 ** exponent,
  /** Of a positive, normal number. */
  exponentOf,
  mantissaOf: (value: number): number => value / 2 ** exponentOf(value),
  /** These two change how wide later operations are. */
  single: Math.fround,
  double: (value: number): number => value,
}

export const library = {
  ...primitives,

  sumError(left: number, right: number): number {
    const sum = left + right
    const rightShare = sum - left
    return left - (sum - rightShare) + (right - rightShare)
  },
  productError(left: number, right: number): number {
    const leftHigh = left * 134217729 - (left * 134217729 - left)
    const rightHigh = right * 134217729 - (right * 134217729 - right)
    const leftLow = left - leftHigh
    const rightLow = right - rightHigh
    return leftHigh * rightHigh - left * right + leftHigh * rightLow + leftLow * rightHigh + leftLow * rightLow
  },

  /** `a % b`. The rounded quotient may be 1 too large, and what is left is exact either way. */
  remainder(a: number, b: number): number {
    const size = Math.abs(a)
    const divisor = Math.abs(b)
    if (size < divisor) return a
    const quotient = Math.trunc(size / divisor)
    let rest = size - quotient * divisor
    if (Math.trunc(divisor) < divisor || size >= 4e15) {
      rest -= this.productError(quotient, divisor)
      // Not for 0 or NaN, which lanes that have left a loop often hold, and which give NaN as it is.
      if (divisor > 0 && (quotient >= 4e15 || size >= 1e250 || divisor <= 1e-250)) rest = this.fmod(size, divisor)
    }
    return this.copySign(rest < 0 ? rest + divisor : rest, a)
  },
  remainder32(a: number, b: number): number {
    if (Math.abs(a) < Math.abs(b)) return a
    const size = this.double(Math.abs(a))
    const divisor = this.double(Math.abs(b))
    const quotient = Math.trunc(size / divisor)
    let rest = size - quotient * divisor
    if (quotient >= 2e8 && divisor > 0) rest = this.fmod(size, divisor)
    return this.copySign(this.single(rest), a)
  },
  /** For a power of two from 1 up, with which nothing is rounded. */
  binaryRemainder(a: number, b: number): number {
    return this.copySign(a - this.whole(a * (1 / b)) * b, a)
  },
  /** The shortest way round an axis that wraps. */
  wrapped(offset: number, period: number): number {
    return offset - period * this.nearest(offset / period)
  },

  sinAfter(quarters: number, rest: number): number {
    const square = rest * rest
    let sine = 2.7557316100836803e-6 + square * (-2.5051131474663988e-8 + square * 1.5918101877910613e-10)
    sine = 0.008333333333330946 + square * (-0.00019841269836755419 + square * sine)
    sine = rest + rest * square * (-0.16666666666666666 + square * sine)
    let cosine = -2.755731727061801e-7 + square * (2.0876146029590015e-9 + square * -1.1382614811253895e-11)
    cosine = -0.0013888888888887395 + square * (2.480158729876363e-5 + square * cosine)
    cosine = 1 - square * (0.5 - square * (0.041666666666666664 + square * cosine))
    const value = quarters & 1 ? cosine : sine
    return quarters & 2 ? 0 - value : value
  },
  fold(angle: number, limit: number, turn: number): number {
    return Math.abs(angle) > limit ? this.fmod(angle, turn) : angle
  },
  shiftedSin(radians: number, extraQuarters: number): number {
    const angle = this.fold(radians, 2e8, 2 * Math.PI)
    const quarters = Math.floor(angle * (2 / Math.PI) + 0.5)
    const rest = angle - quarters * 1.5707963109016418 - quarters * 1.5893254712295857e-8
    return this.sinAfter(this.lowBits(quarters) + extraQuarters, rest - quarters * 6.123233995736766e-17)
  },
  shiftedSinDegrees(degrees: number, extraQuarters: number): number {
    const angle = this.fold(degrees, 1e9, 360)
    const quarters = Math.floor(angle / 90 + 0.5)
    return this.sinAfter(this.lowBits(quarters) + extraQuarters, (angle - quarters * 90) * (Math.PI / 180))
  },
  sin(radians: number): number {
    const sine = this.shiftedSin(radians, 0)
    return radians === 0 ? radians : sine
  },
  cos(radians: number): number {
    return this.shiftedSin(radians, 1)
  },
  tan(radians: number): number {
    return this.sin(radians) / this.cos(radians)
  },
  sinDegrees(degrees: number): number {
    const sine = this.shiftedSinDegrees(degrees, 0)
    return degrees === 0 ? degrees : sine
  },
  cosDegrees(degrees: number): number {
    return this.shiftedSinDegrees(degrees, 1)
  },

  fold32(radians: number): number {
    if (!(Math.abs(radians) > 2048)) return radians
    const turns = this.double(radians) / (2 * Math.PI)
    return this.single((turns - this.nearest(turns)) * (2 * Math.PI))
  },
  /** The nearest count of half turns, plus 1.5 × 2²³, which leaves it in the lowest bits. */
  halves32(angle: number): number {
    return angle * (1 / Math.PI) + 12582912
  },
  /** What is left after them. The first part of π has so few bits that its product is exact. */
  rest32(angle: number): number {
    const halves = this.halves32(angle) - 12582912
    return angle - halves * 3.140625 - halves * (Math.PI - 3.140625)
  },
  // The polynomials interpolate at Chebyshev nodes within a quarter turn. Neither exceeds 1 there.
  sin32(radians: number): number {
    const angle = this.fold32(radians)
    const rest = this.rest32(angle)
    const square = rest * rest
    const high = -0.000198410853 + square * 0.00000275364005 + square * square * -2.40787283e-8
    const series = -0.166666672 + square * 0.00833333284 + square * square * high
    return this.negateIfOdd(rest + rest * square * series, this.halves32(angle))
  },
  cos32(radians: number): number {
    const angle = this.fold32(radians)
    const square = this.rest32(angle) * this.rest32(angle)
    const high = -0.00138886506 + square * 0.0000247744974 + square * square * -2.62956291e-7
    const series = -0.5 + square * 0.0416666605 + square * square * high
    return this.negateIfOdd(1 + square * series, this.halves32(angle))
  },

  atanOfPositive(steepness: number): number {
    const isFlat = steepness <= 0.5
    const isMiddling = steepness <= 2
    const slope =
      (isFlat ? steepness : isMiddling ? steepness - 1 : 1) / (isFlat ? 1 : isMiddling ? steepness + 1 : steepness)
    const square = slope * slope
    const fourth = square * square
    let even = -0.05240323840202793 + fourth * (-0.03809129043446423 + fourth * -0.009240823931349439)
    even = -0.09090908631869019 + fourth * (-0.06666439433808746 + fourth * even)
    even = -0.3333333333333333 + fourth * (-0.14285714285603243 + fourth * even)
    let odd = 0.05879613966152498 + fourth * (0.04628960510483704 + fourth * 0.025044133344551665)
    odd = 0.1999999999999951 + fourth * (0.11111111101218353 + fourth * (0.07692294974053462 + fourth * odd))
    const angle = slope + slope * square * (even + square * odd)
    const piLow = 1.2246467991473532e-16
    return isFlat ? angle : isMiddling ? Math.PI / 4 + (angle + piLow / 4) : Math.PI / 2 - (angle - piLow / 2)
  },
  atan(slope: number): number {
    return this.copySign(this.atanOfPositive(Math.abs(slope)), slope)
  },
  atan2(y: number, x: number): number {
    const rise = Math.abs(y)
    const run = Math.abs(x)
    const acute = this.atanOfPositive(rise === run ? Math.sign(rise) : rise / run)
    return this.copySign(this.copySign(1, x) < 0 ? Math.PI - (acute - 1.2246467991473532e-16) : acute, y)
  },
  asin(value: number): number {
    return this.atan(value / Math.sqrt(Math.abs(value) < 0.5 ? 1 - value * value : (1 - value) * (1 + value)))
  },
  acos(value: number): number {
    return 2 * this.atanOfPositive(Math.sqrt((1 - value) / (1 + value)))
  },

  atan232(y: number, x: number): number {
    const rise = Math.abs(y)
    const run = Math.abs(x)
    const isSteep = rise > run
    const ratio = (isSteep ? run : rise) / (isSteep ? rise : run)
    const slope = rise === run ? this.single(rise > 0 ? 1 : 0) : ratio
    const isNearDiagonal = slope > Math.SQRT2 - 1
    const rest = isNearDiagonal ? (slope - 1) / (slope + 1) : slope
    const square = rest * rest
    const series = -0.33333288 + square * (0.1999139 + square * (-0.14026478 + square * 0.085294546))
    let angle = rest + rest * square * series + (isNearDiagonal ? Math.PI / 4 : 0)
    if (isSteep) angle = Math.PI / 2 - angle
    return this.copySign(this.copySign(1, x) < 0 ? Math.PI - angle : angle, y)
  },
  atan32(slope: number): number {
    return this.atan232(slope, this.single(1))
  },
  asin32(value: number): number {
    return this.atan232(value, Math.sqrt((1 - value) * (1 + value)))
  },
  acos32(value: number): number {
    return this.atan232(Math.sqrt((1 - value) * (1 + value)), value)
  },

  correctedExp(power: number, correction: number): number {
    const doublings = Math.floor(power * Math.LOG2E + 0.5)
    const restHigh = power - doublings * 0.6931471805592082
    const restLow = correction - doublings * 7.371002565167799e-13
    const rest = restHigh + restLow
    const square = rest * rest
    let even = 2.4801587336499025e-5 + square * (2.755726321849137e-7 + square * 2.0918160101597142e-9)
    even = 0.5 + square * (0.04166666666666668 + square * (0.0013888888888879054 + square * even))
    let odd = 0.0001984126987487566 + square * (2.7557255330683724e-6 + square * 2.5105245845597674e-8)
    odd = 0.1666666666666667 + square * (0.008333333333326119 + square * odd)
    const head = 1 + restHigh
    const value = head + (1 - head + restHigh + restLow + square * (even + rest * odd))
    const half = Math.floor(doublings * 0.5)
    const result = value * this.powerOfTwo(half) * this.powerOfTwo(doublings - half)
    return power > 710 ? Infinity : power < -746 ? 0 : result
  },
  exp(power: number): number {
    return this.correctedExp(power, 0)
  },
  exp32(power: number): number {
    const clamped = Math.min(Math.max(power, -104), 89)
    const doublings = this.nearest(clamped * Math.LOG2E)
    const rest = clamped - doublings * 0.693115234375 - doublings * (Math.LN2 - 0.693115234375)
    const series = 0.16666577 + rest * (0.041666465 + rest * (0.008363197 + rest * 0.001393368))
    const half = this.nearest(doublings * 0.5)
    return (1 + rest * (1 + rest * (0.5 + rest * series))) * this.powerOfTwo(half) * this.powerOfTwo(doublings - half)
  },

  normalised(value: number): number {
    return value < 2.2250738585072014e-308 ? value * 18014398509481984 : value
  },
  /** A positive number is `1 + excess` times two to the `doublings`, with the first within a factor of √2 of 1. */
  doublings(value: number): number {
    const normal = this.normalised(value)
    const carry = this.mantissaOf(normal) >= 1 + 0x6a09e / 0x100000 ? 1 : 0
    return this.exponentOf(normal) + carry - (value < 2.2250738585072014e-308 ? 54 : 0)
  },
  excess(value: number): number {
    const mantissa = this.mantissaOf(this.normalised(value))
    return (mantissa >= 1 + 0x6a09e / 0x100000 ? mantissa * 0.5 : mantissa) - 1
  },
  logSeriesTail(square: number): number {
    const fourth = square * square
    const even = 0.4 + fourth * (0.2222222222164651 + fourth * (0.1538459474614216 + fourth * 0.11705932168267183))
    const odd = 0.181818183374632 + fourth * (0.13334816240995487 + fourth * 0.11726313747556957)
    return square * (even + square * (0.2857142857142938 + fourth * odd))
  },
  log(value: number): number {
    const doublings = this.doublings(value)
    const excess = this.excess(value)
    const ratio = excess / (2 + excess)
    const square = ratio * ratio
    const shortfall = ratio * (excess - square * (2 / 3 + this.logSeriesTail(square)))
    const result = doublings * 0.6931471805592082 + (excess - (shortfall - doublings * 7.371002565167799e-13))
    return value > 0 && value < Infinity ? result : value === 0 ? -Infinity : value > 0 ? value : Number.NaN
  },
  log32(value: number): number {
    const isTiny = value < 1e-30
    const normal = isTiny ? value * 4294967296 : value
    const mantissa = this.mantissaOf(normal)
    const isHigh = mantissa > Math.SQRT2
    const doublings = this.exponentOf(normal) + (isHigh ? 1 : 0) - (isTiny ? 32 : 0)
    const excess = (isHigh ? mantissa * 0.5 : mantissa) - 1
    const ratio = excess / (2 + excess)
    const square = ratio * ratio
    const shortfall = ratio * (excess - square * (2 / 3 + square * (2 / 5 + square * (2 / 7 + square * (2 / 9)))))
    const result = doublings * 0.693115234375 + (excess - (shortfall - doublings * (Math.LN2 - 0.693115234375)))
    return value > 0 && value < Infinity ? result : value === 0 ? this.single(-Infinity) : Math.sqrt(value)
  },

  powOfPositive(base: number, exponent: number): number {
    const doublings = this.doublings(base)
    const excess = this.excess(base)
    const divisor = 2 + excess
    const ratio = excess / divisor
    const ratioLow =
      (excess - ratio * divisor - this.productError(ratio, divisor) - ratio * this.sumError(2, excess)) / divisor
    const square = ratio * ratio
    const cube = square * ratio
    const cubeLow = this.productError(square, ratio) + this.productError(ratio, ratio) * ratio
    const second = cube * (2 / 3)
    const secondLow = this.productError(cube, 2 / 3) + cubeLow * (2 / 3) + cube * 3.700743415417188e-17
    const series = 2 * ratio + second
    const seriesLow = this.sumError(2 * ratio, second) + secondLow + (2 * ratioLow) / (1 - square)
    const whole = doublings * 0.6931471805592082
    const head = whole + series
    const tail =
      this.sumError(whole, series) + seriesLow + doublings * 7.371002565167799e-13 + cube * this.logSeriesTail(square)
    const logarithm = head + tail
    const correction = this.productError(logarithm, exponent) + this.sumError(head, tail) * exponent
    return this.correctedExp(logarithm * exponent, correction)
  },
  /** Gives a power of a base's size the sign and the special cases of `Math.pow`. */
  finishPow(base: number, exponent: number, power: number): number {
    const size = Math.abs(base)
    const isExtreme = size === 0 || size === Infinity
    const magnitude = size === 1 ? 1 : isExtreme ? (size > 1 === exponent > 0 ? Infinity : 0) : power
    if (exponent === 0) return 1
    if (Number.isNaN(base) || Number.isNaN(exponent) || (size === 1 && !Number.isFinite(exponent))) return Number.NaN
    if (this.copySign(1, base) > 0 || !Number.isFinite(exponent)) return magnitude
    if (Number.isInteger(exponent)) return Number.isInteger(exponent * 0.5) ? magnitude : -magnitude
    return isExtreme ? magnitude : Number.NaN
  },
  pow(base: number, exponent: number): number {
    return exponent === 2 ? base * base : this.finishPow(base, exponent, this.powOfPositive(Math.abs(base), exponent))
  },
  /** With 29 bits to spare, the logarithm needs no correction. */
  pow32(base: number, exponent: number): number {
    if (exponent === 2) return base * base
    if (exponent === 3) return this.single(this.double(base) * this.double(base) * this.double(base))
    if (exponent === 0.5) return base === -Infinity ? -base : Math.sqrt(base + 0)
    const power = this.single(this.exp(this.log(this.double(Math.abs(base))) * this.double(exponent)))
    return this.single(this.finishPow(base, exponent, power))
  },

  hypot(x: number, y: number, z: number): number {
    const squared = x * x + y * y + z * z
    if (squared > 1e-280 && squared < Infinity) return Math.sqrt(squared)
    if (Math.abs(x) === Infinity || Math.abs(y) === Infinity || Math.abs(z) === Infinity) return Infinity
    const scale = this.powerOfTwo(Math.abs(x) + Math.abs(y) + Math.abs(z) > 1 ? -600 : 600)
    return Math.sqrt(x * scale * (x * scale) + y * scale * (y * scale) + z * scale * (z * scale)) / scale
  },
  hypot32(x: number, y: number, z: number): number {
    const squared = x * x + y * y + z * z
    if (squared > 1e-30 && squared < Infinity) return Math.sqrt(squared)
    if (Math.abs(x) === Infinity || Math.abs(y) === Infinity || Math.abs(z) === Infinity) return this.single(Infinity)
    return this.single(
      Math.sqrt(this.double(x) * this.double(x) + this.double(y) * this.double(y) + this.double(z) * this.double(z)),
    )
  },

  asinh(value: number): number {
    const size = Math.abs(value)
    const excess = size + (size * size) / (1 + Math.sqrt(1 + size * size))
    const logarithm = this.log(size > 1e9 ? size : 1 + excess)
    const result = logarithm + (size > 1e9 ? Math.LN2 : this.sumError(1, excess) / (1 + excess))
    return size < 1e-9 ? value : Math.sign(value) * result
  },
}
