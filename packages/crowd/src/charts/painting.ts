import { SNUG, STOREY, TILE } from '../generated/walk.generated.ts'
import { distanceToFootprint, type Footprint } from '../geometry/footprint.ts'
import type { Lattice } from '../geometry/lattice.ts'
import { distanceToSegment, segmentsMeet } from '../geometry/segment.ts'
import { MOST_STOREYS, type Surface } from '../ground/surface.ts'
import type { Terrain } from '../ground/terrain.ts'
import type { Segment } from './segments.ts'

/** A chart's nodes, as kernels/search-nodes.ts describes them. */
export interface Nodes {
  readonly terrain: Terrain | undefined
  readonly lattice: Lattice
  readonly shift: number
  readonly links: Uint16Array
  readonly rooms: Uint8Array
  readonly heights: Float32Array
}

/** A node this near to a wall could be taken to be on either side of it. */
const ON_WALL = 0.01
const FAR = 255
const ALL_LINKED = 0x1111
/** A tile is worked on with a ring of its neighbours' cells. */
const SIDE = TILE + 2
const CUT_EAST = 1
const CUT_SOUTH = 2

const rooms = new Uint8Array(SIDE * SIDE * MOST_STOREYS)
const cuts = new Uint8Array(SIDE * SIDE * MOST_STOREYS)
const heights = new Float32Array(SIDE * SIDE * MOST_STOREYS)

/** The spare metres beside a body at which a node's room is 255. */
export function roomRange(cellSize: number): number {
  return Math.max(1, 1.5 * cellSize)
}

/** The room of a node at which a body has some metres to spare. */
export function roomFor(spare: number, cellSize: number): number {
  return Math.min(FAR, Math.floor(SNUG + ((FAR - SNUG) * spare) / roomRange(cellSize)))
}

/** Lowers the rooms near a segment, and cuts the links across it. `x` and `z` are the centre of the first cell. */
function markSegment({ lattice: { cellSize }, shift }: Nodes, x: number, z: number, segment: Segment): void {
  const { fromX, fromZ, toX, toZ, minY, maxY, berth } = segment
  const reach = berth + roomRange(cellSize)
  const firstColumn = Math.max(0, Math.ceil((Math.min(fromX, toX) - reach - x) / cellSize))
  const lastColumn = Math.min(SIDE - 1, Math.floor((Math.max(fromX, toX) + reach - x) / cellSize))
  const firstRow = Math.max(0, Math.ceil((Math.min(fromZ, toZ) - reach - z) / cellSize))
  const lastRow = Math.min(SIDE - 1, Math.floor((Math.max(fromZ, toZ) + reach - z) / cellSize))
  for (let row = firstRow; row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      const atX = x + column * cellSize
      const atZ = z + row * cellSize
      const distance = distanceToSegment(fromX, fromZ, toX, toZ, atX, atZ)
      if (distance >= reach) continue
      const fits = distance >= berth
      const room =
        distance < ON_WALL ? 0 : fits ? roomFor(distance - berth, cellSize) : 1 + ((SNUG - 1) * distance) / berth
      let cut = 0
      if (distance <= cellSize && segmentsMeet(fromX, fromZ, toX, toZ, atX, atZ, atX + cellSize, atZ)) cut |= CUT_EAST
      if (distance <= cellSize && segmentsMeet(fromX, fromZ, toX, toZ, atX, atZ, atX, atZ + cellSize)) cut |= CUT_SOUTH
      const first = (row * SIDE + column) << shift
      for (let node = first; node < first + (1 << shift); node++) {
        if (shift > 0 && !(heights[node] >= minY && heights[node] <= maxY)) continue
        rooms[node] = Math.min(rooms[node], room)
        cuts[node] |= cut
      }
    }
  }
}

