import { clip, track } from '@murmura/animation'
import { navigation, navMesh } from '@murmura/crowd'
import {
  activeCamera,
  Camera,
  CursorRequest,
  Hidden,
  Look,
  math,
  named,
  Position,
  prefab,
  Rotation,
  SoundRequest,
  Velocity,
  VibrationRequest,
} from '@murmura/ecs-core'
import { AngularVelocity, Body, box, Character, Collider, Frozen } from '@murmura/physics'
import { expect, test } from 'vitest'
import { Actor, actuator, controller, GameRequest, Globals, loadScene, property, scene, sensor } from '../src/index.ts'
import { about, Count, doing, setOf, start, whileKey, withPhysics } from './support.ts'

const facingLeft = Rotation(math.rotation({ y: Math.PI / 2 }))
const body = [Body({ mass: 2 }), Collider]
const floor = [Position({ y: -3.5 }), Collider({ shape: box(40, 1, 40) })]

test.each([
  ['local steps', actuator.motion({ location: { z: -1 } }), [facingLeft], 3, Position, { x: -3, z: 0 }],
  ['world steps', actuator.motion({ location: { z: -1 }, local: false }), [facingLeft], 3, Position, { x: 0, z: -3 }],
  ['turns', actuator.motion({ rotation: { y: 0.1 } }), [], 10, Rotation, math.rotation({ y: 1 })],
  ['force', actuator.motion({ force: { x: 4 } }), body, 60, Velocity, { x: 2 }],
  ['a velocity ramp', actuator.motion({ linearVelocity: { x: 10 }, damping: 5 }), body, 2, Velocity, { x: 4 }],
  ['added velocity', actuator.motion({ linearVelocity: { x: 1 }, add: true }), body, 3, Velocity, { x: 3 }],
  ['servo', actuator.servo({ velocity: { x: 3 } }), body, 240, Velocity, { x: 3 }],
  ['angular servo', actuator.servo({ velocity: { y: 2 }, angular: true }), body, 240, AngularVelocity, { y: 2 }],
  ['a limited servo', actuator.servo({ velocity: { x: 9 }, max: { x: 2 } }), body, 60, Velocity, { x: 1 }],
  ['track to', actuator.trackTo('goal'), [], 1, Rotation, math.rotation({ y: -Math.PI / 2 })],
  ['seek', actuator.steering('goal', { distance: 2.01, velocity: 6 }), [Position], 200, Position, { x: 8 }],
  ['flee', actuator.steering('goal', { behaviour: 'flee', distance: 20 }), body, 2, Velocity, { x: -3 }],
  ['camera', actuator.camera('goal', { height: 3, min: 5, max: 5, damping: 0 }), [], 400, Position, { x: 6, y: 3 }],
  [
    'location constraint',
    actuator.locationConstraint({ axis: 'x', min: 4, damping: 1, time: { ticks: 2 } }),
    [],
    9,
    Position,
    { x: 3 },
  ],
  ['distance constraint', actuator.distanceConstraint({ range: 9, distance: 1 }), [], 2, Position, { y: -2 }],
  [
    'orientation constraint',
    actuator.orientationConstraint({ reference: { x: 1 }, max: 1 }),
    [],
    2,
    Rotation,
    math.rotation({ z: 1 - Math.PI / 2 }),
  ],
  ['force field', actuator.forceField({ distance: 4, force: 2 }), body, 1, Velocity, { y: 0.5 }],
  ['set mass', actuator.dynamics('setMass', { mass: 7 }), body, 1, Body, { mass: 7 }],
  ['suspend dynamics', actuator.dynamics('suspendDynamics'), [body, Velocity({ x: 1 })], 30, Position, { x: 0 }],
  ['assign', actuator.property(Count, { assign: 'count * 2 + 7 / 2' }), [Count({ value: 5 })], 3, Count, { value: 13 }],
  ['add', actuator.property(Count, { add: 2.5 }), [], 3, Count, { value: 2 }],
  ['toggle', actuator.property(Count, 'toggle'), [Count({ value: 5 })], 1, Count, { value: 0 }],
  ['copy', actuator.property(Count, { copy: Count, from: 'goal' }), [], 1, Count, { value: 42 }],
  ['add component', actuator.add(Count({ value: 3 })), [], 1, Count, { value: 3 }],
])('%s', async (_, brick, parts, ticks, component, wanted) => {
  const { world, after } = await start(withPhysics())
  world.spawn(floor)
  world.spawn(named('goal'), Position({ x: 10 }), Count({ value: 42 }))
  expect(after(ticks, world.spawn(doing(brick), parts), component)).toMatchObject(about(wanted))
})

test('a character walks and jumps while the key is down, and then stands', async () => {
  const { world, after } = await start(withPhysics(-10))
  world.spawn(floor)
  const e = world.spawn(
    Character,
    Position({ y: -2 }),
    whileKey(actuator.character({ location: { x: 0.1 }, jump: true })),
  )
  world.step(30)
  world.input.press('KeyA')
  expect(after(20, e).y).toBeGreaterThan(-1.5)
  world.input.release('KeyA')
  expect(after(90, e).x).toBeCloseTo(2, 1)
})

test('path steering goes round a wall', async () => {
  const { world, after } = await start(withPhysics(), navigation())
  world.spawn(Position({ y: -0.5 }), Collider({ shape: box(14, 1, 14) }))
  world.spawn(Position({ y: 1 }), Collider({ shape: box(1, 2, 6) }))
  world.spawn(named('goal'), Position({ x: 4 }))
  const e = world.spawn(
    Position({ x: -4 }),
    doing(
      actuator.steering('goal', {
        behaviour: 'path',
        navMesh: navMesh('Yard', { from: 'colliders' }),
        updatePeriod: 1,
      }),
    ),
  )
  expect(Math.abs(after(100, e).z)).toBeGreaterThan(2.5)
  expect(after(200, e).x).toBeGreaterThan(2.9)
})

