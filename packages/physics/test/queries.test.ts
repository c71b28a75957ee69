import { math, Position, Raycaster, Rotation, StaticGeometry, system, tag, Velocity } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import {
  ball,
  box,
  Collider,
  capsule,
  compound,
  cone,
  cylinder,
  heightfield,
  hull,
  mesh,
  Physics,
} from '../src/index.ts'
import { block, crate, floor, open } from './support.ts'

const DOWN = { origin: { y: 10 }, direction: { y: -2 } }
const Marked = tag('Marked')

test.each([0, 1])('casts and overlaps find colliders after %i steps', async (steps) => {
  const { world, api } = await open({ layers: ['glass'] })
  const ground = floor(world)
  world.add(ground, Marked)
  const pane = block(
    world,
    [2, 4, 4],
    { y: 3 },
    Collider({ layers: 'glass' }),
    Rotation(math.rotation({ z: Math.PI / 2 })),
  )
  const zone = block(world, [1, 1, 1], { y: 7 }, Collider({ trigger: true }))
  world.step(steps)
  expect(api.raycast(DOWN)).toMatchObject({
    entity: pane,
    distance: expect.closeTo(6),
    normal: { y: expect.closeTo(1) },
  })
  expect(api.raycast({ ...DOWN, distance: 5 })).toBeUndefined()
  expect(api.raycast(DOWN, { having: [Marked] })).toBeUndefined()
  for (const filter of [{ ignore: pane }, { layers: ['default'] }, { having: [Marked], xray: true }]) {
    expect(api.raycast(DOWN, filter)?.entity).toBe(ground)
  }
  expect(api.raycastAll(DOWN, { triggers: true }).map((hit) => hit.entity)).toEqual([zone, pane, ground])
  expect(api.shapeCast(ball(1), DOWN)).toMatchObject({
    entity: pane,
    distance: expect.closeTo(5),
    point: { y: expect.closeTo(4) },
    normal: { y: expect.closeTo(1) },
  })
  expect(api.overlap(cone(1, 4), { y: 1 })).toEqual([ground, pane])
  const batch = {
    origins: [0, 9, 0, 0, 9, 0],
    directions: [0, -1, 0, 0, 1, 0],
    entities: new Uint32Array(2),
    distances: new Float32Array(2),
  }
  expect(api.raycastMany(batch)).toBe(1)
  expect([...batch.entities, ...batch.distances]).toEqual([pane, 0, expect.closeTo(5), Infinity])
  api.teleport(pane, { x: 20 })
  expect(api.raycast(DOWN)?.entity).toBe(ground)
  expect(api.overlap(ball(0.1), { x: 20, y: 0.5 })).toEqual([pane])
})

test('an explosion pushes three bodies and despawns a fourth', async () => {
  const blast = system('blast', (world) => ({ tick }) => {
    const api = world.use(Physics)
    const strike = (id) => (id === 4 ? world.despawn(id) : api.applyImpulse(id, { y: 3 })) ?? true
    if (tick === 1) api.overlap(ball(20), { x: 0 }, { where: strike })
  })
  const { world, api } = await open({ gravity: { y: 0 } }, [blast])
  for (const x of [0, 2, 4, 6]) crate(world, { x })
  world.step(3)
  expect(api.overlap(ball(20), { x: 0 }).map((id) => world.get(id, Velocity).y)).toEqual([3, 3, 3])
})

test('the core’s Raycaster hits and pushes bodies', async () => {
  const { world } = await open()
  const target = crate(world, { x: 5 })
  const hit = { entity: 0, distance: 0, point: { x: 0, y: 0, z: 0 }, normal: { x: 0, y: 0, z: 0 } }
  const along = { x: 2, y: 0, z: 0 }
  expect(world.use(Raycaster).cast({ origin: { x: 0, y: 0, z: 0 }, direction: along, distance: 9 }, hit)).toBe(true)
  world.use(Raycaster).push(hit.entity, along, hit.point)
  expect(world.get(target, Velocity).x).toBeCloseTo(2)
})

const PYRAMID = hull([-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 2, 0])

test.each([
  ball(1),
  box(2, 1, 3),
  capsule(1, 4),
  cylinder(1, 2),
  cone(1, 2),
  PYRAMID,
  compound({ shape: PYRAMID, position: { y: 1 }, rotation: math.rotation({ x: 0.2 }) }, box(0.2)),
  mesh([-1, 0, 1, 1, 0, 1, 0, 1, -1], [0, 1, 2]),
  heightfield(
    [
      [0, 1, 2],
      [3, 4, 5],
    ],
    { width: 4, depth: 2 },
  ),
])('static geometry lies on shape %# and faces outward', async (shape) => {
  const { world, api } = await open()
  world.spawn(Collider({ shape }), Position({ x: 3 }), Rotation(math.rotation({ z: 0.3 })))
  crate(world, { x: 50 })
  const { positions, indices } = world.use(StaticGeometry).triangles()
  let checked = 0
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => [0, 1, 2].map((axis) => positions[indices[at + corner] * 3 + axis]))
    const normal = [1, 2, 0].map(
      (i) => (b[i] - a[i]) * (c[(i + 1) % 3] - a[(i + 1) % 3]) - (b[(i + 1) % 3] - a[(i + 1) % 3]) * (c[i] - a[i]),
    )
    const area = Math.hypot(...normal)
    if (area < 1e-5) continue
    const [x, y, z] = a.map((_, i) => (a[i] + b[i] + c[i]) / 3 + (normal[i] / area) * 0.1)
    const hit = api.raycast({ origin: { x, y, z }, direction: { x: -normal[0], y: -normal[1], z: -normal[2] } })
    expect(hit?.entity).toBe(1)
    expect(Math.abs(hit.distance - 0.1)).toBeLessThan(0.05)
    checked++
  }
  expect(checked).toBeGreaterThan(0)
})
