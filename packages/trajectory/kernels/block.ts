// Entities are sorted by trajectory a block of ids at a time, and moved a line at a time: the 16 whose floats share a
// cache line. A line's four vectors are written out, so that the processor has other work while one waits for a result.
import { BLOCK_BITS, BLOCK_FLOATS } from '../../ecs-core/kernels/lanes'

export { BLOCK, BLOCK_BITS, BLOCK_FLOATS, LINE_FLOATS } from '../../ecs-core/kernels/lanes'

// A bench is where a block of times is worked on. An address of `lanes` is a place in its first array.
export const SUM_X: usize = 0
export const SUM_Y: usize = BLOCK_FLOATS
/** Never written: what the first of several terms adds to. */
export const ZERO_SUMS: usize = 2 * BLOCK_FLOATS
/** The times, rounded to 32 bits. */
export const ROUNDED_TIMES: usize = 4 * BLOCK_FLOATS
/** What one step of a term hands to the next. */
export const LOCALS: usize = 5 * BLOCK_FLOATS
export const CELLS: usize = 6 * BLOCK_FLOATS

// One worker's scratch space starts with the bench for a block as it lies.
/** The bench for followers that were gathered. */
export const GATHERED: usize = 7 * BLOCK_FLOATS
export const GATHERED_TIMES: usize = 14 * BLOCK_FLOATS
/** Where each gathered follower's lanes are on the first bench. */
export const HOMES: usize = 16 * BLOCK_FLOATS
export const WAITING: usize = 17 * BLOCK_FLOATS
export const CHOSEN: usize = WAITING + BLOCK_BITS
/** One bitset for each placement: in the XY plane, in the XZ plane, and by the caller. */
export const PLACED: usize = CHOSEN + BLOCK_BITS
export const SCRATCH_BYTES: usize = 18 * BLOCK_FLOATS

/** Two pairs of 64-bit floats as four 32-bit ones. */
export function narrow(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2)
}

/** Whether any of some times is at or past a limit. Compared as unsigned integers, NaN and negative ones are. */
export function reaches(first: v128, second: v128, third: v128, fourth: v128, limit: v128): bool {
  return i32x4.bitmask(i32x4.ge_u(i32x4.max_u(i32x4.max_u(first, second), i32x4.max_u(third, fourth)), limit)) !== 0
}

/** Stores four displacements as sums, after adding those at `earlier` if `adds`, which is known when compiling. */
export function putSums(lanes: usize, earlier: usize, adds: bool, x: v128, y: v128): void {
  if (adds) {
    x = f32x4.add(v128.load(earlier, SUM_X), x)
    y = f32x4.add(v128.load(earlier, SUM_Y), y)
  }
  v128.store(lanes, x, SUM_X)
  v128.store(lanes, y, SUM_Y)
}
