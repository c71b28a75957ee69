import { child, LocalPosition, math, named, Position, pool, prefab, Rotation, Velocity } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import {
  AngularVelocity,
  Awake,
  Body,
  ball,
  box,
  Collider,
  ContactEnter,
  ContactExit,
  capsule,
  compound,
  Frozen,
  heightfield,
  hull,
  Joint,
  mesh,
  physics,
  Suspended,
  TriggerEnter,
  TriggerExit,
} from '../src/index.ts'
import { block, crate, floor, open, record } from './support.ts'

const WEIGHTLESS = { gravity: { y: 0 } }

test('free fall follows its formula', async () => {
  const { world } = await open()
  const stone = crate(world, { y: 100 })
  world.step(120)
  expect(world.get(stone, Velocity).y).toBeCloseTo(-9.81 * 2, 2)
  expect((100 - world.get(stone, Position).y) / (0.5 * 9.81 * 4)).toBeCloseTo(1, 2)
})

test('a bounce reaches the height times the restitution squared, and reports the blow', async () => {
  const { world } = await open()
  const ground = floor(world)
  const bouncer = world.spawn(Body({ mass: 2 }), Collider({ restitution: 0.8 }), Position({ y: 5.5 }))
  const hits = record(world, ContactEnter)
  while (hits.length === 0) world.step()
  do world.step()
  while (world.get(bouncer, Velocity).y > 0)
  expect((world.get(bouncer, Position).y - 0.5) / (5 * 0.64)).toBeCloseTo(1, 1)
  expect(hits).toMatchObject([{ a: ground, b: bouncer, normalY: 1 }])
  expect(hits[0].y).toBeCloseTo(0, 1)
  expect(hits[0].impulse / (2 * 1.8 * Math.sqrt(2 * 9.81 * 5))).toBeCloseTo(1, 1)
})

test('a pendulum has the period of its formula', async () => {
  const { world } = await open()
  const [x, y] = [2 * Math.sin(0.1), -2 * Math.cos(0.1)]
  const bob = world.spawn(
    Body,
    Collider({ shape: ball(0.05) }),
    Position({ x, y }),
    Joint({ type: 'revolute', anchor: [-x, -y, 0] }),
  )
  const crossings = []
  for (let before = x; crossings.length < 3; ) {
    world.step()
    const now = world.get(bob, Position).x
    if (before > 0 && now <= 0) crossings.push(world.time)
    before = now
  }
  expect((crossings[2] - crossings[0]) / 2 / (2 * Math.PI * Math.sqrt(2 / 9.81))).toBeCloseTo(1, 2)
})

test('writes to columns wake a sleeping body and take effect', async () => {
  const { world } = await open()
  floor(world)
  const sleeper = crate(world, { y: 0.5 })
  world.step(200)
  expect(world.has(sleeper, Awake)).toBe(false)
  world.store(Position).y[sleeper] = 10
  world.store(Velocity).x[sleeper] = 6
  world.store(AngularVelocity).y[sleeper] = 1
  world.step(30)
  expect(world.get(sleeper, Position).x).toBeCloseTo(3, 3)
  expect(world.get(sleeper, Position).y).toBeCloseTo(8.77, 1)
  expect(world.get(sleeper, Rotation).y).toBeCloseTo(Math.sin(0.25), 3)
})

test('a force lasts one step, an impulse acts at once, and both know local axes', async () => {
  const { world, api } = await open(WEIGHTLESS)
  const ship = crate(world, {}, Body({ mass: 2 }), Rotation(math.rotation({ y: Math.PI / 2 })))
  api.applyForce(ship, { z: -120 }, { local: true })
  world.step(10)
  expect(world.get(ship, Velocity).x).toBeCloseTo(-1, 4)
  world.set(ship, Body, { mass: 6 })
  expect(api.inertia(ship).y).toBeCloseTo(1, 4)
  api.applyImpulse(ship, { y: 6 })
  api.applyAngularImpulse(ship, { y: 2 })
  api.applyTorque(ship, { y: 60 })
  expect(world.get(ship, Velocity).y).toBeCloseTo(1, 4)
  world.step(5)
  expect(world.get(ship, AngularVelocity).y).toBeCloseTo(3, 3)
  world.set(ship, Body, { lockRotationY: true })
  world.step()
  expect(world.get(ship, AngularVelocity).y).toBe(0)
})

