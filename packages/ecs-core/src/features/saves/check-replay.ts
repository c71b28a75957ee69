import type { World } from '../../api/world.ts'
import { checkNumber, checkOptions, MurmuraError } from '../../base/errors.ts'
import { mix32 } from '../../base/hasher.ts'
import { type Params, type Scenario, type StartOptions, startScenario } from '../scenario.ts'
import { diffSnapshots } from './diff.ts'
import { loadWorld } from './load-world.ts'
import { saveWorld } from './save-world.ts'

/** Options of `checkReplay`. */
export interface CheckReplayOptions<P extends Params = Params> extends StartOptions<P> {
  /** How long to run. Default: the scenario's `ticks`. */
  readonly ticks?: number
  /** At how many ticks to restore. They are drawn from the world's seed. Default: 4. */
  readonly restores?: number
}

/** How far a world runs ahead before it is put back, which leaves a future behind in anything that is not restored. */
const MAX_DETOUR = 12

function drawTicks(count: number, ticks: number, seed: number): Set<number> {
  const drawn = new Set<number>()
  for (let draw = 1; drawn.size < Math.min(count, ticks); draw++) drawn.add((mix32(mix32(seed) + draw) >>> 0) % ticks)
  return drawn
}

function rewind(world: World, ticksLeft: number): void {
  const snapshot = world.snapshot()
  world.step(Math.min(MAX_DETOUR, ticksLeft))
  world.restore(snapshot)
}

/**
 * Runs a scenario three ways side by side: straight through, with restores in place, and through save files into new
 * worlds. It compares them at every tick, and throws an error that names the first tick, entity, component and field
 * that differ. Otherwise it returns the last hash.
 */
export async function checkReplay<P extends Params>(
  scenario: Scenario<P>,
  options: CheckReplayOptions<P> = {},
): Promise<string> {
  checkOptions('checkReplay', options, ['params', 'seed', 'threads', 'autoplay', 'ticks', 'restores'])
  const { ticks = scenario?.ticks ?? 0, restores = 4, ...start } = options
  checkNumber('checkReplay: "ticks"', ticks, { integer: true, min: 0 })
  checkNumber('checkReplay: "restores"', restores, { integer: true, min: 0 })
  const worlds: World[] = []
  const startWorld = async (): Promise<World> => worlds[worlds.push(await startScenario(scenario, start)) - 1]
  try {
    const straight = await startWorld()
    const rewound = { world: await startWorld(), history: 'a second run' }
    const loaded = { world: await startWorld(), history: 'a second run' }
    const compare = (): void => {
      const hash = straight.hash()
      for (const { world, history } of [rewound, loaded]) {
        if (world.hash() === hash) continue
        throw new MurmuraError(
          `Scenario "${scenario.name}" does not replay. At tick ${straight.tick}, a straight run differs from ${history} in ` +
            `${diffSnapshots(straight.snapshot(), world.snapshot())?.message ?? 'its hash'}. ` +
            'Keep all state in components, resources and world.local, and draw numbers from world.random.',
        )
      }
    }
    const restoreAt = drawTicks(restores, ticks, straight.seed)
    compare()
    for (let done = 0; done < ticks; done++) {
      if (restoreAt.has(done)) {
        rewind(rewound.world, ticks - done)
        rewound.history = `one restored in place at tick ${straight.tick}`
        const file = saveWorld(loaded.world)
        loaded.world.dispose()
        loaded.world = await startWorld()
        loadWorld(loaded.world, file, { file: `the save of "${scenario.name}" from tick ${straight.tick}` })
        loaded.history = `one saved and loaded at tick ${straight.tick}`
        compare()
      }
      for (const world of [straight, rewound.world, loaded.world]) world.step()
      compare()
    }
    return straight.hash()
  } finally {
    for (const world of worlds) world.dispose()
  }
}
