// The tests of the RiMEA and IMO guidelines in which people differ: in age, in their exit, or in their direction.
import { type Entity, Position } from 'murmura'
import {
  Crowd,
  floorPlan,
  flowField,
  journey,
  pedestrian,
  population,
  rectangle,
  standardProfiles,
  Walker,
  WalkerExited,
  WalkTo,
} from 'murmura/crowd'
import { atMost, between, type Case, meanOverSeeds, near, reported, rising } from '../case.ts'
import { PEOPLE } from '../parameter-sets.ts'
import { runTrial } from '../trial.ts'
import { corners } from './layout.ts'

const Adults = population('Adults', { profiles: standardProfiles })
/** The mean of the profiles' speeds, by their shares. */
const MEAN_SPEED = 1.343

export const speedsByAge: Case = {
  number: 15,
  name: 'RiMEA 7: 50 adults, with speeds by age',
  set: PEOPLE,
  async run(seeds) {
    const seconds = 20
    const [mean, outside, error] = await meanOverSeeds(seeds, (seed) =>
      runTrial({
        ...{ set: PEOPLE, seed, seconds: seconds + 1 },
        setup(world) {
          const people = Array.from({ length: 50 }, (_, lane) =>
            world.spawn(Adults, Position({ z: 3 * lane }), WalkTo({ x: 100, z: 3 * lane })),
          )
          const speedOf = (e: Entity): number => world.get(e, Position).x / seconds
          const isOutside = (e: Entity): boolean => {
            const profile = world.get(e, Adults).profile as keyof typeof standardProfiles
            const [min, max] = (standardProfiles[profile].speed as { uniform: readonly number[] }).uniform
            return speedOf(e) < 0.99 * min || speedOf(e) > 1.01 * max
          }
          return () =>
            world.time < seconds
              ? undefined
              : [
                  people.reduce((sum, e) => sum + speedOf(e), 0) / people.length,
                  people.filter(isOutside).length,
                  Math.max(...people.map((e) => Math.abs(speedOf(e) / world.get(e, Walker).speed - 1))),
                ]
        },
      }),
    )
    return {
      checks: [
        near('mean walked speed', mean, MEAN_SPEED, 0.06),
        between("people outside their age's range", outside, 0, 0),
        atMost('worst error against their own speed', error, 0.01),
      ],
    }
  },
}

export const ownExits: Case = {
  number: 17,
  name: 'RiMEA 10: each room has its exit',
  set: PEOPLE,
  async run(seeds) {
    // Rooms 1 to 6 are north of a corridor 0.9 m wide, and 7 to 12 south. The way to the main exit runs through room 3's plot.
    const lefts = [0, 3, 6, 9, 12, 15]
    const walls = [-1, 1].flatMap((side) =>
      lefts.flatMap((x) => {
        const [near, far] = [0.45 * side, 4.45 * side]
        const start = side > 0 && x === 6 ? 7.2 : x
        return [corners(start, far, start, near, x + 1.5, near), corners(x + 2.4, near, x + 3, near, x + 3, far)]
      }),
    )
    const outline = corners(
      0,
      -4.45,
      18,
      -4.45,
      18,
      -0.45,
      20,
      -0.45,
      20,
      0.45,
      18,
      0.45,
      18,
      4.45,
      7.2,
      4.45,
      7.2,
      6,
      6,
      6,
      6,
      4.45,
      0,
      4.45,
    )
    const plan = floorPlan('Cabins', { outline, walls })
    const Leaving = journey('Leaving', {
      stages: { main: { exit: rectangle([6, 5], [7.2, 6]) }, second: { exit: rectangle([19, -0.45], [20, 0.45]) } },
    })
    const [right, time] = await meanOverSeeds(seeds, (seed) =>
      runTrial({
        ...{ set: PEOPLE, seed, plan, seconds: 300 },
        setup(world) {
          const people = world.use(Crowd)
          const given = new Map<number, string>()
          for (let room = 0; room < 12; room++) {
            const [x, side, isThird] = [lefts[room % 6], room < 6 ? 1 : -1, room === 2]
            const stage = room % 6 < 4 ? 'main' : 'second'
            const area = rectangle([isThird ? 7.2 : x, 0.45 * side], [x + 3, 4.45 * side])
            for (const e of people.scatter(area, isThird ? 1 : 2, pedestrian(), Leaving({ stage }))) given.set(e, stage)
          }
          let right = 0
          world.events(WalkerExited).listen(({ walker, name }) => {
            if (given.get(walker) === name) right++
          })
          return () => (people.evacuationTime === undefined ? undefined : [right, people.evacuationTime])
        },
      }),
    )
    return { checks: [between('of 23, by their own exit', right, 23, 23), reported('seconds to clear', time)] }
  },
}

/** When the last of 100 people from one room enters the other, against some who come from there. */
function againstOthers(seed: number, others: number): Promise<number> {
  const side = (wall: number, z: number): number[] => [0, wall, 10, wall, 10, z, 20, z, 20, wall, 30, wall]
  const plan = floorPlan('Two rooms', { outline: [...corners(...side(0, 4)), ...corners(...side(10, 6)).toReversed()] })
  return runTrial({
    ...{ set: PEOPLE, seed, plan, seconds: 1200 },
    setup(world) {
      const send = (count: number, from: number, to: number): Uint32Array => {
        const route = flowField(`To ${to}`, { goals: [rectangle([to, 0], [to + 5, 10])] })
        return world.use(Crowd).scatter(rectangle([from, 0], [from + 5, 10]), count, pedestrian(), WalkTo({ route }))
      }
      const behind = new Set(send(100, 0, 25))
      send(others, 25, 0)
      const { x } = world.store(Position)
      return () => {
        for (const e of behind) if (x[e] > 20) behind.delete(e)
        return behind.size > 0 ? undefined : world.time
      }
    },
  })
}

export const counterflow: Case = {
  number: 21,
  name: 'IMO 8: counterflow between two rooms',
  set: PEOPLE,
  async run(seeds) {
    const times = await meanOverSeeds(seeds, async (seed) => {
      const each = []
      for (const others of [0, 10, 50, 100]) each.push(await againstOthers(seed, others))
      return each
    })
    return { checks: [rising('seconds against 0, 10, 50, 100', times)] }
  },
}
