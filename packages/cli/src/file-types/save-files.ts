import { inspectSave, MurmuraError } from '@murmura/ecs-core'
import { formatNumber } from '../io/format.ts'
import type { FileHandler } from './file-type.ts'

export const saveFiles: FileHandler = {
  check(bytes, file) {
    const { entities, tick, recording } = inspectSave(bytes, { file })
    const sequel = recording ? `, with input up to tick ${recording.lastTick}` : ''
    return `${formatNumber(entities)} entities at tick ${tick}${sequel}`
  },
  preview(bytes, file) {
    const command = inspectSave(bytes, { file }).recording ? 'replay' : 'run SCENARIO --load'
    throw new MurmuraError(`${file} is not a scenario. Open it with: murmura ${command} ${file}`)
  },
}
