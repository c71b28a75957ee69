import { MurmuraError, math } from '@murmura/ecs-core'
import type * as navcat from 'navcat'
import { hasFixedCells, type NavMesh, type TriangleMesh } from './nav-mesh.ts'

/** The navcat module, which is loaded only by worlds that use a navigation mesh. */
export type Navcat = typeof navcat

/** How triangles are sampled: the width of a cell, and how many cells are taken off every edge. */
export interface Sampling {
  readonly cellSize: number
  readonly erosion: number
}

type Box = [minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number]

const MOST_CELLS = 16_000_000
const MOST_LAYERS = 8000
/** Default cells are cut into four while there are no more than the first number, and into two up to the second. */
const FINE_CELLS = 250_000
const MOST_DEFAULT_CELLS = 4_000_000
/** Islands of fewer cells of the mesh's `cellSize` are dropped, and regions of fewer are merged. */
const SMALLEST_ISLAND = 8
const SMALLEST_REGION = 400
/** How many cells an edge may stray from the sampled outline. */
const EDGE_ERROR = 1.1
const CELLS_PER_EDGE = 48
const CELLS_PER_HEIGHT_SAMPLE = 4
const CORNERS_PER_POLYGON = 6

function boxOf(nav: Navcat, { positions, indices }: TriangleMesh): Box {
  return nav.calculateMeshBounds([0, 0, 0, 0, 0, 0], positions, indices)
}

/** The sampling that suits a mesh's radius and the size of its ground. */
export function samplingFor(nav: Navcat, mesh: NavMesh, triangles: TriangleMesh): Sampling {
  const { radius, cellSize: widest } = mesh
  if (hasFixedCells(mesh)) return { cellSize: widest, erosion: Math.ceil(radius / widest - 1e-9) }
  const box = boxOf(nav, triangles)
  const cells = ((box[3] - box[0]) * (box[5] - box[2])) / (widest * widest)
  const cuts = [4, 3].find((each) => cells * each * each <= FINE_CELLS) ?? (cells * 4 <= MOST_DEFAULT_CELLS ? 2 : 1)
  const cellSize = widest / cuts
  // A wall spoils every cell that it touches, which keeps the mesh most of a cell from it already.
  return { cellSize, erosion: Math.max(Math.min(1, Math.ceil(radius)), Math.round(radius / cellSize - 0.7)) }
}

function emptyField(nav: Navcat, mesh: NavMesh, cellSize: number, box: Box): navcat.Heightfield {
  const { cellHeight } = mesh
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

function sampleTriangles(
  nav: Navcat,
  mesh: NavMesh,
  triangles: TriangleMesh,
  sampling: Sampling,
): navcat.CompactHeightfield {
  const { positions, indices } = triangles
  const log = nav.BuildContext.create()
  const [headroom, climb] = layersOf(mesh)
  const field = emptyField(nav, mesh, sampling.cellSize, boxOf(nav, triangles))
  nav.rasterizeTriangles(log, field, positions, indices, walkableAreas(nav, triangles, mesh.slope), climb)
  nav.filterLowHangingWalkableObstacles(field, climb)
  nav.filterLedgeSpans(field, headroom, climb)
  nav.filterWalkableLowHeightSpans(field, headroom)
  const open = nav.buildCompactHeightfield(log, headroom, climb, field)
  nav.erodeWalkableArea(sampling.erosion, open)
  return open
}

/** Lowers vertices, and rounds their heights to a millimetre. */
function lower(vertices: number[], drop: number): void {
  for (let at = 1; at < vertices.length; at += 3) vertices[at] = Math.round((vertices[at] - drop) * 1000) / 1000 + 0
}

export function nothingToWalkOn(mesh: NavMesh): MurmuraError {
  const fix =
    mesh.from === 'colliders'
      ? 'Spawn a fixed collider for the floor before the mesh is used, wider than twice "radius".'
      : 'Check that the ground is wider than twice "radius", and that its corners run anticlockwise from above.'
  return new MurmuraError(`Navigation mesh "${mesh.name}" has nothing to walk on. ${fix}`)
}

/** Bakes a mesh of one tile, if there is anything to walk on. */
export function bake(nav: Navcat, mesh: NavMesh, source: TriangleMesh, sampling: Sampling): navcat.NavMesh | undefined {
  const { cellHeight } = mesh
  const { cellSize } = sampling
  const cuts = mesh.cellSize / cellSize
  const log = nav.BuildContext.create()
  const open = sampleTriangles(nav, mesh, source, sampling)
  nav.buildDistanceField(open)
  nav.buildRegions(log, open, 0, SMALLEST_ISLAND * cuts * cuts, SMALLEST_REGION * cuts * cuts)
  const { CONTOUR_TESS_WALL_EDGES } = nav.ContourBuildFlags
  const contours = nav.buildContours(log, open, EDGE_ERROR, CELLS_PER_EDGE * cuts, CONTOUR_TESS_WALL_EDGES)
  const polygons = nav.buildPolyMesh(log, contours, CORNERS_PER_POLYGON)
  if (polygons.nPolys === 0) return undefined
  polygons.flags.fill(1)
  const { vertices, polys } = nav.polyMeshToTilePolys(polygons)
  const details = nav.buildPolyMeshDetail(log, polygons, open, mesh.cellSize * CELLS_PER_HEIGHT_SAMPLE, cellHeight / 2)
  const heights = nav.polyMeshDetailToTileDetailMesh(polys, details)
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
