import type * as navcat from 'navcat'
import { boundsOf, type Point } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import { bake, FIRST_DOOR_AREA, type Navcat } from './bake.ts'
import type { FloorPlan } from './floor-plan.ts'
import { isFloorPlan, type NavMesh, type TriangleMesh } from './nav-mesh.ts'
import { terrainOfPlan } from './plan-terrain.ts'
import { Surface } from './surface.ts'
import type { Coordinates, Terrain } from './terrain.ts'
import { type Wall, WallIndex, wallBetween } from './walls.ts'

/** The start, corners and end of a way over a mesh, and whether that end is the goal. */
export interface MeshPath {
  readonly points: readonly Coordinates[]
  readonly reachesGoal: boolean
}

interface Spot {
  readonly polygon: navcat.NodeRef
  readonly place: [number, number, number]
}

/** Further than any two places are apart. */
const ANYWHERE = 1e6

function placeAt(numbers: readonly number[], vertex: number): Coordinates {
  return [numbers[vertex * 3], numbers[vertex * 3 + 1], numbers[vertex * 3 + 2]]
}

function onGround([x, , z]: Coordinates): Point {
  return [x, z]
}

/** A navigation mesh after baking. It never changes. */
export class BakedMesh {
  readonly definition: NavMesh
  readonly terrain: Terrain
  /** The corners of each polygon. */
  readonly polygons: readonly (readonly Coordinates[])[]
  private readonly nav: Navcat
  private readonly mesh: navcat.NavMesh
  private readonly tile: navcat.NavMeshTile

  constructor(nav: Navcat, definition: NavMesh, source: FloorPlan | TriangleMesh) {
    this.nav = nav
    this.definition = definition
    this.mesh = bake(nav, definition, source)
    this.tile = Object.values(this.mesh.tiles)[0]
    this.polygons = this.tile.polys.map(({ vertices }) => vertices.map((vertex) => placeAt(this.tile.vertices, vertex)))
    this.terrain = isFloorPlan(source) ? terrainOfPlan(source) : this.ownTerrain()
  }

  nearest(place: Coordinates): Coordinates {
    return (this.locate(place, this.nav.ANY_QUERY_FILTER) as Spot).place
  }

  findPath(from: Coordinates, to: Coordinates, closedDoors: readonly string[]): MeshPath {
    const { nav, mesh } = this
    const filter = this.filterFor(closedDoors)
    const start = this.locate(from, filter)
    const end = this.locate(to, filter)
    if (start === undefined || end === undefined) return { points: [this.nearest(from)], reachesGoal: false }
    const found = nav.findNodePath(mesh, start.polygon, end.polygon, start.place, end.place, filter)
    const connected = found.path.at(-1) === end.polygon
    const points = nav.findStraightPath(mesh, start.place, end.place, found.path).path.map(({ position }) => position)
    // A goal right beside a wall is off the mesh, but a walker can stand at it.
    const slack = this.definition.radius + 3 * this.definition.cellSize
    const reachesGoal = connected && lengthOf(end.place[0] - to[0], end.place[2] - to[2]) <= slack
    return { points: points.length > 0 ? points : [start.place], reachesGoal }
  }

  private filterFor(closedDoors: readonly string[]): navcat.QueryFilter {
    const { nav } = this
    if (closedDoors.length === 0) return nav.DEFAULT_QUERY_FILTER
    const closed = [...this.terrain.doors.keys()].map((name) => closedDoors.includes(name))
    return {
      getCost: nav.DEFAULT_QUERY_FILTER.getCost,
      passFilter: (polygon, mesh) => closed[nav.getNodeByRef(mesh, polygon).area - FIRST_DOOR_AREA] !== true,
    }
  }

  /** Looks close by, then straight up and down, then ever further round. */
  private locate(place: Coordinates, filter: navcat.QueryFilter): Spot | undefined {
    const { nav, mesh } = this
    const { radius, cellSize, height } = this.definition
    const [minX, minY, minZ, maxX, maxY, maxZ] = this.tile.bounds
    const centre: [number, number, number] = [
      Math.min(maxX, Math.max(minX, place[0])),
      Math.min(maxY, Math.max(minY, place[1])),
      Math.min(maxZ, Math.max(minZ, place[2])),
    ]
    const search = (across: number, up: number): Spot | undefined => {
      const found = nav.findNearestPoly(nav.createFindNearestPolyResult(), mesh, centre, [across, up, across], filter)
      const [x, y, z] = found.position
      const within = found.success && lengthOf(x - centre[0], z - centre[2]) <= across && Math.abs(y - centre[1]) <= up
      return within ? { polygon: found.nodeRef, place: found.position } : undefined
    }
    const close = radius + 3 * cellSize
    let spot = search(close, height / 2) ?? search(cellSize / 8, ANYWHERE)
    for (let across = close; spot === undefined && across < ANYWHERE; across *= 3) spot = search(across, ANYWHERE)
    return spot
  }

  private ownTerrain(): Terrain {
    const { definition, polygons, tile } = this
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
    } = this.locate(place, this.nav.ANY_QUERY_FILTER) as Spot
    const corners = this.polygons[this.nav.getNodeByRef(this.mesh, polygon).polyIndex]
    const inX = corners.reduce((sum, corner) => sum + corner[0], 0) / corners.length - x
    const inZ = corners.reduce((sum, corner) => sum + corner[2], 0) / corners.length - z
    const share = Math.min(1, 0.1 / lengthOf(inX, inZ))
    return [x + inX * share, y, z + inZ * share]
  }
}
