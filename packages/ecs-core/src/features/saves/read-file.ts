import { checkNumber, within } from '../../base/errors.ts'
import { decodeBody } from './body.ts'
import { stateProblem } from './consistency.ts'
import { corrupt, unseal } from './container.ts'
import { MAX_HASH_GAP, type Recording, type Save } from './saved-state.ts'
import { conform, RECORDING_SCHEMA, SAVE_SCHEMA } from './schema.ts'

/** Options of everything that reads a save or a recording. */
export interface ReadOptions {
  /** The name to use in errors. */
  readonly file?: string
  /** The most that the file may unpack to. Default: 1 GiB. */
  readonly maxBytes?: number
}

/** A checked file. For a recording, `save` is where it starts. */
export interface FileContents {
  readonly format: number
  readonly save: Save
  readonly recording: Recording | undefined
}

/** Runs an action on a file, and says in any error which file that was. */
export function withFile<Result>({ file = 'the file' }: ReadOptions, action: () => Result): Result {
  return within(`Cannot load ${file}`, action)
}

function checkTicks({ start, lastTick, inputs, hashes }: Recording): void {
  const within = (tick: number): boolean => tick >= start.state.tick && tick <= lastTick
  const isHashed = hashes.has(lastTick) && lastTick - start.state.tick <= hashes.size * MAX_HASH_GAP
  if (isHashed && [...inputs.keys(), ...hashes.keys()].every(within)) return
  throw corrupt('its inputs and hashes do not match its length')
}

/** Unpacks a save or a recording and checks all that can be checked without a world. */
export function readFile(bytes: Uint8Array | ArrayBuffer, { maxBytes = 1 << 30 }: ReadOptions): FileContents {
  const { kind, format, body } = unseal(bytes, checkNumber('"maxBytes"', maxBytes, { min: 0 }))
  const data = decodeBody(body)
  const recording = kind === 'recording' ? conform(RECORDING_SCHEMA, data, kind) : undefined
  const save = recording?.start ?? conform(SAVE_SCHEMA, data, kind)
  const problem = stateProblem(save.state)
  if (problem !== undefined) throw corrupt(problem)
  if (recording !== undefined) checkTicks(recording)
  return { format, save, recording }
}
