import { GroundHeight, loadWorld, math, Position, Rotation, saveWorld, system, Velocity } from '@murmura/ecs-core'
import { circle } from '@murmura/trajectory'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  Ballistic,
  BulletGraze,
  BulletHit,
  BulletImpact,
  Bullets,
  bullet,
  emitter,
  Hurtbox,
  Upright,
} from '../src/index.ts'
import { at, record, start } from './support.ts'

const Arrow = bullet('arrow', { speed: 30, gravity: 9.81, radius: 0.02, faceTravel: true })
const Shell = bullet('mortar shell', { speed: 30, gravity: 9.81, radius: 0.02, lob: true })
const Bolt = bullet('bolt', { speed: 30, gravity: 0, radius: 0.02 })
const field = (options = {}) => start(options, { plane: 'xz' })
const hills = { at: (x, z) => 2 * Math.sin(x / 9) * Math.cos(z / 11) }
const near = (x, y, z) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1), z: expect.closeTo(z, 1) })
const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100)

describe('a bullet with gravity', () => {
  it.each([20, 60])('flies the exact parabola at %i ticks a second, and lands on level ground', async (tickRate) => {
    const world = await field({ tickRate })
    const impacts = record(world, BulletImpact)
    const shot = world.use(Bullets).fire(Arrow, { from: {}, direction: 90, elevation: 30 })
    world.step(tickRate)
    expect(world.get(shot, Position)).toEqual(at(0, 15 - 9.81 / 2, 15 * Math.sqrt(3)))
    world.step(tickRate * 3)
    expect(impacts).toMatchObject([{ ...near(0, 0, (900 * Math.sqrt(0.75)) / 9.81), target: undefined, normalY: 1 }])
    expect(world.alive(shot)).toBe(false)
  })

  it('lands on a small moving target, on either arc, on either plane, however it is fired', async () => {
    const place = fc.record({ x: between(-40, 40), y: between(0, 9), z: between(-30, 30) })
    const pace = fc.record({ x: between(-3, 3), y: between(0, 1), z: between(-3, 3) })
    const guns = [Arrow, Shell, Bolt].map((kind, index) => [
      kind,
      emitter(`gun ${index}`, { bullet: kind, aim: 'target', delay: 0.105 }),
    ])
    await fc.assert(
      fc.asyncProperty(
        place,
        pace,
        fc.constantFrom(...guns),
        fc.constantFrom('xz', 'xy'),
        async (position, velocity, [kind, Gun], plane) => {
          fc.pre(Math.abs(position.x) > 3)
          const world = await start({ capacity: 9 }, { plane })
          const hits = record(world, BulletHit)
          const from = world.spawn(Position({ y: 1 }), Gun)
          const target = world.spawn(
            Position(position),
            Velocity(velocity),
            Hurtbox({ radius: 0.05 }),
            Upright({ height: 0.1 }),
          )
          world.use(Bullets).fire(kind, { from, target })
          world.step(480)
          world.dispose()
          expect(hits.map((hit) => hit.target)).toEqual([target, target])
        },
      ),
      { seed: 1, numRuns: 40 },
    )
  })

  it('goes as far as it can towards a place that is out of range', async () => {
    const world = await field()
    const impacts = record(world, BulletImpact)
    for (const x of [-50, -500]) world.use(Bullets).fire(Arrow, { from: {}, target: { x } })
    world.step(300)
    expect(impacts).toMatchObject([near(-50, 0, 0), near(-900 / 9.81, 0, 0)])
  })

  it('stops at a ridge, with its normal, and leads a walker over hills', async () => {
    const walk = system('walk', (world) => () => {
      const { x, z } = world.get(walker, Position)
      world.set(walker, Position, { y: hills.at(x, z) })
    })
    const world = await field({ systems: [walk] })
    world.provide(GroundHeight, hills)
    const [hits, impacts] = [record(world, BulletHit), record(world, BulletImpact)]
    const walker = world.spawn(
      Position({ x: 30, y: hills.at(30, 0) }),
      Velocity({ x: 2 }),
      Hurtbox({ radius: 0.1 }),
      Upright({ height: 0.4 }),
    )
    for (const kind of [Bolt, Shell]) world.use(Bullets).fire(kind, { from: { y: 1 }, target: walker })
    world.step(480)
    expect(hits).toMatchObject([{ target: walker }])
    const [{ x, y, z, normalX, normalY }] = impacts
    expect([y - hills.at(x, z), -normalX / normalY]).toEqual([
      expect.closeTo(0, 2),
      expect.closeTo((2 / 9) * Math.cos(x / 9), 2),
    ])
  })

  it('homes in three dimensions, even from dead ahead', async () => {
    const world = await field()
    const hits = record(world, BulletHit)
    const Seeker = bullet('sky seeker', { speed: 10, gravity: 0, homing: { turnRate: 180 } })
    world.spawn(Position({ x: -20, y: 30 }), Upright)
    for (const y of [1, 30.9]) world.use(Bullets).fire(Seeker, { from: { y } })
    world.step(400)
    expect(hits).toHaveLength(2)
  })

  it('is saved and loaded in flight', async () => {
    const Bow = emitter('bow', { bullet: [Arrow, Shell], aim: 'target', rate: 7, count: 2, scatter: 3, arc: 2 })
    const [world, other] = [await field(), await field({ threads: 2 })]
    world.spawn(Upright, Hurtbox({ team: 'red' }), Bow)
    world.spawn(Upright, Position({ x: 30 }), Velocity({ z: 1 }))
    world.step(100)
    loadWorld(other, saveWorld(world))
    for (const each of [world, other]) each.step(200)
    expect(world.query(Ballistic).count).toBeGreaterThan(20)
    expect(other.hash()).toBe(world.hash())
    other.dispose()
  })

  it('refuses options that would do nothing', async () => {
    const Flat = bullet('flat', { speed: 1 })
    expect(() => bullet('a', { gravity: 9 })).toThrow('give it a "speed"')
    expect(() => bullet('a', { speed: 1, gravity: -9 })).toThrow('"gravity" must be')
    expect(() => bullet('a', { speed: 1, lob: true })).toThrow('"lob" needs a "gravity"')
    expect(() => emitter('a', { bullet: [Arrow, Flat], elevation: 9 })).toThrow(
      /"elevation" is for bullets with "gravity". Give "flat/,
    )
  })
})

