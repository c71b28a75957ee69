import { type Definition, type Entity, MurmuraError } from '@murmura/ecs-core'
import { checkName, checkNumber, checkOptions, define, show } from '@murmura/ecs-core/internal'
import { Aim } from '../course.ts'
import { checkLine, type Point, samePoint } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import type { Walkers } from '../walkers.ts'

/** Options of `waypoints`. */
export interface WaypointsOptions {
  /** The places to pass, in order. */
  readonly points: readonly Point[]
  /** How far from the line between them a walker may stray before it steers back. Default: 0.5. */
  readonly halfWidth?: number
  /** Whether to go on from the last point to the first, and never arrive. Default: false. */
  readonly loop?: boolean
}

/** A path through some points. Give it to `WalkTo({ route })`. */
export interface Waypoints extends Definition, Required<WaypointsOptions> {
  readonly kind: 'route'
  readonly type: 'waypoints'
}

/** Defines a path. Walkers head straight for its first point and then keep to the line. */
export function waypoints(name: string, options: WaypointsOptions): Waypoints {
  checkName('A path of waypoints', name)
  const place = `Waypoints "${name}"`
  checkOptions(place, options, ['points', 'halfWidth', 'loop'])
  const { halfWidth = 0.5, loop = false } = options
  if (typeof loop !== 'boolean')
    throw new MurmuraError(`${place}: "loop" must be true or false, but got ${show(loop)}.`)
  const points = checkLine(`${place}: "points"`, options.points, loop ? 2 : 1)
  if (loop && samePoint(points[0], points[points.length - 1])) points.pop()
  checkNumber(`${place}: "halfWidth"`, halfWidth, { above: 0 })
  return define({ kind: 'route', type: 'waypoints', name, points, halfWidth, loop })
}

/** How many seconds ahead a walker judges whether it is straying. */
const FORESIGHT = 0.5

/** Aims a walker along its waypoints. On a loop, `next` runs from 1 to the number of points once the first is passed. */
export function followWaypoints(walkers: Walkers, e: Entity, { points, halfWidth, loop }: Waypoints): void {
  const { course, position, velocity } = walkers
  const next = Math.min(course.next[e], loop ? points.length : points.length - 1)
  const to = points[next % points.length]
  const isLast = !loop && next === points.length - 1
  const aimX = to[0]
  const aimZ = to[1]
  let passed = walkers.distanceTo(e, aimX, aimZ) <= halfWidth
  if (next > 0 && !passed) {
    const from = points[next - 1]
    const length = lengthOf(to[0] - from[0], to[1] - from[1])
    const alongX = (to[0] - from[0]) / length
    const alongZ = (to[1] - from[1]) / length
    const x = position.x[e] - from[0]
    const z = position.z[e] - from[1]
    const covered = x * alongX + z * alongZ
    const astray = Math.abs((x + velocity.x[e] * FORESIGHT) * alongZ - (z + velocity.z[e] * FORESIGHT) * alongX)
    const rejoinAt = Math.max(0, covered) + halfWidth + walkers.walker.speed[e] * FORESIGHT
    passed = covered >= length && astray <= 2 * halfWidth
    if (astray > halfWidth && rejoinAt < length) {
      walkers.aimAt(e, Aim.throughPoint, from[0] + alongX * rejoinAt, from[1] + alongZ * rejoinAt)
      return
    }
  }
  if (passed && !isLast) course.next[e] = (next % points.length) + 1
  walkers.aimAt(e, isLast ? Aim.goal : Aim.throughPoint, aimX, aimZ)
}
