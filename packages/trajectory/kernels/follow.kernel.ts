// Moves entities along their trajectories, a block of ids at a time so that all the working data stays in cache.
// A block whose members share one trajectory is evaluated in place; any other is first sorted by trajectory.
import { argument, laneMask } from '../../ecs-core/kernels/lanes'
import { addTerm, TERM_BYTES } from './terms'
import { halfCosine, halfSine, wrapTurns } from './turns'

// The table, as src/component/follow.ts fills it.
const DT = 0
const MEMBERS = 2
const ARRIVED = 3
const CUSTOM = 4
const PATH = 5
const TIME = 6
const TIME_SCALE = 7
const ORIGIN_X = 8
const ORIGIN_Y = 9
const HEADING = 10
const SCALE = 11
const POSITION_X = 12
const POSITION_Y = 13
const POSITION_Z = 14
const PROGRAMS = 15
const SCRATCH = 16

// A program, as src/component/programs.ts writes it. Its terms follow.
const NEARLY_ENDED = 0
const LATEST_TIME = 8
const TERM_COUNT = 16
const PLACEMENT = 20
const PROGRAM_HEADER: usize = 64

const BLOCK: usize = 128
const BLOCK_BITS: usize = BLOCK / 8
const BLOCK_FLOATS: usize = BLOCK * 4
/** With fewer members than this, gathering them is quicker than evaluating the whole block. */
const FEWEST_IN_PLACE = 48

// One worker's scratch space.
const SUM_X: usize = 0
const SUM_Y: usize = BLOCK_FLOATS
const GATHERED_X: usize = 2 * BLOCK_FLOATS
const GATHERED_Y: usize = 3 * BLOCK_FLOATS
const GATHERED_TIMES: usize = 4 * BLOCK_FLOATS
const GATHERED_LANES: usize = 6 * BLOCK_FLOATS
const SPARE: usize = 7 * BLOCK_FLOATS
const WAITING: usize = 9 * BLOCK_FLOATS
const CHOSEN: usize = WAITING + BLOCK_BITS
/** One bitset for each placement: in the XY plane, in the XZ plane, and by the caller. */
const PLACED: usize = CHOSEN + BLOCK_BITS
const SCRATCH_BYTES: usize = 10 * BLOCK_FLOATS

function lowestLane(bits: usize): usize {
  const low = load<u64>(bits)
  return <usize>(low !== 0 ? ctz(low) : 64 + ctz(load<u64>(bits, 8)))
}

function matchingLanes(codes: usize, code: v128): u32 {
  const low = i16x8.narrow_i32x4_s(i32x4.eq(v128.load(codes), code), i32x4.eq(v128.load(codes, 16), code))
  const high = i16x8.narrow_i32x4_s(i32x4.eq(v128.load(codes, 32), code), i32x4.eq(v128.load(codes, 48), code))
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high))
}

/** Moves the waiting lanes that hold `code` to the chosen ones, and returns how many there are. */
function choose(codes: usize, code: u32, scratch: usize): i32 {
  const wanted = i32x4.splat(code)
  let count = 0
  for (let at: usize = 0; at < BLOCK_BITS; at += 4, codes += 128) {
    const waiting = load<u32>(scratch + at, WAITING)
    let chosen: u32 = 0
    if (waiting !== 0) {
      chosen =
        waiting &
        (inline.always(matchingLanes(codes, wanted)) | (inline.always(matchingLanes(codes + 64, wanted)) << 16))
    }
    store<u32>(scratch + at, chosen, CHOSEN)
    store<u32>(scratch + at, waiting ^ chosen, WAITING)
    count += popcnt(chosen)
  }
  return count
}

function sumTerms(program: usize, times: usize, xs: usize, ys: usize, bytes: usize, scratch: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(xs + at, f32x4.splat(0))
    v128.store(ys + at, f32x4.splat(0))
  }
  let term = program + PROGRAM_HEADER
  for (let left = load<i32>(program, TERM_COUNT); left > 0; left--, term += TERM_BYTES) {
    addTerm(term, times, xs, ys, bytes, scratch + SPARE)
  }
}

