// Flow fields: settling them by fast marching, and reading a direction from them.
import { Body, CUT_OFF, Field, FieldCell, floatAt, REACHED, setFloat } from './records'
import { FAR, greater, leastOfLanes, length, lesser, sumOfLanes } from './vectors'

const BLOCKED: f32 = -1
const BORDER = 3
const UNIT: f32 = 32767

function cellAt(field: Field, index: i32): FieldCell {
  return changetype<FieldCell>(field.cells + <usize>index * offsetof<FieldCell>())
}

/** Heap entries are a travel cost above a cell's index, so that equal costs settle in a fixed order. */
function push(heap: usize, size: i32, travel: f32, index: i32): void {
  const entry = ((<u64>reinterpret<u32>(travel)) << 32) | <u64>index
  let place = size
  while (place > 0) {
    const parent = load<u64>(heap + ((<usize>((place - 1) >> 1)) << 3))
    if (parent <= entry) break
    store<u64>(heap + ((<usize>place) << 3), parent)
    place = (place - 1) >> 1
  }
  store<u64>(heap + ((<usize>place) << 3), entry)
}

/** Takes the least entry from a heap that is left with `size`. */
function pop(heap: usize, size: i32): u64 {
  const least = load<u64>(heap)
  const entry = load<u64>(heap + ((<usize>size) << 3))
  let place = 0
  for (let child = 1; child < size; child = 2 * place + 1) {
    const at = heap + ((<usize>child) << 3)
    child += <i32>(load<u64>(at, 8) < load<u64>(at))
    const lower = load<u64>(heap + ((<usize>child) << 3))
    if (lower >= entry) break
    store<u64>(heap + ((<usize>place) << 3), lower)
    place = child
  }
  store<u64>(heap + ((<usize>place) << 3), entry)
  return least
}

/** The travel cost of a settled cell; infinite for others. As unsigned bits, blocked cells are above infinity. */
function settledTravel(field: Field, index: i32): f32 {
  return reinterpret<f32>(min<u32>(reinterpret<u32>(cellAt(field, index).travel), 0x7f800000))
}

/** Queues an unsettled cell at the travel cost that its settled neighbours give it. Returns the size of the heap. */
function offer(field: Field, index: i32, size: i32): i32 {
  if (cellAt(field, index).travel !== Infinity) return size
  const across = lesser(settledTravel(field, index - 1), settledTravel(field, index + 1))
  const down = lesser(settledTravel(field, index - field.columns), settledTravel(field, index + field.columns))
  const crossing = field.cellSize * floatAt(field.costs, index)
  const difference = across - down
  const travel =
    abs<f32>(difference) >= crossing
      ? lesser(across, down) + crossing
      : (across + down + sqrt<f32>(2 * crossing * crossing - difference * difference)) * 0.5
  push(field.heap, size, travel, index)
  return size + 1
}

/** How steeply the travel cost falls from a cell along one axis, towards the lower of its two neighbours. */
function descent(field: Field, index: i32, offset: i32, travel: f32): f32 {
  const before = settledTravel(field, index - offset)
  const after = settledTravel(field, index + offset)
  const drop = greater(0, travel - lesser(before, after))
  return after < before ? drop : -drop
}

/** Settles the cells that the `size` queued ones lead to, in order of rising travel cost. */
function march(field: Field, size: i32): void {
  while (size > 0) {
    const entry = pop(field.heap, --size)
    const index = <i32>entry
    const cell = cellAt(field, index)
    if (cell.travel !== Infinity) continue
    const travel = reinterpret<f32>(<u32>(entry >> 32))
    cell.travel = travel
    const x = descent(field, index, 1, travel)
    const z = descent(field, index, field.columns, travel)
    const scale = UNIT / (length(x, z) + 1e-20)
    cell.directionX = <i16>(x * scale)
    cell.directionZ = <i16>(z * scale)
    for (let side = 0; side < 4; side++) {
      const offset = side & 1 ? field.columns : 1
      const neighbour = side & 2 ? index + offset : index - offset
      if (floatAt(field.costs, neighbour) > 0) size = offer(field, neighbour, size)
    }
  }
}

/** Fills a field's cells from its costs: 0 blocks a cell and a negative cost marks a goal. */
export function settleField(record: usize): void {
  const field = changetype<Field>(record)
  let size = 0
  for (let index = 0, end = field.columns * field.rows; index < end; index++) {
    const cost = floatAt(field.costs, index)
    const cell = cellAt(field, index)
    cell.travel = cost === 0 ? BLOCKED : Infinity
    cell.directionX = cell.directionZ = 0
    if (cost < 0) push(field.heap, size++, 0, index)
  }
  march(field, size)
}

