import {
  any,
  type Entity,
  GroundHeight,
  not,
  type Query,
  type Ray,
  Raycaster,
  type RayHit,
  type Store,
  type Vector,
} from '@murmura/ecs-core'
import { getOrMake } from '@murmura/ecs-core/base'
import type { KitEvents, Members } from '@murmura/ecs-core/kit'
import { Ballistic, Bullet, Spent, StopsAtSolids } from '../components.ts'
import { BulletImpact } from '../events.ts'
import type { Playfield } from '../playfield.ts'
import { castAtGround, LEVEL_GROUND } from './ground.ts'

/** A bullet stops this far off a surface, so that one which is sent on does not start inside it. */
const STAND_OFF = 1e-3

interface Stop {
  bullet: Entity
  readonly hit: RayHit
  readonly impulse: Vector
}

const namesIn = (text: string): string[] => text.split(',').map((layer) => layer.trim())
const vector = (): Vector => ({ x: 0.5, y: 0.5, z: 0.5 })

/** Stops bullets at solids and at the ground. A sweep is cut short first, so that hurtboxes before the wall still count. */
export class Solids {
  private readonly playfield: Playfield
  private readonly bullets: Query
  private readonly stopped: Members
  private readonly store: Store<typeof StopsAtSolids.fields>
  private readonly impacts: KitEvents<typeof BulletImpact.fields>
  private readonly across: 'y' | 'z'
  private readonly third: 'y' | 'z'
  private readonly ray: Ray = { origin: vector(), direction: { x: 0, y: 0, z: 0 }, distance: 0.5 }
  private readonly filter: { layers?: readonly string[]; ignore?: Entity } = { layers: undefined, ignore: undefined }
  private readonly layerLists = new Map<string, readonly string[] | undefined>([['', undefined]])
  private readonly stops: Stop[] = []
  private stopCount = 0

  constructor(playfield: Playfield) {
    this.playfield = playfield
    this.bullets = playfield.world.query(Bullet, any(StopsAtSolids, Ballistic), not(Spent))
    this.stopped = playfield.kit.members(StopsAtSolids)
    this.store = playfield.world.store(StopsAtSolids)
    this.impacts = playfield.kit.events(BulletImpact)
    this.third = playfield.plane === 'xy' ? 'z' : 'y'
    this.across = playfield.plane === 'xy' ? 'y' : 'z'
  }

  /** Moves each bullet that ran into a solid back to its surface. */
  cutSweeps(): void {
    this.stopCount = 0
    if (this.bullets.count === 0) return
    const ground = this.playfield.world.tryUse(GroundHeight)
    for (const id of this.bullets.ids()) this.cutSweep(id, ground)
  }

  /** Reports and spends those that no hurtbox stopped on the way. */
  strike(): void {
    const { playfield, impacts } = this
    for (let index = 0; index < this.stopCount; index++) {
      const { bullet, hit, impulse } = this.stops[index]
      if (playfield.tables.spent.has(bullet)) continue
      const isEntity = playfield.kit.entities.isAlive(hit.entity)
      const row = playfield.report(impacts, bullet, isEntity ? playfield.kit.entities.ref(hit.entity) : 0)
      impacts.columns.normalX[row] = hit.normal.x
      impacts.columns.normalY[row] = hit.normal.y
      impacts.columns.normalZ[row] = hit.normal.z
      playfield.spend(bullet)
      if (isEntity && this.store.impulse[bullet] !== 0)
        playfield.world.use(Raycaster).push(hit.entity, impulse, hit.point)
    }
  }

  private cutSweep(id: Entity, ground: GroundHeight | undefined): void {
    const { playfield, ray, across, third } = this
    const { fromX, fromY } = playfield.bullets
    const stepX = playfield.x[id] - fromX[id]
    const stepY = playfield.y[id] - fromY[id]
    ray.origin[third] = playfield.fromDepth(id)
    const stepDepth = playfield.depth[id] - ray.origin[third]
    ray.distance = Math.sqrt(stepX * stepX + stepY * stepY + stepDepth * stepDepth)
    if (!(ray.distance > 0 && ray.distance < Infinity)) return
    ray.origin.x = fromX[id]
    ray.origin[across] = fromY[id]
    ray.direction.x = stepX / ray.distance
    ray.direction[across] = stepY / ray.distance
    ray.direction[third] = stepDepth / ray.distance
    this.stops[this.stopCount] ??= {
      bullet: 0,
      hit: { entity: 0, distance: 0.5, point: vector(), normal: vector() },
      impulse: vector(),
    }
    const stop = this.stops[this.stopCount]
    if (!this.cast(id, ground, stop.hit)) return
    this.stopCount++
    stop.bullet = id
    stop.impulse.x = ray.direction.x * this.store.impulse[id]
    stop.impulse.y = ray.direction.y * this.store.impulse[id]
    stop.impulse.z = ray.direction.z * this.store.impulse[id]
    playfield.x[id] = stop.hit.point.x + stop.hit.normal.x * STAND_OFF
    playfield.y[id] = stop.hit.point[across] + stop.hit.normal[across] * STAND_OFF
    if (stepDepth !== 0) playfield.depth[id] = stop.hit.point[third] + stop.hit.normal[third] * STAND_OFF
  }

  private cast(id: Entity, provided: GroundHeight | undefined, hit: RayHit): boolean {
    const { playfield, ray, filter } = this
    const meetsSolids = this.stopped.has(id)
    const ground = provided ?? (playfield.plane === 'xz' && !meetsSolids ? LEVEL_GROUND : undefined)
    const landed = ground !== undefined && playfield.tables.ballistic.has(id) && castAtGround(ground, ray, hit)
    if (!meetsSolids) return landed
    if (landed) ray.distance = hit.distance + STAND_OFF
    filter.ignore = playfield.kit.entities.resolve(playfield.bullets.owner[id])
    filter.layers = this.layersOf(id)
    return playfield.world.use(Raycaster).cast(ray, hit, filter) || landed
  }

  private layersOf(id: Entity): readonly string[] | undefined {
    return getOrMake(this.layerLists, this.playfield.world.text(this.store.layers[id]), namesIn)
  }
}
