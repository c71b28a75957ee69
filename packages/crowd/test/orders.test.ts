import { Position, Teleported } from '@murmura/ecs-core'
import { describe, expect, it } from 'vitest'
import {
  Crowd,
  FleeFrom,
  floorPlan,
  orca,
  rectangle,
  speedModel,
  steering,
  Walker,
  WalkerArrived,
  WalkerRelocated,
  WalkerStuck,
  WalkTo,
  waypoints,
} from '../src/index.ts'
import { at, crowdWorld, distance, runUntil, stateOf, TwoDoors } from './support.ts'

describe('WalkTo', () => {
  it('waits, moves, arrives, and starts again when its goal changes', async () => {
    const world = await crowdWorld()
    const e = world.spawn(WalkTo({ x: 2, delay: 1 }))
    const seen = new Set<string>()
    runUntil(world, 5, () => seen.add(`${stateOf(world, e)} ${WalkTo.options.status!(world, e)}`).has('arrived done'))
    expect([...seen]).toEqual(['idle running', 'waiting running', 'moving running', 'arrived done'])
    world.set(e, WalkTo, { z: 50 })
    world.step(30)
    expect(world.get(e, WalkTo).status).toBe('running')
    world.remove(e, WalkTo)
    const { x, z } = world.get(e, Position)
    world.step(30)
    expect([stateOf(world, e), distance(world, e, x, z)]).toEqual(['idle', 0])
  })

  it('waits for a delay that comes with the goal that it already had', async () => {
    const world = await crowdWorld()
    const e = world.spawn(WalkTo({ x: 20 }))
    world.step(10)
    world.remove(e, WalkTo)
    world.add(e, WalkTo({ x: 20, delay: 1 }))
    world.step(20)
    expect(stateOf(world, e)).toBe('waiting')
    world.step(20)
    expect(stateOf(world, e)).toBe('moving')
  })

  it('reports being stuck once, and gives up after its patience', async () => {
    const world = await crowdWorld({ ground: TwoDoors, stuckAfter: 1 })
    const e = world.spawn(at(-2, 0), WalkTo({ x: 5, patience: 3 }))
    const stuck: unknown[] = []
    world.events(WalkerStuck).listen((event) => stuck.push(event.walker))
    runUntil(world, 6, () => stateOf(world, e) === 'stuck')
    const since = world.time
    runUntil(world, 6, () => world.get(e, WalkTo).status === 'failed')
    expect(world.time - since).toBeCloseTo(2, 0)
    expect(stuck).toEqual([e])
  })

  it('moves again when what held it is gone', async () => {
    const world = await crowdWorld({ ground: TwoDoors, stuckAfter: 1 })
    world.use(Crowd).closeDoor('south')
    const e = world.spawn(at(-2, 4), WalkTo({ x: 5, z: 4 }))
    runUntil(world, 6, () => stateOf(world, e) === 'stuck')
    world.use(Crowd).openDoor('south')
    runUntil(world, 1, () => stateOf(world, e) === 'moving')
    runUntil(world, 9, () => stateOf(world, e) === 'arrived')
  })

  it('fails when its target is gone, even if another takes the id', async () => {
    const world = await crowdWorld()
    const target = world.spawn(at(9, 0))
    const e = world.spawn(WalkTo({ target }))
    world.step(5)
    world.despawn(target)
    expect(world.spawn(at(1, 0))).toBe(target)
    world.step()
    expect([stateOf(world, e), world.get(e, WalkTo).status]).toEqual(['unreachable', 'failed'])
  })

  it.each([0.55, 0.8])('crosses 50 walkers standing %f m apart, who go back to their places', async (spacing) => {
    const world = await crowdWorld()
    const places = Array.from({ length: 50 }, (_, index): [number, number] => [
      (index % 5) * spacing,
      (Math.floor(index / 5) - 4.3) * spacing,
    ])
    const standing = places.map((place) => world.spawn(Walker, at(...place)))
    const strayed = () => Math.max(...standing.map((e, index) => distance(world, e, ...places[index])))
    const e = world.spawn(at(-3, 0), WalkTo({ x: 8 }))
    let furthest = 0
    runUntil(world, 60, () => {
      furthest = Math.max(furthest, strayed())
      return stateOf(world, e) === 'arrived'
    })
    world.step(300)
    expect(furthest).toBeGreaterThan(0.05)
    // With 5 cm between bodies, a few may end up locked in each other's places, as the smallest change decides.
    const lost = standing.filter((e, index) => distance(world, e, ...places[index]) >= 0.05)
    expect(lost.length).toBeLessThanOrEqual(spacing < 0.6 ? 10 : 0)
    expect(strayed()).toBeLessThan(2 * spacing)
  })
})

it('flees until it is safe, and stays there', async () => {
  const world = await crowdWorld()
  const e = world.spawn(FleeFrom({ distance: 4 }))
  runUntil(world, 5, () => world.get(e, FleeFrom).status === 'done')
  world.step(60)
  expect(distance(world, e, 0, 0)).toBeCloseTo(4, 0.9)
})