/** Points a settled field's cut-off cells at those of them that now have a negative cost. Uses up the costs. */
export function settleDeadEnds(record: usize): void {
  const field = changetype<Field>(record)
  const end = field.columns * field.rows
  let size = 0
  for (let index = 0; index < end; index++) {
    if (cellAt(field, index).travel !== Infinity) setFloat(field.costs, index, 0)
    else if (floatAt(field.costs, index) < 0) push(field.heap, size++, 0, index)
  }
  march(field, size)
  for (let index = 0; index < end; index++) {
    if (floatAt(field.costs, index) !== 0) cellAt(field, index).travel = Infinity
  }
}

/** Whether a walker that is cut off stops at a cell: it can get no nearer, or has been held up for too long. */
function givesUpAt(cell: FieldCell, heldUp: bool): bool {
  return cell.travel === Infinity && (heldUp || (cell.directionX === 0 && cell.directionZ === 0))
}

/** For a walker with only blocked cells about it: heads for the nearest open one. */
function leaveBlockedCells(field: Field, column: f32, row: f32, body: Body, heldUp: bool): i32 {
  let nearest = FAR
  let givesUp = true
  for (let z = <i32>row - BORDER + 1; z <= <i32>row + BORDER; z++) {
    for (let x = <i32>column - BORDER + 1; x <= <i32>column + BORDER; x++) {
      const cell = cellAt(field, z * field.columns + x)
      const distance = length(<f32>x - column, <f32>z - row)
      if (cell.travel < 0 || distance >= nearest) continue
      nearest = distance
      givesUp = givesUpAt(cell, heldUp)
      body.preferredX = ((<f32>x - column) * body.speed) / distance
      body.preferredZ = ((<f32>z - row) * body.speed) / distance
    }
  }
  if (!givesUp) return 0
  body.preferredX = body.preferredZ = 0
  return CUT_OFF
}

/** Sets the body's preferred velocity down the field. Returns `REACHED`, `CUT_OFF` or 0. */
export function followField(field: Field, body: Body, heldUp: bool): i32 {
  const edge = <f32>(BORDER - 1)
  const column = lesser(greater(edge, (body.x - field.minX) / field.cellSize - 0.5), <f32>field.columns - edge - 1.01)
  const row = lesser(greater(edge, (body.z - field.minZ) / field.cellSize - 0.5), <f32>field.rows - edge - 1.01)
  const first = <i32>row * field.columns + <i32>column
  const right = column - floor<f32>(column)
  const down = row - floor<f32>(row)
  // The four cells about the walker, one in each lane.
  const upper = v128.load(changetype<usize>(cellAt(field, first)))
  const lower = v128.load(changetype<usize>(cellAt(field, first + field.columns)))
  const travels = v128.shuffle<f32>(upper, lower, 0, 2, 4, 6)
  const directions = v128.shuffle<f32>(upper, lower, 1, 3, 5, 7)
  const shares = f32x4.mul(f32x4(1 - right, right, 1 - right, right), f32x4(1 - down, 1 - down, down, down))
  const weights = v128.and(f32x4.add(shares, f32x4.splat(1e-6)), f32x4.ge(travels, f32x4.splat(0)))
  const heaviest = -leastOfLanes(f32x4.neg(weights))
  if (heaviest === 0) return leaveBlockedCells(field, column, row, body, heldUp)
  const lane = ctz(i32x4.bitmask(f32x4.eq(weights, f32x4.splat(heaviest))))
  const nearest = cellAt(field, first + (lane & 1) + (lane >> 1) * field.columns)
  if (nearest.travel === 0) return REACHED
  if (givesUpAt(nearest, heldUp)) return CUT_OFF
  let x = sumOfLanes(f32x4.mul(weights, f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(directions, 16), 16))))
  let z = sumOfLanes(f32x4.mul(weights, f32x4.convert_i32x4_s(i32x4.shr_s(directions, 16))))
  let size = length(x, z)
  if (size < heaviest * UNIT * 0.5) {
    // On a ridge between two ways, their blend leads nowhere.
    x = <f32>nearest.directionX
    z = <f32>nearest.directionZ
    size = UNIT
  }
  body.preferredX = (x * body.speed) / size
  body.preferredZ = (z * body.speed) / size
  return 0
}
