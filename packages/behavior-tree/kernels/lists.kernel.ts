// The bookkeeping between the leaves of a tree: sorting lists of entities by child and by result.
// Lists hold 32-bit ids. `state` and `result` are byte columns.

// Statuses as they are kept in columns. `code >> UNFINISHED_BIT` is 1 exactly while the run goes on.
export const FAILURE = 0
export const SUCCESS = 1
export const SKIPPED = 2
export const RUNNING = 4
/** Running, on the way up to an `interrupt` that is about to halt the branch. Nodes in between do nothing more. */
export const UNWINDING = 5
export const UNFINISHED_BIT = 2

// A table is a u64 with a byte for each code. Bytes 4 and 5 are those of the codes that leave a run unfinished.
const UNFINISHED: u64 = 0x0101_0000_0000
const ONE_MORE: u64 = 0x0605_0403_0201

function idAt(list: usize, index: i32): usize {
  return <usize>load<u32>(list + ((<usize>index) << 2))
}

function setId(list: usize, index: i32, id: usize): void {
  store<u32>(list + ((<usize>index) << 2), <u32>id)
}

function byteOf(column: usize, e: usize): i32 {
  return <i32>load<u8>(column + e)
}

function lookUp(table: u64, result: usize, e: usize): u32 {
  return <u32>(table >> ((<u64>byteOf(result, e)) << 3))
}

/** Sets `to` to the table's byte for each entity's `result`. Unless `marks` is 0, it gets the same bytes by position. */
function translate(ids: usize, count: i32, result: usize, to: usize, table: u64, marks: usize): void {
  let index = 0
  // Four at a time with the loads first: on many processors a load waits for the address of every earlier store.
  for (; index + 4 <= count; index += 4) {
    const four = ids + ((<usize>index) << 2)
    const first = <usize>load<u32>(four)
    const second = <usize>load<u32>(four, 4)
    const third = <usize>load<u32>(four, 8)
    const fourth = <usize>load<u32>(four, 12)
    const firstByte = lookUp(table, result, first)
    const secondByte = lookUp(table, result, second)
    const thirdByte = lookUp(table, result, third)
    const fourthByte = lookUp(table, result, fourth)
    store<u8>(to + first, firstByte)
    store<u8>(to + second, secondByte)
    store<u8>(to + third, thirdByte)
    store<u8>(to + fourth, fourthByte)
    if (marks === 0) continue
    const at = marks + <usize>index
    store<u8>(at, firstByte)
    store<u8>(at, secondByte, 1)
    store<u8>(at, thirdByte, 2)
    store<u8>(at, fourthByte, 3)
  }
  for (; index < count; index++) {
    const e = idAt(ids, index)
    const byte = lookUp(table, result, e)
    store<u8>(to + e, byte)
    if (marks !== 0) store<u8>(marks + <usize>index, byte)
  }
}

/** Whether a column is zero all the way from the first id to the last. It says no if they are too sparse to be worth it. */
function allZero(ids: usize, count: i32, column: usize): bool {
  const first = idAt(ids, 0) & ~15
  const last = idAt(ids, count - 1)
  if ((last - first) >> 4 > <usize>count) return false
  let seen = i8x16.splat(0)
  for (let e = first; e <= last; e += 16) seen = v128.or(seen, v128.load(column + e))
  return !v128.any_true(seen)
}

/**
 * Lists those of the ascending `ids` that are to be ticked now, and counts the tick for paused ones. `members` and
 * `turn` may be 0 if they rule nobody out.
 */
export function listDue(
  ids: usize,
  count: i32,
  due: usize,
  members: usize,
  paused: usize,
  pausedTicks: usize,
  turn: usize,
  now: u32,
  rootResult: usize,
  restart: bool,
): i32 {
  if (count > 0 && members === 0 && turn === 0 && restart && allZero(ids, count, paused)) {
    memory.copy(due, ids, (<usize>count) << 2)
    return count
  }
  let size = 0
  for (let index = 0; index < count; index++) {
    const e = idAt(ids, index)
    if (members !== 0 && (<u32>load<u8>(members + (e >> 3)) & (1 << (<u32>e & 7))) === 0) continue
    if (load<u8>(paused + e) !== 0) {
      store<u32>(pausedTicks + (e << 2), load<u32>(pausedTicks + (e << 2)) + 1)
      continue
    }
    let wanted = 1
    if (turn !== 0) wanted = i32(<u32>load<u16>(turn + (e << 1)) === now)
    if (!restart) wanted &= i32(load<u8>(rootResult + e) === 0) | i32(load<u8>(rootResult + e) === RUNNING + 1)
    setId(due, size, e)
    size += wanted
  }
  return size
}

/** Stores one more than each entity's result. */
export function keepResults(ids: usize, count: i32, result: usize, rootResult: usize): void {
  translate(ids, count, result, rootResult, ONE_MORE, 0)
}

/** Sets each entity's state to 1 if its result is running, and to 0 if not. */
export function markRunning(ids: usize, count: i32, result: usize, state: usize): void {
  translate(ids, count, result, state, UNFINISHED, 0)
}

/** Sets a column to one value for each entity. */
export function fill(ids: usize, count: i32, column: usize, value: i32): void {
  for (let index = 0; index < count; index++) store<u8>(column + idAt(ids, index), value)
}

/** Notes by position the child that each entity is at. Returns a mask with bit `child % 32` set for each of them. */
export function readCursors(ids: usize, count: i32, state: usize, cursors: usize): i32 {
  let occupied = 0
  for (let index = 0; index < count; index++) {
    const at = byteOf(state, idAt(ids, index))
    const child = at - i32(at !== 0)
    store<u8>(cursors + <usize>index, child)
    occupied |= 1 << child
  }
  return occupied
}

function matches(bytes: usize, wanted: v128): u64 {
  return <u64>i8x16.bitmask(i8x16.eq(v128.load(bytes), wanted))
}

/**
 * Appends to the `size` ids of `batch` those whose byte in `marks` is `mark`, and returns the new size. `marks` is
 * read up to 64 bytes past `count`. The batch may be the list itself.
 */
export function pick(ids: usize, count: i32, marks: usize, mark: i32, batch: usize, size: i32): i32 {
  const wanted = i8x16.splat(<i8>mark)
  for (let start = 0; start < count; start += 64) {
    const at = marks + <usize>start
    let bits = matches(at, wanted) | (matches(at + 16, wanted) << 16)
    bits |= (matches(at + 32, wanted) << 32) | (matches(at + 48, wanted) << 48)
    if (count - start < 64) bits &= ((<u64>1) << (<u64>(count - start))) - 1
    for (; bits !== 0; bits &= bits - 1) setId(batch, size++, idAt(ids, start + <i32>ctz(bits)))
  }
  return size
}

/** Acts on a child's results in a serial composite. Keeps in `batch` those that go on, and returns how many. */
export function advance(
  batch: usize,
  size: i32,
  result: usize,
  state: usize,
  child: i32,
  proceedOn: i32,
  marks: usize,
): i32 {
  const proceeding = ((<u64>1) << (<u64>(proceedOn << 3))) | ((<u64>1) << (<u64>(SKIPPED << 3)))
  translate(batch, size, result, state, UNFINISHED * <u64>(child + 1) + proceeding * <u64>(child + 2), marks)
  return pick(batch, size, marks, child + 2, batch, 0)
}
