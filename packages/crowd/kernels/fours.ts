// Reads and writes the columns of four walkers at once. `rows` holds their offsets into a column of 32-bit numbers.
// `Width` is `v128` for rows that follow one another, and `f32` for any others.
import { Step, wordAt } from './records'

/** Four numbers of a list by place. Past the last walker, its number is repeated. */
export function fourFrom(step: Step, list: usize, first: i32): v128 {
  if (first + 4 <= step.count) return v128.load(list + ((<usize>first) << 2))
  const last = wordAt(list, step.count - 1)
  return i32x4(wordAt(list, first), wordAt(list, min(first + 1, step.count - 1)), last, last)
}

export function rowsFrom(step: Step, first: i32): v128 {
  return i32x4.shl(fourFrom(step, step.ids, first), 2)
}

export function areRun(rows: v128): bool {
  return i32x4.bitmask(i32x4.eq(i32x4.sub(rows, v128.shuffle<u32>(rows, rows, 0, 0, 0, 0)), i32x4(0, 4, 8, 12))) === 15
}

/** The bits of four walkers in a row, from `e` on, in a bitset. */
export function fourBits(bitset: usize, e: usize): i32 {
  return (<i32>load<u16>(bitset + (e >> 3)) >> <i32>(e & 7)) & 15
}

export function readFour<Width>(column: usize, rows: v128): v128 {
  const first = column + i32x4.extract_lane(rows, 0)
  if (isVector<Width>()) return v128.load(first)
  const two = v128.load32_lane(column + i32x4.extract_lane(rows, 1), v128.load32_zero(first), 1)
  const three = v128.load32_lane(column + i32x4.extract_lane(rows, 2), two, 2)
  return v128.load32_lane(column + i32x4.extract_lane(rows, 3), three, 3)
}

export function writeFour<Width>(column: usize, rows: v128, values: v128): void {
  if (isVector<Width>()) {
    v128.store(column + i32x4.extract_lane(rows, 0), values)
    return
  }
  v128.store32_lane(column + i32x4.extract_lane(rows, 0), values, 0)
  v128.store32_lane(column + i32x4.extract_lane(rows, 1), values, 1)
  v128.store32_lane(column + i32x4.extract_lane(rows, 2), values, 2)
  v128.store32_lane(column + i32x4.extract_lane(rows, 3), values, 3)
}

/** Lane `lane` of each of four vectors, which is known when compiling. Calls on the same vectors share their work. */
export function across(first: v128, second: v128, third: v128, fourth: v128, lane: i32): v128 {
  const low = lane < 2 ? v128.shuffle<f32>(first, second, 0, 4, 1, 5) : v128.shuffle<f32>(first, second, 2, 6, 3, 7)
  const high = lane < 2 ? v128.shuffle<f32>(third, fourth, 0, 4, 1, 5) : v128.shuffle<f32>(third, fourth, 2, 6, 3, 7)
  return lane & 1 ? v128.shuffle<f64>(low, high, 1, 3) : v128.shuffle<f64>(low, high, 0, 2)
}

/** Stores lane n of the four vectors as one vector at `to + n * stride`. */
export function storeAcross(to: usize, stride: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  v128.store(to, inline.always(across(first, second, third, fourth, 0)))
  v128.store(to + stride, inline.always(across(first, second, third, fourth, 1)))
  v128.store(to + 2 * stride, inline.always(across(first, second, third, fourth, 2)))
  v128.store(to + 3 * stride, inline.always(across(first, second, third, fourth, 3)))
}

/** Lane `lane` of each of the four vectors at an address. */
export function laneOfFour(at: usize, lane: i32): v128 {
  return inline.always(across(v128.load(at), v128.load(at, 16), v128.load(at, 32), v128.load(at, 48), lane))
}
