import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Scenario } from 'murmura'
import { bundledScenarios } from '../../packages/cli/src/loader/bundled.ts'
import { root } from '../checkout.ts'

/** The folder of the files that every later version must open. */
export const RELEASED = join(root, 'test', 'fixtures', 'released')

/** A bundled scenario or a frozen world, and where its save is kept. */
export interface Subject {
  readonly name: string
  readonly isBundled: boolean
  readonly scenario: Scenario
  readonly saveFile: string
}

async function subject(name: string, module: string, isBundled: boolean): Promise<Subject> {
  const scenario: Scenario = (await import(pathToFileURL(module).href)).default
  return { name, isBundled, scenario, saveFile: join(RELEASED, isBundled ? 'scenarios' : 'worlds', `${name}.save`) }
}

/** All that must have a save: the bundled scenarios, then the frozen worlds. */
export async function subjects(): Promise<Subject[]> {
  const folder = join(RELEASED, 'worlds')
  const worlds = readdirSync(folder).filter((file) => file.endsWith('.ts'))
  return Promise.all([
    ...[...bundledScenarios()].map(([name, module]) => subject(name, module, true)),
    ...worlds.sort().map((file) => subject(basename(file, '.ts'), join(folder, file), false)),
  ])
}
