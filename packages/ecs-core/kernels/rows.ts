// Reads and writes the rows of a list of ids.

// Grouped rows: where the ids that stand alone end, and where the first ids of runs of four start and end.
const SINGLES_END = 0
const FOURS = 4
const FOURS_END = 8
const SINGLES: usize = 12

/** Splits ascending ids into runs of four and the rest. `groups` needs 4 words, and 5 for every 4 ids. */
export function groupRows(ids: usize, count: usize, groups: usize): void {
  const end = ids + (count << 2)
  let singles = groups + SINGLES
  let fours = singles + (count << 2)
  store<u32>(groups, fours, FOURS)
  while (ids < end) {
    const id = load<u32>(ids)
    // Runs and single ids alternate at random, so this has no branch.
    const startsRun = <usize>(ids + 12 < end) & <usize>(load<u32>(min(ids + 12, end - 4)) === id + 3)
    store<u32>(singles, id)
    store<u32>(fours, id)
    singles += (startsRun ^ 1) << 2
    fours += startsRun << 2
    ids += 4 + startsRun * 12
  }
  store<u32>(groups, singles, SINGLES_END)
  store<u32>(groups, fours, FOURS_END)
}

function scatterItems<Item>(column: usize, rowBytes: u32, item: u32, groups: usize): void {
  for (let at = groups + SINGLES, end = load<u32>(groups, SINGLES_END); at < end; at += 4) {
    store<Item>(column + load<u32>(at) * rowBytes, item)
  }
  const end = load<u32>(groups, FOURS_END)
  if (sizeof<Item>() === 4 && rowBytes === 4) {
    const items = i32x4.splat(item)
    for (let at = load<u32>(groups, FOURS); at < end; at += 4) v128.store(column + load<u32>(at) * 4, items)
    return
  }
  for (let at = load<u32>(groups, FOURS); at < end; at += 4) {
    const row = column + load<u32>(at) * rowBytes
    store<Item>(row, item)
    store<Item>(row + rowBytes, item)
    store<Item>(row + rowBytes * 2, item)
    store<Item>(row + rowBytes * 3, item)
  }
}

/** Writes an item of 1, 2 or 4 bytes into the rows that `groupRows` grouped. */
export function scatter(column: usize, rowBytes: u32, width: u32, item: u32, groups: usize): void {
  if (width === 4) scatterItems<u32>(column, rowBytes, item, groups)
  else if (width === 2) scatterItems<u16>(column, rowBytes, item, groups)
  else scatterItems<u8>(column, rowBytes, item, groups)
}

/** Reads the rows of a list of ids, only to have them in the cache. */
export function touchRows(column: usize, rowBytes: u32, ids: usize, count: usize): void {
  for (const end = ids + (count << 2); ids < end; ids += 4) load<u8>(column + load<u32>(ids) * rowBytes)
}
