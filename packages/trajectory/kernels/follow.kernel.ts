// Moves entities along their trajectories.
// A block whose members share one trajectory is evaluated in place; any other is first sorted by trajectory.
import { prefetch, prefetchBits } from '../../ecs-core/kernels/lanes'
import {
  BLOCK,
  BLOCK_BITS,
  BLOCK_FLOATS,
  CHOSEN,
  GATHERED,
  GATHERED_TIMES,
  HOMES,
  LINE_FLOATS,
  PLACED,
  SCRATCH_BYTES,
  SUM_X,
  SUM_Y,
  WAITING,
} from './block'
import { advanceGathered, advanceLine, gatherTime } from './clocks'
import { FollowTable } from './follow-table'
import { anchorLine, hasOthers, placeBlock, placeLine, placeOne } from './place'
import { BY_CALLER, PLACEMENT } from './program'
import { sumTerms } from './terms'

export { BLOCK, SCRATCH_BYTES } from './block'
export { CELL_FLOATS, SUBCELLS } from './curves'
export * from './follow-table'
export * from './program'

/** With fewer members than this, gathering them is quicker than evaluating the whole block. */
const FEWEST_IN_PLACE = 48

function secondAxisOf(table: FollowTable, plane: i32): usize {
  return plane === 0 ? table.y : table.z
}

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

function differences(codes: usize, code: v128): v128 {
  const low = v128.or(v128.xor(v128.load(codes), code), v128.xor(v128.load(codes, 16), code))
  return v128.or(low, v128.or(v128.xor(v128.load(codes, 32), code), v128.xor(v128.load(codes, 48), code)))
}

/** Whether every row of a block holds one code, as in a pool, where a gap keeps that of its last occupant. */
function isUniform(codes: usize): bool {
  const code = v128.load32_splat(codes)
  let different = i32x4.splat(0)
  const end = codes + BLOCK_FLOATS
  do {
    const low = v128.or(inline.always(differences(codes, code)), inline.always(differences(codes + 64, code)))
    const high = v128.or(inline.always(differences(codes + 128, code)), inline.always(differences(codes + 192, code)))
    different = v128.or(different, v128.or(low, high))
    codes += 256
  } while (codes < end)
  return !v128.any_true(different)
}

/** Takes each line of a block from its clocks to its positions, so that arithmetic overlaps the wait for memory. */
function moveInPlace(table: FollowTable, first: usize, program: usize, scratch: usize): void {
  const secondAxis = secondAxisOf(table, load<i32>(program, PLACEMENT))
  let offset = first * 4
  do {
    // Past the last block there is still memory, since the scratch space is reserved after the columns.
    prefetch(table.path + offset + BLOCK_FLOATS)
    inline.always(advanceLine(table, offset, program, scratch, scratch))
    const times = table.time + offset * 2
    inline.always(sumTerms(program, times, scratch))
    const xs = table.x + offset
    inline.always(anchorLine(table, offset, xs, secondAxis + offset, scratch + CHOSEN))
    inline.always(placeLine(table, offset, scratch, xs, secondAxis + offset))
    offset += LINE_FLOATS
  } while (offset % BLOCK_FLOATS !== 0)
}

function sumInPlace(table: FollowTable, first: usize, program: usize, scratch: usize): void {
  for (let line: usize = 0; line < BLOCK_FLOATS; line += LINE_FLOATS) {
    const offset = first * 4 + line
    advanceLine(table, offset, program, scratch + line, scratch)
    sumTerms(program, table.time + offset * 2, scratch + line)
  }
}

/** The last line may end in stale times, which do no harm. */
function sumGathered(program: usize, bytes: usize, scratch: usize): void {
  for (let line: usize = 0; line < bytes; line += LINE_FLOATS) {
    sumTerms(program, scratch + GATHERED_TIMES + line * 2, scratch + GATHERED + line)
  }
}

function sumChosen(table: FollowTable, first: usize, program: usize, scratch: usize): void {
  const bytes = advanceGathered(table, first, program, scratch)
  sumGathered(program, bytes, scratch)
  for (let at = scratch; at < scratch + bytes; at += 4) {
    const home = load<u32>(at, HOMES)
    store<u32>(home, load<u32>(at, GATHERED + SUM_X), SUM_X)
    store<u32>(home, load<u32>(at, GATHERED + SUM_Y), SUM_Y)
  }
}

