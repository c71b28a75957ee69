// Every tree of built-in paths is a sum of terms, each of which runs over its own span of time.
// A term is added to a whole list of times at once. The layouts are written by src/component/programs.ts.
import { halfCosine, halfSine } from './turns'

export const TERM_BYTES: usize = 64
const START = 0
const DURATION = 8
const RATE = 16
const HALF_CHANGE = 24
const COEFFICIENTS = 32
const KIND = 48
const CELLS = 52
const LAST_CELL = 56

const PARABOLA = 0
const ARC = 1

/** A cell of a curve holds the coefficients of a cubic for x, then those for y. */
const CELL_SHIFT = 5
const SUBCELLS: f32 = 16
/** Added to a small whole number, it leaves that number in the low bits of the float. */
const WHOLE_NUMBER_BIAS: f32 = 8388608

/** Two times as seen by a term. A NaN becomes 0, which keeps table look-ups in range. */
function localTimes(times: usize, start: v128, duration: v128): v128 {
  return f64x2.pmin(f64x2.pmax(f64x2.splat(0), f64x2.sub(v128.load(times), start)), duration)
}

function narrow(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2)
}

function accumulate(sums: usize, amounts: v128): void {
  v128.store(sums, f32x4.add(v128.load(sums), amounts))
}

function addParabola(term: usize, times: usize, xs: usize, ys: usize, bytes: usize): void {
  const start = v128.load64_splat(term, START)
  const duration = v128.load64_splat(term, DURATION)
  const speedX = v128.load32_splat(term, COEFFICIENTS)
  const speedY = v128.load32_splat(term, COEFFICIENTS + 4)
  const halfGainX = v128.load32_splat(term, COEFFICIENTS + 8)
  const halfGainY = v128.load32_splat(term, COEFFICIENTS + 12)
  for (let at: usize = 0; at < bytes; at += 16, times += 32) {
    const time = narrow(localTimes(times, start, duration), localTimes(times + 16, start, duration))
    accumulate(xs + at, f32x4.mul(time, f32x4.add(speedX, f32x4.mul(time, halfGainX))))
    accumulate(ys + at, f32x4.mul(time, f32x4.add(speedY, f32x4.mul(time, halfGainY))))
  }
}

/** Whole turns come off in 64 bits, so an orbit is as exact after a day as after a second. */
function wrappedAngles(time: v128, rate: v128, halfChange: v128): v128 {
  const turns = f64x2.mul(time, f64x2.add(rate, f64x2.mul(time, halfChange)))
  return f64x2.sub(turns, f64x2.nearest(turns))
}

function addArc(term: usize, times: usize, xs: usize, ys: usize, bytes: usize, angles: usize): void {
  const start = v128.load64_splat(term, START)
  const duration = v128.load64_splat(term, DURATION)
  const rate = v128.load64_splat(term, RATE)
  const halfChange = v128.load64_splat(term, HALF_CHANGE)
  for (let at: usize = 0; at < bytes; at += 16, times += 32) {
    const low = wrappedAngles(localTimes(times, start, duration), rate, halfChange)
    const high = wrappedAngles(localTimes(times + 16, start, duration), rate, halfChange)
    v128.store(angles + at, narrow(low, high))
  }
  const inwardX = v128.load32_splat(term, COEFFICIENTS)
  const inwardY = v128.load32_splat(term, COEFFICIENTS + 4)
  const onwardX = v128.load32_splat(term, COEFFICIENTS + 8)
  const onwardY = v128.load32_splat(term, COEFFICIENTS + 12)
  for (let at: usize = 0; at < bytes; at += 16) {
    const angle = v128.load(angles + at)
    const sine = inline.always(halfSine(angle))
    const cosine = inline.always(halfCosine(angle))
    accumulate(xs + at, f32x4.mul(sine, f32x4.add(f32x4.mul(inwardX, sine), f32x4.mul(onwardX, cosine))))
    accumulate(ys + at, f32x4.mul(sine, f32x4.add(f32x4.mul(inwardY, sine), f32x4.mul(onwardY, cosine))))
  }
}

function cellOffsets(index: v128): v128 {
  return i32x4.shl(v128.and(f32x4.add(index, f32x4.splat(WHOLE_NUMBER_BIAS)), i32x4.splat(0x7fffff)), CELL_SHIFT)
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

/** A cell with a corner in it has NaN for x, and the address of its subcells in place of y. */
function descend(cellAt: usize, fractionAt: usize): void {
  let cell: usize = load<u32>(cellAt)
  let fraction = load<f32>(fractionAt)
  while (F32.isNaN(load<f32>(cell))) {
    const index = floor<f32>(fraction * SUBCELLS)
    fraction = fraction * SUBCELLS - index
    cell = load<u32>(cell, 16) + ((<u32>index) << CELL_SHIFT)
  }
  store<u32>(cellAt, cell)
  store<f32>(fractionAt, fraction)
}

function addCurve(term: usize, times: usize, xs: usize, ys: usize, bytes: usize, spare: usize): void {
  const start = v128.load64_splat(term, START)
  const duration = v128.load64_splat(term, DURATION)
  const rate = v128.load32_splat(term, COEFFICIENTS)
  const halfChange = v128.load32_splat(term, COEFFICIENTS + 4)
  const firstCell = v128.load32_splat(term, CELLS)
  const lastCell = v128.load32_splat(term, LAST_CELL)
  const cells = spare
  const fractions = spare + bytes
  for (let at: usize = 0; at < bytes; at += 16, times += 32) {
    const time = narrow(localTimes(times, start, duration), localTimes(times + 16, start, duration))
    const unbounded = f32x4.mul(time, f32x4.add(rate, f32x4.mul(time, halfChange)))
    const along = f32x4.pmin(f32x4.pmax(f32x4.splat(0), unbounded), lastCell)
    const index = f32x4.floor(along)
    v128.store(cells + at, i32x4.add(firstCell, cellOffsets(index)))
    v128.store(fractions + at, f32x4.sub(along, index))
  }
  for (let at: usize = 0; at < bytes; ) {
    const first: usize = load<u32>(cells + at)
    const second: usize = load<u32>(cells + at, 4)
    const third: usize = load<u32>(cells + at, 8)
    const fourth: usize = load<u32>(cells + at, 12)
    const fraction = v128.load(fractions + at)
    const x = inline.always(cubics(first, second, third, fourth, fraction))
    if (v128.any_true(f32x4.ne(x, x)) && hasCorner(first, second, third, fourth)) {
      for (let lane = at; lane < at + 16; lane += 4) descend(cells + lane, fractions + lane)
      continue
    }
    accumulate(xs + at, x)
    accumulate(ys + at, inline.always(cubics(first + 16, second + 16, third + 16, fourth + 16, fraction)))
    at += 16
  }
}

function hasCorner(first: usize, second: usize, third: usize, fourth: usize): bool {
  const constants = f32x4(load<f32>(first), load<f32>(second), load<f32>(third), load<f32>(fourth))
  return v128.any_true(f32x4.ne(constants, constants))
}

/** Adds a term's displacement at each of `times` to `xs` and `ys`, which are `bytes` long. `spare` is twice that. */
export function addTerm(term: usize, times: usize, xs: usize, ys: usize, bytes: usize, spare: usize): void {
  const kind = load<i32>(term, KIND)
  if (kind === PARABOLA) addParabola(term, times, xs, ys, bytes)
  else if (kind === ARC) addArc(term, times, xs, ys, bytes, spare)
  else addCurve(term, times, xs, ys, bytes, spare)
}
