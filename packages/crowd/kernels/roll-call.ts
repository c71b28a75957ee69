// Picks the walkers that a tick must look at: those who are awake and whose turn it is, the sleepers near them, and
// whoever any of those may see. "Near" is by a table of cells as wide as the longest range, which wraps.

import { DUE, forgetZones, periodAt } from './detail'
import { wallReach } from './ground'
import { Body, Duty, floatAt, isPushed, modelOf, Step, setFloat, setWord, wordAt } from './records'
import { sleepsOn } from './sleep'
import { greater } from './vectors'

// The bits of a cell: one who is awake thinks in it, or beside it; the same for a sleeper.
const STIRRING = 1
const STIRRED = 2
const LOOKING = 4
const SEEN = 8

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

/** Gives each walker a duty by its own state, lists those who think, and finds how far any walker looks. */
function assignDuties(step: Step, cells: Cells, largest: Body): i32 {
  const everyone = step.everyone
  const hasFoci = step.focusCount > 0
  const anyPushed = step.anyPushed !== 0
  let thinkers = 0
  let code: u32 = 0xffffffff
  largest.radius = largest.speed = cells.size = step.wallReach = 0
  for (let index = 0, population = step.population; index < population; index++) {
    const e = <usize>wordAt(everyone, index)
    const x = floatAt(step.x, e)
    const z = floatAt(step.z, e)
    setFloat(step.starts, index << 2, x)
    setFloat(step.starts, (index << 2) + 1, z)
    const radius = floatAt(step.radius, e)
    const speed = floatAt(step.speed, e)
    if (wordAt(step.model, e) !== code || radius > largest.radius || speed > largest.speed) {
      code = wordAt(step.model, e)
      largest.radius = greater(largest.radius, radius)
      largest.speed = greater(largest.speed, speed)
      cells.size = greater(cells.size, modelOf(step, e).range)
      step.wallReach = greater(step.wallReach, wallReach(step, largest, modelOf(step, e)))
    }
    let duty = Duty.sleeps
    if (!inline.always(sleepsOn(step, e))) {
      const period = !hasFoci || (anyPushed && isPushed(step, e)) ? 1 | DUE : inline.always(periodAt(step, x, z))
      duty = period & DUE ? Duty.thinks : Duty.coasts
      if (duty === Duty.thinks) {
        store<u8>(step.periods + e, period & ~DUE)
        setWord(step.roster, thinkers++, e)
      }
    }
    store<u8>(step.duties + <usize>index, duty)
  }
  return thinkers
}

/** Lists, from place `listed` on, the walkers with at least the duty `least` whose cells have one of `bits`. */
function muster(step: Step, cells: Cells, least: i32, bits: i32, listed: i32): i32 {
  const duties = step.duties
  const starts = step.starts
  for (let index = 0, population = step.population; index < population; index++) {
    if (<i32>load<u8>(duties + <usize>index) < least) continue
    const x = floatAt(starts, index << 2)
    const z = floatAt(starts, (index << 2) + 1)
    if ((load<u8>(cells.marks + inline.always(cellAt(cells, x, z))) & bits) === 0) continue
    const e = wordAt(step.everyone, index)
    setWord(step.roster, listed++, e)
    if (least !== Duty.sleeps) continue
    store<u8>(duties + <usize>index, Duty.thinks)
    store<u8>(step.periods + e, 1)
    mark(step, cells, x, z, LOOKING)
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
