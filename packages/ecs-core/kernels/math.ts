// Portable maths for kernels, without static data. In a hot loop, wrap a call in `inline.always(...)`.
// The 64-bit functions repeat src/base/math/trigonometry.ts operation for operation, and give the same bits.

const QUARTER_HIGH = 1.5707963109016418
const QUARTER_MIDDLE = 1.5893254712295857e-8
const QUARTER_LOW = 6.123233995736766e-17
const TURN: f64 = 2.0 * Math.PI
const LARGEST_EXACT_ANGLE = 2.0e8
const LARGEST_EXACT_DEGREES = 1.0e9
/** Adding this to a whole number leaves the number in the low bits of the sum. */
const INTO_LOW_BITS = 6755399441055744.0

/** `constant + variable * rest` on two 64-bit lanes: one step of a polynomial. */
function term64(constant: f64, variable: v128, rest: v128): v128 {
  return f64x2.add(f64x2.splat(constant), f64x2.mul(variable, rest))
}

function term32(constant: f32, variable: v128, rest: v128): v128 {
  return f32x4.add(f32x4.splat(constant), f32x4.mul(variable, rest))
}

/** The sine of two angles within an eighth of a turn of 0. */
export function smallSinF64x2(rest: v128): v128 {
  const square = f64x2.mul(rest, rest)
  let sine = term64(-2.5051131474663988e-8, square, f64x2.splat(1.5918101877910613e-10))
  sine = term64(2.7557316100836803e-6, square, sine)
  sine = term64(-0.00019841269836755419, square, sine)
  sine = term64(0.008333333333330946, square, sine)
  sine = term64(-0.16666666666666666, square, sine)
  return f64x2.add(rest, f64x2.mul(f64x2.mul(rest, square), sine))
}

/** The sine of `quarters` quarter turns plus a small angle. */
function sinAfter(quarters: v128, rest: v128): v128 {
  const square = f64x2.mul(rest, rest)
  const sine = inline.always(smallSinF64x2(rest))
  let cosine = term64(2.0876146029590015e-9, square, f64x2.splat(-1.1382614811253895e-11))
  cosine = term64(-2.755731727061801e-7, square, cosine)
  cosine = term64(2.480158729876363e-5, square, cosine)
  cosine = term64(-0.0013888888888887395, square, cosine)
  cosine = term64(0.041666666666666664, square, cosine)
  cosine = f64x2.sub(f64x2.splat(0.5), f64x2.mul(square, cosine))
  cosine = f64x2.sub(f64x2.splat(1), f64x2.mul(square, cosine))
  const count = f64x2.add(quarters, f64x2.splat(INTO_LOW_BITS))
  const value = v128.bitselect(cosine, sine, i64x2.shr_s(i64x2.shl(count, 63), 63))
  return v128.bitselect(f64x2.sub(f64x2.splat(0), value), value, i64x2.shr_s(i64x2.shl(count, 62), 63))
}

function foldLane(angle: f64, limit: f64, turn: f64): f64 {
  return abs(angle) > limit ? angle % turn : angle
}

function fold(angles: v128, limit: f64, turn: f64): v128 {
  if (!v128.any_true(f64x2.gt(f64x2.abs(angles), f64x2.splat(limit)))) return angles
  return f64x2(
    foldLane(f64x2.extract_lane(angles, 0), limit, turn),
    foldLane(f64x2.extract_lane(angles, 1), limit, turn),
  )
}

function shiftedSin(radians: v128, extraQuarters: f64): v128 {
  const angle = inline.always(fold(radians, LARGEST_EXACT_ANGLE, TURN))
  const quarters = f64x2.floor(term64(0.5, angle, f64x2.splat(2.0 / Math.PI)))
  let rest = f64x2.sub(angle, f64x2.mul(quarters, f64x2.splat(QUARTER_HIGH)))
  rest = f64x2.sub(rest, f64x2.mul(quarters, f64x2.splat(QUARTER_MIDDLE)))
  rest = f64x2.sub(rest, f64x2.mul(quarters, f64x2.splat(QUARTER_LOW)))
  return inline.always(sinAfter(f64x2.add(quarters, f64x2.splat(extraQuarters)), rest))
}

function shiftedSinDegrees(angle: v128, extraQuarters: f64): v128 {
  const quarters = f64x2.floor(f64x2.add(f64x2.div(angle, f64x2.splat(90)), f64x2.splat(0.5)))
  const rest = f64x2.mul(f64x2.sub(angle, f64x2.mul(quarters, f64x2.splat(90))), f64x2.splat(Math.PI / 180.0))
  return inline.always(sinAfter(f64x2.add(quarters, f64x2.splat(extraQuarters)), rest))
}

function keepZeros(angles: v128, sines: v128): v128 {
  return v128.bitselect(angles, sines, f64x2.eq(angles, f64x2.splat(0)))
}

/** `math.sin` of two 64-bit lanes. */
export function sinF64x2(radians: v128): v128 {
  return keepZeros(radians, inline.always(shiftedSin(radians, 0)))
}

/** `math.cos` of two 64-bit lanes. */
export function cosF64x2(radians: v128): v128 {
  return inline.always(shiftedSin(radians, 1))
}

