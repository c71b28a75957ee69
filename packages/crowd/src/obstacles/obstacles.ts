import { type Entity, MurmuraError, not, Position, Rotation, type Store, Velocity, type World } from '@murmura/ecs-core'
import { checkNumber, lowestId } from '@murmura/ecs-core/base'
import { type Kit, kitOf, type Members } from '@murmura/ecs-core/kit'
import { Walker } from '../components.ts'
import { DODGE_RANGE, MOST_SIZE, STOREY } from '../generated/walk.generated.ts'
import { distanceToFootprint, gapToSegment } from '../geometry/footprint.ts'
import { COORDINATE, FARTHEST } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import { floorUnder, type Terrain } from '../ground/terrain.ts'
import { Footing, Obstacle, Standing } from './obstacle.ts'
import { ObstacleTable, type Solid } from './obstacle-table.ts'

/** An obstacle moves once it is this far from where it stood, and stands again after this many seconds within that. */
const TREMOR = 0.02
const SETTLES_AFTER = 0.5
/** One that goes faster than this has jumped, and is not expected to go on. */
const FASTEST = 60
const SIZE = { min: 0, max: MOST_SIZE }

/** What a tick found changed about the obstacles that stand. */
export interface Changes {
  /** Those that have come to stand. */
  readonly placed: Solid[]
  /** Whether any has gone, or has begun to move. */
  opened: boolean
}

/** One world's obstacles. The table follows from the columns, and is brought up to date before it is read. */
export class Obstacles {
  table: ObstacleTable | undefined = undefined
  readonly height: Float32Array
  private readonly world: World
  private readonly kit: Kit
  private readonly members: Members
  private readonly walkers: Members
  private readonly rotated: Members
  private readonly size: Store<typeof Obstacle.fields>
  private readonly footing: Store<typeof Footing.fields>
  private readonly position: Store<typeof Position.fields>
  private readonly rotation: Store<typeof Rotation.fields>
  private readonly changes: Changes = { placed: [], opened: false }
  /** An obstacle as its columns have it. Only `distanceFrom` fills in its size. */
  private readonly pose = { id: 0, x: 0, y: 0, z: 0, cos: 1, sin: 0, halfWidth: 0, halfDepth: 0, radius: 0 }
  /** The height that each obstacle in the table was given with, by its index there. */
  private readonly heights: number[] = []
  private terrain: Terrain | undefined = undefined
  private sorted: readonly Solid[] | undefined = []

  constructor(world: World) {
    this.world = world
    this.kit = kitOf(world)
    this.members = this.kit.members(Obstacle)
    this.walkers = this.kit.members(Walker)
    this.rotated = this.kit.members(Rotation)
    this.size = world.store(Obstacle)
    this.height = this.size.height
    this.footing = world.store(Footing)
    this.position = world.store(Position)
    this.rotation = world.store(Rotation)
    this.kit.guard(Obstacle, (e) => this.check(e))
  }

  /** Those that block routes, in order of id. It is the same array until they change. */
  get standing(): readonly Solid[] {
    this.sorted ??= (this.table?.solids ?? [])
      .filter((solid): solid is Solid => solid?.stands === true)
      .sort((left, right) => left.id - right.id)
    return this.sorted
  }

  /** Brings the table up to date without changing the world, as a question between ticks must. */
  look(terrain: Terrain | undefined): void {
    this.sweep(terrain, 0)
  }

  /** The same for a tick, which takes up what has changed. The result lasts until the next. */
  tick(terrain: Terrain | undefined, dt: number): Changes {
    const { changes, world } = this
    changes.placed.length = 0
    changes.opened = false
    const standing = world.resource(Standing)
    const stayed = this.sweep(terrain, dt)
    changes.opened = stayed < standing.count
    standing.count = stayed + changes.placed.length
    if (this.table !== undefined || this.kit.query(Footing).count > 0)
      for (const e of this.kit.query(Footing, not(Obstacle)).ids()) world.remove(e, Footing)
    return changes
  }

  /** The distance from a place to the nearest obstacle, up to a metre. It is negative inside one. */
  clearance(x: number, y: number, z: number, onlyStanding = true): number {
    return this.table?.clearance(x, y, z, onlyStanding) ?? 1
  }

