import { Position } from '@murmura/ecs-core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  building,
  Crowd,
  floorPlan,
  flowField,
  pedestrian,
  population,
  rectangle,
  StairSpeed,
  Walker,
  WalkTo,
  walkerExit,
  walkerSource,
} from '../src/index.ts'
import { crowdWorld, runUntil } from './support.ts'

const plan = floorPlan('ResultsPlan', { outline: rectangle([0, 0], [20, 6]) })
const House = building('ResultsHouse', {
  storeys: { upper: { plan, height: 3 }, lower: { plan, height: 0 } },
  stairs: { main: { between: ['lower', 'upper'], bottom: [12, 3], top: [8, 3] } },
  exits: {
    east: { storey: 'lower', area: rectangle([19, 0], [20, 6]) },
    west: { storey: 'lower', area: rectangle([0, 0], [1, 6]) },
  },
})
const leave = WalkTo({ route: House.wayOut })

test('storeys and exits clear when their last person leaves them', async () => {
  const world = await crowdWorld({ ground: House })
  const people = world.use(Crowd)
  world.spawn(House.allExits)
  const walker = [Walker({ speed: 1 }), StairSpeed({ down: 0.5 }), leave]
  world.spawn(walker, Position({ x: 2, y: 3, z: 3 }))
  world.spawn(walker, Position({ x: 16, z: 1 }), WalkTo({ delay: 2 }))
  const recorder = people.recordResults()
  world.step(30)
  expect(recorder.read().storeys.map(({ clearedAt, outAt }) => clearedAt ?? outAt)).toEqual([undefined, undefined])
  runUntil(world, 60, () => people.evacuationTime !== undefined)

  const { storeys, exits, left, evacuationTime, congestion, people: groups } = recorder.read()
  const [upper, lower] = storeys
  // 6 m to the stair, 5 m down it at half speed, and 7 m to the exit.
  expect([upper.name, upper.people, upper.height]).toEqual(['upper', 1, 3])
  expect(upper.clearedAt).toBeCloseTo(6, 0)
  expect(upper.outAt).toBeCloseTo(23, 0)
  expect(lower.outAt).toBeCloseTo(5, 0)
  expect(lower.clearedAt).toBeCloseTo(evacuationTime!)
  expect(lower.left.counts).toEqual([1, 0, 1, 0])
  expect(left.counts).toEqual([2, 1, 0])
  expect(exits.map(({ name, people, place }) => [name, people, place?.storey])).toEqual([
    ['east', 2, 'lower'],
    ['west', 0, undefined],
  ])
  expect([exits[0].firstAt, exits[0].clearedAt]).toEqual([lower.outAt, upper.outAt])
  expect(congestion).toEqual([])
  expect(groups).toMatchObject([{ count: 2, speed: { min: 1, max: 1 }, preMovement: { min: 0, mean: 1, max: 2 } }])
  const seconds = ({ density }) => density.heatMap.values.reduce((sum, each) => sum + each) * 0.25 * world.time
  expect(seconds(upper)).toBeCloseTo(6, 0)
  expect(seconds(lower)).toBeCloseTo(22, 0)
})

test('a restore is forgotten, ids are reused, and recording changes no hash', async () => {
  const Late = population('ResultsLate', { preMovement: { uniform: [0, 2] } })
  const Door = walkerSource('ResultsDoor', {
    area: House.on('upper', rectangle([4, 0], [7, 6])),
    walker: [Late, leave],
    rate: 1,
    limit: 25,
  })
  const run = async (records, rewinds) => {
    const world = await crowdWorld({ ground: House })
    const people = world.use(Crowd)
    world.spawn(House.allExits, Door)
    people.scatter(House.on('lower', rectangle([14, 0], [18, 6])), 20, Late, leave)
    const recorder = records ? people.recordResults() : undefined
    world.step(200)
    if (rewinds) {
      const snapshot = world.snapshot()
      world.step(600)
      world.restore(snapshot)
    }
    runUntil(world, 120, () => people.evacuationTime !== undefined)
    const results = recorder?.read()
    return [world.hash(), { ...results, storeys: results?.storeys.map(({ density, ...rest }) => rest) }] as const
  }
  const [hash, results] = await run(true, false)
  expect(results.storeys!.map(({ people }) => people)).toEqual([25, 20])
  expect(results.storeys![0].outAt).toBeCloseTo(results.evacuationTime!)
  expect(await run(true, true)).toEqual([hash, results])
  expect((await run(false, false))[0]).toBe(hash)
})

/** People stand in a honeycomb that fills a passage, turned and off the grid. */
async function standing(density, width, angle, shift) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const turn = ([x, z]) => [shift + x * cos - z * sin, shift + x * sin + z * cos] as const
  const world = await crowdWorld({
    ground: floorPlan('ResultsPassage', { outline: rectangle([0, 0], [8, width]).map(turn) }),
  })
  const rows = Math.round(width * Math.sqrt(density))
  const gap = rows / (density * width)
  for (let row = 0; row < rows; row++) {
    for (let along = (0.25 + (row % 2) / 2) * gap + 0.1; along < 7.9; along += gap) {
      const [x, z] = turn([along, ((row + 0.5) * width) / rows])
      world.spawn(Walker({ speed: 0, radius: 0.1 }), Position({ x, z }))
    }
  }
  const recorder = world.use(Crowd).recordResults()
  world.step(30)
  return recorder.read().congestion
}

test('congestion follows the density, in a passage of any width and angle', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 9, max: 40 }),
      fc.integer({ min: 0, max: 628 }),
      fc.nat(1000),
      async (width, angle, shift) => {
        expect(await standing(2.5, width / 10, angle / 100, shift / 97)).toEqual([])
        const [worst] = await standing(5.5, width / 10, angle / 100, shift / 97)
        expect(worst).toMatchObject({ storey: 'floor', seconds: 1, isSignificant: true })
        expect(worst.peakDensity).toBeGreaterThan(5)
        expect(worst.peakDensity).toBeLessThan(7.5)
      },
    ),
    { numRuns: 15, seed: 1 },
  ))

test('people above each other are not one crowd', async () => {
  const world = await crowdWorld({ ground: House })
  for (const y of [0, 3])
    for (let index = 0; index < 25; index++)
      world.spawn(
        Walker({ speed: 0, radius: 0.1 }),
        Position({ x: 2 + 0.62 * (index % 5), y, z: 1 + 0.62 * Math.floor(index / 5) }),
      )
  const recorder = world.use(Crowd).recordResults()
  world.step(30)
  expect(recorder.read().congestion).toEqual([])
})

test('congestion is significant only if it lasts for over a tenth of the time', async () => {
  const hall = floorPlan('ResultsHall', { outline: rectangle([0, 0], [30, 10]) })
  const area = rectangle([29, 0], [30, 10])
  const world = await crowdWorld({ ground: hall })
  const people = world.use(Crowd)
  world.spawn(walkerExit('ResultsEnd', { area }))
  people.scatter(
    rectangle([1, 4], [3, 6]),
    24,
    pedestrian(),
    WalkTo({ route: flowField('ResultsWay', { goals: [area] }) }),
  )
  const recorder = people.recordResults()
  world.step(30)
  expect(recorder.read().congestion[0].isSignificant).toBe(true)
  runUntil(world, 100, () => people.evacuationTime !== undefined)
  expect(recorder.read().congestion.map(({ isSignificant }) => isSignificant)).toEqual([false])
})
