import type * as navcat from 'navcat'
import { boundsOf, type Point } from '../geometry/polygon.ts'
import { lengthOf, sideOf } from '../geometry/segment.ts'
import { meetsTriangles } from '../geometry/triangles.ts'
import {
  type BarePathfinder,
  type Bend,
  type Pathfinder,
  REACH,
  type Traveller,
  type Way,
  WIDEST_BERTH,
} from '../paths/way.ts'
import { bake, type Navcat, nothingToWalkOn, type Sampling, samplingFor } from './bake.ts'
import type { NavMesh, TriangleMesh } from './nav-mesh.ts'
import { type Coordinates, Surface } from './surface.ts'
import type { Terrain } from './terrain.ts'
import { type Wall, WallIndex, wallBetween } from './walls.ts'

interface Spot {
  readonly polygon: navcat.NodeRef
  readonly place: [number, number, number]
}

/** Further than any two places are apart. */
const ANYWHERE = 1e6
/** How many of the nearest polygons are tried for one that is in sight. */
const MOST_LOOKS = 8

function placeAt(numbers: readonly number[], vertex: number): Coordinates {
  return [numbers[vertex * 3], numbers[vertex * 3 + 1], numbers[vertex * 3 + 2]]
}

function onGround([x, , z]: Coordinates): Point {
  return [x, z]
}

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
  private readonly tile: navcat.NavMeshTile
  private readonly corners: readonly (readonly Coordinates[])[]
  /** The meshes for bodies larger than the definition's, by how many more cells they keep from the edges. */
  private readonly narrower = new Map<number, navcat.NavMesh | undefined>()

  constructor(nav: Navcat, definition: NavMesh, source: TriangleMesh) {
    if (source.indices.length === 0) throw nothingToWalkOn(definition)
    this.nav = nav
    this.definition = definition
    this.source = source
    this.sampling = samplingFor(nav, definition, source)
    const mesh = bake(nav, definition, source, this.sampling)
    if (mesh === undefined) throw nothingToWalkOn(definition)
    this.mesh = mesh
    this.tile = Object.values(mesh.tiles)[0]
    this.corners = this.tile.polys.map(({ vertices }) => vertices.map((vertex) => placeAt(this.tile.vertices, vertex)))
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
    return !meetsTriangles(this.source, from, to)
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
    return { points: points.length > 0 ? points : [start.place], reachesGoal }
  }

  private meshFor(radius: number): navcat.NavMesh | undefined {
    const { cellSize, erosion } = this.sampling
    const more = Math.ceil((radius - this.inset) / cellSize - 1e-3)
    if (more <= 0) return this.mesh
    if (!this.narrower.has(more)) {
      this.narrower.set(more, bake(this.nav, this.definition, this.source, { cellSize, erosion: erosion + more }))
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

  /** Looks close by, then straight up and down, then ever further round. */
  private locate(mesh: navcat.NavMesh, place: Coordinates): Spot {
    const { nav } = this
    const { radius, cellSize, height, climb } = this.definition
    const [minX, minY, minZ, maxX, maxY, maxZ] = this.tile.bounds
    const x = Math.min(maxX, Math.max(minX, place[0]))
    const y = Math.min(maxY, Math.max(minY, place[1]))
    const z = Math.min(maxZ, Math.max(minZ, place[2]))
    const aside = (spot: Spot): number => lengthOf(spot.place[0] - x, spot.place[2] - z)
    const away = (spot: Spot): number => lengthOf(aside(spot), spot.place[1] - y)
    const search = (across: number, up: number): Spot[] =>
      nav
        .queryPolygons(mesh, [x - across, y - up, z - across, x + across, y + up, z + across], nav.ANY_QUERY_FILTER)
        .map((polygon): Spot => {
          const found = nav.getClosestPointOnPoly(nav.createGetClosestPointOnPolyResult(), mesh, polygon, [x, y, z])
          return { polygon, place: found.position }
        })
        .filter((spot) => aside(spot) <= across && Math.abs(spot.place[1] - y) <= up)
        .sort((left, right) => away(left) - away(right))
    // Beside a thin wall, the nearest polygon may be on its other side.
    const isInSight = (spot: Spot): boolean => {
      const knee = spot.place[1] + climb + this.definition.cellHeight
      return aside(spot) < 1e-6 || !meetsTriangles(this.source, [x, knee, z], [spot.place[0], knee, spot.place[2]])
    }
    const close = radius + 3 * cellSize
    let spots = search(close, height / 2)
    if (spots.length === 0) spots = search(cellSize / 8, ANYWHERE)
    for (let across = close; spots.length === 0; across *= 3) spots = search(across, ANYWHERE)
    return spots.slice(0, MOST_LOOKS).find(isInSight) ?? spots[0]
  }

  private ownTerrain(): Terrain {
    const { definition, corners: polygons, tile } = this
    const bounds = boundsOf(polygons.flat().map(onGround))
    const walls = polygons.flatMap((corners, polygon) =>
      corners.flatMap((from, edge): Wall[] => {
        if (
          tile.polys[polygon].neis[edge] !== 0 &&
          !(tile.polys[polygon].neis[edge] & this.nav.POLY_NEIS_FLAG_EXT_LINK)
        )
          return []
        const to = corners[(edge + 1) % corners.length]
        const minY = Math.min(from[1], to[1]) - definition.height / 2
        return [
          {
            ...wallBetween(onGround(from), onGround(to)),
            minY,
            maxY: Math.max(from[1], to[1]) + definition.height / 2,
          },
        ]
      }),
    )
    const triangles = tile.detailMeshes.flatMap(({ verticesBase, trianglesBase, trianglesCount }, polygon) => {
      const corners = polygons[polygon]
      const cornerAt = (at: number): Coordinates =>
        corners[tile.detailTriangles[at]] ??
        placeAt(tile.detailVertices, verticesBase + tile.detailTriangles[at] - corners.length)
      return Array.from({ length: trianglesCount }, (_, index) =>
        [0, 1, 2].map((corner) => cornerAt((trianglesBase + index) * 4 + corner)),
      )
    })
    const surface = new Surface(triangles, bounds)
    return {
      bounds,
      surface,
      walls: new WallIndex(walls, bounds, 1),
      doors: new Map(),
      inset: definition.radius,
      contains: (x, z) => surface.contains(x, z),
      nearestStand: (place) => this.justInside(place),
    }
  }

  /** The nearest place on the mesh, moved a little towards the middle of its polygon so that it is clear of the edge. */
  private justInside(place: Coordinates): Coordinates {
    const {
      polygon,
      place: [x, y, z],
    } = this.locate(this.mesh, place)
    const corners = this.corners[this.nav.getNodeByRef(this.mesh, polygon).polyIndex]
    const inX = corners.reduce((sum, corner) => sum + corner[0], 0) / corners.length - x
    const inZ = corners.reduce((sum, corner) => sum + corner[2], 0) / corners.length - z
    const share = Math.min(1, 0.1 / lengthOf(inX, inZ))
    return [x + inX * share, y, z + inZ * share]
  }
}
