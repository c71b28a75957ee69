import { Position, Velocity } from '@murmura/ecs-core'
import { describe, expect, it } from 'vitest'
import {
  Crowd,
  floorPlan,
  flowField,
  navMesh,
  pedestrian,
  rectangle,
  speedModel,
  steering,
  Walker,
  WalkerArrived,
  WalkTo,
  walkerExit,
  waypoints,
} from '../src/index.ts'
import { at, crowdWorld, distance, runUntil, stateOf } from './support.ts'

const allArrived = (world, ids) => () => [...ids].every((e) => stateOf(world, e) === 'arrived')
const corridor = (width: number) => floorPlan('Corridor', { outline: rectangle([-15, -width / 2], [15, width / 2]) })
const gap = (width: number) =>
  floorPlan('Gap', {
    outline: rectangle([-5, -3], [5, 3]),
    walls: [-1, 1].map((side) => [3, width / 2].map((z) => [0, side * z] as const)),
  })

function closestPair(world, ids) {
  const places = Array.from(ids, (e: number) => world.get(e, Position))
  return Math.min(...places.flatMap((a, index) => places.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.z - b.z))))
}

describe.each([
  ['orca', Walker],
  ['speedModel', Walker({ model: speedModel('Jammed') })],
  ['steering', Walker({ model: steering('Jostling', { separation: 1 }) })],
  ['pedestrian', pedestrian({ radius: 0.25 })],
])('%s', (name, walker) => {
  it.each([2, 3, 4, 12])('passes %i who meet exactly in the middle', async (count) => {
    const world = await crowdWorld()
    const ids = Array.from({ length: count }, (_, index) => {
      const [x, z] = [Math.cos, Math.sin].map((wave) => Math.round(5000 * wave((2 * Math.PI * index) / count)) / 1000)
      return world.spawn(walker, at(x, z), WalkTo({ x: -x, z: -z }))
    })
    let closest = Infinity
    runUntil(world, 60, () => {
      closest = Math.min(closest, closestPair(world, ids))
      return allArrived(world, ids)()
    })
    if (count === 2 && name !== 'steering') expect(closest).toBeGreaterThan(0.45)
  })

  it.each([0.55, 0.9, 1.3])('passes two files in a corridor of %f m, with no body in a wall', async (width) => {
    const world = await crowdWorld({ ground: corridor(width) })
    for (const side of [-1, 1]) {
      world.spawn(walkerExit(`End ${side}`, { area: rectangle([side * 12, -1], [side * 15, 1]) }))
      for (let place = 0; place < 8; place++) world.spawn(walker, at(side * (2 + place), 0), WalkTo({ x: -14 * side }))
    }
    let furthest = 0
    runUntil(world, 240, () => {
      for (const e of world.query(Walker).ids()) furthest = Math.max(furthest, Math.abs(world.get(e, Position).z))
      return world.query(Walker).count === 0
    })
    expect(furthest).toBeLessThan(width / 2 - 0.248)
  })

  it.each([
    [0.52, 'arrived'],
    [0.48, 'stuck'],
  ])('at a gap of %f m is %s', async (width, state) => {
    const world = await crowdWorld({ ground: gap(width) })
    const e = world.spawn(walker, at(-3, 0.05), WalkTo({ x: 3 }))
    world.step(30 * 40)
    expect(stateOf(world, e)).toBe(state)
  })

  it('gets past one who stands in a doorway, and who then goes back', async () => {
    const world = await crowdWorld({ ground: gap(0.8) })
    const standing = world.spawn(walker)
    const e = world.spawn(walker, at(-4, 0), WalkTo({ x: 4 }))
    runUntil(world, 120, allArrived(world, [e]))
    world.step(600)
    if (name !== 'steering') expect(distance(world, standing, 0, 0)).toBeLessThan(0.05)
  })

  it.each([
    ['a point', WalkTo({ x: 1, z: 2 })],
    ['the end of some waypoints', WalkTo({ route: waypoints('Shared', { points: [[1, 2]] }) })],
  ])('settles a group round %s', async (_, order) => {
    const world = await crowdWorld()
    let arrivals = 0
    world.events(WalkerArrived).listen(() => arrivals++)
    const ids = world.use(Crowd).scatter(rectangle([8, -8], [20, 8]), 40, walker, order)
    runUntil(world, 150, allArrived(world, ids))
    world.step(30 * 60)
    expect(arrivals).toBe(40)
    expect(
      [...ids].reduce((sum, e) => sum + Math.hypot(world.get(e, Velocity).x, world.get(e, Velocity).z), 0) / 40,
    ).toBeLessThan(0.03)
    expect(closestPair(world, ids)).toBeGreaterThan(0.47)
    expect(Math.max(...Array.from(ids, (e) => distance(world, e, 1, 2)))).toBeLessThan(name === 'steering' ? 6 : 4.5)
  })

  it.each([
    ['a point', navMesh('Rooms', { from: gap(0.8) }), WalkTo({ x: 1.5 })],
    ['a small area', gap(0.8), WalkTo({ route: flowField('Mat', { goals: [rectangle([1, -0.5], [2, 0.5])] }) })],
  ])('gathers a group at %s just behind a door', async (_, ground, order) => {
    const world = await crowdWorld({ ground })
    const ids = world.use(Crowd).scatter(rectangle([-5, -3], [0, 3]), 25, walker, order)
    runUntil(world, 400, allArrived(world, ids))
  })

  it('leaves a niche that is too narrow for it', async () => {
    const holes = [rectangle([-5, 0.2], [0, 3]), rectangle([-5, -3], [0, -0.2])]
    const world = await crowdWorld({ ground: floorPlan('Niche', { outline: rectangle([-5, -3], [5, 3]), holes }) })
    const e = world.spawn(walker, at(-1, 0), WalkTo({ x: 3 }))
    runUntil(world, 60, allArrived(world, [e]))
  })

  it.each([0, 700, 99_000])('keeps its speed %i m from the origin', async (far) => {
    const world = await crowdWorld({}, { tickRate: 100 })
    const e = world.spawn(walker, Walker({ speed: 0.3 }), at(far, -far), WalkTo({ x: far + 300, z: 400 - far }))
    world.step(1000)
    const { x, z } = world.get(e, Position)
    world.step(2000)
    expect(distance(world, e, x + 3.6, z + 4.8)).toBeLessThan(0.03)
  })
})

