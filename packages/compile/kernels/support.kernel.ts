// What every compiled system needs besides its own code. Emitted jobs are added to this module, and call into it.
export { Cells, findCells, sortByCell } from './cells'
export {
  areEqual,
  copyRows,
  countFours,
  findWishes,
  listWishes,
  Reduction,
  RowCopy,
  reduce,
  reduceListed,
} from './columns'
export { findNeighbours, SEARCH_CENTRES, SEARCH_COUNTS, SEARCH_IDS, SEARCH_LISTS } from './search'

/** `a % b`, for which WebAssembly has no instruction. */
export function remainder(a: f64, b: f64): f64 {
  return abs(a) < abs(b) ? a : a % b
}
