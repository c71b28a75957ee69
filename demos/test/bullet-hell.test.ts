import { Position, startScenario } from 'murmura'
import { expect, test } from 'vitest'
import bulletHell from '../scenarios/bullet-hell/index.ts'
import { Player } from '../scenarios/bullet-hell/ship.ts'

test.each([0, 5, 6000])('bullet-hell holds its count of %i', async (count) => {
  const world = await startScenario(bulletHell, { params: { count } })
  world.step(300)
  const { bullets, hits } = bulletHell.counters!(world, { count })
  expect(bullets).toBeLessThanOrEqual(count)
  expect(bullets).toBeGreaterThanOrEqual(Math.min(count * 0.99, count - 5))
  expect(hits).toBeGreaterThanOrEqual(Math.floor(count / 50))
  world.dispose()
})

test('bullet-hell is flown by the keys and by the pointer', async () => {
  const world = await startScenario(bulletHell, { params: { count: 100 }, autoplay: false })
  const ship = () => world.get(world.query(Player).first()!, Position)
  world.input.press('KeyD')
  world.step(30)
  expect(ship().x).toBeCloseTo(12)
  world.input.movePointer(0.25, 0.5)
  world.input.press('MouseLeft')
  world.step(200)
  expect(ship()).toMatchObject({ x: expect.closeTo(-40), y: expect.closeTo(0) })
  world.dispose()
})

test('bullet-hell gives the same hash on two threads', async () => {
  const hashes: string[] = []
  for (const threads of [1, 2]) {
    const world = await startScenario(bulletHell, { params: { count: 80_000 }, threads })
    world.step(40)
    hashes.push(world.hash())
    world.dispose()
  }
  expect(hashes[1]).toBe(hashes[0])
})
