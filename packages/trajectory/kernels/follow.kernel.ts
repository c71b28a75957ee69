// Moves entities along their trajectories.
// A block whose members share one trajectory is evaluated in place; any other is first sorted by trajectory.
import { argument, laneMask } from '../../ecs-core/kernels/lanes'
import {
  BLOCK,
  BLOCK_BITS,
  BLOCK_FLOATS,
  CHOSEN,
  GATHERED_LANES,
  GATHERED_SUMS,
  GATHERED_TIMES,
  PLACED,
  SCRATCH_BYTES,
  SUM_X,
  SUM_Y,
  TO_Y,
  WAITING,
  ZERO_SUMS,
} from './block'
import {
  ARRIVED,
  AXIS_X,
  AXIS_Y,
  CUSTOM,
  DT,
  HAS_POSITION,
  MEMBERS,
  ORIGIN_X,
  ORIGIN_Y,
  PATH,
  POSITION_X,
  POSITION_Y,
  PROGRAMS,
  SCRATCH,
  TIME,
  TIME_SCALE,
} from './follow-table'
import { NOT_PLACED } from './output'
import { addTerm, TERM_BYTES } from './terms'

// A program, as src/component/programs.ts writes it. Its terms follow.
const NEARLY_ENDED = 0
const LATEST_TIME = 8
const TERM_COUNT = 16
const PLACEMENT = 20
const PROGRAM_HEADER: usize = 64
/** The placement of a path that the kernel cannot evaluate. Those below are planes. */
const BY_CALLER = 2

/** With fewer members than this, gathering them is quicker than evaluating the whole block. */
const FEWEST_IN_PLACE = 48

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

/** Every program has at least one term. */
function sumTerms(program: usize, times: usize, sums: usize, bytes: usize, scratch: usize): void {
  let from = scratch + ZERO_SUMS
  let term = program + PROGRAM_HEADER
  for (let left = load<i32>(program, TERM_COUNT); left > 0; left--, term += TERM_BYTES, from = sums) {
    addTerm(term, times, from, sums, bytes, scratch, 0, NOT_PLACED)
  }
}

function advanced(times: usize, scales: usize, dt: v128): v128 {
  const step = f64x2.mul(dt, f64x2.promote_low_f32x4(v128.load64_zero(scales)))
  return f64x2.pmax(f64x2.splat(0), f64x2.add(v128.load(times), step))
}

/** Also advances the rows that are not members: nothing reads those. */
function advanceInPlace(table: usize, first: usize, program: usize, scratch: usize): void {
  const dt = v128.load64_splat(table, DT)
  const nearlyEnded = v128.load64_splat(program, NEARLY_ENDED)
  const latest = v128.load64_splat(program, LATEST_TIME)
  const start = argument(table, TIME) + first * 8
  let times = start
  let scales = argument(table, TIME_SCALE) + first * 4
  do {
    let low = inline.always(advanced(times, scales, dt))
    let high = inline.always(advanced(times + 16, scales + 8, dt))
    if (i64x2.bitmask(f64x2.ge(f64x2.pmax(low, high), nearlyEnded)) !== 0) {
      const lowArrives = i64x2.bitmask(v128.and(f64x2.ge(low, nearlyEnded), f64x2.lt(v128.load(times), latest)))
      const highArrives = i64x2.bitmask(v128.and(f64x2.ge(high, nearlyEnded), f64x2.lt(v128.load(times, 16), latest)))
      const byte = (times - start) / 64
      const arrives = (lowArrives | (highArrives << 2)) << (<i32>(((times - start) / 8) & 7))
      const arrivals = argument(table, ARRIVED) + first / 8 + byte
      store<u8>(arrivals, load<u8>(arrivals) | (arrives & load<u8>(scratch + byte, CHOSEN)))
      low = f64x2.pmin(low, latest)
      high = f64x2.pmin(high, latest)
    }
    v128.store(times, low)
    v128.store(times, high, 16)
    times += 32
    scales += 16
  } while (times < start + BLOCK * 8)
}

