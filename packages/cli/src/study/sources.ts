import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build, type Plugin, transformSync } from 'esbuild'
import { geometryBeside } from '../file-types/geometry-beside.ts'
import { isFile } from '../io/files.ts'
import { codeUrl } from '../loader/installation.ts'

const CODE = /\.[cm]?[jt]sx?$/
/** A quoted name of the kind of file that a scenario reads, or hands to its threads. */
const QUOTED_FILE =
  /(?<=['"`])[^'"`\n]{1,200}\.(m?[jt]s|jsonc?|geojson|wkt|dxf|svg|xml|[ct]sv|gl(b|tf)|save|wasm)(?=['"`])/gi
/** The start of a call that writes a file, as far as its name. */
const WRITE = /(write|append)(File|Stream)\w*\([^,)]*/gi

export function isCode(file: string): boolean {
  return CODE.test(file)
}

/** Follows every import that can be found, except into Murmura. */
const lenient: Plugin = {
  name: 'lenient',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
      if (pluginData) return undefined
      if (/^murmura(\/|$)/.test(path)) return { external: true }
      const { errors } = await bundler.resolve(path, { kind, resolveDir, importer, pluginData: true })
      return errors.length > 0 ? { external: true } : undefined
    })
    bundler.onLoad({ filter: /./ }, ({ path }) => (isCode(path) ? undefined : { contents: '', loader: 'js' }))
  },
}

async function importsOf(module: string): Promise<string[]> {
  const folder = dirname(module)
  const { metafile } = await build({
    ...{ entryPoints: [module], absWorkingDir: folder, bundle: true, write: false, metafile: true },
    ...{ platform: 'node', format: 'esm', logLevel: 'silent', plugins: [lenient] },
  })
  return Object.keys(metafile.inputs)
    .map((input) => resolve(folder, input))
    .filter(isFile)
}

function withoutComments(file: string): string {
  const text = readFileSync(file, 'utf8')
  try {
    return transformSync(text, {
      loader: file.endsWith('x') ? 'tsx' : 'ts',
      minifyWhitespace: true,
      charset: 'utf8',
      legalComments: 'none',
    }).code
  } catch {
    return text
  }
}

function filesNamedIn(file: string): string[] {
  if (file.endsWith('.json')) return [geometryBeside(file)].filter(isFile)
  if (!(isCode(file) || file.endsWith('.xml')) || file.includes('node_modules')) return []
  const names = withoutComments(file).replace(WRITE, '').match(QUOTED_FILE) ?? []
  return names.flatMap((name) => [resolve(dirname(file), name), resolve(name)].find(isFile) ?? [])
}

/** A scenario's file, with all that it imports and all that those name in quotes. */
export async function sourcesOf(entry: string): Promise<string[]> {
  const files = new Set([resolve(entry)])
  const imported = new Set<string>()
  for (const file of files) {
    // A module that does not parse is left for the loader to explain.
    const imports = isCode(file) && !imported.has(file) ? await importsOf(file).catch(() => []) : []
    for (const each of imports) imported.add(each)
    for (const each of [...imports, ...filesNamedIn(file)]) files.add(each)
  }
  return [...files]
}

/** Murmura's own code, since its version number does not tell two commits apart. */
export function ownSources(): string[] {
  const packages = fileURLToPath(new URL('packages', codeUrl))
  return readdirSync(packages)
    .map((name) => join(packages, name, 'src'))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)))
    .filter((file) => isCode(file) && !file.endsWith('.d.ts'))
}
