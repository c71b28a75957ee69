// A pass over many entities takes a block of ids at a time. These are a block's bytes in a bitset and in a column.
export const BLOCK: usize = 128
export const BLOCK_BITS: usize = BLOCK / 8
export const BLOCK_FLOATS: usize = BLOCK * 4
/** The bytes of the 16 floats that share a cache line. */
export const LINE_FLOATS: usize = 64

/** The low four bits of `bits` as a mask over four 32-bit lanes. */
export function laneMask(bits: u32): v128 {
  const lanes = i32x4(1, 2, 4, 8)
  return i32x4.eq(v128.and(i32x4.splat(bits), lanes), lanes)
}

/** Entry `index` of a table of 32-bit arguments, as an address or count. */
export function argument(table: usize, index: i32): usize {
  return load<u32>(table + ((<usize>index) << 2))
}

/** Entry `index` of a table of 32-bit arguments, as a float. */
export function floatArgument(table: usize, index: i32): f32 {
  return load<f32>(table + ((<usize>index) << 2))
}

/** Starts to bring a line of the column at entry `index` into the cache, so that other work can overlap the wait. */
export function prefetch(table: usize, index: i32, offset: usize): void {
  load<u8>(argument(table, index) + offset)
}

/**
 * For a pass over blocks: fetches the bitset at entry `index` for 64 blocks at once. Its lines are needed too
 * seldom for the processor to foresee them.
 */
export function prefetchBits(table: usize, index: i32, block: usize, end: usize): void {
  if (block % 64 !== 0) return
  for (const last = min(end, block + 64); block < last; block += 4) prefetch(table, index, block * BLOCK_BITS)
}
