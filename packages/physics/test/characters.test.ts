import { math, Position, Rotation, Velocity } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import { AngularVelocity, Body, Character, Collider, heightfield, TriggerEnter, TriggerExit } from '../src/index.ts'
import { block, crate, floor, open, record } from './support.ts'

async function stage(speed = 3) {
  const { world, api } = await open()
  floor(world)
  const hero = world.spawn(Character, Position({ y: 0.91 }), Velocity({ x: speed }))
  return { world, api, hero, at: () => world.get(hero, Position) }
}

test('a character walks through a pickup at full speed, with one enter and one exit', async () => {
  const { world, hero, at } = await stage()
  const pickup = block(world, [1, 1, 1], { x: 5, y: 1 }, Collider({ trigger: true }))
  const seen = [record(world, TriggerEnter), record(world, TriggerExit)]
  for (let tick = 1; tick <= 600; tick++) {
    world.step()
    expect(at().x).toBeCloseTo(tick / 20, 2)
    expect(world.get(hero, Character).grounded).toBe(true)
  }
  expect(seen).toEqual([[{ trigger: pickup, other: hero }], [{ trigger: pickup, other: hero }]])
})

test('a jump reaches the height of its formula, and only from the ground', async () => {
  const { world, hero, at } = await stage(0)
  world.step(5)
  let top = 0
  for (let tick = 0; tick < 90; tick++) {
    world.set(hero, Character, { jump: tick < 40 })
    world.step()
    top = Math.max(top, at().y - 0.91)
  }
  expect(top).toBeCloseTo(25 / (2 * 9.81), 2)
  expect(world.get(hero, Character)).toMatchObject({ grounded: true, ground: 1 })
})

test.each([
  [0.1, 3, true],
  [0.34, 3, true],
  [0.3, 0.5, true],
  [0.3, 9, true],
  [0.4, 3, false],
  [2, 3, false],
])('a step of %f m at %f m/s is climbed: %s', async (height, speed, climbs) => {
  const { world, api, hero, at } = await stage(speed)
  const step = block(world, [60, height, 9], { x: 31, y: height / 2 })
  world.step(240)
  expect(at().y).toBeCloseTo(0.91 + (climbs ? height : 0), 1)
  expect(at().x > 1).toBe(climbs)
  expect(api.touching(hero)).toContain(step)
})

test.each([
  [0.6, true],
  [1, false],
])('a slope of %f radians is climbed: %s', async (angle, climbs) => {
  const { world, hero, at } = await stage()
  block(world, [30, 0.01, 9], { x: 2 }, Rotation(math.rotation({ z: angle })))
  world.step(120)
  expect(at().y > 1.3).toBe(climbs)
  world.set(hero, Velocity, { x: 0 })
  const rest = at()
  world.step(60)
  expect(at().x).toBeCloseTo(rest.x, 2)
  world.set(hero, Velocity, { x: -3 })
  for (let tick = 0; tick < 120; tick++) {
    world.step()
    expect(world.get(hero, Character).grounded).toBe(true)
  }
})

test('a character slides along a wall and shoves a crate', async () => {
  const { world, hero, at } = await stage()
  block(world, [99, 3, 1], { z: 1 })
  const cargo = crate(world, { x: 4, y: 0.5, z: -0.05 })
  world.set(hero, Velocity, { z: 1 })
  world.step(90)
  expect(at().z).toBeCloseTo(0.19, 1)
  expect(at().x).toBeGreaterThan(4)
  expect(world.get(cargo, Position).x).toBeGreaterThan(4.5)
})

test.each([1, -1])('a platform that goes sideways and %i m/s up carries a character', async (y) => {
  const { world } = await open()
  const lift = block(world, [4, 1, 4], { y: -0.5 }, Body({ type: 'kinematic' }), Velocity({ x: 2, y }))
  const rider = world.spawn(Character, Position({ y: 0.91 }))
  world.step(120)
  expect(world.get(rider, Position)).toMatchObject({ x: expect.closeTo(4, 1), y: expect.closeTo(0.91 + 2 * y, 1) })
  world.set(lift, Velocity, { x: 0, y: 0 })
  world.set(lift, AngularVelocity, { y: Math.PI / 2 })
  world.store(Position).x[rider] += 1
  world.step(60)
  expect(world.get(rider, Position)).toMatchObject({ x: expect.closeTo(4, 1), z: expect.closeTo(-1, 1) })
})

test('a character crosses rolling terrain without stalling or leaving the ground', async () => {
  const { world } = await open()
  const steps = Array.from({ length: 41 }, (_, index) => index)
  const heights = steps.map((z) => steps.map((x) => 0.6 * Math.sin(x / 2) * Math.cos(z / 3)))
  world.spawn(Collider({ shape: heightfield(heights, { width: 40, depth: 40 }) }))
  const hero = world.spawn(Character, Position({ x: -18, y: 2, z: -5 }))
  world.step(60)
  world.set(hero, Velocity, { x: 6, z: 1 })
  let airborne = 0
  for (let tick = 0; tick < 300; tick++) {
    world.step()
    if (!world.get(hero, Character).grounded) airborne++
  }
  expect(airborne).toBe(0)
  expect(world.get(hero, Position)).toMatchObject({ x: expect.closeTo(12, 0), z: expect.closeTo(0, 0) })
})

test.each([
  [3, 0],
  [0, 3],
  [-2, -1],
])('a character walks at its velocity of %d, %d', async (x, z) => {
  const { world, hero, at } = await stage()
  world.set(hero, Velocity, { x, z })
  world.step(60)
  expect(at()).toMatchObject({ x: expect.closeTo(x, 1), z: expect.closeTo(z, 1) })
})

test.each([
  [0.4, 0.35, true],
  [0.4, 0.5, false],
  [1.1, 1, true],
  [1.1, 1.2, false],
])('with a maxSlope of %f, a slope of %f is climbed: %s', async (maxSlope, angle, climbs) => {
  const { world, hero, at } = await stage()
  world.set(hero, Character, { maxSlope })
  block(world, [30, 0.01, 9], { x: 2 }, Rotation(math.rotation({ z: angle })))
  world.step(120)
  expect(at().y > 1.5).toBe(climbs)
})
