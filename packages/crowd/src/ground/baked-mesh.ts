import type * as navcat from 'navcat'
import { boundsOf } from '../geometry/polygon.ts'
import { lengthOf, sideOf } from '../geometry/segment.ts'
import { crossesTriangles } from '../geometry/triangles.ts'
import {
  type BarePathfinder,
  type Bend,
  type Pathfinder,
  REACH,
  type Traveller,
  type Way,
  WIDEST_BERTH,
} from '../paths/way.ts'
import { type Box, borderOf, boxOf, type Navcat, nothingToWalkOn, type Sampling, samplingFor } from './bake.ts'
import type { NavMesh, TriangleMesh } from './nav-mesh.ts'
import { type Coordinates, Surface } from './surface.ts'
import type { Terrain } from './terrain.ts'
import { cornersOf, onGround, trianglesOf, wallsOf } from './tile-shapes.ts'
import type { TileStore } from './tile-store.ts'
import { isInSolid, TILE_CELLS, Tiling } from './tiling.ts'
import { WallIndex } from './walls.ts'

interface Spot {
  readonly polygon: navcat.NodeRef
  readonly place: [number, number, number]
}

/** Further than any two places are apart. */
const ANYWHERE = 1e6
/** How many of the nearest polygons are tried for one that is in sight. */
const MOST_LOOKS = 8
const FARTHEST_WAY_OUT = 64

/** A navigation mesh baked from triangles. Its answers never change. */
export class BakedMesh implements BarePathfinder {
  readonly terrain: Terrain
  readonly walls: WallIndex
  readonly inset: number
  private readonly nav: Navcat
  private readonly definition: NavMesh
  private readonly source: TriangleMesh
  private readonly sampling: Sampling
  private readonly mesh: navcat.NavMesh
  private readonly store: TileStore
  private readonly tiling: Tiling
  private readonly box: Box
  private readonly corners: readonly (readonly Coordinates[])[]
  /** The meshes for bodies larger than the definition's, by how many more cells they keep from the edges. */
  private readonly narrower = new Map<number, navcat.NavMesh | undefined>()

  constructor(store: TileStore, source: TriangleMesh) {
    const { nav, definition } = store
    if (source.indices.length === 0) throw nothingToWalkOn(definition)
    this.nav = nav
    this.definition = definition
    this.store = store
    this.source = source
    this.box = boxOf(nav, source)
    this.sampling = samplingFor(nav, definition, source)
    this.tiling = this.tilingFor(this.sampling)
    const mesh = store.meshOf(this.tiling, this.sampling)
    if (mesh === undefined) throw nothingToWalkOn(definition)
    this.mesh = mesh
    this.corners = Object.values(mesh.tiles).flatMap((tile) => tile.polys.map((_, polygon) => cornersOf(tile, polygon)))
    this.terrain = this.ownTerrain()
    this.walls = this.terrain.walls
    this.inset = this.terrain.inset
  }

  polygons(): readonly (readonly Coordinates[])[] {
    return this.corners
  }

  nearest(place: Coordinates): Coordinates {
    return this.locate(this.mesh, place).place
  }

  isBeside([x, y, z]: Coordinates, goalX: number, goalZ: number): boolean {
    const goal = this.locate(this.mesh, [goalX, y, goalZ]).place
    return this.walls.isClear(x, y, z, x + (goal[0] - x) * 0.99, goal[1], z + (goal[2] - z) * 0.99, 0)
  }

  sees(from: Coordinates, to: Coordinates): boolean {
    return !this.tiling.someAlong(from, to, (piece) => crossesTriangles(piece, from, to))
  }

  findPath(from: Coordinates, to: Coordinates, radius: number): { points: Coordinates[]; reachesGoal: boolean } {
    return this.search(from, to, radius, 0)
  }

  findWay(from: Coordinates, to: Coordinates, { radius, within, berth }: Traveller): Way {
    const { points, reachesGoal } = this.search(from, to, radius, within)
    const end = points[points.length - 1]
    const bends = points.slice(1, -1).flatMap((corner, index): Bend[] => {
      const [x, y, z] = corner
      const [before, after] = [points[index], points[index + 2]]
      const side = Math.sign(sideOf(before[0], before[2], x, z, after[0], after[2]))
      const spare = Math.min(this.roomOutside(before, corner, after), lengthOf(end[0] - x, end[2] - z))
      return side === 0 ? [] : [{ x, y, z, room: side * Math.max(0.01, berth * spare) }]
    })
    return { start: points[0], bends, end, reachesGoal }
  }

