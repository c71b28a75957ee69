import { Camera, math, named, Position, Rotation, Velocity } from '@murmura/ecs-core'
import { AngularVelocity, Body, box, Collider } from '@murmura/physics'
import { type quat, vec3 } from 'gl-matrix'
import { expect, test } from 'vitest'
import { actuator, sensor } from '../src/index.ts'
import { about, doing, start, withPhysics } from './support.ts'

const body = [Body({ mass: 2 }), Collider]
const TILT = 0.3
const slope = [Position({ y: -3 }), Rotation(math.rotation({ z: TILT })), Collider({ shape: box(40, 1, 40) })]
const turned = ({ x, y, z, w }, axis) => [...vec3.transformQuat([], axis, [x, y, z, w] as quat)]
const near = (values) => values.map((value) => expect.closeTo(value, 3))

test.each([
  ['-z', '+y', [0, 0, -1]],
  ['+x', '+y', [1, 0, 0]],
])('Track To closes heading and pitch separately, with %s ahead', async (axis, up, front) => {
  const { world, after } = await start()
  const [heading, pitch] = [2.4, 1]
  const way = (share) => {
    const level = vec3.rotateY([], front, [0, 0, 0], heading * share)
    return [level[0] * Math.cos(pitch * share), Math.sin(pitch * share), level[2] * Math.cos(pitch * share)]
  }
  const [x, y, z] = way(1)
  world.spawn(named('goal'), Position({ x, y, z }))
  const e = world.spawn(doing(actuator.trackTo('goal', { axis, up, threeD: true, damping: 1 })))
  expect(turned(after(1, e, Rotation), front)).toEqual(near(way(0.5)))
  expect(turned(after(1, e, Rotation), front)).toEqual(near(way(0.75)))
})

test('Track To goes the short way round, and settles with any up axis', async () => {
  const { world, after } = await start()
  world.spawn(named('goal'), Position({ x: Math.sin(3), z: -Math.cos(3) }))
  const e = world.spawn(Rotation(math.rotation({ y: 3 })), doing(actuator.trackTo('goal', { damping: 1 })))
  const rolled = world.spawn(doing(actuator.trackTo('goal', { damping: 1, up: '+x' })))
  expect(turned(after(1, e, Rotation), [0, 0, -1])).toEqual(near([0, 0, 1]))
  expect(turned(after(30, rolled, Rotation), [1, 0, 0])).toEqual(near([0, 1, 0]))
})

test('steering with normalUp leans with the ground', async () => {
  const { world, after } = await start(withPhysics())
  world.spawn(slope)
  world.spawn(named('goal'), Position({ z: 10 }))
  const rotation = after(3, world.spawn(Position, doing(actuator.steering('goal', { normalUp: true }))), Rotation)
  expect(turned(rotation, [0, 1, 0])).toEqual(near([-Math.sin(TILT), Math.cos(TILT), 0]))
  expect(turned(rotation, [1, 0, 0])).toEqual(near([0, 0, 1]))
})

test('a force field pushes down a slope with alongNormal, and settles upright on it with rotate', async () => {
  const { world, after } = await start(withPhysics(-10))
  world.spawn(slope)
  const hover = (z, options) =>
    world.spawn(body, Position({ z }), doing(actuator.forceField({ distance: 4, damping: 0.2, ...options })))
  const [plain, sliding] = [hover(0, {}), hover(3, { alongNormal: true })]
  const leaning = hover(6, { rotate: true, rotationDamping: 0.2 })
  expect(turned(after(150, leaning, Rotation), [0, 1, 0])).toEqual(near([-Math.sin(TILT), Math.cos(TILT), 0]))
  expect(world.get(plain, Velocity).x).toBe(0)
  expect(world.get(sliding, Velocity).x).toBeLessThan(-1)
})

test('a servo holds a velocity relative to its reference, where the owner is', async () => {
  const { world, after } = await start(withPhysics())
  const kinematic = Body({ type: 'kinematic' })
  world.spawn(named('belt'), kinematic, Velocity({ x: 2 }))
  world.spawn(named('wheel'), kinematic, AngularVelocity({ y: 0.01 }))
  const walker = world.spawn(body, doing(actuator.servo({ velocity: { x: 1 }, reference: 'belt' })))
  const rider = world.spawn(body, Position({ x: 100 }), doing(actuator.servo({ reference: 'wheel' })))
  expect(after(120, walker, Velocity)).toMatchObject(about({ x: 3 }, 1))
  expect(world.get(rider, Velocity)).toMatchObject(about({ z: -1 }, 1))
})

test('Mouse Over Any reads whatever is under the pointer', async () => {
  const { world, watch } = await start(withPhysics())
  world.spawn(Camera, Position({ z: 10 }))
  const [front, back] = [2, 0].map((z) => world.spawn(Position({ z }), Collider))
  const over = watch(sensor.mouseOver({ any: true }))
  world.input.movePointer(0.5, 0.5)
  expect([over.trace(undefined), over.read().entity]).toEqual(['1', front])
  expect([over.trace(() => world.despawn(front)), over.read().entity]).toEqual(['1', back])
  expect(over.trace(() => world.input.movePointer(0, 0))).toBe('0')
})

test('Collision reads those that touch in ascending order, whenever they came', async () => {
  const { world, watch } = await start(withPhysics())
  const balls = [-3, 0, 3].map((x) => world.spawn(body, Position({ x, y: 9 })))
  const zone = watch(sensor.collision(), Collider({ shape: box(9, 1, 9), trigger: true }))
  for (const index of [2, 0, 1]) {
    world.set(balls[index], Position, { y: 0 })
    world.step(3)
  }
  expect(zone.read()).toEqual(balls)
})
