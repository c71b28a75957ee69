import { createWorld, Position, Velocity } from 'murmura'
import { BulletHit, BulletImpact, Bullets, bullet, bullets, Hurtbox } from 'murmura/bullets'
import { Body, ball, box, Collider, physics } from 'murmura/physics'
import { linear } from 'murmura/trajectory'
import { expect, test } from 'vitest'

test('colliders stop bullets, and bodies are pushed by them', async () => {
  const plugins = [physics({ gravity: { y: 0 }, layers: ['glass'] }), bullets({ plane: 'xz' })]
  const world = await createWorld({ capacity: 100, plugins })
  const Slug = bullet('slug', { path: linear({ speed: 240 }), solids: { impulse: 6, layers: ['default'] } })
  const shooter = world.spawn(Position({ y: 1 }), Collider)
  const boulder = world.spawn(Position({ y: 1, z: 10 }), Body({ mass: 2 }), Collider({ shape: ball(1) }))
  const sheltered = world.spawn(Position({ y: 1, z: 11.8 }), Hurtbox)
  const exposed = world.spawn(Position({ x: 10, y: 1 }), Hurtbox)
  world.spawn(Position({ x: 5, y: 1 }), Collider({ layers: 'glass' }))
  const [hits, impacts]: unknown[][] = [[], []]
  world.events(BulletHit).listen(({ target }) => hits.push(target))
  world.events(BulletImpact).listen((impact) => impacts.push(impact))
  world.step()
  for (const target of [sheltered, exposed]) world.use(Bullets).fire(Slug, { from: shooter, target })
  world.step(6)
  expect(hits).toEqual([exposed])
  expect(impacts).toMatchObject([{ target: boulder, z: expect.closeTo(9), normalZ: expect.closeTo(-1) }])
  expect(world.get(boulder, Velocity).z).toBeCloseTo(3)
  expect(world.use(Bullets).count).toBe(0)
  world.dispose()
})

test('an arrow flies over a wall, and down to a floor below y = 0', async () => {
  const world = await createWorld({ capacity: 100, plugins: [physics(), bullets({ plane: 'xz' })] })
  const Arrow = bullet('arrow', { speed: 20, gravity: 9.81, solids: true })
  const floor = world.spawn(Position({ y: -5.5 }), Collider({ shape: box(99, 1, 99) }))
  const wall = world.spawn(Position({ x: 10, y: -2 }), Collider({ shape: box(1, 6, 9) }))
  const impacts: unknown[] = []
  world.events(BulletImpact).listen((impact) => impacts.push(impact))
  for (const x of [20, 40]) world.use(Bullets).fire(Arrow, { from: {}, target: { x, y: -5 } })
  world.step(240)
  expect(impacts).toMatchObject([{ target: wall }, { target: floor, x: expect.closeTo(40, 1), y: expect.closeTo(-5) }])
  world.dispose()
})
