export const FAR: f32 = 1e30

// WebAssembly's own scalar min and max spend several instructions on NaN and on the sign of zero.
export function lesser(left: f32, right: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(left), f32x4.splat(right)), 0)
}

export function greater(left: f32, right: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(left), f32x4.splat(right)), 0)
}

export function length(x: f32, z: f32): f32 {
  return sqrt<f32>(x * x + z * z)
}

/** Rounds down lanes that are within four million of zero. */
export function floors(lanes: v128): v128 {
  const magic = f32x4.splat(12582912)
  return i32x4.sub(f32x4.add(f32x4.floor(lanes), magic), magic)
}

export function dots(leftX: v128, leftZ: v128, rightX: v128, rightZ: v128): v128 {
  return f32x4.add(f32x4.mul(leftX, rightX), f32x4.mul(leftZ, rightZ))
}

export function crosses(leftX: v128, leftZ: v128, rightX: v128, rightZ: v128): v128 {
  return f32x4.sub(f32x4.mul(leftX, rightZ), f32x4.mul(leftZ, rightX))
}

export function sumOfLanes(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1))
  return f32x4.extract_lane(f32x4.add(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)), 0)
}

export function leastOfLanes(lanes: v128): f32 {
  const pairs = f32x4.pmin(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1))
  return f32x4.extract_lane(f32x4.pmin(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)), 0)
}

/** A mask over the first `count` lanes. */
export function firstLanes(count: i32): v128 {
  return i32x4.gt_s(i32x4.splat(count), i32x4(0, 1, 2, 3))
}

/** 32 well-mixed bits from two numbers. */
export function scramble(first: u32, second: u32): u32 {
  let bits = first * 0x9e3779b1 + second
  bits = (bits ^ (bits >> 16)) * 0x21f0aaad
  bits = (bits ^ (bits >> 15)) * 0x735a2d97
  return bits ^ (bits >> 15)
}

/** The low 16 bits as a number between -1 and 1 that is never 0. */
export function signedFraction(bits: u32): f32 {
  return (<f32>(<i32>(<i16>bits)) + 0.5) * (<f32>1 / 32768)
}
