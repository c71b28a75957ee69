import { Position, Rotation, system, Teleported, Velocity } from '@murmura/ecs-core'
import { describe, expect, test } from 'vitest'
import {
  Crowd,
  FleeFrom,
  Focus,
  flowField,
  flowMeter,
  orca,
  pedestrian,
  rectangle,
  speedModel,
  steering,
  Walker,
  WalkTo,
} from '../src/index.ts'
import { at, crowdWorld, distance, runUntil, stateOf, TwoDoors } from './support.ts'

const Wandering = steering('RestWandering', { wander: 1 })
const BODIES = {
  orca: Walker({ model: orca('RestOrca') }),
  speedModel: Walker({ model: speedModel('RestSpeed') }),
  pedestrian: pedestrian(),
  steering: Walker({ model: steering('RestSteering', { slowingRadius: 1 }) }),
}

describe('sleep', () => {
  test.each(Object.entries(BODIES))('comes to a group of %s that has gathered round a goal', async (_, body) => {
    const world = await crowdWorld()
    const people = world.use(Crowd)
    const ids = [...people.scatter(rectangle([-15, -5], [-5, 5]), 100, body, WalkTo({ x: 5 }))]
    runUntil(world, 120, () => ids.every((e) => people.isAsleep(e)))
    expect(ids.filter((e) => stateOf(world, e) !== 'arrived')).toEqual([])
  })

  test.each([
    ['an order', (world, e) => world.add(e, WalkTo({ x: 9 }))],
    ['a danger', (world, e) => world.add(e, FleeFrom({ x: -1 }))],
    ['another model', (world, e) => world.set(e, Walker, { model: Wandering })],
    ['a newcomer on top of it', (world) => world.spawn(Walker, at(0.1, 0))],
    ['a neighbour that grows', (world, _, other) => world.set(other, Walker, { radius: 1.5 })],
    ['a neighbour that is put on it', (world, _, other) => world.set(other, Position, { z: 0.1 })],
  ])('ends at once with %s', async (_, disturb) => {
    const world = await crowdWorld()
    const [e, other] = [world.spawn(Walker, at(0, 0)), world.spawn(Walker, at(0, 1.2))]
    world.step(30)
    expect(world.use(Crowd).isAsleep(e)).toBe(true)
    disturb(world, e, other)
    world.step()
    expect(distance(world, e, 0, 0)).toBeGreaterThan(0)
    expect(world.use(Crowd).isAsleep(e)).toBe(false)
  })

  test('ends for a steered walker that is given a velocity', async () => {
    const world = await crowdWorld()
    const e = world.spawn(BODIES.steering)
    world.step(30)
    world.set(e, Velocity, { x: 1 })
    world.step(30)
    expect(world.get(e, Position).x).toBeCloseTo(1, 3)
  })

  test('is no bar to making room, also across a seam, and leaves the far ones alone', async () => {
    const world = await crowdWorld({ wrap: { x: [0, 41] } })
    const [sleeper, far] = [world.spawn(Walker, at(0.1, 0.05)), world.spawn(Walker, at(20, 0))]
    world.step(30)
    world.spawn(Walker({ speed: 0, radius: 0.6 }), at(40.9, 0))
    world.step(30)
    expect(distance(world, sleeper, -0.1, 0)).toBeGreaterThan(0.84)
    expect(world.use(Crowd).isAsleep(far)).toBe(true)
  })

  test('hides nobody from one who passes through', async () => {
    const world = await crowdWorld()
    const ids = world.use(Crowd).scatter(rectangle([0, -5], [20, 5]), 150, Walker)
    world.step(30)
    const e = world.spawn(at(-3, 0), WalkTo({ x: 23 }))
    const { x, z } = world.store(Position)
    let nearest = Infinity
    runUntil(world, 60, () => {
      for (const other of ids) nearest = Math.min(nearest, distance(world, e, x[other], z[other]))
      return stateOf(world, e) === 'arrived'
    })
    expect(nearest).toBeGreaterThan(0.47)
    runUntil(world, 20, () => ids.every((other) => world.use(Crowd).isAsleep(other)))
  })
})

