import type { Part } from '@murmura/ecs-core'
import { describe, expect, it } from 'vitest'
import {
  Crowd,
  floorPlan,
  flowField,
  rectangle,
  Walker,
  WalkTo,
  walkerExit,
  walkerSource,
  waypoints,
} from '../src/index.ts'
import { at, crowdWorld, runUntil, TwoDoors } from './support.ts'

const yard = rectangle([8, -6], [10, 6])
const Yard = walkerExit('Yard', { area: yard })
const Leaver = [Walker, WalkTo({ route: flowField('Out', { goals: [yard] }) })]
const area = rectangle([5, -1], [6, 1])

describe('evacuationTime', () => {
  it.each([
    ['below its limit', { rate: 0.1, limit: 2 }, 20],
    ['delayed', { rate: 10, limit: 2, delay: 12 }, 12],
  ])('waits for a source that is %s', async (name, options, lastComesAt) => {
    const world = await crowdWorld({ ground: TwoDoors })
    const stations = world.spawn(Yard, walkerSource(name, { area, walker: Leaver, ...options }))
    world.spawn(Leaver, at(7, 0))
    runUntil(world, 40, () => world.use(Crowd).evacuationTime !== undefined)
    expect(world.get(stations, Yard).count).toBe(3)
    expect(world.use(Crowd).evacuationTime).toBeGreaterThan(lastComesAt)
  })

  it('waits for an endless source until its rate is 0', async () => {
    const world = await crowdWorld({ ground: TwoDoors })
    const Endless = walkerSource('Endless', { area, walker: Leaver, rate: 0.1 })
    const stations = world.spawn(Yard, Endless)
    world.step(30 * 18)
    expect([world.query(Walker).count, world.use(Crowd).evacuationTime]).toEqual([0, undefined])
    world.set(stations, Endless, { rate: 0 })
    expect(world.use(Crowd).evacuationTime).toBe(world.get(stations, Yard).lastTime)
  })
})

describe('the report', () => {
  it('gives 400 people in three jams three lines', async () => {
    const cells = [0, 30, 60].map((x) => rectangle([x + 1, 1], [x + 11, 11]))
    const walls = cells.map((cell) => [...cell, cell[0]])
    const world = await crowdWorld({
      ground: floorPlan('Cells', { outline: rectangle([0, 0], [80, 40]), walls, origin: [1000, 0] }),
    })
    for (const [index, count] of [100, 180, 120].entries()) {
      world.use(Crowd).scatter(cells[index], count, WalkTo({ x: 30 * index + 6, z: 30 }))
    }
    world.step(30 * 40)
    const { left, places, text } = world.use(Crowd).report()
    expect(places.map(({ count, x }) => `${count} near ${6 * Math.round(x / 6)}`).sort()).toEqual([
      '100 near 6',
      '120 near 66',
      '180 near 36',
    ])
    for (const { cause } of places) expect(['stuck', 'jam']).toContain(cause)
    expect([left, text.split('\n').length]).toEqual([400, 4])
    expect(text).toMatch(/180 people.* of \(103[56]/)
  })

  it('tells the causes apart, and changes nothing', async () => {
    const world = await crowdWorld({ ground: TwoDoors })
    for (const door of ['north', 'south']) world.use(Crowd).closeDoor(door)
    world.spawn(
      Yard,
      walkerSource('In a wall', { area: rectangle([-0.1, -1], [0.1, 1]), walker: Leaver, rate: 1, limit: 7 }),
    )
    world.spawn(Leaver, at(-5, 0))
    world.spawn(WalkTo({ x: 4, z: 4 }), at(3, 4))
    const idler = world.spawn(Walker, at(4, -4))
    world.spawn(WalkTo({ delay: 100 }), at(6, 0))
    world.step(30 * 20)
    const before = world.hash()
    const { places, text } = world.use(Crowd).report()
    expect(places.map(({ cause }) => cause)).toEqual(['unreachable', 'no room', 'no exit', 'no order', 'waiting'])
    expect(places[3]).toMatchObject({ walkers: [idler], states: { idle: 1 }, x: 4, z: -4 })
    expect(text).toMatch(/Closed doors: north, south.*\n.*"In a wall" .* owes 7 people: .* no body of their size fits/)
    expect(world.hash()).toBe(before)
  })

  it('merges stragglers', async () => {
    const world = await crowdWorld()
    world.use(Crowd).scatter(rectangle([0, 0], [500, 500]), 300)
    const { places } = world.use(Crowd).report()
    expect(places.length).toBeLessThan(4)
    expect(places.flatMap(({ walkers }) => walkers)).toHaveLength(300)
  })
})

it('counts going in circles as stalled, but not a slow walk, a delay or a world without exits', async () => {
  const round = WalkTo({ route: waypoints('Round', { points: rectangle([0, 0], [5, 5]), loop: true }) })
  const stalledFor = async (...parts: Part[][]) => {
    const each = await crowdWorld()
    for (const entity of parts) each.spawn(...entity)
    const watch = each.use(Crowd).watchProgress()
    each.step(30 * 200)
    return watch.stalledFor
  }
  expect(await stalledFor([round], [Yard])).toBeGreaterThan(60)
  expect(await stalledFor([round])).toBe(0)
  expect(await stalledFor([WalkTo({ x: -99 }), Walker({ speed: 0.1 })], [Yard])).toBeLessThan(11)
  expect(await stalledFor([WalkTo({ x: 9, delay: 500 })], [Yard])).toBe(0)
})

it("writes PedPy's format at the true rate, in the plan's own coordinates", async () => {
  const ground = floorPlan('Far', { outline: rectangle([0, 0], [9, 9]), origin: [395_000, 5_268_000] })
  const world = await crowdWorld({ ground }, { tickRate: 60 })
  world.spawn(Walker, at(1.234, 2.5))
  world.step(2)
  const tracks = world.use(Crowd).recordTracks({ every: 0.04 })
  world.step(7)
  const rows = [0, 1, 2].map((frame) => `1 ${frame} 395001.234 5268002.5 0\n`)
  expect(tracks.toPedPy()).toBe(`# framerate: 20 fps\n# id frame x/m y/m z/m\n${rows.join('')}`)
})
