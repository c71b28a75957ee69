// The tests of the RiMEA guideline that need storeys.
import { type Entity, Position, type World } from 'murmura'
import {
  type Building,
  building,
  Crowd,
  type FloorPlan,
  floorPlan,
  type Point,
  pedestrian,
  population,
  rectangle,
  StairSpeed,
  standardProfiles,
  type Traits,
  Walker,
  WalkTo,
} from 'murmura/crowd'
import { between, type Case, type Check, meanOverSeeds, rising } from '../case.ts'
import { PEOPLE } from '../parameter-sets.ts'
import { runTrial } from '../trial.ts'
import { corners } from './layout.ts'

type Way = 'up' | 'down'

/** A stair 2 m wide that starts at x = 0, from `near` to a lobby 2 m long with the exit at its end. */
function stairway(way: Way, near: FloorPlan, run: number, rise: number): Building<'near' | 'far'> {
  const far = floorPlan('Far lobby', { outline: rectangle([run, -1], [run + 3, 1]) })
  const ends: Point[] = [
    [0, 0],
    [run, 0],
  ]
  const [bottom, top] = way === 'up' ? ends : ends.toReversed()
  return building('Stairway', {
    storeys: {
      near: { plan: near, height: way === 'up' ? 0 : rise },
      far: { plan: far, height: way === 'up' ? rise : 0 },
    },
    stairs: { stair: { between: way === 'up' ? ['near', 'far'] : ['far', 'near'], bottom, top, width: 2 } },
    exits: { end: { storey: 'far', area: rectangle([run + 2, -1], [run + 3, 1]) } },
  })
}

/** Returns what is asked after each tick: once all have left, the mean seconds that they spent from x = 0 to `run`. */
function timeOnStair(world: World, people: ArrayLike<Entity>, run: number): () => number | undefined {
  const { x } = world.store(Position)
  let ticks = 0
  return () => {
    for (const e of world.query(Walker).ids()) if (x[e] > 0 && x[e] < run) ticks++
    return world.use(Crowd).evacuationTime === undefined ? undefined : (ticks * world.dt) / people.length
  }
}

function alone(number: number, test: number, way: Way): Case {
  return {
    number,
    name: `RiMEA ${test}: one person ${way} 10 m of stair`,
    set: PEOPLE,
    async run() {
      const ground = stairway(way, floorPlan('Near lobby', { outline: rectangle([-3, -1], [0, 1]) }), 8, 6)
      const checks: Check[] = []
      for (const profile of ['under30', 'from30', 'from50'] as const) {
        const { up, down } = standardProfiles[profile] as Record<Way, number>
        const time = await runTrial({
          ...{ set: PEOPLE, seed: 1, building: ground, seconds: 60 },
          setup(world) {
            world.spawn(ground.allExits)
            const place = Position({ x: -2, y: ground.heights.near })
            return timeOnStair(
              world,
              [world.spawn(pedestrian(), StairSpeed({ up, down }), place, WalkTo({ route: ground.wayOut }))],
              8,
            )
          },
        })
        const speed = { up, down }[way]
        checks.push(between(`seconds at ${speed} m/s`, time, 10 / speed - 0.5, 10 / speed + 0.5))
      }
      return { checks }
    },
  }
}

export const upAStair: Case = alone(13, 2, 'up')
export const downAStair: Case = alone(14, 3, 'down')

/** Eight rooms on a corridor, with a stair at its west end and the exit at the east end of the lowest storey. */
function threeStoreyOffice(): Building {
  const walls = [-1, 1].flatMap((side) =>
    [0, 5, 10, 15]
      .map((x) => corners(x + 3, side, x + 5, side, x + 5, 5 * side))
      .concat(
        [0, 5, 10, 15].map((x) => corners(x, side, x + 2, side)),
        [corners(0, side, 0, 5 * side)],
      ),
  )
  const plan = floorPlan('Office', { outline: rectangle([-3, -5], [22, 5]), walls })
  return building('Three storeys', {
    storeys: { ground: { plan, height: 0 }, first: { plan, height: 3 }, second: { plan, height: 6 } },
    stairs: { west: { between: ['ground', 'first', 'second'], bottom: [-3, 0.65], top: [-6, 0.65], turn: 'right' } },
    exits: { east: { area: rectangle([21, -1], [22, 1]) } },
  })
}

