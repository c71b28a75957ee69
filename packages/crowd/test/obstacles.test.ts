import { motion, Position, system, tag, Velocity } from '@murmura/ecs-core'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  Crowd,
  floorPlan,
  flowField,
  Navigation,
  navMesh,
  Obstacle,
  rectangle,
  speedModel,
  steering,
  Walker,
  WalkerRelocated,
  WalkTo,
  waypoints,
} from '../src/index.ts'
import { building, GROUNDS, gapTo, inState, yaw } from './hordes-support.ts'
import { at, crowdWorld, distance, runUntil, slabs, stateOf, TwoDoors } from './support.ts'

const Flag = tag('Flag')
const ToFlag = flowField('ToFlag', { toward: [Flag] })
const ToEast = flowField('ToEast', { goals: [rectangle([11.5, -0.5], [12.5, 0.5])] })
const Line = waypoints('Line', {
  points: [
    [-11, 0],
    [12, 0],
  ],
})
const fast = Walker({ speed: 4 })

/** A cup that opens to the west, which nobody gets out of by sliding along walls. */
const cup = (world) => [
  building(world, 3, 0, 0.4, 10),
  building(world, 0, -5, 6, 0.4, 0.1),
  building(world, 0, 5, 6, 0.4, -0.1),
]
const pen = (world, x, z) => [
  building(world, x - 2, z, 0.5, 4.5),
  building(world, x + 2, z, 0.5, 4.5),
  building(world, x, z - 2, 4.5, 0.5),
  building(world, x, z + 2, 4.5, 0.5),
]

describe.each(GROUNDS)('on %s', (_, ground) => {
  const orders = (flag) => [
    WalkTo({ x: 12 }),
    WalkTo({ target: flag }),
    ...[ToFlag, ToEast, Line].map((route) => WalkTo({ route })),
  ]

  it('every kind of order leads round what is built in its way', async () => {
    const world = await crowdWorld({ ground })
    const flag = world.spawn(Flag, at(12, 0))
    const walkers = orders(flag).map((order, index) => world.spawn(at(-12, index - 2), fast, order))
    world.step(20)
    const walls = cup(world)
    const left = new Set(walkers)
    runUntil(world, 13, () => {
      for (const e of left) {
        for (const wall of walls) expect(gapTo(world, e, wall)).toBeGreaterThan(0.2)
        if (stateOf(world, e) !== 'arrived') continue
        expect(distance(world, e, 12, 0)).toBeLessThan(1)
        world.despawn(e)
        left.delete(e)
      }
      return left.size === 0
    })
  })

  it('those who are walled out come near, stop, and go on when a wall falls', async () => {
    const world = await crowdWorld({ ground })
    const flag = world.spawn(Flag, at(12, 0))
    const walls = pen(world, 12, 0)
    const walkers = orders(flag)
      .slice(0, 4)
      .map((order, index) => world.spawn(at(0, index * 2 - 3), fast, order))
    runUntil(world, 12, () => inState(world, walkers, 'unreachable') === 4)
    for (const e of walkers) expect(distance(world, e, 12, 0)).toBeLessThan(4.5)
    world.despawn(walls[1])
    runUntil(world, 12, () => {
      for (const e of walkers) if (world.alive(e) && stateOf(world, e) === 'arrived') world.despawn(e)
      return !walkers.some((e) => world.alive(e))
    })
  })

  it('moves out the walkers under a new one, asleep or not, and scatters none in it', async () => {
    const world = await crowdWorld({ ground })
    const walkers = world.use(Crowd).scatter(rectangle([-5, -5], [5, 5]), 40)
    world.step(30)
    const house = building(world, 0.3, 0.2, 6, 3, 0.6)
    const under = walkers.filter((e) => gapTo(world, e, house) < 0).length
    let moved = 0
    world.events(WalkerRelocated).listen(() => moved++)
    world.step()
    expect(under).toBeGreaterThan(3)
    expect(moved).toBe(under)
    for (const e of walkers) expect(gapTo(world, e, house)).toBeGreaterThan(0)
    world.step(30)
    const tower = world.spawn(at(12, 12), Obstacle({ radius: 3 }))
    for (const e of walkers) expect(gapTo(world, e, house)).toBeGreaterThan(0.23)
    for (const e of world.use(Crowd).scatter(rectangle([7, 7], [17, 17]), 100))
      expect(gapTo(world, e, tower)).toBeGreaterThan(0.24)
  })

  it('skips a goal that is built over', async () => {
    const world = await crowdWorld({ ground })
    const route = flowField('Rally', { goals: [rectangle([4.5, -0.5], [5.5, 0.5]), rectangle([-12, -2], [-8, 2])] })
    const e = world.spawn(fast, WalkTo({ route }))
    world.step(2)
    building(world, 5, 0, 1.2, 1.2)
    runUntil(world, 6, () => stateOf(world, e) === 'arrived')
    expect(world.get(e, Position).x).toBeLessThan(-7.9)
  })
})

