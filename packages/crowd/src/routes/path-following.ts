import type { Entity } from '@murmura/ecs-core'
import { Aim } from '../generated/walk.generated.ts'
import { lengthOf } from '../geometry/segment.ts'
import { type Heading, tangent } from '../paths/taut-string.ts'
import type { Pathfinder, Way } from '../paths/way.ts'
import type { Walkers } from '../walkers.ts'

/** Seconds between a walker's checks that its way ahead is still clear. */
const SIGHT_CHECK_EVERY = 0.5
/** The share of its radius that a walker wants clear on each side of its way. */
const CLEAR_SHARE = 0.9
/** The least berth that a walker gives a corner. Each takes its own from there up, so that a crowd fills a doorway. */
const LEAST_BERTH = 0.2
/** Seconds without headway. */
const GIVES_UP_LINE_AFTER = 1

/** How much of the spare room at corners a walker leaves. */
export function berthOf(e: Entity): number {
  return LEAST_BERTH + ((e * 5) % 8) * 0.1
}

/** Whether a walker should drop its line for the goal itself: it is near enough, or others may be standing round it. */
export function wantsGoal(walkers: Walkers, e: Entity, x: number, z: number): boolean {
  return walkers.course.stalled[e] > GIVES_UP_LINE_AFTER || walkers.distanceTo(e, x, z) <= walkers.course.within[e]
}

/**
 * Leads walkers along their ways. A walker heads past its next corner at a distance, and never for a point, so there is
 * nothing to crowd onto or to circle.
 */
export class PathFollowing {
  private readonly walkers: Walkers
  private readonly sightCheckTicks: number
  private readonly heading: Heading = { x: 0, z: 0 }

  constructor(walkers: Walkers) {
    this.walkers = walkers
    this.sightCheckTicks = Math.ceil(SIGHT_CHECK_EVERY / walkers.world.dt)
  }

  /** A save from before paths had `rooms` has none, and its walkers look for new ones. */
  hasWay(e: Entity): boolean {
    const { corners, rooms } = this.walkers
    return corners.length(e) > 0 && corners.length(e) === 3 * rooms.length(e)
  }

  checksSight(e: Entity): boolean {
    return (this.walkers.world.tick + e) % this.sightCheckTicks === 0
  }

  take(e: Entity, { bends, end }: Way): void {
    const { corners, rooms, course } = this.walkers
    corners.assign(e, [...bends.flatMap(({ x, y, z }) => [x, y, z]), ...end])
    rooms.assign(e, [...bends.map(({ room }) => room), 0])
    course.nextCorner[e] = 0
  }

  /** Whether a walker's body could go straight to a place. Walls that it already touches, here or there, do not count. */
  canWalkTo(e: Entity, { walls, inset }: Pathfinder, toX: number, toY: number, toZ: number): boolean {
    const { position, walker } = this.walkers
    const x = position.x[e]
    const y = position.y[e]
    const z = position.z[e]
    const room = Math.min(walker.radius[e] - inset, walls.clearance(x, y, z), walls.clearance(toX, toY, toZ))
    // The place may be on the very edge of a mesh, so the look stops just short of it.
    return walls.isClear(x, y, z, x + (toX - x) * 0.999, toY, z + (toZ - z) * 0.999, Math.max(0, room) * CLEAR_SHARE)
  }

  /** Aims a walker past its next corner, and has it ask for a new way if it has lost this one. False after the last. */
  round(e: Entity, ground: Pathfinder): boolean {
    const { walkers, heading } = this
    const { course, corners, position } = walkers
    const last = corners.length(e) / 3 - 1
    while (course.nextCorner[e] < last && this.hasPassed(e, course.nextCorner[e])) course.nextCorner[e]++
    const next = course.nextCorner[e]
    const length = this.headFor(e, next)
    const x = position.x[e]
    const z = position.z[e]
    if (this.checksSight(e)) {
      const y = corners.at(e, next * 3 + 1)
      if (!this.canWalkTo(e, ground, x + heading.x * length, y, z + heading.z * length)) course.needsPath[e] = 1
    }
    if (next === last) return false
    const endX = corners.at(e, last * 3)
    const endZ = corners.at(e, last * 3 + 2)
    const isNearlyThere = last - next <= 2 && wantsGoal(walkers, e, endX, endZ)
    if (isNearlyThere && ground.inset === 0 && this.canWalkTo(e, ground, endX, corners.at(e, last * 3 + 1), endZ))
      return false
    const ahead = Math.max(length, 1)
    walkers.aimAt(e, Aim.throughPoint, x + heading.x * ahead, z + heading.z * ahead)
    return true
  }

  /** Sets `heading` to pass a corner, and returns how far it is to come level with it. */
  private headFor(e: Entity, corner: number): number {
    const { corners, rooms, position } = this.walkers
    const x = corners.at(e, corner * 3) - position.x[e]
    const z = corners.at(e, corner * 3 + 2) - position.z[e]
    const heading = tangent(this.heading, x, z, rooms.at(e, corner))
    return x * heading.x + z * heading.z
  }

  /** Whether heading for what comes after a corner would leave that corner on its proper side, with room. */
  private hasPassed(e: Entity, corner: number): boolean {
    const { heading } = this
    const { corners, rooms, position } = this.walkers
    this.headFor(e, corner + 1)
    const x = corners.at(e, corner * 3) - position.x[e]
    const z = corners.at(e, corner * 3 + 2) - position.z[e]
    const room = rooms.at(e, corner)
    const offset = (heading.x * z - heading.z * x) * Math.sign(room)
    const isBehind = heading.x * x + heading.z * z <= 0
    return offset >= (isBehind ? 0 : 0.98 * Math.min(Math.abs(room), lengthOf(x, z)))
  }
}
