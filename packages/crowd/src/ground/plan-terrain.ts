import { MurmuraError } from '@murmura/ecs-core'
import { getOrMake } from '@murmura/ecs-core/base'
import { type CellLists, listByCell } from '../geometry/lattice.ts'
import { type Bounds, boundsOf, windingOfEdge } from '../geometry/polygon.ts'
import { lengthOf, nearestShare } from '../geometry/segment.ts'
import type { FloorPlan } from './floor-plan.ts'
import type { Coordinates } from './surface.ts'
import type { Terrain } from './terrain.ts'
import { type Wall, WallIndex, wallBetween, wallsRound } from './walls.ts'

const INDEX_REACH = 1
/** How many places along each wall are tried for a walker that is not on the floor, besides the nearest. */
const TRIES_PER_WALL = 16

class PlanTerrain implements Terrain {
  readonly bounds: Bounds
  readonly walls: WallIndex
  readonly doors: ReadonlyMap<string, Wall>
  readonly inset = 0
  readonly surface = undefined
  private readonly name: string
  /** The outline, then the holes wound the other way: only on the floor do they wind once in all. */
  private readonly edges: readonly Wall[]
  private readonly edgesByRow: CellLists

  constructor(plan: FloorPlan) {
    this.name = plan.name
    this.bounds = boundsOf(plan.outline)
    this.edges = [plan.outline, ...plan.holes.map((hole) => hole.toReversed())].flatMap(wallsRound)
    const thin = plan.walls.flatMap((line) => line.slice(1).map((point, index) => wallBetween(line[index], point)))
    this.walls = new WallIndex([...this.edges, ...thin], this.bounds, INDEX_REACH)
    this.doors = new Map(Object.entries(plan.doors).map(([name, [from, to]]) => [name, wallBetween(from, to)]))
    const { lattice } = this.walls
    this.edgesByRow = listByCell(lattice.rows, this.edges.length, (index, add) => {
      const { fromZ, toZ } = this.edges[index]
      if (fromZ === toZ) return
      for (let row = lattice.row(Math.min(fromZ, toZ)); row <= lattice.row(Math.max(fromZ, toZ)); row++) add(row)
    })
  }

  contains(x: number, z: number): boolean {
    const { starts, items } = this.edgesByRow
    const row = this.walls.lattice.row(z)
    let winding = 0
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const { fromX, fromZ, toX, toZ } = this.edges[items[at]]
      winding += windingOfEdge(x, z, fromX, fromZ, toX, toZ)
    }
    return winding === 1
  }

  nearestStand(place: Coordinates, radius: number): Coordinates {
    const found = this.standBesideWall(place, Math.min(radius, INDEX_REACH)) ?? this.standBesideWall(place, 0.03)
    if (found !== undefined) return found
    throw new MurmuraError(`Floor plan "${this.name}" has nowhere to stand: its holes cover it. Make them smaller.`)
  }

  private standBesideWall([x, y, z]: Coordinates, gap: number): Coordinates | undefined {
    let best: Coordinates | undefined
    let least = Infinity
    for (const { fromX, fromZ, toX, toZ } of this.walls.walls) {
      const [alongX, alongZ] = [toX - fromX, toZ - fromZ]
      const nearest = nearestShare(fromX, fromZ, toX, toZ, x, z)
      if (lengthOf(fromX + nearest * alongX - x, fromZ + nearest * alongZ - z) - gap >= least) continue
      const out = gap / lengthOf(alongX, alongZ)
      const spread = Array.from({ length: TRIES_PER_WALL }, (_, index) => (index + 0.5) / TRIES_PER_WALL)
      // A step along the wall clears the corner at its end.
      for (const share of [nearest, nearest - out, nearest + out, ...spread]) {
        for (const side of [out, -out]) {
          const standX = fromX + share * alongX - side * alongZ
          const standZ = fromZ + share * alongZ + side * alongX
          const distance = lengthOf(standX - x, standZ - z)
          if (distance >= least || !this.contains(standX, standZ)) continue
          if (this.walls.clearance(standX, y, standZ) >= gap * 0.9) [best, least] = [[standX, y, standZ], distance]
        }
      }
    }
    return best
  }
}

const terrains = new WeakMap<FloorPlan, Terrain>()

/** The terrain of a floor plan. It never changes, so worlds share it. */
export function terrainOfPlan(plan: FloorPlan): Terrain {
  return getOrMake(terrains, plan, () => new PlanTerrain(plan))
}
