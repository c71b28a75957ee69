// The tests of the RiMEA and IMO guidelines for evacuation analysis.
import { Position } from 'murmura'
import { areaMeter, Crowd, floorPlan, flowMeter, type Polygon, rectangle, WalkTo } from 'murmura/crowd'
import { atMost, between, type Case, meanOverSeeds, reported, rising } from '../case.ts'
import { EVACUATION, STANDARD } from '../parameter-sets.ts'
import { runTrial } from '../trial.ts'
import { corners, leaveBy, SMALL_ROOM, varySpeeds } from './layout.ts'

const SMALL_ROOM_EXIT = rectangle([9, 2], [10, 3])

export const corridorWalk: Case = {
  number: 1,
  name: 'RiMEA 1: one walker in a corridor',
  set: { ...STANDARD, speed: 1.33 },
  async run() {
    const plan = floorPlan('Corridor', { outline: rectangle([-1, 0], [42, 2]) })
    const time = await runTrial({
      set: this.set,
      seed: 1,
      plan,
      seconds: 60,
      setup(world, walker) {
        world.spawn(walker, Position({ z: 1 }), leaveBy(world, STANDARD, [rectangle([40, 0], [42, 2])]))
        return () => world.use(Crowd).evacuationTime
      },
    })
    return {
      checks: [between('seconds for 40 m', time, 26, 34), between('the same, for this model', time, 29.98, 30.18)],
    }
  },
}

export const startDelays: Case = {
  number: 2,
  name: 'RiMEA 5: start delays',
  set: STANDARD,
  async run(seeds) {
    const [error] = await meanOverSeeds(seeds, (seed) =>
      runTrial({
        set: STANDARD,
        seed,
        plan: SMALL_ROOM,
        seconds: 200,
        setup(world, walker) {
          const order = leaveBy(world, STANDARD, [SMALL_ROOM_EXIT])
          const { x, z } = world.store(Position)
          const waiting = new Set(
            Array.from(world.use(Crowd).scatter(rectangle([0, 0], [8, 5]), 10, walker, order), (e) => {
              const delay = world.random('delays').range(10, 100)
              world.set(e, WalkTo, { delay })
              return { e, delay, startX: x[e], startZ: z[e] }
            }),
          )
          let worst = 0
          return () => {
            for (const each of waiting) {
              if (x[each.e] === each.startX && z[each.e] === each.startZ) continue
              worst = Math.max(worst, Math.abs(world.time - world.dt - each.delay))
              waiting.delete(each)
            }
            return world.use(Crowd).evacuationTime === undefined ? undefined : [worst]
          }
        },
      }),
    )
    return { checks: [atMost('worst error in a start time (s)', error, 1 / STANDARD.tickRate)] }
  },
}

export const corner: Case = {
  number: 3,
  name: 'RiMEA 6: round a corner',
  set: STANDARD,
  async run(seeds) {
    const plan = floorPlan('Corner', { outline: corners(0, 0, 12, 0, 12, 12, 10, 12, 10, 2, 0, 2) })
    const [rounded, time] = await meanOverSeeds(seeds, (seed) =>
      runTrial({
        set: STANDARD,
        seed,
        plan,
        seconds: 120,
        setup(world, walker) {
          const crowd = world.use(Crowd)
          const order = leaveBy(world, STANDARD, [rectangle([10, 11], [12, 12])])
          varySpeeds(world, crowd.scatter(rectangle([0, 0], [6, 2]), 20, walker, order))
          const Bend = flowMeter('Bend', { from: [12, 2], to: [10, 2] })
          const bend = world.spawn(Bend)
          return () => {
            if (crowd.evacuationTime === undefined) return undefined
            const { forward, backward } = world.get(bend, Bend)
            return [Math.abs(forward - backward), crowd.evacuationTime]
          }
        },
      }),
    )
    return { checks: [between('walkers round the corner', rounded, 20, 20), reported('seconds to clear', time)] }
  },
}

