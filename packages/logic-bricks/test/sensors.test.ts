import { Camera, named, Position } from '@murmura/ecs-core'
import { machine, stateMachines } from '@murmura/fsm'
import { Body, box, Collider } from '@murmura/physics'
import { expect, test } from 'vitest'
import { Actor, actuator, controller, Message, property, sensor } from '../src/index.ts'
import { Count, doing, setOf, start, withPhysics } from './support.ts'

const _ = undefined

test.each([
  [{ equals: 2 }, '0100'],
  [{ notEquals: 2 }, '1011'],
  [{ min: 2, max: 3 }, '0111'],
  [{ lessThan: 2 }, '1000'],
  [{ greaterThan: 2 }, '0011'],
  [{ changed: true }, '1110'],
])('property %j', async (options, wanted) => {
  const { world, watch } = await start()
  const { e, trace } = watch(sensor.property(Count, options))
  expect(trace(...[1, 2, 3, 3].map((value) => () => world.set(e, Count, { value })))).toBe(wanted)
})

test('timers count, delays take seconds, and coins are fair', async () => {
  const { watch } = await start()
  expect(watch(sensor.property(property('clock', 'timer'), { greaterThan: 0.04 })).trace(_, _, _)).toBe('001')
  expect(watch(sensor.delay({ delay: 2 / 60, duration: { ticks: 1 }, repeat: true })).trace(...Array(8))).toBe(
    '00100010',
  )
  expect(
    watch(sensor.random())
      .trace(...Array(400))
      .replaceAll('0', '').length / 400,
  ).toBeCloseTo(0.5, 1)
})

test('keyboard, mouse and joystick', async () => {
  const { world, watch } = await start()
  const { input } = world
  expect(
    watch(sensor.keyboard('KeyS', { modifiers: ['ShiftLeft'] })).trace(
      () => input.press('KeyS'),
      () => input.press('ShiftLeft'),
    ),
  ).toBe('01')
  const Text = property('text', 'string')
  const { e, trace } = watch(sensor.keyboard('any', { log: { toggle: Count, into: Text } }), Count({ value: 1 }))
  expect([trace(() => input.type('hix\b')), world.get(e, Text).value]).toEqual(['1', 'hi'])
  expect(watch(sensor.mouse()).trace(() => [input.press('MouseLeft'), input.release('MouseLeft')], _)).toBe('10')
  expect(
    watch(sensor.mouse('wheelUp')).trace(
      () => input.scroll(1),
      () => input.scroll(-1),
    ),
  ).toBe('10')
  expect(
    watch(sensor.joystick({ direction: 'up' })).trace(
      ...[0.1, 0.5, -1].map((y) => () => input.setAxis('Pad0.LeftY', y)),
    ),
  ).toBe('010')
})

test('messages arrive on the next tick, broadcasts first', async () => {
  const { world, watch } = await start()
  const { trace, read } = watch(sensor.message(), named('me'))
  world.spawn(
    Count({ value: 7 }),
    doing(
      actuator.message('a', { to: 'me', body: Count }),
      actuator.message('z'),
      actuator.message('b', { to: 'you' }),
    ),
  )
  expect(trace(_, _)).toBe('01')
  expect(read().map(({ subject, body }) => subject + body)).toEqual(['z', 'a7'])
  expect(trace(() => world.events(Message).emit({ to: 'you' }))).toBe('0')
})

test('actuator and movement sensors lag the motion by a tick', async () => {
  const { world, bricks, trace } = await start()
  const move = actuator.motion({ location: { x: 1 } })
  const [busy, moved] = [sensor.actuator(move), sensor.movement()]
  const e = world.spawn(
    setOf([controller.and(sensor.delay({ duration: { ticks: 2 } }), move), controller.and([busy, moved], [])]),
  )
  expect(trace(() => bricks.isPositive(e, busy) + bricks.isPositive(e, moved), _, _, _, _)).toBe('0220')
})

test.each([
  ['points', []],
  ['colliders', [Collider({ shape: box(0.1) })]],
])('near and radar find %s', async (_name, parts) => {
  const { world, watch } = await start(withPhysics())
  const other = world.spawn(Actor, Position({ x: 9 }), parts)
  const visit = (...places) =>
    places.map(([x, z = 0]) => () => [world.set(other, Position, { x, z }), world.step()])
  const near = watch(sensor.near())
  expect(near.trace(...visit([1.5], [2.5], [1.5], [0.5], [1.5]))).toBe('00011')
  expect(near.read()).toEqual([other])
  expect(watch(sensor.radar({ angle: 1, distance: 4 })).trace(...visit([3, 1], [1, 1], [-2], [5]))).toBe('1000')
  let lines = 0
  world.debugLayers.find(({ name }) => name === 'near and radar').draw({ line: () => lines++ })
  expect(lines).toBe(100)
})

test('rays are blocked unless they x-ray, and mouse over sees the nearest', async () => {
  const { world, watch } = await start(withPhysics())
  const wall = watch(sensor.mouseOver(), Collider({ shape: box(1) }), Position({ z: -2 }))
  const prize = world.spawn(Count, Collider({ shape: box(1) }), Position({ z: -5 }))
  expect(watch(sensor.ray({ range: 9, having: Count })).trace(_)).toBe('0')
  const xray = watch(sensor.ray({ range: 9, having: Count, xray: true }))
  expect([xray.trace(_), xray.read()]).toMatchObject(['1', { entity: prize, point: { z: -4.5 }, normal: { z: 1 } }])
  expect(
    wall.trace(
      () => world.spawn(Camera),
      () => world.input.movePointer(0, 0),
    ),
  ).toBe('10')
})

test('collision reports what a falling body lands on', async () => {
  const { world, watch } = await start(withPhysics(-10))
  const floor = world.spawn(Count, Collider({ shape: box(9, 1, 9) }))
  const { trace, read } = watch(sensor.collision({ having: Count }), Body, Collider, Position({ y: 2 }))
  expect([trace(...Array(40)), read()]).toEqual([expect.stringMatching(/^0+1+$/), [floor]])
})

test('bricks send a machine an event and sense its state', async () => {
  const { watch } = await start(stateMachines())
  const Lamp = machine('Lamp', { events: ['flip'], initial: 'Off', states: { Off: { on: { flip: 'On' } }, On: {} } })
  expect(watch(sensor.machineState(Lamp, 'On'), Lamp, doing(actuator.machineEvent(Lamp, 'flip'))).trace(_, _)).toBe(
    '01',
  )
})

test('null is no number and no pulse option', () => {
  expect(() => sensor.near({ distance: null })).toThrow('sensor.near: "distance" must be a finite number')
  expect(() => sensor.always({ skip: null })).toThrow('"skip" must be a whole number')
  expect(() => sensor.always({ tap: null })).toThrow('"tap" must be true or false')
  expect(() => actuator.random(Count, { chance: 1, seed: null })).toThrow('"seed" must be a finite number')
})

test('a joystick checks its stick only when it watches no button', () => {
  expect(() => sensor.joystick({ stick: 'middle' })).toThrow('"stick" cannot be "middle"')
  expect(sensor.joystick({ button: 'South', stick: 'middle' }).kind).toBe('sensor')
})
