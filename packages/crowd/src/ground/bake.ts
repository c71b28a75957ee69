import { MurmuraError, math } from '@murmura/ecs-core'
import type * as navcat from 'navcat'
import { Lattice } from '../geometry/lattice.ts'
import type { FloorPlan } from './floor-plan.ts'
import { isFloorPlan, type NavMesh, type TriangleMesh } from './nav-mesh.ts'
import { terrainOfPlan } from './plan-terrain.ts'
import { clearanceOfCells, visitCellsNear } from './terrain.ts'

/** The navcat module, which is loaded only by worlds that use a navigation mesh. */
export type Navcat = typeof navcat

/** The polygons under a floor plan's doors have this area number plus the door's index. */
export const FIRST_DOOR_AREA = 2

type Box = [minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number]

const MOST_CELLS = 16_000_000
const MOST_LAYERS = 8000
/** Islands of fewer cells are dropped, and regions of fewer cells are merged. */
const SMALLEST_ISLAND = 8
const SMALLEST_REGION = 400
/** How many cells an edge may stray from the sampled outline. */
const EDGE_ERROR = 1.1
const CELLS_PER_HEIGHT_SAMPLE = 4
const CORNERS_PER_POLYGON = 6

function emptyField(nav: Navcat, mesh: NavMesh, box: Box): navcat.Heightfield {
  const { cellSize, cellHeight } = mesh
  // Heights round up to a layer, so layers end just above round numbers, where floors usually are.
  box[1] = (Math.floor(box[1] / cellHeight) - 1) * cellHeight + 1e-5
  box[4] += cellHeight
  const columns = Math.ceil((box[3] - box[0]) / cellSize - 1e-9)
  const rows = Math.ceil((box[5] - box[2]) / cellSize - 1e-9)
  const layers = Math.ceil((box[4] - box[1]) / cellHeight)
  if (columns * rows > MOST_CELLS || layers > MOST_LAYERS) {
    throw new MurmuraError(
      `Navigation mesh "${mesh.name}" would need ${columns} by ${rows} cells in ${layers} layers, and the limits are ` +
        `${MOST_CELLS} cells and ${MOST_LAYERS} layers. Raise "cellSize" or "cellHeight", or bake a smaller area.`,
    )
  }
  box[3] = box[0] + columns * cellSize
  box[5] = box[2] + rows * cellSize
  return nav.createHeightfield(columns, rows, box, cellSize, cellHeight)
}

function layersOf(mesh: NavMesh): [headroom: number, climb: number] {
  return [Math.ceil(mesh.height / mesh.cellHeight - 1e-9), Math.floor(mesh.climb / mesh.cellHeight + 1e-9)]
}

/** navcat's own slope test uses `Math.cos`, which differs between engines. */
function walkableAreas(nav: Navcat, { positions, indices }: TriangleMesh, slope: number): Uint8Array {
  const flattest = math.cos(slope)
  return new Uint8Array(indices.length / 3).map((_, triangle) => {
    const edge = (corner: number, axis: number): number =>
      positions[indices[triangle * 3 + corner] * 3 + axis] - positions[indices[triangle * 3] * 3 + axis]
    const x = edge(1, 1) * edge(2, 2) - edge(1, 2) * edge(2, 1)
    const y = edge(1, 2) * edge(2, 0) - edge(1, 0) * edge(2, 2)
    const z = edge(1, 0) * edge(2, 1) - edge(1, 1) * edge(2, 0)
    return y > flattest * Math.sqrt(x * x + y * y + z * z) ? nav.WALKABLE_AREA : nav.NULL_AREA
  })
}

function sampleTriangles(nav: Navcat, mesh: NavMesh, triangles: TriangleMesh): navcat.CompactHeightfield {
  const { positions, indices } = triangles
  const log = nav.BuildContext.create()
  const [headroom, climb] = layersOf(mesh)
  const field = emptyField(nav, mesh, nav.calculateMeshBounds([0, 0, 0, 0, 0, 0], positions, indices))
  nav.rasterizeTriangles(log, field, positions, indices, walkableAreas(nav, triangles, mesh.slope), climb)
  nav.filterLowHangingWalkableObstacles(field, climb)
  nav.filterLedgeSpans(field, headroom, climb)
  nav.filterWalkableLowHeightSpans(field, headroom)
  const open = nav.buildCompactHeightfield(log, headroom, climb, field)
  nav.erodeWalkableArea(Math.ceil(mesh.radius / mesh.cellSize - 1e-9), open)
  return open
}

