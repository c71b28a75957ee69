import { type Entity, MurmuraError, math, not, Position, service, type Vector, Velocity } from '@murmura/ecs-core'
import { checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { checkValues } from '@murmura/ecs-core/kit'
import type { Plane } from '@murmura/trajectory'
import { Bullet, Homing, Pierced, Spent } from './components.ts'
import type { Load } from './firing/gunner.ts'
import { Launchers } from './firing/launcher.ts'
import { type BulletKind, checkElevation, checkKind } from './firing/pattern.ts'
import { degreesOf, Shot } from './firing/shot.ts'
import { Hostiles } from './hostiles.ts'
import type { Playfield } from './playfield.ts'

/** Options of `Bullets.fire`. */
export interface FireOptions {
  /** An entity, which gives the bullet its place, team and owner; or a place in the world. */
  readonly from: Entity | { readonly x?: number; readonly y?: number; readonly z?: number }
  /** An entity to aim at, and for a homing bullet to chase; or a place. A bullet with `gravity` is fired to land on it. */
  readonly target?: Entity | Readonly<Partial<Vector>>
  /** Degrees from the line to the target, or without one from the x axis. Default: 0. */
  readonly direction?: number
  /** Degrees that a bullet with `gravity` is tilted upwards, from level or from the arc to its target. Default: 0. */
  readonly elevation?: number
  /** Multiplies the kind's speed. Default: 1. */
  readonly speed?: number
  readonly team?: string
}

/** Options of `Bullets.redirect`. */
export interface RedirectOptions {
  /** Degrees from the x axis. Default: back the way it came. */
  readonly direction?: number
  /** Multiplies its present speed. Default: 1. */
  readonly speed?: number
  /** Default: the new owner's team if one is given, else the team that it has. */
  readonly team?: string
  /** Default: nobody, so that it can hit whoever fired it. */
  readonly owner?: Entity
}

/** What `world.use(Bullets)` offers. */
export interface Bullets {
  /** The plane in which bullets fly and hit. */
  readonly plane: Plane
  /** How many bullets are in flight. */
  readonly count: number
  /** Fires one bullet now. Gives `undefined` if its pool is full and drops it. */
  fire(kind: BulletKind, options: FireOptions): Entity | undefined
  /** Sends a bullet on in a straight line, even one that is spent: a shield's answer to `BulletHit`. */
  redirect(bullet: Entity, options?: RedirectOptions): void
  /** Despawns all bullets, or those of one team, and returns how many. */
  clear(team?: string): number
}

/** The service of the `bullets()` plugin. */
export const Bullets = service<Bullets>('Bullets', 'bullets()')

/** One world's bullets. */
export class BulletRuntime implements Bullets {
  readonly playfield: Playfield
  readonly launchers: Launchers
  readonly hostiles: Hostiles

  constructor(playfield: Playfield) {
    this.playfield = playfield
    this.launchers = new Launchers(playfield)
    this.hostiles = new Hostiles(playfield)
  }

  get plane(): Plane {
    return this.playfield.plane
  }

  get count(): number {
    return this.playfield.world.query(Bullet, not(Spent)).count
  }

  fire(kind: BulletKind, options: FireOptions): Entity | undefined {
    const { playfield } = this
    const shot = new Shot()
    checkKind('The first argument of Bullets.fire', kind)
    checkOptions('Bullets.fire', options, ['from', 'target', 'direction', 'elevation', 'speed', 'team'])
    const { from, target, team } = options
    this.placeMuzzle(shot, from)
    const elevation = checkElevation('Bullets.fire: "elevation"', options.elevation, [kind])
    const direction = checkNumber('Bullets.fire: "direction"', options.direction ?? 0)
    shot.speed = checkNumber('Bullets.fire: "speed"', options.speed ?? 1, { min: 0 })
    shot.age = 0
    shot.target = 0
    if (team !== undefined) shot.team = playfield.world.intern(team)
    const launcher = this.launchers.of(kind)
    const { load } = launcher
    if (load !== undefined && typeof from === 'number' && playfield.plane === 'xz')
      shot.depth = playfield.middleOf(from)
    shot.heading = shot.elevation = 0
    if (target !== undefined) this.aim(shot, load, target)
    shot.heading += direction
    shot.elevation += elevation
    return launcher.fire(shot)
  }

  redirect(bullet: Entity, options: RedirectOptions = {}): void {
    const { playfield } = this
    const { world, kit, bullets } = playfield
    kit.entities.checkAlive('Bullets.redirect', bullet)
    if (!playfield.tables.bullet.has(bullet))
      throw new MurmuraError(`Bullets.redirect: ${kit.label(bullet)} is not a bullet.`)
    checkOptions('Bullets.redirect', options, ['direction', 'speed', 'team', 'owner'])
    const { owner, team } = options
    const [alongX, alongY] = playfield.velocityOf(bullet, [0, 0])
    const direction = checkNumber('Bullets.redirect: "direction"', options.direction ?? degreesOf(-alongX, -alongY))
    const speed = math.hypot(alongX, alongY) * checkNumber('Bullets.redirect: "speed"', options.speed ?? 1, { min: 0 })
    world.set(bullet, Bullet, { owner, team })
    if (team === undefined && owner !== undefined)
      bullets.team[bullet] = playfield.teamOf(owner) || bullets.team[bullet]
    if (team !== undefined || owner !== undefined) bullets.hits[bullet] = 0
    const ref = kit.entities.ref(bullet)
    world.remove(bullet, Spent, Pierced, ...playfield.movers.map((mover) => mover.component))
    if (world.resolve(ref) !== undefined) world.add(bullet, Velocity)
    if (world.resolve(ref) === undefined) return
    if (world.has(bullet, Homing)) world.store(Homing).target[bullet] = 0
    playfield.velocityX[bullet] = speed * math.cosDegrees(direction)
    playfield.velocityY[bullet] = speed * math.sinDegrees(direction)
  }

  clear(team?: string): number {
    const { world, bullets, kit, tables } = this.playfield
    const code = team === undefined ? undefined : world.intern(team)
    const doomed = world
      .query(Bullet)
      .ids()
      .filter((id) => tables.bullet.has(id) && (code === undefined || bullets.team[id] === code))
    kit.despawnMany(doomed)
    return doomed.length
  }

  private aim(shot: Shot, load: Load | undefined, target: Entity | Partial<Vector>): void {
    const { playfield } = this
    const isEntity = typeof target === 'number'
    if (isEntity) {
      this.checkPlaced('"target"', target)
      shot.target = playfield.kit.entities.ref(target)
    } else checkValues('Bullets.fire: "target"', Position.fields, target)
    const { x = 0, y = 0, z = 0 } = isEntity ? playfield.world.get(target, Position) : target
    if (load !== undefined) this.launchers.gunner.aim(shot, load, isEntity ? target : { x, y, z }, 0)
    else shot.heading = degreesOf(x - shot.x, (playfield.plane === 'xy' ? y : z) - shot.y)
  }

  private placeMuzzle(shot: Shot, from: FireOptions['from']): void {
    const { playfield } = this
    if (typeof from === 'number') {
      this.checkPlaced('"from"', from)
      shot.x = playfield.x[from]
      shot.y = playfield.y[from]
      shot.depth = playfield.depth[from]
      shot.team = playfield.teamOf(from)
      shot.owner = playfield.ownerOf(from)
      return
    }
    checkValues('Bullets.fire: "from"', Position.fields, from)
    shot.x = from.x ?? 0
    shot.y = (playfield.plane === 'xy' ? from.y : from.z) ?? 0
    shot.depth = (playfield.plane === 'xy' ? from.z : from.y) ?? 0
    shot.team = 0
    shot.owner = 0
  }

  private checkPlaced(option: string, entity: Entity): void {
    const { world, kit } = this.playfield
    kit.entities.checkAlive(`Bullets.fire: ${option}`, entity)
    if (!world.has(entity, Position))
      throw new MurmuraError(`Bullets.fire: ${option}, ${kit.label(entity)}, has no Position.`)
  }
}
