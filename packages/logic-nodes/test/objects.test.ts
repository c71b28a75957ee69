import { clip, track } from '@murmura/animation'
import { navigation, navMesh } from '@murmura/crowd'
import {
  child,
  Hidden,
  math,
  named,
  Position,
  pool,
  prefab,
  Rotation,
  Scale,
  tag,
  Velocity,
  type World,
} from '@murmura/ecs-core'
import { curvePoints, nodes } from '@murmura/logic-nodes'
import { AngularVelocity, Body, box, Character, Collider, physics } from '@murmura/physics'
import { describe, expect, test } from 'vitest'
import { beats, near, rig, script, valuesOf, WAITING } from './rig.ts'

const QUARTER = Math.PI / 2
const turned = Rotation(math.rotation({ y: QUARTER }))
const floor = (world: World) => world.spawn(named('floor'), Collider({ shape: box(20, 1, 20) }), Position({ y: -0.5 }))

describe('transformations', () => {
  test('applyMovement and applyRotation take one step, in local or world axes', async () => {
    const values = await valuesOf(
      (object) => {
        nodes.applyMovement({ object, vector: { z: -1 } })
        nodes.applyMovement({ object, vector: { z: -2 }, local: false })
        nodes.applyRotation({ object, vector: { x: QUARTER } })
        const up = nodes.getAxisVector({ object })
        nodes.applyRotation({ object, vector: { x: QUARTER }, local: false })
        return [
          nodes.getPosition({ object }),
          up,
          nodes.getAxisVector({ object }),
          nodes.getPosition({ object: 'hat' }),
        ]
      },
      { parts: [turned, child(named('hat'), Position({ z: -1 }))] },
    )
    expect(values).toEqual([near(-1, 0, -2), near(0, 1, 0), near(0, 0, 1), near(-1, 0, -1)])
  })

  test('alignAxisToVector turns toward a direction, or a point', async () => {
    const values = await valuesOf(
      (object) => {
        nodes.alignAxisToVector({ object, vector: { x: 1 }, factor: 0.5 })
        const half = nodes.getAxisVector({ object })
        nodes.alignAxisToVector({ object, axis: '+y', vector: { x: 5, z: 3 }, local: false })
        return [half, nodes.getAxisVector({ object, axis: '+y' })]
      },
      { parts: [Position({ x: 5 })] },
    )
    expect(values).toEqual([near(Math.SQRT1_2, 0, -Math.SQRT1_2), near(0, 0, 1)])
  })

  test('moveTo stops within its distance, and as dynamic keeps the vertical velocity', async () => {
    const straight = await rig((object) => nodes.moveTo({ object, target: { y: 3.2 }, speed: 10 }))
    expect([straight.picture(5), straight.position()]).toEqual(['---xx', near(0, 3, 0)])
    const pushed = await rig((object) => nodes.moveTo({ object, target: { x: 9, y: 9 }, speed: 2, asDynamic: true }), {
      parts: [Velocity({ y: -3 })],
    })
    pushed.step()
    expect([pushed.world.get(pushed.owner, Velocity), pushed.position()]).toEqual([near(2, -3, 0), near(0, 0, 0)])
  })

  test('translate lands exactly, goes on from there, and restarts when an input changes', async () => {
    const { picture, position, step } = await rig((object) =>
      nodes.translate({
        object,
        vector: script(...Array(4).fill({ x: 2.5, y: 0, z: 0 }), { x: 0, y: 1, z: 0 }),
        speed: 10,
      }),
    )
    expect([picture(3), position()]).toEqual(['--x', { x: 2.5, y: 0, z: 0 }])
    expect([step(2), position()]).toEqual([[true], near(3.5, 1, 0)])
  })

  test('rotateTo snaps at speed 0, and otherwise closes a share of the angle', async () => {
    const turning = (speed: number) =>
      rig((object) => [
        nodes.rotateTo({ object, target: { x: -1, y: 7, z: -1 }, speed }),
        nodes.getRotation({ object }),
      ])
    expect((await turning(0)).step()).toEqual([true, near(0, Math.PI / 4, 0)])
    const slow = await turning(5)
    expect([slow.step(), slow.step(10)[0]]).toEqual([[false, near(0, Math.PI / 8, 0)], true])
  })
})

