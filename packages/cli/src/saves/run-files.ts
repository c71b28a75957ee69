import { loadWorld, MurmuraError, recordWorld, saveWorld, type World } from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import { MAX_HASH_GAP } from '@murmura/ecs-core/kit'
import { writeOutput } from '../io/files.ts'
import { type OpenSave, openSave } from './open-save.ts'

/** The flags of `murmura run` that have to do with files. */
export interface FileFlags {
  readonly load?: string
  readonly save?: string
  readonly record?: string
  readonly hashEvery?: number
  readonly seed?: number
}

/** Refuses what would fail only after the run, and reads the file to load, if there is one. */
export function checkFileFlags({ load, record, hashEvery, seed }: FileFlags): OpenSave | undefined {
  if (hashEvery !== undefined) {
    if (record === undefined) throw new MurmuraError('--hash-every is for a recording. Give --record FILE too.')
    checkNumber('--hash-every', hashEvery, { max: MAX_HASH_GAP })
  }
  const opened = load === undefined ? undefined : openSave(load)
  if (opened !== undefined && seed !== undefined && seed !== opened.info.seed) {
    throw new MurmuraError(`${load} goes on with its own seed, ${opened.info.seed}. Leave out --seed.`)
  }
  return opened
}

/** Loads, runs `simulate`, and writes the save and the recording that were asked for. */
export function withFiles<Result>(
  world: World,
  opened: OpenSave | undefined,
  { save, record, hashEvery = 1 }: FileFlags,
  simulate: () => Result,
): Result {
  if (opened !== undefined) loadWorld(world, opened.bytes, { file: opened.file })
  const version = opened?.info.version
  const recorder = record === undefined ? undefined : recordWorld(world, { version, hashEvery })
  try {
    const result = simulate()
    if (save !== undefined) writeOutput(save, saveWorld(world, { version }))
    return result
  } finally {
    // The recording of a crash is the one that is most wanted.
    if (record !== undefined && recorder !== undefined) writeOutput(record, recorder.stop())
  }
}
