import { type ParsedJuPedSim, parseJuPedSim } from '@murmura/crowd'
import { MurmuraError } from '@murmura/ecs-core'
import { getOrMake } from '@murmura/ecs-core/base'
import { isFile, readBytes } from '../io/files.ts'
import { formatNumber } from '../io/format.ts'
import type { FileHandler } from './file-type.ts'
import { geometryBeside } from './geometry-beside.ts'

function read(config: Uint8Array, configFile: string): Promise<ParsedJuPedSim> {
  const geometryFile = geometryBeside(configFile)
  if (!isFile(geometryFile))
    throw new MurmuraError(
      `${configFile} is a scenario of JuPedSim's web app. Put its geometry beside it, as ${geometryFile}.`,
    )
  return parseJuPedSim({ config, configFile, geometry: readBytes(geometryFile), geometryFile })
}

function notesOf({ ignored, warnings }: ParsedJuPedSim): string[] {
  const byParent = new Map<string, string[]>()
  for (const path of ignored) {
    const parent = path.slice(0, path.lastIndexOf('.') + 1)
    getOrMake(byParent, parent, () => []).push(path.slice(parent.length))
  }
  const keys = [...byParent].map(
    ([parent, names]) => `no effect${parent && `, in ${parent.slice(0, -1)}`}: ${names.join(', ')}`,
  )
  return [...warnings.map((warning) => `warning: ${warning}`), ...keys]
}

export const juPedSimFiles: FileHandler = {
  async check(bytes, file) {
    const parsed = await read(bytes, file)
    const people = `${formatNumber(parsed.scenario.params.count)} people in ${geometryBeside(file)}`
    return [people, ...notesOf(parsed)].join('\n  ')
  },
  async preview(bytes, file) {
    const parsed = await read(bytes, file)
    for (const note of notesOf(parsed)) console.error(note)
    return parsed.scenario
  },
}
