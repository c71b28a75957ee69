/** A column, and the copy that it is compared with. */
@unmanaged
export class Watched {
  live: usize
  copy: usize
  rowBytes: u32
}

/** The arguments of `findChanges`. */
@unmanaged
export class WatchTable {
  members: usize
  result: usize
  /** A row of `Watched`. */
  columns: usize
  columnCount: u32
}

/** Finds the members whose rows differ from their copies, bit for bit, in a range of bitset words. */
export function findChanges(firstWord: i32, endWord: i32, table: WatchTable, _worker: i32): void {
  const members = table.members
  const result = table.result
  const first = table.columns
  const end = first + table.columnCount * offsetof<Watched>()
  for (let word = firstWord; word < endWord; word++) {
    const present = load<u32>(members + ((<usize>word) << 2))
    let changed: u32 = 0
    for (let at = first; present !== 0 && at < end; at += offsetof<Watched>()) {
      const column = changetype<Watched>(at)
      const rowBytes = <usize>column.rowBytes
      const offset = ((<usize>word) << 5) * rowBytes
      const live = column.live + offset
      const copy = column.copy + offset
      if (rowBytes === 1) changed |= differingBytes(live, copy) | (differingBytes(live + 16, copy + 16) << 16)
      else if (rowBytes === 4) changed |= differingWords(live, copy)
      else changed |= differingRows(live, copy, rowBytes)
    }
    store<u32>(result + ((<usize>word) << 2), changed & present)
  }
}

function differingBytes(live: usize, copy: usize): u32 {
  return i8x16.bitmask(i8x16.ne(v128.load(live), v128.load(copy)))
}

function differingWords(live: usize, copy: usize): u32 {
  let rows: u32 = 0
  for (let row: u32 = 0; row < 32; row += 4) {
    rows |= (<u32>i32x4.bitmask(i32x4.ne(v128.load(live + (row << 2)), v128.load(copy + (row << 2))))) << row
  }
  return rows
}

/** For rows of several 32-bit words. */
function differingRows(live: usize, copy: usize, rowBytes: usize): u32 {
  let rows: u32 = 0
  for (let at: usize = 0; at < rowBytes << 5; at += 4) {
    if (load<u32>(live + at) !== load<u32>(copy + at)) rows |= 1 << (<u32>(at / rowBytes))
  }
  return rows
}
