import { checkReplay, Position, scenario } from '@murmura/ecs-core'
import { describe, expect, test, vi } from 'vitest'
import {
  areaMeter,
  atHeight,
  building,
  Crowd,
  crowd,
  Focus,
  floorPlan,
  flowField,
  flowMeter,
  journey,
  navMesh,
  Obstacle,
  pedestrian,
  rectangle,
  StairSpeed,
  speedModel,
  steering,
  Walker,
  WalkerExited,
  WalkTo,
  walkerExit,
  walkerSource,
} from '../src/index.ts'
import { at, crowdWorld, distance, runUntil, stateOf } from './support.ts'

const Plan = floorPlan('StoreyPlan', {
  outline: rectangle([0, 0], [24, 12]),
  walls: [
    [
      [12, 0],
      [12, 5],
    ],
    [
      [12, 6],
      [12, 12],
    ],
  ],
  doors: {
    middle: [
      [12, 5],
      [12, 6],
    ],
    east: [
      [19.3, 4],
      [20.7, 4],
    ],
  },
})
const storeys = {
  ground: { plan: Plan, height: 0 },
  first: { plan: Plan, height: 3 },
  second: { plan: Plan, height: 6 },
}
const between = ['ground', 'first', 'second'] as const
const stairs = {
  west: { between, bottom: [3, 4], top: [3, 7], turn: 'left' },
  east: { between, bottom: [20, 4], top: [20, 9], width: 1.4 },
} as const
const exits = { front: { area: rectangle([0, 0], [1.5, 1]) } }
const Offices = building('TestOffices', { storeys, stairs, exits })
const BODIES = {
  orca: Walker,
  speedModel: Walker({ model: speedModel('StoreySpeed'), radius: 0.2 }),
  pedestrian: pedestrian(),
  steering: Walker({ model: steering('StoreySteering', { seek: 4, separation: 0.3 }) }),
}
const heightOf = (world, e) => world.get(e, Position).y
const isEmpty = (world) => () => world.use(Crowd).evacuationTime !== undefined
let serial = 0
const variant = (options) => building(`Variant ${serial++}`, { storeys, stairs, exits, ...options })

test.each(Object.entries(BODIES))(
  'walkers of %s come down by the stairs, a step at a time, and leave at the ground',
  async (_, body) => {
    const world = await crowdWorld({ ground: Offices })
    world.spawn(Offices.allExits)
    const heights: number[] = []
    world.events(WalkerExited).listen(({ y }) => heights.push(y))
    const ids = between.flatMap((storey) => [
      ...world.use(Crowd).scatter(Offices.on(storey), 40, body, WalkTo({ route: Offices.wayOut })),
    ])
    expect(ids.map((e) => heightOf(world, e))).toEqual([0, 3, 6].flatMap((y) => Array(40).fill(y)))
    const { y } = world.store(Position)
    let before = y.slice()
    let steepest = 0
    runUntil(world, 400, () => {
      for (const e of world.query(Walker).ids()) steepest = Math.max(steepest, Math.abs(y[e] - before[e]))
      before = y.slice()
      return isEmpty(world)()
    })
    expect(heights).toEqual(Array(120).fill(0))
    expect(steepest).toBeLessThan(0.03)
  },
)

describe('the time on 10 m of slope', () => {
  const flight = { between: ['ground', 'upper'], bottom: [8, 6], top: [16, 6], width: 2 }
  const Bare = floorPlan('BareStorey', { outline: rectangle([0, 0], [24, 12]) })
  test.each([
    ['up a stair', { stairs: { flight } }, StairSpeed({ up: 0.55, down: 0.76 }), 6, 10 / 0.55],
    ['down a stair', { stairs: { flight } }, StairSpeed({ up: 0.55, down: 0.76 }), 0, 10 / 0.76],
    ['down a stair at half the level speed', { stairs: { flight } }, [], 0, 10 / 0.67],
    ['up a ramp', { ramps: { flight } }, StairSpeed, 6, 10 / 1.34],
    ['up an escalator', { escalators: { flight: { ...flight, runs: 'up', speed: 0.65 } } }, StairSpeed, 6, 10 / 0.65],
  ])('%s', async (name, options, speeds, goal, seconds) => {
    const ground = building(name, {
      storeys: { ground: { plan: Bare, height: 0 }, upper: { plan: Bare, height: 6 } },
      ...options,
    } as never)
    const area = atHeight(goal, goal > 0 ? rectangle([22, 0], [24, 12]) : rectangle([0, 0], [2, 12]))
    for (const order of [
      WalkTo({ route: flowField(`To ${name}`, { goals: [area] }) }),
      WalkTo({ x: goal > 0 ? 23 : 1, y: goal, z: 6 }),
    ]) {
      const world = await crowdWorld({ ground })
      const e = world.spawn(pedestrian(), speeds, at(goal > 0 ? 2 : 22, 6, 6 - goal), order)
      let ticks = 0
      runUntil(world, 60, () => {
        if (heightOf(world, e) % 6 !== 0) ticks++
        return stateOf(world, e) === 'arrived'
      })
      expect(Math.abs(ticks * world.dt - seconds)).toBeLessThan(0.2)
      expect(heightOf(world, e)).toBe(goal)
    }
  })
})

