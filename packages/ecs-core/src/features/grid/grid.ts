import type { Entity } from '../../api/definition.ts'
import type { Query } from '../../api/query.ts'
import type { World } from '../../api/world.ts'
import { getOrMake } from '../../base/containers.ts'
import { checkNumber, checkOptions, MurmuraError, show } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'
import type { BitsetQuery } from '../../storage/query/query.ts'
import type { Table } from '../../storage/table.ts'
import { PairQuery } from '../relations/pair-query.ts'
import { Position } from '../transform/components.ts'
import type { Vector } from '../vocabulary/space.ts'
import { PointSearch } from './point-search.ts'
import { SortedPoints } from './sorted-points.ts'
import { shortest, WrappedSearch } from './wrapped-search.ts'

/** An entity, which stands for its position and is left out of the result, or a point. A missing coordinate is 0. */
export type Place = Entity | Readonly<Partial<Vector>>

/** Options of `grid`. */
export interface GridOptions {
  /** The width of a cell in metres: about the radius that you ask for most. It affects only speed. */
  readonly cellSize: number
  /** Works in two dimensions, ignoring the third coordinate everywhere. */
  readonly plane?: 'xy' | 'xz'
  /** The width of a world whose edges join, along each axis that does: `{ x: 100, z: 60 }`. Distances are the shortest way round. */
  readonly wrap?: Readonly<Partial<Vector>>
}

/**
 * Finds entities by where they are. Inside a system, positions are read at the first search of each run, and each
 * result is overwritten by the next search: `slice()` one to keep it. Outside systems, every search reads all
 * positions afresh and returns a copy.
 */
export interface Grid {
  /** The entities at most `radius` from a place, by id. */
  within(center: Place, radius: number): Uint32Array
  /** Up to `count` entities, nearest first. Of two equally near, the lower id is first. */
  nearest(center: Place, count: number, maxDistance?: number): Uint32Array
  /** The entities in a box, its faces included, by id. A side without a coordinate is open. */
  inBox(min: Readonly<Partial<Vector>>, max: Readonly<Partial<Vector>>): Uint32Array
  /** The entities at most `radius` from a segment, in order along it and then by id. An entity as `to` is not left out. */
  alongSegment(from: Place, to: Place, radius: number): Uint32Array
  /** The shortest step from one place to another, across the edges if the grid wraps. It is written into `out`, if given. */
  offset(from: Place, to: Place, out?: Vector): Vector
  /** Reads the positions again, for a system that has moved entities since its first search. */
  update(): void
}

const NOBODY = -1
const NOTHING = /* @__PURE__ */ new Uint32Array(0)
/** No position can be larger, and squares of it are still finite. */
const LARGEST_COORDINATE = 3.5e38

type Search = PointSearch | WrappedSearch

class QueryGrid implements Grid {
  private readonly engine: Engine
  private readonly query: BitsetQuery
  private readonly plane: GridOptions['plane']
  private readonly positions: Table
  private readonly positioned: BitsetQuery
  private readonly unplaced: Int32Array
  private readonly columns: readonly Float32Array[]
  private readonly periods: readonly number[]
  private readonly points: Pick<SortedPoints, 'rebuild'>
  private readonly search: Search
  private builtIn = -1

  constructor(engine: Engine, query: BitsetQuery, { cellSize, plane, wrap }: GridOptions) {
    const axes = axesOf(plane)
    this.engine = engine
    this.query = query
    this.plane = plane
    this.positions = engine.tables.of(Position)
    this.positioned = engine.queries.of(Position)
    this.unplaced = engine.bitsets.bitset('a grid')
    this.columns = axes.map((axis) => engine.world.store(Position)[axis])
    this.periods = [0, 1, 2].map((index) => Math.fround(wrap?.[axes[index]] ?? 0))
    if (this.periods.some(Boolean)) {
      this.points = this.search = new WrappedSearch(engine.memory, this.columns, cellSize, this.periods)
    } else {
      const points = new SortedPoints(engine.memory, this.columns, cellSize)
      this.points = points
      this.search = new PointSearch(points)
    }
  }

  within(center: Place, radius: number): Uint32Array {
    if (!isDistance(radius)) throw distanceError('grid.within: the radius', radius)
    if (!this.locate('grid.within', center, this.search.from)) return NOTHING
    this.search.maxDistance = radius
    return this.deliver(this.current().within(idOf(center)))
  }

  nearest(center: Place, count: number, maxDistance = Infinity): Uint32Array {
    if (count >>> 0 !== count) checkNumber('grid.nearest: the count', count, { min: 0, integer: true })
    if (!isDistance(maxDistance)) throw distanceError('grid.nearest: maxDistance', maxDistance)
    if (!this.locate('grid.nearest', center, this.search.from)) return NOTHING
    this.search.maxDistance = maxDistance
    return this.deliver(this.current().nearest(count, idOf(center)))
  }

  inBox(min: Partial<Vector>, max: Partial<Vector>): Uint32Array {
    this.project('grid.inBox', min, this.search.from, -Infinity)
    this.project('grid.inBox', max, this.search.to, Infinity)
    return this.deliver(this.current().inBox())
  }

  alongSegment(from: Place, to: Place, radius: number): Uint32Array {
    const method = 'grid.alongSegment'
    if (!isDistance(radius)) throw distanceError('grid.alongSegment: the radius', radius)
    if (!this.locate(method, from, this.search.from) || !this.locate(method, to, this.search.to)) return NOTHING
    this.search.maxDistance = radius
    return this.deliver(this.current().alongSegment(idOf(from)))
  }