  /** Whether a straight walk keeps `margin`, up to a metre, from those that stand, or as far from each as its ends are. */
  isClear(ax: number, ay: number, az: number, bx: number, by: number, bz: number, margin: number): boolean {
    return !this.table?.someAlong(ax, az, bx, bz, (solid) => {
      if (!solid.stands || Math.min(Math.abs(ay - solid.y), Math.abs(by - solid.y)) > solid.storey) return false
      const gap = gapToSegment(solid, ax, az, bx, bz)
      if (gap <= 0 || gap >= Math.min(1, margin)) return gap <= 0
      return gap < 0.9 * Math.min(distanceToFootprint(solid, ax, az), distanceToFootprint(solid, bx, bz))
    })
  }

  /** The distance from a point to the edge of an obstacle as its columns have it now. */
  distanceFrom(e: Entity, x: number, z: number): number {
    const { pose } = this
    const { width, depth, radius } = this.size
    this.readPose(e)
    pose.halfWidth = width[e] / 2
    pose.halfDepth = depth[e] / 2
    pose.radius = radius[e]
    return distanceToFootprint(pose, x, z)
  }

  /** The obstacle on a place's storey whose edge is nearest to it, up to `reach`. Of equals, the lowest id. */
  nearest(x: number, y: number, z: number, reach: number): Entity | undefined {
    let found: Entity | undefined
    let least = reach
    const visit = (solid: Solid | undefined): void => {
      if (solid === undefined || !this.members.has(solid.id) || Math.abs(y - solid.y) > solid.storey) return
      const distance = this.distanceFrom(solid.id, x, z)
      if (distance > least || (distance === least && found !== undefined && found < solid.id)) return
      found = solid.id
      least = distance
    }
    if (reach <= DODGE_RANGE) this.table?.someNear(x, z, visit)
    else this.table?.solids.forEach(visit)
    return found
  }

  /** With a `dt` of 0 it writes no column. Returns how many stand as they stood on the last tick. */
  private sweep(terrain: Terrain | undefined, dt: number): number {
    const { table, members, walkers } = this
    if (terrain !== this.terrain && table !== undefined) for (const id of [...table.indices.keys()]) this.drop(id)
    this.terrain = terrain
    let count = 0
    let stayed = 0
    // A query would not show those that the running system has spawned.
    for (let word = 0; word < this.kit.words; word++) {
      for (let left = members.bits[word] & ~walkers.bits[word]; left !== 0; left &= left - 1) {
        count++
        if (this.follow(lowestId(word, left), dt)) stayed++
      }
    }
    if (this.table === undefined || this.table.indices.size === count) return stayed
    for (const id of [...this.table.indices.keys()]) if (!members.has(id) || walkers.has(id)) this.drop(id)
    return stayed
  }

  /** Puts an obstacle in the table as it is now. Says whether it stands as it stood. */
  private follow(e: Entity, dt: number): boolean {
    const { footing, size, pose } = this
    this.readPose(e)
    const isNew =
      footing.isPlaced[e] === 0 ||
      footing.width[e] !== size.width[e] ||
      footing.depth[e] !== size.depth[e] ||
      footing.radius[e] !== size.radius[e]
    const turn = Math.abs(pose.cos - footing.cos[e]) + Math.abs(pose.sin - footing.sin[e])
    const shift = Math.abs(pose.x - footing.x[e]) + Math.abs(pose.z - footing.z[e])
    const drift = shift + (turn * (size.width[e] + size.depth[e])) / 2
    const hasMoved = isNew || !(drift <= TREMOR && Math.abs(pose.y - footing.y[e]) <= 1)
    if (hasMoved) this.check(e)
    const moves = isNew ? this.hasVelocity(e) : hasMoved
    const settling = moves ? SETTLES_AFTER : isNew ? 0 : Math.max(0, footing.settling[e] - dt)
    const stood = !hasMoved && footing.settling[e] === 0
    if (stood) {
      pose.x = footing.x[e]
      pose.y = footing.y[e]
      pose.z = footing.z[e]
      pose.cos = footing.cos[e]
      pose.sin = footing.sin[e]
    }
    const velocityX = isNew || settling === 0 ? 0 : (pose.x - footing.lastX[e]) / this.world.dt
    const velocityZ = isNew || settling === 0 ? 0 : (pose.z - footing.lastZ[e]) / this.world.dt
    const isSmooth = lengthOf(velocityX, velocityZ) <= FASTEST
    const solid = this.put(e, settling === 0, isSmooth ? velocityX : 0, isSmooth ? velocityZ : 0)
    if (dt === 0 || stood) return stood
    if (hasMoved || settling === 0) this.anchor(e)
    if (settling === 0) this.changes.placed.push(solid)
    footing.lastX[e] = pose.x
    footing.lastZ[e] = pose.z
    footing.settling[e] = settling
    return false
  }

