import { checkReplay, Position, scenario, system } from '@murmura/ecs-core'
import { describe, expect, test } from 'vitest'
import { machine, stateMachines } from '../../fsm/src/index.ts'
import {
  building,
  Crowd,
  crowd,
  floorPlan,
  flowField,
  journey,
  pedestrian,
  rectangle,
  Walker,
  WalkerExited,
  WalkTo,
  walkerExit,
} from '../src/index.ts'
import { at, crowdWorld, distance, runUntil, TwoDoors } from './support.ts'

const Hall = floorPlan('JourneyHall', { outline: rectangle([0, 0], [30, 20]), holes: [rectangle([8, 4], [9, 20])] })
const lobby = rectangle([0, 0], [7, 20])
const line = (z: number, count: number) => Array.from({ length: count }, (_, index) => [20 - index * 0.7, z] as const)
const north = { exit: rectangle([28, 0], [30, 3]) }
const south = { exit: rectangle([28, 17], [30, 20]) }

function watchExits(world) {
  const left: { name: string; walker: number; time: number }[] = []
  world.events(WalkerExited).listen(({ name, walker }) => left.push({ name, walker, time: world.time }))
  return left
}
const isEmpty = (world) => () => world.use(Crowd).evacuationTime !== undefined

describe.each([
  ['a plan', Hall],
  ['open ground', undefined],
])('on %s', (where, ground) => {
  test('weights send so many to each in turn', async () => {
    const Tour = journey(`Tour on ${where}`, {
      stages: { gate: { waypoint: [12, 2], next: { weighted: { north: 3, south: 1 } } }, north, south },
    })
    const world = await crowdWorld({ ground })
    const left = watchExits(world)
    world.use(Crowd).scatter(lobby, 40, pedestrian(), Tour)
    runUntil(world, 120, isEmpty(world))
    expect(['north', 'south'].map((exit) => left.filter(({ name }) => name === exit).length)).toEqual([30, 10])
  })

  test.each([
    ['pedestrians', pedestrian()],
    ['default walkers', Walker],
  ])('queues that overflow share out %s, and serve one at a time', async (who, body) => {
    const Desks = journey(`Desks for ${who} on ${where}`, {
      start: { leastCrowded: ['first', 'second'] },
      stages: {
        first: { queue: line(5, 5), service: 2, next: 'north' },
        second: { queue: line(15, 5), service: 2, next: 'south' },
        north,
        south,
      },
    })
    const world = await crowdWorld({ ground })
    const left = watchExits(world)
    world.use(Crowd).scatter(lobby, 50, body, Desks)
    runUntil(world, 220, isEmpty(world))
    const times = left.filter(({ name }) => name === 'north').map(({ time }) => time)
    expect(times).toHaveLength(25)
    expect(times[24] - times[0]).toBeGreaterThan(24 * 2)
    for (let index = 1; index < times.length; index++) expect(times[index] - times[index - 1]).toBeGreaterThan(1.5)
  })
})

test('a queue fills from its head, lets go only as many as are released, and moves up', async () => {
  const Desk = journey('Desk', { stages: { desk: { queue: line(5, 6), next: 'north' }, north } })
  const world = await crowdWorld({ ground: Hall })
  const left = watchExits(world)
  const ids = [0, 1, 2, 3].map((index) => world.spawn(pedestrian(), at(12 - 3 * index, 2), Desk))
  world.step(900)
  for (const [rank, e] of ids.entries()) expect(distance(world, e, ...line(5, 6)[rank])).toBeLessThan(0.15)
  world.use(Crowd).release(Desk, 'desk', 2)
  world.step(600)
  expect(left.map(({ walker }) => walker)).toEqual(ids.slice(0, 2))
  expect(distance(world, ids[2], 20, 5)).toBeLessThan(0.15)
  expect(world.get(ids[2], Desk)).toMatchObject({ stage: 'desk', phase: 'waiting' })
})