  offset(from: Place, to: Place, out: Vector = { x: 0, y: 0, z: 0 }): Vector {
    const { plane, periods, search } = this
    this.locate('grid.offset', from, search.from)
    this.locate('grid.offset', to, search.to)
    for (let axis = 0; axis < 3; axis++) search.to[axis] = shortest(search.to[axis] - search.from[axis], periods[axis])
    out.x = search.to[0]
    out.y = plane === 'xz' ? 0 : search.to[1]
    out.z = search.to[plane === 'xz' ? 1 : 2]
    return out
  }

  update(): void {
    const { bitsets, memory } = engineOf(this.engine.world)
    const unplaced = this.unplaced.byteOffset
    memory.bits.andNot(unplaced, this.query.bits().byteOffset, this.positioned.bits().byteOffset, bitsets.words)
    if (memory.bits.count(unplaced, bitsets.words) > 0) {
      const culprit = this.query.ids().find((id) => !this.positioned.has(id)) as Entity
      throw new MurmuraError(`grid: ${this.engine.label(culprit)} has no Position. Add Position to the grid's query.`)
    }
    this.points.rebuild(this.query.idsInPlace())
    this.builtIn = bitsets.epoch
  }

  /** Writes to columns cannot be seen, so nothing that was built is trusted beyond one run of one system. */
  private current(): Search {
    const { bitsets } = this.engine
    if (!bitsets.inSystem || this.builtIn !== bitsets.epoch) this.update()
    return this.search
  }

  private deliver(ids: Uint32Array): Uint32Array {
    return this.engine.bitsets.inSystem ? ids : ids.slice()
  }

  /** Writes a place as u, v, w. False for an entity whose position is not finite, which is near nothing. */
  private locate(method: string, place: Place, out: Float64Array): boolean {
    if (typeof place !== 'number') {
      this.project(method, place, out, 0)
      return true
    }
    // A loop may still reach an entity that its system has despawned.
    if (place >>> 0 !== place || !(this.positions.has(place) || this.positioned.has(place))) {
      throw new MurmuraError(`${method}: entity ${place} does not exist or has no Position.`)
    }
    const { columns } = this
    out[2] = 0
    for (let axis = 0; axis < columns.length; axis++) out[axis] = columns[axis][place]
    return Number.isFinite(out[0] + out[1] + out[2])
  }

  /** `missing` is 0 for a point, which must be finite, and infinite for the corner of a box. */
  private project(method: string, point: Partial<Vector>, out: Float64Array, missing: number): void {
    if (typeof point !== 'object' || point === null || 'length' in point) {
      throw new MurmuraError(`${method} takes a point as { x, y, z }, but got ${show(point)}.`)
    }
    const { plane } = this
    const limit = missing === 0 ? LARGEST_COORDINATE : Infinity
    out[0] = point.x ?? missing
    out[1] = (plane === 'xz' ? point.z : point.y) ?? missing
    out[2] = plane === undefined ? (point.z ?? missing) : 0
    if (Math.abs(out[0]) <= limit && Math.abs(out[1]) <= limit && Math.abs(out[2]) <= limit) return
    const given = `{ x: ${show(point.x)}, y: ${show(point.y)}, z: ${show(point.z)} }`
    throw new MurmuraError(`${method}: coordinates must be numbers within ±${limit}, but got ${given}.`)
  }
}

function axesOf(plane: GridOptions['plane']): (keyof Vector)[] {
  return [...(plane ?? 'xyz')] as (keyof Vector)[]
}

function idOf(place: Place): number {
  return typeof place === 'number' ? place : NOBODY
}

function isDistance(value: unknown): boolean {
  return typeof value === 'number' && value >= 0
}

function distanceError(place: string, value: unknown): MurmuraError {
  return new MurmuraError(`${place} must be a number, at least 0, but got ${show(value)}.`)
}

const gridsByQuery = /* @__PURE__ */ new WeakMap<Query, Map<string, Grid>>()

/** A grid of the entities in a query. The same query and options give the same grid. It holds nothing to save. */
export function grid(world: World, query: Query, options: GridOptions): Grid {
  if (query instanceof PairQuery) return grid(world, query.indexed, options)
  const engine = engineOf(world)
  if (!engine.queries.owns(query)) {
    throw new MurmuraError(
      `grid needs a query of the same world, as from world.query(Position), but got ${show(query)}.`,
    )
  }
  checkOptions('grid', options, ['cellSize', 'plane', 'wrap'])
  const { cellSize, plane, wrap = {} } = options
  checkNumber('grid: cellSize', cellSize, { min: 1e-9, max: 1e30 })
  if (plane !== undefined && plane !== 'xy' && plane !== 'xz') {
    throw new MurmuraError(
      `grid: plane must be "xy" or "xz", or left out for three dimensions, but got ${show(plane)}.`,
    )
  }
  checkOptions('grid: wrap, which gives a width for each axis as in { x: 100 }', wrap, axesOf(plane))
  for (const [axis, width] of Object.entries(wrap)) checkNumber(`grid: wrap.${axis}`, width, { min: 1e-9, max: 1e30 })
  // A world's memory is never freed, so a call on every tick must not make a new grid.
  const grids = getOrMake(gridsByQuery, query, () => new Map())
  const key = `${cellSize} ${plane} ${wrap.x} ${wrap.y} ${wrap.z}`
  return getOrMake(grids, key, () => new QueryGrid(engine, query, options))
}