test('people on different storeys pass over each other undisturbed, and those on a stair and its landing do not', async () => {
  const world = await crowdWorld({ ground: Offices })
  const ids = [0, 3, 6].map((y) => world.spawn(at(7, 2, y)))
  for (const e of ids) world.add(e, Walker)
  world.step(30)
  for (const e of ids) expect(distance(world, e, 7, 2)).toBe(0)
  const [onFloor, onFlight] = [world.spawn(Walker, at(20, 9.15, 3)), world.spawn(Walker, at(20, 8.9, 2.94))]
  world.step(30)
  expect(world.get(onFloor, Position).z - world.get(onFlight, Position).z).toBeGreaterThan(0.45)
})

describe.each([
  [
    'a field',
    () => WalkTo({ route: flowField(`Corner ${serial++}`, { goals: [atHeight(0, rectangle([22, 0], [24, 2]))] }) }),
  ],
  ['a path', () => WalkTo({ x: 23, y: 0, z: 1 })],
])('by %s', (_, order) => {
  /** Walks from the east of the first storey to the corner below, and says which stair it took. */
  async function descend(ground, prepare = (_world) => {}) {
    const world = await crowdWorld({ ground })
    prepare(world)
    const e = world.spawn(at(22, 11, 3), order())
    let stair = 'none'
    runUntil(world, 200, () => {
      const { x, y } = world.get(e, Position)
      if (y > 0 && y < 3) stair = x < 12 ? 'west' : 'east'
      return ['arrived', 'unreachable'].includes(stateOf(world, e))
    })
    return `${stair}, ${stateOf(world, e)}`
  }
  const east = (more) => variant({ stairs: { ...stairs, east: { ...stairs.east, ...more } } })

  test('the nearer stair is taken', async () => expect(await descend(Offices)).toBe('east, arrived'))
  test('but not against a one-way', async () => expect(await descend(east({ oneWay: 'up' }))).toBe('west, arrived'))
  test('nor at too high a cost', async () => expect(await descend(east({ cost: 100 }))).toBe('west, arrived'))
  test('nor if it is too narrow', async () => expect(await descend(east({ width: 0.45 }))).toBe('west, arrived'))
  test('nor with a door shut at its foot', async () => {
    expect(await descend(Offices, (world) => world.use(Crowd).closeDoor('ground.east'))).toBe('west, arrived')
  })
  test('a door or an obstacle on another storey is in nobody’s way', async () => {
    const prepare = (world) => {
      world.use(Crowd).closeDoor('second.east')
      world.spawn(Obstacle({ width: 3, depth: 0.6 }), at(20, 9.4, 6.5))
    }
    expect(await descend(Offices, prepare)).toBe('east, arrived')
  })
  test('an obstacle at the head of the stair is', async () => {
    expect(await descend(Offices, (world) => world.spawn(Obstacle({ width: 3, depth: 0.6 }), at(20, 9.4, 3.5)))).toBe(
      'west, arrived',
    )
  })
  test('with every way shut, the goal is unreachable', async () => {
    const prepare = (world) => ['ground.east', 'ground.middle'].map((door) => world.use(Crowd).closeDoor(door))
    expect(await descend(Offices, prepare)).toBe('none, unreachable')
  })
  test('a one-way line is crossed only its own way', async () => {
    const withLine = (line) =>
      variant({
        stairs: { west: stairs.west },
        sealedRooms: true,
        storeys: { ...storeys, first: { ...storeys.first, oneWay: [line] } },
      })
    expect(
      await descend(
        withLine([
          [12, 6],
          [12, 5],
        ]),
      ),
    ).toBe('west, arrived')
    expect(
      await descend(
        withLine([
          [12, 5],
          [12, 6],
        ]),
      ),
    ).toBe('none, unreachable')
  })
})

