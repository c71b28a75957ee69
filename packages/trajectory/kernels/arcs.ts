// Motion round a circle. Angles are in turns, and whole turns come off in 64 bits, so an orbit is as exact after a day
// as after a second. src/component/terms.ts has the fit of the sine and cosine.
import { LOCALS, narrow, putSums } from './block'
import { CHANGES_RATE, COEFFICIENTS, DURATION, ENDS, HALF_CHANGE, RATE, START, STARTS_LATE } from './program'

const SINE_FIT = COEFFICIENTS + 64
const COSINE_FIT = COEFFICIENTS + 128

function held(time: v128, start: v128, duration: v128): v128 {
  return f64x2.pmin(f64x2.pmax(f64x2.splat(0), f64x2.sub(time, start)), duration)
}

function turned(time: v128, rate: v128, halfChange: v128): v128 {
  return f64x2.mul(time, f64x2.add(rate, f64x2.mul(time, halfChange)))
}

function wrapped(turns: v128): v128 {
  return f64x2.sub(turns, f64x2.nearest(turns))
}

/** Stores the angles of eight times, from -0.5 to 0.5. */
function findAngles(term: usize, traits: i32, times: usize, lanes: usize): void {
  let first = v128.load(times)
  let second = v128.load(times, 16)
  let third = v128.load(times, 32)
  let fourth = v128.load(times, 48)
  if (traits & (STARTS_LATE | ENDS)) {
    const start = v128.load(term, START)
    const duration = v128.load(term, DURATION)
    first = inline.always(held(first, start, duration))
    second = inline.always(held(second, start, duration))
    third = inline.always(held(third, start, duration))
    fourth = inline.always(held(fourth, start, duration))
  }
  const rate = v128.load(term, RATE)
  if (traits & CHANGES_RATE) {
    const halfChange = v128.load(term, HALF_CHANGE)
    first = inline.always(turned(first, rate, halfChange))
    second = inline.always(turned(second, rate, halfChange))
    third = inline.always(turned(third, rate, halfChange))
    fourth = inline.always(turned(fourth, rate, halfChange))
  } else {
    first = f64x2.mul(first, rate)
    second = f64x2.mul(second, rate)
    third = f64x2.mul(third, rate)
    fourth = f64x2.mul(fourth, rate)
  }
  v128.store(lanes, inline.always(narrow(wrapped(first), wrapped(second))), LOCALS)
  v128.store(lanes, inline.always(narrow(wrapped(third), wrapped(fourth))), LOCALS + 16)
}

function quadratic(value: v128, linear: v128, constant: v128): v128 {
  return f32x4.add(f32x4.mul(value, f32x4.add(value, linear)), constant)
}

function weigh(first: v128, firstWeight: v128, second: v128, secondWeight: v128): v128 {
  return f32x4.add(f32x4.mul(first, firstWeight), f32x4.mul(second, secondWeight))
}

/** Puts the sums of eight angles. The two vectors go in step, so that each number of the term is loaded once. */
function putEight(term: usize, lanes: usize, earlier: usize, adds: bool): void {
  const low = v128.load(lanes, LOCALS)
  const high = v128.load(lanes, LOCALS + 16)
  const lowSquare = f32x4.mul(low, low)
  const highSquare = f32x4.mul(high, high)

  let linear = v128.load(term, SINE_FIT)
  let constant = v128.load(term, SINE_FIT + 16)
  let lowSine = f32x4.mul(low, quadratic(lowSquare, linear, constant))
  let highSine = f32x4.mul(high, quadratic(highSquare, linear, constant))
  linear = v128.load(term, SINE_FIT + 32)
  constant = v128.load(term, SINE_FIT + 48)
  lowSine = f32x4.mul(lowSine, quadratic(lowSquare, linear, constant))
  highSine = f32x4.mul(highSine, quadratic(highSquare, linear, constant))

  linear = v128.load(term, COSINE_FIT)
  constant = v128.load(term, COSINE_FIT + 16)
  let lowCosine = quadratic(lowSquare, linear, constant)
  let highCosine = quadratic(highSquare, linear, constant)
  linear = v128.load(term, COSINE_FIT + 32)
  constant = v128.load(term, COSINE_FIT + 48)
  lowCosine = f32x4.mul(lowCosine, quadratic(lowSquare, linear, constant))
  highCosine = f32x4.mul(highCosine, quadratic(highSquare, linear, constant))

  const inwardX = v128.load(term, COEFFICIENTS)
  const inwardY = v128.load(term, COEFFICIENTS + 16)
  const onwardX = v128.load(term, COEFFICIENTS + 32)
  const onwardY = v128.load(term, COEFFICIENTS + 48)
  const lowX = f32x4.mul(lowSine, weigh(lowSine, inwardX, lowCosine, onwardX))
  const lowY = f32x4.mul(lowSine, weigh(lowSine, inwardY, lowCosine, onwardY))
  inline.always(putSums(lanes, earlier, adds, lowX, lowY))
  const highX = f32x4.mul(highSine, weigh(highSine, inwardX, highCosine, onwardX))
  const highY = f32x4.mul(highSine, weigh(highSine, inwardY, highCosine, onwardY))
  inline.always(putSums(lanes + 16, earlier + 16, adds, highX, highY))
}

export function putArc(term: usize, traits: i32, times: usize, lanes: usize, earlier: usize, adds: bool): void {
  inline.always(findAngles(term, traits, times, lanes))
  inline.always(findAngles(term, traits, times + 64, lanes + 32))
  inline.always(putEight(term, lanes, earlier, adds))
  inline.always(putEight(term, lanes + 32, earlier + 32, adds))
}
