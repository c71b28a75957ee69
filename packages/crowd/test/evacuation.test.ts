import { checkReplay, type Params, Position, startScenario } from '@murmura/ecs-core'
import { expect, it, onTestFinished } from 'vitest'
import {
  Crowd,
  evacuationScenario,
  floorPlan,
  type ParsedFloorPlan,
  parseFloorPlan,
  rectangle,
  Walker,
} from '../src/index.ts'
import { runUntil } from './support.ts'

const sealed = rectangle([8, 4], [12, 8])
const HALL: ParsedFloorPlan = {
  plan: floorPlan('Hall', { outline: rectangle([0, 0], [20, 8]), walls: [[...sealed, sealed[0]]] }),
  exits: [rectangle([0, 0], [1, 8]), rectangle([19, 0], [20, 8])],
  starts: [],
  waypoints: [],
  origin: [0, 0],
  units: 'm',
  warnings: [],
}
const STARTS = [
  { area: rectangle([2, 0], [5, 4]), count: 6, radius: 0.2, speed: 1, exit: 1 },
  { area: rectangle([14, 5], [17, 8]) },
]

async function start(parsed: ParsedFloorPlan, params: Params = {}) {
  const scenario = evacuationScenario(parsed)
  const world = await startScenario(scenario, { params })
  onTestFinished(() => world.dispose())
  const people = Array.from(world.query(Walker).ids(), (e) => ({ ...world.get(e, Position), ...world.get(e, Walker) }))
  const lastX = new Map<number, number>()
  world.onTick(() => {
    for (const e of world.query(Walker).ids()) lastX.set(e, Math.round(world.get(e, Position).x))
  })
  const finish = () => {
    runUntil(world, 90, () => scenario.until?.(world, scenario.params) === true)
    return scenario.counters?.(world, scenario.params)
  }
  return { world, people, exitedAt: () => [...lastX.values()], finish }
}

it('fills the floor from which an exit can be reached, and empties it', async () => {
  const { people, finish } = await start(HALL)
  expect(people.filter(({ x, z }) => x < 1 || x > 19 || (x > 8 && x < 12 && z > 4))).toEqual([])
  expect(finish()).toEqual({ inside: 0, out: 40, evacuationTime: expect.closeTo(8, -1) })
})

it("follows the file's head counts, bodies and exits, and shares out another count in proportion", async () => {
  const { people, exitedAt, finish } = await start({ ...HALL, starts: STARTS })
  expect(people.filter(({ x, radius, speed }) => x < 5 && radius === Math.fround(0.2) && speed === 1)).toHaveLength(6)
  finish()
  expect(exitedAt()).toEqual(Array(15).fill(19))
  const doubled = await start({ ...HALL, starts: STARTS }, { count: 31 })
  expect([doubled.people.length, doubled.people.filter(({ x }) => x < 5).length]).toEqual([31, 12])
  await expect(start({ ...HALL, starts: STARTS }, { count: 900 })).rejects.toThrow(
    /start area 1 has room for \d+ people/,
  )
})

it('reports a start area that is cut off', async () => {
  const { world } = await start({ ...HALL, starts: [{ area: rectangle([9, 5], [11, 7]), count: 3 }] })
  world.step(900)
  expect(world.use(Crowd).report()).toMatchObject({ left: 3, places: [{ cause: 'unreachable' }] })
})

it.each([
  ['mm', '5e6 7e6, 5010000 7e6, 5010000 7004000, 5e6 7004000, 5e6 7e6', '(5009000, 7000000) (5010000, 7004000)', 9],
  [
    'degrees',
    '8 60, 8.0002 60, 8.0002 60.00004, 8 60.00004, 8 60',
    '8.00018 60 8.0002 60 8.0002 60.00004 8.00018 60.00004',
    10,
  ],
] as const)("takes exits in a file's own coordinates, in %s", async (units, ring, exits, x) => {
  const parsed = await parseFloorPlan(`POLYGON ((${ring}))`, { units })
  const { exitedAt, finish } = await start(parsed, { exits, count: 5 })
  finish()
  expect(exitedAt()).toEqual(Array(5).fill(x))
  const message: string = await start(parsed).catch((error) => error.message)
  const example = await start(parsed, { exits: /has no exits.*exits="(.*?)"/.exec(message)?.[1] ?? '', count: 5 })
  expect(example.finish()).toMatchObject({ out: 5 })
})

it.each([
  ['1 2 3', 'is not two or more pairs'],
  ['0 0 1 1; 50 0 51 1', '"50 0 51 1" is not on the floor'],
  ['0 1 0 3', 'has no area'],
])('refuses the exits %s', async (exits, problem) => {
  await expect(start(HALL, { exits })).rejects.toThrow(problem)
})

it('replays', async () => {
  const scenario = evacuationScenario({ ...HALL, starts: STARTS })
  expect(await checkReplay(scenario, { ticks: 150, restores: 3 })).toMatch(/^[\da-f]{16}$/)
})