function samplePlan(nav: Navcat, mesh: NavMesh, plan: FloorPlan): navcat.CompactHeightfield {
  const terrain = terrainOfPlan(plan)
  const { minX, minZ, maxX, maxZ } = terrain.bounds
  const field = emptyField(nav, mesh, [minX, 0, minZ, maxX, 0, maxZ])
  const lattice = new Lattice(terrain.bounds, mesh.cellSize)
  // The mesh reaches to the edges of its cells, half a cell beyond their centres.
  const gap = mesh.radius + mesh.cellSize * 0.499
  const areas = Array.from(clearanceOfCells(terrain, lattice, gap + 1), (clearance): number =>
    clearance >= gap ? nav.WALKABLE_AREA : nav.NULL_AREA,
  )
  for (const [index, door] of [...terrain.doors.values()].entries()) {
    visitCellsNear(lattice, door, gap + mesh.cellSize, (cell) => {
      if (areas[cell] !== nav.NULL_AREA) areas[cell] = FIRST_DOOR_AREA + index
    })
  }
  for (const [cell, area] of areas.entries()) {
    if (area !== nav.NULL_AREA)
      nav.addHeightfieldSpan(field, cell % field.width, Math.floor(cell / field.width), 0, 1, area, 0)
  }
  return nav.buildCompactHeightfield(nav.BuildContext.create(), ...layersOf(mesh), field)
}

/** Lowers vertices, and rounds their heights to a millimetre. */
function lower(vertices: number[], drop: number): void {
  for (let at = 1; at < vertices.length; at += 3) vertices[at] = Math.round((vertices[at] - drop) * 1000) / 1000 + 0
}

function nothingToWalkOn(mesh: NavMesh): MurmuraError {
  const fix = isFloorPlan(mesh.from)
    ? 'Lower "radius" or "cellSize".'
    : mesh.from === 'colliders'
      ? 'Spawn a fixed collider for the floor before the mesh is used, wider than twice "radius".'
      : 'Check that the ground is wider than twice "radius", and that its corners run anticlockwise from above.'
  return new MurmuraError(`Navigation mesh "${mesh.name}" has nothing to walk on. ${fix}`)
}

/** Bakes a mesh of one tile. */
export function bake(nav: Navcat, mesh: NavMesh, source: FloorPlan | TriangleMesh): navcat.NavMesh {
  if (!isFloorPlan(source) && source.indices.length === 0) throw nothingToWalkOn(mesh)
  const { cellSize, cellHeight } = mesh
  const log = nav.BuildContext.create()
  const open = isFloorPlan(source) ? samplePlan(nav, mesh, source) : sampleTriangles(nav, mesh, source)
  nav.buildDistanceField(open)
  nav.buildRegions(log, open, 0, SMALLEST_ISLAND, SMALLEST_REGION)
  const contours = nav.buildContours(log, open, EDGE_ERROR, 48, nav.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES)
  const polygons = nav.buildPolyMesh(log, contours, CORNERS_PER_POLYGON)
  if (polygons.nPolys === 0) throw nothingToWalkOn(mesh)
  polygons.flags.fill(1)
  const { vertices, polys } = nav.polyMeshToTilePolys(polygons)
  const heights = isFloorPlan(source)
    ? nav.polysToTileDetailMesh(polys)
    : nav.polyMeshDetailToTileDetailMesh(
        polys,
        nav.buildPolyMeshDetail(log, polygons, open, cellSize * CELLS_PER_HEIGHT_SAMPLE, cellHeight / 2),
      )
  lower(vertices, 0)
  // navcat puts the vertices inside polygons one layer above those at their corners.
  lower(heights.detailVertices, cellHeight)
  const { bounds } = polygons
  const baked = nav.createNavMesh()
  baked.origin = [bounds[0], bounds[1], bounds[2]]
  baked.tileWidth = bounds[3] - bounds[0]
  baked.tileHeight = bounds[5] - bounds[2]
  const walker = { walkableHeight: mesh.height, walkableRadius: mesh.radius, walkableClimb: mesh.climb }
  const tile = { bounds, vertices, polys, ...heights, tileX: 0, tileY: 0, tileLayer: 0, cellSize, cellHeight }
  nav.addTile(baked, nav.buildTile({ ...tile, ...walker }))
  return baked
}
