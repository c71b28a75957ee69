import { checkChoice, checkOptions, MurmuraError, show, suggest } from '@murmura/ecs-core/base'
import type { FileSource } from '@murmura/formats/files'
import {
  Documents,
  folderOf,
  identityOf,
  type Model,
  normalise,
  placeOf,
  type ReaderOptions,
  type TreeElement,
  type TreeFileOptions,
} from './documents.ts'

/** Trees without repeats: a file of a set may also be included by others. */
export function distinct(trees: readonly TreeElement[]): TreeElement[] {
  return [...new Map(trees.map((tree) => [identityOf(tree), tree])).values()]
}

/** Files whose trees may call each other. What a file defines or includes itself comes before what the others do. */
export class TreeSet {
  private readonly options: ReaderOptions
  private readonly trees = new Map<string, TreeElement[]>()
  private readonly nodeModels = new Map<string, Model>()

  /** An `<include>` of one of the `given` files needs no function to read it. */
  constructor(options: TreeFileOptions, given: readonly (readonly [string, FileSource])[] = []) {
    checkOptions('parseBehaviorTrees', options, ['file', 'include', 'version', 'maxBytes', 'maxDepth'])
    checkChoice('parseBehaviorTrees: "version"', options.version ?? 4, [3, 4])
    const byPath = new Map(given.map(([file, contents]) => [normalise(file), contents]))
    const include: ReaderOptions['include'] = (path, rosPackage) => {
      const known = rosPackage === undefined ? byPath.get(path) : undefined
      if (known !== undefined) return known
      if (options.include === undefined) throw new MurmuraError('pass an "include" function that reads it.')
      return options.include(path, rosPackage)
    }
    this.options = { ...options, include }
  }

  /** Reads a file. One that is refused adds nothing. */
  add(file: string, contents: FileSource): Documents {
    const documents = new Documents(contents, file, this.options)
    for (const [id, tree] of documents.trees) this.trees.set(id, [...(this.trees.get(id) ?? []), tree])
    for (const [id, model] of documents.nodeModels) this.nodeModels.set(id, model)
    return documents
  }

  hasTree(id: string): boolean {
    return this.trees.has(id)
  }

  /** The tree that an ID means in a file: its own, else the one in its folder, else the only one. */
  tree(id: string, from?: Documents): TreeElement {
    const own = from?.trees.get(id)
    if (own) return own
    const all = distinct(this.trees.get(id) ?? [])
    const near = all.filter(({ source }) => from && folderOf(source.file) === folderOf(from.file))
    const found = near.length > 0 ? near : all
    if (found.length === 1) return found[0]
    if (found.length > 1) {
      const fix = from ? 'Rename one, or <include> the right file.' : 'Choose one with the "file" option.'
      throw new MurmuraError(
        `the tree ${show(id)} is defined at ${found.slice(0, 5).map(placeOf).join(' and ')}. ${fix}`,
      )
    }
    const fix = from ? ' If it is in another file, <include> that or load the two together.' : ''
    throw new MurmuraError(`there is no tree ${show(id)}. ${suggest(String(id), this.trees.keys())}${fix}`)
  }

  nodeModel(id: string, from: Documents): Model | undefined {
    return from.nodeModels.get(id) ?? this.nodeModels.get(id)
  }
}