/** Clears a room of 30 by 20 m through 1 m exits in the walls at the given z. */
function clearHall(seed: number, walls: readonly number[]): Promise<number> {
  const doorways = (wall: number): number[] => {
    const beyond = wall === 0 ? -2 : 22
    const numbers = [7.5, 22.5].flatMap((x) => [x - 0.5, wall, x - 0.5, beyond, x + 0.5, beyond, x + 0.5, wall])
    return walls.includes(wall) ? numbers : []
  }
  const outline = [...corners(0, 0, ...doorways(0), 30, 0, 30, 20), ...corners(0, 20, ...doorways(20)).toReversed()]
  const exits = walls.flatMap((wall): Polygon[] => {
    const z = wall === 0 ? -2 : 21
    return [7, 22].map((x) => rectangle([x, z], [x + 1, z + 1]))
  })
  return runTrial({
    set: EVACUATION,
    seed,
    plan: floorPlan('Hall', { outline }),
    seconds: 2000,
    setup(world, walker) {
      world.use(Crowd).scatter(rectangle([0, 0], [30, 20]), 1000, walker, leaveBy(world, EVACUATION, exits))
      return () => world.use(Crowd).evacuationTime
    },
  })
}

export const shutExits: Case = {
  number: 4,
  name: 'RiMEA 9: 1,000 walkers, four exits and then two',
  set: EVACUATION,
  async run(seeds) {
    const [four, two] = await meanOverSeeds(seeds, async (seed) => [
      await clearHall(seed, [0, 20]),
      await clearHall(seed, [0]),
    ])
    const times = [reported('seconds with four exits', four), reported('seconds with two', two)]
    return { checks: [...times, between('second time over first', two / four, 1.6, 2.4)] }
  },
}

/** The flow into the passage between two rooms, and the highest density before the way out of each. */
function throughTwoRooms(seed: number, width: number): Promise<number[]> {
  const [low, high] = [5 - width / 2, 5 + width / 2]
  const side = (z: number, wall: number): number[] => [
    0,
    wall,
    10,
    wall,
    10,
    z,
    15,
    z,
    15,
    wall,
    25,
    wall,
    25,
    z,
    28,
    z,
  ]
  const outline = [...corners(...side(low, 0)), ...corners(...side(high, 10)).toReversed()]
  return runTrial({
    set: EVACUATION,
    seed,
    plan: floorPlan('Two rooms', { outline }),
    seconds: 600,
    setup(world, walker) {
      const crowd = world.use(Crowd)
      const order = leaveBy(world, EVACUATION, [rectangle([27, low], [28, high])])
      varySpeeds(world, crowd.scatter(rectangle([0, 0], [5, 10]), 150, walker, order))
      const Passage = flowMeter('Passage', { from: [12, high], to: [12, low] })
      const rooms = [10, 25].map((x) => areaMeter(`Before ${x}`, { area: rectangle([x - 3, 3], [x, 7]) }))
      const meters = world.spawn(Passage, rooms)
      return () =>
        crowd.evacuationTime === undefined
          ? undefined
          : [world.get(meters, Passage).flow, ...rooms.map((room) => world.get(meters, room).peakDensity)]
    },
  })
}

/** Walkers per square metre above which a crowd counts as a jam. */
const JAM = 2

export const twoRooms: Case = {
  number: 5,
  name: 'RiMEA 12: two rooms and a passage',
  set: EVACUATION,
  async run(seeds) {
    const runs: number[][] = []
    for (const width of [0.8, 1, 1.2]) runs.push(await meanOverSeeds(seeds, (seed) => throughTwoRooms(seed, width)))
    const flows = runs.map(([flow]) => flow)
    const checks = [
      between('least peak density in the first room', Math.min(...runs.map((run) => run[1])), JAM, Infinity),
      atMost('highest peak density in the second', Math.max(...runs.map((run) => run[2])), JAM),
      rising('flow at widths 0.8, 1.0, 1.2', flows),
    ]
    return { checks }
  },
}

export const exitFlow: Case = {
  number: 7,
  name: 'IMO 4: flow through an exit',
  set: STANDARD,
  async run(seeds) {
    const [flow] = await meanOverSeeds(seeds, (seed) =>
      runTrial({
        set: STANDARD,
        seed,
        plan: SMALL_ROOM,
        seconds: 600,
        setup(world, walker) {
          const crowd = world.use(Crowd)
          crowd.scatter(rectangle([0, 0], [8, 5]), 100, walker, leaveBy(world, STANDARD, [SMALL_ROOM_EXIT]))
          const Door = flowMeter('Door', { from: [8, 3], to: [8, 2] })
          const door = world.spawn(Door)
          return () => (crowd.evacuationTime === undefined ? undefined : [world.get(door, Door).flow])
        },
      }),
    )
    return { checks: [atMost('persons per second', flow, 1.33)] }
  },
}
