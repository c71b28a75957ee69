import { checkReplay, Position, prefab, scenario, startScenario, system, Velocity } from '@murmura/ecs-core'
import { describe, expect, it } from 'vitest'
import {
  areaMeter,
  Crowd,
  crowd,
  FleeFrom,
  flowField,
  flowMeter,
  navMesh,
  rectangle,
  speedModel,
  steering,
  Walker,
  WalkerExited,
  WalkTo,
  walkerExit,
  walkerSource,
  waypoints,
} from '../src/index.ts'
import { at, crowdWorld, runUntil, TwoDoors } from './support.ts'

const Commuter = prefab('Commuter', Walker({ speed: 1 }), WalkTo({ x: 1000 }))

describe('sources and exits', () => {
  it.each([30, 144])('keep an exact rate at %i Hz', async (tickRate) => {
    const world = await crowdWorld({}, { tickRate })
    world.spawn(walkerSource('Gate', { area: rectangle([0, -10], [4, 10]), walker: Commuter, rate: 7, delay: 2 }))
    world.step(12 * tickRate)
    expect(world.query(Walker).count).toBe(70)
  })

  it('hold walkers back while there is no room', async () => {
    const world = await crowdWorld()
    const Booth = walkerSource('Booth', { area: rectangle([0, 0], [0.2, 0.2]), walker: Walker, rate: 100, limit: 5 })
    const booth = world.spawn(Booth)
    world.step(30)
    expect(world.get(booth, Booth)).toMatchObject({ count: 1, due: 4 })
  })

  it('give the time at which the last walker left', async () => {
    const world = await crowdWorld()
    const Out = walkerExit('Out', { area: rectangle([10, -5], [12, 5]) })
    const exit = world.spawn(Out)
    for (const x of [0, 4]) world.spawn(Commuter, at(x, 0))
    runUntil(world, 7, () => world.events(WalkerExited).count > 0)
    expect(world.use(Crowd).evacuationTime).toBeUndefined()
    world.step(150)
    expect(world.use(Crowd).evacuationTime).toBeCloseTo(10, 1)
    expect(world.get(exit, Out).count).toBe(2)
  })
})

it('scatters walkers clear of each other, or says how many fit', async () => {
  const world = await crowdWorld({ ground: TwoDoors })
  const places = Array.from(world.use(Crowd).scatter(rectangle([-3, -2], [3, 2]), 60), (e) => world.get(e, Position))
  for (const a of places) {
    expect(Math.abs(a.x)).toBeGreaterThan(0.249)
    expect(places.filter((b) => Math.hypot(a.x - b.x, a.z - b.z) < 0.499)).toHaveLength(1)
  }
  expect(() => world.use(Crowd).scatter(rectangle([4, 0], [6, 2]), 17)).toThrow(
    'room for 16 walkers of radius 0.25, not 17',
  )
  expect(world.entityCount).toBe(60)
})

it('measures flow, density and speed', async () => {
  const world = await crowdWorld({ wrap: { x: [0, 20] } })
  for (let x = 1; x < 20; x += 2) world.spawn(Commuter, at(x, 0))
  const Line = flowMeter('Line', { from: [0, -1], to: [0, 1] })
  const Beside = flowMeter('Beside', { from: [5, 1], to: [5, 3] })
  const Stretch = areaMeter('Stretch', { area: rectangle([4, -1], [12, 1]) })
  const meters = world.spawn(Line, Beside, Stretch)
  const map = world.use(Crowd).recordDensity({ cellSize: 2, area: rectangle([0, -1], [20, 3]) })
  world.step(600)
  expect(world.get(meters, Line)).toMatchObject({ forward: 10, backward: 0, flow: expect.closeTo(0.5, 2) })
  expect(world.get(meters, Beside).forward).toBe(0)
  expect(world.get(meters, Stretch)).toMatchObject({
    meanDensity: expect.closeTo(0.25, 2),
    meanSpeed: expect.closeTo(1, 2),
  })
  expect([map.at(7, 0), map.at(7, 2), map.at(99, 0)]).toEqual([expect.closeTo(0.25, 2), 0, 0])
  expect(map.toPlot().heatMap).toMatchObject({ columns: 10, origin: [0, -1], values: { length: 20 } })
})

