import { Position, Teleported, Velocity } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import { Body, ball, Character, Collider, TriggerEnter, TriggerExit } from '../src/index.ts'
import { block, floor, open, record } from './support.ts'

const kinematic = Body({ type: 'kinematic' })
const pellet = [kinematic, Collider({ shape: ball(0.1) })]
const trigger = Collider({ trigger: true })

test.each([
  ['a character', Character, trigger],
  ['a kinematic ball', pellet, trigger],
  ['a moving trigger', [pellet, trigger], []],
])('%s enters and leaves each thin gate once, at any speed', async (_, mover, gate) => {
  for (const speed of [5, 17, 60, 390]) {
    const { world } = await open()
    floor(world)
    const gates = Array.from({ length: 10 }, (_, index) =>
      block(world, [0.1, 1, 4], { x: 3 + index * 2.37, y: 1.2 }, gate),
    )
    const logs = [record(world, TriggerEnter), record(world, TriggerExit)]
    const id = world.spawn(mover, Position({ y: 0.95 }), Velocity({ x: speed }))
    world.step(Math.ceil(1800 / speed) + 2)
    for (const log of logs)
      expect(log.map(({ trigger, other }) => trigger + other - id).sort((a, b) => a - b)).toEqual(gates)
  }
})

test('a written position is swept, and a teleport is not', async () => {
  const { world, api } = await open({ layers: ['ghosts'] })
  const gate = block(world, [0.1, 1, 1], { x: 5 }, trigger)
  block(world, [0.1, 1, 1], { x: 6 }, Collider({ trigger: true, collidesWith: 'ghosts' }))
  const other = world.spawn(pellet)
  const entered = record(world, TriggerEnter)
  world.step()
  api.teleport(other, { x: 10 })
  world.step()
  world.add(other, Position({ x: 0 }), Teleported)
  world.step(2)
  expect(entered).toEqual([])
  world.set(other, Position, { x: 10 })
  world.step(2)
  expect(entered).toEqual([{ trigger: gate, other }])
})

test.each([
  ['head on', -60, 1],
  ['in convoy', 60, 0],
])('a fast body and a fast trigger %s meet by their relative motion', async (_, x, meetings) => {
  const { world } = await open()
  world.spawn(pellet, Velocity({ x: 60 }))
  world.spawn(pellet, trigger, Position({ x: 0.5 }), Velocity({ x }))
  const entered = record(world, TriggerEnter)
  world.step(5)
  expect(entered).toHaveLength(meetings)
})
