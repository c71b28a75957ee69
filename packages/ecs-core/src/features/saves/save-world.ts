import type { World } from '../../api/world.ts'
import { checkNumber, checkOptions, MurmuraError } from '../../base/errors.ts'
import { engineOf } from '../../runtime/facade.ts'
import { ImageSnapshot } from '../../runtime/state/snapshot.ts'
import { originOf } from '../scenario.ts'
import { encodeBody } from './body.ts'
import { stateProblem } from './consistency.ts'
import { seal } from './container.ts'
import { describeImage } from './describe.ts'
import type { Save } from './saved-state.ts'

/** Options of `saveWorld`. */
export interface SaveOptions {
  /** The version of your own data, for migrations to read: a whole number. Default: 0. */
  readonly version?: number
}

/** The contents of a save of the world as it is now. `place` starts any error. */
export function takeSave(place: string, world: World, { version = 0 }: SaveOptions): Save {
  checkNumber(`${place}: "version"`, version, { integer: true, min: 0, max: Number.MAX_SAFE_INTEGER })
  const engine = engineOf(world)
  if (engine.clock.inTick) throw new MurmuraError(`${place} cannot run inside a tick. Call it between steps.`)
  const snapshot = new ImageSnapshot().capture(engine, false)
  const state = describeImage(snapshot.image, engine.cells)
  // Better an error now than a file that will never load.
  const problem = stateProblem(state)
  if (problem !== undefined) throw new MurmuraError(`${place}: ${problem}. Look for a wrong write to that column.`)
  const origin = originOf(world)
  const scenario = origin && { name: origin.name, params: origin.params }
  return { version, ...(scenario && { scenario }), hash: snapshot.hash(), state }
}

/** A world's whole state as the bytes of a save file. See `loadWorld`. */
export function saveWorld(world: World, options: SaveOptions = {}): Uint8Array<ArrayBuffer> {
  checkOptions('saveWorld', options, ['version'])
  return seal('save', encodeBody(takeSave('saveWorld', world, options)))
}