test('a waiting area holds everyone until it opens', async () => {
  const Board = journey('Board', {
    stages: { platform: { waitingArea: [...line(9, 6), ...line(10, 6)], next: 'south' }, south },
  })
  const world = await crowdWorld({ ground: Hall })
  const ids = [...world.use(Crowd).scatter(lobby, 30, pedestrian(), Board)]
  runUntil(world, 90, () => ids.every((e) => world.get(e, Board).phase === 'waiting'))
  world.step(300)
  expect(world.query(Walker).count).toBe(30)
  world.use(Crowd).setOpen(Board, 'platform', true)
  runUntil(world, 60, isEmpty(world))
})

test('an exit lets no more through than its throughput, as a station or as a stage', async () => {
  const Slow = journey('Slow', { stages: { out: { ...north, throughput: 0.5 } } })
  const ways = [
    [Slow],
    [
      WalkTo({ route: flowField('ToTurnstile', { goals: [north.exit] }) }),
      walkerExit('Turnstile', { area: north.exit, throughput: 0.5 }),
    ],
  ]
  for (const [order, station = []] of ways) {
    const world = await crowdWorld({ ground: Hall })
    const left = watchExits(world)
    world.spawn(station)
    world.use(Crowd).scatter(rectangle([20, 0], [27, 6]), 20, pedestrian(), order)
    runUntil(world, 60, isEmpty(world))
    expect(left[19].time - left[0].time).toBeCloseTo(38, 1)
  }
})

test('a state holds a journey until it is done or has failed, and the walker then stops', async () => {
  const Errand = journey('Errand', {
    stages: { shop: { waypoint: [6, 0], wait: 3, next: 'home' }, home: { waypoint: [-6, 0] } },
  })
  const Day = machine('JourneyDay', {
    states: { out: { holds: [Errand], done: 'back', failed: 'lost' }, back: {}, lost: {} },
  })
  const world = await crowdWorld({ ground: TwoDoors }, { plugins: [stateMachines()] })
  const e = world.spawn(at(-6, 0), Day)
  world.step()
  runUntil(world, 20, () => world.get(e, Errand).phase === 'waiting')
  const arrived = world.time
  runUntil(world, 20, () => world.get(e, Errand).stage === 'home')
  expect(world.time - arrived).toBeCloseTo(3, 1)
  runUntil(world, 20, () => world.has(e, Day.states.back))
  expect([distance(world, e, -6, 0) < 1.01, world.has(e, WalkTo)]).toEqual([true, false])
  for (const door of ['north', 'south']) world.use(Crowd).closeDoor(door)
  const other = world.spawn(at(-6, 3), Day)
  runUntil(world, 30, () => world.has(other, Day.states.lost))
})

test('setting the stage sends a walker there', async () => {
  const Either = journey('Either', { stages: { north, south } })
  const world = await crowdWorld({ ground: Hall })
  const left = watchExits(world)
  const e = world.spawn(at(15, 10), Either)
  world.step(60)
  expect(world.get(e, Position).z).toBeLessThan(10)
  world.set(e, Either, { stage: 'south' })
  runUntil(world, 30, isEmpty(world))
  expect(left.map(({ name }) => name)).toEqual(['south'])
})

test('journeys restore and replay', async () => {
  const Mixed = journey('Mixed', {
    start: { random: { stop: 0.4, desk: 0.6 } },
    stages: {
      stop: { waypoint: [16, 8], wait: { gamma: [2, 0.3] }, next: 'desk' },
      desk: { queue: line(5, 3), service: { uniform: [0, 1] }, next: 'out' },
      out: { exit: rectangle([21, 4], [23, 6]), throughput: 1 },
    },
  })
  const visit = scenario('visit', {
    world: { capacity: 50, tickRate: 20, plugins: [crowd({ ground: Hall })] },
    setup: (world) => void world.use(Crowd).scatter(rectangle([13, 3], [18, 9]), 20, pedestrian(), Mixed),
  })
  await checkReplay(visit, { ticks: 300 })
})

