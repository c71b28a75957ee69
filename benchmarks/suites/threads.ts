// Two threads against one. Both sides must end with the same hash.
import { type Params, Position, parallelSystem, type Scenario, scenario, startScenario } from 'murmura'
import bulletHell from '../../demos/scenarios/bullet-hell/index.ts'
import crowd from '../../demos/scenarios/crowd/index.ts'
import { type Case, type Contender, suite } from '../suite.ts'

const module = new URL('../peers/arithmetic-step.ts', import.meta.url)
const arithmetic = scenario('arithmetic', {
  params: { count: 32_768 },
  world: () => ({ systems: [parallelSystem('arithmetic', { module, stores: { position: Position }, grain: 512 })] }),
  setup: (world, { count }) => void world.spawnMany(count, Position),
})

function twoAgainstOne<P extends Params>(
  played: Scenario<P>,
  params: Partial<P>,
): Pick<Case, 'peer' | 'ours' | 'theirs'> {
  const on = async (threads: number): Promise<Contender> => {
    const world = await startScenario(played, { params, threads })
    if (world.threads.count !== threads) throw new Error(world.threads.note)
    return {
      step: () => world.step(),
      work: () => ({ hash: Number.parseInt(world.hash().slice(0, 12), 16) }),
      dispose: () => world.dispose(),
    }
  }
  return { peer: 'one thread', ours: () => on(2), theirs: () => on(1) }
}

export default suite(
  { name: 'crowd', target: 1.6, warmUp: 8, stepsPerRound: 4, ...twoAgainstOne(crowd, { count: 100_000 }) },
  { name: 'bullets', target: 1.3, warmUp: 8, stepsPerRound: 10, ...twoAgainstOne(bulletHell, { count: 1_000_000 }) },
  { name: 'arithmetic', stepsPerRound: 4, ...twoAgainstOne(arithmetic, {}) },
)