export const threeStoreys: Case = {
  number: 16,
  name: 'RiMEA 8: three storeys, with the speed varied',
  set: PEOPLE,
  async run(seeds) {
    const ground = threeStoreyOffice()
    const rooms = [-1, 1].flatMap((side) => [0, 5, 10, 15].map((x) => rectangle([x, side], [x + 5, 5 * side])))
    const timeWith = async (speed: Traits['speed']): Promise<number> => {
      const People = population('People', { speed })
      const [time] = await meanOverSeeds(seeds, (seed) =>
        runTrial({
          ...{ set: PEOPLE, seed, building: ground, seconds: 1200 },
          setup(world) {
            const people = world.use(Crowd)
            world.spawn(ground.allExits)
            for (const storey of Object.keys(ground.heights))
              for (const room of rooms)
                people.scatter(ground.on(storey, room), 4, People, WalkTo({ route: ground.wayOut }))
            return () => (people.evacuationTime === undefined ? undefined : [people.evacuationTime])
          },
        }),
      )
      return time
    }
    const equal = [await timeWith(1), await timeWith(0.75), await timeWith(0.5)]
    const spread = [equal[0], await timeWith({ uniform: [0.75, 1.25] }), await timeWith({ uniform: [0.5, 1.5] })]
    return {
      checks: [
        rising('seconds with all at 1, 0.75, 0.5 m/s', equal),
        rising('seconds at 1 m/s ± 0, 0.25, 0.5', spread),
      ],
    }
  },
}

const Standard = population('Standard', { profiles: standardProfiles })

export const crowdOnAStair: Case = {
  number: 18,
  name: 'RiMEA 13: 100 people on a stair',
  set: PEOPLE,
  async run(seeds) {
    const [run, rise] = [5, 3]
    const room = floorPlan('Room', { outline: corners(-12, -5, -2, -5, -2, -1, 0, -1, 0, 1, -2, 1, -2, 5, -12, 5) })
    const speedOf = async (way: Way): Promise<number> => {
      const ground = stairway(way, room, run, rise)
      const [time] = await meanOverSeeds(seeds, async (seed) => [
        await runTrial({
          ...{ set: PEOPLE, seed, building: ground, seconds: 600 },
          setup(world) {
            world.spawn(ground.allExits)
            const area = ground.on('near', rectangle([-12, -5], [-2, 5]))
            return timeOnStair(
              world,
              world.use(Crowd).scatter(area, 100, Standard, WalkTo({ route: ground.wayOut })),
              run,
            )
          },
        }),
      ])
      return run / time
    }
    const [up, down] = [await speedOf('up'), await speedOf('down')]
    // The limits are our own: from half the slowest profile's speed to the fastest's, seen from above.
    const flat = run / Math.sqrt(run * run + rise * rise)
    return {
      checks: [
        between('speed up, seen from above', up, (0.42 * flat) / 2, 0.55 * flat),
        between('speed down', down, (0.55 * flat) / 2, 0.76 * flat),
        rising('up, then down', [up, down]),
      ],
    }
  },
}

/** How many of 40 people go through the lower storey, by two stairs, and not the long way round the upper one. */
function takingStairs(seed: number, cost: number): Promise<number> {
  const upper = floorPlan('Upper', { outline: corners(0, 0, 4, 0, 4, 26, 26, 26, 26, 0, 30, 0, 30, 30, 0, 30) })
  const lower = floorPlan('Lower', { outline: rectangle([9, 0], [21, 4]) })
  const stair = (bottom: number, top: number) =>
    ({ between: ['lower', 'upper'], bottom: [bottom, 2], top: [top, 2], width: 2, cost }) as const
  const ground = building('Two ways', {
    storeys: { lower: { plan: lower, height: 0 }, upper: { plan: upper, height: 3 } },
    stairs: { west: stair(9, 4), east: stair(21, 26) },
    exits: { end: { storey: 'upper', area: rectangle([28, 0], [30, 2]) } },
  })
  return runTrial({
    ...{ set: PEOPLE, seed, building: ground, seconds: 600 },
    setup(world) {
      const people = world.use(Crowd)
      world.spawn(ground.allExits)
      people.scatter(ground.on('upper', rectangle([0, 0], [4, 8])), 40, pedestrian(), WalkTo({ route: ground.wayOut }))
      const { y } = world.store(Position)
      const below = new Set<Entity>()
      return () => {
        for (const e of world.query(Walker).ids()) if (y[e] === 0) below.add(e)
        return people.evacuationTime === undefined ? undefined : below.size
      }
    },
  })
}

export const shortOrLong: Case = {
  number: 19,
  name: 'RiMEA 14: a short way by stairs or a long one on the level. It is configurable',
  set: PEOPLE,
  async run(seeds) {
    const [usual, dear] = await meanOverSeeds(seeds, async (seed) => [
      await takingStairs(seed, 0),
      await takingStairs(seed, 30),
    ])
    return {
      checks: [
        between('of 40, by the stairs', usual, 40, 40),
        between('the same, with a cost of 30 m each', dear, 0, 0),
      ],
    }
  },
}