/** Also advances the rows that are not members: nothing reads those. */
function advanceInPlace(table: usize, first: usize, program: usize, scratch: usize): void {
  const dt = v128.load64_splat(table, DT)
  const nearlyEnded = v128.load64_splat(program, NEARLY_ENDED)
  const latest = v128.load64_splat(program, LATEST_TIME)
  const zero = f64x2.splat(0)
  const times = argument(table, TIME) + first * 8
  const arrivals = argument(table, ARRIVED) + first / 8
  let scales = argument(table, TIME_SCALE) + first * 4
  for (let lane: usize = 0; lane < BLOCK; lane += 4, scales += 16) {
    const lowBefore = v128.load(times + lane * 8)
    const highBefore = v128.load(times + lane * 8, 16)
    const low = f64x2.add(lowBefore, f64x2.mul(dt, f64x2.promote_low_f32x4(v128.load64_zero(scales))))
    const high = f64x2.add(highBefore, f64x2.mul(dt, f64x2.promote_low_f32x4(v128.load64_zero(scales, 8))))
    v128.store(times + lane * 8, f64x2.pmin(f64x2.pmax(zero, low), latest))
    v128.store(times + lane * 8, f64x2.pmin(f64x2.pmax(zero, high), latest), 16)
    const lowArrives = v128.and(f64x2.ge(low, nearlyEnded), f64x2.lt(lowBefore, latest))
    const highArrives = v128.and(f64x2.ge(high, nearlyEnded), f64x2.lt(highBefore, latest))
    if (!v128.any_true(v128.or(lowArrives, highArrives))) continue
    const arrives = (i64x2.bitmask(lowArrives) | (i64x2.bitmask(highArrives) << 2)) << (<i32>(lane & 7))
    const byte = lane / 8
    store<u8>(arrivals + byte, load<u8>(arrivals + byte) | (arrives & load<u8>(scratch + byte, CHOSEN)))
  }
  sumTerms(program, times, scratch + SUM_X, scratch + SUM_Y, BLOCK_FLOATS, scratch)
}

function advanceGathered(table: usize, first: usize, program: usize, scratch: usize): void {
  const dt = load<f64>(table, DT)
  const nearlyEnded = load<f64>(program, NEARLY_ENDED)
  const latest = load<f64>(program, LATEST_TIME)
  const times = argument(table, TIME) + first * 8
  const scales = argument(table, TIME_SCALE) + first * 4
  let bytes: usize = 0
  for (let half: usize = 0; half < BLOCK_BITS; half += 8) {
    for (let rest = load<u64>(scratch + half, CHOSEN); rest !== 0; rest &= rest - 1, bytes += 4) {
      const lane = half * 8 + <usize>ctz(rest)
      const before = load<f64>(times + lane * 8)
      let time = before + dt * <f64>load<f32>(scales + lane * 4)
      if (time >= nearlyEnded) {
        const arrivals = argument(table, ARRIVED) + first / 8 + half
        if (before < latest) store<u64>(arrivals, load<u64>(arrivals) | (rest & -rest))
        if (time > latest) time = latest
      } else if (!(time > 0)) time = 0
      store<f64>(times + lane * 8, time)
      store<f64>(scratch + bytes * 2, time, GATHERED_TIMES)
      store<u32>(scratch + bytes, scratch + lane * 4, GATHERED_LANES)
    }
  }
  sumTerms(program, scratch + GATHERED_TIMES, scratch + GATHERED_X, scratch + GATHERED_Y, (bytes + 15) & ~15, scratch)
  for (let at = scratch; at < scratch + bytes; at += 4) {
    const home = load<u32>(at, GATHERED_LANES)
    store<u32>(home, load<u32>(at, GATHERED_X), SUM_X)
    store<u32>(home, load<u32>(at, GATHERED_Y), SUM_Y)
  }
}

/** An origin that is NaN is taken from the position. */
function anchor(origins: usize, positions: usize, lanes: u32): void {
  const origin = v128.load(origins)
  v128.store(origins, v128.bitselect(v128.load(positions), origin, v128.and(f32x4.ne(origin, origin), laneMask(lanes))))
}