  private search(
    from: Coordinates,
    to: Coordinates,
    radius: number,
    within: number,
  ): ReturnType<Pathfinder['findPath']> {
    const { nav } = this
    const mesh = this.meshFor(radius)
    if (mesh === undefined) return { points: [this.nearest(from)], reachesGoal: false }
    const start = this.locate(mesh, from)
    const end = this.locate(mesh, to)
    const found = nav.findNodePath(mesh, start.polygon, end.polygon, start.place, end.place, nav.DEFAULT_QUERY_FILTER)
    const connected = found.path.at(-1) === end.polygon
    const points = nav.findStraightPath(mesh, start.place, end.place, found.path).path.map(({ position }) => position)
    // A goal right beside a wall is off the mesh, but a walker can stand at it.
    const slack = Math.max(within, REACH * (Math.max(radius, this.inset) + 2 * this.sampling.cellSize))
    const reachesGoal = connected && lengthOf(end.place[0] - to[0], end.place[2] - to[2]) <= slack
    return { points: points.length > 0 ? this.straighten(points, radius) : [start.place], reachesGoal }
  }

  /** A path may bend where tiles meet, with nothing there to go round. This drops those corners where it can. */
  private straighten(points: readonly Coordinates[], radius: number): Coordinates[] {
    const { walls } = this
    const margin = Math.max(0, radius - this.inset)
    const kept = [points[0]]
    for (let index = 1; index < points.length; index++) {
      const [from, corner, to] = [kept[kept.length - 1], points[index], points[index + 1]]
      const isLoose = to !== undefined && walls.clearance(...corner) > margin + 1e-3
      // The ends are on walls themselves.
      const at = (share: number): Coordinates => [
        from[0] + (to[0] - from[0]) * share,
        from[1] + (to[1] - from[1]) * share,
        from[2] + (to[2] - from[2]) * share,
      ]
      if (!(isLoose && walls.isClear(...at(1e-3), ...at(1 - 1e-3), margin * 0.9))) kept.push(corner)
    }
    return kept
  }

  private tilingFor(sampling: Sampling): Tiling {
    const [minX, , minZ, maxX, , maxZ] = this.box
    return new Tiling(this.definition, this.source, { minX, minZ, maxX, maxZ }, sampling.cellSize, borderOf(sampling))
  }

  private meshFor(radius: number): navcat.NavMesh | undefined {
    const { cellSize, erosion } = this.sampling
    const more = Math.ceil((radius - this.inset) / cellSize - 1e-3)
    if (more <= 0) return this.mesh
    if (!this.narrower.has(more)) {
      const sampling = { cellSize, erosion: erosion + more }
      // A body that is wider than a tile has no mesh: each would be sampled with all its neighbours.
      const fits = sampling.erosion <= TILE_CELLS
      this.narrower.set(more, fits ? this.store.meshOf(this.tilingFor(sampling), sampling) : undefined)
    }
    return this.narrower.get(more)
  }

  /** How far a path's corner can be moved outwards before it nears the other side of its passage. */
  private roomOutside(before: Coordinates, [x, y, z]: Coordinates, after: Coordinates): number {
    const toBefore = lengthOf(before[0] - x, before[2] - z)
    const toAfter = lengthOf(after[0] - x, after[2] - z)
    const outX = (x - before[0]) / toBefore + (x - after[0]) / toAfter
    const outZ = (z - before[2]) / toBefore + (z - after[2]) / toAfter
    const size = lengthOf(outX, outZ)
    if (!(size > 1e-6)) return 0
    for (let step = WIDEST_BERTH; step > 0.02; step *= 0.7) {
      const moved: Coordinates = [x + (outX / size) * step, y, z + (outZ / size) * step]
      if (this.walls.clearance(...moved) >= 0.8 * step && this.terrain.contains(moved[0], moved[2])) return step
    }
    return 0
  }

