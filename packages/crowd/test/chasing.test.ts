import { checkReplay, motion, not, Position, scenario, system, tag, Velocity } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  Crowd,
  crowd,
  floorPlan,
  flowField,
  navMesh,
  Obstacle,
  rectangle,
  Walker,
  WalkerArrived,
  WalkTo,
} from '../src/index.ts'
import { building, GROUNDS, hills, inState } from './hordes-support.ts'
import { at, crowdWorld, distance, runUntil, stateOf, TwoDoors } from './support.ts'

const Prey = tag('Prey')
const Hidden = tag('Hidden')
const Hunt = flowField('Hunt', { toward: [Prey, not(Hidden)] })
const fast = Walker({ speed: 4 })
const apart = (world, e, other) => distance(world, e, world.get(other, Position).x, world.get(other, Position).z)

describe.each(GROUNDS)('on %s', (_, ground) => {
  it('a field leads to the nearest entity, and on to the next when that is gone', async () => {
    const world = await crowdWorld({ ground })
    const [west, east] = [world.spawn(Prey, at(-15, 3)), world.spawn(Prey, at(15, -3))]
    world.spawn(Prey, Hidden, at(0, 8))
    const [left, right] = [-2, 2].map((x) => world.spawn(at(x, 8), fast, WalkTo({ route: Hunt, follow: true })))
    world.step()
    expect(inState(world, [left, right], 'moving')).toBe(2)
    runUntil(world, 5.5, () => inState(world, [left, right], 'arrived') === 2)
    expect(apart(world, left, west)).toBeLessThan(0.3)
    expect(apart(world, right, east)).toBeLessThan(0.3)
    world.despawn(right)
    world.add(west, Hidden)
    runUntil(world, 10, () => apart(world, left, east) < 0.3)
  })

  it.each(['target', 'route'])('a walker with follow keeps up with its %s', async (kind) => {
    const world = await crowdWorld({ ground }, { plugins: [motion()] })
    const prey = world.spawn(Prey, at(-10, 0), Velocity)
    const goal = kind === 'target' ? { target: prey } : { route: Hunt }
    const [dog, once] = [true, false].map((follow, z) =>
      world.spawn(at(-15, z * 4 - 2), fast, WalkTo({ ...goal, follow, within: 1 })),
    )
    let arrivals = 0
    world.events(WalkerArrived).listen(({ walker }) => (arrivals += Number(walker === dog)))
    world.step(90)
    expect([arrivals, stateOf(world, dog), world.get(dog, WalkTo).status]).toEqual([1, 'arrived', 'running'])
    world.set(prey, Velocity, { x: 2 })
    for (let tick = 0; tick < 240; tick++) {
      world.step()
      expect(apart(world, dog, prey)).toBeLessThan(2.2)
    }
    expect(world.get(once, WalkTo).status).toBe('done')
    expect(apart(world, once, prey)).toBeGreaterThan(14)
    world.despawn(prey)
    runUntil(world, 1, () => world.get(dog, WalkTo).status === 'failed')
  })
})

describe.each(GROUNDS)('on %s', (_, ground) => {
  it('an archer stops at its range, and knows whom it is after', async () => {
    const world = await crowdWorld({ ground })
    const people = world.use(Crowd)
    const [tower, knight] = [building(world, 15, 0, 2, 6), world.spawn(at(15, 18), Walker({ radius: 0.5 }))]
    for (const e of [tower, knight]) world.add(e, Prey)
    const archers = [0, 18].map((z) => world.spawn(at(-18, z), fast, WalkTo({ route: Hunt, within: 22 })))
    runUntil(world, 4, () => inState(world, archers, 'arrived') === 2)
    expect(archers.map((e) => people.goalOf(e))).toEqual([tower, knight])
    expect(people.gapBetween(archers[0], tower)).toBeCloseTo(14 - world.get(archers[0], Position).x - 0.25, 3)
    expect(people.gapBetween(archers[1], knight)).toBeCloseTo(apart(world, archers[1], knight) - 0.75, 3)
    for (const e of archers) expect(people.gapBetween(e, people.goalOf(e))).toBeCloseTo(21.9, 0)
    world.add(tower, Hidden)
    world.despawn(knight)
    world.spawn(Prey, at(0, 0))
    const hash = world.hash()
    expect(archers.map((e) => people.goalOf(e))).toEqual([undefined, undefined])
    expect(world.hash()).toBe(hash)
    world.add(archers[0], WalkTo({ route: undefined, target: tower }))
    expect(people.goalOf(archers[0])).toBe(tower)
    expect(() => people.goalOf(tower)).toThrow('is not a Walker')
  })
})

