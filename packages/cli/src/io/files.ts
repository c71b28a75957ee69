import { randomUUID } from 'node:crypto'
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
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
  ENAMETOOLONG: 'its name is too long',
  ELOOP: 'its links go round in a circle',
  ENOSPC: 'the disk is full',
}

function fileError(verb: string, file: string, error: unknown): MurmuraError {
  const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)
  return new MurmuraError(`Cannot ${verb} ${file}: ${reason}.`, { cause: error })
}

/** The most that any reader takes: of a save or recording, and of anything else. */
const MOST_SAVE_MIB = 1024
const MOST_MIB = 64
const PIECE_BYTES = 1 << 16

export const isSave = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === '\x89MUR'

/** Goes a piece at a time, since a pipe has no size to ask for. */
function readWithinLimit(descriptor: number): Uint8Array {
  const { size } = fstatSync(descriptor)
  const pieces: Buffer[] = []
  for (let total = 0; ; ) {
    const piece = Buffer.allocUnsafe(PIECE_BYTES)
    const length = readSync(descriptor, piece)
    if (length === 0) return Buffer.concat(pieces)
    pieces.push(piece.subarray(0, length))
    total += length
    const most = isSave(pieces[0]) ? MOST_SAVE_MIB : MOST_MIB
    if (Math.max(size, total) > most * 2 ** 20) throw new Error(`it is over the limit of ${most} MiB. Split it up`)
  }
}

/** Reads a file that the user named, unless it is too large for any reader. A failure is a `MurmuraError`. */
export function readBytes(file: string): Uint8Array {
  let descriptor: number | undefined
  try {
    descriptor = openSync(file, 'r')
    return readWithinLimit(descriptor)
  } catch (error) {
    throw fileError('read', file, error)
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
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

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory()
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile()
}

/** The name is not made from the file's, which may be as long as a name can be. */
function draftBeside(target: string): string {
  return join(dirname(target), `.${randomUUID()}.tmp`)
}

/**
 * Makes the file's folder and throws now if it could not be written, so that no long run is wasted.
 * Returns its path without links, or nothing for a pipe or a device.
 */
export function checkWritable(file: string): string | undefined {
  if (file === '') throw new MurmuraError('The name of a file to write is empty.')
  try {
    if (/[\\/]\.{0,2}$/.test(file)) throw new Error(REASONS.EISDIR)
    mkdirSync(dirname(file), { recursive: true })
    const existing = statSync(file, { throwIfNoEntry: false })
    if (existing?.isDirectory()) throw new Error(REASONS.EISDIR)
    if (existing) accessSync(file, constants.W_OK)
    if (existing && !existing.isFile()) return undefined
    const target = existing ? realpathSync.native(file) : join(realpathSync.native(dirname(file)), basename(file))
    // Permissions do not tell whether a folder takes new files.
    const draft = draftBeside(target)
    writeFileSync(draft, '')
    rmSync(draft)
    return target
  } catch (error) {
    throw fileError('write', file, error)
  }
}

/** Checks all of a command's outputs, given by flag: each can be written, and none over another or over an input. */
export function checkOutputs(
  outputs: Readonly<Record<string, string | undefined>>,
  inputs: readonly (string | undefined)[] = [],
): void {
  const given = Object.entries(outputs).filter((output): output is [string, string] => output[1] !== undefined)
  // All folders are made first, since the folder of one output may be the name of another.
  for (const [, file] of given) checkWritable(file)
  const taken = new Map<string | undefined, string>()
  for (const file of inputs) if (file && isFile(file)) taken.set(realpathSync.native(file), `the input ${file}`)
  for (const [flag, file] of given) {
    const target = checkWritable(file)
    const other = target && taken.get(target)
    if (other) throw new MurmuraError(`${flag} would write over ${other}. Give it another name.`)
    taken.set(target, `${file}, which ${flag} writes`)
  }
}

/** Writes a file whole or not at all: an interrupted write leaves the old contents. */
export function writeAtomically(file: string, contents: string | Uint8Array): void {
  const target = checkWritable(file)
  const draft = target && draftBeside(target)
  try {
    // A rename would replace a pipe or a device instead of writing to it.
    if (draft === undefined) writeFileSync(file, contents)
    else {
      writeFileSync(draft, contents, { mode: statSync(file, { throwIfNoEntry: false })?.mode, flush: true })
      renameSync(draft, target as string)
    }
  } catch (error) {
    if (draft) rmSync(draft, { force: true })
    throw fileError('write', file, error)
  }
}

/** Writes a file that a flag asked for, and says so. */
export function writeOutput(file: string, contents: string | Uint8Array): void {
  writeAtomically(file, contents)
  console.error(`Wrote ${file}`)
}