it('takes a gap between two that the body fits through, at any angle, and goes round one that it does not', async () => {
  const gaps = fc.oneof(fc.double({ min: 0, max: 0.49, noNaN: true }), fc.double({ min: 0.56, max: 1, noNaN: true }))
  const angles = fc.double({ min: 0, max: 6.28, noNaN: true })
  const world = await crowdWorld()
  const start = world.snapshot()
  const property = fc.property(gaps, angles, fc.boolean(), (gap, angle, byField) => {
    world.restore(start)
    const turned = (x, z) => [
      0.13 + x * Math.cos(angle) + z * Math.sin(angle),
      z * Math.cos(angle) - x * Math.sin(angle),
    ]
    for (const side of [-1, 1]) building(world, ...turned(0, side * (4 + gap / 2)), 1, 8, angle)
    const [x, z] = turned(3, -1)
    world.spawn(Flag, at(x, z))
    const e = world.spawn(at(...turned(-3, 1.5)), fast, byField ? WalkTo({ route: ToFlag }) : WalkTo({ x, z }))
    runUntil(world, gap > 0.5 ? 3.5 : 7, () => stateOf(world, e) === 'arrived')
    if (gap < 0.5) expect(world.time).toBeGreaterThan(3.5)
  })
  fc.assert(property, { seed: 21, numRuns: 40 })
})

it('shuts a door of a plan that it stands in, and only while it is there', async () => {
  const mesh = navMesh('Rooms', { from: TwoDoors })
  const world = await crowdWorld({ ground: mesh })
  const side = () =>
    Math.sign(world.use(Navigation).findPath(mesh, { x: -5, y: 0, z: 1 }, { x: 5, y: 0, z: 1 }).points[1].z)
  expect(side()).toBe(1)
  const barrel = world.spawn(at(0, 4), Obstacle({ radius: 0.6 }))
  const hash = world.hash()
  expect(side()).toBe(-1)
  expect(world.hash()).toBe(hash)
  world.remove(barrel, Obstacle)
  expect(side()).toBe(1)
})

it('blocks only the storey that it is on', async () => {
  // A ramp up to a deck, which lies over the floor.
  const from = slabs([-20, 20, -8, 8, 0, 0], [-16, -6, -3, 3, 0, 3], [-6, 12, -3, 3, 3, 3])
  const world = await crowdWorld({ ground: navMesh('Deck', { from, cellSize: 0.25 }) })
  world.spawn(at(2, -1, 3), Obstacle({ width: 1, depth: 5 }))
  world.spawn(Flag, at(9, 0, 3))
  const below = world.spawn(at(-3, 0), fast, WalkTo({ x: 9 }))
  const climbers = [WalkTo({ route: ToFlag }), WalkTo({ x: 9, y: 3, z: -2 })].map((order, z) =>
    world.spawn(at(8, z + 5), fast, order),
  )
  runUntil(world, 3.6, () => stateOf(world, below) === 'arrived')
  runUntil(world, 20, () => inState(world, climbers, 'arrived') === 2)
  for (const e of climbers) expect(world.get(e, Position).y).toBeCloseTo(3, 0)
})

it('lets walkers besiege one, from its edge', async () => {
  const world = await crowdWorld()
  const keep = world.spawn(Flag, at(0, 0), Obstacle({ width: 8, depth: 5 }), yaw(0.4))
  const walkers = [WalkTo({ route: ToFlag, within: 0.5 }), WalkTo({ target: keep, within: 0.5 })].flatMap(
    (order, side) => [-9, 9].map((x) => world.spawn(at(x, side * 18 - 9), fast, order)),
  )
  runUntil(world, 5, () => inState(world, walkers, 'arrived') === 4)
  for (const e of walkers) expect(gapTo(world, e, keep)).toBeCloseTo(0.65, 0)
})

describe.each([undefined, speedModel('Staid'), steering('Loose')].map((model) => [model?.type ?? 'orca', model]))(
  'under %s',
  (_, model) => {
    it('a moving one is kept clear of, and is not driven', async () => {
      const world = await crowdWorld({}, { plugins: [motion()] })
      const walkers = world.use(Crowd).scatter(rectangle([-4, -3], [4, 3]), 24, Walker({ model }))
      world.step(30)
      const cart = world.spawn(at(-12, 0), Obstacle({ width: 3, depth: 1.6 }), Velocity({ x: 3 }))
      for (let tick = 0; tick < 240; tick++) {
        world.step()
        for (const e of walkers) expect(gapTo(world, e, cart)).toBeGreaterThan(0.05)
      }
      expect(world.get(cart, Position).x).toBeCloseTo(12, 3)
      expect(world.get(cart, Position).z).toBe(0)
    })
  },
)

