// A search over a chart: its nodes, one for each storey of each cell, and the walls that hide them from each other.

import { floatAt, STOREY, wordAt } from './records'
import { greater, lesser } from './vectors'

/** The side of a tile, in cells. */
export const TILE = 16
/** A node's room is a byte: 0 where it is blocked, this where the body just fits, and 255 far from any wall. */
export const SNUG = 64

/** The low bits of a node's way. The rest is its direction, as x and z in 16 bits each. */
export enum Sign {
  walled = 1,
  nearSource = 2,
  cutOff = 4,
  blocked = 8,
}
export const SIGNS = 15
export const UNSETTLED = -1

/** A wall, or a barrier across a gap that is too narrow. */
@unmanaged
export class Segment {
  fromX: f32
  fromZ: f32
  toX: f32
  toZ: f32
  minY: f32
  maxY: f32
  /** How far a centre keeps from it; 0 for a barrier. */
  berth: f32
}

@unmanaged
export class Search {
  minX: f32
  minZ: f32
  cellSize: f32
  cellsPerMetre: f32
  columns: i32
  rows: i32
  /** A cell has 2 to this power nodes. */
  shift: i32
  radius: f32
  inset: f32
  // By node. A link is four bits for each side (-X, +X, -Z, +Z): the storey that it leads to, from 1.
  links: usize
  rooms: usize
  heights: usize
  ways: usize
  travels: usize
  /** The index of the source that the way leads to, from 1. */
  owners: usize
  /** The cost of a metre, by room, and the most room at which a node is `walled`. */
  costs: usize
  walledUpTo: i32
  /** Counts of walkers in squares of 2 to the power `countShift` cells, and what each adds to the cost. */
  counts: usize
  countShift: i32
  costPerWalker: f32
  sources: usize
  /** Where each tile's segments start. */
  starts: usize
  segments: usize
  heap: usize
  queued: i32 = 0
  /** The ring of buckets, how many nodes are in it, and the number of the bucket that is being emptied. */
  buckets: usize
  bucketed: i32 = 0
  cursor: i32 = 0
}

export function columnOf(search: Search, x: f32): i32 {
  return <i32>lesser(greater(0, (x - search.minX) * search.cellsPerMetre), <f32>(search.columns - 1))
}

export function rowOf(search: Search, z: f32): i32 {
  return <i32>lesser(greater(0, (z - search.minZ) * search.cellsPerMetre), <f32>(search.rows - 1))
}

export function centreX(search: Search, column: i32): f32 {
  return search.minX + (<f32>column + 0.5) * search.cellSize
}

export function centreZ(search: Search, row: i32): f32 {
  return search.minZ + (<f32>row + 0.5) * search.cellSize
}

/** How far from a source a walker looks for the thing itself. */
export function homingRange(search: Search): f32 {
  return greater(24 * search.cellSize, 6) + 2 * search.radius
}

/** A cell's node on the storey at a height, or -1. */
export function nodeOn(search: Search, column: i32, row: i32, y: f32): i32 {
  const first = (row * search.columns + column) << search.shift
  if (search.shift === 0) return first
  let best = -1
  let least = STOREY
  for (let node = first; node < first + (1 << search.shift); node++) {
    const rise = abs<f32>(floatAt(search.heights, node) - y)
    if (rise >= least) continue
    least = rise
    best = node
  }
  return best
}

export function tileOf(search: Search, column: i32, row: i32): i32 {
  return (row / TILE) * ((search.columns + TILE - 1) / TILE) + column / TILE
}

export function segmentAt(search: Search, index: u32): Segment {
  return changetype<Segment>(search.segments + <usize>index * offsetof<Segment>())
}

/** Whether a step from a point crosses none of a tile's segments. Those reach three cells beyond the tile. */
export function isClearIn(search: Search, tile: i32, x: f32, y: f32, z: f32, stepX: f32, stepZ: f32): bool {
  for (let index = wordAt(search.starts, tile), end = wordAt(search.starts, tile + 1); index < end; index++) {
    const segment = segmentAt(search, index)
    const fromX = segment.fromX - x
    const fromZ = segment.fromZ - z
    const toX = segment.toX - x
    const toZ = segment.toZ - z
    if ((stepX * fromZ - stepZ * fromX) * (stepX * toZ - stepZ * toX) > 0) continue
    const side = (toX - fromX) * fromZ - (toZ - fromZ) * fromX
    const after = side - ((toX - fromX) * stepZ - (toZ - fromZ) * stepX)
    if (side * after < 0 && y >= segment.minY && y <= segment.maxY) return false
  }
  return true
}

/** The same for a step of any length. */
export function isInSight(search: Search, x: f32, y: f32, z: f32, stepX: f32, stepZ: f32): bool {
  const pieces = ceil<f32>((greater(abs<f32>(stepX), abs<f32>(stepZ)) * search.cellsPerMetre) / 6)
  let last = -1
  for (let piece: f32 = 0.5; piece < pieces; piece++) {
    const share = piece / pieces
    const tile = tileOf(search, columnOf(search, x + stepX * share), rowOf(search, z + stepZ * share))
    if (tile !== last && !isClearIn(search, tile, x, y, z, stepX, stepZ)) return false
    last = tile
  }
  return true
}
