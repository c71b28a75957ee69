// When a moving point first meets a box with rounded corners that is centred on the origin.

/** The point is in the shape before it moves. */
export const INSIDE: f64 = -1
export const MISS: f64 = 2

function contains(x: f64, y: f64, halfWidth: f64, halfHeight: f64, radius: f64): bool {
  const beyondX = abs(x) > halfWidth ? abs(x) - halfWidth : 0
  const beyondY = abs(y) > halfHeight ? abs(y) - halfHeight : 0
  return beyondX * beyondX + beyondY * beyondY <= radius * radius
}

export function enterCircle(x: f64, y: f64, stepX: f64, stepY: f64, radius: f64): f64 {
  const excess = x * x + y * y - radius * radius
  if (excess <= 0) return INSIDE
  const approach = -(x * stepX + y * stepY)
  if (!(excess <= 2 * approach)) return MISS
  const discriminant = approach * approach - excess * (stepX * stepX + stepY * stepY)
  if (discriminant < 0) return MISS
  const fraction = excess / (approach + sqrt(discriminant))
  return fraction <= 1 ? fraction : MISS
}

/** When a coordinate gets within `half` of 0. */
function enterSlab(at: f64, step: f64, half: f64): f64 {
  if (abs(at) <= half) return 0
  return at * step < 0 ? (abs(at) - half) / abs(step) : MISS
}

function leaveSlab(at: f64, step: f64, half: f64): f64 {
  return step === 0 ? MISS : (copysign(half, step) - at) / step
}

/** The share of the step after which the point enters: from 0 to 1, `INSIDE` or `MISS`. */
export function enterRoundedBox(
  x: f64,
  y: f64,
  stepX: f64,
  stepY: f64,
  halfWidth: f64,
  halfHeight: f64,
  radius: f64,
): f64 {
  if (contains(x, y, halfWidth, halfHeight, radius)) return INSIDE
  const outerX = halfWidth + radius
  const outerY = halfHeight + radius
  const fraction = max(enterSlab(x, stepX, outerX), enterSlab(y, stepY, outerY))
  if (!(fraction <= 1 && fraction <= min(leaveSlab(x, stepX, outerX), leaveSlab(y, stepY, outerY)))) return MISS
  const entryX = x + stepX * fraction
  const entryY = y + stepY * fraction
  if (radius === 0 || abs(entryX) < halfWidth || abs(entryY) < halfHeight) return fraction
  // From a corner of the outer box, the only way in is through that corner's circle.
  return enterCircle(x - copysign(halfWidth, entryX), y - copysign(halfHeight, entryY), stepX, stepY, radius)
}
