// Every tree of built-in paths is a sum of terms, each of which runs over its own span of time.
// A term is added to a whole list of times at once. The layouts are written by src/component/programs.ts.
import { CELLS, LOCALS } from './block'
import { output } from './output'
import { halfCosine, halfSine } from './turns'

export const TERM_BYTES: usize = 64
const START = 0
const DURATION = 8
const RATE = 16
const HALF_CHANGE = 24
const COEFFICIENTS = 32
const KIND = 48
const FIRST_CELL = 52
const LAST_CELL = 56

const PARABOLA = 0
const ARC = 1

/** A cell of a curve holds the coefficients of a cubic for x, then those for y. */
const CELL_SHIFT = 5
const SUBCELLS: f32 = 16
/** Added to a small whole number, it leaves that number in the low bits of the float. */
const WHOLE_NUMBER_BIAS: f32 = 8388608

function narrow(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2)
}

/** Four times, counted from a term's start and held within its duration. A NaN becomes 0. */
function localTimes(times: usize, start: v128, duration: v128): v128 {
  const times32 = narrow(f64x2.sub(v128.load(times), start), f64x2.sub(v128.load(times, 16), start))
  return f32x4.pmin(f32x4.pmax(f32x4.splat(0), times32), duration)
}

function addParabola(term: usize, times: usize, from: usize, to: usize, bytes: usize, table: usize, ys: usize): void {
  const start = v128.load64_splat(term, START)
  const duration = f32x4.splat(<f32>load<f64>(term, DURATION))
  const speedX = v128.load32_splat(term, COEFFICIENTS)
  const speedY = v128.load32_splat(term, COEFFICIENTS + 4)
  const halfGainX = v128.load32_splat(term, COEFFICIENTS + 8)
  const halfGainY = v128.load32_splat(term, COEFFICIENTS + 12)
  const end = to + bytes
  do {
    const time = inline.always(localTimes(times, start, duration))
    const x = f32x4.mul(time, f32x4.add(speedX, f32x4.mul(time, halfGainX)))
    const y = f32x4.mul(time, f32x4.add(speedY, f32x4.mul(time, halfGainY)))
    inline.always(output(from, to, x, y, table, ys))
    times += 32
    from += 16
    to += 16
  } while (to < end)
}

/** Whole turns come off in 64 bits, so an orbit is as exact after a day as after a second. */
function wrapAngles(term: usize, times: usize, angles: usize, bytes: usize): void {
  const start = v128.load64_splat(term, START)
  const duration = v128.load64_splat(term, DURATION)
  const rate = v128.load64_splat(term, RATE)
  const halfChange = v128.load64_splat(term, HALF_CHANGE)
  const runsThroughout = load<f64>(term, START) === 0 && !F64.isFinite(load<f64>(term, DURATION))
  const end = angles + bytes
  do {
    let early = v128.load(times)
    let late = v128.load(times, 16)
    if (!runsThroughout) {
      early = f64x2.pmin(f64x2.pmax(f64x2.splat(0), f64x2.sub(early, start)), duration)
      late = f64x2.pmin(f64x2.pmax(f64x2.splat(0), f64x2.sub(late, start)), duration)
    }
    const low = f64x2.mul(early, f64x2.add(rate, f64x2.mul(early, halfChange)))
    const high = f64x2.mul(late, f64x2.add(rate, f64x2.mul(late, halfChange)))
    v128.store(angles, narrow(f64x2.sub(low, f64x2.nearest(low)), f64x2.sub(high, f64x2.nearest(high))))
    times += 32
    angles += 16
  } while (angles < end)
}

function addArc(term: usize, angles: usize, from: usize, to: usize, bytes: usize, table: usize, ys: usize): void {
  const inwardX = v128.load32_splat(term, COEFFICIENTS)
  const inwardY = v128.load32_splat(term, COEFFICIENTS + 4)
  const onwardX = v128.load32_splat(term, COEFFICIENTS + 8)
  const onwardY = v128.load32_splat(term, COEFFICIENTS + 12)
  const end = to + bytes
  do {
    const angle = v128.load(angles)
    const sine = inline.always(halfSine(angle))
    const cosine = inline.always(halfCosine(angle))
    const x = f32x4.mul(sine, f32x4.add(f32x4.mul(inwardX, sine), f32x4.mul(onwardX, cosine)))
    const y = f32x4.mul(sine, f32x4.add(f32x4.mul(inwardY, sine), f32x4.mul(onwardY, cosine)))
    inline.always(output(from, to, x, y, table, ys))
    angles += 16
    from += 16
    to += 16
  } while (to < end)
}

