// What the scenarios that are made from files have in common.
import { Look, type Part, type ScenarioOptions, type ScenarioView } from '@murmura/ecs-core'
import { Walker } from '../components.ts'
import { Crowd } from '../crowd.ts'
import { boundsOf } from '../geometry/polygon.ts'
import type { FloorPlan } from '../ground/floor-plan.ts'
import { Departures } from '../stations/exit.ts'
import { Stations } from '../stations/station.ts'

const PERSON_COLOR = 0xf2f5ff

export function lookOf(radius: number): Part {
  return Look({ shape: 'cylinder', size: 2 * radius, color: PERSON_COLOR })
}

/** The options of a scenario that shows a plan as a drawing, counts its people, and ends when all are out. */
export function untilEmpty(plan: FloorPlan): Pick<ScenarioOptions, 'until' | 'counters'> & { view: ScenarioView } {
  const { minX, minZ, maxX, maxZ } = boundsOf(plan.outline)
  const margin = 0.08 * Math.max(maxX - minX, maxZ - minZ)
  return {
    until: (world) => world.query(Walker).count === 0 && world.use(Stations).debts().length === 0,
    counters(world): Record<string, number> {
      const { evacuationTime } = world.use(Crowd)
      const inside = world.query(Walker).count
      return { inside, out: world.resource(Departures).count, ...(evacuationTime !== undefined && { evacuationTime }) }
    },
    view: {
      plane: 'xz',
      zUp: true,
      center: [(minX + maxX) / 2, (minZ + maxZ) / 2],
      size: [maxX - minX + margin, maxZ - minZ + margin],
    },
  }
}
