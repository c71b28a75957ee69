import { inspectSave, MurmuraError, type Params, type SaveInfo, type Scenario } from '@murmura/ecs-core'
import { readBytes } from '../io/files.ts'

/** A save or recording that has been read and checked. */
export interface OpenSave {
  readonly file: string
  readonly bytes: Uint8Array
  readonly info: SaveInfo
}

export function openSave(file: string): OpenSave {
  const bytes = readBytes(file)
  return { file, bytes, info: inspectSave(bytes, { file }) }
}

/** The saved parameters that the scenario still has. A file from another scenario is refused. */
export function savedParams({ file, info }: OpenSave, scenario: Scenario): Params {
  const { name = scenario.name, params = {} } = info.scenario ?? {}
  if (name !== scenario.name) {
    throw new MurmuraError(`${file} is from the scenario "${name}", not "${scenario.name}". Run that one instead.`)
  }
  return Object.fromEntries(Object.entries(params).filter(([key]) => Object.hasOwn(scenario.params, key)))
}
