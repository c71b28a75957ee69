import type { World } from 'murmura'
import { compare } from 'murmura/cli'
import { Walker } from 'murmura/crowd'
import {
  arrivalTimes,
  asleepOnHills,
  COUNT,
  chasingOnHills,
  focusOnHero,
  placeObstacle,
  type Scene,
  straightInTheOpen,
  TICK_RATE,
  workOf,
} from '../peers/horde/scene.ts'
import { type Contender, suite } from '../suite.ts'

const MANY = 500_000
/** The field is refreshed once in this many ticks. */
const REFRESH_TICKS = TICK_RATE / 2

function timeTicks(world: World, count: number): number[] {
  return Array.from({ length: count }, () => {
    const start = performance.now()
    world.step()
    return performance.now() - start
  })
}

const mean = (times: readonly number[]): number => times.reduce((sum, time) => sum + time, 0) / times.length

function stepping(scene: Scene): Contender {
  return { step: () => scene.world.step(), work: () => workOf(scene), dispose: () => scene.world.dispose() }
}

/** The cost of a walker in a horde ten times as large, over the same ticks, once both have their first search. */
async function scaling(): Promise<Record<string, number>> {
  const [few, many] = [await chasingOnHills(), await chasingOnHills(MANY)]
  const { first, second } = await compare(few.world, many.world, { warmUp: 7, rounds: 5, stepsPerRound: 10 })
  few.world.dispose()
  many.world.dispose()
  const [amongFew, amongMany] = [(first.median * 1e6) / COUNT, (second.median * 1e6) / MANY]
  return {
    'ns per walker at 50,000': amongFew,
    'ns per walker at 500,000': amongMany,
    'cost at 500,000 over 50,000': amongMany / amongFew,
  }
}

async function chase(): Promise<Contender> {
  const scene = await chasingOnHills()
  // The first tick of the process, with nothing compiled yet.
  const [firstTick] = timeTicks(scene.world, 1)
  const figures = async (): Promise<Record<string, number>> => ({
    'first tick, ms': firstTick,
    'first tick over the usual': firstTick / mean(timeTicks(scene.world, REFRESH_TICKS)),
    ...(await scaling()),
  })
  return { ...stepping(scene), figures }
}

/** A step is a second of the chase. It counts for its worst tick if it starts with a new obstacle, else for its mean. */
async function second(builds: boolean): Promise<Contender> {
  const scene = await chasingOnHills()
  let times: number[] = []
  return {
    ...stepping(scene),
    step(): void {
      if (builds) placeObstacle(scene.world, 60)
      times = timeTicks(scene.world, TICK_RATE)
    },
    time: () => (builds ? Math.max(...times) : mean(times)),
  }
}

/** Sleepers get nowhere, so all that the two sides share is their number. */
function counting(scene: Scene): Contender {
  return { ...stepping(scene), work: () => ({ walkers: scene.world.query(Walker).count }) }
}

/** Far walkers are slower to set off, which would leave them less work to do. The arrival times take that in. */
async function underWay(): Promise<Scene> {
  const scene = await chasingOnHills()
  scene.world.step(REFRESH_TICKS)
  return scene
}

async function inLessDetail(): Promise<Contender> {
  const scene = await underWay()
  const figures = async (): Promise<Record<string, number>> => {
    const [full, less] = [await arrivalTimes(false), await arrivalTimes(true)]
    return {
      'mean arrival in full detail, s': mean(full),
      'change in that, %': 100 * (mean(less) / mean(full) - 1),
      'change in the last arrival, %': 100 * (Math.max(...less) / Math.max(...full) - 1),
      'mean change for one walker, either way, s': mean(full.map((time, index) => Math.abs(less[index] - time))),
    }
  }
  // They close in, so the focus shrinks to keep to a tenth.
  return { ...stepping(scene), prepare: () => focusOnHero(scene), figures }
}

export default suite(
  {
    name: 'chase',
    peer: 'straight on open ground',
    target: 0.75,
    tolerance: { metresWalked: 0.15 },
    warmUp: 1,
    rounds: 7,
    stepsPerRound: REFRESH_TICKS,
    ours: chase,
    async theirs(): Promise<Contender> {
      const scene = await straightInTheOpen()
      scene.world.step()
      return stepping(scene)
    },
  },
  {
    name: 'build',
    peer: 'the usual tick',
    target: 0.5,
    tolerance: { metresWalked: 0.02 },
    warmUp: 1,
    rounds: 5,
    ours: () => second(true),
    theirs: () => second(false),
  },
  {
    name: 'asleep',
    peer: 'all moving',
    target: 10,
    warmUp: 1,
    rounds: 5,
    stepsPerRound: REFRESH_TICKS,
    ours: async () => counting(await asleepOnHills()),
    theirs: async () => counting(await chasingOnHills()),
  },
  {
    name: 'detail',
    peer: 'full detail',
    target: 3,
    tolerance: { metresWalked: 0.1 },
    warmUp: 1,
    rounds: 5,
    stepsPerRound: REFRESH_TICKS,
    ours: inLessDetail,
    theirs: async () => stepping(await underWay()),
  },
)
