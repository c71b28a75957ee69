import { startScenario } from '@murmura/ecs-core'
import { getOrMake } from '@murmura/ecs-core/base'
import type { CheckFlags, FileHandler, FileType } from '../file-types/file-type.ts'
import { identify } from '../file-types/identify.ts'
import { treeFilesIn } from '../file-types/tree-folders.ts'
import { describeFailure } from '../io/failure.ts'
import { isFolder, readBytes } from '../io/files.ts'
import { isModule, loadScenario } from '../loader/load-scenario.ts'

async function checkScenario(file: string): Promise<string> {
  const scenario = await loadScenario(file)
  const world = await startScenario(scenario)
  try {
    world.step()
    return `the scenario "${scenario.name}", which starts and runs a tick`
  } finally {
    world.dispose()
  }
}

type Check = () => Promise<string>

/** Reads data files ahead of their checks, since those of some types are checked as one set. */
function dataReader(flags: CheckFlags): (file: string) => Check {
  const byType = new Map<FileType, Map<string, Uint8Array>>()
  const checks = new Map<FileType, FileHandler['check']>()
  return (file) => {
    const bytes = readBytes(file)
    const type = identify(bytes, file)
    const peers = getOrMake(byType, type, () => new Map()).set(file, bytes)
    return async () => {
      const handler = await type.load()
      const check = getOrMake(checks, type, () => handler.together?.(peers, flags) ?? handler.check)
      return `${type.name}: ${await check(bytes, file)}`
    }
  }
}

/** Reports on every file, also after a bad one. */
export async function checkFiles(paths: readonly string[], flags: CheckFlags = {}): Promise<void> {
  const readData = dataReader(flags)
  const checks = new Map<string, Check>()
  const plan = (path: string): void => {
    try {
      if (isFolder(path)) treeFilesIn(path).forEach(plan)
      else checks.set(path, isModule(path) ? () => checkScenario(path) : readData(path))
    } catch (error) {
      checks.set(path, () => Promise.reject(error))
    }
  }
  paths.forEach(plan)
  for (const [file, check] of checks) {
    try {
      console.log(`${file}: ok, ${await check()}`)
    } catch (error) {
      const failure = describeFailure(error)
      console.error(failure.includes(file) ? failure : `${file}: ${failure}`)
      process.exitCode = 1
    }
  }
}
