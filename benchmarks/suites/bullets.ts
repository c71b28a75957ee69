import { not, Position, startScenario, type World } from 'murmura'
import { Bullet, Spent } from 'murmura/bullets'
import { compare } from 'murmura/cli'
import bulletHell from '../../demos/scenarios/bullet-hell/index.ts'
import { BitecsBulletHell } from '../peers/bullets/bitecs-bullet-hell.ts'
import { type Contender, heapBytes, suite } from '../suite.ts'

const MILLION = 1_000_000
const FEWER = 100_000
const LONG_RUN = 3000
/** By now every bullet of the first tick has been replaced. */
const SETTLED = 300

function start(count: number): Promise<World> {
  return startScenario(bulletHell, { params: { count }, autoplay: false })
}

function contactsOf(world: World): Record<string, number> {
  return bulletHell.counters?.(world, { count: MILLION }) ?? {}
}

function residentBytes(): number {
  globalThis.gc?.()
  return process.memoryUsage.rss()
}

/** How many bullets there are, and sums that differ if any path does. */
function spread(ids: ArrayLike<number>, x: Float32Array, y: Float32Array): Record<string, number> {
  const sums = { bullets: ids.length, sumOfX: 0, sumOfY: 0 }
  for (let index = 0; index < ids.length; index++) {
    sums.sumOfX += Math.abs(x[ids[index]])
    sums.sumOfY += Math.abs(y[ids[index]])
  }
  return sums
}

async function scaling(large: World): Promise<Record<string, number>> {
  const small = await start(FEWER)
  small.step(SETTLED)
  const { first, second } = await compare(small, large, { warmUp: 1, rounds: 7, stepsPerRound: 20 })
  small.dispose()
  const [fewer, million] = [(first.median * 1e6) / FEWER, (second.median * 1e6) / MILLION]
  return {
    'ns per bullet at 100,000': fewer,
    'ns per bullet at 1M': million,
    'cost at 1M over 100,000': million / fewer,
  }
}

async function ours(): Promise<Contender> {
  const before = residentBytes()
  const world = await start(MILLION)
  world.step()
  // The first tick fills the field, and is neither timed nor counted.
  const filled = contactsOf(world)
  const bytesPerBullet = (residentBytes() - before) / MILLION
  return {
    step: () => world.step(),
    work() {
      const { hits, grazes } = contactsOf(world)
      const { x, y } = world.store(Position)
      return {
        hits: hits - filled.hits,
        grazes: grazes - filled.grazes,
        ...spread(world.query(Bullet, not(Spent)).ids(), x, y),
      }
    },
    async figures() {
      const [heap, resident] = [heapBytes(), residentBytes()]
      world.step(LONG_RUN)
      return {
        'bytes per bullet, resident': bytesPerBullet + Math.max(0, residentBytes() - resident) / MILLION,
        'heap growth over 3,000 ticks, bytes': heapBytes() - heap,
        'p99 tick at 1M, ms': world.profiler.report().tick.p99,
        ...(await scaling(world)),
      }
    },
    dispose: () => world.dispose(),
  }
}

function theirs(): Contender {
  const hell = new BitecsBulletHell(MILLION)
  hell.step()
  hell.hits = hell.grazes = 0
  return {
    step: () => hell.step(),
    work() {
      const { ids, x, y } = hell.positions()
      return { hits: hell.hits, grazes: hell.grazes, ...spread(ids, x, y) }
    },
  }
}

export default suite({
  name: 'bullet-hell',
  peer: 'bitecs',
  target: 10,
  // The two sides draw their bullets' speeds from different random streams.
  tolerance: { bullets: 0.001, sumOfX: 0.002, sumOfY: 0.002, hits: 0.02, grazes: 0.02 },
  warmUp: 10,
  rounds: 11,
  stepsPerRound: 4,
  ours,
  theirs,
})