/** Evaluates four cubics, one for each lane of `fraction`, whose coefficients are at four addresses. */
function cubics(first: usize, second: usize, third: usize, fourth: usize, fraction: v128): v128 {
  const lowPairs = v128.shuffle<f32>(v128.load(first), v128.load(second), 0, 4, 1, 5)
  const highPairs = v128.shuffle<f32>(v128.load(first), v128.load(second), 2, 6, 3, 7)
  const otherLowPairs = v128.shuffle<f32>(v128.load(third), v128.load(fourth), 0, 4, 1, 5)
  const otherHighPairs = v128.shuffle<f32>(v128.load(third), v128.load(fourth), 2, 6, 3, 7)
  let value = v128.shuffle<f64>(highPairs, otherHighPairs, 1, 3)
  value = f32x4.add(f32x4.mul(value, fraction), v128.shuffle<f64>(highPairs, otherHighPairs, 0, 2))
  value = f32x4.add(f32x4.mul(value, fraction), v128.shuffle<f64>(lowPairs, otherLowPairs, 1, 3))
  return f32x4.add(f32x4.mul(value, fraction), v128.shuffle<f64>(lowPairs, otherLowPairs, 0, 2))
}

/** Finds each time's cell, and how far through that it is. */
function findCells(term: usize, times: usize, scratch: usize, bytes: usize): void {
  const start = v128.load64_splat(term, START)
  const duration = f32x4.splat(<f32>load<f64>(term, DURATION))
  const rate = v128.load32_splat(term, COEFFICIENTS)
  const halfChange = v128.load32_splat(term, COEFFICIENTS + 4)
  const firstCell = v128.load32_splat(term, FIRST_CELL)
  const lastCell = v128.load32_splat(term, LAST_CELL)
  const bias = f32x4.splat(WHOLE_NUMBER_BIAS)
  const end = scratch + bytes
  do {
    const time = inline.always(localTimes(times, start, duration))
    const unbounded = f32x4.mul(time, f32x4.add(rate, f32x4.mul(time, halfChange)))
    const along = f32x4.pmin(f32x4.pmax(f32x4.splat(0), unbounded), lastCell)
    const index = f32x4.floor(along)
    v128.store(scratch, i32x4.add(firstCell, i32x4.shl(v128.xor(f32x4.add(index, bias), bias), CELL_SHIFT)), CELLS)
    v128.store(scratch, f32x4.sub(along, index), LOCALS)
    times += 32
    scratch += 16
  } while (scratch < end)
}

/** A cell with a corner in it has NaN for x, and the address of its subcells in place of y. Says if one was met. */
function descend(lanes: usize): bool {
  let descended = false
  for (let lane = lanes; lane < lanes + 16; lane += 4) {
    const cell = load<u32>(lane, CELLS)
    if (!F32.isNaN(load<f32>(cell))) continue
    const along = load<f32>(lane, LOCALS) * SUBCELLS
    store<u32>(lane, load<u32>(cell, 16) + ((<u32>along) << CELL_SHIFT), CELLS)
    store<f32>(lane, along - floor<f32>(along), LOCALS)
    descended = true
  }
  return descended
}

function addCurve(scratch: usize, from: usize, to: usize, bytes: usize, table: usize, ys: usize): void {
  const end = to + bytes
  do {
    const first: usize = load<u32>(scratch, CELLS)
    const second: usize = load<u32>(scratch, CELLS + 4)
    const third: usize = load<u32>(scratch, CELLS + 8)
    const fourth: usize = load<u32>(scratch, CELLS + 12)
    const fraction = v128.load(scratch, LOCALS)
    const x = inline.always(cubics(first, second, third, fourth, fraction))
    const y = inline.always(cubics(first + 16, second + 16, third + 16, fourth + 16, fraction))
    if (i32x4.bitmask(f32x4.ne(x, x)) !== 0) if (descend(scratch)) continue
    inline.always(output(from, to, x, y, table, ys))
    scratch += 16
    from += 16
    to += 16
  } while (to < end)
}

/** Adds a term's displacement at each of `times` to the sums at `from`, and hands the results to `output`. */
export function addTerm(
  term: usize,
  times: usize,
  from: usize,
  to: usize,
  bytes: usize,
  scratch: usize,
  table: usize,
  ys: usize,
): void {
  const kind = load<i32>(term, KIND)
  if (kind === PARABOLA) addParabola(term, times, from, to, bytes, table, ys)
  else if (kind === ARC) {
    wrapAngles(term, times, scratch + LOCALS, bytes)
    addArc(term, scratch + LOCALS, from, to, bytes, table, ys)
  } else {
    findCells(term, times, scratch, bytes)
    addCurve(scratch, from, to, bytes, table, ys)
  }
}
