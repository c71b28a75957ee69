import { createWorld, type Part, Position, type World } from 'murmura'
import { type Building, type CrowdOptions, crowd, type FloorPlan, type Polygon, Walker } from 'murmura/crowd'
import type { ParameterSet } from './parameter-sets.ts'

/** One run of a case. */
export interface Trial<Result> {
  readonly set: ParameterSet
  readonly seed: number
  readonly plan?: FloorPlan
  /** The ground, in place of `plan`. Those on a storey must keep within its outline. */
  readonly building?: Building
  readonly wrap?: CrowdOptions['wrap']
  /** The run fails if it has not finished by then. */
  readonly seconds: number
  /** Fills the world, and returns what is asked after each tick: the result, or `undefined` to go on. */
  setup(world: World, walker: Part): () => Result | undefined
}

/** After how many ticks a second run with the same seed must have the same hash. */
const REPLAY_TICKS = 200
const CHECKS_PER_SECOND = 4

function isInside(polygon: Polygon, x: number, z: number): boolean {
  const crossings = polygon.filter(([fromX, fromZ], index) => {
    const [toX, toZ] = polygon[(index + 1) % polygon.length]
    return fromZ > z !== toZ > z && x < fromX + ((z - fromZ) * (toX - fromX)) / (toZ - fromZ)
  })
  return crossings.length % 2 === 1
}

function checkWalkers(world: World, { plan, building }: Trial<unknown>): void {
  const { x, y, z } = world.store(Position)
  const storeys = Object.keys(building?.heights ?? {}).map((storey) => building?.on(storey) as Polygon)
  for (const e of world.query(Walker).ids()) {
    if (!Number.isFinite(x[e] + z[e])) throw new Error(`Walker ${e} is at ${x[e]}, ${z[e]}.`)
    const outline = plan?.outline ?? storeys.find((storey) => storey.y === y[e])
    if (outline === undefined) continue
    if (isInside(outline, x[e], z[e]) && !plan?.holes.some((hole) => isInside(hole, x[e], z[e]))) continue
    throw new Error(`Walker ${e} is inside a wall, at ${x[e]}, ${z[e]}.`)
  }
}

async function start<Result>(trial: Trial<Result>): Promise<[World, () => Result | undefined]> {
  const { set, seed, plan, building, wrap } = trial
  const plugins = [crowd({ ground: plan ?? building, wrap })]
  const world = await createWorld({ capacity: 4000, seed, tickRate: set.tickRate, plugins })
  return [world, trial.setup(world, Walker({ model: set.model, radius: set.radius, speed: set.speed }))]
}

async function checkReplay(trial: Trial<unknown>, original: World): Promise<void> {
  const [replay, poll] = await start(trial)
  while (replay.tick < original.tick) {
    replay.step()
    poll()
  }
  const same = replay.hash() === original.hash()
  replay.dispose()
  if (!same) throw new Error(`Seed ${trial.seed} gave two different states at tick ${original.tick}.`)
}

/** Runs a trial under the rules of every case: finite numbers, nobody in a wall, an end, and the same state twice. */
export async function runTrial<Result>(trial: Trial<Result>): Promise<Result> {
  const [world, poll] = await start(trial)
  const checkEvery = Math.ceil(trial.set.tickRate / CHECKS_PER_SECOND)
  try {
    while (world.time < trial.seconds) {
      world.step()
      const result = poll()
      if (world.tick % checkEvery === 0) checkWalkers(world, trial)
      if (world.tick === REPLAY_TICKS && trial.seed === 1) await checkReplay(trial, world)
      if (result !== undefined) return result
    }
    throw new Error(
      `Seed ${trial.seed} had not finished after ${trial.seconds} s, with ${world.query(Walker).count} walkers.`,
    )
  } finally {
    world.dispose()
  }
}