it('leads each walker on open ground to the entity that is nearest to it', async () => {
  const place = fc.tuple(fc.integer({ min: -60, max: 60 }), fc.integer({ min: -60, max: 60 }))
  const world = await crowdWorld()
  const start = world.snapshot()
  const property = fc.property(fc.array(place, { minLength: 1, maxLength: 30 }), place, (prey, [x, z]) => {
    world.restore(start)
    for (const each of prey) world.spawn(Prey, at(...each))
    const e = world.spawn(at(x, z), Walker({ speed: 20 }), WalkTo({ route: Hunt }))
    const nearest = Math.min(...prey.map((each) => Math.hypot(each[0] - x, each[1] - z)))
    runUntil(world, 0.3 + (nearest + 3) / 19, () => stateOf(world, e) === 'arrived')
    expect(distance(world, e, x, z)).toBeLessThan(nearest * 1.03 + 2)
  })
  fc.assert(property, { seed: 4, numRuns: 25 })
})

it('goes by the way and not as the crow flies, and follows doors', async () => {
  const world = await crowdWorld({ ground: TwoDoors })
  const [across, along] = [world.spawn(Prey, at(0.4, 0)), world.spawn(Prey, at(-6, 0))]
  const e = world.spawn(at(-0.4, 0), fast, WalkTo({ route: Hunt, within: 1, follow: true }))
  runUntil(world, 3, () => stateOf(world, e) === 'arrived')
  expect(apart(world, e, along)).toBeLessThan(1.1)
  for (const door of ['north', 'south']) world.use(Crowd).closeDoor(door)
  world.despawn(along)
  runUntil(world, 5, () => stateOf(world, e) === 'unreachable')
  expect(apart(world, e, across)).toBeLessThan(1.5)
  world.use(Crowd).openDoor('south')
  runUntil(world, 5, () => stateOf(world, e) === 'arrived')
  expect(world.get(e, Position).x).toBeGreaterThan(0)
})

it('has walkers wait while there is nobody to go to', async () => {
  const world = await crowdWorld()
  const e = world.spawn(fast, WalkTo({ route: Hunt }))
  world.step(40)
  expect(stateOf(world, e)).toBe('unreachable')
  world.spawn(Prey, at(6, 0))
  runUntil(world, 2.5, () => stateOf(world, e) === 'arrived')
})

const Wide = hills(
  'Wide',
  200,
  (x, z) => 3 * Math.sin(x / 9) * Math.cos(z / 11) + (Math.abs(x) < 1.5 && z < 20 ? 6 : 0),
)

it('has nobody wait for a search that takes many ticks', async () => {
  const world = await crowdWorld({ ground: Wide })
  world.spawn(Prey, at(60, 60))
  const walkers = world.use(Crowd).scatter(rectangle([-80, -80], [-40, -40]), 100, WalkTo({ route: Hunt }))
  for (let tick = 0; tick < 15; tick++) {
    world.step()
    for (const e of walkers) expect(world.get(e, Velocity).x + world.get(e, Velocity).z).toBeGreaterThan(0.5)
  }
})

