// Passes over whole columns, before and after a compiled step.

/** The arguments of `copyRows`. */
@unmanaged
export class RowCopy {
  to: usize
  from: usize
  itemBytes: u32
  /** Lists of rows. Without `toRows`, they count up. */
  toRows: usize = 0
  fromRows: usize = 0
}

function copyItems<T>(start: u32, end: u32, table: RowCopy): void {
  const to = table.to
  const from = table.from
  const toRows = table.toRows
  const fromRows = table.fromRows
  for (let index = start; index < end; index++) {
    const item = load<T>(from + load<u32>(fromRows + (index << 2)) * sizeof<T>())
    store<T>(to + (toRows === 0 ? index : load<u32>(toRows + (index << 2))) * sizeof<T>(), item)
  }
}

/** Job: copies a column's items into another order. */
export function copyRows(start: u32, end: u32, table: RowCopy, _worker: u32): void {
  if (table.itemBytes === 4) copyItems<u32>(start, end, table)
  else if (table.itemBytes === 8) copyItems<u64>(start, end, table)
  else if (table.itemBytes === 2) copyItems<u16>(start, end, table)
  else copyItems<u8>(start, end, table)
}

/** How many aligned fours of rows have a member. */
export function countFours(members: usize, words: u32): u32 {
  let count: u32 = 0
  for (let at = members, stop = members + (words << 2); at < stop; at += 4) {
    let bits = load<u32>(at)
    bits |= bits >> 2
    count += popcnt((bits | (bits >> 1)) & 0x11111111)
  }
  return count
}

export function areEqual(left: usize, right: usize, words: u32): bool {
  for (let at: usize = 0; at < words << 2; at += 8) if (load<u64>(left + at) !== load<u64>(right + at)) return false
  return true
}

/** Sets in `to` the members whose byte is `wish` and whose bit in `present` is `must`. */
export function findWishes(
  to: usize,
  members: usize,
  words: u32,
  wishes: usize,
  wish: u32,
  present: usize,
  must: bool,
): void {
  const wanted = i8x16.splat(<i8>wish)
  for (let at: usize = 0; at < words << 2; at += 4) {
    let bits = load<u32>(members + at) & (must ? load<u32>(present + at) : ~load<u32>(present + at))
    if (bits !== 0) {
      const low = i8x16.bitmask(i8x16.eq(v128.load(wishes + (at << 3)), wanted))
      bits &= low | (i8x16.bitmask(i8x16.eq(v128.load(wishes + (at << 3), 16), wanted)) << 16)
    }
    store<u32>(to + at, bits)
  }
}

/** The same for a list of members, into a list. Returns its length. */
export function listWishes(
  to: usize,
  ids: usize,
  count: u32,
  wishes: usize,
  wish: u32,
  present: usize,
  must: bool,
): u32 {
  let found: u32 = 0
  for (let at = ids, stop = ids + (count << 2); at < stop; at += 4) {
    const id = load<u32>(at)
    if (load<u8>(wishes + id) !== wish || ((load<u8>(present + (id >> 3)) >> <u8>(id & 7)) & 1) !== <u8>must) continue
    store<u32>(to + (found++ << 2), id)
  }
  return found
}

export enum Reduction {
  sum,
  min,
  max,
}

function combine(kind: Reduction, left: v128, right: v128): v128 {
  if (kind === Reduction.sum) return f64x2.add(left, right)
  return kind === Reduction.min ? f64x2.min(left, right) : f64x2.max(left, right)
}

function reduceAs(kind: Reduction, members: usize, words: u32, shares: usize, empty: f64): f64 {
  const none = f64x2.splat(empty)
  let low = none
  let high = none
  for (let word: usize = 0; word < words; word++) {
    let bits = load<u32>(members + (word << 2))
    const hasGaps = ~bits !== 0
    for (let at = shares + (word << 8); bits !== 0; bits >>= 4, at += 32) {
      let first = v128.load(at)
      let second = v128.load(at, 16)
      if (hasGaps) {
        const all = i32x4.splat(bits)
        first = v128.bitselect(none, first, i32x4.eq(v128.and(all, i32x4(1, 1, 2, 2)), i32x4.splat(0)))
        second = v128.bitselect(none, second, i32x4.eq(v128.and(all, i32x4(4, 4, 8, 8)), i32x4.splat(0)))
      }
      low = inline.always(combine(kind, low, first))
      high = inline.always(combine(kind, high, second))
    }
  }
  const both = combine(kind, low, high)
  return f64x2.extract_lane(combine(kind, both, v128.shuffle<f64>(both, both, 1, 0)), 0)
}

/** The total of the members' shares: of each fourth id in order, and then of those four. */
export function reduce(kind: Reduction, members: usize, words: u32, shares: usize, empty: f64): f64 {
  if (kind === Reduction.sum) return inline.always(reduceAs(Reduction.sum, members, words, shares, empty))
  return reduceAs(kind, members, words, shares, empty)
}

/** The same bits, from a list of the members and their shares in its order. */
export function reduceListed(kind: Reduction, ids: usize, count: u32, shares: usize, empty: f64): f64 {
  if (kind !== Reduction.sum) {
    let extreme = empty
    for (let at = shares, stop = shares + (count << 3); at < stop; at += 8) {
      const share = load<f64>(at)
      if (kind === Reduction.min ? share > extreme : share < extreme) continue
      extreme = kind === Reduction.min ? min(extreme, share) : max(extreme, share)
    }
    return extreme
  }
  const lowPlaces = i32x4(0, 0, 1, 1)
  const highPlaces = i32x4(2, 2, 3, 3)
  let low = f64x2.splat(0)
  let high = low
  let index: usize = 0
  if (count === 0) return 0
  do {
    const share = v128.load64_splat(shares + (index << 3))
    const place = i32x4.splat(load<u32>(ids + (index << 2)) & 3)
    low = f64x2.add(low, v128.and(share, i32x4.eq(place, lowPlaces)))
    high = f64x2.add(high, v128.and(share, i32x4.eq(place, highPlaces)))
  } while (++index < count)
  const both = f64x2.add(low, high)
  return f64x2.extract_lane(both, 0) + f64x2.extract_lane(both, 1)
}