describe('a wrapped world', () => {
  it('marks a walker that crosses the seam as teleported', async () => {
    const world = await crowdWorld({ wrap: { x: [0, 20] } })
    const e = world.spawn(at(19, 0), WalkTo({ x: 100 }))
    runUntil(world, 2, () => world.has(e, Teleported) || world.get(e, Position).x < 1)
    expect([world.has(e, Teleported), world.get(e, Position).x < 1]).toEqual([true, true])
    world.step(2)
    expect(world.has(e, Teleported)).toBe(false)
  })

  it('lets a walker keep a place beyond the seam', async () => {
    const world = await crowdWorld({ wrap: { x: [0, 20], z: [0, 20] } })
    const e = world.spawn(Walker, at(22, -3))
    world.step(60)
    expect(distance(world, e, 2, 17)).toBeLessThan(0.05)
  })
})

describe('waypoints', () => {
  const Elbow = waypoints('Elbow', {
    points: [
      [0, 0],
      [10, 0],
      [10, 10],
    ],
  })

  it.each([orca('OnPath'), speedModel('OnPathToo'), steering('OnPathAlso', { seek: 4, slowingRadius: 1.5 })])(
    'keep a walker of $type on an L, to stop at its end and arrive once',
    async (model) => {
      const world = await crowdWorld()
      const e = world.spawn(Walker({ model }), WalkTo({ route: Elbow }))
      let arrivals = 0
      world.events(WalkerArrived).listen(() => arrivals++)
      runUntil(world, 40, () => {
        const { x, z } = world.get(e, Position)
        expect(Math.min(Math.abs(z), Math.abs(x - 10))).toBeLessThan(0.5)
        return world.time > 30
      })
      expect(distance(world, e, 10, 10)).toBeLessThan(0.05)
      expect(arrivals).toBe(1)
    },
  )

  it('lead a walker that was pushed off back to the line', async () => {
    const world = await crowdWorld()
    const e = world.spawn(WalkTo({ route: Elbow }))
    world.step(10)
    world.set(e, Position, { z: -3 })
    runUntil(world, 10, () => world.get(e, Position).x > 6)
    expect(world.get(e, Position).z).toBeGreaterThan(-0.6)
  })

  it('go round a loop for ever', async () => {
    const world = await crowdWorld()
    const e = world.spawn(WalkTo({ route: waypoints('Beat', { points: rectangle([0, 0], [4, 4]), loop: true }) }))
    for (const corner of [4, 0, 4, 0]) runUntil(world, 10, () => distance(world, e, corner, corner) < 0.6)
    expect(stateOf(world, e)).toBe('moving')
  })
})

describe('bad input', () => {
  const Yard = floorPlan('Yard', {
    outline: rectangle([0, 0], [10, 10]),
    holes: [rectangle([4, -1], [7, 6]), rectangle([6, 4], [8, 5])],
  })

  it.each([
    [
      [4.5, 2],
      [3.75, 2],
    ],
    [
      [4, 2],
      [3.75, 2],
    ],
    [
      [-30, -30],
      [0.25, 0.25],
    ],
    [
      [6.9, 4.2],
      [7.25, 3.75],
    ],
  ])('moves a walker put at %j to the nearest floor, and says so', async ([x, z], [toX, toZ]) => {
    const world = await crowdWorld({ ground: Yard })
    const e = world.spawn(Walker, at(x, z))
    world.step()
    expect(distance(world, e, toX, toZ)).toBeLessThan(0.1)
    expect(world.events(WalkerRelocated).read()).toEqual([{ walker: e, x: Math.fround(x), z: Math.fround(z) }])
  })

  it.each([
    [at(NaN, 0), 'The Position of the walker entity 2: "x" must be a finite number'],
    [Walker({ radius: 0 }), 'The Walker of entity 2: "radius" must be'],
    [Walker({ speed: NaN }), 'The Walker of entity 2: "speed" must be'],
    [FleeFrom({ x: NaN }), 'The FleeFrom of entity 2: "x" must be'],
    [WalkTo({ z: Infinity }), 'The WalkTo of entity 2: "z" must be'],
  ])('names a walker with a bad number, and moves nobody', async (part, message) => {
    const world = await crowdWorld()
    const good = world.spawn(WalkTo({ x: 5 }))
    world.spawn(Walker, part)
    expect(() => world.step()).toThrow(message)
    expect(distance(world, good, 0, 0)).toBe(0)
  })

  it('refuses a bad floor plan when it is defined', () => {
    const plan = (outline: unknown) => () => floorPlan('Bad', { outline } as never)
    expect(
      plan([
        [0, 0],
        [4, 4],
        [4, 0],
        [0, 4],
      ]),
    ).toThrow(
      'Floor plan "Bad": the outline crosses itself: the edge from [0,0] to [4,4] meets the edge from [4,0] to [0,4].',
    )
    expect(
      plan([
        [0, 0],
        [1, 1],
        [2, 2],
      ]),
    ).toThrow('has no area')
    expect(
      plan([
        [0, 0],
        [1, 1],
      ]),
    ).toThrow('needs at least 3 different points')
    expect(
      plan([
        [0, 0],
        [1, NaN],
        [2, 0],
      ]),
    ).toThrow('the outline, point 1: z must be a finite number')
    expect(
      plan([
        [0, 0],
        [4, 0],
        [4, 0],
        [4, 4],
        [0, 0],
      ])().outline,
    ).toHaveLength(3)
  })

  it('refuses an unknown door, and a wrap narrower than a model looks', async () => {
    const world = await crowdWorld({ ground: TwoDoors, wrap: { x: [0, 4] } })
    expect(() => world.use(Crowd).closeDoor('nroth')).toThrow('Did you mean "north"?')
    world.spawn(Walker)
    expect(() => world.step()).toThrow('"wrap" must be more than twice that')
  })
})
