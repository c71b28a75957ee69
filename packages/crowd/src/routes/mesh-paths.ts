import { type Entity, resource } from '@murmura/ecs-core'
import { Aim } from '../course.ts'
import { lengthOf } from '../geometry/segment.ts'
import type { BakedMesh } from '../ground/baked-mesh.ts'
import type { Coordinates, Terrain } from '../ground/terrain.ts'
import type { Walkers } from '../walkers.ts'

/** The last walker to get a path. Turns go round by id from there, so nobody waits for ever. */
export const PathQueue = resource('CrowdPathQueue', { lastServed: 0 })

/** How much room to leave at a corner, beyond the walker's radius. */
const CORNER_ROOM = 0.15
/** Walkers leave up to seven times this much more, each its own amount, so that a crowd spreads over a doorway. */
const CORNER_SPREAD = 0.1
const ROUNDING_DISTANCE = 1.5
/** Seconds between a walker's looks for a way past its corner, and between its checks that it can still see it. */
const SHORT_CUT_EVERY = 0.15
const SIGHT_CHECK_EVERY = 0.5
/** A moving goal needs a new path once it has gone this share of its distance from the walker, or this many metres. */
const DRIFT_SHARE = 0.1
const LEAST_DRIFT = 0.5

/** Moves a corner of a path outwards, as far as there is room, so that the walker's body clears the wall. */
function widen(
  terrain: Terrain,
  before: Coordinates,
  corner: Coordinates,
  after: Coordinates,
  room: number,
): Coordinates {
  const [x, y, z] = corner
  const toBefore = lengthOf(before[0] - x, before[2] - z)
  const toAfter = lengthOf(after[0] - x, after[2] - z)
  const outX = (x - before[0]) / toBefore + (x - after[0]) / toAfter
  const outZ = (z - before[2]) / toBefore + (z - after[2]) / toAfter
  const size = lengthOf(outX, outZ)
  if (!(size > 1e-6)) return corner
  const clearance = terrain.walls.clearance(x, y, z)
  for (let step = room - clearance; step > 0.02; step /= 2) {
    const moved: Coordinates = [x + (outX / size) * step, y, z + (outZ / size) * step]
    const gained = terrain.walls.clearance(...moved) - clearance
    if (gained >= Math.min(step, terrain.walls.reach - clearance) / 2 && terrain.contains(moved[0], moved[2]))
      return moved
  }
  return corner
}

/** Finds walkers' paths over the mesh, a few in each tick, and aims the walkers along them. */
export class MeshPaths {
  private readonly walkers: Walkers
  private readonly queue: typeof PathQueue.initial
  private readonly shortCutTicks: number
  private readonly sightCheckTicks: number
  /** The walkers that asked for a path in this tick, in ascending order. */
  private readonly asking: Entity[] = []

  constructor(walkers: Walkers) {
    this.walkers = walkers
    this.queue = walkers.world.resource(PathQueue)
    this.shortCutTicks = Math.ceil(SHORT_CUT_EVERY / walkers.world.dt)
    this.sightCheckTicks = Math.ceil(SIGHT_CHECK_EVERY / walkers.world.dt)
  }

  beginTick(): void {
    this.asking.length = 0
  }

  /** Keeps a walker on its way to a goal that may be moving. False while it has no path yet. */
  guide(e: Entity, terrain: Terrain, goalX: number, goalZ: number): boolean {
    const { walkers } = this
    const { course } = walkers
    const drift = lengthOf(goalX - course.plannedX[e], goalZ - course.plannedZ[e])
    if (drift > LEAST_DRIFT && drift > DRIFT_SHARE * walkers.distanceTo(e, goalX, goalZ)) course.needsPath[e] = 1
    const hasPath = walkers.corners.length(e) > 0
    if (hasPath) this.follow(e, terrain, goalX, goalZ)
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

  plan(e: Entity, mesh: BakedMesh, goal: Coordinates, closedDoors: readonly string[]): void {
    const { course, position, walker, corners } = this.walkers
    const { terrain } = mesh
    const { points, reachesGoal } = mesh.findPath([position.x[e], position.y[e], position.z[e]], goal, closedDoors)
    const room = Math.max(0, walker.radius[e] - terrain.inset) + CORNER_ROOM + ((e * 5) % 8) * CORNER_SPREAD
    const turns = points
      .slice(1, -1)
      .map((corner, index) => widen(terrain, points[index], corner, points[index + 2], room))
    corners.assign(e, [...turns.flat(), ...points[points.length - 1]])
    course.next[e] = 0
    course.needsPath[e] = 0
    course.stopsShort[e] = reachesGoal ? 0 : 1
    course.plannedX[e] = goal[0]
    course.plannedZ[e] = goal[2]
    this.follow(e, terrain, goal[0], goal[2])
  }

  private sees(e: Entity, terrain: Terrain, corner: number, margin: number): boolean {
    const { position, corners } = this.walkers
    const x = position.x[e]
    const z = position.z[e]
    // A corner may be on the very edge of the mesh, so the look stops just short of it.
    const shortX = x + (corners.at(e, corner * 3) - x) * 0.99
    const shortZ = z + (corners.at(e, corner * 3 + 2) - z) * 0.99
    return terrain.walls.isClear(x, position.y[e], z, shortX, corners.at(e, corner * 3 + 1), shortZ, margin)
  }

  private follow(e: Entity, terrain: Terrain, goalX: number, goalZ: number): void {
    const { walkers } = this
    const { course, corners, walker } = walkers
    const last = corners.length(e) / 3 - 1
    const turn = walkers.world.tick + e
    const bodyRoom = Math.max(0, walker.radius[e] - terrain.inset)
    const checksSight = turn % this.sightCheckTicks === 0
    let next = course.next[e]
    const distance = walkers.distanceTo(e, corners.at(e, next * 3), corners.at(e, next * 3 + 2))
    const onCorner = distance <= 0.05 + walker.speed[e] * walkers.world.dt
    // Near a corner, the walls themselves lead a walker round. All aiming at one point would jam there.
    const margin = distance < ROUNDING_DISTANCE ? 0 : bodyRoom
    const cutsCorner = next < last && turn % this.shortCutTicks === 0 && this.sees(e, terrain, next + 1, margin)
    if (next < last && (onCorner || cutsCorner)) course.next[e] = ++next
    else if (checksSight && !this.sees(e, terrain, next, 0)) course.needsPath[e] = 1
    const x = corners.at(e, next * 3)
    const z = corners.at(e, next * 3 + 2)
    if (next < last) walkers.aimAt(e, Aim.throughPoint, x, z)
    else if (course.stopsShort[e] === 0 && walkers.order.target[e] !== 0) walkers.aimAt(e, Aim.goal, goalX, goalZ)
    else {
      if (checksSight || course.aim[e] !== Aim.goal) {
        // A wall may keep the walker's body from the last bit of the way.
        const keptOff = bodyRoom + 0.05 - terrain.walls.clearance(x, corners.at(e, next * 3 + 1), z)
        course.within[e] = Math.max(course.within[e], keptOff * Math.SQRT2)
      }
      walkers.aimAt(e, Aim.goal, x, z)
    }
  }
}
