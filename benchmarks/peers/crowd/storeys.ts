// The same people in ten halls, which are stacked and joined by stairs, or lie side by side on one floor.
import { createWorld, Position } from 'murmura'
import {
  atHeight,
  building,
  Crowd,
  type CrowdOptions,
  crowd,
  floorPlan,
  flowField,
  type Polygon,
  pedestrian,
  rectangle,
  Walker,
  WalkTo,
} from 'murmura/crowd'
import type { Contender } from '../../suite.ts'

const HALLS = Array.from({ length: 10 }, (_, index) => index)
const PEOPLE_PER_HALL = 2000
const [LENGTH, DEPTH, RISE] = [60, 40, 3.5]
/** The middles of the ways out, in the west wall of each hall. */
const DOORS = [10, 30]
const WIDTH = 2.4

async function leaving(ground: CrowdOptions['ground'], areas: Polygon[], goals: Polygon[]): Promise<Contender> {
  const world = await createWorld({
    capacity: HALLS.length * PEOPLE_PER_HALL,
    tickRate: 20,
    plugins: [crowd({ ground })],
  })
  const route = flowField('Way out', { goals })
  for (const area of areas) world.use(Crowd).scatter(area, PEOPLE_PER_HALL, pedestrian(), WalkTo({ route }))
  const people = world.query(Walker)
  const { x, z } = world.store(Position)
  const [startX, startZ] = [x.slice(), z.slice()]
  return {
    step: () => world.step(),
    work: () => ({
      people: people.count,
      metresWalked: Array.from(people.ids()).reduce(
        (sum, e) => sum + Math.hypot(x[e] - startX[e], z[e] - startZ[e]),
        0,
      ),
    }),
    dispose: () => world.dispose(),
  }
}

export function onTenStoreys(): Promise<Contender> {
  const hall = rectangle([0, 0], [LENGTH, DEPTH])
  const plan = floorPlan('Hall', { outline: hall })
  const between = HALLS.map((index) => `storey ${index}`)
  const tower = building('Tower', {
    storeys: Object.fromEntries(between.map((name, index) => [name, { plan, height: index * RISE }])),
    stairs: Object.fromEntries(
      DOORS.map((z) => [
        `at ${z}`,
        { between, bottom: [0, z + WIDTH / 2], top: [-3, z + WIDTH / 2], width: WIDTH, turn: 'right' },
      ]),
    ),
  })
  const goals = DOORS.map((z) => atHeight(0, rectangle([0, z - WIDTH / 2], [0.5, z + WIDTH / 2])))
  return leaving(
    tower,
    between.map((storey) => tower.on(storey)),
    goals,
  )
}

export function onOneStorey(): Promise<Contender> {
  const plan = floorPlan('Halls', {
    outline: rectangle([0, 0], [LENGTH, HALLS.length * DEPTH]),
    walls: HALLS.slice(1).map((index) => [
      [0, index * DEPTH],
      [LENGTH, index * DEPTH],
    ]),
  })
  const goals = HALLS.flatMap((index) =>
    DOORS.map((z) => rectangle([0, index * DEPTH + z - WIDTH / 2], [0.5, index * DEPTH + z + WIDTH / 2])),
  )
  return leaving(
    plan,
    HALLS.map((index) => rectangle([0, index * DEPTH], [LENGTH, (index + 1) * DEPTH])),
    goals,
  )
}