it('a flow meter tells the two ways apart, and times crossings between ticks', async () => {
  const world = await crowdWorld({}, { tickRate: 4 })
  const Line = flowMeter('Line', { from: [0, -30], to: [0, 30] })
  const meter = world.spawn(Line)
  const walker = Walker({ speed: 1, model: speedModel('Metered') })
  for (const [x, z] of [
    [-1.1, -20],
    [-2, -10],
    [-2.5, 0],
    [3.3, 10],
  ])
    world.spawn(walker, at(x, z), WalkTo({ x: -20 * x, z }))
  world.step(20)
  expect(world.get(meter, Line)).toEqual({
    forward: 3,
    backward: 1,
    firstTime: expect.closeTo(1.1, 2),
    lastTime: expect.closeTo(3.3, 2),
    flow: expect.closeTo(1 / 2.2, 2),
  })
})

it('numbers the frames of tracks from the start of the recording', async () => {
  const world = await crowdWorld({}, { tickRate: 10 })
  world.spawn(Walker, at(0, 1))
  world.step(7)
  const tracks = world.use(Crowd).recordTracks({ every: 0.5 })
  world.step(10)
  const rows = [...tracks.pedPyFrames()]
    .join('')
    .split('\n')
    .filter((row) => /^\d/.test(row))
  expect(rows.map((row) => row.split(/\s+/)[1])).toEqual(['0', '1', '2'])
})

it('writes tracks as CSV, without what a restore has undone', async () => {
  const world = await crowdWorld({}, { tickRate: 10 })
  world.spawn(Walker({ speed: 2, model: speedModel('Tracked') }), at(0, 1), WalkTo({ x: 50, z: 1 }))
  const tracks = world.use(Crowd).recordTracks({ every: 1 })
  world.step(10)
  const snapshot = world.snapshot()
  world.step(20)
  world.restore(snapshot)
  world.step(10)
  tracks.stop()
  world.step(10)
  expect(tracks.toCsv()).toBe(
    'time,walker,x,y,z,speed,state\n0,1,0,0,1,0,idle\n1,1,2,0,1,2,moving\n2,1,4,0,1,2,moving\n',
  )
})

describe('a crowd that uses everything', () => {
  const Ground = navMesh('BusyGround', { from: TwoDoors })
  const Away = flowField('Away', { goals: [rectangle([8, -6], [10, 6])], densityCost: 1, refresh: 0.5 })
  const Round = waypoints('Round', { points: rectangle([2, -4], [6, 4]), loop: true })
  const Leaver = prefab('Leaver', Walker({ model: speedModel('Leaving') }), WalkTo({ route: Away }))
  const Bird = prefab(
    'Bird',
    Walker({ model: steering('Flying', { separation: 1, cohesion: 1, wander: 1 }) }),
    Velocity({ x: 1 }),
  )
  const stations = [
    walkerSource('In', { area: rectangle([-9, -5], [-7, 5]), walker: Leaver, rate: 5 }),
    walkerExit('Off', { area: rectangle([8, -6], [10, 6]) }),
    flowMeter('Through', { from: [0, 3], to: [0, 5] }),
  ]
  const doorman = system(
    'doorman',
    (world) =>
      ({ tick }) =>
        world.use(Crowd)[tick % 80 < 40 ? 'openDoor' : 'closeDoor']('north'),
  )
  const busy = scenario('busy', {
    world: () => ({
      capacity: 1000,
      tickRate: 20,
      plugins: [crowd({ ground: Ground, pathsPerTick: 2 })],
      systems: [doorman],
    }),
    setup(world) {
      const all = world.use(Crowd)
      const [first] = all.scatter(TwoDoors.outline, 40, WalkTo({ x: -8, delay: 0.3 }))
      all.scatter(TwoDoors.outline, 10, WalkTo({ target: first }))
      all.scatter(TwoDoors.outline, 10, WalkTo({ route: Round }))
      all.scatter(TwoDoors.outline, 300, Bird, FleeFrom({ target: first, distance: 2 }))
      world.spawn(stations)
    },
  })

  it('replays after restores, in place and through files', async () => {
    expect(await checkReplay(busy, { ticks: 200, restores: 8 })).toMatch(/^[\da-f]{16}$/)
  })

  it('has the same hash on three threads, and when it is drawn and asked about', async () => {
    const [plain, watched] = [await startScenario(busy), await startScenario(busy, { threads: 3 })]
    const drawn = new Set<string>()
    for (let round = 0; round < 10; round++) {
      watched.use(Crowd).travelCost(Away, 0, 0)
      for (const layer of watched.debugLayers) {
        layer.draw({ line: () => drawn.add(layer.name), triangle: () => drawn.add(layer.name) })
      }
      for (const world of [plain, watched]) world.step(7)
    }
    expect(watched.hash()).toBe(plain.hash())
    expect([...drawn].sort()).toEqual(['density', 'flow fields', 'navmesh', 'walls'])
    for (const world of [plain, watched]) world.dispose()
  })
})
