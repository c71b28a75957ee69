// Node's module hooks. They never wait, so that they serve both `registerHooks` and the older `register`.
import { createHash, randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, extname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

const fromSource = existsSync(new URL('index.ts', import.meta.url))
const root = new URL(`../../../../../${fromSource ? '' : '../'}`, import.meta.url)
const LOADERS = { '.ts': 'ts', '.mts': 'ts', '.cts': 'ts', '.tsx': 'tsx', '.json': 'json' }

/** Loaded on demand: with a full cache it is not needed. */
const require = createRequire(import.meta.url)
const esbuildVersion = require('esbuild/package.json').version

/**
 * Finds what a bundler would and Node does not: `./a` or `./a.js` for `a.ts`, a folder's index, a tsconfig's `paths`.
 * @param {string} specifier
 * @param {string} folder
 * @returns {string | undefined}
 */
function locate(specifier, folder) {
  const { metafile } = require('esbuild').buildSync({
    // In a `try`, a file that is not found is no error.
    stdin: { contents: `try { await import(${JSON.stringify(specifier)}) } catch {}`, resolveDir: folder },
    loader: Object.fromEntries([...Object.keys(LOADERS), '.js', '.mjs', '.cjs'].map((ending) => [ending, 'empty'])),
    ...{ absWorkingDir: folder, bundle: true, write: false, metafile: true, platform: 'node', format: 'esm' },
    logLevel: 'silent',
  })
  const [found] = metafile.inputs['<stdin>'].imports
  return found && !found.external ? pathToFileURL(join(folder, found.path)).href : undefined
}

/** @type {import('node:module').ResolveHook} */
export function resolve(specifier, context, next) {
  const { conditions, parentURL } = context
  if (/^murmura(\/|$)/.test(specifier)) {
    // Always the running copy: a file needs no install beside it, and there is only one core.
    const own = fromSource ? ['murmura-source', ...conditions] : conditions
    return next(specifier, { ...context, conditions: own, parentURL: new URL('package.json', root).href })
  }
  const retry = (error) => {
    const canRetry = parentURL?.startsWith('file:') && ![...conditions].includes('require')
    const url = canRetry ? locate(specifier, dirname(fileURLToPath(parentURL))) : undefined
    if (url === undefined) throw error
    return next(url, context)
  }
  try {
    const resolved = next(specifier, context)
    return resolved instanceof Promise ? resolved.catch(retry) : resolved
  } catch (error) {
    return retry(error)
  }
}

/**
 * @param {string} path
 * @param {string} text
 * @returns {string}
 */
function compile(path, text) {
  const options = { loader: LOADERS[extname(path)], target: `node${process.versions.node}`, format: 'esm' }
  try {
    return require('esbuild').transformSync(text, {
      ...options,
      sourcemap: 'inline',
      sourcefile: path,
      sourcesContent: false,
    }).code
  } catch (error) {
    const [first] = error.errors ?? []
    if (!first?.location) throw error
    throw new SyntaxError(`${path}:${first.location.line}:${first.location.column + 1}: ${first.text}`)
  }
}

/**
 * A checkout compiles hundreds of its own files at every start, so it keeps the results.
 * @param {string} path
 * @param {string} text
 * @returns {string}
 */
function compileOnce(path, text) {
  const key = createHash('sha256').update([process.version, esbuildVersion, compile, path, text].join()).digest('hex')
  const file = fileURLToPath(new URL(`.cache/typescript/${key}.js`, root))
  if (existsSync(file)) return readFileSync(file, 'utf8')
  const code = compile(path, text)
  try {
    // Renamed into place, so that another thread never reads half of it.
    const draft = `${file}.${randomUUID()}`
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(draft, code)
    renameSync(draft, file)
  } catch {
    // A read-only checkout only starts more slowly.
  }
  return code
}

/** @type {import('node:module').LoadHook} */
export function load(url, context, next) {
  const isRequired = [...(context.conditions ?? [])].includes('require')
  if (!url.startsWith('file:') || isRequired || context.importAttributes?.type) return next(url, context)
  const path = fileURLToPath(url)
  // Users' files are ES modules even outside a `"type": "module"` package, since CommonJS would bypass `resolve`.
  const asModule = (source) => ({ format: 'module', source, shortCircuit: true })
  if (extname(path) in LOADERS) {
    const isOwn = fromSource && url.startsWith(root.href)
    return asModule((isOwn ? compileOnce : compile)(path, readFileSync(path, 'utf8')))
  }
  if (path.endsWith('.js') && context.format !== 'module' && !path.includes('node_modules')) {
    const source = readFileSync(path, 'utf8')
    if (/^export\s/m.test(source)) return asModule(source)
  }
  return next(url, context)
}
