import { type Entity, resource } from '@murmura/ecs-core'
import { mix32 } from '@murmura/ecs-core/base'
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

/** Searches over a chart stop for the tick once they have looked at this many nodes. */
const EFFORT_PER_TICK = 8192
/** Walkers with one goal share a search once they are this many, and would need more than so many ticks for their own. */
const FEWEST_SHARING = 128
const LONGEST_WAIT = 8
/** How many of those who ask are tried in a tick, for how many others have the same goal. */
const POLLS = 4

/** Finds walkers' own paths, a few in each tick, and aims the walkers along them. */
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

  /** Offers a shared search to the walkers of any goal that many asked for. Those for whom `share` is true stop asking. */
  findCrowds(budget: number, share: (e: Entity) => boolean): void {
    const { asking } = this
    const { order, course, world } = this.walkers
    const fewest = Math.max(FEWEST_SHARING, LONGEST_WAIT * budget)
    for (let poll = 0; poll < POLLS && asking.length >= fewest; poll++) {
      const one = asking[(mix32(world.tick * POLLS + poll) >>> 0) % asking.length]
      const target = order.target[one]
      const isAlike = (e: Entity): boolean =>
        order.target[e] === target &&
        (target !== 0 || (order.x[e] === order.x[one] && order.z[e] === order.z[one] && order.y[e] === order.y[one])) &&
        order.lead[e] + course.goesAlone[e] === 0
      if (asking.reduce((count, e) => count + Number(isAlike(e)), 0) < fewest) continue
      let kept = 0
      for (const e of asking) if (!(isAlike(e) && share(e))) asking[kept++] = e
      asking.length = kept
    }
  }

  /** Calls `serve` for up to `budget` of the walkers that asked. */
  takeTurns(budget: number, ground: Pathfinder, serve: (e: Entity) => void): void {
    const { asking, queue } = this
    const first = Math.max(
      0,
      asking.findIndex((e) => e > queue.lastServed),
    )
    const mostEffort = (ground.effort ?? 0) + EFFORT_PER_TICK
    for (let turn = 0; turn < Math.min(budget, asking.length) && (ground.effort ?? 0) < mostEffort; turn++) {
      queue.lastServed = asking[(first + turn) % asking.length]
      serve(queue.lastServed)
    }
  }

  /** Finds a walker's path to the goal in `walkers.sighted`. */
  plan(e: Entity, ground: Pathfinder): void {
    const { course, position, walker, sighted } = this.walkers
    const from: Coordinates = [position.x[e], position.y[e], position.z[e]]
    const radius = Math.max(this.leastRadius, walker.radius[e])
    const traveller = { radius, within: sighted.within, berth: berthOf(e) }
    const way = ground.findWay(from, [sighted.x, sighted.y, sighted.z], traveller)
    this.following.take(e, way)
    course.stopsShort[e] = way.reachesGoal ? 0 : 1
    course.legReach[e] = way.legReach ?? 0
    course.plannedX[e] = sighted.x
    course.plannedY[e] = sighted.y
    course.plannedZ[e] = sighted.z
    this.follow(e, ground)
    course.needsPath[e] = 0
  }

  private follow(e: Entity, ground: Pathfinder): void {
    if (this.following.round(e, ground)) return
    const { walkers } = this
    const { course, corners, sighted } = walkers
    const x = corners.at(e, corners.length(e) - 3)
    const z = corners.at(e, corners.length(e) - 1)
    const wanted = sighted.within
    if (course.legReach[e] !== 0) {
      if (walkers.distanceTo(e, x, z) <= course.legReach[e]) course.needsPath[e] = 1
      walkers.aimAt(e, Aim.throughPoint, x, z)
      return
    }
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
