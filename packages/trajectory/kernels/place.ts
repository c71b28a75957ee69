// Turns, scales and shifts the sums of terms, and stores them as positions.
import { laneMask } from '../../ecs-core/kernels/lanes'
import { BLOCK_FLOATS, GATHERED, LINE_FLOATS, SUM_X, SUM_Y } from './block'
import { FollowTable } from './follow-table'

function lanesAt(bits: usize, at: usize): v128 {
  return laneMask(load<u8>(bits + at / 32) >> <u8>((at / 4) & 4))
}

function sumOfLine(at: usize): v128 {
  return f32x4.add(f32x4.add(v128.load(at), v128.load(at, 16)), f32x4.add(v128.load(at, 32), v128.load(at, 48)))
}

function anchorFour(origins: usize, positions: usize, mask: v128): void {
  const origin = v128.load(origins)
  v128.store(origins, v128.bitselect(v128.load(positions), origin, v128.and(f32x4.ne(origin, origin), mask)))
}

/** Takes the origins that are NaN from the positions, for the lanes of a line that are in the block's `bits`. */
export function anchorLine(table: FollowTable, offset: usize, xs: usize, ys: usize, bits: usize): void {
  const originsX = table.originX + offset
  const originsY = table.originY + offset
  const sum = f32x4.add(inline.always(sumOfLine(originsX)), inline.always(sumOfLine(originsY)))
  if (i32x4.bitmask(f32x4.ne(sum, sum)) === 0) return
  for (let at: usize = 0; at < LINE_FLOATS; at += 16) {
    const mask = inline.always(lanesAt(bits, (offset % BLOCK_FLOATS) + at))
    inline.always(anchorFour(originsX + at, xs + at, mask))
    inline.always(anchorFour(originsY + at, ys + at, mask))
  }
}

function placeFour(
  lanes: usize,
  axesX: usize,
  axesY: usize,
  originsX: usize,
  originsY: usize,
  xs: usize,
  ys: usize,
): void {
  const x = v128.load(lanes, SUM_X)
  const y = v128.load(lanes, SUM_Y)
  const axisX = v128.load(axesX)
  const axisY = v128.load(axesY)
  const originX = v128.load(originsX)
  const originY = v128.load(originsY)
  v128.store(xs, f32x4.add(originX, f32x4.sub(f32x4.mul(x, axisX), f32x4.mul(y, axisY))))
  v128.store(ys, f32x4.add(originY, f32x4.add(f32x4.mul(x, axisY), f32x4.mul(y, axisX))))
}

/** Stores the places of a whole line at `xs` and `ys`. */
export function placeLine(table: FollowTable, offset: usize, lanes: usize, xs: usize, ys: usize): void {
  const axesX = table.axisX + offset
  const axesY = table.axisY + offset
  const originsX = table.originX + offset
  const originsY = table.originY + offset
  inline.always(placeFour(lanes, axesX, axesY, originsX, originsY, xs, ys))
  inline.always(placeFour(lanes + 16, axesX + 16, axesY + 16, originsX + 16, originsY + 16, xs + 16, ys + 16))
  inline.always(placeFour(lanes + 32, axesX + 32, axesY + 32, originsX + 32, originsY + 32, xs + 32, ys + 32))
  inline.always(placeFour(lanes + 48, axesX + 48, axesY + 48, originsX + 48, originsY + 48, xs + 48, ys + 48))
}

/** Whether a block has positions outside `bits`. The gaps that despawns leave in a pool are nobody's, and need no mask. */
export function hasOthers(table: FollowTable, first: usize, bits: usize): bool {
  return v128.any_true(v128.andnot(v128.load(table.hasPosition + first / 8), v128.load(bits)))
}

/** Places the lanes in `bits` of the block that starts at the id `first`. */
export function placeBlock(table: FollowTable, first: usize, bits: usize, secondAxis: usize, scratch: usize): void {
  const isShared = hasOthers(table, first, bits)
  const aside = scratch + GATHERED
  for (let line: usize = 0; line < BLOCK_FLOATS; line += LINE_FLOATS) {
    if (load<u16>(bits + line / 32) === 0) continue
    const offset = first * 4 + line
    const xs = table.x + offset
    const ys = secondAxis + offset
    inline.always(anchorLine(table, offset, xs, ys, bits))
    inline.always(
      placeLine(table, offset, scratch + line, isShared ? aside + SUM_X : xs, isShared ? aside + SUM_Y : ys),
    )
    for (let at: usize = 0; isShared && at < LINE_FLOATS; at += 16) {
      const mask = inline.always(lanesAt(bits, line + at))
      v128.store(xs + at, v128.bitselect(v128.load(aside + at, SUM_X), v128.load(xs + at), mask))
      v128.store(ys + at, v128.bitselect(v128.load(aside + at, SUM_Y), v128.load(ys + at), mask))
    }
  }
}

export function placeOne(table: FollowTable, id: usize, secondAxis: usize, x: f32, y: f32): void {
  const axisX = load<f32>(table.axisX + id * 4)
  const axisY = load<f32>(table.axisY + id * 4)
  store<f32>(table.x + id * 4, load<f32>(table.originX + id * 4) + (x * axisX - y * axisY))
  store<f32>(secondAxis + id * 4, load<f32>(table.originY + id * 4) + (x * axisY + y * axisX))
}
