import { type Entity, MurmuraError, type RayFilter, type RayHit, type Term, type Vector } from '@murmura/ecs-core'
import { checkNumber, checkOptions, newPoint, show } from '@murmura/ecs-core/base'
import type { Bridge } from '../bridge/bridge.ts'
import type { RayTrail } from '../debug-layers.ts'
import type { Form } from '../shapes/forms.ts'
import { isSurface } from '../shapes/geometry.ts'
import type { Shape } from '../shapes/shape.ts'
import {
  advance,
  LARGEST,
  lengthOf,
  ORIGIN,
  type Quaternion,
  quaternion,
  readRotation,
  readVector,
  set,
  UNTURNED,
} from '../vectors.ts'
import { emptyHit, Probe } from './probe.ts'

/** What a query can find. `ignore` also hides that entity's children. */
export interface QueryFilter extends RayFilter {
  /** Whether triggers count. Default: false. */
  readonly triggers?: boolean
  /** Only entities that match these query terms. */
  readonly having?: readonly Term[]
  /** Only entities for which this is true. It is free to change the world. */
  readonly where?: (entity: Entity) => boolean
  /** A cast goes on through what fails `having` or `where`. Default: that blocks it, and there is no hit. */
  readonly xray?: boolean
}

/** A filter, with how the query's shape is turned. */
export interface ShapeFilter extends QueryFilter {
  /** Default: unturned. */
  readonly rotation?: Quaternion
}

/** A line to cast along. Missing coordinates are 0. */
export interface Cast {
  readonly origin: Partial<Vector>
  /** Of any length but 0. */
  readonly direction: Partial<Vector>
  /** Metres. Default: no limit. */
  readonly distance?: number
}

/** Many rays in arrays, with room for their results. */
export interface RayBatch {
  /** x, y, z for each ray. */
  readonly origins: ArrayLike<number>
  /** x, y, z for each ray. */
  readonly directions: ArrayLike<number>
  /** Metres, for all. Default: no limit. */
  readonly distance?: number
  /** Receives the entity that each ray hit, or 0. */
  readonly entities: Uint32Array
  /** Receives how far each ray got: Infinity for a miss. */
  readonly distances?: Float32Array
  /** Receives x, y, z of each hit's normal. */
  readonly normals?: Float32Array
}

const FILTER_OPTIONS = ['layers', 'ignore', 'triggers', 'having', 'where', 'xray']
const SHAPE_OPTIONS = [...FILTER_OPTIONS, 'rotation']
const NO_FILTER: ShapeFilter = {}

/** A cast, checked, with a unit direction. */
class Line {
  readonly origin = newPoint()
  readonly direction = newPoint()
  distance = 0

  read(place: string, cast: Cast): this {
    try {
      readVector('"origin"', cast?.origin, this.origin)
      const length = lengthOf(readVector('"direction"', cast.direction, this.direction))
      if (length === 0) throw new MurmuraError('"direction" is zero. Give the way to look, such as { y: -1 }.')
      advance(this.direction, ORIGIN, this.direction, 1 / length)
      const { distance = Infinity } = cast
      if (typeof distance !== 'number' || !(distance >= 0)) checkNumber('"distance"', distance, { min: 0 })
      this.distance = Math.min(distance, LARGEST)
      return this
    } catch (error) {
      throw new MurmuraError(`${place}: ${(error as Error).message}`)
    }
  }
}

/** Checks users' queries and applies their filters, outside Rapier. None of it changes the simulation. */
export class Queries {
  private readonly probe: Probe
  private readonly line = new Line()
  private readonly centre = newPoint()
  private readonly turn = quaternion()
  private readonly bridge: Bridge
  private readonly trail: RayTrail

  constructor(bridge: Bridge, trail: RayTrail) {
    this.bridge = bridge
    this.trail = trail
    this.probe = new Probe(bridge)
  }

  /** Fills in `hit` if the ray meets something. */
  ray(place: string, cast: Cast, hit: RayHit, filter: QueryFilter = NO_FILTER): boolean {
    this.check(place, filter, FILTER_OPTIONS)
    // A user's `where` may cast rays of its own meanwhile.
    const line = (filter.where === undefined ? this.line : new Line()).read(place, cast)
    const found = this.nearest(place, line, undefined, hit, filter)
    this.trail.record(line.origin, line.direction, found ? hit.distance : line.distance, found)
    return found
  }

  rayAll(cast: Cast, filter: QueryFilter = NO_FILTER): RayHit[] {
    const place = 'physics.raycastAll'
    this.check(place, filter, FILTER_OPTIONS)
    const { origin, direction, distance } = this.line.read(place, cast)
    const probe = this.aim(place, filter)
    const hits: RayHit[] = []
    for (let hit = emptyHit(); probe.ray(origin, direction, distance, hit); hit = emptyHit()) {
      hits.push(hit)
      probe.skipped.add(hit.entity)
    }
    this.trail.record(origin, direction, distance, hits.length > 0)
    return hits.filter((hit) => this.accepts(hit.entity, filter))
  }