describe('an upright hurtbox', () => {
  it('is met where a fine walk along the sweep first finds it', async () => {
    const point = fc.record({ x: between(-2, 2), y: between(8, 14), z: between(-2, 2) })
    const world = await field()
    world.spawn(Position({ y: 11 }), Hurtbox({ radius: 1 }), Upright({ base: -1, height: 2 }))
    const excess = ({ x, y, z }) => Math.max(Math.hypot(x, z) - 1.02, Math.abs(y - 11) - 1.02)
    fc.assert(
      fc.property(point, point, (from, to) => {
        const along = (share) =>
          Object.fromEntries([...'xyz'].map((axis) => [axis, from[axis] + (to[axis] - from[axis]) * share]))
        const path = Array.from({ length: 1001 }, (_, step) => along(step / 1000))
        fc.pre(Math.abs(Math.min(...path.map(excess))) > 0.01)
        world.spawn(
          Bolt,
          Position(from),
          Velocity({ x: (to.x - from.x) * 60, y: (to.y - from.y) * 60, z: (to.z - from.z) * 60 }),
        )
        world.step()
        const first = path.find((each) => excess(each) <= 0)
        expect(world.events(BulletHit).read()).toMatchObject(first ? [near(first.x, first.y, first.z)] : [])
        world.use(Bullets).clear()
      }),
      { seed: 2, numRuns: 300 },
    )
  })

  it('is grazed and pierced once from above, and passed over by a flat bullet', async () => {
    const world = await field()
    const [hits, grazes] = [record(world, BulletHit), record(world, BulletGraze)]
    world.spawn(Hurtbox({ graze: 1 }), Upright({ height: 2 }))
    const Spear = bullet('spear', { speed: 0, gravity: 9, pierce: 3 })
    for (const x of [0, 1]) world.spawn(Spear, Position({ x, y: 5 }))
    world.spawn(bullet('high', { speed: 9 }), Position({ x: -5, y: 4 }))
    world.step(120)
    expect(hits).toMatchObject([near(0, 2.1, 0)])
    expect(grazes).toMatchObject([near(0, 3.1, 0), near(1, 3.1, 0)])
  })
})

describe('a bullet that faces its travel', () => {
  const alike = (left, right) => Math.abs([...'xyzw'].reduce((sum, part) => sum + left[part] * right[part], 0))

  it.each([0, 90, 200, 270])('points its forward along an arc at %i degrees', async (direction) => {
    const world = await field()
    const shot = world.use(Bullets).fire(Arrow, { from: {}, direction, elevation: 60 })
    for (const ticks of [1, 250]) {
      world.step(ticks)
      expect(alike(world.get(shot, Rotation), math.rotation({ forward: world.get(shot, Velocity) }))).toBeCloseTo(1, 5)
    }
  })

  it('points its x axis along a path on the xy plane', async () => {
    const world = await start()
    const shot = world
      .use(Bullets)
      .fire(bullet('leaf', { path: circle({ radius: 2, angularSpeed: 60 }), faceTravel: true }), { from: {} })
    world.step(100)
    const before = world.get(shot, Position)
    world.step()
    const { x, y } = world.get(shot, Position)
    expect(alike(world.get(shot, Rotation), math.rotation({ z: Math.atan2(y - before.y, x - before.x) }))).toBeCloseTo(
      1,
      3,
    )
  })
})