it('has a walker step aside before a vehicle gets there, and go back', async () => {
  const world = await crowdWorld({}, { plugins: [motion()] })
  const e = world.spawn(at(0, 0.1), Walker)
  const cart = world.spawn(at(-20, 0), Obstacle({ width: 4, depth: 2 }), Velocity({ x: 6 }))
  for (let tick = 0; tick < 200; tick++) {
    world.step()
    expect(gapTo(world, e, cart)).toBeGreaterThan(0.25)
  }
  expect(distance(world, e, 0, 0.1)).toBeLessThan(0.1)
})

it('blocks routes once it has parked, and not while it trembles or drives', async () => {
  const world = await crowdWorld({}, { plugins: [motion()] })
  world.spawn(Flag, at(5, 0))
  world.spawn(at(-9, 9), Walker)
  const bus = world.spawn(at(0, -1), Obstacle({ width: 2, depth: 12 }), Velocity({ z: 1 }))
  const cost = () => world.use(Crowd).travelCost(ToFlag, -5, 0)
  world.step(30)
  expect(cost()).toBeLessThan(11)
  world.remove(bus, Velocity)
  world.step(20)
  const round = cost()
  expect(round).toBeGreaterThan(16)
  world.set(bus, Position, { x: 0.01 })
  world.step()
  expect(cost()).toBe(round)
})

it('refuses one without a size, or with a bad one, and spawns nothing', async () => {
  const world = await crowdWorld()
  expect(() => world.spawn(Obstacle)).toThrow('has no size')
  expect(() => world.spawn(Obstacle({ width: -1, depth: 2 }))).toThrow('"width"')
  expect(() => world.spawn(Obstacle({ radius: Number.NaN }))).toThrow('"radius"')
  expect(world.query(Obstacle).count).toBe(0)
})

it('tells at once whether a new one shuts the way, as a tower defence must know', async () => {
  const world = await crowdWorld({ ground: TwoDoors })
  world.spawn(Flag, at(6, 0))
  world.spawn(at(-6, 0), WalkTo({ route: ToFlag }))
  world.step(20)
  const cost = () => world.use(Crowd).travelCost(ToFlag, -6, 0)
  const tower = building(world, 0, 4, 2, 2)
  expect(cost()).toBeLessThan(17)
  world.use(Crowd).closeDoor('north')
  expect(cost()).toBe(Infinity)
  world.despawn(tower)
  expect(cost()).toBeLessThan(17)
})

it('leads those who are walled out round a thin wall, to where they come nearest', async () => {
  const walls = [
    [
      [10, 0],
      [10, 14],
    ],
  ]
  const world = await crowdWorld({ ground: floorPlan('Maze', { outline: rectangle([0, 0], [20, 16]), walls }) })
  world.spawn(Flag, at(18, 1))
  building(world, 15, 8, 1, 16)
  const e = world.spawn(at(8, 1), fast, WalkTo({ route: ToFlag }))
  runUntil(world, 10, () => stateOf(world, e) === 'unreachable')
  expect(world.get(e, Position).x).toBeGreaterThan(13.5)
  expect(distance(world, e, 18, 1)).toBeLessThan(5)
})

describe('the obstacle that a walker is up against', () => {
  it('is the nearest within the gap, for any body and gap', async () => {
    const world = await crowdWorld()
    const [crowd, random] = [world.use(Crowd), world.random()]
    const spot = () => random.range(-20, 20)
    const boxes = Array.from({ length: 30 }, () => building(world, spot(), spot(), random.range(1, 6), 0.5, spot()))
    for (let index = 0; index < 200; index++) {
      const [radius, gap] = [random.pick([0.25, 2]), random.pick([0, 0.5, 1.7, 6])]
      const walker = world.spawn(at(spot(), spot()), Walker({ radius }))
      const inReach = boxes.filter((box) => gapTo(world, walker, box) - radius <= gap)
      const [nearest] = inReach.sort((left, right) => gapTo(world, walker, left) - gapTo(world, walker, right))
      expect(crowd.obstacleNear(walker, gap)).toBe(nearest)
    }
    expect(() => crowd.obstacleNear(boxes[0])).toThrow('Crowd.obstacleNear')
    expect(() => crowd.obstacleNear(world.spawn(Walker), -1)).toThrow('the gap')
  })

  it('lets followers break through one barricade after another, and is never one that has just gone', async () => {
    const batter = system('batter', (world) => () => {
      for (const e of world.query(WalkTo).ids()) {
        const barricade = world.use(Crowd).obstacleNear(e)
        if (barricade !== undefined && world.tick % 30 === 0) world.despawn(barricade)
      }
    })
    const ground = floorPlan('Street', { outline: rectangle([0, -2], [20, 2]) })
    const world = await crowdWorld({ ground }, { systems: [batter] })
    for (const x of [8, 14]) building(world, x, 0, 0.6, 4)
    world.spawn(Flag, at(19, 0))
    const ids = world.use(Crowd).scatter(rectangle([0, -2], [3, 2]), 6, fast, WalkTo({ route: ToFlag, follow: true }))
    world.step(360)
    expect(world.query(Obstacle).count).toBe(0)
    for (const e of ids) expect(world.get(e, Position).x).toBeGreaterThan(16)
  })
})