/** Evaluates a whole block. The last term stores the positions, so that its arithmetic overlaps the wait for memory. */
function placeBlock(table: usize, first: usize, program: usize, scratch: usize): void {
  const times = argument(table, TIME) + first * 8
  const ys = argument(table, POSITION_Y + load<i32>(program, PLACEMENT))
  let from = scratch + ZERO_SUMS
  let term = program + PROGRAM_HEADER
  for (let left = load<i32>(program, TERM_COUNT); left > 1; left--, term += TERM_BYTES, from = scratch + SUM_X) {
    addTerm(term, times, from, scratch + SUM_X, BLOCK_FLOATS, scratch, 0, NOT_PLACED)
  }
  addTerm(term, times, from, first * 4, BLOCK_FLOATS, scratch, table, ys)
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
  sumTerms(program, scratch + GATHERED_TIMES, scratch + GATHERED_SUMS, (bytes + 15) & ~15, scratch)
  for (let at = scratch; at < scratch + bytes; at += 4) {
    const home = load<u32>(at, GATHERED_LANES)
    store<u32>(home, load<u32>(at, GATHERED_SUMS), SUM_X)
    store<u32>(home, load<u32>(at, GATHERED_SUMS + TO_Y), SUM_Y)
  }
}

function lanesAt(bits: usize, at: usize): v128 {
  return laneMask(load<u8>(bits + at / 32) >> <u8>((at / 4) & 4))
}

/** An origin that is NaN is taken from the position. */
function anchor(origins: usize, positions: usize, bits: usize): void {
  let sum = f32x4.splat(0)
  for (let at = origins; at < origins + BLOCK_FLOATS; at += 64) {
    sum = f32x4.add(
      sum,
      f32x4.add(f32x4.add(v128.load(at), v128.load(at, 16)), f32x4.add(v128.load(at, 32), v128.load(at, 48))),
    )
  }
  if (!v128.any_true(f32x4.ne(sum, sum))) return
  for (let at: usize = 0; at < BLOCK_FLOATS; at += 16) {
    const origin = v128.load(origins + at)
    const unset = v128.and(f32x4.ne(origin, origin), lanesAt(bits, at))
    v128.store(origins + at, v128.bitselect(v128.load(positions + at), origin, unset))
  }
}

/** Whether a block has positions outside `bits`. The gaps that despawns leave in a pool are nobody's, and need no mask. */
function hasOthers(table: usize, first: usize, bits: usize): bool {
  return v128.any_true(v128.andnot(v128.load(argument(table, HAS_POSITION) + first / 8), v128.load(bits)))
}

/** Turns, scales and shifts the sums of the lanes in `bits`, and stores them as positions. */
function place(table: usize, first: usize, bits: usize, secondAxis: i32, scratch: usize): void {
  const offset = first * 4
  const axesX = argument(table, AXIS_X) + offset
  const axesY = argument(table, AXIS_Y) + offset
  const originsX = argument(table, ORIGIN_X) + offset
  const originsY = argument(table, ORIGIN_Y) + offset
  const xs = argument(table, POSITION_X) + offset
  const ys = argument(table, secondAxis) + offset
  anchor(originsX, xs, bits)
  anchor(originsY, ys, bits)
  const isShared = hasOthers(table, first, bits)
  const toX = isShared ? scratch + GATHERED_SUMS : xs
  const toY = isShared ? toX + TO_Y : ys
  let at: usize = 0
  do {
    const x = v128.load(scratch + at, SUM_X)
    const y = v128.load(scratch + at, SUM_Y)
    const axisX = v128.load(axesX + at)
    const axisY = v128.load(axesY + at)
    v128.store(toX + at, f32x4.add(v128.load(originsX + at), f32x4.sub(f32x4.mul(x, axisX), f32x4.mul(y, axisY))))
    v128.store(toY + at, f32x4.add(v128.load(originsY + at), f32x4.add(f32x4.mul(x, axisY), f32x4.mul(y, axisX))))
    at += 16
  } while (at < BLOCK_FLOATS)
  if (!isShared) return
  for (at = 0; at < BLOCK_FLOATS; at += 16) {
    const lanes = inline.always(lanesAt(bits, at))
    v128.store(xs + at, v128.bitselect(v128.load(toX + at), v128.load(xs + at), lanes))
    v128.store(ys + at, v128.bitselect(v128.load(toY + at), v128.load(ys + at), lanes))
  }
}

