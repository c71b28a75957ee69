// Sine and cosine of four angles at once. Angles are in turns, so that whole turns come off exactly.
// Both come from the half angle, which stays within a quarter turn and needs no folding.

// Chebyshev fits in the square of the angle, good to the last bit or two of a 32-bit float.
const S0: f32 = 4.44288292
const S1: f32 = -7.30824568
const S2: f32 = 3.60635403
const S3: f32 = -0.846110414
const S4: f32 = 0.109822044
const C0: f32 = Mathf.SQRT2
const C1: f32 = -6.97885091
const C2: f32 = 5.73945958
const C3: f32 = -1.88355282
const C4: f32 = 0.310677863

function horner(square: v128, higher: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(square, higher), f32x4.splat(coefficient))
}

/** The square root of 2 times the sine of half an angle from -0.5 to 0.5. Its square is 1 minus the cosine of the angle. */
export function halfSine(turns: v128): v128 {
  const square = f32x4.mul(turns, turns)
  const high = horner(square, horner(square, f32x4.splat(S4), S3), S2)
  return f32x4.mul(turns, horner(square, horner(square, high, S1), S0))
}

/** The square root of 2 times the cosine of half such an angle. Times `halfSine`, it is the sine of the angle. */
export function halfCosine(turns: v128): v128 {
  const square = f32x4.mul(turns, turns)
  const high = horner(square, horner(square, f32x4.splat(C4), C3), C2)
  return horner(square, horner(square, high, C1), C0)
}
