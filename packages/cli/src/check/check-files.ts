import { startScenario } from '@murmura/ecs-core'
import { identify } from '../file-types/identify.ts'
import { describeFailure } from '../io/failure.ts'
import { readBytes } from '../io/files.ts'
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

async function checkData(file: string): Promise<string> {
  const bytes = readBytes(file)
  const type = identify(bytes, file)
  return `${type.name}: ${await (await type.load()).check(bytes, file)}`
}

/** Reports on every file, also after a bad one. */
export async function checkFiles(files: readonly string[]): Promise<void> {
  for (const file of files) {
    try {
      console.log(`${file}: ok, ${await (isModule(file) ? checkScenario(file) : checkData(file))}`)
    } catch (error) {
      const failure = describeFailure(error)
      console.error(failure.includes(file) ? failure : `${file}: ${failure}`)
      process.exitCode = 1
    }
  }
}
