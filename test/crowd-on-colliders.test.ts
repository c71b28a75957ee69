import { createWorld, Position } from 'murmura'
import { crowd, navMesh, Walker, WalkTo } from 'murmura/crowd'
import { box, Collider, physics } from 'murmura/physics'
import { expect, test } from 'vitest'

test('a walker goes round and over fixed colliders', async () => {
  const plugins = [physics(), crowd({ ground: navMesh('Colliders', { from: 'colliders' }) })]
  const world = await createWorld({ capacity: 10, tickRate: 30, plugins })
  world.spawn(Collider({ shape: box(20, 1, 20) }), Position({ y: -0.5 }))
  world.spawn(Collider({ shape: box(1, 3, 12) }), Position({ y: 1.5 }))
  world.spawn(Collider({ shape: box(4, 0.3, 4) }), Position({ x: 6, y: 0.15 }))
  const walker = world.spawn(Position({ x: -6 }), WalkTo({ x: 6 }))
  let widest = 0
  while (world.time < 30 && world.get(walker, Walker).state !== 'arrived') {
    world.step()
    widest = Math.max(widest, Math.abs(world.get(walker, Position).z))
  }
  expect(world.get(walker, Walker).state).toBe('arrived')
  expect(widest).toBeGreaterThan(6.2)
  expect(world.get(walker, Position).y).toBeCloseTo(0.3, 1)
  world.dispose()
})
