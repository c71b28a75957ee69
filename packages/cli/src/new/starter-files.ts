import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { packageFolder, readManifest } from '../loader/installation.ts'

/** The contents of files, by their paths in a project. */
export type Files = Record<string, string | Uint8Array>

const SCRIPTS = {
  dev: 'vite',
  start: 'murmura run src/scenario.ts --picture out/picture.png',
  test: 'tsc && vitest run',
  bench: 'murmura bench src/scenario.ts --count 1k,10k,100k',
  build: 'vite build',
}

function manifestFor(folderName: string, murmura: string): string {
  // The starter gets the versions that Murmura is tested with.
  const { dependencies, devDependencies } = readManifest()
  const tested = { ...dependencies, ...devDependencies }
  const versionsOf = (...names: string[]): object => Object.fromEntries(names.map((name) => [name, tested[name]]))
  const name = folderName
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-')
  const manifest = {
    name: name === undefined || name === 'murmura' ? 'simulation' : name,
    private: true,
    type: 'module',
    scripts: SCRIPTS,
    dependencies: { murmura, ...versionsOf('three') },
    devDependencies: versionsOf('@types/node', '@types/three', 'tsx', 'typescript', 'vite', 'vitest'),
  }
  return `${JSON.stringify(manifest, null, 2)}\n`
}

/** The files of a new project that depends on `murmura`, an npm specifier. */
export function starterFiles(folderName: string, murmura: string): Files {
  const starter = join(packageFolder, 'starter')
  const paths = readdirSync(starter, { recursive: true, encoding: 'utf8' })
  const copied = paths.filter((path) => statSync(join(starter, path)).isFile())
  return {
    ...Object.fromEntries(copied.map((path) => [path, readFileSync(join(starter, path))])),
    'package.json': manifestFor(folderName, murmura),
    // npm leaves a file of this name out of a package.
    '.gitignore': 'node_modules/\ndist/\nout/\n',
  }
}
