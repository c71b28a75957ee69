import { distanceToOutline, type Polygon } from '../geometry/polygon.ts'
import type { Spot } from './destination.ts'

/** A walker that is cut off goes this many metres to end one metre nearer to a goal. */
const EAGERNESS = 50

/** A node at which walkers that are cut off may stop, and what stopping there costs. */
export interface DeadEnd {
  readonly node: number
  readonly cost: number
}

/** Prices the nodes at the edge of the floor that is cut off, so that the march leads to those nearest to a goal. */
export function priceDeadEnds(edge: ReadonlyMap<number, Spot>, goals: readonly Polygon[]): DeadEnd[] {
  const ends = Array.from(edge, ([node, { x, z }]) => ({
    node,
    distance: goals.reduce((least, goal) => Math.min(least, distanceToOutline(goal, x, z)), Infinity),
  }))
  const nearest = ends.reduce((least, { distance }) => Math.min(least, distance), Infinity)
  return ends.map(({ node, distance }) => ({ node, cost: (distance - nearest || 0) * EAGERNESS }))
}
