import { Position, startScenario, Velocity } from 'murmura'
import { expect, test } from 'vitest'
import murmuration from '../scenarios/murmuration.ts'

const COUNT = 3000

test('the starlings keep flying over their roost, alike on 1, 2 and 4 threads', async () => {
  const hashes = []
  for (const threads of [4, 2, 1]) {
    const world = await startScenario(murmuration, { params: { count: COUNT }, threads })
    world.step(20)
    hashes.push(world.hash())
    if (threads === 1) {
      world.step(400)
      const [p, v] = [world.store(Position), world.store(Velocity)]
      const birds = [...world.query(Velocity)].slice(1) // The first is the hawk.
      const speed = birds.reduce((sum, e) => sum + Math.hypot(v.x[e], v.y[e], v.z[e]), 0) / COUNT
      expect(speed).toBeGreaterThan(5)
      expect(speed).toBeLessThan(20)
      expect(Math.max(...birds.map((e) => Math.hypot(p.x[e], p.y[e], p.z[e])))).toBeLessThan(150)
    }
    world.dispose()
  }
  expect(hashes).toEqual([hashes[0], hashes[0], hashes[0]])
})
