import {
  accessSync,
  constants,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { MurmuraError } from '@murmura/ecs-core'
import { messageOf } from '@murmura/ecs-core/base'

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a part of its path is not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
}

function fileError(verb: string, file: string, error: unknown): MurmuraError {
  const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)
  return new MurmuraError(`Cannot ${verb} ${file}: ${reason}.`, { cause: error })
}

/** Reads a file that the user named. A failure is a `MurmuraError`. */
export function readBytes(file: string): Uint8Array {
  try {
    return readFileSync(file)
  } catch (error) {
    throw fileError('read', file, error)
  }
}

/** The names in a folder that the user named. A failure is a `MurmuraError`. */
export function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch (error) {
    throw fileError('open the folder', folder, error)
  }
}

/** Makes the file's folder and throws now if it could not be written, so that no long run is wasted. */
export function checkWritable(file: string): void {
  try {
    mkdirSync(dirname(resolve(file)), { recursive: true })
    const existing = statSync(file, { throwIfNoEntry: false })
    if (existing?.isDirectory()) throw new Error(REASONS.EISDIR)
    accessSync(existing ? file : dirname(resolve(file)), constants.W_OK)
  } catch (error) {
    throw fileError('write', file, error)
  }
}

/** Writes a file whole or not at all: an interrupted write leaves the old contents. */
export function writeAtomically(file: string, contents: string | Uint8Array): void {
  checkWritable(file)
  const existing = statSync(file, { throwIfNoEntry: false })
  // A rename would replace a pipe or a device instead of writing to it.
  if (existing && !existing.isFile()) {
    writeFileSync(file, contents)
    return
  }
  const target = existing ? realpathSync(file) : file
  const draft = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`)
  try {
    writeFileSync(draft, contents, { mode: existing?.mode, flush: true })
    renameSync(draft, target)
  } catch (error) {
    rmSync(draft, { force: true })
    throw fileError('write', file, error)
  }
}
