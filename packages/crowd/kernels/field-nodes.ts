// A flow field's nodes: its cells, and then its posts. Where they are, and which of them can see one another.
import { listAt } from './ground'
import { CellLists, FieldNode, FlowGrid, Post, Wall, wordAt } from './records'
import { greater, lesser } from './vectors'

/**
 * What is known of a cell. The first three are about the square of centres that it starts, and the first four are also
 * kept in the low bits of a node's direction.
 */
export enum Mark {
  walled = 1,
  tight = 2,
  nearGoal = 4,
  cutOff = 8,
  noEast = 16,
  noSouth = 32,
  nearPost = 64,
}
export const KEPT_MARKS = 15

/** The length of a direction. */
export const UNIT: f32 = 32000

export function nodeAt(field: FlowGrid, node: i32): FieldNode {
  return changetype<FieldNode>(field.nodes + <usize>node * offsetof<FieldNode>())
}

export function cellCount(field: FlowGrid): i32 {
  return field.columns * field.rows
}

function postAt(field: FlowGrid, node: i32): Post {
  return changetype<Post>(field.posts + <usize>(node - cellCount(field)) * offsetof<Post>())
}

export function nodeX(field: FlowGrid, node: i32): f32 {
  return node < cellCount(field)
    ? field.minX + (<f32>(node % field.columns) + 0.5) * field.cellSize
    : postAt(field, node).x
}

export function nodeZ(field: FlowGrid, node: i32): f32 {
  return node < cellCount(field)
    ? field.minZ + (<f32>(node / field.columns) + 0.5) * field.cellSize
    : postAt(field, node).z
}

export function columnAt(field: FlowGrid, x: f32): i32 {
  return <i32>lesser(greater(0, (x - field.minX) / field.cellSize), <f32>(field.columns - 1))
}

export function rowAt(field: FlowGrid, z: f32): i32 {
  return <i32>lesser(greater(0, (z - field.minZ) / field.cellSize), <f32>(field.rows - 1))
}

/** The first post that is in a cell or a later one, as a node. */
export function firstPostFrom(field: FlowGrid, cell: i32): i32 {
  let low = cellCount(field)
  let high = low + field.postCount
  while (low < high) {
    const middle = (low + high) >> 1
    if (postAt(field, middle).cell < cell) low = middle + 1
    else high = middle
  }
  return low
}

/** The address of the start and end of the list of the obstacles within `sight` of a point. */
export function obstaclesAt(field: FlowGrid, x: f32, z: f32): usize {
  return listAt(changetype<CellLists>(field.obstacles), x, z)
}

export function obstacleAt(field: FlowGrid, item: u32): Wall {
  return changetype<Wall>(wordAt(changetype<CellLists>(field.obstacles).items, item))
}

export function isBarrier(obstacle: Wall): bool {
  return obstacle.minY === Infinity
}

/** Whether a step from a point crosses none of a list's walls, and none of its barriers shorter than `width`. */
export function isClear(field: FlowGrid, list: usize, x: f32, z: f32, stepX: f32, stepZ: f32, width: f32): bool {
  for (let item = wordAt(list, 0), end = wordAt(list, 1); item < end; item++) {
    const obstacle = obstacleAt(field, item)
    const fromX = obstacle.fromX - x
    const fromZ = obstacle.fromZ - z
    const toX = obstacle.toX - x
    const toZ = obstacle.toZ - z
    if ((stepX * fromZ - stepZ * fromX) * (stepX * toZ - stepZ * toX) > 0) continue
    const alongX = toX - fromX
    const alongZ = toZ - fromZ
    const side = alongX * fromZ - alongZ * fromX
    if (side * (side - (alongX * stepZ - alongZ * stepX)) >= 0) continue
    if (!isBarrier(obstacle) || alongX * alongX + alongZ * alongZ < width * width) return false
  }
  return true
}
