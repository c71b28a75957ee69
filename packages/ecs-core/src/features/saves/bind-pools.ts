import type { Pool } from '../../api/world.ts'
import { MurmuraError } from '../../base/errors.ts'
import { countInRuns, type PoolImage } from '../../runtime/state/image.ts'
import type { Resolver } from './resolver.ts'
import { idsInRuns, runsOfIds } from './runs.ts'
import type { SavedPool, SavedState } from './saved-state.ts'

const ALIVE = 1
const POOLED = 2

/** Gives back a pool's highest unused ids, or takes the world's lowest. `uses` has the flags above for each id. */
function resize({ name, size }: Pool, runs: Uint32Array, uses: Uint8Array): Uint32Array {
  const ids = idsInRuns(runs)
  let surplus = ids.length - size
  for (let at = ids.length - 1; at >= 0 && surplus > 0; at--) {
    if (uses[ids[at]] !== POOLED) continue
    uses[ids[at]] = 0
    surplus--
  }
  if (surplus > 0) {
    throw new MurmuraError(
      `pool "${name}" had ${size + surplus} living entities, and its size is now ${size}. Raise its "size", ` +
        `or make them ordinary entities with save.remove('pool', '${name}').`,
    )
  }
  const kept = [...ids.filter((id) => uses[id] !== 0)]
  for (let id = 1; kept.length < size; id++) {
    if (id === uses.length) {
      throw new MurmuraError(
        `there is no room for the ${size} ids of pool "${name}". Raise the "capacity" option of createWorld.`,
      )
    }
    if (uses[id] !== 0) continue
    uses[id] = POOLED
    kept.push(id)
  }
  return runsOfIds(Uint32Array.from(kept).sort())
}

/** Saved pools as today's, each with as many ids as it now asks for. */
export function bindPools(resolver: Resolver, { pools, alive }: SavedState, capacity: number): PoolImage[] {
  let uses: Uint8Array | undefined
  const usesOfIds = (): Uint8Array => {
    const flags = new Uint8Array(capacity + 1)
    for (const { runs } of pools) for (const id of idsInRuns(runs)) flags[id] = POOLED
    for (const id of idsInRuns(alive)) flags[id] |= ALIVE
    return flags
  }
  const surplusOf = (saved: SavedPool): number => countInRuns(saved.runs) - poolOf(saved).size
  const poolOf = ({ name }: SavedPool): Pool => resolver.named({ kind: 'pool', name }) as Pool
  // Those that shrink go first, to make room for those that grow.
  return pools
    .toSorted((left, right) => surplusOf(right) - surplusOf(left))
    .map((saved) => {
      const pool = poolOf(saved)
      if (surplusOf(saved) === 0) return { ...saved, pool, runs: [...saved.runs] }
      uses ??= usesOfIds()
      return { ...saved, pool, runs: [...resize(pool, saved.runs, uses)] }
    })
}
