// Moves BulletML bullets in 64 bits. A coordinate is its 32-bit Position plus a 32-bit remainder.
import { laneMask } from '../../ecs-core/kernels/lanes'
import { smallSinF64x2 } from '../../ecs-core/kernels/math'

/** The arguments of `fly`. */
@unmanaged
export class FlightTable {
  frame: f64 = 0
  /** The part of the frame to move by. */
  part: f64 = 0
  /** 1 or -1. */
  up: f64
  flying: usize
  steered: usize
  drifting: usize
  scratch: usize
  x: usize
  y: usize
  stepX: usize
  stepY: usize
  restX: usize
  restY: usize
  // Each base is followed by its slope.
  direction: usize
  turn: usize
  speed: usize
  gain: usize
  driftX: usize
  gainX: usize
  driftY: usize
  gainY: usize
}

function upperHalf(floats: v128): v128 {
  return f64x2.promote_low_f32x4(v128.shuffle<f64>(floats, floats, 1, 1))
}

/** Adds two pairs of 64-bit steps to four coordinates. */
function shift(position: usize, rest: usize, lowStep: v128, highStep: v128, mask: v128): void {
  const before = v128.load(position)
  const restBefore = v128.load(rest)
  const low = f64x2.add(f64x2.add(f64x2.promote_low_f32x4(before), f64x2.promote_low_f32x4(restBefore)), lowStep)
  const high = f64x2.add(f64x2.add(inline.always(upperHalf(before)), inline.always(upperHalf(restBefore))), highStep)
  const roughLow = f32x4.demote_f64x2_zero(low)
  const roughHigh = f32x4.demote_f64x2_zero(high)
  const restLow = f32x4.demote_f64x2_zero(f64x2.sub(low, f64x2.promote_low_f32x4(roughLow)))
  const restHigh = f32x4.demote_f64x2_zero(f64x2.sub(high, f64x2.promote_low_f32x4(roughHigh)))
  v128.store(position, v128.bitselect(v128.shuffle<f64>(roughLow, roughHigh, 0, 2), before, mask))
  v128.store(rest, v128.bitselect(v128.shuffle<f64>(restLow, restHigh, 0, 2), restBefore, mask))
}

/** Moves the members of one word along one axis. `steps` is the address of their 32 steps. */
function shiftWord(position: usize, rest: usize, steps: usize, part: v128, members: u32): void {
  let at: usize = 0
  do {
    const low = f64x2.mul(v128.load(steps + at * 2), part)
    const high = f64x2.mul(v128.load(steps + at * 2, 16), part)
    inline.always(shift(position + at, rest + at, low, high, inline.always(laneMask(members))))
    members >>= 4
    at += 16
  } while (members !== 0)
}

function lineAt(bases: usize, slopes: usize, at: usize, frame: v128): v128 {
  return f64x2.add(v128.load(bases + at), f64x2.mul(v128.load(slopes + at), frame))
}

/** Writes the sine of a quarter of each of one word's directions. One short polynomial covers that range. */
function quarterSines(table: FlightTable, first: usize, sines: usize): void {
  const directions = table.direction + first * 8
  const rates = table.turn + first * 8
  const frame = f64x2.splat(table.frame)
  let at: usize = 0
  do {
    const turns = f64x2.mul(inline.always(lineAt(directions, rates, at, frame)), f64x2.splat(1.0 / 360.0))
    const quarter = f64x2.mul(f64x2.sub(turns, f64x2.nearest(turns)), f64x2.splat(Math.PI / 2.0))
    v128.store(sines + at, inline.always(smallSinF64x2(quarter)))
    at += 16
  } while (at < 256)
}

/** Works out this frame's steps for one word, by doubling those angles twice: 32 along x at `steps`, then 32 along y. */
function steer(table: FlightTable, first: usize, steps: usize): void {
  quarterSines(table, first, steps)
  const speeds = table.speed + first * 8
  const gains = table.gain + first * 8
  const frame = f64x2.splat(table.frame)
  const up = f64x2.splat(table.up)
  const one = f64x2.splat(1)
  let at: usize = 0
  do {
    const speed = inline.always(lineAt(speeds, gains, at, frame))
    const quarterSine = v128.load(steps + at)
    const square = f64x2.mul(quarterSine, quarterSine)
    const halfSine = f64x2.mul(f64x2.add(quarterSine, quarterSine), f64x2.sqrt(f64x2.sub(one, square)))
    const halfCosine = f64x2.sub(one, f64x2.add(square, square))
    const doubled = f64x2.add(halfSine, halfSine)
    v128.store(steps + at, f64x2.mul(f64x2.mul(doubled, halfCosine), speed))
    v128.store(steps + at, f64x2.mul(f64x2.sub(one, f64x2.mul(doubled, halfSine)), f64x2.mul(up, speed)), 256)
    at += 16
  } while (at < 256)
}

function drift(table: FlightTable, first: usize, steps: usize, members: u32): void {
  const frame = f64x2.splat(table.frame)
  const lanes = i64x2(1, 2)
  for (let axis = 0; axis < 2; axis++, steps += 256) {
    const bases = (axis === 0 ? table.driftX : table.driftY) + first * 8
    const slopes = (axis === 0 ? table.gainX : table.gainY) + first * 8
    for (let at: usize = 0, rest = members; rest !== 0; rest >>= 2, at += 16) {
      const mask = i64x2.eq(v128.and(i64x2.splat(rest), lanes), lanes)
      const extra = v128.and(inline.always(lineAt(bases, slopes, at, frame)), mask)
      v128.store(steps + at, f64x2.add(v128.load(steps + at), extra))
    }
  }
}

export const SCRATCH_BYTES: usize = 512

/** A job over bitset words. Steered bullets follow their changes; the rest fly straight by their stored step. */
export function fly(firstWord: usize, endWord: usize, table: FlightTable, worker: usize): void {
  const part = f64x2.splat(table.part)
  const steps = table.scratch + worker * SCRATCH_BYTES
  for (let word = firstWord; word < endWord; word++) {
    const flying = load<u32>(table.flying + word * 4)
    if (flying === 0) continue
    const first = word * 32
    const x = table.x + first * 4
    const y = table.y + first * 4
    const restX = table.restX + first * 4
    const restY = table.restY + first * 4
    const steered = flying & load<u32>(table.steered + word * 4)
    if (steered !== flying) {
      shiftWord(x, restX, table.stepX + first * 8, part, flying & ~steered)
      shiftWord(y, restY, table.stepY + first * 8, part, flying & ~steered)
    }
    if (steered === 0) continue
    steer(table, first, steps)
    const drifting = steered & load<u32>(table.drifting + word * 4)
    if (drifting !== 0) drift(table, first, steps, drifting)
    shiftWord(x, restX, steps, part, steered)
    shiftWord(y, restY, steps + 256, part, steered)
  }
}

/** Sets in `due` the bits of the flying, scripted bullets whose wake-up frame has come. */
export function findDue(flying: usize, scripted: usize, wakes: usize, frame: i32, words: usize, due: usize): void {
  const now = i32x4.splat(frame)
  for (let at: usize = 0; at < words * 4; at += 4) {
    const members = load<u32>(flying + at) & load<u32>(scripted + at)
    let awake: u32 = 0
    if (members !== 0) {
      for (let quad: usize = 0; quad < 8; quad++) {
        awake |= i32x4.bitmask(i32x4.le_s(v128.load(wakes + at * 32 + quad * 16), now)) << (<u32>(quad * 4))
      }
    }
    store<u32>(due + at, members & awake)
  }
}
