const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8))
const EXPONENT_BIAS = 1023
const SMALLEST_NORMAL = 2.2250738585072014e-308
const TWO_TO_54 = 18014398509481984
const HALVING_FACTOR = 134217729

function listPowersOfTwo(): Float64Array {
  const powers = new Float64Array(2 * EXPONENT_BIAS + 1)
  for (let at = 1, power = SMALLEST_NORMAL; at < powers.length; at++, power *= 2) powers[at] = power
  return powers
}

// Looking one up is faster than putting it together from two words.
const POWERS_OF_TWO = /* @__PURE__ */ listPowersOfTwo()

function powerOfTwo(exponent: number): number {
  return POWERS_OF_TWO[exponent + EXPONENT_BIAS]
}

/** `value` times two to the `exponent`, which may be up to twice as far from 0 as a number's own. */
export function timesPowerOfTwo(value: number, exponent: number): number {
  if (exponent > -EXPONENT_BIAS && exponent <= EXPONENT_BIAS) return value * powerOfTwo(exponent)
  const half = exponent >> 1
  return value * powerOfTwo(half) * powerOfTwo(exponent - half)
}

/** The exponent of the power of two that is within a factor of √2 of a positive, finite number. */
export function nearestExponent(value: number): number {
  const tiny = value < SMALLEST_NORMAL
  bits.setFloat64(0, tiny ? value * TWO_TO_54 : value)
  // The sum carries into the exponent when the fraction is above √2.
  return ((bits.getUint32(0) + 0x95f62) >>> 20) - EXPONENT_BIAS - (tiny ? 54 : 0)
}

/** What rounding took from `left + right`. */
export function sumError(left: number, right: number): number {
  const sum = left + right
  const rightShare = sum - left
  return left - (sum - rightShare) + (right - rightShare)
}

function upperHalf(value: number): number {
  const spread = value * HALVING_FACTOR
  return spread - (spread - value)
}

/** What rounding took from `left * right`, by Dekker's method. */
export function productError(left: number, right: number): number {
  const leftHigh = upperHalf(left)
  const rightHigh = upperHalf(right)
  const leftLow = left - leftHigh
  const rightLow = right - rightHigh
  return leftHigh * rightHigh - left * right + leftHigh * rightLow + leftLow * rightHigh + leftLow * rightLow
}