describe('far from every focus', () => {
  const East = flowField('RestEast', { goals: [rectangle([8, -6], [10, 6])] })
  const Line = flowMeter('RestLine', { from: [0, -6], to: [0, 6] })

  async function cross(body, focusAt: number | undefined) {
    const world = await crowdWorld({ ground: TwoDoors }, { tickRate: 60 })
    world.spawn(focusAt === undefined ? [] : [Focus({ radius: 20 }), at(focusAt, 0)])
    const ids = [
      ...world.use(Crowd).scatter(rectangle([-10, -6], [-4, 6]), 24, body, Rotation, WalkTo({ route: East })),
    ]
    const meter = world.spawn(Line)
    const { x, z } = world.store(Position)
    const seen = { longestStep: 0, nearestWall: Infinity }
    while (ids.some((e) => world.has(e, Walker)) && world.time < 60) {
      const before = ids.map((e) => [x[e], z[e]])
      world.step()
      for (const [index, e] of ids.entries()) {
        if (!world.has(e, Walker)) continue
        seen.longestStep = Math.max(seen.longestStep, distance(world, e, before[index][0], before[index][1]))
        const toMiddle = Math.hypot(x[e], Math.max(0, Math.abs(z[e]) - 3))
        seen.nearestWall = Math.min(seen.nearestWall, toMiddle - world.get(e, Walker).radius)
        if (stateOf(world, e) === 'arrived') world.despawn(e)
      }
    }
    const { forward, backward } = world.get(meter, Line)
    return { ...seen, seconds: world.time, crossed: Math.abs(forward - backward) }
  }

  test.each(Object.entries(BODIES))(
    'walkers of %s move smoothly, keep out of walls and take about as long',
    async (_, body) => {
      const [full, near, far] = [await cross(body, undefined), await cross(body, 0), await cross(body, 500)]
      expect(near).toEqual(full)
      expect(far).not.toEqual(full)
      expect(far.crossed).toBe(24)
      expect(far.longestStep).toBeLessThan(1.35 / 60)
      expect(far.nearestWall).toBeGreaterThan(-0.01)
      expect(Math.abs(far.seconds / full.seconds - 1)).toBeLessThan(0.2)
    },
  )

  test('a walker changes its mind only every sixteenth tick, and stops at its goal', async () => {
    const world = await crowdWorld({}, { tickRate: 60 })
    world.spawn(Focus, at(-900, 0))
    const e = world.spawn(at(1, 1), WalkTo({ x: 4, z: 2 }))
    const speeds = new Set()
    for (let tick = 0; tick < 160; tick++) {
      world.step()
      speeds.add(world.get(e, Velocity).x)
    }
    expect(speeds.size).toBeLessThanOrEqual(11)
    runUntil(world, 5, () => world.use(Crowd).isAsleep(e))
    expect(stateOf(world, e)).toBe('arrived')
    expect(distance(world, e, 4, 2)).toBeLessThan(0.25)
  })

  test('a walker that coasts over a seam is marked', async () => {
    const marks: number[] = []
    const watch = system('watch', (world) => () => void marks.push(world.query(Teleported).count), { phase: 'late' })
    const world = await crowdWorld({ wrap: { x: [0, 20] } }, { tickRate: 60, systems: [watch] })
    world.spawn(Focus, at(0, 900))
    const e = world.spawn(BODIES.steering, at(19.5, 0), Velocity({ x: 1 }))
    world.step(60)
    expect(marks.filter(Boolean)).toEqual([1])
    expect(world.get(e, Position).x).toBeCloseTo(0.5, 2)
  })

  test('a radius that is not a number is named', async () => {
    const world = await crowdWorld()
    world.spawn(Walker)
    world.store(Focus).radius[world.spawn(Focus)] = -1
    expect(() => world.step()).toThrow(/The Focus of .*"radius"/)
  })
})
