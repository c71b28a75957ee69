import { math, Position, Rotation, Velocity } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import {
  AngularVelocity,
  Body,
  box,
  Character,
  Collider,
  heightfield,
  mesh,
  TriggerEnter,
  TriggerExit,
} from '../src/index.ts'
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

const quad = (half) =>
  mesh([-half, 0.5, -half, half, 0.5, -half, half, 0.5, half, -half, 0.5, half], [0, 2, 1, 0, 3, 2])

test.each([
  ['box', box(1000, 1, 1000), 0],
  ['box of 10 km', box(10_000, 1, 10_000), 0],
  ['mesh', quad(500), 0],
  ['tilted box', box(1000, 1, 1000), 0.2],
  ['tilted mesh', quad(500), 0.05],
])('a character keeps its height and speed on a vast %s', async (_, shape, tilt) => {
  const { world } = await open()
  world.spawn(Collider({ shape }), Rotation(math.rotation({ z: tilt })))
  const hero = world.spawn(Character, Position({ y: 1.6 }))
  world.step(30)
  for (let tick = 0; tick < 300; tick++) {
    world.set(hero, Velocity, { x: 4 * Math.cos(tick / 40), z: 4 * Math.sin(tick / 40) })
    const before = world.get(hero, Position)
    world.step()
    const { x, y, z } = world.get(hero, Position)
    expect((y - 0.6) * Math.cos(tilt) - x * Math.sin(tilt) - 0.8).toBeCloseTo(0.0051, 2)
    expect(Math.hypot(x - before.x, z - before.z) * 60).toBeGreaterThan(3.9)
  }
})

const leaning = (angle, heading) => {
  const [sin, cos, sinY, cosY] = [
    Math.sin(angle / 2),
    Math.cos(angle / 2),
    Math.sin(heading / 2),
    Math.cos(heading / 2),
  ]
  return Rotation({ x: sinY * sin, y: sinY * cos, z: cosY * sin, w: cosY * cos })
}

test.each([
  [
    'a V',
    [
      [1, 0],
      [-1, 0],
    ],
  ],
  [
    'a narrow, turned V',
    [
      [1.35, 0.7],
      [-1.2, 0.7],
    ],
  ],
  [
    'the foot of a wall',
    [
      [1, 0],
      [Math.PI / 2, 0],
    ],
  ],
  [
    'a pit of three faces',
    [
      [1.2, 0],
      [1.2, 2.1],
      [1.2, 4.2],
    ],
  ],
  [
    'a pit of four faces',
    [
      [1.1, 0],
      [1.1, 1.57],
      [1.1, 3.14],
      [1.1, 4.71],
    ],
  ],
])('a character that is wedged in %s rests, and can jump', async (_, faces) => {
  const { world } = await open()
  for (const [angle, heading] of faces) block(world, [30, 0.2, 30], {}, leaning(angle, heading))
  const hero = world.spawn(Character, Position({ x: 0.5, y: 7, z: 0.1 }))
  world.step(200)
  const rest = world.get(hero, Position).y
  for (let tick = 0; tick < 60; tick++) {
    world.step()
    expect([world.get(hero, Character).grounded, world.get(hero, Velocity).y]).toEqual([true, 0])
  }
  expect(world.get(hero, Position).y).toBeCloseTo(rest, 2)
  world.set(hero, Character, { jump: true })
  world.step(30)
  expect(world.get(hero, Position).y).toBeGreaterThan(rest + 1)
})

test('characters that are spawned into each other keep finite places', async () => {
  const { world } = await open()
  floor(world)
  for (const y of [0.9, 1.4, 1.9, 2.4]) for (const x of [0, 0.01]) world.spawn(Character, Position({ x, y }))
  world.step(30)
  for (const e of world.query(Character)) expect(world.get(e, Position).y).toBeLessThan(20)
})

test('a character slides down a steep gully', async () => {
  const { world } = await open()
  for (const heading of [0.5, -0.5]) block(world, [200, 0.2, 200], {}, leaning(1.1, heading))
  const hero = world.spawn(Character, Position({ y: 3, z: 0.3 }))
  world.step(120)
  expect(world.get(hero, Character).grounded).toBe(false)
  expect(world.get(hero, Position).y).toBeLessThan(-5)
})