/** Stores the cosine and sine of one angle in degrees at `to`, then those of the other. They share most of the work. */
export function storeDirections(degrees: v128, to: usize): void {
  const angles = inline.always(fold(degrees, LARGEST_EXACT_DEGREES, 360))
  const cosines = inline.always(shiftedSinDegrees(angles, 1))
  const sines = inline.always(shiftedSinDegrees(angles, 0))
  v128.store(to, v128.shuffle<f64>(cosines, sines, 0, 2))
  v128.store(to, v128.shuffle<f64>(cosines, sines, 1, 3), 16)
}

/** `math.sin`. */
export function sinF64(radians: f64): f64 {
  return f64x2.extract_lane(sinF64x2(f64x2.splat(radians)), 0)
}

/** `math.cos`. */
export function cosF64(radians: f64): f64 {
  return f64x2.extract_lane(cosF64x2(f64x2.splat(radians)), 0)
}

/** The sine of an angle within a quarter turn of zero, in turns. */
function sinOfAcuteTurns(turns: v128): v128 {
  const square = f32x4.mul(turns, turns)
  let series = term32(-76.5812845, square, f32x4.splat(39.760722))
  series = term32(81.6024807, square, series)
  series = term32(-41.3416807, square, series)
  return f32x4.mul(turns, term32(6.2831855, square, series))
}

/** The sines of four angles in turns, within 3e-7. Exact at quarter turns. */
export function sinTurnsF32x4(turns: v128): v128 {
  const halves = f32x4.nearest(f32x4.add(turns, turns))
  const rest = f32x4.sub(turns, f32x4.mul(halves, f32x4.splat(0.5)))
  const whole = f32x4.nearest(turns)
  const flipped = f32x4.ne(halves, f32x4.add(whole, whole))
  return inline.always(sinOfAcuteTurns(v128.xor(rest, i32x4.shl(flipped, 31))))
}

/** The cosines of four angles in turns, within 3e-7. Exact at quarter turns. */
export function cosTurnsF32x4(turns: v128): v128 {
  const fromWhole = f32x4.abs(f32x4.sub(turns, f32x4.nearest(turns)))
  return inline.always(sinOfAcuteTurns(f32x4.sub(f32x4.splat(0.25), fromWhole)))
}

/** The sines of four angles in radians, within 3e-7 plus 1e-7 of the angle. */
export function sinF32x4(radians: v128): v128 {
  return inline.always(sinTurnsF32x4(f32x4.mul(radians, f32x4.splat(<f32>(1.0 / TURN)))))
}

/** The cosines of four angles in radians, within 3e-7 plus 1e-7 of the angle. */
export function cosF32x4(radians: v128): v128 {
  return inline.always(cosTurnsF32x4(f32x4.mul(radians, f32x4.splat(<f32>(1.0 / TURN)))))
}

/** e to four powers, within 2e-7 of the result. 0 below -87 and infinite above 88.3: subnormal numbers are slow. */
export function expF32x4(powers: v128): v128 {
  const clamped = f32x4.pmin(f32x4.pmax(powers, f32x4.splat(-87)), f32x4.splat(89))
  // Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
  const shifted = term32(12582912, clamped, f32x4.splat(<f32>Math.LOG2E))
  const doublings = f32x4.sub(shifted, f32x4.splat(12582912))
  let rest = f32x4.sub(clamped, f32x4.mul(doublings, f32x4.splat(0.693115234375)))
  rest = f32x4.sub(rest, f32x4.mul(doublings, f32x4.splat(<f32>(Math.LN2 - 0.693115234375))))
  let series = term32(0.008363197, rest, f32x4.splat(0.001393368))
  series = term32(0.5, rest, term32(0.16666577, rest, term32(0.041666465, rest, series)))
  const scale = i32x4.shl(i32x4.add(shifted, i32x4.splat(127)), 23)
  const result = f32x4.mul(term32(1, rest, term32(1, rest, series)), scale)
  return v128.andnot(result, f32x4.lt(powers, f32x4.splat(-87)))
}

/** The angles in radians from the +X axis to four finite points, within 4e-7. */
export function atan2F32x4(y: v128, x: v128): v128 {
  const rise = f32x4.abs(y)
  const run = f32x4.abs(x)
  const atOrigin = f32x4.eq(f32x4.add(rise, run), f32x4.splat(0))
  const slope = v128.andnot(f32x4.div(f32x4.pmin(rise, run), f32x4.pmax(run, rise)), atOrigin)
  const one = f32x4.splat(1)
  const nearDiagonal = f32x4.gt(slope, f32x4.splat(<f32>(Math.SQRT2 - 1.0)))
  const rest = v128.bitselect(f32x4.div(f32x4.sub(slope, one), f32x4.add(slope, one)), slope, nearDiagonal)
  const square = f32x4.mul(rest, rest)
  let series = term32(-0.14026478, square, f32x4.splat(0.085294546))
  series = term32(-0.33333288, square, term32(0.1999139, square, series))
  let angle = f32x4.add(rest, f32x4.mul(f32x4.mul(rest, square), series))
  angle = f32x4.add(angle, v128.and(nearDiagonal, f32x4.splat(Mathf.PI / 4)))
  angle = v128.bitselect(f32x4.sub(f32x4.splat(Mathf.PI / 2), angle), angle, f32x4.gt(rise, run))
  angle = v128.bitselect(f32x4.sub(f32x4.splat(Mathf.PI), angle), angle, i32x4.shr_s(x, 31))
  return v128.or(angle, v128.and(y, f32x4.splat(-0.0)))
}
