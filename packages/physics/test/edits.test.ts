import { Position, Rotation } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import { Awake, Body, ball, box, Collider, ContactEnter, ContactExit, Suspended } from '../src/index.ts'
import { block, crate, floor, open, record } from './support.ts'

test.each([
  ['made thinner', (world, shelf) => world.set(shelf, Collider, { shape: box(4, 0.2, 4) })],
  ['made a trigger', (world, shelf) => world.set(shelf, Collider, { trigger: true })],
  ['set to meet nothing', (world, shelf) => world.set(shelf, Collider, { collidesWith: 'none' })],
  ['moved away', (world, shelf) => world.set(shelf, Position, { x: 20 })],
  ['teleported', (_, shelf, api) => api.teleport(shelf, { x: 20 })],
  ['turned over', (world, shelf) => world.set(shelf, Rotation, { x: 0.5, w: 0.8 })],
  ['suspended', (world, shelf) => world.add(shelf, Suspended)],
  ['stripped of its collider', (world, shelf) => world.remove(shelf, Collider)],
  ['despawned', (world, shelf) => world.despawn(shelf)],
  ['let fall', (world, shelf) => world.add(shelf, Body({ type: 'dynamic' }))],
])('a sleeping stack drops when its shelf is %s', async (_, edit) => {
  for (const parts of [[], Body({ type: 'fixed' }), Body({ type: 'kinematic' })]) {
    const { world, api } = await open()
    const shelf = block(world, [4, 2, 1.5], {}, parts)
    const [, top] = [1.5, 2.5].map((y) => crate(world, { y }))
    world.step(300)
    expect(world.has(top, Awake)).toBe(false)
    edit(world, shelf, api)
    world.step(200)
    expect(world.get(top, Position).y).toBeLessThan(2)
  }
})

test('a sleeper is pushed out by a collider that grows into it, and slides once its slope is slippery', async () => {
  const { world } = await open()
  const slope = block(world, [40, 1, 40], { y: -0.5 }, Rotation({ z: 0.1, w: 0.995 }), Collider({ friction: 1 }))
  const post = block(world, [0.2, 4, 0.2], { z: 11 })
  const [slider, shoved] = [0, 10].map((z) => crate(world, { y: 0.6, z }, Collider({ friction: 0.1 })))
  world.step(300)
  expect(world.query(Awake).count).toBe(0)
  world.set(post, Collider, { shape: box(4, 4, 1.6) })
  world.step(60)
  expect(world.get(shoved, Position).z).toBeLessThan(9.8)
  world.set(slope, Collider, { friction: 0 })
  world.step(120)
  expect(world.get(slider, Position).x).toBeLessThan(-1)
})

test('queries among many new colliders find what they do after a step', async () => {
  const { world, api } = await open()
  const random = world.random()
  const place = () => ({ x: random.range(0, 30), y: random.range(0, 3), z: random.int(0, 30) })
  const ids = Array.from({ length: 400 }, () =>
    world.spawn(Collider({ shape: ball(random.range(0.1, 1)) }), Position(place())),
  )
  const places = Array.from({ length: 100 }, place)
  const ask = () =>
    places.map((origin) => [
      api.overlap(ball(1), origin),
      api.raycast({ origin, direction: { x: -1 }, distance: 9 })?.distance,
    ])
  ask()
  for (const id of ids.slice(0, 50)) api.teleport(id, place())
  for (const id of ids.slice(50, 100)) world.despawn(id)
  const fresh = ask()
  world.step()
  expect(fresh).toEqual(ask())
  expect(fresh.filter(([inside]) => inside.length > 0).length).toBeGreaterThan(20)
})

test('a new shape ends only the contacts that it loses, also across a restore', async () => {
  const { world, api } = await open()
  const shelf = block(world, [9, 2, 4], {})
  const [, outer] = [0, 4].map((x) => crate(world, { x, y: 1.5 }))
  world.step(300)
  const logs = [record(world, ContactEnter), record(world, ContactExit)]
  world.set(shelf, Collider, { shape: box(3, 2, 4) })
  // Adding to the entity tells Rapier at once.
  world.add(shelf, Body({ type: 'fixed' }))
  world.restore(world.snapshot())
  world.step(20)
  expect(logs).toEqual([[], [{ a: shelf, b: outer }]])
  expect(api.touching(outer)).toEqual([])
})

test.each([
  ['spawned', (world) => block(world, [4, 4, 1.6], { z: 1 })],
  ['moved', (world, wall) => world.add(wall, Position({ z: 1 }))],
])('a sleeper is pushed out by a wall that is %s into it', async (_, edit) => {
  const { world } = await open()
  floor(world)
  const wall = block(world, [4, 4, 1.6], { z: 9 })
  const [near, far] = [0, -2].map((z) => crate(world, { y: 0.5, z }))
  world.step(300)
  edit(world, wall)
  world.step(20)
  expect(world.get(near, Position).z).toBeLessThan(-0.25)
  expect(world.has(far, Awake)).toBe(false)
})
