import { MurmuraError, type Scenario, scenario, type World } from '@murmura/ecs-core'
import { show } from '@murmura/ecs-core/base'
import { WalkTo } from '../components.ts'
import { Crowd, crowd } from '../crowd.ts'
import { Region } from '../geometry/polygon.ts'
import type { FloorPlan } from '../ground/floor-plan.ts'
import { isFloorPlan } from '../ground/nav-mesh.ts'
import { pedestrian } from '../pedestrian.ts'
import { newcomerOf } from '../placing/newcomer.ts'
import { Room } from '../placing/room.ts'
import { findSpots, spawnOn } from '../placing/scatter.ts'
import type { ParsedFloorPlan } from '../plans/parsed-plan.ts'
import { type FlowField, flowField } from '../routes/flow-field.ts'
import { walkerExit } from '../stations/exit.ts'
import { Workings } from '../walking.ts'
import { exitsFor } from './exits.ts'
import { floorAreaIn, type Group, groupsOf, headCount, resized } from './head-counts.ts'
import { planLayers } from './layers.ts'
import { trailLayer } from './trails.ts'
import { lookOf, untilEmpty } from './until-empty.ts'

const TICK_RATE = 30
const LONGEST_SECONDS = 6 * 3600

/** Puts a group where its exit can be reached. A start area that is cut off gets its people too, for the report to name. */
function seat(world: World, plan: FloorPlan, group: Group, route: FlowField, exits: readonly Region[]): void {
  const { area, speed, name, guessedAt } = group
  const walking = world.use(Workings)
  const people = world.use(Crowd)
  const person = pedestrian({ speed, radius: group.radius })
  const { radius } = newcomerOf(name, [person])
  const newcomer = newcomerOf(name, [person, lookOf(radius), WalkTo({ route })])
  const region = new Region(name, area)
  const hasWayOut = (x: number, z: number): boolean =>
    !exits.some((exit) => exit.contains(x, z)) && people.travelCost(route, x, z, radius) < Infinity
  const room = new Room(walking, region, newcomer, hasWayOut)
  let { count } = group
  let spots = findSpots(room, count)
  if (spots.count < count && spots.count > 0 && guessedAt !== undefined) {
    count = Math.min(spots.count, Math.ceil(guessedAt * floorAreaIn(plan, area, hasWayOut)))
  }
  if (spots.count < count && area !== plan.outline) spots = findSpots(new Room(walking, region, newcomer), count)
  if (spots.count < count) {
    const where = area === plan.outline ? ' from which an exit can be reached' : ''
    throw new MurmuraError(
      `${plan.name}: ${name}${where} has room for ${spots.count} people of radius ${radius} m, not ${count}. ` +
        'Lower the count, or check the units and the exits.',
    )
  }
  spawnOn(walking, spots, count, newcomer)
}

/**
 * A scenario that evacuates a plan from `parseFloorPlan` until it is empty, with the counters `inside`, `out` and `evacuationTime`.
 * Its parameter `count` replaces the file's head counts. `exits` replaces its exits, in its own coordinates: `x y x y; x y x y`.
 */
export function evacuationScenario(parsed: ParsedFloorPlan): Scenario<{ count: number; exits: string }> {
  if (!isFloorPlan(parsed?.plan)) {
    throw new MurmuraError(`evacuationScenario needs the result of "await parseFloorPlan()", but got ${show(parsed)}.`)
  }
  const { plan, starts } = parsed
  const groups = groupsOf(parsed)
  return scenario<{ count: number; exits: string }>(plan.name, {
    description: 'Everyone walks to an exit. Their paths turn yellow where they are slowed, and red where they queue.',
    params: { count: headCount(groups), exits: '' },
    ticks: LONGEST_SECONDS * TICK_RATE,
    world: ({ count, exits }) => ({
      capacity: count + exitsFor(parsed, exits).length,
      tickRate: TICK_RATE,
      plugins: [crowd({ ground: plan })],
    }),
    setup(world, params): void {
      const exits = exitsFor(parsed, params.exits)
      const regions = exits.map((area) => new Region('An exit', area))
      const nearest = flowField('To the nearest exit', { goals: exits })
      const own = parsed.exits.map((area, index) => flowField(`To exit ${index + 1}`, { goals: [area] }))
      for (const [index, area] of exits.entries()) world.spawn(walkerExit(`Exit ${index + 1}`, { area }))
      // Where start areas overlap, small bodies fit between large ones better than the other way round.
      const largestFirst = resized(groups, params.count).toSorted((a, b) => (b.radius ?? 0) - (a.radius ?? 0))
      for (const group of largestFirst) {
        const route = group.exit !== undefined && exits === parsed.exits ? own[group.exit] : nearest
        if (group.count > 0) seat(world, plan, group, route, regions)
      }
      const areas = starts.map(({ area }) => area)
      world.debugLayers.unshift(...planLayers(plan, areas, exits), trailLayer(world.use(Workings).walkers))
    },
    ...untilEmpty(plan),
  })
}