/** Turns, scales and shifts the sums of the lanes in `bits`, and stores them as positions. */
function place(table: usize, first: usize, bits: usize, secondAxis: i32, scratch: usize): void {
  if (!v128.any_true(v128.load(bits))) return
  const offset = first * 4
  const headings = argument(table, HEADING) + offset
  const scales = argument(table, SCALE) + offset
  for (let at: usize = 0; at < BLOCK_FLOATS; at += 16) {
    const angle = wrapTurns(f32x4.mul(v128.load(headings + at), f32x4.splat(1.0 / 360)))
    const half = inline.always(halfSine(angle))
    const sine = f32x4.mul(half, inline.always(halfCosine(angle)))
    const cosine = f32x4.sub(f32x4.splat(1), f32x4.mul(half, half))
    const x = f32x4.mul(v128.load(scratch + at, SUM_X), v128.load(scales + at))
    const y = f32x4.mul(v128.load(scratch + at, SUM_Y), v128.load(scales + at))
    v128.store(scratch + at, f32x4.sub(f32x4.mul(x, cosine), f32x4.mul(y, sine)), GATHERED_X)
    v128.store(scratch + at, f32x4.add(f32x4.mul(x, sine), f32x4.mul(y, cosine)), GATHERED_Y)
  }
  const originsX = argument(table, ORIGIN_X) + offset
  const originsY = argument(table, ORIGIN_Y) + offset
  const xs = argument(table, POSITION_X) + offset
  const ys = argument(table, secondAxis) + offset
  for (let at: usize = 0; at < BLOCK_FLOATS; bits += 4) {
    let lanes = load<u32>(bits)
    const whole = lanes === <u32>-1
    for (const end = at + 128; at < end; at += 16, lanes >>= 4) {
      const both = f32x4.add(v128.load(originsX + at), v128.load(originsY + at))
      if (v128.any_true(f32x4.ne(both, both))) {
        inline.always(anchor(originsX + at, xs + at, lanes))
        inline.always(anchor(originsY + at, ys + at, lanes))
      }
      let x = f32x4.add(v128.load(originsX + at), v128.load(scratch + at, GATHERED_X))
      let y = f32x4.add(v128.load(originsY + at), v128.load(scratch + at, GATHERED_Y))
      if (!whole) {
        x = v128.bitselect(x, v128.load(xs + at), laneMask(lanes))
        y = v128.bitselect(y, v128.load(ys + at), laneMask(lanes))
      }
      v128.store(xs + at, x)
      v128.store(ys + at, y)
    }
  }
}

function followBlock(table: usize, first: usize, scratch: usize): void {
  const codes = argument(table, PATH) + first * 4
  for (let at: usize = 0; at < 3 * BLOCK_BITS; at += BLOCK_BITS) v128.store(scratch + at, i32x4.splat(0), PLACED)
  for (let round = 0; v128.any_true(v128.load(scratch, WAITING)); round++) {
    const code = load<u32>(codes + lowestLane(scratch + WAITING) * 4)
    const program = argument(argument(table, PROGRAMS), code)
    const count = choose(codes, code, scratch)
    const alone = round === 0 && !v128.any_true(v128.load(scratch, WAITING))
    if (alone && count >= FEWEST_IN_PLACE) advanceInPlace(table, first, program, scratch)
    else advanceGathered(table, first, program, scratch)
    const placed = scratch + PLACED + load<u32>(program, PLACEMENT) * BLOCK_BITS
    v128.store(placed, v128.or(v128.load(placed), v128.load(scratch, CHOSEN)))
  }
  place(table, first, scratch + PLACED, POSITION_Y, scratch)
  place(table, first, scratch + PLACED + BLOCK_BITS, POSITION_Z, scratch)
  v128.store(argument(table, CUSTOM) + first / 8, v128.load(scratch, PLACED + 2 * BLOCK_BITS))
}

/** A job over blocks of 128 ids. It marks who arrived at an end, and whose path only the caller can evaluate. */
export function follow(start: usize, end: usize, table: usize, worker: usize): void {
  const scratch = argument(table, SCRATCH) + worker * SCRATCH_BYTES
  for (let block = start; block < end; block++) {
    const members = v128.load(argument(table, MEMBERS) + block * BLOCK_BITS)
    v128.store(argument(table, ARRIVED) + block * BLOCK_BITS, i32x4.splat(0))
    v128.store(argument(table, CUSTOM) + block * BLOCK_BITS, i32x4.splat(0))
    if (!v128.any_true(members)) continue
    v128.store(scratch, members, WAITING)
    followBlock(table, block * BLOCK, scratch)
  }
}