test('a walker follows its target from storey to storey', async () => {
  const world = await crowdWorld({ ground: Offices })
  const leader = world.spawn(at(8, 2, 3), WalkTo({ x: 22, y: 6, z: 2 }), Walker({ speed: 1 }))
  const follower = world.spawn(at(8, 2, 0), WalkTo({ target: leader, follow: true, within: 0.5 }))
  runUntil(world, 200, () => stateOf(world, leader) === 'arrived' && stateOf(world, follower) === 'arrived')
  expect([heightOf(world, follower), distance(world, follower, 22, 2) < 1.6]).toEqual([6, true])
})

test('those who are on a stair when its foot is shut turn back, and all get out by the other', async () => {
  const ground = variant({ exits: { ...exits, back: { area: rectangle([22, 0], [24, 1]) } } })
  const world = await crowdWorld({ ground })
  world.spawn(ground.allExits)
  world
    .use(Crowd)
    .scatter(ground.on('first', rectangle([13, 0], [24, 12])), 60, pedestrian(), WalkTo({ route: ground.wayOut }))
  world.step(600)
  world.use(Crowd).closeDoor('ground.east')
  runUntil(world, 300, isEmpty(world))
})

test('a zone slows people, and a costly one is walked round', async () => {
  const cross = async (zone) => {
    const ground = variant({ storeys: { ...storeys, ground: { ...storeys.ground, zones: [zone] } } })
    const world = await crowdWorld({ ground })
    const e = world.spawn(pedestrian(), at(11.5, 0.5), WalkTo({ route: ground.wayOut }))
    let furthest = 0
    runUntil(world, 60, () => {
      furthest = Math.max(furthest, world.get(e, Position).z)
      return stateOf(world, e) === 'arrived'
    })
    return { furthest, seconds: world.time }
  }
  const slowed = await cross({ area: rectangle([6, 0], [9, 12]), speed: 0.5 })
  expect(slowed.seconds).toBeCloseTo(13 / 1.34 + 0.1, 0)
  expect(slowed.furthest).toBeLessThan(1)
  expect((await cross({ area: rectangle([6, 0], [9, 2]), cost: 5 })).furthest).toBeGreaterThan(1.9)
})

test('sources, meters, heat maps, tracks and journeys keep to their storey', async () => {
  const Down = journey('DownFromFirst', {
    stages: { call: { waypoint: [9, 2], y: 3, next: 'out' }, out: { exit: Offices.on('ground', exits.front.area) } },
  })
  const spot = rectangle([14, 1], [17, 4])
  const Source = walkerSource('UpstairsSource', {
    area: Offices.on('first', spot),
    walker: [pedestrian(), Down],
    rate: 2,
    limit: 10,
  })
  const lines = [0, 3].map((y) => flowMeter(`Line at ${y}`, { from: [12, 6], to: [12, 5], y }))
  const rooms = between.map((storey) => areaMeter(`Room on ${storey}`, { area: Offices.on(storey, spot) }))
  const world = await crowdWorld({ ground: Offices })
  const people = world.use(Crowd)
  const station = world.spawn(Source, lines, rooms)
  const maps = between.map((storey) => people.recordDensity({ area: Offices.on(storey), cellSize: 3 }))
  const tracks = people.recordTracks({ area: Offices.on('ground') })
  runUntil(world, 120, isEmpty(world))
  expect(lines.map((line) => world.get(station, line).forward)).toEqual([0, 10])
  expect(rooms.map((room) => world.get(station, room).walkerSeconds > 0)).toEqual([false, true, false])
  expect(maps.map((map) => map.at(15.5, 2.5) > 0)).toEqual([false, true, false])
  const heights = tracks
    .toCsv()
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => Number(row.split(',')[3]))
  expect([Math.min(...heights), Math.max(...heights) < 3]).toEqual([0, true])
})

test('a walker that is put at another height is on that storey, and one in a stairwell is moved out on its own', async () => {
  const world = await crowdWorld({ ground: Offices })
  const [e, other] = [world.spawn(Walker, at(7, 2)), world.spawn(Walker, at(20, 5, 6))]
  world.step(40)
  world.set(e, Position, { y: 5.8 })
  world.step()
  expect([heightOf(world, e), heightOf(world, other)]).toEqual([6, 6])
  expect(distance(world, other, 20, 5)).toBeGreaterThan(0.7)
})

