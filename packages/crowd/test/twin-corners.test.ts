import { expect, test } from 'vitest'
import { floorPlan, rectangle, Walker, WalkTo } from '../src/index.ts'
import { at, crowdWorld, velocityOf } from './support.ts'

test('two corners that are a hair apart freeze nobody who passes them', async () => {
  const corners = Array.from({ length: 400 }, (_, i) => [2 + (i % 20) * 3, 2 + Math.floor(i / 20) * 3] as const)
  const walls = corners.flatMap(([x, z], i) =>
    [0, 3e-6].map(
      (hair) =>
        [
          [x + hair * Math.cos(i), z + hair * Math.sin(i)],
          [x - 0.1, z - 1],
        ] as const,
    ),
  )
  const world = await crowdWorld({ ground: floorPlan('Twins', { outline: rectangle([0, 0], [64, 64]), walls }) })
  const walkers = corners.map(([x, z], i) => {
    const angle = 0.6 + (i % 37) / 40
    return world.spawn(
      Walker,
      at(x + 0.33 * Math.cos(angle), z + 0.33 * Math.sin(angle)),
      WalkTo({ x: x - 4, z: z - 0.3 }),
    )
  })
  world.step()
  expect(walkers.filter((e) => Math.hypot(...velocityOf(world, e)) < 0.1)).toEqual([])
})
