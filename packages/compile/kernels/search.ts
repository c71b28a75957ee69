import { Cells, cellsOf } from './cells'

// A thread's room for searches, by offset. Each of the first has four lanes, and a count of -1 means "not yet searched".
export const SEARCH_COUNTS: usize = 0
export const SEARCH_IDS: usize = 16
export const SEARCH_CENTRES: usize = 32
/** The squares of the radius plus and minus its margin. */
const OUTER: usize = 80
const INNER: usize = 96
/** For each axis, the first cell to search and how many follow it. */
const FIRST_CELLS: usize = 112
const SPANS: usize = 160
/** Then a list for each lane, of places in the order. */
export const SEARCH_LISTS: usize = 256

/** More than all the rounding in a distance that is worked out in 32 bits, as a share of the numbers involved. */
const ROUNDING: f32 = 5e-7
const FEW_POINTS: u32 = 24

function squareOn(sorted: usize, centre: v128, table: Cells, axis: usize, wraps: bool): v128 {
  let offsets = f32x4.sub(v128.load(sorted), centre)
  if (wraps) {
    const fields = changetype<usize>(table) + axis * 4
    const turns = f32x4.nearest(f32x4.mul(offsets, v128.load32_splat(fields, offsetof<Cells>('inverseU'))))
    offsets = f32x4.sub(offsets, f32x4.mul(turns, v128.load32_splat(fields, offsetof<Cells>('lengthU'))))
  }
  return f32x4.mul(offsets, offsets)
}

/** The squared distances of four points from a centre. */
function squares(
  sortedU: usize,
  sortedV: usize,
  sortedW: usize,
  at: usize,
  u: v128,
  v: v128,
  w: v128,
  table: Cells,
  isDeep: bool,
  wraps: bool,
): v128 {
  const flat = inline.always(
    f32x4.add(squareOn(sortedU + at, u, table, 0, wraps), squareOn(sortedV + at, v, table, 1, wraps)),
  )
  return isDeep ? f32x4.add(flat, inline.always(squareOn(sortedW + at, w, table, 2, wraps))) : flat
}

function exactSquare(coordinate: usize, centre: usize, period: f64): f64 {
  let offset = <f64>load<f32>(coordinate) - <f64>load<f32>(centre)
  if (period !== 0) offset -= period * nearest(offset / period)
  return offset * offset
}

/** Tests a list again in 64 bits, and returns its new end. */
function refine(table: Cells, centre: usize, list: usize, end: usize): usize {
  let kept = list
  for (let entry = list; entry < end; entry += 4) {
    const place = load<u32>(entry)
    let squared = exactSquare(table.sortedU + (place << 2), centre, table.periodU)
    squared += exactSquare(table.sortedV + (place << 2), centre + 16, table.periodV)
    if (table.isDeep !== 0) squared += exactSquare(table.sortedW + (place << 2), centre + 32, table.periodW)
    store<u32>(kept, place)
    if (squared <= table.radius * table.radius) kept += 4
  }
  return kept
}

function boundAxis(table: Cells, room: usize, axis: usize, reach: v128): void {
  const fields = changetype<usize>(table) + axis * 4
  const scale = v128.load32_splat(fields, offsetof<Cells>('scaleU'))
  const centres = v128.load(room + axis * 16, SEARCH_CENTRES)
  const low = inline.always(cellsOf(f32x4.sub(centres, reach), scale))
  const spans = i32x4.sub(inline.always(cellsOf(f32x4.add(centres, reach), scale)), low)
  v128.store(room + axis * 16, low, FIRST_CELLS)
  v128.store(room + axis * 16, i32x4.min_u(spans, v128.load32_splat(fields, offsetof<Cells>('lastU'))), SPANS)
}

/** Works out how far and in which cells to search, for all four lanes at once. */
function bound(table: Cells, room: usize, isDeep: bool, wraps: bool): void {
  const radius = f32x4.splat(<f32>table.radius)
  let sizes = radius
  if (wraps) {
    const flat = f32x4.add(f32x4.abs(v128.load(room, SEARCH_CENTRES)), f32x4.abs(v128.load(room, SEARCH_CENTRES + 16)))
    const sum = f32x4.add(flat, f32x4.abs(v128.load(room, SEARCH_CENTRES + 32)))
    sizes = f32x4.add(sizes, f32x4.add(sum, f32x4.splat(table.lengthU + table.lengthV + table.lengthW)))
  }
  const margin = f32x4.add(f32x4.mul(sizes, f32x4.splat(ROUNDING)), f32x4.splat(1e-18))
  const reach = f32x4.add(radius, margin)
  const surely = f32x4.pmax(f32x4.splat(0), f32x4.sub(radius, margin))
  v128.store(room, f32x4.mul(reach, reach), OUTER)
  v128.store(room, f32x4.mul(surely, surely), INNER)
  inline.always(boundAxis(table, room, 0, reach))
  inline.always(boundAxis(table, room, 1, reach))
  if (isDeep) inline.always(boundAxis(table, room, 2, reach))
}

