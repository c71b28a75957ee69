// Writes the walkers' moves to their columns.

import { across, areRun, fourBits, fourFrom, readFour, rowsFrom, writeFour } from './fours'
import { Aim, floatAt, intervalOf, Move, moveAt, Outcome, Step, setFloat, wordAt } from './records'
import { doze, stayAwake } from './sleep'
import { length, lesser } from './vectors'

/** A walker makes headway when it covers this share of the distance that it could in the time allowed. */
const HEADWAY: f32 = 0.05
/** How much of the way to its direction of travel a walker turns in a second, at the rate that it starts with. */
const TURN_RATE: f32 = 10

/** Times how long a walker on its way has stayed near one spot. Returns `Outcome.stalled`, `Outcome.freed` or 0. */
function watchHeadway(step: Step, e: usize, move: Move): i32 {
  const stalled = floatAt(step.stalled, e)
  const x = move.x - floatAt(step.anchorX, e)
  const z = move.z - floatAt(step.anchorZ, e)
  const enough = floatAt(step.speed, e) * step.stuckAfter * HEADWAY
  if (x * x + z * z <= enough * enough) {
    const seconds = stalled + intervalOf(step, e)
    setFloat(step.stalled, e, seconds)
    return seconds >= step.stuckAfter ? Outcome.stalled : 0
  }
  setFloat(step.anchorX, e, move.x)
  setFloat(step.anchorZ, e, move.z)
  setFloat(step.stalled, e, 0)
  return stalled >= step.stuckAfter ? Outcome.freed : 0
}

/** Turns the walker about the Y axis, part of the way to facing along its move. Forward is -Z. */
export function face(step: Step, e: usize, move: Move): void {
  const speed = length(move.velocityX, move.velocityZ)
  if (speed < 0.1) return
  // Two multiples of the wanted quaternion's y and w; each vanishes where the other is largest.
  const forwards = move.velocityZ <= 0
  const wantedY = forwards ? -move.velocityX : speed + move.velocityZ
  const wantedW = forwards ? speed - move.velocityZ : -move.velocityX
  const share = lesser(1, TURN_RATE * step.dt)
  const oldY = floatAt(step.rotationY, e)
  const oldW = floatAt(step.rotationW, e)
  const pull = copysign<f32>(share / length(wantedY, wantedW), wantedY * oldY + wantedW * oldW)
  const y = oldY * (1 - share) + wantedY * pull
  const w = oldW * (1 - share) + wantedW * pull
  const scale = <f32>1 / length(y, w)
  setFloat(step.rotationX, e, 0)
  setFloat(step.rotationY, e, y * scale)
  setFloat(step.rotationZ, e, 0)
  setFloat(step.rotationW, e, w * scale)
}

function jumps(from: v128, to: v128, size: f32): i32 {
  const doubled = f32x4.mul(f32x4.abs(f32x4.sub(to, from)), f32x4.splat(2))
  return size > 0 ? i32x4.bitmask(f32x4.gt(doubled, f32x4.splat(size))) : 0
}

/** Copies four moves. Returns a bit for each that crosses a seam of a wrapped world. */
function copyMoves<Width>(step: Step, slots: v128, rows: v128): i32 {
  const firstMove = changetype<usize>(moveAt(step, i32x4.extract_lane(slots, 0)))
  const secondMove = changetype<usize>(moveAt(step, i32x4.extract_lane(slots, 1)))
  const thirdMove = changetype<usize>(moveAt(step, i32x4.extract_lane(slots, 2)))
  const fourthMove = changetype<usize>(moveAt(step, i32x4.extract_lane(slots, 3)))
  let first = v128.load(firstMove)
  let second = v128.load(secondMove)
  let third = v128.load(thirdMove)
  let fourth = v128.load(fourthMove)
  writeFour<Width>(step.velocityX, rows, inline.always(across(first, second, third, fourth, 0)))
  writeFour<Width>(step.velocityZ, rows, inline.always(across(first, second, third, fourth, 1)))
  writeFour<Width>(step.headingX, rows, inline.always(across(first, second, third, fourth, 2)))
  writeFour<Width>(step.headingZ, rows, inline.always(across(first, second, third, fourth, 3)))
  first = v128.load(firstMove, offsetof<Move>('x'))
  second = v128.load(secondMove, offsetof<Move>('x'))
  third = v128.load(thirdMove, offsetof<Move>('x'))
  fourth = v128.load(fourthMove, offsetof<Move>('x'))
  const x = inline.always(across(first, second, third, fourth, 0))
  const z = inline.always(across(first, second, third, fourth, 2))
  const oldX = readFour<Width>(step.x, rows)
  const oldZ = readFour<Width>(step.z, rows)
  writeFour<Width>(step.x, rows, x)
  writeFour<Width>(step.y, rows, inline.always(across(first, second, third, fourth, 1)))
  writeFour<Width>(step.z, rows, z)
  writeFour<Width>(step.lastX, rows, x)
  writeFour<Width>(step.lastZ, rows, z)
  return jumps(oldX, x, step.wrapSizeX) | jumps(oldZ, z, step.wrapSizeZ)
}

/** A job over fours of the list of walkers. */
export function commit(start: i32, end: i32, table: usize, _worker: i32): void {
  const step = changetype<Step>(table)
  for (let first = start << 2; first < end << 2; first += 4) {
    const rows = inline.always(rowsFrom(step, first))
    const slots = fourFrom(step, step.slots, first)
    const isRun = inline.always(areRun(rows))
    let wrapped = isRun ? copyMoves<v128>(step, slots, rows) : copyMoves<f32>(step, slots, rows)
    const leader = <usize>wordAt(step.ids, first)
    // Four of a flock have no headway to watch.
    const areIdle = isRun && load<u32>(step.aim + leader) === Aim.idle * 0x01010101
    if (areIdle && (wrapped | fourBits(step.hasRotation, leader)) === 0 && stayAwake(step, leader)) continue
    for (let index = first, last = min(first + 4, step.count); index < last; index++, wrapped >>= 1) {
      const e = <usize>wordAt(step.ids, index)
      const outcome = step.outcomes + <usize>index
      if (load<u8>(step.aim + e) <= <u8>Aim.hold) {
        const move = moveAt(step, wordAt(step.slots, index))
        inline.always(doze(step, e, move))
      } else if ((load<u8>(outcome) & ~Outcome.joined) === 0) {
        store<u8>(outcome, load<u8>(outcome) | watchHeadway(step, e, moveAt(step, wordAt(step.slots, index))))
      } else if ((load<u8>(outcome) & ~Outcome.joined) === Outcome.reached) {
        // A wall may yet be between the walker and its goal.
        watchHeadway(step, e, moveAt(step, wordAt(step.slots, index)))
      }
      if (wrapped & 1) store<u8>(outcome, load<u8>(outcome) | Outcome.wrapped)
      if (wordAt(step.hasRotation, e >> 5) & (1 << (<u32>(e & 31))))
        face(step, e, moveAt(step, wordAt(step.slots, index)))
    }
  }
}
