// From a plan's file to the ground, for what is placed by hand or comes from another file.
import { MurmuraError } from '@murmura/ecs-core'
import { show } from '@murmura/ecs-core/base'
import { boundsOf, type Point, type Polygon } from '../geometry/polygon.ts'
import { checkOrigin, type FloorPlan } from '../ground/floor-plan.ts'
import type { ParsedFloorPlan } from './parsed-plan.ts'
import { projectionAgain } from './projection.ts'

/** What each plan, exit and start area was read with. */
export const readWith = new WeakMap<FloorPlan | Polygon, ParsedFloorPlan>()

/** Where a point in a file's own coordinates and units lies on the plan that was read from it. */
export function planPoint(parsed: ParsedFloorPlan, point: Point): Point {
  if (parsed?.plan?.kind !== 'floor plan')
    throw new MurmuraError(`planPoint takes the result of parseFloorPlan, but got ${show(parsed)}.`)
  const projection = projectionAgain(parsed.units, parsed.origin, boundsOf(parsed.plan.outline))
  return projection.toGround(checkOrigin('planPoint: the point', point))
}
