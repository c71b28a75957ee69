import { existsSync, rmSync } from 'node:fs'
import { basename, join, normalize, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { MurmuraError } from '@murmura/ecs-core'
import { isFolder, listFolder, readBytes, writeAtomically } from '../io/files.ts'
import { packSelf } from './pack-self.ts'
import { type Files, starterFiles } from './starter-files.ts'

const VENDORED = 'vendor/murmura.tgz'

function checkEmpty(folder: string): void {
  const [first] = existsSync(folder) ? listFolder(folder) : []
  if (first === undefined) return
  throw new MurmuraError(`${folder} is not empty: it holds "${first}". Name a new or empty folder.`)
}

/** The tarball that `--from` names, unless it is a specifier for npm to fetch. */
function tarballAt(from: string): Uint8Array | undefined {
  if (from.trim() === '') throw new MurmuraError('--from needs a tarball, a git URL or another npm specifier.')
  const path = from.startsWith('file://') ? fileURLToPath(from) : from.replace(/^file:/, '')
  const isFetched = /^[a-z][a-z+]+:|^[\w-]+@/.test(path)
  if (isFetched || !(existsSync(path) || /^[./\\]|\.(tgz|tar\.gz)$/.test(path))) return undefined
  if (isFolder(path)) {
    throw new MurmuraError(`--from: ${path} is a folder. Run "npm pack" there, and name the tarball.`)
  }
  const bytes = readBytes(path)
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) {
    throw new MurmuraError(`--from: ${path} is not a tarball. Make one with "npm pack" in a clone of Murmura.`)
  }
  return bytes
}

/** Writes all the files into an empty folder, or none. */
function writeAll(folder: string, files: Files): void {
  const existed = existsSync(folder)
  try {
    for (const [path, contents] of Object.entries(files)) writeAtomically(join(folder, path), contents)
  } catch (error) {
    const written = existed ? Object.keys(files).map((path) => join(folder, path.split(/[\\/]/)[0])) : [folder]
    for (const path of written.filter(existsSync)) rmSync(path, { recursive: true })
    throw error
  }
}

export function newProject(given: string, from: string | undefined): void {
  if (given === '') throw new MurmuraError('The name of the folder is empty. For the current one, write ".".')
  const folder = normalize(given)
  checkEmpty(folder)
  const tarball = from === undefined ? packSelf() : tarballAt(from)
  const files = starterFiles(basename(resolve(folder)), from === undefined || tarball ? `file:${VENDORED}` : from)
  writeAll(folder, tarball ? { ...files, [VENDORED]: tarball } : files)
  console.log(`Wrote a starter project. Next:

  cd ${/^[\w./-]+$/.test(folder) ? folder : `"${folder}"`}
  npm install
  npm run dev`)
}