  /** The polygons within so far of a place, across and up or down, nearest first. */
  private spotsNear(mesh: navcat.NavMesh, [x, y, z]: Coordinates, across: number, up: number): Spot[] {
    const { nav } = this
    const [minX, , minZ, maxX, , maxZ] = this.box
    const aside = (spot: Spot): number => lengthOf(spot.place[0] - x, spot.place[2] - z)
    const away = (spot: Spot): number => lengthOf(aside(spot), spot.place[1] - y)
    const [west, east] = [Math.max(minX, x - across), Math.min(maxX, x + across)]
    const [north, south] = [Math.max(minZ, z - across), Math.min(maxZ, z + across)]
    return nav
      .queryPolygons(mesh, [west, y - up, north, east, y + up, south], nav.ANY_QUERY_FILTER)
      .map((polygon): Spot => {
        const found = nav.getClosestPointOnPoly(nav.createGetClosestPointOnPolyResult(), mesh, polygon, [x, y, z])
        return { polygon, place: found.position }
      })
      .filter((spot) => aside(spot) <= across && Math.abs(spot.place[1] - y) <= up)
      .sort((left, right) => away(left) - away(right))
  }

  /** For a place inside a solid, the nearest floor at its own height, if there is one near. The roof is no way out. */
  private wayOut(mesh: navcat.NavMesh, place: Coordinates): Spot | undefined {
    const [x, y, z] = place
    const half = this.definition.height / 2
    const piece = this.tiling.pieceAt(x, z)
    if (piece === undefined || !isInSolid(piece, x, y + half, z)) return undefined
    for (let across = 2; across <= FARTHEST_WAY_OUT; across *= 2) {
      const [spot] = this.spotsNear(mesh, place, across, half)
      if (spot !== undefined) return spot
    }
    return undefined
  }

  /** Looks close by, then out of a solid, then straight up and down, then ever further round. */
  private locate(mesh: navcat.NavMesh, place: Coordinates): Spot {
    const { radius, cellSize, height, climb } = this.definition
    const [minX, minY, minZ, maxX, maxY, maxZ] = this.box
    const x = Math.min(maxX, Math.max(minX, place[0]))
    const y = Math.min(maxY + height, Math.max(minY, place[1]))
    const z = Math.min(maxZ, Math.max(minZ, place[2]))
    const aside = (spot: Spot): number => lengthOf(spot.place[0] - x, spot.place[2] - z)
    const search = (across: number, up: number): Spot[] => this.spotsNear(mesh, [x, y, z], across, up)
    // Beside a thin wall, the nearest polygon may be on its other side.
    const isInSight = (spot: Spot): boolean => {
      const knee = spot.place[1] + climb + this.definition.cellHeight
      return aside(spot) < 1e-6 || this.sees([x, knee, z], [spot.place[0], knee, spot.place[2]])
    }
    const close = radius + 3 * cellSize
    let spots = search(close, height / 2)
    const outside = spots.length === 0 ? this.wayOut(mesh, [x, y, z]) : undefined
    if (outside !== undefined) return outside
    if (spots.length === 0) spots = search(cellSize / 8, ANYWHERE)
    for (let across = close; spots.length === 0; across *= 3) spots = search(across, ANYWHERE)
    return spots.slice(0, MOST_LOOKS).find(isInSight) ?? spots[0]
  }

  private ownTerrain(): Terrain {
    const { definition, mesh } = this
    const tiles = Object.values(mesh.tiles)
    const bounds = boundsOf(this.corners.flat().map(onGround))
    const walls = tiles.flatMap((tile) => wallsOf(mesh, tile, definition.height))
    const triangles = tiles.flatMap(trianglesOf)
    const surface = new Surface(triangles, bounds)
    return {
      bounds,
      surface,
      walls: new WallIndex(walls, bounds, 1),
      doors: new Map(),
      inset: definition.radius,
      contains: (x, z) => surface.contains(x, z),
      isBuried: (x, y, z) => this.wayOut(mesh, [x, y, z]) !== undefined,
      nearestStand: (place) => this.justInside(place),
    }
  }

  /** The nearest place on the mesh, moved a little towards the middle of its polygon so that it is clear of the edge. */
  private justInside(place: Coordinates): Coordinates {
    const {
      polygon,
      place: [x, y, z],
    } = this.locate(this.mesh, place)
    const { tileId, polyIndex } = this.nav.getNodeByRef(this.mesh, polygon)
    const corners = cornersOf(this.mesh.tiles[tileId], polyIndex)
    const inX = corners.reduce((sum, corner) => sum + corner[0], 0) / corners.length - x
    const inZ = corners.reduce((sum, corner) => sum + corner[2], 0) / corners.length - z
    const share = Math.min(1, 0.1 / lengthOf(inX, inZ))
    return [x + inX * share, y, z + inZ * share]
  }
}
