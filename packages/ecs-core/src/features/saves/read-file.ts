import { checkNumber, within } from '../../base/errors.ts'
import { decodeBody } from './body.ts'
import { stateProblem } from './consistency.ts'
import { corrupt, unseal } from './container.ts'
import { Recording } from './recording.ts'
import type { Save } from './saved-state.ts'
import { conform, FIRST_RECORDING_SCHEMA, RECORDING_SCHEMA, SAVE_SCHEMA } from './saved-state.ts'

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

function recordingIn(data: unknown, format: number): Recording {
  return format === 1
    ? Recording.fromFirstFormat(conform(FIRST_RECORDING_SCHEMA, data, 'recording'))
    : new Recording(conform(RECORDING_SCHEMA, data, 'recording'))
}

/** Unpacks a save or a recording and checks all that can be checked without a world. */
export function readFile(bytes: Uint8Array | ArrayBuffer, { maxBytes = 1 << 30 }: ReadOptions): FileContents {
  const { kind, format, body } = unseal(bytes, checkNumber('"maxBytes"', maxBytes, { min: 0 }))
  const data = decodeBody(body)
  const recording = kind === 'recording' ? recordingIn(data, format) : undefined
  const save = recording?.start ?? conform(SAVE_SCHEMA, data, kind)
  const problem = stateProblem(save.state)
  if (problem !== undefined) throw corrupt(problem)
  recording?.check()
  return { format, save, recording }
}
