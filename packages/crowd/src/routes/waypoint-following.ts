import type { Entity } from '@murmura/ecs-core'
import { Aim } from '../generated/walk.generated.ts'
import type { Point } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import type { Coordinates } from '../ground/surface.ts'
import type { Pathfinder } from '../paths/way.ts'
import type { Walkers } from '../walkers.ts'
import { berthOf, PathFollowing, wantsGoal } from './path-following.ts'
import type { Waypoints } from './waypoints.ts'

/** How many seconds ahead a walker judges whether it is straying. */
const FORESIGHT = 0.5
/** After this many seconds without headway, a walker counts a waypoint as passed from further off with each second. */
const HELD_AFTER = 0.6
const WIDENING_PER_SECOND = 2
/** The most by which that widens, in the walker's radii. */
const MOST_WIDENING = 12

/** Aims walkers along their waypoints. One that finds a wall in its way takes a path round it. */
export class WaypointFollowing {
  private readonly walkers: Walkers
  private readonly detours: PathFollowing

  constructor(walkers: Walkers) {
    this.walkers = walkers
    this.detours = new PathFollowing(walkers)
  }

  /** On a loop, `next` runs from 1 to the number of points once the first is passed. */
  guide(e: Entity, { points, halfWidth, loop }: Waypoints, ground: Pathfinder | undefined): void {
    const { walkers } = this
    const { course } = walkers
    const last = loop ? points.length : points.length - 1
    let next = Math.min(course.next[e], last)
    if (
      (loop || next < last) &&
      this.hasPassed(e, points[Math.max(0, next - 1)], points[next % points.length], halfWidth, ground)
    ) {
      course.next[e] = next = (next % points.length) + 1
      course.needsPath[e] = 1
      walkers.forgetPath(e)
    }
    const to = points[next % points.length]
    if (ground !== undefined && this.detour(e, to, ground)) return
    const isGoal = !loop && next === last
    const keepsToLine = next > 0 && !(isGoal && wantsGoal(walkers, e, to[0], to[1]))
    if (keepsToLine && this.rejoin(e, points[next - 1], to, halfWidth, ground)) return
    walkers.aimAt(e, isGoal ? Aim.goal : Aim.throughPoint, to[0], to[1])
  }

  /** Whether a walker is at a waypoint, has gone by it, or is held up among others who want it too. */
  private hasPassed(e: Entity, from: Point, to: Point, halfWidth: number, ground: Pathfinder | undefined): boolean {
    const { course, position, velocity, walker } = this.walkers
    const x = to[0] - position.x[e]
    const z = to[1] - position.z[e]
    const radius = walker.radius[e]
    const distance = lengthOf(x, z)
    const widening = Math.min(MOST_WIDENING * radius, (course.stalled[e] - HELD_AFTER) * WIDENING_PER_SECOND)
    const isBeyond = from !== to && x * (to[0] - from[0]) + z * (to[1] - from[1]) <= 0
    const isLeaving = x * velocity.x[e] + z * velocity.z[e] < 0
    const missedBy = isBeyond ? halfWidth + 4 * radius : isLeaving ? 2 * radius : 0
    if (distance > halfWidth + Math.max(widening, missedBy)) return false
    return ground?.isBeside([position.x[e], position.y[e], position.z[e]], to[0], to[1]) ?? true
  }

  /** Leads a walker round whatever is between it and a waypoint. False if nothing is, or there is no way. */
  private detour(e: Entity, to: Point, ground: Pathfinder): boolean {
    const { walkers, detours } = this
    const { course, position, walker } = walkers
    if (course.needsPath[e] !== 0 || (!detours.hasWay(e) && detours.checksSight(e))) {
      course.needsPath[e] = 0
      walkers.forgetPath(e)
      if (detours.canWalkTo(e, ground, to[0], position.y[e], to[1])) return false
      const from: Coordinates = [position.x[e], position.y[e], position.z[e]]
      const traveller = { radius: walker.radius[e], within: course.within[e], berth: berthOf(e) }
      const way = ground.findWay(from, [to[0], from[1], to[1]], traveller)
      if (way.reachesGoal) detours.take(e, way)
    }
    if (!detours.hasWay(e)) return false
    const isRounding = detours.round(e, ground)
    if (!isRounding) walkers.forgetPath(e)
    return isRounding
  }

  /** Aims a walker that is straying back at the line. False if it is not, or if a wall is in the way. */
  private rejoin(e: Entity, from: Point, to: Point, halfWidth: number, ground: Pathfinder | undefined): boolean {
    const { walkers } = this
    const { position, velocity, walker } = walkers
    const length = lengthOf(to[0] - from[0], to[1] - from[1])
    const alongX = (to[0] - from[0]) / length
    const alongZ = (to[1] - from[1]) / length
    const x = position.x[e] - from[0]
    const z = position.z[e] - from[1]
    const astray = Math.abs((x + velocity.x[e] * FORESIGHT) * alongZ - (z + velocity.z[e] * FORESIGHT) * alongX)
    // The further off a walker is, the further ahead it aims, so that a crowd wider than the line still moves along it.
    const ahead = Math.max(halfWidth, astray) + walker.speed[e] * FORESIGHT
    const rejoinAt = Math.max(0, x * alongX + z * alongZ) + ahead
    if (astray <= halfWidth || rejoinAt >= length) return false
    const aimX = from[0] + alongX * rejoinAt
    const aimZ = from[1] + alongZ * rejoinAt
    if (ground !== undefined) {
      const y = position.y[e]
      const leadsOn = ground.walls.isClear(aimX, y, aimZ, to[0], y, to[1], 0)
      if (!leadsOn || !this.detours.canWalkTo(e, ground, aimX, y, aimZ)) return false
    }
    walkers.aimAt(e, Aim.throughPoint, aimX, aimZ)
    return true
  }
}