test.each([
  [{ a: { waypoint: [0, 0], next: 'b' } }, /stage "a": "next".*"b"/],
  [{ a: { goal: [0, 0] } }, /stage "a" needs one of: waypoint, queue, waitingArea, exit/],
  [{ a: { queue: [] } }, /"queue" needs at least 1/],
  [{ a: { ...north, next: 'a' } }, /next/],
  [{ a: { waypoint: [0, 0], next: { weighted: { a: 0.5 } } } }, /the weight of "a"/],
  [{ a: { waypoint: [0, 0], next: { leastCrowded: [] } } }, /must be a stage's name/],
  [{}, /"stages" must be an object of 1 to 254/],
])('the stages %j are refused', (stages, message) => {
  expect(() => journey('Refused', { stages } as never)).toThrow(message)
})

describe('the least crowded exit, when a door shuts', () => {
  const Cell = floorPlan('Cell', {
    outline: rectangle([0, 0], [20, 4]),
    doors: {
      west: [
        [3, 0],
        [3, 4],
      ],
      east: [
        [17, 0],
        [17, 4],
      ],
    },
  })
  const Leave = journey('LeaveCell', {
    start: { leastCrowded: ['west', 'east'] },
    stages: { west: { exit: rectangle([0, 0], [1, 4]) }, east: { exit: rectangle([19, 0], [20, 4]) } },
  })
  const fill = (world) => world.use(Crowd).scatter(rectangle([8, 0], [12, 4]), 8, pedestrian(), Leave)

  test.each([0, 30])('at tick %i, is the other one', async (tick) => {
    const world = await crowdWorld({ ground: Cell })
    const people = world.use(Crowd)
    fill(world)
    const recorder = people.recordResults()
    world.step(tick)
    people.closeDoor('west')
    runUntil(world, tick === 0 ? 14 : 40, isEmpty(world))
    expect(recorder.read().exits).toMatchObject([{ name: 'east', people: 8 }])
    expect(recorder.read().exits[0].clearedAt).toBeCloseTo(people.evacuationTime!)
  })

  test('is the first to open again, if both were shut', async () => {
    const world = await crowdWorld({ ground: Cell })
    const people = world.use(Crowd)
    const ids = fill(world)
    world.step(30)
    for (const door of ['west', 'east']) people.closeDoor(door)
    runUntil(world, 40, () => ids.every((e) => world.get(e, Leave).phase === 'failed'))
    people.openDoor('west')
    runUntil(world, 40, isEmpty(world))
  })

  test('is the same after a restore', async () => {
    const shut = system('shut', (world) => () => {
      if (world.tick === 5) world.use(Crowd).closeDoor('west')
    })
    const world = { capacity: 20, tickRate: 20, plugins: [crowd({ ground: Cell })], systems: [shut] }
    await checkReplay(scenario('shutting', { world, setup: (world) => void fill(world) }), { ticks: 240 })
  })
})

test('a queue that lies on one storey only needs no height', async () => {
  const ground = building('Loft', {
    storeys: {
      ground: { plan: floorPlan('LoftBelow', { outline: rectangle([0, 0], [10, 6]) }), height: 0 },
      first: { plan: floorPlan('LoftAbove', { outline: rectangle([0, 0], [22, 6]) }), height: 3 },
    },
    stairs: { main: { between: ['ground', 'first'], bottom: [2, 1], top: [7, 1] } },
  })
  const Desk = journey('LoftDesk', { stages: { desk: { queue: line(3, 3) } } })
  const world = await crowdWorld({ ground })
  const e = world.spawn(pedestrian(), at(14, 3, 3), Desk)
  world.step(300)
  expect(world.get(e, Position).y).toBe(3)
  expect(distance(world, e, 20, 3)).toBeLessThan(0.2)
})
