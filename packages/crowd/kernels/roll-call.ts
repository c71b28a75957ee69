// Picks the walkers that a tick must look at: those who are awake and whose turn it is, the sleepers near them, and
// whoever any of those may see. "Near" is by a table of cells as wide as the longest range, which wraps.

import { approaching, DUE, forgetZones, periodOnApproach, periodsAt } from './detail'
import { areRun, laneOfFour, readFour, rowsFrom, storeAcross } from './fours'
import { wallReach } from './ground'
import { Body, Duty, floatAt, isPushed, modelOf, Step, setWord, wordAt } from './records'
import { DOZES_AFTER, sleepsOn } from './sleep'
import { floors, greater } from './vectors'

// The bits of a cell: one who is awake thinks in it, or beside it; the same for a sleeper.
const STIRRING = 1
const STIRRED = 2
const LOOKING = 4
const SEEN = 8

const EVERY_TICK = 1 | DUE

@unmanaged
class Cells {
  marks: usize
  mask: i32
  stride: i32
  size: f32
  perMetre: f32
}

function cellAt(cells: Cells, x: f32, z: f32): i32 {
  return (<i32>floor<f32>(z * cells.perMetre) * cells.stride + <i32>floor<f32>(x * cells.perMetre)) & cells.mask
}

/** Sets `bit` in a cell, and the next bit up in it and the eight round it. */
function markAround(cells: Cells, cell: i32, bit: i32): void {
  const marks = cells.marks
  store<u8>(marks + cell, load<u8>(marks + cell) | bit)
  for (let row = -1; row <= 1; row++) {
    for (let column = -1; column <= 1; column++) {
      const at = marks + ((cell + row * cells.stride + column) & cells.mask)
      store<u8>(at, load<u8>(at) | (bit << 1))
    }
  }
}

/** Marks where a walker is seen from across the seams of a wrapped world. */
function markImages(step: Step, cells: Cells, x: f32, z: f32, bit: i32): void {
  const otherX = x + (x - step.wrapMinX < step.wrapSizeX * 0.5 ? step.wrapSizeX : -step.wrapSizeX)
  const otherZ = z + (z - step.wrapMinZ < step.wrapSizeZ * 0.5 ? step.wrapSizeZ : -step.wrapSizeZ)
  const atSeamX = abs<f32>(x - step.wrapMinX - step.wrapSizeX * 0.5) > step.wrapSizeX * 0.5 - cells.size
  const atSeamZ = abs<f32>(z - step.wrapMinZ - step.wrapSizeZ * 0.5) > step.wrapSizeZ * 0.5 - cells.size
  if (atSeamX) markAround(cells, cellAt(cells, otherX, z), bit)
  if (atSeamZ) markAround(cells, cellAt(cells, x, otherZ), bit)
  if (atSeamX && atSeamZ) markAround(cells, cellAt(cells, otherX, otherZ), bit)
}

function mark(step: Step, cells: Cells, x: f32, z: f32, bit: i32): void {
  const cell = inline.always(cellAt(cells, x, z))
  if ((load<u8>(cells.marks + cell) & bit) === 0) markAround(cells, cell, bit)
  if (step.wrapSizeX + step.wrapSizeZ > 0) markImages(step, cells, x, z, bit)
}

/** Sees that `cells.size` and `wallReach` cover a walker. `largest` has the most of all so far, and the last model's code. */
function measure(step: Step, cells: Cells, largest: Body, e: usize): void {
  largest.id = wordAt(step.model, e)
  largest.radius = greater(largest.radius, floatAt(step.radius, e))
  largest.speed = greater(largest.speed, floatAt(step.speed, e))
  cells.size = greater(cells.size, modelOf(step, e).range)
  step.wallReach = greater(step.wallReach, wallReach(step, largest, modelOf(step, e)))
}

/**
 * Notes where four walkers start, and measures them. Returns a bit for each that may be asleep or is pushed, and four bits
 * higher, one for each that is `approaching`.
 */
function enrol<Width>(step: Step, cells: Cells, largest: Body, first: i32, rows: v128): i32 {
  const x = readFour<Width>(step.x, rows)
  const z = readFour<Width>(step.z, rows)
  const starts = step.starts + ((<usize>first) << 4)
  inline.always(storeAcross(starts, 16, x, z, x, z))
  const isWider = f32x4.gt(readFour<Width>(step.radius, rows), f32x4.splat(largest.radius))
  const speed = readFour<Width>(step.speed, rows)
  const isFaster = f32x4.gt(speed, f32x4.splat(largest.speed))
  const isOther = i32x4.ne(readFour<Width>(step.model, rows), i32x4.splat(largest.id))
  if (v128.any_true(v128.or(v128.or(isWider, isFaster), isOther))) {
    for (let index = first; index < min(first + 4, step.count); index++)
      measure(step, cells, largest, wordAt(step.ids, index))
  }
  const isCalm = f32x4.ge(readFour<Width>(step.calm, rows), f32x4.splat(DOZES_AFTER))
  const nearing = step.focusCount === 0 ? 0 : i32x4.bitmask(approaching<Width>(step, rows, speed)) << 4
  if (step.anyPushed === 0) return nearing | i32x4.bitmask(isCalm)
  const pushes = i32x4.shl(v128.or(readFour<Width>(step.pushX, rows), readFour<Width>(step.pushZ, rows)), 1)
  return nearing | i32x4.bitmask(v128.or(isCalm, i32x4.ne(pushes, i32x4.splat(0))))
}

