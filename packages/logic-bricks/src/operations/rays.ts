import {
  type AnyComponent,
  activeCamera,
  type Entity,
  Raycaster,
  type RayHit,
  screenRay,
  type World,
} from '@murmura/ecs-core'
import { MurmuraError, newVector, option, show, toPoint } from '@murmura/ecs-core/base'
import { isComponent, type VectorColumns } from '@murmura/ecs-core/kit'
import { Collider } from '@murmura/physics'
import { emptyHit } from '@murmura/physics/internal'
import type { ReadonlyVec3 } from 'gl-matrix'
import { posesOf } from './poses.ts'

/** What a ray accepts. */
export interface RayOptions {
  /** Only entities with this property, tag or other component. Default: any. */
  readonly having?: AnyComponent
  /** Looks through entities that lack it, which otherwise block the ray. */
  readonly xray?: boolean
  /** Only colliders on these collision layers. Default: all. */
  readonly layers?: readonly string[]
}

/** Refuses a filter that is no component, and returns it as query terms. */
export function readFilter(place: string, having: AnyComponent | undefined): AnyComponent[] {
  if (having === undefined || isComponent(having)) return having === undefined ? [] : [having]
  throw new MurmuraError(`${place} must be a property, tag or component, but got ${show(having)}.`)
}

/** The readers of `RayOptions`. Physics knows the layers. */
export const RAY_OPTIONS = { having: readFilter, xray: option.unchecked, layers: option.unchecked }

/** Casts rays with one filter, against colliders that are not triggers. It needs the `physics()` plugin. */
export class RayProbe {
  /** The last ray that was cast. */
  readonly ray = { origin: { x: 0, y: 0, z: 0 }, direction: { x: 0, y: 0, z: -1 }, distance: 0 }
  private readonly filter: { having: AnyComponent[]; xray?: boolean; layers?: readonly string[]; ignore: Entity }
  private readonly world: World
  private readonly position: VectorColumns
  private readonly origin = newVector()
  private readonly reused = emptyHit()

  constructor(world: World, { having, xray, layers }: RayOptions) {
    this.world = world
    this.position = posesOf(world).position
    this.filter = { having: readFilter('A ray: "having"', having), xray, layers, ignore: 0 }
  }

  /** Sees through the caster, or through its parent if it has no collider. A zero direction hits nothing. */
  cast(
    origin: ReadonlyVec3,
    direction: ReadonlyVec3,
    distance: number,
    caster: Entity,
    hit = emptyHit(),
  ): RayHit | undefined {
    toPoint(this.ray.origin, origin)
    toPoint(this.ray.direction, direction)
    this.ray.distance = distance
    return direction[0] === 0 && direction[1] === 0 && direction[2] === 0 ? undefined : this.shoot(caster, hit)
  }

  /** Casts from an entity's position, along a direction in world axes. The next such cast overwrites the hit. */
  castFrom(caster: Entity, direction: ReadonlyVec3, distance: number): RayHit | undefined {
    return this.cast(this.position.read(this.origin, caster), direction, distance, caster, this.reused)
  }

  /** Casts through a point of the view. Defaults: the active camera, as far as it sees. */
  castFromScreen(x: number, y: number, camera = activeCamera(this.world), distance?: number): RayHit | undefined {
    if (camera === undefined) return undefined
    Object.assign(this.ray, screenRay(this.world, camera, x, y))
    this.ray.distance = distance ?? this.ray.distance
    return this.shoot(this.world.has(camera, Collider) ? camera : 0, emptyHit())
  }

  private shoot(caster: Entity, hit: RayHit): RayHit | undefined {
    const { world, filter } = this
    filter.ignore = caster === 0 || world.has(caster, Collider) ? caster : (world.parent(caster) ?? caster)
    // Physics' raycaster takes a whole `QueryFilter`.
    return world.use(Raycaster).cast(this.ray, hit, filter) ? hit : undefined
  }
}
