import * as rapier from '@dimforge/rapier3d-compat'
import { array, component, f32, oneOf, Position, Velocity } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { copyName } from '../src/bridge/link.ts'
import { Watch } from '../src/bridge/watch.ts'
import { Awake, Body, ball, Character, Collider, Frozen, Joint, Suspended } from '../src/index.ts'
import { crate, floor, open } from './support.ts'

let lines = 0
const pen = { line: () => lines++, triangle() {} }

test('a pile that is saved while being shoved runs on alike for 270 ticks, however much it is read', async () => {
  const [straight, loaded] = [await open(), await open()]
  const { world } = straight
  floor(world)
  for (let index = 0; index < 60; index++)
    crate(world, { x: 2 + (index % 4), y: 0.5 + Math.floor(index / 12), z: (index % 3) - 1 })
  world.spawn(Character, Position({ y: 1 }), Velocity({ x: 3 }))
  world.step(50)
  world.set(5, Velocity, { y: 9 })
  straight.api.applyForce(6, { z: 99 })
  world.despawn(7)
  loaded.world.restore(world.snapshot())
  for (let tick = 0; tick < 270; tick++) {
    loaded.api.raycastAll({ origin: { y: 0.5 }, direction: { x: 1 } })
    loaded.api.overlap(ball(3), { x: 3 })
    if (tick % 90 === 0) for (const layer of loaded.world.debugLayers) layer.draw(pen)
    world.step()
    loaded.world.step()
  }
  expect(loaded.world.hash()).toBe(world.hash())
  expect(lines).toBeGreaterThan(0)
})

const EDITS = [
  (world, id) => world.despawn(id),
  (world, id) => crate(world, { y: 1, x: id % 3 }),
  (world, id) => world.add(id, Body),
  (world, id) => world.add(id, Body({ type: 'kinematic' })),
  (world, id) => world.add(id, Collider({ trigger: true })),
  (world, id) => world.add(id, Collider({ shape: ball(0.7), trigger: false })),
  (world, id) => world.add(id, Body, Collider, Character),
  (world, id) => world.add(id, Frozen),
  (world, id) => world.add(id, Suspended),
  (world, id) => world.remove(id, Frozen, Suspended, Joint),
  (world, id) => world.remove(id, Body, Character),
  (world, id) => world.remove(id, Collider, Character),
  (world, id) => world.set(id, Position, { y: 2 }),
  (world, id) => world.add(id, Body, Joint({ type: 'spherical', to: 1 })),
  (world, id) => world.setParent(id, 1),
  (world, id) => world.setParent(id, undefined),
  (world) => world.step(3),
  (world) => world.step(),
]

test('any edits keep Rapier in step, and a restore between any two changes nothing', async () => {
  const [straight, hopping] = [await open(), await open()]
  floor(straight.world)
  for (let index = 0; index < 5; index++) crate(straight.world, { x: index * 0.9, y: 0.6 })
  const start = straight.world.snapshot()
  const edits = fc.array(fc.tuple(fc.nat(EDITS.length - 1), fc.integer({ min: 2, max: 6 })), {
    maxLength: 40,
    size: 'max',
  })
  const property = fc.property(edits, (script) => {
    for (const { world } of [straight, hopping]) {
      world.restore(start)
      for (const [edit, id] of script) {
        if (world.alive(id)) EDITS[edit](world, id)
        if (world === hopping.world) world.restore(world.snapshot())
      }
      world.step(3)
    }
    const { world, api } = straight
    const solid = [...world.query(Collider).ids()].filter((id) => !world.has(id, Suspended))
    expect(api.overlap(ball(999), { x: 0 }, { triggers: true })).toEqual(solid)
    for (const id of solid) for (const other of api.touching(id)) expect(api.touching(other)).toContain(id)
    expect(hopping.world.hash()).toBe(world.hash())
  })
  fc.assert(property, { seed: 4, numRuns: 50 })
})

test('a save is refused by another build or other layers, and nothing changes', async () => {
  const saved = (await open({ rapier: { name: 'mine', module: rapier } })).world.snapshot()
  const { world } = await open()
  const before = world.hash()
  expect(() => world.restore(saved)).toThrow(
    /saved with the "mine" build of Rapier 0.21.0, but this world has the "standard"/,
  )
  const layered = await open({ layers: ['red'] })
  expect(() => world.restore(layered.world.snapshot())).toThrow(/saved with the layers/)
  expect(world.hash()).toBe(before)
})

test('with all asleep, a tick makes no call into Rapier per body, and dispose frees it', async () => {
  const { world, api } = await open()
  floor(world)
  for (let index = 0; index < 200; index++) crate(world, { x: (index % 20) * 2, y: 0.5, z: Math.floor(index / 20) * 2 })
  world.step(200)
  expect(world.query(Awake).count).toBe(0)
  const sample = new rapier.World({ x: 0, y: 0, z: 0 })
  const spies = [sample.bodies.raw, sample.colliders.raw].map(Object.getPrototypeOf).flatMap((methods) =>
    Object.getOwnPropertyNames(methods)
      .filter((name) => name !== 'constructor')
      .map((name) => vi.spyOn(methods, name)),
  )
  const calls = () => spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0)
  world.step(5)
  expect(calls()).toBe(0)
  api.applyImpulse(2, { y: 1 })
  expect(calls()).toBeGreaterThan(0)
  const free = vi.spyOn(rapier.World.prototype, 'free')
  world.dispose()
  expect(free).toHaveBeenCalledOnce()
  vi.restoreAllMocks()
  sample.free()
})

test('the comparison kernel agrees with a plain loop', async () => {
  const fields = { small: oneOf(['a', 'b']), word: f32(), wide: array(f32(), 3) }
  const Live = component('Live', fields)
  const Copy = component(
    'Copy',
    Object.fromEntries(Object.entries(fields).map(([name, field]) => [copyName(Live, name), field])),
  )
  const { world } = await open()
  const ids = world.spawnMany(300, Live, Copy)
  const watch = new Watch(kitOf(world), Copy, Live, [Live])
  const writes = [{ small: 'b' }, { word: 1 }, { wide: [0, 0, 1] }] as const
  for (const id of ids) if (id % 7 > 3 || id % 5 === 0) world.set(id, Live, writes[id % 3])
  const changed = watch.findChanges()
  const found = ids.filter((id) => changed[id >>> 5] & (1 << id))
  expect(found).toEqual(ids.filter((id) => watch.differs(id)))
  expect(found).toEqual(ids.filter((id) => id % 7 > 3 || id % 5 === 0))
})
