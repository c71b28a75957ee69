// Every tree of built-in paths is a sum of terms, each of which runs over its own span of time.
import { putArc } from './arcs'
import { LOCALS, narrow, ROUNDED_TIMES, reaches, ZERO_SUMS } from './block'
import { putCurve } from './curves'
import { putParabola } from './parabolas'
import {
  ENDS,
  IS_ARC,
  IS_CURVE,
  PROGRAM_HEADER,
  ROUNDED_DURATION,
  ROUNDED_START,
  START,
  STARTS_LATE,
  TERM_BYTES,
  TERM_COUNT,
  TRAITS,
} from './program'

function sinceStart(times: usize, start: v128): v128 {
  const since = narrow(f64x2.sub(v128.load(times), start), f64x2.sub(v128.load(times, 16), start))
  return f32x4.pmax(f32x4.splat(0), since)
}

/** Where to find the times in 32 bits, counted from a term's start and held within its duration. */
function localTimes(term: usize, traits: i32, times: usize, lanes: usize): usize {
  if (!(traits & (STARTS_LATE | ENDS))) return lanes + ROUNDED_TIMES
  const duration = v128.load(term, ROUNDED_DURATION)
  if (traits & STARTS_LATE) {
    const start = v128.load(term, START)
    v128.store(lanes, f32x4.pmin(inline.always(sinceStart(times, start)), duration), LOCALS)
    v128.store(lanes, f32x4.pmin(inline.always(sinceStart(times + 32, start)), duration), LOCALS + 16)
    v128.store(lanes, f32x4.pmin(inline.always(sinceStart(times + 64, start)), duration), LOCALS + 32)
    v128.store(lanes, f32x4.pmin(inline.always(sinceStart(times + 96, start)), duration), LOCALS + 48)
  } else {
    v128.store(lanes, f32x4.pmin(v128.load(lanes, ROUNDED_TIMES), duration), LOCALS)
    v128.store(lanes, f32x4.pmin(v128.load(lanes, ROUNDED_TIMES + 16), duration), LOCALS + 16)
    v128.store(lanes, f32x4.pmin(v128.load(lanes, ROUNDED_TIMES + 32), duration), LOCALS + 32)
    v128.store(lanes, f32x4.pmin(v128.load(lanes, ROUNDED_TIMES + 48), duration), LOCALS + 48)
  }
  return lanes + LOCALS
}

function putTerm(term: usize, times: usize, lanes: usize, earlier: usize, adds: bool): void {
  const traits = load<i32>(term, TRAITS)
  if (traits & IS_ARC) {
    inline.always(putArc(term, traits, times, lanes, earlier, adds))
    return
  }
  const local = inline.always(localTimes(term, traits, times, lanes))
  if (traits & IS_CURVE) inline.always(putCurve(term, traits, local, lanes, earlier, adds))
  else inline.always(putParabola(term, local, lanes, earlier, adds))
}

function hasBegun(term: usize, lanes: usize): bool {
  if (!(load<i32>(term, TRAITS) & STARTS_LATE)) return true
  const at = lanes + ROUNDED_TIMES
  const start = v128.load(term, ROUNDED_START)
  return inline.always(reaches(v128.load(at), v128.load(at, 16), v128.load(at, 32), v128.load(at, 48), start))
}

/**
 * Stores the sums of a program's terms for a line of times, none of them negative, which `lanes` has in 32 bits too.
 * A term that has not begun would add zero. As sums start from +0, skipping it changes no bit, so a follower's place
 * does not depend on who shares its line.
 */
export function sumTerms(program: usize, times: usize, lanes: usize): void {
  let term = program + PROGRAM_HEADER
  let left = load<i32>(program, TERM_COUNT)
  if (left === 1) {
    inline.always(putTerm(term, times, lanes, lanes, false))
    return
  }
  let earlier = lanes + ZERO_SUMS
  do {
    inline.always(putTerm(term, times, lanes, earlier, true))
    earlier = lanes
    term += TERM_BYTES
  } while (--left > 0 && inline.always(hasBegun(term, lanes)))
}
