// The two examples of the RVO2 library.
import { math, Position } from 'murmura'
import { type FloorPlan, floorPlan, type Point, rectangle, WalkTo } from 'murmura/crowd'
import { atMost, type Case, type Check, meanOverSeeds, reported } from '../case.ts'
import { BLOCKS, CIRCLE, type ParameterSet } from '../parameter-sets.ts'
import { runTrial } from '../trial.ts'

interface Crossing {
  readonly set: ParameterSet
  readonly plan?: FloorPlan
  readonly journeys: readonly (readonly [start: Point, goal: Point])[]
  /** All must be this near to their goals at once, within this many steps. */
  readonly within: number
  readonly steps: number
}

async function cross({ set, plan, journeys, within, steps }: Crossing, seeds: number): Promise<{ checks: Check[] }> {
  const [taken, overlap] = await meanOverSeeds(seeds, (seed) =>
    runTrial({
      set,
      seed,
      plan,
      seconds: steps / set.tickRate,
      setup(world, walker) {
        // With `within` at 0 they press on to the end, as in RVO2.
        const ids = journeys.map(([start, goal]) =>
          world.spawn(walker, Position({ x: start[0], z: start[1] }), WalkTo({ x: goal[0], z: goal[1], within: 0 })),
        )
        const { x, z } = world.store(Position)
        const byX = [...ids]
        let closest = 2 * set.radius
        return () => {
          byX.sort((left, right) => x[left] - x[right])
          for (const [place, e] of byX.entries()) {
            for (let next = place + 1; next < byX.length && x[byX[next]] - x[e] < closest; next++) {
              closest = Math.min(closest, Math.hypot(x[byX[next]] - x[e], z[byX[next]] - z[e]))
            }
          }
          const there = journeys.every(
            ([, goal], index) => Math.hypot(x[ids[index]] - goal[0], z[ids[index]] - goal[1]) <= within,
          )
          return there ? [world.tick, 2 * set.radius - closest] : undefined
        }
      },
    }),
  )
  return {
    checks: [atMost(`steps until all are within ${within}`, taken, steps), reported('deepest overlap', overlap)],
  }
}

export const circle: Case = {
  number: 11,
  name: 'RVO2 Circle',
  set: CIRCLE,
  run(seeds) {
    const journeys = Array.from({ length: 250 }, (_, index): [Point, Point] => {
      const [x, z] = [math.cos, math.sin].map((wave) => 200 * wave((2 * Math.PI * index) / 250))
      return [
        [x, z],
        [-x, -z],
      ]
    })
    return cross({ set: CIRCLE, journeys, within: 1.5, steps: 10_000 }, seeds)
  },
}

export const blocks: Case = {
  number: 12,
  name: 'RVO2 Blocks',
  set: BLOCKS,
  run(seeds) {
    const quadrants = [
      [1, 1],
      [-1, 1],
      [1, -1],
      [-1, -1],
    ]
    const holes = quadrants.map(([x, z]) => rectangle([10 * x, 10 * z], [40 * x, 40 * z]))
    const journeys = quadrants.flatMap(([x, z]) =>
      Array.from({ length: 25 }, (_, index): [Point, Point] => [
        [x * (55 + 10 * (index % 5)), z * (55 + 10 * Math.floor(index / 5))],
        [-75 * x, -75 * z],
      ]),
    )
    const plan = floorPlan('Blocks', { outline: rectangle([-300, -300], [300, 300]), holes })
    return cross({ set: BLOCKS, plan, journeys, within: 20, steps: 20_000 }, seeds)
  },
}