test('pushing a despawned entity is a clear error, and the next step runs', async () => {
  const { world, api } = await open()
  const [gone, other] = [crate(world, {}), crate(world, { x: 5 })]
  world.despawn(gone)
  expect(() => api.applyImpulse(gone, { x: 1 })).toThrow(/applyImpulse: entity 1 is not alive/)
  expect(() => api.applyForce(other, [1, 0, 0] as never)).toThrow(/entity 2: the vector must be a vector/)
  world.step()
  expect(world.get(other, Velocity).y).toBeLessThan(0)
})

test('frozen bodies stay solid, suspended ones vanish, and both resume', async () => {
  const { world, api } = await open(WEIGHTLESS)
  const mover = crate(world, {}, Velocity({ x: 1 }))
  for (const [hold, found] of [
    [Frozen, [mover]],
    [Suspended, []],
  ] as const) {
    const at = world.get(mover, Position)
    world.add(mover, hold)
    world.step(10)
    expect(world.get(mover, Position)).toEqual(at)
    expect(api.overlap(ball(1), at)).toEqual(found)
    world.remove(mover, hold)
    world.step(60)
    expect(world.get(mover, Position).x).toBeCloseTo(at.x + 1, 3)
  }
})

test('a kinematic body enters a fixed trigger with no flags to set, and so does moved scenery', async () => {
  const { world, api } = await open()
  floor(world)
  const zone = block(world, [2, 2, 2], { x: 3 }, Collider({ trigger: true }))
  const cart = crate(world, {}, Body({ type: 'kinematic' }), Velocity({ x: 3 }))
  const statue = block(world, [1, 1, 1], { x: -9 })
  const [entered, exited] = [record(world, TriggerEnter), record(world, TriggerExit)]
  world.step(60)
  expect(api.touching(zone)).toEqual([cart])
  world.step(60)
  world.set(statue, Position, { x: 3 })
  world.step(2)
  world.despawn(statue)
  world.step()
  expect(entered).toEqual([
    { trigger: zone, other: cart },
    { trigger: zone, other: statue },
  ])
  expect(exited).toEqual([
    { trigger: zone, other: cart },
    { trigger: zone, other: undefined },
  ])
})

test('layers, shapes and gravity change at run time', async () => {
  const { world, api } = await open({ layers: ['ghost'] })
  floor(world)
  const thing = crate(world, { y: 0.5 })
  const exits = record(world, ContactExit)
  world.step(200)
  world.set(thing, Collider, { shape: ball(1) })
  world.step(200)
  expect(world.get(thing, Position).y).toBeCloseTo(1, 1)
  api.setGravity({ y: 1 })
  world.step(30)
  expect(exits).toHaveLength(1)
  api.setGravity({ y: -10 })
  world.step(300)
  world.set(thing, Collider, { layers: 'ghost', collidesWith: 'ghost' })
  world.step(60)
  expect(world.get(thing, Position).y).toBeLessThan(-3)
})

test('a pooled body starts afresh, and a child does not shove its parent', async () => {
  const { world, api } = await open(WEIGHTLESS)
  const Barrel = prefab('Barrel', Body, Collider, child(Collider, LocalPosition({ x: 0.4 })))
  const barrels = world.pool(pool('barrels', Barrel, { size: 1, overflow: 'recycle' }))
  api.applyForce(barrels.spawn(Velocity({ x: 5 })), { x: 100 })
  const barrel = barrels.spawn(Position({ y: 9 }))
  world.step(30)
  expect(world.get(barrel, Position)).toEqual({ x: 0, y: 9, z: 0 })
  expect(api.overlap(ball(50), { x: 0 })).toEqual([barrel, ...world.children(barrel)].sort())
  expect(api.raycast({ origin: { y: 9 }, direction: { x: 1 } }, { ignore: barrel })).toBeUndefined()
})

