import type { World } from '../../api/world.ts'
import { checkCallback, checkOptions, MurmuraError } from '../../base/errors.ts'
import { engineOf } from '../../runtime/facade.ts'
import { restoreImage } from '../../runtime/state/restore.ts'
import { bindState } from './bind.ts'
import { stateProblem } from './consistency.ts'
import { type Migration, Migrator } from './migration.ts'
import { type ReadOptions, readFile, withFile } from './read-file.ts'
import { Resolver } from './resolver.ts'
import type { Save } from './saved-state.ts'

/** Options of `loadWorld` and `playRecording`. */
export interface LoadOptions extends ReadOptions {
  /** Brings the save up to date with today's definitions, before anything is loaded. */
  readonly migrate?: (save: Migration) => void
}

/** Refuses bad arguments of a load. `place` starts the error. */
export function checkLoad(place: string, world: World, options: LoadOptions): void {
  checkOptions(place, options, ['file', 'maxBytes', 'migrate'])
  if (engineOf(world).clock.inTick) throw new MurmuraError(`${place} cannot run inside a tick. Call it between steps.`)
  checkCallback(`${place}: "migrate"`, options.migrate)
}

/** Puts a checked save into effect, whole or not at all. */
export function applySave(world: World, save: Save, migrate: LoadOptions['migrate']): void {
  const engine = engineOf(world)
  const resolver = new Resolver(engine.directory)
  const migrator = new Migrator(engine, resolver, save)
  if (migrate !== undefined) {
    if ((migrate(migrator) as unknown) instanceof Promise) throw new MurmuraError('"migrate" must not be asynchronous.')
    const problem = stateProblem(save.state)
    if (problem !== undefined) throw new MurmuraError(`after the migration, ${problem}.`)
  }
  const image = bindState(engine, resolver, save.state)
  // Memory can still run out, and a plugin can still balk at its part once that is in place.
  const before = world.snapshot()
  const { runs } = engine.clock
  try {
    restoreImage(engine, image, () => migrator.finish())
  } catch (error) {
    if (engine.clock.runs !== runs) world.restore(before)
    throw error
  }
}

/**
 * Replaces a world's state with that of a save file. The world needs the plugins and systems of the one that was saved.
 * A file that is refused leaves it as it was.
 */
export function loadWorld(world: World, bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): void {
  checkLoad('loadWorld', world, options)
  withFile(options, () => {
    const { save, recording } = readFile(bytes, options)
    if (recording === undefined) return applySave(world, save, options.migrate)
    throw new MurmuraError('it is a recording, not a save. Open it with playRecording or "murmura replay".')
  })
}
