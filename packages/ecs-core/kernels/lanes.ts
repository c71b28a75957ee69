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

/** Starts to bring a cache line in, so that other work can overlap the wait. */
export function prefetch(address: usize): void {
  load<u8>(address)
}

/** For a pass over blocks: fetches a bitset for 64 blocks at once. The processor does not foresee so slow a stride. */
export function prefetchBits(bits: usize, block: usize, end: usize): void {
  if (block % 64 !== 0) return
  for (const last = min(end, block + 64); block < last; block += 4) prefetch(bits + block * BLOCK_BITS)
}