describe('paths', () => {
  const points = [{ x: 2 }, { x: 2, z: 2 }]
  const Ground = navMesh('Ground', { from: 'colliders' })
  const maze = () => ({
    plugins: [physics(), navigation()],
    parts: [Position({ x: -4 })],
    before: (world: World) => [floor(world), world.spawn(Collider({ shape: box(1, 6, 10) }))],
  })

  test('getCurvePoints adds the position and ignores the rotation', async () => {
    const before = (world: World) => world.spawn(named('curve'), Position({ y: 1 }), turned, curvePoints(points))
    expect(
      await valuesOf((owner) => [nodes.getCurvePoints({ curve: 'curve' }), nodes.getCurvePoints({ curve: owner })], {
        before,
      }),
    ).toEqual([[near(2, 1, 0), near(2, 1, 2)], null])
  })

  test('followPath is done once, facing the way that it went; a loop never is', async () => {
    const once = await rig((object) => [
      nodes.followPath({ object, points, speed: 10, turnSpeed: 0 }),
      nodes.getAxisVector({ object }),
    ])
    expect([once.picture(8), once.position(), once.step()[1]]).toEqual(['-----x--', near(2, 0, 2), near(0, 0, 1)])
    const looping = await rig((object) => nodes.followPath({ object, points, speed: 10, loop: true }))
    expect([looping.picture(8), looping.position()]).toEqual(['--------', near(2, 0, 0)])
  })

  test.each([
    [true, 2],
    [false, 0],
  ])('after a lapse with continue %s, followPath goes to z = %d', async (resumes, z) => {
    const { step, position } = await rig((object) =>
      nodes.followPath({ when: beats('xxxx-x'), object, points, speed: 10, continue: resumes }),
    )
    step(6)
    expect(position()).toEqual(near(2, 0, z))
  })

  test.each(['moveToWithNavmesh', 'followPath'])('%s goes round a wall, and plans again', async (type) => {
    const { step, position } = await rig((object) => {
      const goal = script(...Array(80).fill({ x: 4, y: 0, z: 0 }), { x: 4, y: 0, z: -3 })
      const options = { object, navMesh: Ground, speed: 3, reach: 0.3 }
      if (type === 'followPath')
        return nodes.followPath({ ...options, points: nodes.listFromItems({ a: goal }), loop: true })
      return nodes.moveToWithNavmesh({ ...options, destination: goal })
    }, maze())
    const trail = Array.from({ length: 80 }, () => ({ done: step()[0], ...position() }))
    expect(trail.filter(({ x, z }) => Math.abs(x) < 0.5 && Math.abs(z) < 5)).toEqual([])
    expect([trail[0].done, trail[79].done, Math.round(trail[79].x)]).toEqual([false, type !== 'followPath', 4])
    step(20)
    expect(Math.round(position().z)).toBe(-3)
  })
})

