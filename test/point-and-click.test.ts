import { Position, startScenario } from 'murmura'
import { expect, test } from 'vitest'
import pointAndClick from '../demos/scenarios/point-and-click/index.ts'

test('clicks take the hero through the doorway while the door is down, and shells burst', async () => {
  const world = await startScenario(pointAndClick)
  const placeOf = (name: string) => world.get(world.find(name)!, Position)
  const inTheWall = []
  for (let tick = 0; tick < 540; tick++) {
    world.step()
    if (Math.abs(placeOf('hero').x) < 0.3)
      inTheWall.push({ offCentre: Math.abs(placeOf('hero').z), door: placeOf('door').y })
  }
  expect(inTheWall.length).toBeGreaterThan(0)
  for (const { offCentre, door } of inTheWall) expect([offCentre < 1.5, door < -1]).toEqual([true, true])
  expect(placeOf('door').y).toBeCloseTo(1.1)
  expect(pointAndClick.counters!(world, pointAndClick.params)).toEqual({ arrivals: 3, openings: 2, bursts: 5 })
  world.dispose()
})
