import { createWorld, type Part, Position, type World } from 'murmura'
import { type CrowdOptions, crowd, type FloorPlan, type Polygon, Walker } from 'murmura/crowd'
import type { ParameterSet } from './parameter-sets.ts'

/** One run of a case. */
export interface Trial<Result> {
  readonly set: ParameterSet
  readonly seed: number
  readonly plan?: FloorPlan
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

function checkWalkers(world: World, plan: FloorPlan | undefined): void {
  const { x, z } = world.store(Position)
  for (const e of world.query(Walker).ids()) {
    if (!Number.isFinite(x[e] + z[e])) throw new Error(`Walker ${e} is at ${x[e]}, ${z[e]}.`)
    if (plan === undefined) continue
    if (isInside(plan.outline, x[e], z[e]) && !plan.holes.some((hole) => isInside(hole, x[e], z[e]))) continue
    throw new Error(`Walker ${e} is inside a wall, at ${x[e]}, ${z[e]}.`)
  }
}

async function start<Result>(trial: Trial<Result>): Promise<[World, () => Result | undefined]> {
  const { set, seed, plan, wrap } = trial
  const plugins = [crowd({ ground: plan, wrap })]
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
      if (world.tick % checkEvery === 0) checkWalkers(world, trial.plan)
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
