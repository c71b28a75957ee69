import { MurmuraError, math } from '@murmura/ecs-core'
import type * as navcat from 'navcat'
import { hasFixedCells, type NavMesh, type TriangleMesh } from './nav-mesh.ts'
import { isInSolid, type Piece, TILE_CELLS } from './tiling.ts'

/** The navcat module, which is loaded only by worlds that use a navigation mesh. */
export type Navcat = typeof navcat

/** How triangles are sampled: the width of a cell, and how many cells are taken off every edge. */
export interface Sampling {
  readonly cellSize: number
  readonly erosion: number
}

export type Box = [minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number]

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

export function boxOf(nav: Navcat, { positions, indices }: TriangleMesh): Box {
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

/** The cells round a tile that are sampled with it, so that it is eroded as its neighbours are. */
export function borderOf({ erosion }: Sampling): number {
  return erosion + 3
}

function emptyField(nav: Navcat, mesh: NavMesh, piece: Piece, sampling: Sampling): navcat.Heightfield {
  const { cellHeight } = mesh
  const { cellSize } = sampling
  const { minX, minZ, maxX, maxZ } = piece.bounds
  const [, lowest, , , highest] = boxOf(nav, piece)
  // Heights round up to a layer, so layers end just above round numbers, where floors usually are.
  const [bottom, top] = [(Math.floor(lowest / cellHeight) - 1) * cellHeight + 1e-5, highest + cellHeight]
  const layers = Math.ceil((top - bottom) / cellHeight)
  if (layers > MOST_LAYERS) {
    throw new MurmuraError(
      `Navigation mesh "${mesh.name}" would need ${layers} layers of cells, and the limit is ${MOST_LAYERS} layers. ` +
        'Raise "cellHeight", or bake a smaller area.',
    )
  }
  const cells = TILE_CELLS + 2 * borderOf(sampling)
  const margin = borderOf(sampling) * cellSize
  const box: Box = [minX - margin, bottom, minZ - margin, maxX + margin, top, maxZ + margin]
  return nav.createHeightfield(cells, cells, box, cellSize, cellHeight)
}

/** Triangles are only skins, so the floor goes on inside anything tall enough to stand in. This takes it out. */
function clearSolids(nav: Navcat, mesh: NavMesh, piece: Piece, open: navcat.CompactHeightfield): void {
  const { bounds, cellSize, cellHeight, width, height, cells, spans, areas } = open
  const cellAt = (place: number, axis: number): number => Math.floor((place - bounds[axis]) / cellSize)
  for (const solid of piece.solids) {
    const alone = { ...piece, solids: [solid] }
    const box = boxOf(nav, {
      positions: piece.positions,
      indices: solid.flatMap((at) => [3 * at, 3 * at + 1, 3 * at + 2]),
    })
    for (let row = Math.max(0, cellAt(box[2], 2)); row <= Math.min(height - 1, cellAt(box[5], 2)); row++) {
      for (let column = Math.max(0, cellAt(box[0], 0)); column <= Math.min(width - 1, cellAt(box[3], 0)); column++) {
        const { index, count } = cells[row * width + column]
        for (let span = index; span < index + count; span++) {
          const y = bounds[1] + spans[span].y * cellHeight + mesh.height / 2
          if (
            y < box[4] &&
            isInSolid(alone, bounds[0] + (column + 0.5) * cellSize, y, bounds[2] + (row + 0.5) * cellSize)
          )
            areas[span] = nav.NULL_AREA
        }
      }
    }
  }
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

function sampleTriangles(nav: Navcat, mesh: NavMesh, triangles: Piece, sampling: Sampling): navcat.CompactHeightfield {
  const { positions, indices } = triangles
  const log = nav.BuildContext.create()
  const [headroom, climb] = layersOf(mesh)
  const field = emptyField(nav, mesh, triangles, sampling)
  nav.rasterizeTriangles(log, field, positions, indices, walkableAreas(nav, triangles, mesh.slope), climb)
  nav.filterLowHangingWalkableObstacles(field, climb)
  nav.filterLedgeSpans(field, headroom, climb)
  nav.filterWalkableLowHeightSpans(field, headroom)
  const open = nav.buildCompactHeightfield(log, headroom, climb, field)
  clearSolids(nav, mesh, triangles, open)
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

/** Bakes one tile, if there is anything to walk on. */
export function bakeTile(
  nav: Navcat,
  mesh: NavMesh,
  source: Piece,
  sampling: Sampling,
): navcat.NavMeshTileParams | undefined {
  const { cellHeight } = mesh
  const { cellSize } = sampling
  const cuts = mesh.cellSize / cellSize
  const log = nav.BuildContext.create()
  const open = sampleTriangles(nav, mesh, source, sampling)
  nav.buildDistanceField(open)
  nav.buildRegions(log, open, borderOf(sampling), SMALLEST_ISLAND * cuts * cuts, SMALLEST_REGION * cuts * cuts)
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
  const walker = { walkableHeight: mesh.height, walkableRadius: mesh.radius, walkableClimb: mesh.climb }
  const place = { tileX: source.column, tileY: source.row, tileLayer: 0 }
  return { bounds, vertices, polys, ...heights, ...place, cellSize, cellHeight, ...walker }
}