  rayBatch(batch: RayBatch, filter: QueryFilter = NO_FILTER): number {
    const place = 'physics.raycastMany'
    checkOptions(place, batch, ['origins', 'directions', 'distance', 'entities', 'distances', 'normals'])
    const { origins, directions, entities, distances, normals } = batch
    const count = origins?.length / 3
    const fits = directions?.length === count * 3 && entities?.length >= count && Number.isInteger(count)
    if (!fits || (distances?.length ?? count) < count || (normals?.length ?? count * 3) < count * 3) {
      throw new MurmuraError(
        `${place}: each ray needs three numbers in "origins", "directions" and "normals", and one in "entities" and "distances".`,
      )
    }
    const cast = { origin: newPoint(), direction: newPoint(), distance: batch.distance }
    const hit = emptyHit()
    let hits = 0
    for (let ray = 0, at = 0; ray < count; ray++, at += 3) {
      set(cast.origin, origins[at], origins[at + 1], origins[at + 2])
      set(cast.direction, directions[at], directions[at + 1], directions[at + 2])
      const found = this.ray(place, cast, hit, filter)
      if (found) hits++
      entities[ray] = found ? hit.entity : 0
      if (distances !== undefined) distances[ray] = found ? hit.distance : Infinity
      if (normals === undefined) continue
      const normal = found ? hit.normal : ORIGIN
      normals[at] = normal.x
      normals[at + 1] = normal.y
      normals[at + 2] = normal.z
    }
    return hits
  }

  sweep(shape: Shape, cast: Cast, filter: ShapeFilter = NO_FILTER): RayHit | undefined {
    const place = 'physics.shapeCast'
    this.check(place, filter, SHAPE_OPTIONS)
    const hit = emptyHit()
    return this.nearest(place, new Line().read(place, cast), this.solid(place, shape), hit, filter) ? hit : undefined
  }

  overlap(shape: Shape, position: Partial<Vector>, filter: ShapeFilter = NO_FILTER): Entity[] {
    const place = 'physics.overlap'
    this.check(place, filter, SHAPE_OPTIONS)
    const at = readVector(`${place}: the position`, position, this.centre)
    const found = this.aim(place, filter).overlap(this.solid(place, shape), at, this.turnOf(place, filter, this.turn))
    return found.length === 0 ? found : found.filter((id) => this.accepts(id, filter))
  }

  private nearest(place: string, line: Line, form: Form | undefined, hit: RayHit, filter: ShapeFilter): boolean {
    const { origin, direction, distance } = line
    const turn = this.turnOf(place, filter)
    let passed: Entity[] | undefined
    for (;;) {
      const probe = this.aim(place, filter)
      if (passed !== undefined) for (const id of passed) probe.skipped.add(id)
      const found =
        form === undefined
          ? probe.ray(origin, direction, distance, hit)
          : probe.sweep(form, origin, turn, direction, distance, false, hit)
      if (!found || this.accepts(hit.entity, filter)) return found
      if (!filter.xray) return false
      passed ??= []
      passed.push(hit.entity)
    }
  }

  private check(place: string, filter: QueryFilter, known: readonly string[]): void {
    checkOptions(place, filter, known)
    const { having, where, ignore } = filter
    if (having !== undefined && !Array.isArray(having)) {
      throw new MurmuraError(`${place}: "having" must be an array of components, but got ${show(having)}.`)
    }
    if (where !== undefined && typeof where !== 'function') {
      throw new MurmuraError(`${place}: "where" must be a function, but got ${show(where)}.`)
    }
    if (ignore !== undefined && ignore >>> 0 !== ignore) {
      throw new MurmuraError(`${place}: "ignore" must be one entity, but got ${show(ignore)}. For more, use "where".`)
    }
  }

  private aim(place: string, { layers, ignore = 0, triggers = false }: QueryFilter): Probe {
    return this.probe.see(this.bridge.layers.maskOfAll(layers, place), ignore, triggers)
  }

  private accepts(id: Entity, { having, where }: QueryFilter): boolean {
    const { kit } = this.bridge
    const { entities } = kit
    if (!entities.isAlive(id) || (having?.length && !kit.query(...having).filter.test(id))) return false
    return where === undefined || where(id)
  }

  private solid(place: string, shape: Shape): Form {
    const form = this.bridge.forms.of(shape, place)
    if (!isSurface(form.geometry)) return form
    throw new MurmuraError(`${place}: a ${form.geometry.kind} has no inside to search with. Use a hull.`)
  }

  private turnOf(place: string, { rotation }: ShapeFilter, out?: Quaternion): Quaternion {
    return rotation === undefined ? UNTURNED : readRotation(`${place}: "rotation"`, rotation, out ?? quaternion())
  }
}
