import { Position, startScenario } from 'murmura'
import { Machines } from 'murmura/fsm'
import { expect, it, onTestFinished } from 'vitest'
import { Combo } from '../scenarios/fighter/combo.ts'
import { Health, Score } from '../scenarios/fighter/components.ts'
import fighter from '../scenarios/fighter/index.ts'

it.each([
  [[0], 1],
  [[0, 6], 1],
  [[0, 15, 18], 2],
  [[0, 18, 45, 60], 5],
])('each swing hurts each dummy in reach once (presses at ticks %j)', async (presses, damage) => {
  const world = await startScenario(fighter, { autoplay: false })
  onTestFinished(() => world.dispose())
  const player = world.query(Combo).first()!
  const dummies = [-5.2, -4.5, -7].map((x) => world.spawn(Position({ x, y: 0.95 }), Health({ value: 9 })))
  for (let tick = 0; tick < 110; tick++) {
    world.input.hold('KeyJ', presses.includes(tick))
    world.step()
  }
  expect(dummies.map((dummy) => 9 - world.get(dummy, Health).value)).toEqual([damage, damage, 0])
  expect([world.resource(Score).damage, world.use(Machines).of(Combo).active(player)]).toEqual([2 * damage, ['Rest']])
})
