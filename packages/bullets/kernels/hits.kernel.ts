// One pass over all bullets that finds the few which touch a target or are to be culled.
// The grid leaves about one in a hundred as suspects, sifting leaves a tenth of those, and the exact test decides.
import { prefetch, prefetchBits } from '../../ecs-core/kernels/lanes'
import { closeList, findContacts, meet } from './contacts'
import { HitTable } from './hit-table'
import { hasSeenLeavers, leavers, resetExtremes } from './leavers'
import { describeGrid, locate } from './locate'
import {
  BLOCK,
  BLOCK_BITS,
  BLOCK_FLOATS,
  CLEAR,
  ENOUGH_SUSPECTS,
  OLD_X,
  OLD_Y,
  SCRATCH_BYTES,
  SIFTED,
  SUSPECT_BUCKET,
  SUSPECT_HAS_MORE,
  SUSPECT_ID,
  SUSPECT_OLD_X,
  SUSPECT_OLD_Y,
  SUSPECT_RADIUS,
  SUSPECT_X,
  SUSPECT_Y,
} from './scratch'
import { findBuckets, sift } from './sift'
import { inZones } from './zones'

export * from './hit-table'
export { BLOCK, SCRATCH_BYTES } from './scratch'
export { BUCKET_BITS, buildGrids, LINK_WORDS_PER_TARGET } from './target-grid'

function get(column: usize, bullet: usize): f32 {
  return load<f32>(column + bullet * 4)
}

function mark(bitset: usize, bullet: usize): void {
  const byte = bitset + bullet / 8
  store<u8>(byte, load<u8>(byte) | (1 << (<u8>(bullet & 7))))
}

/** A bullet whose old position is NaN is new, and has not moved. */
function pathOf(oldX: f32, oldY: f32, x: f32, y: f32): v128 {
  return F32.isNaN(oldX + oldY) ? f32x4(x, y, x, y) : f32x4(oldX, oldY, x, y)
}

/** Queues some of 64 bullets from the address `next` on, and returns the next free one. */
function enqueue(table: HitTable, first: usize, bits: u64, lanes: usize, next: usize): usize {
  for (; bits !== 0; bits &= bits - 1, next += 4) {
    const lane = <usize>ctz(bits)
    store<u32>(next, first + lane, SUSPECT_ID)
    store<f32>(next, load<f32>(lanes + lane * 4, OLD_X), SUSPECT_OLD_X)
    store<f32>(next, load<f32>(lanes + lane * 4, OLD_Y), SUSPECT_OLD_Y)
    store<f32>(next, get(table.x, first + lane), SUSPECT_X)
    store<f32>(next, get(table.y, first + lane), SUSPECT_Y)
    store<f32>(next, abs(get(table.radius, first + lane)), SUSPECT_RADIUS)
  }
  return next
}

/** Lists the suspects that sifting leaves, starts to fetch their teams and owners, and returns the end of the list. */
function listSifted(table: HitTable, scratch: usize, end: usize): usize {
  let next = scratch
  findBuckets(table, scratch, end)
  for (let first = scratch; first < end; first += 256) {
    const bytes = min<usize>(256, end - first)
    let bits: u64 = 0
    let at: usize = 0
    do {
      bits |= (<u64>inline.always(sift(first + at))) << (<u64>(at / 4))
      at += 16
    } while (at < bytes)
    for (bits &= <u64>-1 >> <u64>(64 - bytes / 4); bits !== 0; bits &= bits - 1, next += 4) {
      store<u32>(next, first + <usize>ctz(bits) * 4, SIFTED)
    }
  }
  for (let at = scratch; at < next; at += 4) {
    const bullet = load<u32>(load<u32>(at, SIFTED), SUSPECT_ID)
    prefetch(table.team + bullet * 4)
    prefetch(table.owner + bullet * 8)
  }
  return next
}

function touches(table: HitTable, suspect: usize, bullet: usize, path: v128): bool {
  const link = load<u32>(load<u32>(suspect, SUSPECT_BUCKET))
  const mustSearch = load<u32>(suspect, SUSPECT_HAS_MORE) !== 0 || link === 0
  return (mustSearch ? findContacts(table, bullet, path, 0) : meet(table, bullet, path, load<u32>(link), 0, 0)) > 0
}