test.each([
  [{ uniform: [1, 6] }, 3.5],
  [{ chance: 0.3 }, 0.3],
  [{ normal: [5, 1] }, 5],
  [{ poisson: 2 }, 2],
  [{ exponential: 1 }, 1],
  [{ constant: 4 }, 4],
])('random %j', async (options, mean) => {
  const { world } = await start()
  const Draw = property('draw', 'float')
  const ids = world.spawnMany(300, doing(actuator.random(Draw, options)))
  world.step()
  expect(Math.abs(ids.reduce((sum, e) => sum + world.get(e, Draw).value, 0) / 300 - mean)).toBeLessThan(0.25)
})

test('objects are added, live their time, are parented, hidden, reshaped and ended', async () => {
  const { world, bricks } = await start(withPhysics())
  const add = actuator.addObject(prefab('Dart', Position), {
    lifetime: { ticks: 2 },
    linearVelocity: { z: -1 },
    local: true,
  })
  const hand = world.spawn(named('hand'), Position({ x: 1 }))
  const e = world.spawn(
    body,
    Position({ y: 2 }),
    facingLeft,
    Actor,
    doing(
      add,
      actuator.parent('hand'),
      actuator.visibility(false),
      actuator.replaceMesh({ look: 'cone' }),
      actuator.remove(Actor),
    ),
  )
  world.step()
  const dart = bricks.read(e, add)
  expect([world.get(dart, Position).y, world.get(dart, Velocity).x]).toEqual([2, expect.closeTo(-1)])
  expect([
    world.parent(e),
    world.get(e, Look).shape,
    ...[Frozen, Hidden, Actor].map((tag) => world.has(e, tag)),
  ]).toEqual([hand, 'cone', true, true, false])
  world.add(e, doing(actuator.parent(undefined)))
  world.add(hand, doing(actuator.endObject()))
  world.step()
  expect([world.alive(dart), world.alive(hand), world.has(e, Frozen)]).toEqual([true, false, false])
  world.step()
  expect(world.alive(dart)).toBe(false)
})

const Slide = clip(
  'Slide',
  track(Position, [
    [0, { x: 0 }],
    [4 / 60, { x: 4 }],
  ]),
)

test.each([
  ['play', '123444123'],
  ['pingPong', '123444321'],
  ['flipper', '121000123'],
  ['loopStop', '122222301'],
  ['loopEnd', '123444123'],
  ['property', '444444444'],
])('action: %s', async (mode, wanted) => {
  const { world, trace } = await start()
  const e = world.spawn(Count({ value: 1 }), whileKey(actuator.action(Slide, { mode, property: Count })))
  expect(
    trace(
      () => Math.round(world.get(e, Position).x),
      ...[...'110000111'].map((held) => () => world.input.hold('KeyA', held === '1')),
    ),
  ).toBe(wanted)
})

test('sound, vibration, cursor and quit reach the host, and level follows the pulses', async () => {
  const { world, trace } = await start()
  const heard = []
  for (const type of [SoundRequest, VibrationRequest, CursorRequest, GameRequest])
    world.events(type).listen((values) => heard.push(values.action ?? values.mode ?? values.seconds))
  const e = world.spawn(
    whileKey(
      actuator.sound('hum', { mode: 'loopEnd' }),
      actuator.vibration(),
      actuator.cursor('hidden'),
      actuator.game('quit'),
      actuator.property(Count, 'level'),
    ),
  )
  expect(
    trace(
      () => world.get(e, Count).value,
      () => world.input.press('KeyA'),
      undefined,
      () => world.input.release('KeyA'),
    ),
  ).toBe('110')
  expect(heard).toEqual(['loop', 0.5, 'hidden', 'quit', 'finish'])
})

test('mouse look skips its first pulse and stops at its limit', async () => {
  const { world } = await start()
  const e = world.spawn(setOf([controller.and(sensor.mouse('movement'), actuator.mouseLook({ x: { min: -0.5 } }))]))
  const angles = [1, 2, 3, 4].map(() => {
    world.input.nudgePointer(0.1, 0)
    world.step()
    return 2 * Math.asin(world.get(e, Rotation).y)
  })
  expect(angles).toEqual([0, -0.2, -0.4, -0.5].map((angle) => expect.closeTo(angle)))
})

test('scenes, cameras, collections and globals', async () => {
  const { world, after } = await start()
  const mover = doing(actuator.motion({ location: { x: 1 } }))
  const Second = scene('Second', (world) => [
    world.spawn(Camera),
    world.spawn(Camera, named('eye'), doing(actuator.setCamera())),
    world.spawn(Actor, named('mover'), mover),
  ])
  const next = doing(actuator.scene(Second), actuator.game('save'))
  world.resource(Globals).values.score = 1
  loadScene(
    world,
    scene('First', (world) => world.spawn(next)),
  )
  world.step(2)
  expect(activeCamera(world)).toBe(world.find('eye'))
  world.resource(Globals).values.score = 2
  world.spawn(doing(actuator.collection(Actor), actuator.game('load')))
  expect([
    after(9, world.find('mover')).x,
    world.has(world.find('mover'), Hidden),
    world.resource(Globals).values,
  ]).toEqual([2, true, { score: 1 }])
  world.spawn(doing(actuator.game('restart')))
  world.step()
  expect(world.entityCount).toBe(1)
})