test('ropes, springs, limits and motors hold, and a joint goes with its body', async () => {
  const { world } = await open()
  const roped = crate(world, { y: -1 }, Joint({ type: 'rope', length: 3 }))
  const sprung = crate(
    world,
    { x: 5, y: -1 },
    Joint({ type: 'spring', toAnchor: [5, 0, 0], stiffness: 20, damping: 5 }),
  )
  const slider = crate(world, { x: 10 }, Joint({ type: 'prismatic', axis: [0, 1, 0], min: -2, max: 1 }))
  const wheel = crate(world, { x: 15 }, Joint({ type: 'revolute', motor: 'speed', target: 2 }))
  const neck = crate(world, { x: 20 }, Joint({ type: 'spherical', anchor: [-2, 0, 0], min: -0.3, max: 0.3 }))
  const post = block(world, [1, 1, 1], { x: 30 })
  const sign = crate(world, { x: 31 }, Rotation(math.rotation({ y: 1 })), Joint({ to: post }))
  world.step(240)
  const heights = [roped, sprung, slider, neck, sign].map((each) => world.get(each, Position).y)
  expect(heights).toEqual([-3, -1 - 9.81 / 20, -2, -2 * Math.sin(0.3), 0].map((y) => expect.closeTo(y, 1)))
  expect(world.get(sign, Rotation).y).toBeCloseTo(Math.sin(0.5), 2)
  expect(world.get(wheel, AngularVelocity).z).toBeCloseTo(2, 2)
  world.set(wheel, Joint, { target: -1 })
  world.despawn(post)
  world.remove(roped, Joint)
  world.step(60)
  expect(world.get(wheel, AngularVelocity).z).toBeCloseTo(-1, 2)
  for (const freed of [roped, sign]) expect(world.get(freed, Velocity).y).toBeLessThan(-9)
})

test('a speed that Rapier would cut is refused when it is written, but an impulse may reach the limit', async () => {
  const { world, api } = await open({ gravity: { y: 0 } })
  const body = crate(world, {})
  api.applyImpulse(body, { x: 700, y: 700 })
  world.set(body, AngularVelocity, { z: 1 })
  world.step()
  const { x, y } = world.get(body, Velocity)
  world.set(body, Velocity, { x: -y, y: x })
  world.step()
  world.set(body, Velocity, { x: 900 })
  expect(() => world.step()).toThrow(/Velocity of entity 1 is above the 400 m\/s/)
  world.set(body, Velocity, { x: 6, y: 0 })
  world.step()
  expect(world.get(body, Velocity).x).toBeCloseTo(6)
})

test.each([
  [Position({ x: Number.NaN }), /Position.x of entity 1 "bad" must be a finite/],
  [Velocity({ x: 500 }), /"bad" is above the 400/],
  [Rotation({ w: 0 }), /"bad" is all zeros/],
  [Body({ mass: -1 }), /Body.mass of entity 1 "bad"/],
  [Collider({ shape: ball(-1) }), /"bad": the ball's radius/],
  [Collider({ shape: box(1, Number.NaN) }), /"bad": the box's height/],
  [Collider({ shape: capsule(1, 1) }), /"bad": the capsule's height/],
  [Collider({ shape: hull([0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]) }), /"bad": .* one plane/],
  [Collider({ shape: mesh([0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 1, 3]) }), /"bad": the mesh's index 2/],
  [Collider({ shape: mesh([0, 0, 0, 1, 0, 0, 2, 0, 0], [0, 1, 2]) }), /"bad": none of/],
  [
    Collider({
      shape: heightfield(
        [
          [0, 0],
          [0, 0],
        ],
        { width: 1, depth: 1 },
      ),
    }),
    /"bad": a heightfield has no inside/,
  ],
  [Collider({ shape: compound(compound(ball(1))) }), /"bad": a compound cannot hold/],
  [Collider({ layers: 'defualt' }), /"bad": there is no layer "defualt". Did you mean "default"/],
  [Joint({ axis: [0, 0, 0] }), /"bad": "axis" is zero/],
])('bad part %# is refused by name, and nothing is spawned', async (part, message) => {
  const { world } = await open()
  expect(() => world.spawn(named('bad'), Body, Collider, part)).toThrow(message)
  world.step()
  expect(world.entityCount).toBe(0)
})

test('a NaN that is written later is refused by name, and the world goes on once it is mended', async () => {
  const { world } = await open()
  const victim = crate(world, {}, named('victim'))
  world.set(victim, Velocity, { x: Number.NaN })
  expect(() => world.step()).toThrow(/Velocity.x of entity 1 "victim"/)
  world.set(victim, Velocity, { x: 1 })
  world.step(60)
  expect(world.get(victim, Position).x).toBeCloseTo(1, 3)
  expect(() => physics({ gravty: { y: 1 } } as never)).toThrow(/Did you mean "gravity"/)
})