describe('objects', () => {
  const Spark = tag('Spark')

  test('names match in order of ids, with a star at either end', async () => {
    const before = (world: World) => ['red door', 'blue door'].map((name) => world.spawn(named(name)))
    const find = (name: any) => nodes.getName({ object: nodes.findObject({ name }) })
    const values = await valuesOf(
      () => [
        ...['*door', 'blue*', '*ue d*', script('blue door')].map(find),
        nodes.findObject({ name: 'door' }),
        nodes.findObject({ name: '' }),
      ],
      { before },
    )
    expect(values).toEqual(['red door', 'blue door', 'blue door', 'blue door', null, null])
  })

  test('addObject copies a pose, and a lifetime ends it', async () => {
    const Bolt = prefab('Bolt', Spark)
    const { world, step } = await rig(
      (at) => {
        const object = nodes.addObject({ when: nodes.onInit(), prefab: Bolt, at, lifetime: 0.2 })
        return [nodes.getPosition({ object }), nodes.getAxisVector({ object })]
      },
      { parts: [Position({ y: 4 }), turned] },
    )
    expect(step()).toEqual([near(0, 4, 0), near(-1, 0, 0)])
    expect([step(2), world.query(Spark).count]).toEqual([[WAITING, WAITING], 0])
  })

  test('spawnFromPool is not done once the pool is full', async () => {
    const Sparks = pool('Sparks', [Spark, Position], { size: 2, overflow: 'drop' })
    const { world, picture, position } = await rig(() => nodes.spawnFromPool({ pool: Sparks, position: { x: 3 } }).done)
    expect([picture(3), position(world.query(Spark).first())]).toEqual(['xx-', near(3, 0, 0)])
  })

  test('removeObject takes effect at the end of the tick', async () => {
    const { world, owner, step } = await rig((object) => [
      nodes.removeObject({ object }),
      nodes.getPosition({ object }),
    ])
    expect([step(), world.alive(owner)]).toEqual([[true, near(0, 0, 0)], false])
  })

  test('parents, children and visibility', async () => {
    const { world, step } = await rig(
      (object) => [
        nodes.setParent({ object: 'pet', parent: object }),
        nodes.setParent({ object, parent: 'pet' }),
        nodes.compare({ a: nodes.getParent({ object: 'pet' }), b: object }),
        nodes.listLength({ list: nodes.getChildren({ object }) }),
        nodes.getName({ object: nodes.getChild({ object, index: 1 }) }),
        nodes.getName({ object: nodes.getChild({ object, name: 'hat' }) }),
        nodes.setVisibility({ object, visible: false, recursive: true }),
        nodes.isVisible({ object: 'hat' }),
        nodes.removeParent({ object: 'pet' }),
        nodes.getParent({ object: 'pet' }),
      ],
      { parts: [child(named('hat'))], before: (world) => world.spawn(named('pet'), Position) },
    )
    expect(step()).toEqual([true, false, true, 2, 'pet', 'hat', true, false, true, null])
    expect(world.query(Hidden).count).toBe(3)
  })

  test('each pose can be set locally and read in the world', async () => {
    const [object, local] = ['hat', true]
    const values = await valuesOf(
      () => {
        nodes.setPosition({ object, local, value: { x: 1 } })
        nodes.setVelocity({ object, local, value: { x: 1 } })
        nodes.setAngularVelocity({ object, local, value: { z: 1 } })
        const motion = [
          nodes.getVelocity({ object }),
          nodes.getVelocity({ object, local }),
          nodes.getAngularVelocity({ object }),
        ]
        nodes.setRotation({ object, local, value: { y: -0.5 } })
        nodes.setScale({ object, local, value: { x: 3, y: 1, z: 1 } })
        return [
          nodes.getPosition({ object }),
          ...motion,
          nodes.getRotation({ object }),
          nodes.getScale({ object }),
          nodes.getScale({ object, local }),
        ]
      },
      { parts: [turned, Scale({ x: 2 }), child(named('hat'), Position)] },
    )
    expect(values).toEqual([
      near(0, 0, -2),
      near(0, 0, -1),
      near(1, 0, 0),
      near(1, 0, 0),
      near(0, QUARTER - 0.5, 0),
      near(6, 1, 1),
      near(3, 1, 1),
    ])
  })
})

