import { checkOptions } from '../../base/errors.ts'
import { countInRuns } from '../../runtime/state/image.ts'
import type { Params } from '../scenario.ts'
import { type ReadOptions, readFile, withFile } from './read-file.ts'
import type { SavedField } from './saved-state.ts'

/** What a save or a recording holds. For a recording, the state is that at its start. */
export interface SaveInfo {
  /** The version of the file format. */
  readonly format: number
  /** The `version` that was given to `saveWorld` or `recordWorld`. */
  readonly version: number
  /** Set if the world came from `startScenario`. */
  readonly scenario: { readonly name: string; readonly params: Params } | undefined
  readonly tick: number
  readonly tickRate: number
  readonly seed: number
  readonly hash: string
  readonly entities: number
  /** Each with the types of its fields, such as `f32`, `i16[3]` or `string[]`. */
  readonly components: readonly {
    readonly kind: string
    readonly name: string
    readonly entities: number
    readonly fields: Readonly<Record<string, string>>
  }[]
  /** The names of its pools, events, resources, locals and the like. */
  readonly otherState: readonly string[]
  /** Set for a recording: where it ends, and how many changes of input and hashes it has. */
  readonly recording: { readonly lastTick: number; readonly inputs: number; readonly hashes: number } | undefined
}

function typeOf({ type, shape, length }: SavedField): string {
  return shape === 'single' ? type : `${type}[${length || ''}]`
}

/** Checks a save or a recording and says what it holds. It needs no world and no definitions. */
export function inspectSave(bytes: Uint8Array | ArrayBuffer, options: ReadOptions = {}): SaveInfo {
  checkOptions('inspectSave', options, ['file', 'maxBytes'])
  const { format, save, recording } = withFile(options, () => readFile(bytes, options))
  const { version, scenario, hash, state } = save
  const { tick, tickRate, seed, alive, components, pools, events, cells, externals } = state
  return {
    format,
    version,
    scenario,
    tick,
    tickRate,
    seed,
    hash,
    entities: countInRuns(alive),
    components: components.map(({ kind, name, members, fields }) => ({
      kind,
      name,
      entities: countInRuns(members),
      fields: Object.fromEntries(fields.map((field) => [field.name, typeOf(field)])),
    })),
    otherState: [
      ...pools.map(({ name }) => `pool "${name}"`),
      ...events.map(({ name }) => `event "${name}"`),
      ...cells.map(({ key }) => key),
      ...externals.map(({ name }) => `outside state "${name}"`),
    ],
    recording: recording && {
      lastTick: recording.lastTick,
      inputs: recording.countInputs(),
      hashes: recording.hashes.size,
    },
  }
}
