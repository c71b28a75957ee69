// Walkers are sorted into rows as high as the longest range, cut into narrow cells, so that the candidates of a search
// are about three unbroken spans. Cell numbers wrap round a table, so no coordinate is out of bounds.
import { layerOf } from './levels'
import { bodyAt, ModelKind, Step, setFloat, setWord, wordAt } from './records'
import { FAR, floors } from './vectors'

const COLUMNS_PER_RANGE: f32 = 4
/** A search covers at most this many rows and columns, which must not wrap onto each other. */
const MOST_ROWS = 8
const MOST_COLUMNS = 24
const FEWEST_CELLS = 256

function isOneFlock(step: Step, count: i32): bool {
  if (step.anyPushed !== 0 || bodyAt(step.bodies, 0).model.kind !== ModelKind.steering) return false
  const models = step.model
  const ids = step.ids
  const code = wordAt(models, wordAt(ids, 0))
  for (let index = 1; index < count; index++) if (wordAt(models, wordAt(ids, index)) !== code) return false
  return true
}

/** A counting sort: fills `order`, `slots` and `cellStarts`. The table needs room for `8 * count + 257` cells. */
export function sortIntoCells(count: i32, table: usize): void {
  const step = changetype<Step>(table)
  const extents = step.extents
  const bodies = step.bodies
  const slots = step.slots
  const starts = step.cellStarts
  // Each extent is x, z, the range for neighbours and the reach for walls.
  let least = f32x4.splat(FAR)
  let most = f32x4.splat(-FAR)
  for (let at = extents, end = extents + ((<usize>count) << 4); at < end; at += 16) {
    least = f32x4.pmin(least, v128.load(at))
    most = f32x4.pmax(most, v128.load(at))
  }
  step.wallReach = f32x4.extract_lane(most, 3)
  step.rowsPerMetre = 1 / f32x4.extract_lane(most, 2)
  step.columnsPerMetre = step.rowsPerMetre * COLUMNS_PER_RANGE
  const scale = f32x4.replace_lane(f32x4.splat(step.rowsPerMetre), 0, step.columnsPerMetre)
  const first = floors(f32x4.mul(least, scale))
  const span = f32x4.add(f32x4.mul(f32x4.sub(most, least), scale), f32x4.splat(2))
  const columns = f32x4.extract_lane(span, 0) + <f32>MOST_COLUMNS
  const rows = f32x4.extract_lane(span, 1) + 2
  const wanted = min<f32>(columns * rows * <f32>max(1, step.floorCount), <f32>count * 4)
  let cells = FEWEST_CELLS
  while (<f32>cells < wanted) cells <<= 1
  // An odd stride spreads the rows over the table when they do wrap.
  const stride = <i32>min<f32>(columns, <f32>(cells / MOST_ROWS - 1)) | 1
  const firstCell = i32x4.extract_lane(first, 1) * stride + i32x4.extract_lane(first, 0)
  const mask = cells - 1
  step.stride = stride
  step.firstCell = firstCell
  step.cellMask = mask
  step.floorStride = (stride * <i32>min<f32>(rows, <f32>cells)) | 1
  step.isOneFlock = <i32>isOneFlock(step, count)

  memory.fill(starts, 0, (<usize>cells + 1) << 2)
  for (let index = 0; index < count; index++) {
    const place = floors(f32x4.mul(v128.load(extents + ((<usize>index) << 4)), scale))
    const floor = step.levels === 0 ? 0 : inline.always(layerOf(step, bodyAt(bodies, index))) * step.floorStride
    const cell = (floor + i32x4.extract_lane(place, 1) * stride + i32x4.extract_lane(place, 0) - firstCell) & mask
    setWord(slots, index, cell)
    setWord(starts, cell, wordAt(starts, cell) + 1)
  }
  let before = i32x4.splat(0)
  for (let at = starts, end = starts + ((<usize>cells) << 2); at < end; at += 16) {
    let sums = v128.load(at)
    sums = i32x4.add(sums, v128.shuffle<u32>(i32x4.splat(0), sums, 3, 4, 5, 6))
    sums = i32x4.add(i32x4.add(sums, v128.shuffle<u32>(i32x4.splat(0), sums, 2, 3, 4, 5)), before)
    v128.store(at, sums)
    before = v128.shuffle<u32>(sums, sums, 3, 3, 3, 3)
  }
  setWord(starts, cells, count)
  const order = step.order
  for (let index = count - 1; index >= 0; index--) {
    const cell = wordAt(slots, index)
    const slot = wordAt(starts, cell) - 1
    setWord(starts, cell, slot)
    setWord(slots, index, slot)
    setWord(order, slot, index)
  }
}

/** Writes the start and end slots of the spans that cover a box (least x, z, then most x, z) on a floor. Returns the list's end. */
export function coverBox(step: Step, box: v128, floor: i32, out: usize): usize {
  const scale = f32x4(step.columnsPerMetre, step.rowsPerMetre, step.columnsPerMetre, step.rowsPerMetre)
  const corners = floors(f32x4.mul(box, scale))
  const columns = min<u32>(i32x4.extract_lane(corners, 2) - i32x4.extract_lane(corners, 0) + 1, MOST_COLUMNS)
  const rows = min<u32>(i32x4.extract_lane(corners, 3) - i32x4.extract_lane(corners, 1) + 1, MOST_ROWS)
  const starts = step.cellStarts
  const cells = <u32>step.cellMask + 1
  const stride = step.stride
  let rowStart =
    floor * step.floorStride + i32x4.extract_lane(corners, 1) * stride + i32x4.extract_lane(corners, 0) - step.firstCell
  for (let row: u32 = 0; row < rows; row++) {
    let endCell = (<u32>rowStart & (cells - 1)) + columns
    setWord(out, 0, wordAt(starts, endCell - columns))
    if (endCell > cells) {
      setWord(out, 1, wordAt(starts, cells))
      setWord(out, 2, 0)
      endCell -= cells
      out += 8
    }
    setWord(out, 1, wordAt(starts, endCell))
    out += 8
    rowStart += stride
  }
  return out
}

/** A job over slots: copies the bodies into cell order. */
export function gather(start: i32, end: i32, table: usize, _worker: i32): void {
  const step = changetype<Step>(table)
  const onlyFlocks = step.isOneFlock !== 0
  for (let slot = start; slot < end; slot++) {
    const body = bodyAt(step.bodies, wordAt(step.order, slot))
    const from = changetype<usize>(body)
    const to = changetype<usize>(bodyAt(step.sortedBodies, slot))
    v128.store(to, v128.load(from))
    v128.store(to, v128.load(from, 16), 16)
    v128.store(to, v128.load(from, 32), 32)
    v128.store(to, v128.load(from, 48), 48)
    if (onlyFlocks) continue
    setFloat(step.sortedX, slot, body.x)
    setFloat(step.sortedY, slot, body.y)
    setFloat(step.sortedZ, slot, body.z)
  }
}
