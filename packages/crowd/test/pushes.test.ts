import { checkReplay, Position, scenario, system } from '@murmura/ecs-core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Crowd, crowd, Focus, floorPlan, orca, rectangle, speedModel, steering, Walker, WalkTo } from '../src/index.ts'
import { at, crowdWorld, distance, runUntil, stateOf } from './support.ts'

const MODELS = [orca('PushedOrca'), speedModel('PushedSpeed'), steering('PushedSteering')]
const Cell = floorPlan('PushCell', {
  outline: rectangle([-20, -20], [20, 20]),
  walls: [
    [
      [2, -20],
      [2, 20],
    ],
  ],
})

describe('a push', () => {
  test.each([20, 60, 100])('carries as far as its speed times the fade at %i ticks a second', async (tickRate) => {
    const world = await crowdWorld({}, { tickRate })
    const people = world.use(Crowd)
    const e = world.spawn(Walker, at(0, 0))
    world.step(tickRate)
    people.push(e, { x: 6 })
    people.push(e, { z: -8 })
    expect(people.isPushed(e)).toBe(true)
    world.step(tickRate * 4)
    expect(people.isPushed(e)).toBe(false)
    expect(distance(world, e, 1.5, -2)).toBeLessThan(0.03)
  })

  test.each(MODELS)('takes a walker of $type through no wall, at any speed and angle', async (model) => {
    const world = await crowdWorld({ ground: Cell })
    const throws = fc.tuple(fc.integer({ min: 5, max: 1000 }), fc.integer({ min: -15, max: 15 }))
    fc.assert(
      fc.property(throws, ([x, z]) => {
        const e = world.spawn(Walker({ model }), at(1, 0))
        world.use(Crowd).push(e, { x, z })
        for (let tick = 0; tick < 40; tick++) {
          world.step()
          expect(world.get(e, Position).x).toBeLessThan(1.8)
        }
        expect(world.get(e, Position).x).toBeGreaterThan(1.5)
        if (x < 100) expect(Math.abs(world.get(e, Position).z)).toBeGreaterThan(Math.abs(z) * 0.2 - 0.01)
        world.despawn(e)
      }),
      { seed: 2, numRuns: 20 },
    )
  })

  test.each(MODELS)('is passed down a row of sleeping walkers of $type, who keep their order', async (model) => {
    const world = await crowdWorld()
    const row = [0, 1, 2, 3].map((index) => world.spawn(Walker({ model }), at(index * 0.7, 0)))
    const aside = world.spawn(Walker({ model }), at(1, 5))
    world.step(60)
    world.use(Crowd).push(row[0], { x: 20 })
    world.step(30)
    const places = row.map((e) => world.get(e, Position).x)
    for (const [index, x] of places.entries())
      expect(x).toBeGreaterThan(Math.max(index * 0.7 + 0.5, places[index - 1] ?? 0))
    expect(places[0]).toBeLessThan(3)
    expect(distance(world, aside, 1, 5)).toBe(0)
  })

  test('moves a small body further than a large one, and a fixture not at all', async () => {
    const carried = async (victim: object) => {
      const world = await crowdWorld()
      const [first, second] = [world.spawn(Walker, at(0, 0)), world.spawn(Walker(victim), at(1.5, 0))]
      world.use(Crowd).push(first, { x: 20 })
      world.step(60)
      expect(world.get(first, Position).x).toBeLessThan(world.get(second, Position).x)
      return world.get(second, Position).x - 1.5
    }
    expect(await carried({ radius: 0.25 })).toBeGreaterThan(3 * (await carried({ radius: 1 })))
    expect(await carried({ speed: 0 })).toBe(0)
  })

  test('only delays one who has an order, and one who has arrived goes back', async () => {
    const world = await crowdWorld()
    const e = world.spawn(at(0, 0), WalkTo({ x: 5 }))
    world.step(10)
    world.use(Crowd).push(e, { x: -12 })
    world.step(15)
    expect(world.get(e, Position).x).toBeLessThan(-1.5)
    runUntil(world, 10, () => stateOf(world, e) === 'arrived')
    world.use(Crowd).push(e, { z: 12 })
    world.step(200)
    expect(distance(world, e, 5, 0)).toBeLessThan(0.3)
  })

  test('names what is wrong with it', async () => {
    const world = await crowdWorld()
    const people = world.use(Crowd)
    const e = world.spawn(Walker)
    expect(() => people.push(world.spawn(Position), { x: 1 })).toThrow(/is not a Walker/)
    expect(() => people.push(e, { x: Number.NaN })).toThrow(/"x"/)
    expect(() => people.push(e, [1, 2] as never)).toThrow(/such as \{ x: 5, z: 0 \}/)
    expect(() => people.blast({}, { radius: 0, speed: 1 })).toThrow(/"radius"/)
    expect(people.isPushed(e)).toBe(false)
  })
})

test('a blast throws the near further than the far, and spares those behind a wall or out of reach', async () => {
  const world = await crowdWorld({ ground: Cell })
  const [near, far, hidden, beyond] = [at(0, 1), at(0, -4), at(3, 0), at(-6, 0)].map((place) =>
    world.spawn(Walker, place),
  )
  expect(world.use(Crowd).blast({ x: 0, z: 0 }, { radius: 5, speed: 10 })).toEqual([near, far])
  world.step(90)
  expect(distance(world, near, 0, 3)).toBeLessThan(0.03)
  expect(distance(world, far, 0, -4.5)).toBeLessThan(0.03)
  expect(distance(world, hidden, 3, 0) + distance(world, beyond, -6, 0)).toBe(0)
})

test('pushes, sleep and detail restore and replay together, on any number of threads', async () => {
  const shell = system(
    'shell',
    (world) => () => {
      const centre = { x: world.random().range(-60, 60), z: world.random().range(-10, 10) }
      world.use(Crowd).blast(centre, { radius: 4, speed: 15 })
    },
    { every: 23 },
  )
  const shelled = scenario('shelled', {
    world: { capacity: 3000, tickRate: 30, plugins: [crowd()], systems: [shell] },
    setup(world) {
      world.spawn(Focus({ radius: 10 }), at(-30, 0), WalkTo({ x: 30 }))
      for (const [index, model] of MODELS.entries()) {
        const area = rectangle([index * 40 - 60, -10], [index * 40 - 20, 10])
        world.use(Crowd).scatter(area, 700, Walker({ model }))
        world.use(Crowd).scatter(area, 10, Walker({ model }), WalkTo({ x: 70 }))
      }
    },
  })
  await checkReplay(shelled, { ticks: 90 })
})
