import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { MurmuraError, type Params, type Scenario } from '@murmura/ecs-core'
import { messageOf, show, suggest, typeScriptLoader } from '@murmura/ecs-core/base'
import { isSystem } from '../bench/subject.ts'
import { isFolder, readBytes } from '../io/files.ts'
import { bundledScenarios } from './bundled.ts'

/** The exports of a user's module. */
export type Exports = Readonly<Record<string, unknown>>

export function isModule(file: string): boolean {
  return /\.m?[jt]s$/.test(file)
}

async function importModule(file: string): Promise<Exports> {
  // Gives our own error for a file that is missing or locked.
  readBytes(file)
  await import(typeScriptLoader())
  try {
    return await import(pathToFileURL(resolve(file)).href)
  } catch (error) {
    throw new MurmuraError(`${file} cannot be loaded: ${messageOf(error)}`, { cause: error })
  }
}

async function previewOf(file: string, params: Params): Promise<Scenario> {
  const bytes = readBytes(file)
  const type = (await import('../file-types/identify.ts')).identify(bytes, file)
  const { preview } = await type.load()
  if (preview) return preview(bytes, file, params)
  throw new MurmuraError(`${file} is ${type.name}, which cannot run by itself. Load it in a scenario module.`)
}

/** The file behind what the user named: a module, a folder with an index module, a bundled scenario, or a data file. */
export function fileOf(target: string): string {
  const index = isFolder(target)
    ? ['index.ts', 'index.js'].map((name) => join(target, name)).find(existsSync)
    : undefined
  if (index) return index
  const isName = isFolder(target) || !existsSync(target)
  if (isName && /^[\w-]+$/.test(target)) {
    const bundled = bundledScenarios()
    const file = bundled.get(target)
    if (file) return file
    const nearby = [`${target}.ts`, `${target}.js`].filter(existsSync)
    const hint = suggest(nearby[0] ?? target, [...nearby, ...bundled.keys()])
    throw new MurmuraError(`There is no file or bundled scenario called "${target}". ${hint}`)
  }
  return target
}

/** Loads what the user named. A data file gives a scenario that previews it. */
export async function loadExports(target: string, params: Params = {}): Promise<Exports> {
  const file = fileOf(target)
  // A bundled scenario needs no loader.
  if (file !== target && file === bundledScenarios().get(target)) return import(pathToFileURL(file).href)
  return isModule(file) ? importModule(file) : { default: await previewOf(file, params) }
}

export function scenarioIn(exports: Exports, target: string): Scenario {
  const candidate = exports.default as Scenario | undefined
  if (candidate?.kind === 'scenario') return candidate
  if (isSystem(exports.default)) {
    throw new MurmuraError(`${target} exports a system, not a scenario. To measure it, use: murmura bench ${target}`)
  }
  const found = candidate === undefined ? 'has no default export' : `exports ${show(candidate)}`
  throw new MurmuraError(`${target} ${found}. It should end with: export default scenario('name', { world, setup })`)
}

export async function loadScenario(target: string, params?: Params): Promise<Scenario> {
  return scenarioIn(await loadExports(target, params), target)
}
