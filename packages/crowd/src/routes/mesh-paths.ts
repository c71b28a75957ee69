import { type Entity, resource } from '@murmura/ecs-core'
import { Walker } from '../components.ts'
import { Aim } from '../generated/walk.generated.ts'
import { lengthOf } from '../geometry/segment.ts'
import type { Coordinates } from '../ground/surface.ts'
import type { Pathfinder } from '../paths/way.ts'
import type { Walkers } from '../walkers.ts'
import { berthOf, PathFollowing } from './path-following.ts'

/** The last walker to get a path. Turns go round by id from there, so nobody waits for ever. */
const PathQueue = resource('CrowdPathQueue', { lastServed: 0 })

/** A moving goal needs a new path once it has gone this share of its distance from the walker, or this many metres. */
const DRIFT_SHARE = 0.1
const LEAST_DRIFT = 0.5
/** A walker that cannot stand as near to its goal as it was asked to must come this near to where it can. */
const LEAST_WITHIN = 0.1

/** Finds walkers' paths over the mesh, a few in each tick, and aims the walkers along them. */
export class MeshPaths {
  private readonly walkers: Walkers
  private readonly following: PathFollowing
  private readonly queue: typeof PathQueue.initial
  private readonly leastRadius: number
  /** The walkers that asked for a path in this tick, in ascending order. */
  private readonly asking: Entity[] = []

  /** Every walker is routed as if it had at least `leastRadius`. */
  constructor(walkers: Walkers, leastRadius: number) {
    this.walkers = walkers
    this.following = new PathFollowing(walkers)
    this.queue = walkers.world.resource(PathQueue)
    this.leastRadius = leastRadius
  }

  beginTick(): void {
    this.asking.length = 0
  }

  /** Keeps a walker on its way to the goal in `walkers.sighted`, which may be moving. False while it has no path yet. */
  guide(e: Entity, ground: Pathfinder): boolean {
    const { walkers } = this
    const { course } = walkers
    const { x, y, z } = walkers.sighted
    const drift = lengthOf(x - course.plannedX[e], z - course.plannedZ[e])
    const hasMoved = drift > LEAST_DRIFT && drift > DRIFT_SHARE * walkers.distanceTo(e, x, z)
    const hasPath = this.following.hasWay(e)
    if (hasMoved || !hasPath || Math.abs(y - course.plannedY[e]) > LEAST_DRIFT) course.needsPath[e] = 1
    if (hasPath) this.follow(e, ground)
    if (course.needsPath[e] !== 0) this.asking.push(e)
    return hasPath
  }

  /** Calls `serve` for up to `budget` of the walkers that asked. */
  takeTurns(budget: number, serve: (e: Entity) => void): void {
    const { asking, queue } = this
    const first = Math.max(
      0,
      asking.findIndex((e) => e > queue.lastServed),
    )
    for (let turn = 0; turn < Math.min(budget, asking.length); turn++) {
      queue.lastServed = asking[(first + turn) % asking.length]
      serve(queue.lastServed)
    }
  }

  /** Finds a walker's path to the goal in `walkers.sighted`. */
  plan(e: Entity, ground: Pathfinder): void {
    const { course, position, walker, sighted } = this.walkers
    const from: Coordinates = [position.x[e], position.y[e], position.z[e]]
    const radius = Math.max(this.leastRadius, walker.radius[e])
    const traveller = { radius, within: this.wantedWithin(e), berth: berthOf(e) }
    const way = ground.findWay(from, [sighted.x, sighted.y, sighted.z], traveller)
    this.following.take(e, way)
    course.stopsShort[e] = way.reachesGoal ? 0 : 1
    course.plannedX[e] = sighted.x
    course.plannedY[e] = sighted.y
    course.plannedZ[e] = sighted.z
    this.follow(e, ground)
    course.needsPath[e] = 0
  }

  private wantedWithin(e: Entity): number {
    const { order, walker, world } = this.walkers
    const target = order.target[e] === 0 ? undefined : world.resolve(order.target[e])
    const isWalker = target !== undefined && world.has(target, Walker)
    return order.within[e] + (isWalker ? walker.radius[e] + walker.radius[target] : 0)
  }

  private follow(e: Entity, ground: Pathfinder): void {
    if (this.following.round(e, ground)) return
    const { walkers } = this
    const { course, corners, sighted } = walkers
    const x = corners.at(e, corners.length(e) - 3)
    const z = corners.at(e, corners.length(e) - 1)
    const wanted = this.wantedWithin(e)
    if (course.stopsShort[e] !== 0) {
      course.within[e] = Math.max(LEAST_WITHIN, Math.min(wanted, walkers.walker.radius[e]))
      walkers.aimAt(e, Aim.goal, x, z)
      return
    }
    // The path ends where the body can stand, which may be a little way from the goal.
    const keptOff = lengthOf(x - course.plannedX[e], z - course.plannedZ[e])
    course.within[e] = keptOff === 0 ? wanted : Math.max(wanted - keptOff, keptOff < wanted ? 0.02 : LEAST_WITHIN)
    walkers.aimAt(e, Aim.goal, x + sighted.x - course.plannedX[e], z + sighted.z - course.plannedZ[e])
  }
}
