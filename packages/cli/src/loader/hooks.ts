// Module hooks. They run on Node's loader thread, in front of those of tsx.
import { readFile } from 'node:fs/promises'
import type { LoadHook, ResolveHook } from 'node:module'
import { fileURLToPath } from 'node:url'
import { type TransformFailure, transform } from 'esbuild'
import { fromSource, manifestUrl } from './installation.ts'

/** Any import of `murmura` gets the running copy: a file needs no install beside it, and there is only one core. */
export const resolve: ResolveHook = (specifier, context, next) => {
  if (!/^murmura(\/|$)/.test(specifier)) return next(specifier, context)
  const conditions = fromSource ? ['murmura-source', ...context.conditions] : context.conditions
  return next(specifier, { ...context, conditions, parentURL: manifestUrl.href })
}

async function stripTypes(path: string): Promise<string> {
  const options = { loader: 'ts', target: `node${process.versions.node}`, sourcemap: 'inline' } as const
  try {
    return (await transform(await readFile(path, 'utf8'), { ...options, sourcefile: path, sourcesContent: false })).code
  } catch (error) {
    const [first] = (error as Partial<TransformFailure>).errors ?? []
    if (!first?.location) throw error
    throw new SyntaxError(`${path}:${first.location.line}:${first.location.column + 1}: ${first.text}`)
  }
}

/**
 * tsx would turn a module into CommonJS outside a `"type": "module"` package, which bypasses `resolve`. It also wraps
 * every named function in a call that restores its name, which makes creating a closure tens of times slower.
 */
export const load: LoadHook = async (url, context, next) => {
  const path = url.startsWith('file:') ? fileURLToPath(url) : ''
  if (/\.m?ts$/.test(path)) return { format: 'module', source: await stripTypes(path), shortCircuit: true }
  if (path.endsWith('.js') && context.format !== 'module' && !path.includes('node_modules')) {
    const source = await readFile(path, 'utf8')
    if (/^export\s/m.test(source)) return { format: 'module', source, shortCircuit: true }
  }
  return next(url, context)
}