it.each([Walker, pedestrian()])('never squeezes through a walker that has no speed', async (walker) => {
  const world = await crowdWorld({ ground: corridor(0.7) })
  world.spawn(Walker({ speed: 0 }))
  const e = world.spawn(walker, at(-3, 0), WalkTo({ x: 5 }))
  world.step(30 * 40)
  expect([stateOf(world, e), world.get(e, Position).x < -0.35]).toEqual(['stuck', true])
})

it.each([Walker, pedestrian()])('keeps the spacing of a queue that cannot move', async (walker) => {
  const world = await crowdWorld({ ground: corridor(0.6) })
  const ids = Array.from({ length: 10 }, (_, place) => world.spawn(walker, at(14 - place, 0), WalkTo({ x: 40 })))
  world.step(30 * 60)
  // Those at the head push at the wall and each other.
  expect(
    closestPair(world, ids.sort((a, b) => world.get(a, Position).x - world.get(b, Position).x).slice(0, 7)),
  ).toBeGreaterThan(1.9 * world.get(ids[0], Walker).radius)
})

it('does not take a goal behind a wall for reached, though a group stands round it', async () => {
  const walls = [[[0.6, -9] as const, [0.6, 9] as const]]
  const world = await crowdWorld({ ground: floorPlan('Parted', { outline: rectangle([-9, -9], [9, 9]), walls }) })
  const ids = world.use(Crowd).scatter(rectangle([-8, -4], [-2, 4]), 20, WalkTo({ x: 0 }))
  const outsider = world.spawn(at(5, 0), WalkTo({ x: 0 }))
  runUntil(world, 60, allArrived(world, ids))
  world.step(300)
  expect(stateOf(world, outsider)).not.toBe('arrived')
})

it('names a parameter set that does not exist', () => {
  expect(() => pedestrian({ set: 'labratory' as never })).toThrow('Did you mean "laboratory"?')
  expect(() => pedestrian({ radius: 0 })).toThrow('pedestrian: "radius" must be')
})
