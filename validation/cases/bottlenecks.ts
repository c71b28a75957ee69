// Two laboratory experiments. Walkers go towards +X, and each bottleneck starts at x = 0 and is centred on z = 0.
import { Crowd, floorPlan, flowMeter, type Polygon, rectangle } from 'murmura/crowd'
import { type Case, meanOverSeeds, near } from '../case.ts'
import { LABORATORY } from '../parameter-sets.ts'
import { runTrial } from '../trial.ts'
import { corners, leaveBy } from './layout.ts'

/** The mean flow out of a bottleneck. `side` is the wall at positive z, up to the bottleneck's far end. */
async function flowThrough(seeds: number, side: Polygon, count: number, start: Polygon): Promise<number> {
  const [endX, halfWidth] = side[side.length - 1]
  const half = [...side, ...corners(endX, 2, endX + 3, 2)]
  const plan = floorPlan('Bottleneck', { outline: [...half, ...half.map(([x, z]) => [x, -z] as const).reverse()] })
  const [flow] = await meanOverSeeds(seeds, (seed) =>
    runTrial({
      set: LABORATORY,
      seed,
      plan,
      seconds: 300,
      setup(world, walker) {
        const crowd = world.use(Crowd)
        crowd.scatter(
          start,
          count,
          walker,
          leaveBy(world, LABORATORY, [rectangle([endX + 2, -2], [endX + 3, 2])], 0.05),
        )
        const Gap = flowMeter('Gap', { from: [endX - 0.1, halfWidth], to: [endX - 0.1, -halfWidth] })
        const gap = world.spawn(Gap)
        return () => (crowd.evacuationTime === undefined ? undefined : [world.get(gap, Gap).flow])
      },
    }),
  )
  return flow
}

export const seyfried: Case = {
  number: 9,
  name: 'Seyfried 2009: flow against width',
  set: LABORATORY,
  async run(seeds) {
    // 60 walkers at 3.3 per square metre, in a corridor 4 m wide, 3 m before the passage.
    const start = rectangle([-3 - 60 / 3.3 / 4, -2], [-3, 2])
    const checks = []
    for (const [width, expected] of [
      [0.8, 1.61],
      [0.9, 1.86],
      [1, 1.9],
      [1.1, 1.93],
      [1.2, 1.97],
    ]) {
      const flow = await flowThrough(seeds, corners(-9, 2, 0, 2, 0, width / 2, 2.8, width / 2), 60, start)
      checks.push(near(`flow over width at ${width} m`, flow / width, expected, 0.25))
    }
    return { checks }
  },
}

export const wuppertal: Case = {
  number: 10,
  name: 'Wuppertal 2018: a gap of 0.5 m',
  set: LABORATORY,
  async run(seeds) {
    const side = corners(-6.7, 2.8, 0, 2.8, 0, 0.4, 0.15, 0.25, 1.1, 0.25)
    const flow = await flowThrough(seeds, side, 75, rectangle([-6.7, -2.8], [0, 2.8]))
    return { checks: [near('persons per second', flow, 1.15, 0.25)] }
  },
}
