import { Position } from '@murmura/ecs-core'
import { expect, test, vi } from 'vitest'
import { building, Crowd, floorPlan, parseFloorPlan, pedestrian, planPoint, rectangle, WalkTo } from '../src/index.ts'
import { at, crowdWorld, runUntil } from './support.ts'

type Place = (x: number, y: number) => [number, number]
const local: Place = (x, y) => [x, y]
const onMap: Place = (x, y) => [412300 + x, 5651200 + y]
// The metres in a degree at 50° north.
const inDegrees: Place = (x, y) => [7 + x / 71695.75, 50 + y / 111229.06]

/** A rectangular storey whose start area is its first square metre. */
function read(place: Place, [x, y, toX, toY]: number[]) {
  const feature = (role, corners) => ({
    type: 'Feature',
    properties: { role },
    geometry: { type: 'Polygon', coordinates: [[...corners, corners[0]].map(([x, y]) => place(x, y))] },
  })
  const features = [
    feature('floor', rectangle([x, y], [toX, toY])),
    feature('start', rectangle([x, y], [x + 1, y + 1])),
  ]
  return parseFloorPlan(JSON.stringify({ type: 'FeatureCollection', features }))
}
const cornerOf = (area) => [0, 1].map((axis) => expect.closeTo(Math.min(...area.map((point) => point[axis])), 2))

test.each([
  ['on a map', onMap, onMap, undefined, undefined],
  ['in degrees', inDegrees, inDegrees, undefined, undefined],
  ['on a map and local', onMap, local, undefined, onMap(0, 0)],
  ['local and on a map', local, onMap, onMap(0, 0), undefined],
  ['in degrees and local', inDegrees, local, undefined, inDegrees(0, 0)],
])(
  'storeys %s line up, with their areas and the points of a stair',
  async (name, below, above, origin, upperOrigin) => {
    const [lower, upper] = [await read(below, [0, 0, 20, 10]), await read(above, [6, 2, 20, 10])]
    const [bottom, top] = [planPoint(lower, below(1, 5)), planPoint(lower, below(6, 5))]
    const made = building(name, {
      storeys: {
        ground: { plan: lower.plan, height: 0, origin },
        first: { plan: upper.plan, height: 3, origin: upperOrigin },
      },
      stairs: { main: { between: ['ground', 'first'], bottom, top } },
      exits: { roof: { storey: 'first', area: upper.starts[0].area } },
    })
    expect([6, 5]).toEqual(cornerOf([top]))
    expect([6, 2]).toEqual(cornerOf(made.on('first')))
    expect([6, 2]).toEqual(cornerOf(made.on('first', upper.starts[0].area)))
    expect([6, 2]).toEqual(cornerOf(made.wayOut.goals[0]))
    expect([0, 0]).toEqual(cornerOf(made.on('first', lower.starts[0].area)))
  },
)

const Wide = floorPlan('Wide', {
  outline: rectangle([0, 0], [20, 6]),
  walls: [
    [
      [10, 0],
      [10, 3],
    ],
  ],
})
const Short = floorPlan('Short', { outline: rectangle([0, 0], [8, 6]) })
const house = (main = {}, first = {}, ground = {}) =>
  building('House', {
    storeys: { ground: { plan: Wide, height: 0, ...ground }, first: { plan: Short, height: 3, ...first } },
    stairs: { main: { between: ['ground', 'first'], bottom: [13, 5], top: [8, 5], ...main } },
    exits: { door: { area: rectangle([19, 0], [20, 6]) } },
  })

test.each([
  [{ bottom: [8, 5], top: [13, 5] }, {}, 'It would fit with "bottom" and "top" swapped.'],
  [{ top: [8.3, 5] }, {}, 'The floor begins about 0.3 m further on.'],
  [{ bottom: [3, 5] }, {}, 'faces a wall on "first"'],
  [{ top: onMap(8, 5) }, {}, 'convert them with planPoint'],
  [{}, { height: 3400 }, 'rises 3400 m in a run of 5 m, which is a ladder'],
  [{}, { height: 0 }, 'at heights of 0 and 0 m'],
  [{}, { origin: onMap(0, 0) }, 'storey "first" lies 5666 km from "ground"'],
  [{}, { plan: { plan: Short } }, 'Give its "plan".'],
])('a mistake comes with its likely fix: %#', (main, first, message) =>
  expect(() => house(main, first)).toThrow(message),
)

test('a storey with no headroom under it is warned about, and a split level is not', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  house(
    { bottom: [18, 3], top: [20, 3] },
    { height: 0.5, plan: floorPlan('Annex', { outline: rectangle([20, 0], [28, 6]) }) },
  )
  expect(warn).not.toHaveBeenCalled()
  house({}, { height: 0.34 })
  expect(warn.mock.calls[0][0]).toContain('"first" lies only 0.34 m over "ground"')
  warn.mockRestore()
})

test('a wall just 5 cm from the foot of a stair is opened', async () => {
  const ground = house({ bottom: [9.948, 1], top: [5, 1] })
  const world = await crowdWorld({ ground })
  world.spawn(ground.allExits)
  world.spawn(pedestrian(), at(3, 1, 3), WalkTo({ route: ground.wayOut }))
  runUntil(world, 30, () => world.use(Crowd).evacuationTime !== undefined)
})

test('a storey takes doors that its plan lacks', async () => {
  const ground = house(
    {},
    {},
    {
      doors: {
        hall: [
          [16, 0],
          [16, 6],
        ],
      },
    },
  )
  const world = await crowdWorld({ ground })
  const people = world.use(Crowd)
  const e = world.spawn(pedestrian(), at(15, 2), WalkTo({ route: ground.wayOut }))
  people.closeDoor('ground.hall')
  world.step(120)
  expect(world.get(e, Position).x).toBeLessThan(16)
  people.openDoor('ground.hall')
  world.step(150)
  expect(people.report().text).toContain("Spawn the building's allExits.")
})
