import { type Definition, MurmuraError } from '@murmura/ecs-core'
import { checkName, checkNumber, checkOptions, show } from '@murmura/ecs-core/base'
import { define } from '@murmura/ecs-core/kit'
import { COORDINATE } from '../geometry/polygon.ts'
import type { FloorPlan } from './floor-plan.ts'

/** A triangle mesh. Ground faces up: its corners run anticlockwise when seen from above, as in three.js. */
export interface TriangleMesh {
  /** x, y and z of each vertex. */
  readonly positions: ArrayLike<number>
  /** Three vertices for each triangle. */
  readonly indices: ArrayLike<number>
}

/** Options of `navMesh`. */
export interface NavMeshOptions {
  /** What to bake. `'colliders'` is the world's fixed physics colliders, as they are when first needed. */
  readonly from: FloorPlan | TriangleMesh | 'colliders'
  /**
   * How far paths stay from walls and drops; a larger walker keeps its own radius. Default: 0.25, and on a floor plan a
   * smaller walker too goes by its own.
   */
  readonly radius?: number
  /** The headroom that a walker needs. Default: 1.8. */
  readonly height?: number
  /** The highest step. Default: 0.4. */
  readonly climb?: number
  /** The steepest slope, in radians. Default: just over 45 degrees. */
  readonly slope?: number
  /**
   * The width of the cells in which triangles and colliders are sampled. Default: `radius`, between 0.1 and 0.5, cut
   * into as many as four where the size of the ground allows. A floor plan is not sampled.
   */
  readonly cellSize?: number
  /** Their height. Default: 0.1. */
  readonly cellHeight?: number
}

/** Where one can walk, as connected polygons. It is baked when a world first needs it. */
export interface NavMesh extends Definition, Required<NavMeshOptions> {
  readonly kind: 'navigation mesh'
}

/** The options that each mesh was defined with, where a default means more than its number. */
const given = new WeakMap<NavMesh, Pick<NavMeshOptions, 'radius' | 'cellSize'>>()

/** The radius that even a smaller walker is routed with. */
export function leastRadiusOf(mesh: NavMesh): number {
  return given.get(mesh)?.radius ?? 0
}

/** Whether baking must use a mesh's `cellSize` as it is. */
export function hasFixedCells(mesh: NavMesh): boolean {
  return given.get(mesh)?.cellSize !== undefined
}

function checkTriangles(place: string, from: unknown): TriangleMesh {
  const { positions, indices } = (from ?? {}) as Partial<TriangleMesh>
  if (typeof positions?.length !== 'number' || typeof indices?.length !== 'number') {
    throw new MurmuraError(
      `${place}: "from" must be a floor plan, { positions, indices } or 'colliders', but got ${show(from)}.`,
    )
  }
  for (const [list, { length }] of Object.entries({ positions, indices })) {
    if (length > 0 && length % 3 === 0) continue
    throw new MurmuraError(`${place}: "${list}" must come in threes, but has ${length} numbers.`)
  }
  const vertex = { integer: true, min: 0, max: positions.length / 3 - 1 }
  return {
    positions: Float64Array.from(positions, (value, at) => checkNumber(`${place}: position ${at}`, value, COORDINATE)),
    indices: Uint32Array.from(indices, (value, at) => checkNumber(`${place}: index ${at}`, value, vertex)),
  }
}

/** Whether a value is a floor plan. */
export function isFloorPlan(candidate: unknown): candidate is FloorPlan {
  return (candidate as Definition | undefined)?.kind === 'floor plan'
}

/** Whether a value is a navigation mesh. */
export function isNavMesh(candidate: unknown): candidate is NavMesh {
  return (candidate as Definition | undefined)?.kind === 'navigation mesh'
}

/** Defines a navigation mesh. Give it to `crowd` as the ground, or ask `Navigation` for paths over it. */
export function navMesh(name: string, options: NavMeshOptions): NavMesh {
  checkName('A navigation mesh', name)
  const place = `Navigation mesh "${name}"`
  checkOptions(place, options, ['from', 'radius', 'height', 'climb', 'slope', 'cellSize', 'cellHeight'])
  const { from, radius = 0.25, height = 1.8, climb = 0.4, slope = 0.8, cellHeight = 0.1 } = options
  const { cellSize = Math.min(0.5, Math.max(0.1, radius)) } = options
  const mesh: NavMesh = define({
    kind: 'navigation mesh',
    name,
    from: from === 'colliders' || isFloorPlan(from) ? from : checkTriangles(place, from),
    radius: checkNumber(`${place}: "radius"`, radius, { min: 0 }),
    height: checkNumber(`${place}: "height"`, height, { above: 0 }),
    climb: checkNumber(`${place}: "climb"`, climb, { min: 0 }),
    slope: checkNumber(`${place}: "slope" (in radians)`, slope, { above: 0, max: Math.PI / 2 }),
    cellSize: checkNumber(`${place}: "cellSize"`, cellSize, { above: 0 }),
    cellHeight: checkNumber(`${place}: "cellHeight"`, cellHeight, { above: 0 }),
  })
  given.set(mesh, { radius: options.radius, cellSize: options.cellSize })
  return mesh
}