test('a building restores and replays, with a door, an obstacle, blasts and far walkers', async () => {
  const Busy = flowField('Busy', { goals: [Offices.on('ground', exits.front.area)], densityCost: 1, refresh: 2 })
  const drill = scenario('drill', {
    world: { capacity: 400, tickRate: 20, plugins: [crowd({ ground: Offices })] },
    setup(world) {
      const people = world.use(Crowd)
      world.spawn(Offices.allExits, Focus({ radius: 3 }))
      world.spawn(Obstacle({ radius: 1 }), at(8, 8, 3))
      people.closeDoor('second.middle')
      for (const storey of between) people.scatter(Offices.on(storey), 90, pedestrian(), WalkTo({ route: Busy }))
      people.scatter(Offices.on('first'), 10, BODIES.steering, WalkTo({ x: 8, y: 6, z: 2 }))
      people.blast({ x: 20, y: 3, z: 10 }, { radius: 2, speed: 10 })
    },
  })
  await checkReplay(drill, { ticks: 90 })
})

describe('mistakes are named', () => {
  const Sealed = floorPlan('SealedStorey', {
    outline: Plan.outline,
    walls: [
      [
        [8, 0],
        [8, 3],
        [11, 3],
        [11, 0],
      ],
    ],
  })
  const west = (more) => ({ stairs: { ...stairs, west: { ...stairs.west, ...more } } })
  test.each([
    [
      west({ turn: undefined, top: [3, 12.5] }),
      /stair "west": its upper end at \[3, 12.5\] misses the floor of "first"/,
    ],
    [west({ turn: undefined, bottom: [6, 2], top: [11.7, 2] }), /its upper end at \[11.7, 2\] faces a wall on "first"/],
    [west({ between: ['first', 'ground'] }), /"ground" is not above "first"/],
    [west({ between: ['ground', 'frist'] }), /frist.*first/],
    [west({ top: [3, 4.3] }), /which is a ladder/],
    [{ stairs: {} }, /room of \d+ m² at .* on "first" has no way to an exit/],
    [{ stairs: { west: { ...stairs.west, oneWay: 'up' } } }, /on "first" has no way to an exit/],
    [
      { storeys: { ...storeys, second: { plan: Sealed, height: 6 } } },
      /room of 9 m² at \[(9|10), [12]\] on "second" has no way/,
    ],
    [
      { exits: { side: { storey: 'first', area: rectangle([30, 0], [31, 1]) } } },
      /exit "side" covers no floor of "first"/,
    ],
    [{ escalators: { up: { between, bottom: [8, 4], top: [8, 10] } } }, /escalator "up": "runs"/],
  ])('when it is defined: %#', (options, message) => expect(() => variant(options)).toThrow(message))

  test('and an area that could be on several storeys, when it is used', async () => {
    const world = await crowdWorld({ ground: Offices })
    const area = rectangle([5, 0], [7, 2])
    expect(() => world.use(Crowd).scatter(area, 1)).toThrow(
      /lies over the storeys "ground" and "first" and "second".*\.on\(/,
    )
    expect(() => world.spawn(walkerExit('Vague', { area }))).toThrow(/Exit "Vague": "area" lies over the storeys/)
    expect(() => world.use(Crowd).closeDoor('middle')).toThrow(/no door "middle"/)
  })
})

test('on a mesh, an area with a height keeps to that storey, and one without is warned about', async () => {
  // A floor, a ramp along its edge, and a deck over the floor.
  const quads = [
    [0, 0, 0, 20, 10, 0],
    [0, 10, 0, 10, 13, 0],
    [10, 10, 0, 20, 13, 4],
    [20, 0, 4, 24, 13, 4],
    [0, 0, 4, 20, 9, 4],
  ]
  const positions = quads.flatMap(([x, z, y, toX, toZ, toY]) => [x, y, z, x, y, toZ, toX, toY, toZ, toX, toY, z])
  const indices = quads.flatMap((_, quad) => [0, 1, 2, 0, 2, 3].map((corner) => quad * 4 + corner))
  const world = await crowdWorld({ ground: navMesh('Deck', { from: { positions, indices } }) })
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const door = atHeight(0, rectangle([1, 1], [3, 3]))
  const exit = world.spawn(walkerExit('Below', { area: door }))
  const [e] = world
    .use(Crowd)
    .scatter(atHeight(4, rectangle([1, 1], [3, 3])), 1, WalkTo({ route: flowField('ToBelow', { goals: [door] }) }))
  world.step(5)
  expect([world.alive(exit), heightOf(world, e) > 3.5]).toEqual([true, true])
  runUntil(world, 90, isEmpty(world))
  expect(world.time).toBeGreaterThan(25)
  expect(warn).not.toHaveBeenCalled()
  world.use(Crowd).scatter(rectangle([1, 1], [3, 3]), 1)
  expect(warn.mock.calls[0][0]).toMatch(/scatter: the area lies over floors at heights of .* atHeight/)
  warn.mockRestore()
})
