import { checkReplay, Position, startScenario } from 'murmura'
import { expect, test } from 'vitest'
import scenario, { Lamp } from '../src/scenario.ts'

test('the arrow keys move the lamp', async () => {
  const world = await startScenario(scenario, { params: { count: 10 } })
  const [lamp] = world.query(Lamp).ids()
  world.input.press('ArrowRight')
  world.step(60)
  expect(world.get(lamp, Position).x).toBeCloseTo(8)
  world.dispose()
})

// This fails, and names the entity and the field, if a system keeps state outside the world or calls Math.random.
test('the scenario replays exactly, also from a save', async () => {
  await checkReplay(scenario, { params: { count: 200 }, ticks: 240 })
})