function followBlock(table: FollowTable, first: usize, scratch: usize): void {
  const codes = table.path + first * 4
  for (let at: usize = 0; at < 3 * BLOCK_BITS; at += BLOCK_BITS) v128.store(scratch + at, i32x4.splat(0), PLACED)
  const members = <i32>(popcnt(load<u64>(scratch, WAITING)) + popcnt(load<u64>(scratch, WAITING + 8)))
  for (let waiting = members; waiting > 0; ) {
    const code = load<u32>(codes + lowestLane(scratch + WAITING) * 4)
    const program = load<usize>(table.programs + code * 4)
    const count = choose(codes, code, scratch)
    waiting -= count
    if (count === members && count >= FEWEST_IN_PLACE) {
      if (load<i32>(program, PLACEMENT) !== BY_CALLER && !hasOthers(table, first, scratch + CHOSEN)) {
        moveInPlace(table, first, program, scratch)
        return
      }
      sumInPlace(table, first, program, scratch)
    } else sumChosen(table, first, program, scratch)
    const placed = scratch + PLACED + load<u32>(program, PLACEMENT) * BLOCK_BITS
    v128.store(placed, v128.or(v128.load(placed), v128.load(scratch, CHOSEN)))
  }
  for (let plane = 0, bits = scratch + PLACED; plane < BY_CALLER; plane++, bits += BLOCK_BITS) {
    if (v128.any_true(v128.load(bits))) placeBlock(table, first, bits, secondAxisOf(table, plane), scratch)
  }
  const custom = v128.load(scratch, PLACED + BY_CALLER * BLOCK_BITS)
  if (!v128.any_true(custom)) return
  v128.store(table.custom.bits + first / 8, custom)
  table.custom.any = 1
}

/** A job over blocks of 128 ids. It marks who arrived at an end, and whose path only the caller can evaluate. */
export function follow(start: usize, end: usize, table: FollowTable, worker: usize): void {
  const scratch = table.scratch + worker * SCRATCH_BYTES
  const followers = table.members
  const hasPosition = table.hasPosition
  for (let block = start; block < end; block++) {
    inline.always(prefetchBits(followers, block, end))
    inline.always(prefetchBits(hasPosition, block, end))
    const members = v128.load(table.members + block * BLOCK_BITS)
    if (!v128.any_true(members)) continue
    const codes = table.path + block * BLOCK_FLOATS
    const bits = table.members + block * BLOCK_BITS
    if (
      <i32>(popcnt(load<u64>(bits)) + popcnt(load<u64>(bits, 8))) >= FEWEST_IN_PLACE &&
      inline.always(isUniform(codes))
    ) {
      const program = load<usize>(table.programs + load<u32>(codes) * 4)
      v128.store(scratch, members, CHOSEN)
      if (load<i32>(program, PLACEMENT) !== BY_CALLER && !inline.always(hasOthers(table, block * BLOCK, bits))) {
        moveInPlace(table, block * BLOCK, program, scratch)
        continue
      }
    }
    v128.store(scratch, members, WAITING)
    followBlock(table, block * BLOCK, scratch)
  }
}

function isMember(table: FollowTable, id: u32): bool {
  return (load<u32>(table.members + (id >> 5) * 4) & (1 << id)) !== 0
}

/** Places the followers among some ids, whose origins are set, without advancing them. Gives up at a custom path. */
export function placeList(table: FollowTable, ids: usize, count: usize): bool {
  const scratch = table.scratch
  const codes = table.path
  for (const end = ids + count * 4; ids < end; ) {
    if (!isMember(table, load<u32>(ids))) {
      ids += 4
      continue
    }
    const code = load<u32>(codes + load<u32>(ids) * 4)
    const program = load<usize>(table.programs + code * 4)
    const placement = load<i32>(program, PLACEMENT)
    if (placement === BY_CALLER) return false
    let bytes: usize = 0
    for (; bytes < BLOCK_FLOATS && ids + bytes < end; bytes += 4) {
      const id = load<u32>(ids + bytes)
      if (!isMember(table, id) || load<u32>(codes + id * 4) !== code) break
      const time = load<f64>(table.time + id * 8)
      inline.always(gatherTime(scratch, bytes, F64.isNaN(time) ? 0 : max(0, time)))
    }
    sumGathered(program, bytes, scratch)
    for (let at = scratch; at < scratch + bytes; at += 4, ids += 4) {
      placeOne(
        table,
        load<u32>(ids),
        secondAxisOf(table, placement),
        load<f32>(at, GATHERED + SUM_X),
        load<f32>(at, GATHERED + SUM_Y),
      )
    }
  }
  return true
}
