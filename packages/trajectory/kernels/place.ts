// Turns, scales and shifts the sums of terms, and stores them as positions.
import { argument, laneMask } from '../../ecs-core/kernels/lanes'
import { BLOCK_FLOATS, GATHERED_SUMS, SUM_X, SUM_Y, TO_Y } from './block'
import { AXIS_X, AXIS_Y, HAS_POSITION, ORIGIN_X, ORIGIN_Y, POSITION_X } from './follow-table'

function lanesAt(bits: usize, at: usize): v128 {
  return laneMask(load<u8>(bits + at / 32) >> <u8>((at / 4) & 4))
}

/** An origin that is NaN is taken from the position. */
function anchor(origins: usize, positions: usize, bits: usize): void {
  for (let at: usize = 0; at < BLOCK_FLOATS; at += 16) {
    const origin = v128.load(origins + at)
    const unset = v128.and(f32x4.ne(origin, origin), lanesAt(bits, at))
    v128.store(origins + at, v128.bitselect(v128.load(positions + at), origin, unset))
  }
}

function sumOfLine(at: usize): v128 {
  return f32x4.add(f32x4.add(v128.load(at), v128.load(at, 16)), f32x4.add(v128.load(at, 32), v128.load(at, 48)))
}

function mayHaveNaN(xs: usize, ys: usize): bool {
  let sum = f32x4.splat(0)
  let at: usize = 0
  do {
    sum = f32x4.add(sum, f32x4.add(inline.always(sumOfLine(xs + at)), inline.always(sumOfLine(ys + at))))
    at += 64
  } while (at < BLOCK_FLOATS)
  return v128.any_true(f32x4.ne(sum, sum))
}

function placeFour(sums: usize, axesX: usize, axesY: usize, originsX: usize, originsY: usize, xs: usize, ys: usize): void {
  const x = v128.load(sums, SUM_X)
  const y = v128.load(sums, SUM_Y)
  const axisX = v128.load(axesX)
  const axisY = v128.load(axesY)
  const originX = v128.load(originsX)
  const originY = v128.load(originsY)
  v128.store(xs, f32x4.add(originX, f32x4.sub(f32x4.mul(x, axisX), f32x4.mul(y, axisY))))
  v128.store(ys, f32x4.add(originY, f32x4.add(f32x4.mul(x, axisY), f32x4.mul(y, axisX))))
}

/** Stores the places of a whole block at `xs` and `ys`. */
function placeAll(table: usize, offset: usize, xs: usize, ys: usize, sums: usize): void {
  let axesX = argument(table, AXIS_X) + offset
  let axesY = argument(table, AXIS_Y) + offset
  let originsX = argument(table, ORIGIN_X) + offset
  let originsY = argument(table, ORIGIN_Y) + offset
  const end = sums + BLOCK_FLOATS
  do {
    inline.always(placeFour(sums, axesX, axesY, originsX, originsY, xs, ys))
    inline.always(placeFour(sums + 16, axesX + 16, axesY + 16, originsX + 16, originsY + 16, xs + 16, ys + 16))
    inline.always(placeFour(sums + 32, axesX + 32, axesY + 32, originsX + 32, originsY + 32, xs + 32, ys + 32))
    inline.always(placeFour(sums + 48, axesX + 48, axesY + 48, originsX + 48, originsY + 48, xs + 48, ys + 48))
    sums += 64
    axesX += 64
    axesY += 64
    originsX += 64
    originsY += 64
    xs += 64
    ys += 64
  } while (sums < end)
}

/** Places the lanes in `bits` of the block that starts at the id `first`. */
export function place(table: usize, first: usize, bits: usize, secondAxis: i32, scratch: usize): void {
  const offset = first * 4
  const originsX = argument(table, ORIGIN_X) + offset
  const originsY = argument(table, ORIGIN_Y) + offset
  const xs = argument(table, POSITION_X) + offset
  const ys = argument(table, secondAxis) + offset
  if (mayHaveNaN(originsX, originsY)) {
    anchor(originsX, xs, bits)
    anchor(originsY, ys, bits)
  }
  // The gaps that despawns leave in a pool are nobody's, and need no mask.
  if (!v128.any_true(v128.andnot(v128.load(argument(table, HAS_POSITION) + first / 8), v128.load(bits)))) {
    placeAll(table, offset, xs, ys, scratch)
    return
  }
  const placed = scratch + GATHERED_SUMS
  placeAll(table, offset, placed, placed + TO_Y, scratch)
  for (let at: usize = 0; at < BLOCK_FLOATS; at += 16) {
    const lanes = inline.always(lanesAt(bits, at))
    v128.store(xs + at, v128.bitselect(v128.load(placed + at), v128.load(xs + at), lanes))
    v128.store(ys + at, v128.bitselect(v128.load(placed + at, TO_Y), v128.load(ys + at), lanes))
  }
}

export function placeOne(table: usize, id: usize, secondAxis: i32, x: f32, y: f32): void {
  const axisX = load<f32>(argument(table, AXIS_X) + id * 4)
  const axisY = load<f32>(argument(table, AXIS_Y) + id * 4)
  store<f32>(
    argument(table, POSITION_X) + id * 4,
    load<f32>(argument(table, ORIGIN_X) + id * 4) + (x * axisX - y * axisY),
  )
  store<f32>(
    argument(table, secondAxis) + id * 4,
    load<f32>(argument(table, ORIGIN_Y) + id * 4) + (x * axisY + y * axisX),
  )
}
