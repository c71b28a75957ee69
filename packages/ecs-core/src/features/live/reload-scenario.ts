import type { World } from '../../api/world.ts'
import { settleOptions, type WorldOptions } from '../../api/world-options.ts'
import { engineOf } from '../../runtime/facade.ts'
import { type Params, type Scenario, type StartOptions, startScenario } from '../scenario.ts'
import { Handover } from './handover.ts'

/** What `reloadScenario` gives. */
export interface Reloaded {
  /** The new world, at the old one's tick. */
  readonly world: World
  /** A sentence for each behaviour that was restarted and each component that was dropped. */
  readonly notes: readonly string[]
}

const LONGEST_TRIAL = 120

/** Gives every system a turn and takes it back, so that code which throws at once never replaces code that runs. */
function tryOut(world: World): void {
  const { schedule } = engineOf(world)
  const before = world.snapshot()
  world.step(Math.min(LONGEST_TRIAL, Math.max(2, schedule.longestEvery)))
  world.restore(before)
  world.profiler.reset()
}

/**
 * Makes a world from an edited scenario, with the state of a running one. The old world is left as it is, also if this
 * throws; dispose it once the new one has taken its place.
 */
export async function reloadScenario<P extends Params>(
  running: World,
  edited: Scenario<P>,
  options: StartOptions<P> = {},
): Promise<Reloaded> {
  const { capacity, seed } = engineOf(running).world
  const roomy = (params: P): WorldOptions => {
    const own = settleOptions(edited.world?.(params) ?? {})
    return { ...own, capacity: Math.max(capacity, own.capacity) }
  }
  const world = await startScenario(edited?.kind === 'scenario' ? { ...edited, world: roomy } : edited, {
    ...options,
    seed,
  })
  try {
    const handover = new Handover(running, world)
    handover.run()
    tryOut(world)
    return { world, notes: handover.notes }
  } catch (error) {
    world.dispose()
    throw error
  }
}