function followBlock(table: usize, first: usize, scratch: usize): void {
  const codes = argument(table, PATH) + first * 4
  for (let at: usize = 0; at < 3 * BLOCK_BITS; at += BLOCK_BITS) v128.store(scratch + at, i32x4.splat(0), PLACED)
  const members = <i32>(popcnt(load<u64>(scratch, WAITING)) + popcnt(load<u64>(scratch, WAITING + 8)))
  for (let waiting = members; waiting > 0; ) {
    const code = load<u32>(codes + lowestLane(scratch + WAITING) * 4)
    const program = argument(argument(table, PROGRAMS), code)
    const count = choose(codes, code, scratch)
    waiting -= count
    if (count === members && count >= FEWEST_IN_PLACE) {
      advanceInPlace(table, first, program, scratch)
      if (load<i32>(program, PLACEMENT) !== BY_CALLER && !hasOthers(table, first, scratch + CHOSEN)) {
        placeBlock(table, first, program, scratch)
        return
      }
      sumTerms(program, argument(table, TIME) + first * 8, scratch + SUM_X, BLOCK_FLOATS, scratch)
    } else advanceGathered(table, first, program, scratch)
    const placed = scratch + PLACED + load<u32>(program, PLACEMENT) * BLOCK_BITS
    v128.store(placed, v128.or(v128.load(placed), v128.load(scratch, CHOSEN)))
  }
  for (let plane = 0, bits = scratch + PLACED; plane < BY_CALLER; plane++, bits += BLOCK_BITS) {
    if (v128.any_true(v128.load(bits))) place(table, first, bits, POSITION_Y + plane, scratch)
  }
  v128.store(argument(table, CUSTOM) + first / 8, v128.load(scratch, PLACED + BY_CALLER * BLOCK_BITS))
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

function isMember(table: usize, id: u32): bool {
  return (load<u32>(argument(table, MEMBERS) + (id >> 5) * 4) & (1 << id)) !== 0
}

function placeOne(table: usize, id: usize, secondAxis: i32, x: f32, y: f32): void {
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

/** Places the followers among some ids, whose origins are set, without advancing them. Gives up at a custom path. */
export function placeList(table: usize, ids: usize, count: usize): bool {
  const scratch = argument(table, SCRATCH)
  const codes = argument(table, PATH)
  for (const end = ids + count * 4; ids < end; ) {
    if (!isMember(table, load<u32>(ids))) {
      ids += 4
      continue
    }
    const code = load<u32>(codes + load<u32>(ids) * 4)
    const program = argument(argument(table, PROGRAMS), code)
    const placement = load<i32>(program, PLACEMENT)
    if (placement === BY_CALLER) return false
    let bytes: usize = 0
    for (; bytes < BLOCK_FLOATS && ids + bytes < end; bytes += 4) {
      const id = load<u32>(ids + bytes)
      if (!isMember(table, id) || load<u32>(codes + id * 4) !== code) break
      store<f64>(scratch + bytes * 2, load<f64>(argument(table, TIME) + id * 8), GATHERED_TIMES)
    }
    sumTerms(program, scratch + GATHERED_TIMES, scratch + SUM_X, (bytes + 15) & ~15, scratch)
    for (let at = scratch; at < scratch + bytes; at += 4, ids += 4) {
      placeOne(table, load<u32>(ids), POSITION_Y + placement, load<f32>(at, SUM_X), load<f32>(at, SUM_Y))
    }
  }
  return true
}
