// Finds the rows in which columns differ from copies of them, 32 rows to a word of a bitset.

/** A column and its copy. */
@unmanaged
export class Compared {
  live: usize
  copy: usize
  rowBytes: u32
}

/** The arguments of `compare` and `forgetReplaced`. */
@unmanaged
export class CompareTable {
  columns: usize
  count: u32
  generations: usize = 0
  seenGenerations: usize = 0
  /** The rows that the copies hold. */
  seen: usize
  differing: usize
  members: usize
  /** Whether the copies and `seen` catch up. */
  catchesUp: u32 = 0
}

function equalLanes(live: usize, copy: usize): v128 {
  return i32x4.eq(v128.load(live), v128.load(copy))
}

function equalOf16(live: usize, copy: usize): u32 {
  const low = i16x8.narrow_i32x4_s(
    inline.always(equalLanes(live, copy)),
    inline.always(equalLanes(live + 16, copy + 16)),
  )
  const high = i16x8.narrow_i32x4_s(
    inline.always(equalLanes(live + 32, copy + 32)),
    inline.always(equalLanes(live + 48, copy + 48)),
  )
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high))
}

/** A bit for each of 32 rows of 4 bytes that differs. */
function differingWords(live: usize, copy: usize): u32 {
  return ~(inline.always(equalOf16(live, copy)) | (inline.always(equalOf16(live + 64, copy + 64)) << 16))
}

/** The same for rows of any size. */
function differingRows(live: usize, copy: usize, rowBytes: u32): u32 {
  let rows: u32 = 0
  for (let at: u32 = 0; at < rowBytes << 5; at += 16) {
    let bytes: u32 = i8x16.bitmask(i8x16.ne(v128.load(live + at), v128.load(copy + at)))
    while (bytes !== 0) {
      const row = (at + ctz(bytes)) / rowBytes
      rows |= 1 << row
      bytes &= (<u32>-1) << min<u32>((row + 1) * rowBytes - at, 16)
    }
  }
  return rows
}

function copyBlock(live: usize, copy: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(copy + at, v128.load(live + at))
}

function copyRows(column: Compared, word: u32, rows: u32): void {
  const rowBytes = column.rowBytes
  const live = column.live + (word << 5) * rowBytes
  const copy = column.copy + (word << 5) * rowBytes
  if (rowBytes === 4 && (rows & (rows - 1)) === 0) store<u32>(copy + ctz(rows) * 4, load<u32>(live + ctz(rows) * 4))
  else inline.always(copyBlock(live, copy, rowBytes << 5))
}

/** Sets `differing` to the members that are not in `seen`, or that differ in any column. */
export function compare(firstWord: u32, endWord: u32, table: CompareTable, _worker: u32): void {
  const first = table.columns
  const end = first + table.count * offsetof<Compared>()
  const members = table.members
  const seen = table.seen
  const differing = table.differing
  const catchesUp = table.catchesUp !== 0
  for (let word = firstWord; word < endWord; word++) {
    const present = load<u32>(members + word * 4)
    let rows = ~load<u32>(seen + word * 4)
    if (present !== 0) {
      for (let at = first; at < end; at += offsetof<Compared>()) {
        const column = changetype<Compared>(at)
        const rowBytes = column.rowBytes
        const live = column.live + (word << 5) * rowBytes
        const copy = column.copy + (word << 5) * rowBytes
        rows |= rowBytes === 4 ? inline.always(differingWords(live, copy)) : differingRows(live, copy, rowBytes)
      }
    }
    rows &= present
    store<u32>(differing + word * 4, rows)
    if (!catchesUp) continue
    store<u32>(seen + word * 4, present)
    if (rows === 0) continue
    for (let at = first; at < end; at += offsetof<Compared>()) {
      const column = changetype<Compared>(at)
      inline.always(copyRows(column, word, rows))
    }
  }
}

/** Takes the ids whose entity has gone, or been replaced, out of `seen`. */
export function forgetReplaced(firstWord: u32, endWord: u32, table: CompareTable, _worker: u32): void {
  const seen = table.seen
  for (let word = firstWord; word < endWord; word++) {
    const live = table.generations + (word << 7)
    const copy = table.seenGenerations + (word << 7)
    const replaced = inline.always(differingWords(live, copy))
    if (replaced === 0) continue
    store<u32>(seen + word * 4, load<u32>(seen + word * 4) & ~replaced)
    copyBlock(live, copy, 128)
  }
}
