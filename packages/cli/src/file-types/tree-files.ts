import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { parseBehaviorTrees } from '@murmura/behavior-tree'
import { MurmuraError } from '@murmura/ecs-core'
import { readBytes } from '../io/files.ts'
import type { FileHandler } from './file-type.ts'

/** Reads an included file. A ROS package is looked for where ROS 2 installs it. */
function readIncluded(path: string, rosPackage: string | undefined): Uint8Array {
  if (rosPackage === undefined) return readBytes(path)
  const prefixes = process.env.AMENT_PREFIX_PATH?.split(delimiter) ?? []
  const folder = prefixes.map((prefix) => join(prefix, 'share', rosPackage)).find((each) => existsSync(each))
  if (folder === undefined) throw new MurmuraError(`the ROS package "${rosPackage}" is not under AMENT_PREFIX_PATH.`)
  return readBytes(join(folder, path))
}

export const treeFiles: FileHandler = {
  check(bytes, file) {
    const { trees, unknown, warnings } = parseBehaviorTrees(bytes, { file, include: readIncluded })
    const sizes = trees.map(({ id, nodes }) => `${id} (${nodes} ${nodes === 1 ? 'node' : 'nodes'})`)
    return [
      sizes.join(', ') || 'no trees',
      ...unknown.map(({ id, kind, ports }) => `  to bind: ${kind} ${id}(${ports.join(', ')})`),
      ...warnings.map((warning) => `  warning: ${warning}`),
    ].join('\n')
  },
}