/** Gives each walker a duty by its own state, lists those who think, and finds how far any walker looks. */
function assignDuties(step: Step, cells: Cells, largest: Body): i32 {
  const hasFoci = step.focusCount > 0
  let thinkers = 0
  largest.id = 0xffffffff
  largest.radius = largest.speed = cells.size = step.wallReach = 0
  for (let first = 0, population = step.population; first < population; first += 4) {
    const rows = inline.always(rowsFrom(step, first))
    const unusual = inline.always(areRun(rows))
      ? enrol<v128>(step, cells, largest, first, rows)
      : enrol<f32>(step, cells, largest, first, rows)
    const periods = hasFoci ? periodsAt(step, step.starts + ((<usize>first) << 4)) : EVERY_TICK * 0x01010101
    store<u32>(step.duties + first, Duty.coasts * 0x01010101)
    const due = i8x16.bitmask(i32x4.splat(periods))
    for (
      let left = (due | unusual | (unusual >> 4)) & ((1 << min(4, population - first)) - 1);
      left !== 0;
      left &= left - 1
    ) {
      const lane = ctz(left)
      const e = <usize>wordAt(step.everyone, first + lane)
      const isUnusual = (unusual & (1 << lane)) !== 0
      let period = isUnusual && isPushed(step, e) ? EVERY_TICK : (periods >> (lane << 3)) & 255
      if (unusual & (16 << lane)) period = periodOnApproach(step, e, period)
      if (isUnusual && inline.always(sleepsOn(step, e))) store<u8>(step.duties + first + lane, Duty.sleeps)
      else if (period & DUE) {
        store<u8>(step.duties + first + lane, Duty.thinks)
        store<u8>(step.periods + e, period & ~DUE)
        setWord(step.roster, thinkers++, e)
      }
    }
  }
  return thinkers
}

/** Lists, from place `listed` on, the walkers with at least the duty `least` whose cells have one of `bits`. */
function muster(step: Step, cells: Cells, least: i32, bits: i32, listed: i32): i32 {
  const duties = step.duties
  const starts = step.starts
  const marks = cells.marks
  const perMetre = f32x4.splat(cells.perMetre)
  for (let first = 0, population = step.population; first < population; first += 4) {
    let lanes = i8x16.bitmask(i8x16.ge_u(v128.load32_zero(duties + first), i8x16.splat(<i8>least)))
    lanes &= (1 << min(4, population - first)) - 1
    if (lanes === 0) continue
    const places = starts + ((<usize>first) << 4)
    const columns = floors(f32x4.mul(inline.always(laneOfFour(places, 0)), perMetre))
    const rows = floors(f32x4.mul(inline.always(laneOfFour(places, 1)), perMetre))
    const at = v128.and(i32x4.add(i32x4.mul(rows, i32x4.splat(cells.stride)), columns), i32x4.splat(cells.mask))
    lanes &= ~i32x4.bitmask(i32x4.eq(v128.and(readFour<f32>(marks, at), i32x4.splat(bits)), i32x4.splat(0)))
    for (; lanes !== 0; lanes &= lanes - 1) {
      const index = first + ctz(lanes)
      const e = wordAt(step.everyone, index)
      setWord(step.roster, listed++, e)
      if (least !== Duty.sleeps) continue
      store<u8>(duties + <usize>index, Duty.thinks)
      store<u8>(step.periods + e, 1)
      mark(step, cells, floatAt(starts, index << 2), floatAt(starts, (index << 2) + 1), LOOKING)
    }
  }
  return listed
}

/** Fills `duties`, `starts` and `roster`, and sets `thinkers`, `count` and `wallReach`. */
export function callRoll(table: usize): void {
  const step = changetype<Step>(table)
  const cells = changetype<Cells>(step.scratch)
  if (step.focusCount > 0) forgetZones(step)
  const awake = assignDuties(step, cells, changetype<Body>(step.scratch + 64))
  step.thinkers = step.count = awake
  if (awake === 0 || awake === step.population) return

  let size = 1024
  while (size < step.population * 4) size <<= 1
  cells.marks = step.cellStarts
  cells.mask = size - 1
  // A stride of the golden share spreads a world of any shape over the table.
  cells.stride = <i32>(<f32>size * 0.618) | 1
  cells.perMetre = 1 / cells.size
  memory.fill(cells.marks, 0, size)
  for (let index = 0; index < awake; index++) {
    const e = wordAt(step.roster, index)
    mark(step, cells, floatAt(step.x, e), floatAt(step.z, e), STIRRING)
  }
  if (step.anyAsleep !== 0) step.thinkers = muster(step, cells, Duty.sleeps, STIRRED, awake)
  step.count = muster(step, cells, Duty.coasts, STIRRED | SEEN, step.thinkers)
}
