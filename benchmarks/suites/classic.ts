// The five cases by which JavaScript ECS libraries are usually compared. Their few thousand entities fit in the cache.
import type { ClassicCases } from '../peers/classic/scene.ts'
import { type Case, type Contender, suite } from '../suite.ts'

type CaseName = keyof ClassicCases

const PEERS = ['bitecs', 'koota', 'miniplex', 'becsy']
// The number of steps in all is odd, so that the swaps of simple_iter show in the result.
const ROUNDS = { warmUp: 10, rounds: 21 }
const STEPS: Record<CaseName, number> = {
  packed_5: 101,
  simple_iter: 51,
  frag_iter: 101,
  entity_cycle: 9,
  add_remove: 9,
}

async function contender(library: string, name: CaseName): Promise<Contender> {
  const { cases }: { cases: ClassicCases } = await import(`../peers/classic/${library}.ts`)
  const doubling = { factor: 2 }
  const made = await cases[name](doubling)
  if (name !== 'packed_5' && name !== 'frag_iter') return made
  let isFirstRound = true
  return {
    ...made,
    // Undoes the last round. Otherwise every value would soon be infinite, and equal whatever work was done.
    async prepare() {
      doubling.factor = isFirstRound ? 1 : 2 ** -STEPS[name]
      isFirstRound = false
      await made.step()
      doubling.factor = 2
    },
  }
}

export default suite(
  ...(Object.keys(STEPS) as CaseName[]).flatMap((name) =>
    PEERS.map(
      (peer): Case => ({
        name,
        peer,
        ...ROUNDS,
        stepsPerRound: STEPS[name],
        ours: () => contender('murmura', name),
        theirs: () => contender(peer, name),
      }),
    ),
  ),
)
