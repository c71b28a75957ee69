// Bitset algebra for queries, and packing of columns for snapshots. Word counts are multiples of 4.

export { groupRows, scatter, touchRows } from './rows'

export function and(out: usize, left: usize, right: usize, words: i32): void {
  for (let at: usize = 0, end = (<usize>words) << 2; at < end; at += 16) {
    v128.store(out + at, v128.and(v128.load(left + at), v128.load(right + at)))
  }
}

export function or(out: usize, left: usize, right: usize, words: i32): void {
  for (let at: usize = 0, end = (<usize>words) << 2; at < end; at += 16) {
    v128.store(out + at, v128.or(v128.load(left + at), v128.load(right + at)))
  }
}

export function andNot(out: usize, left: usize, right: usize, words: i32): void {
  for (let at: usize = 0, end = (<usize>words) << 2; at < end; at += 16) {
    v128.store(out + at, v128.andnot(v128.load(left + at), v128.load(right + at)))
  }
}

export function orAndNot(out: usize, left: usize, right: usize, words: i32): void {
  for (let at: usize = 0, end = (<usize>words) << 2; at < end; at += 16) {
    v128.store(out + at, v128.or(v128.load(out + at), v128.andnot(v128.load(left + at), v128.load(right + at))))
  }
}

export function copy(out: usize, from: usize, bytes: usize): void {
  memory.copy(out, from, bytes)
}

export function fill(out: usize, byte: u8, bytes: usize): void {
  memory.fill(out, byte, bytes)
}

export function count(bits: usize, words: i32): i32 {
  let total: i64 = 0
  for (let at: usize = 0, end = (<usize>words) << 2; at < end; at += 16) {
    total += popcnt(load<i64>(bits + at)) + popcnt(load<i64>(bits + at, 8))
  }
  return <i32>total
}

function isEmptyLine(at: usize): bool {
  return !v128.any_true(
    v128.or(v128.or(v128.load(at), v128.load(at, 16)), v128.or(v128.load(at, 32), v128.load(at, 48))),
  )
}

/** Writes the ids of the set bits in ascending order and returns how many there are. */
export function listIds(bits: usize, words: i32, out: usize): i32 {
  let next = out
  for (let word = 0; word < words; word += 2) {
    // Most lists are short, so empty stretches are passed over 512 bits at a time.
    while ((word & 15) === 0 && word + 16 < words && isEmptyLine(bits + ((<usize>word) << 2))) word += 16
    let rest = load<u64>(bits + ((<usize>word) << 2))
    const base = word << 5
    if (rest === <u64>-1) {
      let ids = i32x4.add(i32x4.splat(base), i32x4(0, 1, 2, 3))
      for (const end = next + 256; next < end; next += 16) {
        v128.store(next, ids)
        ids = i32x4.add(ids, i32x4.splat(4))
      }
      continue
    }
    for (; rest !== 0; rest &= rest - 1) {
      store<i32>(next, base + <i32>ctz(rest))
      next += 4
    }
  }
  return <i32>((next - out) >> 2)
}

/** Writes start and end of each run of set bits and returns how many numbers that is. The last bit is never set. */
export function listRuns(bits: usize, words: i32, out: usize): i32 {
  let next = out
  let carry: u64 = 0
  for (let word = 0; word < words; word += 2) {
    while (carry === 0 && (word & 15) === 0 && word + 16 < words && isEmptyLine(bits + ((<usize>word) << 2))) word += 16
    const value = load<u64>(bits + ((<usize>word) << 2))
    for (let edges = value ^ ((value << 1) | carry); edges !== 0; edges &= edges - 1) {
      store<i32>(next, (word << 5) + <i32>ctz(edges))
      next += 4
    }
    carry = value >> 63
  }
  return <i32>((next - out) >> 2)
}

/** Sets the bits of the runs that `listRuns` wrote. */
export function setRuns(bits: usize, runs: usize, length: i32): void {
  for (let at = runs, last = runs + ((<usize>length) << 2); at < last; at += 8) {
    const end = load<u32>(at, 4)
    for (let id = load<u32>(at); id < end; ) {
      const span = min<u32>(32 - (id & 31), end - id)
      const address = bits + ((id >> 5) << 2)
      store<u32>(address, load<u32>(address) | ((<u32>-1 >> (32 - span)) << (id & 31)))
      id += span
    }
  }
}

/** Copies the rows of the runs from a column into `packed`, or back when `unpack` is set. */
export function packRuns(column: usize, rowBytes: u32, runs: usize, length: i32, packed: usize, unpack: bool): void {
  for (let at = runs, last = runs + ((<usize>length) << 2); at < last; at += 8) {
    const start = load<u32>(at)
    const bytes = (load<u32>(at, 4) - start) * rowBytes
    const rows = column + start * rowBytes
    const to = unpack ? rows : packed
    const from = unpack ? packed : rows
    // memory.copy is a call out of the module, which short runs do not repay.
    if (bytes > 64) memory.copy(to, from, bytes)
    else if ((bytes & 3) === 0) for (let i: u32 = 0; i < bytes; i += 4) store<u32>(to + i, load<u32>(from + i))
    else for (let i: u32 = 0; i < bytes; i++) store<u8>(to + i, load<u8>(from + i))
    packed += bytes
  }
}

/** Turns ids into masks, one for each stretch in the same word: its offset, then its bits. Returns how many. */
export function maskIds(ids: usize, count: usize, masks: usize): usize {
  let at = masks - 8
  let offset: u32 = -1
  let mask: u32 = 0
  for (const end = ids + (count << 2); ids < end; ids += 4) {
    const id = load<u32>(ids)
    const isNew = <u32>((id >> 5) << 2 !== offset)
    offset = (id >> 5) << 2
    mask = (mask & (isNew - 1)) | (1 << id)
    at += isNew << 3
    store<u32>(at, offset)
    store<u32>(at, mask, 4)
  }
  return (at + 8 - masks) >> 3
}

/** Sets or clears the bits of the masks that `maskIds` wrote. */
export function putMasks(bits: usize, masks: usize, count: usize, value: bool): void {
  const filled: u32 = value ? -1 : 0
  for (const end = masks + (count << 3); masks < end; masks += 8) {
    const word = bits + load<u32>(masks)
    const mask = load<u32>(masks, 4)
    store<u32>(word, (load<u32>(word) & ~mask) | (mask & filled))
  }
}

export function meetsMasks(bits: usize, masks: usize, count: usize): bool {
  for (const end = masks + (count << 3); masks < end; masks += 8) {
    if (load<u32>(bits + load<u32>(masks)) & load<u32>(masks, 4)) return true
  }
  return false
}
