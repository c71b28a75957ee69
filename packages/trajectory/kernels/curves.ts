// Motion along a curve that src/component/curve-table.ts has cut into cells of equal length.
import { CELLS, LINE_FLOATS, LOCALS, putSums } from './block'
import { travelled } from './parabolas'
import { COEFFICIENTS, HAS_SUBCELLS } from './program'

/** A cell holds a cubic's four coefficients, each for x and then for y. */
export const CELL_FLOATS = 8
const CELL_SHIFT = ctz(CELL_FLOATS * 4)
export const SUBCELLS: f32 = 16
/** Added to a small whole number, it leaves that number in the low bits of the float. */
const WHOLE_NUMBER_BIAS: f32 = 8388608

/** Finds the cells of four distances, which are counted in cells, and how far through its cell each is. */
function findCells(lanes: usize, distance: v128, firstCell: v128, lastCell: v128): void {
  const bias = f32x4.splat(WHOLE_NUMBER_BIAS)
  const along = f32x4.pmin(f32x4.pmax(f32x4.splat(0), distance), lastCell)
  const index = f32x4.floor(along)
  v128.store(lanes, i32x4.add(firstCell, i32x4.shl(v128.xor(f32x4.add(index, bias), bias), CELL_SHIFT)), CELLS)
  v128.store(lanes, f32x4.sub(along, index), LOCALS)
}

/** A cell with a corner in it has NaN for x, and the address of its subcells in place of y. */
function descend(lanes: usize): void {
  for (let lane = lanes; lane < lanes + LINE_FLOATS; lane += 4) {
    for (let cell = load<u32>(lane, CELLS); F32.isNaN(load<f32>(cell)); cell = load<u32>(lane, CELLS)) {
      const along = load<f32>(lane, LOCALS) * SUBCELLS
      store<u32>(lane, load<u32>(cell, 4) + ((<u32>along) << CELL_SHIFT), CELLS)
      store<f32>(lane, along - floor<f32>(along), LOCALS)
    }
  }
}

/** The even powers of a cell's cubic, for x and y, then the odd ones divided by the fraction. */
function halves(cell: usize, square: v128): v128 {
  return f32x4.add(v128.load(cell), f32x4.mul(v128.load(cell, 16), square))
}

function joined(even: v128, odd: v128, fraction: v128): v128 {
  return f32x4.add(even, f32x4.mul(odd, fraction))
}

function putFour(lanes: usize, earlier: usize, adds: bool): void {
  const fraction = v128.load(lanes, LOCALS)
  const square = f32x4.mul(fraction, fraction)
  const first = halves(load<u32>(lanes, CELLS), v128.shuffle<f32>(square, square, 0, 0, 0, 0))
  const second = halves(load<u32>(lanes, CELLS + 4), v128.shuffle<f32>(square, square, 1, 1, 1, 1))
  const third = halves(load<u32>(lanes, CELLS + 8), v128.shuffle<f32>(square, square, 2, 2, 2, 2))
  const fourth = halves(load<u32>(lanes, CELLS + 12), v128.shuffle<f32>(square, square, 3, 3, 3, 3))
  const lowEven = v128.shuffle<f32>(first, second, 0, 4, 1, 5)
  const lowOdd = v128.shuffle<f32>(first, second, 2, 6, 3, 7)
  const highEven = v128.shuffle<f32>(third, fourth, 0, 4, 1, 5)
  const highOdd = v128.shuffle<f32>(third, fourth, 2, 6, 3, 7)
  const x = joined(v128.shuffle<f64>(lowEven, highEven, 0, 2), v128.shuffle<f64>(lowOdd, highOdd, 0, 2), fraction)
  const y = joined(v128.shuffle<f64>(lowEven, highEven, 1, 3), v128.shuffle<f64>(lowOdd, highOdd, 1, 3), fraction)
  inline.always(putSums(lanes, earlier, adds, x, y))
}

/** `times` are the term's own, in 32 bits. */
export function putCurve(term: usize, traits: i32, times: usize, lanes: usize, earlier: usize, adds: bool): void {
  const rate = v128.load(term, COEFFICIENTS)
  const halfChange = v128.load(term, COEFFICIENTS + 16)
  const lastCell = v128.load(term, COEFFICIENTS + 32)
  const firstCell = v128.load(term, COEFFICIENTS + 48)
  inline.always(findCells(lanes, travelled(v128.load(times), rate, halfChange), firstCell, lastCell))
  inline.always(findCells(lanes + 16, travelled(v128.load(times, 16), rate, halfChange), firstCell, lastCell))
  inline.always(findCells(lanes + 32, travelled(v128.load(times, 32), rate, halfChange), firstCell, lastCell))
  inline.always(findCells(lanes + 48, travelled(v128.load(times, 48), rate, halfChange), firstCell, lastCell))
  if (traits & HAS_SUBCELLS) descend(lanes)
  inline.always(putFour(lanes, earlier, adds))
  inline.always(putFour(lanes + 16, earlier + 16, adds))
  inline.always(putFour(lanes + 32, earlier + 32, adds))
  inline.always(putFour(lanes + 48, earlier + 48, adds))
}
