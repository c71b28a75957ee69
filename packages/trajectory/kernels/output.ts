// Where a term's displacements go: into running sums or, from the last term of a whole block, into positions.
import { argument, prefetch } from '../../ecs-core/kernels/lanes'
import { BLOCK_FLOATS, TO_Y } from './block'
import { AXIS_X, AXIS_Y, ORIGIN_X, ORIGIN_Y, PATH, POSITION_X, TIME, TIME_SCALE } from './follow-table'

/** An origin that is NaN is taken from the position. */
function anchored(origins: usize, positions: usize): v128 {
  const given = v128.load(origins)
  const origin = v128.bitselect(v128.load(positions), given, f32x4.ne(given, given))
  v128.store(origins, origin)
  return origin
}

/** Turns, scales and shifts four sums, and stores them as the positions at `offset`. */
function placeFour(table: usize, ys: usize, offset: usize, x: v128, y: v128): void {
  const xs = argument(table, POSITION_X)
  const axisX = v128.load(argument(table, AXIS_X) + offset)
  const axisY = v128.load(argument(table, AXIS_Y) + offset)
  let originX = v128.load(argument(table, ORIGIN_X) + offset)
  let originY = v128.load(argument(table, ORIGIN_Y) + offset)
  const both = f32x4.add(originX, originY)
  if (i32x4.bitmask(f32x4.ne(both, both)) !== 0) {
    originX = inline.always(anchored(argument(table, ORIGIN_X) + offset, xs + offset))
    originY = inline.always(anchored(argument(table, ORIGIN_Y) + offset, ys + offset))
  }
  v128.store(xs + offset, f32x4.add(originX, f32x4.sub(f32x4.mul(x, axisX), f32x4.mul(y, axisY))))
  v128.store(ys + offset, f32x4.add(originY, f32x4.add(f32x4.mul(x, axisY), f32x4.mul(y, axisX))))
  // The next block starts by reading these, with little to do while it waits.
  // Past the last block there is still memory, since the scratch space is reserved after the columns.
  prefetch(table, PATH, offset + BLOCK_FLOATS)
  prefetch(table, TIME_SCALE, offset + BLOCK_FLOATS)
  prefetch(table, TIME, (offset + BLOCK_FLOATS) * 2)
}

/** For `ys`: the sums are stored as they are, at the address `to`. */
export const NOT_PLACED: usize = 0

/** Adds to the sums at `from`, and places the rows at the offset `to`. `ys` is the column of the plane's second axis. */
export function output(from: usize, to: usize, x: v128, y: v128, table: usize, ys: usize): void {
  const sumX = f32x4.add(v128.load(from), x)
  const sumY = f32x4.add(v128.load(from, TO_Y), y)
  if (ys === NOT_PLACED) {
    v128.store(to, sumX)
    v128.store(to, sumY, TO_Y)
  } else inline.always(placeFour(table, ys, to, sumX, sumY))
}
