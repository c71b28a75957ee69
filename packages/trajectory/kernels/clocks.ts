// Advances followers' times, and marks those who arrive at the end of their path.
import {
  BLOCK_BITS,
  BLOCK_FLOATS,
  CHOSEN,
  GATHERED,
  GATHERED_TIMES,
  HOMES,
  narrow,
  ROUNDED_TIMES,
  reaches,
} from './block'
import { FollowTable } from './follow-table'
import { LATEST_TIME, NEARLY_ENDED, ROUNDED_NEARLY_ENDED } from './program'

function advanced(times: usize, scales: v128, dt: v128): v128 {
  return f64x2.add(v128.load(times), f64x2.mul(dt, f64x2.promote_low_f32x4(scales)))
}

/** As `advanceLine`, where times may have to be held between the start and the end. */
function advanceNearEnds(table: FollowTable, offset: usize, program: usize, lanes: usize, scratch: usize): void {
  const dt = f64x2.splat(table.dt)
  const nearlyEnded = v128.load(program, NEARLY_ENDED)
  const latest = v128.load(program, LATEST_TIME)
  const times = table.time + offset * 2
  const scales = table.timeScale + offset
  let arrives = 0
  for (let lane: usize = 0; lane < 16; lane += 2) {
    const unbounded = inline.always(advanced(times + lane * 8, v128.load64_zero(scales + lane * 4), dt))
    const time = f64x2.pmax(f64x2.splat(0), unbounded)
    const wasUnderWay = f64x2.lt(v128.load(times + lane * 8), latest)
    arrives |= i64x2.bitmask(v128.and(f64x2.ge(time, nearlyEnded), wasUnderWay)) << (<i32>lane)
    v128.store(times + lane * 8, f64x2.pmin(time, latest))
    v128.store64_lane(lanes + ROUNDED_TIMES + lane * 4, f32x4.demote_f64x2_zero(f64x2.pmin(time, latest)), 0)
  }
  arrives &= load<u16>(scratch + (offset % BLOCK_FLOATS) / 32, CHOSEN)
  if (arrives === 0) return
  store<u16>(table.arrived.bits + offset / 32, arrives)
  table.arrived.any = 1
}

/** Advances the line at an offset into the columns of floats, also its rows that are not members: nothing reads those. */
export function advanceLine(table: FollowTable, offset: usize, program: usize, lanes: usize, scratch: usize): void {
  const dt = f64x2.splat(table.dt)
  const times = table.time + offset * 2
  const scales = table.timeScale + offset
  const firstLow = inline.always(advanced(times, v128.load64_zero(scales), dt))
  const firstHigh = inline.always(advanced(times + 16, v128.load64_zero(scales, 8), dt))
  const secondLow = inline.always(advanced(times + 32, v128.load64_zero(scales, 16), dt))
  const secondHigh = inline.always(advanced(times + 48, v128.load64_zero(scales, 24), dt))
  const thirdLow = inline.always(advanced(times + 64, v128.load64_zero(scales, 32), dt))
  const thirdHigh = inline.always(advanced(times + 80, v128.load64_zero(scales, 40), dt))
  const fourthLow = inline.always(advanced(times + 96, v128.load64_zero(scales, 48), dt))
  const fourthHigh = inline.always(advanced(times + 112, v128.load64_zero(scales, 56), dt))
  const first = inline.always(narrow(firstLow, firstHigh))
  const second = inline.always(narrow(secondLow, secondHigh))
  const third = inline.always(narrow(thirdLow, thirdHigh))
  const fourth = inline.always(narrow(fourthLow, fourthHigh))
  if (inline.always(reaches(first, second, third, fourth, v128.load(program, ROUNDED_NEARLY_ENDED)))) {
    advanceNearEnds(table, offset, program, lanes, scratch)
    return
  }
  v128.store(times, firstLow)
  v128.store(times, firstHigh, 16)
  v128.store(times, secondLow, 32)
  v128.store(times, secondHigh, 48)
  v128.store(times, thirdLow, 64)
  v128.store(times, thirdHigh, 80)
  v128.store(times, fourthLow, 96)
  v128.store(times, fourthHigh, 112)
  v128.store(lanes, first, ROUNDED_TIMES)
  v128.store(lanes, second, ROUNDED_TIMES + 16)
  v128.store(lanes, third, ROUNDED_TIMES + 32)
  v128.store(lanes, fourth, ROUNDED_TIMES + 48)
}

/** Puts a time on the bench for gathered followers, at the offset `at`. */
export function gatherTime(scratch: usize, at: usize, time: f64): void {
  store<f64>(scratch + at * 2, time, GATHERED_TIMES)
  store<f32>(scratch + at, <f32>time, GATHERED + ROUNDED_TIMES)
}

/** Advances the chosen lanes and gathers their times. Returns 4 bytes for each. */
export function advanceGathered(table: FollowTable, first: usize, program: usize, scratch: usize): usize {
  const dt = table.dt
  const nearlyEnded = load<f64>(program, NEARLY_ENDED)
  const latest = load<f64>(program, LATEST_TIME)
  const times = table.time + first * 8
  const scales = table.timeScale + first * 4
  let bytes: usize = 0
  for (let half: usize = 0; half < BLOCK_BITS; half += 8) {
    for (let rest = load<u64>(scratch + half, CHOSEN); rest !== 0; rest &= rest - 1, bytes += 4) {
      const lane = half * 8 + <usize>ctz(rest)
      const before = load<f64>(times + lane * 8)
      let time = before + dt * <f64>load<f32>(scales + lane * 4)
      if (time >= nearlyEnded && before < latest) {
        const arrivals = table.arrived.bits + first / 8 + half
        store<u64>(arrivals, load<u64>(arrivals) | (rest & -rest))
        table.arrived.any = 1
      }
      if (time > latest) time = latest
      else if (!(time > 0)) time = 0
      store<f64>(times + lane * 8, time)
      inline.always(gatherTime(scratch, bytes, time))
      store<u32>(scratch + bytes, scratch + lane * 4, HOMES)
    }
  }
  return bytes
}
