import { createWorld, type Entity, type Part, Position, type World } from 'murmura'
import {
  areaMeter,
  crowd,
  type FloorPlanOptions,
  floorPlan,
  flowField,
  type Polygon,
  rectangle,
  Walker,
  WalkTo,
  walkerExit,
} from 'murmura/crowd'

/** People per square metre, metres per second and people per second, over an experiment's window. */
export interface Measures {
  readonly density: number
  readonly speed: number
  readonly flow: number
}

/** A laboratory run with real people. */
export interface Experiment {
  readonly name: string
  readonly plan: FloorPlanOptions
  readonly exits: readonly Polygon[]
  readonly area: readonly [x0: number, z0: number, x1: number, z1: number]
  /** The flow is over the line on which this coordinate is 0. */
  readonly line: 'x' | 'z'
  readonly window: readonly [from: number, to: number]
  readonly measured: Measures
  readonly people: readonly (readonly [time: number, x: number, z: number, exit: number])[]
}

/** How long after the last one was first seen everybody must be out. */
const SECONDS_TO_CLEAR = 200

function isFree(world: World, atX: number, atZ: number): boolean {
  const { x, z } = world.store(Position)
  const { radius } = world.store(Walker)
  return world
    .query(Walker)
    .ids()
    .every((e) => (x[e] - atX) ** 2 + (z[e] - atZ) ** 2 >= (2 * radius[e]) ** 2)
}

/** Repeats an experiment with default fields. Each walker enters where and when a person did, once that spot is free. */
export async function repeat(
  { plan, exits, area, line, window, people }: Experiment,
  walker: Part,
  tickRate: number,
): Promise<Measures & { left: number }> {
  const plugins = [crowd({ ground: floorPlan('Experiment', plan) })]
  const world = await createWorld({ capacity: people.length + exits.length + 1, tickRate, plugins })
  const orders = exits.map((exit, index) => {
    world.spawn(walkerExit(`Exit ${index}`, { area: exit }))
    return WalkTo({ route: flowField(`To ${index}`, { goals: [exit] }) })
  })
  const Area = areaMeter('Area', { area: rectangle([area[0], area[1]], [area[2], area[3]]) })
  const meter = world.spawn()
  const inside = world.query(Walker)
  const across = world.store(Position)[line]
  const startSides = new Map<Entity, number>()
  const end = people.reduce((last, [time]) => Math.max(last, time), 0) + SECONDS_TO_CLEAR
  let waiting = people
  let [crossings, density, speed] = [0, 0, 0]
  while ((waiting.length + inside.count > 0 || world.time < window[1]) && world.time < end) {
    waiting = waiting.filter(([time, x, z, exit]) => {
      if (time > world.time || !isFree(world, x, z)) return true
      const e = world.spawn(walker, Position({ x, z }), orders[exit])
      startSides.set(e, Math.sign(across[e]))
      return false
    })
    const measuring = world.time >= window[0] && world.time < window[1]
    if (measuring && !world.has(meter, Area)) world.add(meter, Area)
    world.step()
    for (const [e, side] of startSides) if (across[e] * side < 0 && startSides.delete(e) && measuring) crossings++
    if (measuring) ({ meanDensity: density, meanSpeed: speed } = world.get(meter, Area))
  }
  const left = waiting.length + inside.count
  world.dispose()
  return { density, speed, flow: crossings / (window[1] - window[0]), left }
}