  private hasVelocity(e: Entity): boolean {
    const { x, z } = this.world.store(Velocity)
    return this.world.has(e, Velocity) && lengthOf(x[e], z[e]) * SETTLES_AFTER > TREMOR
  }

  private readPose(e: Entity): void {
    const { pose, position } = this
    pose.x = position.x[e]
    pose.y = position.y[e]
    pose.z = position.z[e]
    pose.cos = 1
    pose.sin = 0
    if (!this.rotated.has(e)) return
    const { x, y, z, w } = this.rotation
    // Where its own X axis points, seen from above.
    const cos = w[e] * w[e] + x[e] * x[e] - y[e] * y[e] - z[e] * z[e]
    const sin = 2 * (x[e] * z[e] - w[e] * y[e])
    const length = lengthOf(cos, sin)
    if (!(length > 1e-6 && length < Infinity)) return
    pose.cos = Math.fround(cos / length)
    pose.sin = Math.fround(sin / length)
  }

  private anchor(e: Entity): void {
    const { footing, pose, size } = this
    footing.isPlaced[e] = 1
    for (const name of ['x', 'y', 'z', 'cos', 'sin'] as const) footing[name][e] = pose[name]
    for (const name of ['width', 'depth', 'radius'] as const) footing[name][e] = size[name][e]
  }

  /** Sees that the table has an obstacle at `pose`. */
  private put(id: Entity, stands: boolean, velocityX: number, velocityZ: number): Solid {
    const { x, y, z, cos, sin } = this.pose
    const { terrain, size } = this
    const halfWidth = size.width[id] / 2
    const halfDepth = size.depth[id] / 2
    const radius = size.radius[id]
    this.table ??= new ObstacleTable(this.kit.memory)
    const { table } = this
    const index = table.indices.get(id)
    if (index !== undefined) {
      const old = table.solids[index] as Solid
      const samePose = old.x === x && old.z === z && this.heights[index] === y && old.cos === cos && old.sin === sin
      const sameSize = old.halfWidth === halfWidth && old.halfDepth === halfDepth && old.radius === radius
      const sameMotion = old.stands === stands && old.velocityX === velocityX && old.velocityZ === velocityZ
      if (samePose && sameSize && sameMotion) return old
      this.drop(id)
    }
    const storey = (terrain?.surface?.storeys ?? 1) > 1 ? STOREY : Infinity
    const floor = Math.fround(floorUnder(terrain, x, y, z))
    const solid = { id, x, y: floor, z, cos, sin, halfWidth, halfDepth, radius, stands, velocityX, velocityZ, storey }
    table.add(solid)
    this.heights[table.indices.get(id) as number] = y
    if (stands) this.sorted = undefined
    return solid
  }

  private drop(id: Entity): void {
    if (this.table?.get(id)?.stands) this.sorted = undefined
    this.table?.remove(id)
  }

  private check(e: Entity): void {
    const { size, position } = this
    const largest = Math.max(size.width[e], size.depth[e], size.radius[e])
    const isSized = largest > 0 && largest <= MOST_SIZE && Math.min(size.width[e], size.depth[e], size.radius[e]) >= 0
    if (isSized && Math.max(Math.abs(position.x[e]), Math.abs(position.y[e]), Math.abs(position.z[e])) <= FARTHEST)
      return
    const label = this.kit.label(e)
    for (const name of ['width', 'depth', 'radius'] as const)
      checkNumber(`The Obstacle of ${label}: "${name}"`, size[name][e], SIZE)
    for (const axis of ['x', 'y', 'z'] as const)
      checkNumber(`The Position of the obstacle ${label}: "${axis}"`, position[axis][e], COORDINATE)
    throw new MurmuraError(`The Obstacle of ${label} has no size. Give it a "width" and a "depth", or a "radius".`)
  }
}
