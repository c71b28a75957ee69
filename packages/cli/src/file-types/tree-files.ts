import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { parseBehaviorTrees, type TreeFile, type TreeFileOptions } from '@murmura/behavior-tree'
import { TreeSet, treeFileOf } from '@murmura/behavior-tree/internal'
import { MurmuraError } from '@murmura/ecs-core'
import { isFolder, readBytes } from '../io/files.ts'
import type { FileHandler } from './file-type.ts'
import { treeFilesIn } from './tree-folders.ts'

/** Reads an included file. A ROS package is looked for where ROS 2 installs it. */
function readIncluded(path: string, rosPackage: string | undefined): Uint8Array {
  if (rosPackage === undefined) return readBytes(path)
  const prefixes = process.env.AMENT_PREFIX_PATH?.split(delimiter) ?? []
  const folder = prefixes.map((prefix) => join(prefix, 'share', rosPackage)).find((each) => existsSync(each))
  if (folder === undefined) throw new MurmuraError(`the ROS package "${rosPackage}" is not under AMENT_PREFIX_PATH.`)
  return readBytes(join(folder, path))
}

/** Reads behavior tree files, and the tree files in folders, as one set with all that they include. */
export function readBehaviorTrees(
  paths: string | readonly string[],
  options: Omit<TreeFileOptions, 'file'> = {},
): TreeFile {
  const files = [paths].flat().flatMap((path) => (isFolder(path) ? treeFilesIn(path) : path))
  const sources = Object.fromEntries(files.map((file) => [file, readBytes(file)]))
  return parseBehaviorTrees(sources, { include: readIncluded, ...options })
}

function describe({ trees, unknown, warnings }: TreeFile): string {
  const sizes = trees.map(({ id, nodes }) => `${id} (${nodes} ${nodes === 1 ? 'node' : 'nodes'})`)
  return [
    sizes.join(', ') || 'no trees',
    ...unknown.map(({ id, kind, ports }) => `  to bind: ${kind} ${id}(${ports.join(', ')})`),
    ...warnings.map((warning) => `  warning: ${warning}`),
  ].join('\n')
}

export const treeFiles: FileHandler = {
  check: (bytes, file) => describe(parseBehaviorTrees(bytes, { file, include: readIncluded })),
  together(files, { treeVersion }) {
    const set = new TreeSet({ include: readIncluded, version: treeVersion })
    const read = new Map<string, ReturnType<TreeSet['add']>>()
    for (const [file, bytes] of files) {
      try {
        read.set(file, set.add(file, bytes))
      } catch {
        // It is read again in its turn, and reported then.
      }
    }
    return (bytes, file) => describe(treeFileOf(set, [read.get(file) ?? set.add(file, bytes)]))
  },
}