describe('physics', () => {
  const afloat = () => ({ plugins: [physics({ gravity: { y: 0 } })], parts: [Body({ mass: 2 }), Collider, turned] })
  const falling = (...parts: any[]) => ({
    plugins: [physics()],
    parts: [Body, Collider, Position({ y: 1 }), parts],
    before: floor,
  })

  test('a force and a torque last for one step', async () => {
    const { world, owner, step } = await rig((object) => {
      nodes.applyForce({ when: nodes.onInit(), object, vector: { z: -20 } })
      nodes.applyTorque({ when: nodes.onInit(), object, vector: { y: 2 }, local: false })
    }, afloat())
    step(3)
    expect([world.get(owner, Velocity), world.get(owner, AngularVelocity)]).toEqual([near(-1, 0, 0), near(0, 1, 0)])
  })

  test('an impulse off centre adds spin', async () => {
    const { world, owner, step } = await rig(
      (object) => nodes.applyImpulse({ object, point: { x: 0.1 }, direction: { y: 2 } }),
      afloat(),
    )
    step()
    expect([world.get(owner, Velocity), world.get(owner, AngularVelocity)]).toEqual([near(0, 1, 0), near(0, 0, 1)])
  })

  test('collision reports the start of a contact, or all of it', async () => {
    const Lava = tag('Lava')
    const { picture, step } = await rig((object) => {
      const hit = nodes.collision({ object })
      return [
        hit,
        nodes.collision({ object, eachFrame: true }),
        nodes.collision({ object, having: Lava, eachFrame: true }),
        nodes.getName({ object: hit.object }),
        hit.normal,
        nodes.listLength({ list: hit.objects }),
        nodes.splitVector({ vector: hit.point }).x,
      ]
    }, falling())
    expect(picture(10)).toMatch(/^-+x-+$/)
    expect(step()).toEqual([false, true, false, 'floor', near(0, 1, 0), 1, expect.closeTo(0)])
  })

  test('gravity', async () => {
    const { step, position } = await rig(() => [nodes.setGravity({ gravity: { y: 9 } }), nodes.getGravity()], falling())
    expect(step(10)[1]).toEqual(near(0, 9, 0))
    expect(position().y).toBeGreaterThan(2)
  })

  test.each<[string, (object: any) => any, (y: number) => boolean]>([
    ['setDynamics', (object) => nodes.setDynamics({ object, on: false }), (y) => y > 0.9],
    [
      'setDynamics, on again',
      (object) => nodes.setDynamics({ object, on: beats('-x') }),
      (y) => Math.abs(y - 0.5) < 0.1,
    ],
    ['setPhysics', () => nodes.setPhysics({ object: 'floor', on: false }), (y) => y < -2],
    ['setCollisionLayers', (object) => nodes.setCollisionLayers({ object, collidesWith: 'none' }), (y) => y < -2],
    ['addJoint', (object) => nodes.addJoint({ when: nodes.onInit(), object, to: 'floor' }), (y) => y > 0.9],
  ])('%s changes where a falling ball ends', async (_, build, isRight) => {
    const { step, position } = await rig(build, falling())
    step(15)
    expect(position().y).toSatisfy(isRight)
  })

  test('a character walks and jumps', async () => {
    const { step, position } = await rig(
      (object) => {
        nodes.characterWalk({ object, velocity: { z: -1 } })
        nodes.characterJump({ when: beats('----------x-'), object })
        return nodes.characterStatus({ object })
      },
      { plugins: [physics()], parts: [Character, Position({ y: 1 }), turned], before: floor },
    )
    expect(step(10)).toEqual([true])
    expect(position().x).toBeCloseTo(-1, 0)
    expect(step(3)).toEqual([false])
    expect(position().y).toBeGreaterThan(1.5)
  })
})

describe('animation', () => {
  const Rise = clip(
    'Rise',
    track(Position, [
      [0, { y: 0 }],
      [0.4, { y: 4 }],
    ]),
  )

  test('playAnimation carries on after a lapse, and pulses once at its end', async () => {
    const { picture, position, step } = await rig((object) => {
      const play = nodes.playAnimation({ when: beats('xx-'), object, clip: Rise })
      return [play.started, play.running, play.finished, play.time]
    })
    expect([picture(7), picture(0, 1), picture(0, 2)]).toEqual(['x------', 'xxxx---', '----x--'])
    expect([position().y, step()[3]]).toEqual([4, 0.4])
  })

  test.each([
    [true, 'x----x--'],
    [false, 'x-------'],
  ])('with stopWhenDone %s, a met condition starts it %s', async (stopWhenDone, expected) => {
    expect((await rig((object) => nodes.playAnimation({ object, clip: Rise, stopWhenDone }).started)).picture(8)).toBe(
      expected,
    )
  })

  test('a Stop mode ends with its condition, and the speed can change', async () => {
    const { step, position } = await rig(
      (object) =>
        nodes.playAnimation({ when: beats('xx-'), object, clip: Rise, mode: 'loopStop', speed: script(1, 2) }).running,
    )
    expect([step(5), position().y]).toEqual([[false], expect.closeTo(3)])
  })

  test('a frozen clip must be stopped before it can play', async () => {
    const { step, position } = await rig((object) => {
      nodes.setAnimationFrame({ when: nodes.onInit(), object, clip: Rise, time: 0.3 })
      nodes.stopAnimation({ when: beats('---x-'), object })
      const status = nodes.animationStatus({ object })
      return [nodes.playAnimation({ object, clip: Rise }).started, status, status.notPlaying, status.clip, status.time]
    })
    expect([step(3), position().y]).toEqual([[false, true, false, 'Rise', 0.3], expect.closeTo(3)])
    expect([step(), position().y]).toEqual([[true, false, true, 'Rise', 0.3], expect.closeTo(1)])
  })
})
