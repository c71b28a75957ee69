import { BORDER, Mark } from '../generated/walk.generated.ts'
import { Lattice } from '../geometry/lattice.ts'
import { segmentsMeet } from '../geometry/segment.ts'
import type { Gap } from '../ground/gaps.ts'
import { clearanceOfCells, type Terrain, visitCellsNear } from '../ground/terrain.ts'
import { fromAbove, type Wall, WallIndex, wallBetween } from '../ground/walls.ts'
import type { Spot } from './destination.ts'
import type { Gauge } from './gauge.ts'
import { ON_BARRIER, placePosts } from './posts.ts'
import { Slants } from './slants.ts'

/** The furthest that a wall's cost reaches. */
export const WALL_COST_RANGE = 1

/** The ground as bodies of one size find it with the doors as they are, whatever their goals. */
export class FieldFloor {
  readonly terrain: Terrain
  readonly gauge: Gauge
  readonly lattice: Lattice
  /** Walls, closed doors, and barriers across the gaps that are shut. A barrier has a `minY` of infinity. */
  readonly obstacles: WallIndex
  /** For each cell, how far its centre is from a wall, up to some way past `clearance`; -1 where it is blocked. */
  readonly clearances: Float32Array
  readonly marks: Uint8Array
  readonly posts: readonly Spot[]
  readonly slants: Slants
  /** How far a post is linked to the nodes in sight of it. */
  readonly linkRange: number
  /** Floor that has no more clearance than this may be the inside of a gap that is shut. */
  readonly cramped: number

  /** The first `shut` of the `gaps` are too narrow. */
  constructor(terrain: Terrain, doors: readonly Wall[], gauge: Gauge, gaps: readonly Gap[], shut: number) {
    const { clearance, cellSize, radius } = gauge
    const barriers = gaps.slice(0, shut).map(({ from, to }) => ({ ...wallBetween(from, to), minY: Infinity }))
    const obstacles = [...terrain.walls.walls.map(fromAbove), ...doors, ...barriers]
    this.terrain = terrain
    this.gauge = gauge
    this.lattice = new Lattice(terrain.bounds, cellSize, BORDER)
    this.linkRange = 1.5 * cellSize + Math.max(cellSize, 1.5 * clearance)
    this.cramped = shut === 0 ? 0 : gaps[shut - 1].width * 0.5001
    this.obstacles = new WallIndex(obstacles, terrain.bounds, this.linkRange + cellSize / 2)
    this.posts = placePosts(terrain, this.obstacles, gaps.slice(shut), clearance, cellSize)

    const most = Math.max(radius, clearance) + Math.max(WALL_COST_RANGE, 1.6 * cellSize)
    const clearances = clearanceOfCells(terrain, this.lattice, most)
    for (const door of doors) {
      visitCellsNear(this.lattice, door, most, (cell, gap) => {
        clearances[cell] = Math.min(clearances[cell], gap)
      })
    }
    for (const barrier of barriers) visitCellsNear(this.lattice, barrier, ON_BARRIER, (cell) => (clearances[cell] = -1))
    for (let cell = 0; cell < clearances.length; cell++)
      if (clearances[cell] < clearance * 0.9999) clearances[cell] = -1
    this.clearances = clearances
    this.slants = new Slants(this.lattice, terrain.walls.walls, clearances, clearance)
    this.marks = new Uint8Array(this.lattice.size)
    for (const obstacle of obstacles) this.markObstacle(obstacle)
    for (const post of this.posts) this.markPost(this.marks, post)
  }

  /** Marks the squares of centres that may come within `distance` of a segment. */
  markSquares(marks: Uint8Array, mark: number, { fromX, fromZ, toX, toZ }: Wall, distance: number): void {
    const half = this.lattice.cellSize / 2
    const isSquareOn = (fromX === toX) !== (fromZ === toZ)
    const shifted = wallBetween([fromX - half, fromZ - half], [toX - half, toZ - half])
    visitCellsNear(this.lattice, shifted, distance + half * (isSquareOn ? 1 : Math.SQRT2), (cell) => {
      marks[cell] |= mark
    })
  }

  markPost(marks: Uint8Array, { x, z }: Spot): void {
    const point = wallBetween([x, z], [x, z])
    this.markSquares(marks, Mark.tight, point, this.linkRange / 2)
    visitCellsNear(this.lattice, point, this.linkRange, (cell) => {
      marks[cell] |= Mark.nearPost
    })
  }

  private markObstacle(obstacle: Wall): void {
    const { lattice, marks, gauge } = this
    const { cellSize } = lattice
    const { fromX, fromZ, toX, toZ } = obstacle
    this.markSquares(marks, Mark.walled, obstacle, gauge.radius)
    // Cells that are much wider than a body cannot show it the way round a corner.
    const atEnds = cellSize > 3 * gauge.clearance ? Mark.walled | Mark.tight : Mark.walled
    this.markSquares(marks, atEnds, { ...obstacle, toX: fromX, toZ: fromZ }, gauge.radius)
    this.markSquares(marks, atEnds, { ...obstacle, fromX: toX, fromZ: toZ }, gauge.radius)
    lattice.someNear(fromX, fromZ, toX, toZ, cellSize, (cell) => {
      if (this.clearances[cell] < 0) return
      const x = lattice.centreX(cell)
      const z = lattice.centreZ(cell)
      if (segmentsMeet(fromX, fromZ, toX, toZ, x, z, x + cellSize, z)) marks[cell] |= Mark.noEast
      if (segmentsMeet(fromX, fromZ, toX, toZ, x, z, x, z + cellSize)) marks[cell] |= Mark.noSouth
    })
  }
}