describe.each(GROUNDS.slice(2))('on %s', (_, ground) => {
  it.each(['point', 'target'])('many walkers with one %s share the search', async (kind) => {
    const world = await crowdWorld({ ground, pathsPerTick: 1 })
    building(world, 0, 0, 1, 24)
    const order = kind === 'point' ? WalkTo({ x: 10 }) : WalkTo({ target: world.spawn(at(10, 0)), within: 7 })
    const walkers = world.use(Crowd).scatter(rectangle([-16, -9], [-3, 9]), 300, fast, order)
    world.step(3)
    expect(inState(world, walkers, 'moving')).toBe(300)
    // With a path each, a sixth of them would have one by now.
    world.step(45)
    expect(walkers.filter((e) => Math.abs(world.get(e, Velocity).z) > 0.3).length).toBeGreaterThan(240)
    runUntil(world, 40, () => inState(world, walkers, 'arrived') > (kind === 'point' ? 290 : 60))
  })
})

it.each([
  ['exact fields', (index) => ({ goals: [rectangle([index, 0], [index + 1, 1])], cellSize: 0.5 })],
  ['fields toward entities', () => ({ toward: [Prey], cellSize: 0.5 })],
])('hands on the memory of %s that nobody follows', async (kind, options) => {
  const world = await crowdWorld({ ground: floorPlan('Square', { outline: rectangle([-40, -40], [40, 40]) }) })
  const prey = world.spawn(Prey, at(20, 20))
  const e = world.spawn(at(-30, -30), Walker)
  const used = Array.from({ length: 30 }, (_, index) => {
    world.set(prey, Position, { x: index })
    world.add(e, WalkTo({ route: flowField(`${kind} ${index}`, options(index)) }))
    world.step(30)
    return kitOf(world).memory.used
  })
  expect(used[29] - used[14]).toBeLessThan(20_000)
  expect(stateOf(world, e)).toBe('moving')
})

it('refuses a field with bad terms, or with two kinds of goal', () => {
  expect(() => flowField('Bad', { toward: Prey })).toThrow('"toward"')
  expect(() => flowField('Bad', { toward: [Position({ x: 1 })] })).toThrow('takes components')
  expect(() => flowField('Bad', { toward: [] })).toThrow('needs at least one')
  expect(() => flowField('Bad', { toward: [Prey], goals: [rectangle([0, 0], [1, 1])] })).toThrow('both')
})

const Court = floorPlan('Court', { outline: rectangle([-36, -36], [36, 36]), holes: [rectangle([-3, -9], [0, 9])] })

it.each([
  ['hills', hills('Bumpy', 72, (x, z) => 3 * Math.sin(x / 3) * Math.cos(z / 11))],
  ['open ground', undefined],
  ['a mesh of a plan', navMesh('CourtMesh', { from: Court })],
])('replays a chase on %s that changes, from the middle of its searches and on two threads', async (_, ground) => {
  const Camp = flowField('Camp', { goals: [rectangle([20, -20], [24, -16])], densityCost: 1, cellSize: 1 })
  const build = system('build', (world) => ({ tick }) => {
    if (tick % 13 === 5) building(world, -30 + tick / 5, (tick % 7) * 3 - 10, 5, 2, 0)
    if (tick % 29 === 28) world.despawn(world.query(Obstacle, not(Velocity)).first())
    if (tick === 50) world.set(world.query(Obstacle, Velocity).first(), Velocity, { x: 0 })
  })
  const siege = (threads) =>
    scenario('siege', {
      ticks: 70,
      world: () => ({
        capacity: 600,
        threads,
        tickRate: 20,
        plugins: [motion(), crowd({ ground, pathsPerTick: 2 })],
        systems: [build],
      }),
      setup(world) {
        const target = world.spawn(Prey, at(10, 0), Velocity({ z: 3 }))
        world.spawn(at(-35, 0), Obstacle({ radius: 1 }), Velocity({ x: 4 }))
        const orders = [{ route: Hunt, follow: true }, { route: Camp }, { target, follow: true }, { x: 12, z: 3 }]
        for (const [index, order] of orders.entries())
          world.use(Crowd).scatter(rectangle([-35, -15], [-5, 15]), index === 2 ? 200 : 30, fast, WalkTo(order))
      },
    })
  expect(await checkReplay(siege(2), { restores: 3 })).toBe(await checkReplay(siege(1), { restores: 0 }))
})