function markTouching(table: HitTable, bullet: usize, path: v128): void {
  mark(table.touching, bullet)
  store<f32>(table.fromX + bullet * 4, f32x4.extract_lane(path, 0))
  store<f32>(table.fromY + bullet * 4, f32x4.extract_lane(path, 1))
}

function lookCloser(table: HitTable, scratch: usize, end: usize): void {
  for (let at = scratch, last = listSifted(table, scratch, end); at < last; at += 4) {
    const suspect = load<u32>(at, SIFTED)
    const bullet = load<u32>(suspect, SUSPECT_ID)
    const x = load<f32>(suspect, SUSPECT_X)
    const y = load<f32>(suspect, SUSPECT_Y)
    if (!F32.isFinite(x) || !F32.isFinite(y)) {
      mark(table.culled, bullet)
      continue
    }
    const path = inline.always(pathOf(load<f32>(suspect, SUSPECT_OLD_X), load<f32>(suspect, SUSPECT_OLD_Y), x, y))
    if (inline.always(touches(table, suspect, bullet, path))) markTouching(table, bullet, path)
  }
}

/** Gives the exact test to those of 64 bullets that are near odd targets, and sets their bits at `clear`. */
function searchZones(table: HitTable, first: usize, members: u64, lanes: usize, clear: usize): void {
  for (let bits = members & inZones(table, first, lanes); bits !== 0; bits &= bits - 1) {
    const lane = <usize>ctz(bits)
    const x = get(table.x, first + lane)
    const y = get(table.y, first + lane)
    if (!F32.isFinite(x) || !F32.isFinite(y)) continue
    const path = pathOf(load<f32>(lanes + lane * 4, OLD_X), load<f32>(lanes + lane * 4, OLD_Y), x, y)
    if (findContacts(table, first + lane, path, 0) > 0) markTouching(table, first + lane, path)
    mark(clear, lane)
  }
}

/** A job over blocks of 128 ids. Each bullet's position becomes the start of its next sweep, unless it is touching. */
export function sweep(start: usize, end: usize, table: HitTable, worker: usize): void {
  const scratch = table.scratch + worker * SCRATCH_BYTES
  const members = table.members
  let next = scratch
  describeGrid(table, scratch)
  resetExtremes(table, scratch)
  memory.fill(table.touching + start * BLOCK_BITS, 0, (end - start) * BLOCK_BITS)
  memory.fill(table.culled + start * BLOCK_BITS, 0, (end - start) * BLOCK_BITS)
  for (let first = start * BLOCK; first < end * BLOCK; first += BLOCK) {
    inline.always(prefetchBits(members, first / BLOCK, end))
    const low = load<u64>(members + first / 8)
    const high = load<u64>(members + first / 8, 8)
    if ((low | high) === 0) continue
    locate(table, first, scratch)
    if (inline.always(hasSeenLeavers(scratch))) {
      resetExtremes(table, scratch)
      store<u64>(table.culled + first / 8, low & leavers(table, first))
      store<u64>(table.culled + first / 8, high & leavers(table, first + 64), 8)
    }
    if (table.zoneCount > 0) {
      searchZones(table, first, low, scratch, scratch + CLEAR)
      searchZones(table, first + 64, high, scratch + BLOCK_FLOATS / 2, scratch + CLEAR + 8)
    }
    next = enqueue(table, first, low & ~load<u64>(scratch, CLEAR), scratch, next)
    next = enqueue(table, first + 64, high & ~load<u64>(scratch, CLEAR + 8), scratch + BLOCK_FLOATS / 2, next)
    if (next - scratch < ENOUGH_SUSPECTS) continue
    lookCloser(table, scratch, next)
    next = scratch
  }
  if (next > scratch) lookCloser(table, scratch, next)
}

/** Lists the contacts of a bullet that `sweep` marked as touching, and returns how many there are. */
export function listContacts(table: HitTable, bullet: usize): i32 {
  const path = pathOf(get(table.fromX, bullet), get(table.fromY, bullet), get(table.x, bullet), get(table.y, bullet))
  const count = findContacts(table, bullet, path, table.contacts)
  closeList(table, table.contacts, count)
  return count
}
