import { child, math, named, Position, pool, prefab, Rotation, Scale, Velocity } from '@murmura/ecs-core'
import { AngularVelocity, Body, box, Collider, compound, Frozen, Physics, Suspended } from '@murmura/physics'
import { expect, test } from 'vitest'
import { Actor, actuator, controller, scriptComponent, sensor } from '../src/index.ts'
import { about, Count, doing, setOf, start, withPhysics } from './support.ts'

const facingLeft = Rotation(math.rotation({ y: Math.PI / 2 }))

test('each velocity of an added object is local or not by itself', async () => {
  const { world, bricks } = await start(withPhysics())
  const add = actuator.addObject([Body, Collider], {
    linearVelocity: { z: -1 },
    angularVelocity: { z: -1 },
    local: ['angularVelocity'],
  })
  const e = world.spawn(facingLeft, doing(add))
  world.step()
  expect(world.get(bricks.read(e, add), Velocity)).toEqual(about({ x: 0, y: 0, z: -1 }))
  expect(world.get(bricks.read(e, add), AngularVelocity)).toEqual(about({ x: -1, y: 0, z: 0 }))
  expect(() => actuator.addObject(Actor, { local: ['linear'] })).toThrow(/"local" cannot be "linear"/)
})

test('an added object and its children are in place when add listeners hear of it', async () => {
  const { world, bricks } = await start()
  const seen = []
  world.onAdd(Actor, (id) => seen.push(world.get(id, Position)))
  const add = actuator.addObject(prefab('Pair', Actor, Position, child(Actor, Position({ z: -1 }))))
  const e = world.spawn(Position({ x: 5 }), Scale({ z: 2 }), facingLeft, doing(add))
  world.step()
  expect(seen[0]).toMatchObject({ x: 5 })
  expect(world.get(world.children(bricks.read(e, add))[0], Position)).toMatchObject(about({ x: 3, z: 0 }))
})

test.each([
  ['drop', 3],
  ['recycle', 0],
])('objects from a pool that overflows by %s start their bricks afresh', async (overflow, youngest) => {
  const { world } = await start()
  const counting = setOf([controller.and(sensor.always({ pulseTrue: true }), actuator.property(Count, { add: 1 }))])
  const add = actuator.addObject(pool('Darts', counting, { size: 2, overflow }))
  world.spawn(setOf([controller.and(sensor.always({ pulseTrue: true }), add)]))
  world.step(5)
  const found = Array.from(world.query(Count).ids(), (id) => world.get(id, Count).value)
  expect(Math.min(...found)).toBe(youngest)
  expect(found).toHaveLength(2)
})

test('an owner that its own Add Object recycles leaves nothing to the next occupant', async () => {
  const { world, bricks } = await start()
  const Slot = pool('Slot', Position, { size: 1, overflow: 'recycle' })
  const add = actuator.addObject(Slot)
  const set = doing(add)
  world.onAdd(Position, (id) => world.add(id, set))
  const e = world.pool(Slot).spawn(Scale({ x: 3 }))
  world.step()
  expect([bricks.read(e, add), world.get(e, Scale).x]).toEqual([undefined, 3])
})

test('a script that recycles its own entity in start does not mark the next occupant as started', async () => {
  const { world } = await start()
  const log = []
  const Reborn = scriptComponent('Reborn', {
    start: () => log.push('start') === 1 && world.pool(Slot).spawn(),
    update: () => log.push('update'),
  })
  const Slot = pool('Slot', Reborn, { size: 1, overflow: 'recycle' })
  world.pool(Slot).spawn()
  world.step(3)
  expect(log).toEqual(['start', 'start', 'update'])
})

test('a family ended several times over on one tick still runs its other actuators', async () => {
  const { world } = await start()
  const set = doing(actuator.endObject(), actuator.endObject(), actuator.addObject(Actor))
  world.spawn(set, child(set))
  world.step()
  expect([world.entityCount, world.query(Actor).count]).toEqual([2, 2])
})

test('the Dynamics operations', async () => {
  const { world, after } = await start(withPhysics())
  const e = world.spawn(Body, Collider, child(Position({ y: 3 }), Collider))
  const perform = (operation, options?) => {
    world.add(e, doing(actuator.dynamics(operation, options)))
    world.add(e, AngularVelocity({ y: 1 }))
    return after(2, e, AngularVelocity).y
  }
  const solids = () => world.use(Physics).overlap(box(9), { x: 0 }).length
  expect([perform('disableRigidBody'), perform('enableRigidBody')]).toEqual([0, expect.closeTo(1, 1)])
  perform('suspendPhysics')
  expect(solids()).toBe(1)
  perform('suspendPhysics', { children: true })
  expect(solids()).toBe(0)
  perform('restorePhysics', { children: true })
  expect(solids()).toBe(2)
  perform('suspendDynamics')
  world.setParent(e, world.spawn(Position))
  perform('restoreDynamics')
  expect(world.has(e, Frozen)).toBe(true)
  world.setParent(e, undefined)
  perform('restoreDynamics')
  expect(world.has(e, Frozen)).toBe(false)
  expect(() => actuator.dynamics('setMass')).toThrow(/"mass"/)
})

test('a child merges its shape into a compound parent until it is detached or gone', async () => {
  const { world } = await start(withPhysics())
  const own = compound(box(1))
  const ship = world.spawn(named('ship'), Body, Collider({ shape: own }), Position({ x: 1 }), facingLeft)
  const cargo = (x, shape, options?) =>
    world.spawn(Body, Collider({ shape }), Position({ x }), doing(actuator.parent('ship', options)))
  const crate = cargo(4, box(1))
  const crane = cargo(7, compound({ shape: box(1), position: { x: 1 } }))
  cargo(11, box(1), { compound: false })
  const solidAt = (x) => world.use(Physics).raycast({ origin: { x, y: 5 }, direction: { y: -1 } })?.entity
  world.step(2)
  expect([4, 7, 8, 11].map(solidAt)).toEqual([ship, undefined, ship, undefined])
  const merged = world.snapshot()
  for (let round = 0; round < 2; round++) {
    world.add(crate, doing(actuator.parent(undefined)))
    world.step(2)
    expect([solidAt(4), solidAt(8), world.has(crate, Suspended)]).toEqual([crate, ship, false])
    world.despawn(crane)
    expect(world.get(ship, Collider).shape).toBe(own)
    world.restore(merged)
  }
  world.despawn(ship)
  world.step()
  expect(world.entityCount).toBe(0)
})

test('a script controller does not run for an entity that took a triggered id in mid-pass', async () => {
  const { world } = await start()
  const log = []
  const set = setOf([
    controller.script(sensor.always(), [], ({ owner }) => log.push(owner) === 1 && world.pool(Slot).spawn()),
  ])
  const Slot = pool('Slot', set, { size: 1, overflow: 'recycle' })
  const [first, second] = [world.spawn(set), world.pool(Slot).spawn()]
  world.step()
  expect(log).toEqual([first])
  world.step()
  expect(log).toEqual([first, second])
})

test('a scene with merged shapes can be cleared', async () => {
  const { world } = await start(withPhysics())
  world.spawn(named('ship'), Body, Collider({ shape: compound(box(1)) }))
  const crate = world.spawn(Collider, Position({ x: 3 }), doing(actuator.parent('ship')))
  world.step()
  world.add(crate, doing(actuator.scene('remove')))
  world.step(2)
  expect([world.entityCount, world.use(Physics).overlap(box(9), { x: 0 })]).toEqual([0, []])
})
