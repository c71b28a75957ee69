import type { Entity } from '../../api/definition.ts'
import { service } from '../../api/service.ts'

/** A point or direction. */
export interface Vector {
  x: number
  y: number
  z: number
}

/** A straight line from a point. `direction` need not be of unit length; `distance` is in metres. */
export interface Ray {
  origin: Vector
  direction: Vector
  distance: number
}

/** Where a ray met something. */
export interface RayHit {
  entity: Entity
  distance: number
  point: Vector
  normal: Vector
}

/** What a ray can hit. */
export interface RayFilter {
  /** Only things on one of these collision layers. Default: all. */
  readonly layers?: readonly string[]
  /** An entity to see through, such as the one that casts. */
  readonly ignore?: Entity
}

/** Solid things, as packages that do not import physics see them. */
export interface Raycaster {
  /** Finds the nearest solid on a ray, and fills in `hit` if there is one. It allocates nothing of its own. */
  cast(ray: Ray, hit: RayHit, filter?: RayFilter): boolean
  /** Applies an impulse at a point in the world, if the entity is something that can be pushed. */
  push(entity: Entity, impulse: Vector, point: Vector): void
}

/** The service through which bullets and sensors meet solid things. */
export const Raycaster = service<Raycaster>('Raycaster', 'physics()')

/** The lie of the land, as packages that know nothing else of it see it. */
export interface GroundHeight {
  /** The y of the ground at a place, or NaN where there is none. */
  at(x: number, z: number): number
}

/** The service on which bullets with gravity land. Provide your own for terrain that no plugin knows. */
export const GroundHeight = service<GroundHeight>('GroundHeight')

/** A triangle mesh: three coordinates per vertex, three indices per triangle, counter-clockwise seen from outside. */
export interface Triangles {
  readonly positions: Float32Array
  readonly indices: Uint32Array
}

/** The solids that never move. */
export interface StaticGeometry {
  /** Their surfaces in world space, in the order of their entities. */
  triangles(): Triangles
}

/** The service from which navigation meshes are baked. */
export const StaticGeometry = service<StaticGeometry>('StaticGeometry', 'physics()')
