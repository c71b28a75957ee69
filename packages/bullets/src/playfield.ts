import {
  type AnyComponent,
  type Entity,
  Lifetime,
  Position,
  Rotation,
  type Store,
  Teleported,
  Velocity,
  type World,
} from '@murmura/ecs-core'
import type { KitEvents } from '@murmura/ecs-core/kit'
import { type Kit, kitOf, type Members } from '@murmura/ecs-core/kit'
import { type Plane, Trajectory, type Vector2 } from '@murmura/trajectory'
import { type Followers, followersOf, secondAxis } from '@murmura/trajectory/internal'
import { Ballistic, Bullet, Homing, Hurtbox, Launched, Pierced, Spent, Upright } from './components.ts'
import type { BulletHit } from './events.ts'

/** A component that moves bullets by other means than `Velocity`. Redirecting a bullet takes it off. */
export interface Mover {
  readonly component: AnyComponent
  /** Writes the entity's velocity in the plane, in units per second. */
  velocity(entity: Entity, out: Vector2): void
}

type ContactFields = typeof BulletHit.fields

const TABLES = {
  bullet: Bullet,
  ballistic: Ballistic,
  upright: Upright,
  homing: Homing,
  pierced: Pierced,
  spent: Spent,
  launched: Launched,
  hurtbox: Hurtbox,
  teleported: Teleported,
  trajectory: Trajectory,
  position: Position,
  velocity: Velocity,
  rotation: Rotation,
}

/** A world as bullets see it: flat. `x` and `y` are the axes of the plane, and `depth` is the third. */
export class Playfield {
  readonly world: World
  readonly kit: Kit
  readonly plane: Plane
  readonly x: Float32Array
  readonly y: Float32Array
  readonly depth: Float32Array
  readonly velocityX: Float32Array
  readonly velocityY: Float32Array
  readonly bullets: Store<typeof Bullet.fields>
  readonly hurtboxes: Store<typeof Hurtbox.fields>
  readonly ballistics: Store<typeof Ballistic.fields>
  readonly uprights: Store<typeof Upright.fields>
  readonly position: Store<typeof Position.fields>
  readonly velocity: Store<typeof Velocity.fields>
  readonly followers: Followers
  readonly movers: Mover[]
  /** Who has what. */
  readonly tables: Readonly<Record<keyof typeof TABLES, Members>>
  private readonly rotation: Store<typeof Rotation.fields>

  constructor(world: World, plane: Plane) {
    const followers = followersOf(world)
    this.world = world
    this.kit = kitOf(world)
    this.plane = plane
    this.position = world.store(Position)
    this.rotation = world.store(Rotation)
    this.x = this.position.x
    this.y = secondAxis(this.position, plane)
    this.depth = secondAxis(this.position, plane === 'xy' ? 'xz' : 'xy')
    this.velocityX = world.store(Velocity).x
    this.velocityY = secondAxis(world.store(Velocity), plane)
    this.bullets = world.store(Bullet)
    this.hurtboxes = world.store(Hurtbox)
    this.ballistics = world.store(Ballistic)
    this.uprights = world.store(Upright)
    this.velocity = world.store(Velocity)
    this.followers = followers
    this.movers = [
      { component: Trajectory, velocity: (id, out) => followers.velocityAt(id, followers.store.time[id], out) },
    ]
    const tables = Object.entries(TABLES).map(([name, each]) => [name, this.kit.members(each)])
    this.tables = Object.fromEntries(tables)
  }

  /** The code of the team that an entity's shots belong to; 0 for none. */
  teamOf(entity: Entity): number {
    if (this.tables.bullet.has(entity)) return this.bullets.team[entity]
    return this.tables.hurtbox.has(entity) ? this.hurtboxes.team[entity] : 0
  }

  /** The ref of who owns an entity's shots: itself, or for a bullet its own owner. */
  ownerOf(entity: Entity): number {
    return this.tables.bullet.has(entity) ? this.bullets.owner[entity] : this.kit.entities.ref(entity)
  }

  /** The entity behind a ref, if it is still there and has a place to aim at. */
  placed(ref: number): Entity | undefined {
    const entity = this.kit.entities.resolve(ref)
    return entity !== undefined && this.tables.position.has(entity) ? entity : undefined
  }

  velocityOf(entity: Entity, out: Vector2): Vector2 {
    const moves = this.tables.velocity.has(entity)
    out[0] = moves ? this.velocityX[entity] : 0
    out[1] = moves ? this.velocityY[entity] : 0
    for (const mover of this.movers) if (this.world.has(entity, mover.component)) mover.velocity(entity, out)
    return out
  }

  /** Where an entity's own x axis points in the plane, as a unit vector. */
  xAxisOf(entity: Entity, out: Vector2): Vector2 {
    out[0] = 1
    out[1] = 0
    if (!this.tables.rotation.has(entity)) return out
    const { x, y, z, w } = this.rotation
    const along = 1 - 2 * (y[entity] * y[entity] + z[entity] * z[entity])
    const across =
      this.plane === 'xy'
        ? 2 * (x[entity] * y[entity] + w[entity] * z[entity])
        : 2 * (x[entity] * z[entity] - w[entity] * y[entity])
    const length = Math.sqrt(along * along + across * across)
    if (!(length > 0)) return out
    out[0] = along / length
    out[1] = across / length
    return out
  }

  /** Makes a bullet's next sweep start where it is. */
  startSweepHere(bullet: Entity): void {
    this.bullets.fromX[bullet] = this.x[bullet]
    this.bullets.fromY[bullet] = this.y[bullet]
    if (this.tables.ballistic.has(bullet)) this.ballistics.fromHeight[bullet] = this.depth[bullet]
  }

  /** Where on the third axis a bullet's sweep starts. Only a ballistic one is followed along it. */
  fromDepth(bullet: Entity): number {
    const from = this.plane === 'xz' && this.tables.ballistic.has(bullet) ? this.ballistics.fromHeight[bullet] : NaN
    return Number.isNaN(from) ? this.depth[bullet] : from
  }

  /** The y from which an entity fires ballistic bullets, and at which they are aimed: the middle of an upright one. */
  middleOf(entity: Entity): number {
    const { base, height } = this.uprights
    const isUpright = this.plane === 'xz' && this.tables.upright.has(entity)
    return this.position.y[entity] + (isUpright ? base[entity] + height[entity] / 2 : 0)
  }

  /** Marks a bullet as spent. If it was to go at the end of this tick, it now waits for its events to be read. */
  spend(bullet: Entity): void {
    const { world } = this
    if (!this.tables.bullet.has(bullet)) return
    this.tables.spent.mark(bullet)
    if (!world.has(bullet, Lifetime) || world.store(Lifetime).seconds[bullet] > 0) return
    // No listener may run while the sweep walks its lists.
    const ref = this.kit.entities.ref(bullet)
    this.kit.afterSystem(() => world.remove(world.resolve(ref) ?? 0, Lifetime))
  }

  /** Emits a contact at the bullet's present position, and returns its row. */
  report(
    channel: Pick<KitEvents, 'extend'> & Pick<KitEvents<ContactFields>, 'columns'>,
    bullet: Entity,
    targetRef: number,
  ): number {
    const row = channel.extend(1)
    const { columns } = channel
    columns.bullet[row] = this.kit.entities.ref(bullet)
    columns.target[row] = targetRef
    columns.owner[row] = this.bullets.owner[bullet]
    columns.damage[row] = this.bullets.damage[bullet]
    columns.x[row] = this.position.x[bullet]
    columns.y[row] = this.position.y[bullet]
    columns.z[row] = this.position.z[bullet]
    return row
  }
}
