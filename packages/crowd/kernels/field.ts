// Settles flow fields by fast marching over their cells, and along straight links to and from their posts.
import {
  cellCount,
  columnAt,
  firstPostFrom,
  isClear,
  KEPT_MARKS,
  Mark,
  nodeAt,
  nodeX,
  nodeZ,
  obstaclesAt,
  rowAt,
  UNIT,
} from './field-nodes'
import { pop, push } from './heap'
import { FlowGrid, floatAt } from './records'
import { FAR, greater, length, lesser } from './vectors'

/** What a metre of a link costs on top of the floor's cost, so that posts are not used where cells will do. */
const SQUEEZE: f32 = 0.5

function marksOf(field: FlowGrid, cell: i32): i32 {
  return <i32>load<u8>(field.marks + <usize>cell)
}

/** The travel cost of the next cell along an axis; infinite if it is not settled, or `parted` from this one. */
function travelBeside(field: FlowGrid, cell: i32, offset: i32, parted: i32): f32 {
  return marksOf(field, min(cell, cell + offset)) & parted ? Infinity : nodeAt(field, cell + offset).travel
}

/** Queues an unsettled cell at the travel cost that its settled neighbours give it. Returns the size of the heap. */
function offer(field: FlowGrid, cell: i32, size: i32): i32 {
  const columns = field.columns
  const across = lesser(travelBeside(field, cell, -1, Mark.noEast), travelBeside(field, cell, 1, Mark.noEast))
  const down = lesser(
    travelBeside(field, cell, -columns, Mark.noSouth),
    travelBeside(field, cell, columns, Mark.noSouth),
  )
  const crossing = field.cellSize * floatAt(field.costs, cell)
  const difference = across - down
  const travel =
    abs<f32>(difference) >= crossing
      ? lesser(across, down) + crossing
      : (across + down + sqrt<f32>(2 * crossing * crossing - difference * difference)) * 0.5
  push(field.heap, size, travel, cell)
  return size + 1
}

/** How steeply the travel cost falls from a cell along one axis, towards the lower of its two neighbours. */
function descent(field: FlowGrid, cell: i32, offset: i32, parted: i32, travel: f32): f32 {
  const before = travelBeside(field, cell, -offset, parted)
  const after = travelBeside(field, cell, offset, parted)
  const drop = greater(0, travel - lesser(before, after))
  return after < before ? drop : -drop
}

/** Until a node is settled, the place of its direction holds the least travel cost that a link has given it. */
function linkedTravel(field: FlowGrid, node: i32): f32 {
  return reinterpret<f32>(nodeAt(field, node).direction)
}

function isWaiting(field: FlowGrid, node: i32): bool {
  return nodeAt(field, node).travel === Infinity && floatAt(field.costs, node) > 0
}

/** Queues the nodes from `first` up to `end` that a settled node has links to. Returns the size of the heap. */
function linkTo(field: FlowGrid, from: i32, first: i32, end: i32, size: i32): i32 {
  for (let node = first; node < end; node++) {
    if (!isWaiting(field, node)) continue
    const x = nodeX(field, from)
    const z = nodeZ(field, from)
    const stepX = nodeX(field, node) - x
    const stepZ = nodeZ(field, node) - z
    const distance = length(stepX, stepZ)
    const cost = SQUEEZE + greater(floatAt(field.costs, from), floatAt(field.costs, node))
    const travel = nodeAt(field, from).travel + greater(distance, 0.01) * cost
    const before = linkedTravel(field, node)
    if (distance > field.linkRange || travel >= before || (before < Infinity && size >= field.spare)) continue
    if (!isClear(field, obstaclesAt(field, x, z), x, z, stepX, stepZ, FAR)) continue
    nodeAt(field, node).direction = reinterpret<i32>(travel)
    push(field.heap, size++, travel, node)
  }
  return size
}

/** Follows the links of a settled node: to posts and, if it is one, to cells. Returns the size of the heap. */
function link(field: FlowGrid, from: i32, size: i32): i32 {
  const x = nodeX(field, from)
  const z = nodeZ(field, from)
  const range = field.linkRange
  for (let row = rowAt(field, z - range), lastRow = rowAt(field, z + range); row <= lastRow; row++) {
    const first = row * field.columns + columnAt(field, x - range)
    const end = row * field.columns + columnAt(field, x + range) + 1
    size = linkTo(field, from, firstPostFrom(field, first), firstPostFrom(field, end), size)
    if (from >= cellCount(field)) size = linkTo(field, from, first, end, size)
  }
  return size
}

/** Settles the nodes that the `size` queued ones lead to, in order of rising travel cost, and gives them a mark. */
function march(field: FlowGrid, size: i32, mark: i32): void {
  const cells = cellCount(field)
  while (size > 0) {
    const entry = pop(field.heap, --size)
    const index = <i32>entry
    const node = nodeAt(field, index)
    if (node.travel !== Infinity) continue
    const travel = reinterpret<f32>(<u32>(entry >> 32))
    const cameByLink = linkedTravel(field, index) === travel
    node.travel = travel
    node.direction = mark
    if (index >= cells || marksOf(field, index) & Mark.nearPost) size = link(field, index, size)
    if (index >= cells) continue
    if (!cameByLink) {
      const x = inline.always(descent(field, index, 1, Mark.noEast, travel))
      const z = descent(field, index, field.columns, Mark.noSouth, travel)
      const scale = UNIT / (length(x, z) + 1e-20)
      node.direction |= (<i32>(x * scale) & 0xffff & ~KEPT_MARKS) | ((<i32>(z * scale)) << 16)
    }
    for (let side = 0; side < 4; side++) {
      const offset = side & 1 ? field.columns : 1
      const next = side & 2 ? index + offset : index - offset
      if (!isWaiting(field, next) || marksOf(field, min(index, next)) & (side & 1 ? Mark.noSouth : Mark.noEast))
        continue
      size = inline.always(offer(field, next, size))
    }
  }
}

/** Settles the nodes that lead to a goal. A cost of 0 blocks a node, and a goal's is -1 less the price of ending there. */
export function settleField(record: usize): void {
  const field = changetype<FlowGrid>(record)
  let size = 0
  for (let index = 0, end = cellCount(field) + field.postCount; index < end; index++) {
    nodeAt(field, index).travel = Infinity
    nodeAt(field, index).direction = reinterpret<i32>(<f32>Infinity)
    if (floatAt(field.costs, index) < 0) push(field.heap, size++, -1 - floatAt(field.costs, index), index)
  }
  march(field, size, 0)
}

/** Queues a dead end, after `size` others. */
export function queueNode(record: usize, size: i32, travel: f32, node: i32): void {
  push(changetype<FlowGrid>(record).heap, size, travel, node)
}

/** Leads the nodes that are cut off to the queued dead ends, and leaves each cell's marks with its direction. */
export function finishField(record: usize, deadEnds: i32): void {
  const field = changetype<FlowGrid>(record)
  march(field, deadEnds, Mark.cutOff)
  for (let cell = 0, end = cellCount(field); cell < end; cell++) {
    const node = nodeAt(field, cell)
    node.direction = (node.travel === Infinity ? 0 : node.direction) | (marksOf(field, cell) & KEPT_MARKS)
  }
}
