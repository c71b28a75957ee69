// Reading one entity's row as it is drawn, between the last two ticks.

/** The columns that place and colour entities. */
@unmanaged
export class Poses {
  x: usize
  y: usize
  z: usize
  beforeX: usize
  beforeY: usize
  beforeZ: usize
  turnX: usize
  turnY: usize
  turnZ: usize
  turnW: usize
  turnBeforeX: usize
  turnBeforeY: usize
  turnBeforeZ: usize
  turnBeforeW: usize
  scaleX: usize
  scaleY: usize
  scaleZ: usize
  size: usize
  color: usize
  /** Bitsets: who has a Rotation, and a Scale. */
  turned: usize
  scaled: usize
  fraction: f32 = 0
}

export function isSet(bits: usize, id: u32): bool {
  return ((load<u32>(bits + ((id >> 5) << 2)) >> id) & 1) !== 0
}

export function vector3(x: usize, y: usize, z: usize, row: usize): v128 {
  return v128.load32_lane(z + row, v128.load32_lane(y + row, v128.load32_zero(x + row), 1), 2)
}

/** The dot product, in every lane. */
export function dot(left: v128, right: v128): v128 {
  const products = f32x4.mul(left, right)
  const pairs = f32x4.add(products, v128.shuffle<f32>(products, products, 1, 0, 3, 2))
  return f32x4.add(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1))
}

/** The last tick's move. */
export function travelOf(poses: Poses, id: u32): v128 {
  const row = (<usize>id) << 2
  return f32x4.sub(vector3(poses.x, poses.y, poses.z, row), vector3(poses.beforeX, poses.beforeY, poses.beforeZ, row))
}

/** The last lane is 0. */
export function positionOf(poses: Poses, id: u32): v128 {
  const row = (<usize>id) << 2
  const now = vector3(poses.x, poses.y, poses.z, row)
  const before = vector3(poses.beforeX, poses.beforeY, poses.beforeZ, row)
  return f32x4.add(before, f32x4.mul(f32x4.sub(now, before), f32x4.splat(poses.fraction)))
}

/** Size times scale. The last lane is 0. */
export function extentOf(poses: Poses, id: u32): v128 {
  const row = (<usize>id) << 2
  const scale = isSet(poses.scaled, id) ? vector3(poses.scaleX, poses.scaleY, poses.scaleZ, row) : f32x4(1, 1, 1, 0)
  return f32x4.mul(scale, v128.load32_splat(poses.size + row))
}

/** A quaternion that is not quite of unit length. */
export function rotationOf(poses: Poses, id: u32): v128 {
  if (!isSet(poses.turned, id)) return f32x4(0, 0, 0, 1)
  const row = (<usize>id) << 2
  const now = v128.load32_lane(poses.turnW + row, vector3(poses.turnX, poses.turnY, poses.turnZ, row), 3)
  const axis = vector3(poses.turnBeforeX, poses.turnBeforeY, poses.turnBeforeZ, row)
  const before = v128.load32_lane(poses.turnBeforeW + row, axis, 3)
  const shorterWay = v128.xor(before, v128.and(dot(before, now), f32x4.splat(-0)))
  return f32x4.add(shorterWay, f32x4.mul(f32x4.sub(now, shorterWay), f32x4.splat(poses.fraction)))
}

/** A position with the colour, as a whole number, in its last lane. */
export function withColor(position: v128, color: u32): v128 {
  return f32x4.replace_lane(position, 3, <f32>(<i32>(color & 0xffffff)))
}
