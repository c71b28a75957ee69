import { type CellLists, type Lattice, latticeFor, listByCell } from '../geometry/lattice.ts'
import type { Bounds, Point, Polygon } from '../geometry/polygon.ts'
import { distanceToSegment, nearestShare, segmentsMeet } from '../geometry/segment.ts'

/** A straight piece of wall, which stops walkers whose feet are between two heights. */
export interface Wall {
  readonly fromX: number
  readonly fromZ: number
  readonly toX: number
  readonly toZ: number
  readonly minY: number
  readonly maxY: number
}

/** A wall of any height. */
export function wallBetween(from: Point, to: Point): Wall {
  const [fromX, fromZ, toX, toZ] = [...from, ...to].map(Math.fround)
  return { fromX, fromZ, toX, toZ, minY: -Infinity, maxY: Infinity }
}

/** The walls round a polygon. */
export function wallsRound(polygon: Polygon): Wall[] {
  return polygon.map((corner, index) => wallBetween(corner, polygon[(index + 1) % polygon.length]))
}

/** A wall as it is seen from above, where heights do not count. */
export function fromAbove(wall: Wall): Wall {
  return { ...wall, minY: -Infinity, maxY: Infinity }
}

/** What stops a walker, as routes ask about it. */
export type Walls = Pick<WallIndex, 'clearance' | 'isClear'>

/** Walls, found by place. Each cell lists the walls within `reach` of any point in it. */
export class WallIndex {
  readonly walls: readonly Wall[]
  readonly reach: number
  readonly lattice: Lattice
  readonly lists: CellLists

  constructor(walls: readonly Wall[], bounds: Bounds, reach: number) {
    const lattice = latticeFor(bounds, Math.max(1, reach), 1)
    this.walls = walls
    this.reach = reach
    this.lattice = lattice
    // The extra covers the rounding of a kernel that works out the cell in 32 bits.
    const margin = reach + lattice.cellSize / 64
    this.lists = listByCell(lattice.size, walls.length, (index, add) => {
      const { fromX, fromZ, toX, toZ } = walls[index]
      lattice.someNear(fromX, fromZ, toX, toZ, margin, add)
    })
  }

  /** The distance from a point to the nearest wall, up to `reach`. */
  clearance(x: number, y: number, z: number): number {
    const { starts, items } = this.lists
    const cell = this.lattice.cell(x, z)
    let least = this.reach
    for (let at = starts[cell]; at < starts[cell + 1]; at++) {
      const { fromX, fromZ, toX, toZ, minY, maxY } = this.walls[items[at]]
      if (y >= minY && y <= maxY) least = Math.min(least, distanceToSegment(fromX, fromZ, toX, toZ, x, z))
    }
    return least
  }

  /** Visits the walls within `reach + margin` of a segment, and a few more. A long one may come several times. */
  visitNear(ax: number, az: number, bx: number, bz: number, margin: number, visit: (wall: Wall) => void): void {
    const { starts, items } = this.lists
    this.lattice.someNear(ax, az, bx, bz, margin, (cell) => {
      for (let at = starts[cell]; at < starts[cell + 1]; at++) visit(this.walls[items[at]])
    })
  }

  /** Whether a straight walk from A to B meets no wall and passes no wall's end closer than `margin`, up to `reach`. */
  isClear(ax: number, ay: number, az: number, bx: number, by: number, bz: number, margin: number): boolean {
    const { starts, items } = this.lists
    return !this.lattice.someNear(ax, az, bx, bz, 0, (cell) => {
      for (let at = starts[cell]; at < starts[cell + 1]; at++) {
        const { fromX, fromZ, toX, toZ, minY, maxY } = this.walls[items[at]]
        const y = ay + (by - ay) * nearestShare(ax, az, bx, bz, (fromX + toX) / 2, (fromZ + toZ) / 2)
        if (y < minY || y > maxY) continue
        if (segmentsMeet(ax, az, bx, bz, fromX, fromZ, toX, toZ)) return true
        if (margin === 0) continue
        if (distanceToSegment(ax, az, bx, bz, fromX, fromZ) < margin) return true
        if (distanceToSegment(ax, az, bx, bz, toX, toZ) < margin) return true
      }
      return false
    })
  }
}