/** `isDeep` and `wraps` are constants wherever this is inlined. */
function searchLanes(table: Cells, room: usize, lanes: u32, isDeep: bool, wraps: bool): void {
  const starts = table.starts
  const sortedIds = table.sortedIds
  const sortedU = table.sortedU
  const sortedV = table.sortedV
  const sortedW = table.sortedW
  const packings = table.packings
  const lastU = table.lastU
  const lastV = table.lastV
  const lastW = table.lastW
  const shiftV = popcnt(lastU)
  const shiftW = shiftV + popcnt(lastV)
  inline.always(bound(table, room, isDeep, wraps))
  do {
    const lane: usize = ctz(lanes)
    const own = room + (lane << 2)
    lanes &= lanes - 1
    if (load<i32>(own + SEARCH_COUNTS) >= 0) continue
    const self = v128.load32_splat(own + SEARCH_IDS)
    const centre = own + SEARCH_CENTRES
    const u = v128.load32_splat(centre)
    const v = v128.load32_splat(centre, 16)
    const w = v128.load32_splat(centre, 32)
    const outer = v128.load32_splat(own, OUTER)
    const firstU = load<i32>(own, FIRST_CELLS) & lastU
    const endU = firstU + load<i32>(own, SPANS) + 1
    const list = room + SEARCH_LISTS + lane * table.listBytes
    let end = list
    let farthest = i32x4.splat(0)
    let cellW = load<i32>(own, FIRST_CELLS + 32)
    const finalW = cellW + load<i32>(own, SPANS + 32)
    do {
      let cellV = load<i32>(own, FIRST_CELLS + 16)
      const finalV = cellV + load<i32>(own, SPANS + 16)
      do {
        const row = starts + ((((cellV & lastV) << shiftV) | (isDeep ? (cellW & lastW) << shiftW : 0)) << 2)
        // A row of cells is one run of points, or two if it goes round the table's edge.
        let from = firstU
        let to = endU
        do {
          let at: usize = load<u32>(row + (from << 2)) << 2
          const stop: usize = load<u32>(row + (min(to, lastU + 1) << 2)) << 2
          // Twelve at a time cover most runs in one turn, which spares the processor a branch that it cannot foresee.
          do {
            const first = inline.always(squares(sortedU, sortedV, sortedW, at, u, v, w, table, isDeep, wraps))
            const second = inline.always(squares(sortedU, sortedV, sortedW, at + 16, u, v, w, table, isDeep, wraps))
            const third = inline.always(squares(sortedU, sortedV, sortedW, at + 32, u, v, w, table, isDeep, wraps))
            const ids = sortedIds + at
            const firstNear = v128.andnot(f32x4.le(first, outer), i32x4.eq(v128.load(ids), self))
            const secondNear = v128.andnot(f32x4.le(second, outer), i32x4.eq(v128.load(ids, 16), self))
            const thirdNear = v128.andnot(f32x4.le(third, outer), i32x4.eq(v128.load(ids, 32), self))
            // Squares are never negative, so their bits are in their order.
            farthest = i32x4.max_s(farthest, i32x4.max_s(v128.and(first, firstNear), v128.and(second, secondNear)))
            farthest = i32x4.max_s(farthest, v128.and(third, thirdNear))
            const inRun = (1 << min<u32>((stop - at) >> 2, 12)) - 1
            const firstBits = i32x4.bitmask(firstNear) & inRun
            const secondBits = i32x4.bitmask(secondNear) & (inRun >> 4)
            const thirdBits = i32x4.bitmask(thirdNear) & (inRun >> 8)
            const place = i32x4.splat(at >> 2)
            const firstPlaces = i32x4.add(place, v128.load(packings + (firstBits << 4)))
            const secondPlaces = i32x4.add(place, v128.load(packings + (secondBits << 4), 256))
            const thirdPlaces = i32x4.add(place, v128.load(packings + (thirdBits << 4), 512))
            v128.store(end, firstPlaces)
            end += popcnt(firstBits) << 2
            v128.store(end, secondPlaces)
            end += popcnt(secondBits) << 2
            v128.store(end, thirdPlaces)
            end += popcnt(thirdBits) << 2
            at += 48
          } while (at < stop)
          from = 0
          to -= lastU + 1
        } while (to > 0)
      } while (++cellV <= finalV)
    } while (isDeep && ++cellW <= finalW)
    if (v128.any_true(f32x4.le(v128.load32_splat(own, INNER), farthest))) end = refine(table, centre, list, end)
    store<u32>(own + SEARCH_COUNTS, (end - list) >> 2)
  } while (lanes !== 0)
}

/** Whether no point can be near any of the four centres. For a hawk or a player, that spares nearly every search. */
function areAllFar(table: Cells, centres: usize): bool {
  const reach = f32x4.splat(<f32>table.radius * (1 + 2 * ROUNDING) + <f32>1e-18)
  for (let at: usize = 0; at < table.count << 2; at += 4) {
    const u = f32x4.sub(v128.load32_splat(table.sortedU + at), v128.load(centres))
    const v = f32x4.sub(v128.load32_splat(table.sortedV + at), v128.load(centres, 16))
    let squared = f32x4.add(f32x4.mul(u, u), f32x4.mul(v, v))
    if (table.isDeep !== 0) {
      const w = f32x4.sub(v128.load32_splat(table.sortedW + at), v128.load(centres, 32))
      squared = f32x4.add(squared, f32x4.mul(w, w))
    }
    if (v128.any_true(f32x4.le(squared, f32x4.mul(reach, reach)))) return false
  }
  return true
}

/** Lists the points within the radius of some lanes' centres, by cell and then by id. A lane's own id is left out. */
export function findNeighbours(table: Cells, room: usize, lanes: u32): void {
  if (lanes === 0) return
  const wraps = table.periodU + table.periodV + table.periodW !== 0
  if (table.count <= FEW_POINTS && !wraps && areAllFar(table, room + SEARCH_CENTRES)) {
    v128.store(room + SEARCH_COUNTS, i32x4.splat(0))
  } else if (table.isDeep !== 0) {
    if (wraps) inline.always(searchLanes(table, room, lanes, true, true))
    else inline.always(searchLanes(table, room, lanes, true, false))
  } else if (wraps) inline.always(searchLanes(table, room, lanes, false, true))
  else inline.always(searchLanes(table, room, lanes, false, false))
}