/** Blocks the nodes that are off the chart, off the ground or inside an obstacle. */
function blockSolid(nodes: Nodes, firstColumn: number, firstRow: number, obstacles: readonly Footprint[]): void {
  const { terrain, lattice, shift } = nodes
  const isFree = (x: number, y: number, z: number): boolean =>
    !obstacles.some(
      (shape) => distanceToFootprint(shape, x, z) <= 0 && (shift === 0 || Math.abs(y - shape.y) <= STOREY),
    )
  for (let row = 0; row < SIDE; row++) {
    const z = lattice.minZ + (firstRow + row + 0.5) * lattice.cellSize
    let isFloor: boolean | undefined
    for (let column = 0; column < SIDE; column++) {
      const x = lattice.minX + (firstColumn + column + 0.5) * lattice.cellSize
      const first = (row * SIDE + column) << shift
      const isOnChart = (firstColumn + column) >>> 0 < lattice.columns && (firstRow + row) >>> 0 < lattice.rows
      for (let node = first; node < first + (1 << shift); node++) {
        if (!isOnChart) isFloor = undefined
        else if (shift > 0) isFloor = heights[node] < Infinity && isFree(x, heights[node], z)
        // No wall can lie between a cell that is far from all of them and the one before it.
        else if (isFloor === undefined || rooms[node] < FAR)
          isFloor = (terrain?.contains(x, z) ?? true) && isFree(x, 0, z)
        if (!isFloor) rooms[node] = 0
      }
    }
  }
}

/** The storey, from 1, of the open node in a cell that is level with a node; 0 if there is none, or a wall parts them. */
function linkTo(node: number, cell: number, shift: number, cut: number): number {
  const first = cell << shift
  for (let other = first; other < first + (1 << shift); other++) {
    if (rooms[other] === 0 || (shift > 0 && Math.abs(heights[other] - heights[node]) > STOREY / 2)) continue
    return cuts[Math.min(node, other)] & cut ? 0 : other - first + 1
  }
  return 0
}

/** Works out the nodes of the tile that starts at a column and a row. */
export function paintTile(
  nodes: Nodes,
  column: number,
  row: number,
  segments: readonly Segment[],
  obstacles: readonly Footprint[],
): void {
  const { terrain, lattice, shift } = nodes
  const { cellSize } = lattice
  const x = lattice.minX + (column - 0.5) * cellSize
  const z = lattice.minZ + (row - 0.5) * cellSize
  const across = Math.min(TILE, lattice.columns - column)
  const down = Math.min(TILE, lattice.rows - row)
  rooms.fill(FAR, 0, (SIDE * SIDE) << shift)
  cuts.fill(0, 0, (SIDE * SIDE) << shift)
  for (let cell = 0; shift > 0 && cell < SIDE * SIDE; cell++) {
    const floors = ((terrain as Terrain).surface as Surface).floorsAt(
      x + (cell % SIDE) * cellSize,
      z + Math.floor(cell / SIDE) * cellSize,
    )
    for (let storey = 0; storey < 1 << shift; storey++) heights[(cell << shift) + storey] = floors[storey] ?? Infinity
  }
  for (const segment of segments) markSegment(nodes, x, z, segment)
  blockSolid(nodes, column - 1, row - 1, obstacles)
  const isOpen = shift === 0 && !rooms.subarray(0, SIDE * SIDE).includes(0) && segments.length === 0
  for (let line = 0; line < down; line++) {
    const start = ((row + line) * lattice.columns + column) << shift
    const from = ((line + 1) * SIDE + 1) << shift
    if (isOpen) {
      nodes.rooms.fill(FAR, start, start + across)
      nodes.links.fill(ALL_LINKED, start, start + across)
      continue
    }
    for (let index = 0; index < across << shift; index++) {
      const node = from + index
      const cell = node >> shift
      const sideways = linkTo(node, cell - 1, shift, CUT_EAST) | (linkTo(node, cell + 1, shift, CUT_EAST) << 4)
      const upright = linkTo(node, cell - SIDE, shift, CUT_SOUTH) | (linkTo(node, cell + SIDE, shift, CUT_SOUTH) << 4)
      nodes.rooms[start + index] = rooms[node]
      nodes.links[start + index] = rooms[node] === 0 ? 0 : sideways | (upright << 8)
      if (shift > 0) nodes.heights[start + index] = heights[node]
    }
  }
}
