import type { Definition } from '@murmura/ecs-core'
import { checkBoolean, checkName, checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { define } from '@murmura/ecs-core/kit'
import { checkLine, type Point, samePoint } from '../geometry/polygon.ts'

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

/** Defines a path. Walkers head for its first point and then keep to the line, going round any wall in the way. */
export function waypoints(name: string, options: WaypointsOptions): Waypoints {
  checkName('A path of waypoints', name)
  const place = `Waypoints "${name}"`
  checkOptions(place, options, ['points', 'halfWidth', 'loop'])
  const { halfWidth = 0.5, loop = false } = options
  checkBoolean(`${place}: "loop"`, loop)
  const points = checkLine(`${place}: "points"`, options.points, loop ? 2 : 1)
  if (loop && samePoint(points[0], points[points.length - 1])) points.pop()
  checkNumber(`${place}: "halfWidth"`, halfWidth, { above: 0 })
  return define({ kind: 'route', type: 'waypoints', name, points, halfWidth, loop })
}
