import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import { MurmuraError } from '@murmura/ecs-core'
import { decodeText } from '@murmura/formats/files'
import { listFolder, readBytes } from '../io/files.ts'

/** A robot's folders hold other XML too, such as manifests and launch files. */
function isTreeFile(file: string): boolean {
  if (!/\.(xml|btproj|tree|bt)$/i.test(file)) return false
  try {
    return /<(BehaviorTree|TreeNodesModel)[\s>]|BTCPP_format/.test(decodeText(readBytes(file), { file }))
  } catch {
    // It may be one, and whoever reads it says what is wrong.
    return true
  }
}

function search(folder: string): string[] {
  const names = listFolder(folder).filter((name) => !name.startsWith('.') && name !== 'node_modules')
  return names.sort().flatMap((name) => {
    const path = join(folder, name)
    return lstatSync(path).isDirectory() ? search(path) : isTreeFile(path) ? path : []
  })
}

/** The behavior tree files in a folder and below it, in order of name. */
export function treeFilesIn(folder: string): string[] {
  const files = search(folder)
  if (files.length > 0) return files
  throw new MurmuraError(`${folder} is a folder without behavior tree files. Name other kinds of file one by one.`)
}
