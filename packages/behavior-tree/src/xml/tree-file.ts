import {
  checkOptions,
  closest,
  isPlainObject,
  MurmuraError,
  messageOf,
  show,
  suggest,
  within,
} from '@murmura/ecs-core/base'
import type { FileSource, XmlElement } from '@murmura/formats/files'
import type { TreeNode } from '../node.ts'
import { succeed } from '../nodes/results.ts'
import { sequence } from '../nodes/serial.ts'
import { Assembler, type Binding } from './assembler.ts'
import { BUILT_INS } from './built-ins.ts'
import { type Documents, identityOf, PlacedError, type TreeElement, type TreeFileOptions } from './documents.ts'
import { distinct, TreeSet } from './tree-set.ts'
import type { Use } from './uses.ts'

/** A node that a file uses and that is not built in. */
export interface UnknownNode {
  readonly id: string
  /** What the file declares it to be, or else what its children suggest. */
  readonly kind: 'action' | 'condition' | 'decorator' | 'composite'
  /** The ports that the file declares or connects. */
  readonly ports: readonly string[]
  /** The `file:line` of each use. */
  readonly usedAt: readonly string[]
}

/** Options of `TreeFile.build`. */
export interface BuildOptions {
  /** The ID of the tree. Default: the file's `main_tree_to_execute`, or else its only tree. */
  readonly tree?: string
  /** In a set of files, the one whose tree is meant. It is needed only where they share IDs. */
  readonly file?: string
  /** What the file's own nodes stand for, by ID. A built-in node can be replaced too. */
  readonly bind?: Readonly<Record<string, Binding>>
}

/** A checked BehaviorTree.CPP file or set of files, with all that they include. */
export interface TreeFile {
  /** Its trees. `nodes` counts a subtree call as one. `file` is there in a set. */
  readonly trees: readonly { readonly id: string; readonly nodes: number; readonly file?: string }[]
  /** The ID of the tree that `build` makes by default, if there is one. */
  readonly main: string | undefined
  /** The nodes that must be bound, sorted by ID. */
  readonly unknown: readonly UnknownNode[]
  /** Oddities that did not stop the file from loading, each with its file and line. */
  readonly warnings: readonly string[]
  /** Makes one of the trees, for `behaviorTree` or as a branch of another. */
  build(options?: BuildOptions): TreeNode
}

const KINDS: Readonly<Record<string, UnknownNode['kind']>> = {
  Action: 'action',
  Condition: 'condition',
  Decorator: 'decorator',
  Control: 'composite',
}

/** What a file declares a node to be, or else what the number of its children suggests. */
export function kindOf(declared: string | undefined, children: number): UnknownNode['kind'] {
  return declared ? KINDS[declared] : children === 0 ? 'action' : children === 1 ? 'decorator' : 'composite'
}

function standIn(...children: TreeNode[]): TreeNode {
  return children.length === 0 ? succeed() : sequence(...children)
}

/** Assembles trees with stand-ins for the user's nodes, which finds every other fault. */
function rehearse(
  set: TreeSet,
  trees: readonly TreeElement[],
  bound: Iterable<string> = [],
): { unbound: Map<string, Use[]>; called: Set<string> } {
  const unbound = new Map<string, Use[]>()
  const assembler = new Assembler(set, new Map(Array.from(bound, (id) => [id, standIn])), (use) => {
    if (!unbound.get(use.id)?.push(use)) unbound.set(use.id, [use])
    return standIn
  })
  for (const tree of trees) assembler.tree(tree)
  return { unbound, called: assembler.called }
}

function describeUnknown(set: TreeSet, id: string, uses: readonly Use[]): UnknownNode {
  const [{ model, warn }] = uses
  const children = uses.reduce((most, { element }) => Math.max(most, element.children.length), 0)
  const declared = uses.find((use) => use.kind)?.kind
  const ports = [...(model?.ports.keys() ?? []), ...uses.flatMap((use) => Object.keys(use.ports))]
  const meant = model || BUILT_INS.has(id) ? undefined : closest(id, [...BUILT_INS.keys(), 'SubTree'])
  if (meant) warn(`${id} is not a built-in node. Did you mean "${meant}"?`)
  else if (!declared && set.hasTree(id))
    warn(`${id} is taken for a node. To call that tree, write <SubTree ID="${id}"/>.`)
  return {
    id,
    kind: kindOf(declared, children),
    ports: [...new Set(ports)],
    usedAt: uses.map((use) => use.origin),
  }
}

function countNodes(element: XmlElement): number {
  return element.children.reduce((count, child) => count + (child.name === 'remap' ? 0 : 1 + countNodes(child)), 0)
}

function mainOf(set: TreeSet, documents: Documents): TreeElement | undefined {
  const { file, root, trees } = documents
  const named = root.attributes.main_tree_to_execute
  if (!named) return trees.size === 1 ? [...trees.values()][0] : undefined
  try {
    return set.tree(named, documents)
  } catch (error) {
    throw new PlacedError(file, root, `main_tree_to_execute is "${named}", but ${messageOf(error)}`)
  }
}

function chooseTree(
  set: TreeSet,
  files: readonly Documents[],
  main: TreeElement | undefined,
  { tree, file }: BuildOptions,
): TreeElement {
  const from = files.find((each) => each.file === file)
  const names = files.map((each) => each.file)
  if (file !== undefined && !from)
    throw new MurmuraError(`there is no file ${show(file)}. ${suggest(String(file), names)}`)
  const chosen = tree === undefined ? (from ? mainOf(set, from) : main) : set.tree(tree, from)
  if (chosen) return chosen
  const ids = new Set((from ? [from] : files).flatMap(({ trees }) => [...trees.keys()]))
  throw new MurmuraError(`there is no one main tree, so pass the "tree" option. ${suggest('', ids)}`)
}

function build(set: TreeSet, tree: TreeElement, bind: ReadonlyMap<string, Binding>): TreeNode {
  const missing = [...rehearse(set, [tree], bind.keys()).unbound].map(([id, [{ origin }]]) => {
    const ports = BUILT_INS.get(id)?.ports.join(', ')
    const meant = closest(id, [...bind.keys(), ...BUILT_INS.keys()])
    const hint =
      ports === undefined ? meant && ` Did you mean "${meant}"?` : ` It does not fit the built-in ${id}(${ports}).`
    return `${origin}: ${id} is not bound.${hint ?? ''}`
  })
  if (missing.length > 0) throw new MurmuraError(`${missing.join('\n')}\nGive each one a node in the "bind" option.`)
  return new Assembler(set, bind, () => standIn).tree(tree)
}

/** Checks some files of a set, and presents them as one. */
export function treeFileOf(set: TreeSet, files: readonly Documents[], namesFiles = false): TreeFile {
  const label = files.length === 1 ? files[0].file : `${files[0].file} and ${files.length - 1} more`
  const mains = distinct(files.flatMap((documents) => mainOf(set, documents) ?? []))
  const trees = distinct(files.flatMap((documents) => [...documents.trees.values()]))
  const { unbound, called } = rehearse(set, trees)
  const tops = mains.length > 1 ? mains.filter((tree) => !called.has(identityOf(tree))) : mains
  const main = tops.length === 1 ? tops[0] : undefined
  const unknown = [...unbound.keys()].sort().map((id) => describeUnknown(set, id, unbound.get(id) as Use[]))
  return {
    trees: trees.map(({ id, element, source: { file } }) => ({
      id,
      nodes: countNodes(element),
      ...(namesFiles && { file }),
    })),
    main: main?.id,
    unknown,
    warnings: [...new Set(files.flatMap(({ warnings }) => [...warnings]))],
    build(options = {}) {
      checkOptions(`Building a tree of ${label}`, options, ['tree', 'file', 'bind'])
      const tree = within(label, () => chooseTree(set, files, main, options))
      return build(set, tree, new Map(Object.entries(options.bind ?? {})))
    },
  }
}

/**
 * Reads a BehaviorTree.CPP file of version 3 or 4, or a Groot2 project. Given an object of files by their names, it
 * reads them as one set, whose trees may call each other. Errors start with the file and the line.
 */
export function parseBehaviorTrees(
  source: FileSource | Readonly<Record<string, FileSource>>,
  options: TreeFileOptions = {},
): TreeFile {
  if (Array.isArray(source)) {
    throw new MurmuraError("parseBehaviorTrees takes several files by their names: { 'main.xml': bytes, … }.")
  }
  const given = isPlainObject(source) ? Object.entries(source as Record<string, FileSource>) : undefined
  const set = new TreeSet(options, given)
  if (!given) return treeFileOf(set, [set.add(options.file ?? '<input>', source as FileSource)])
  const files = given.map(([file, contents]) => set.add(file, contents))
  if (files.length === 0) throw new MurmuraError('parseBehaviorTrees was given a set without any file.')
  return treeFileOf(set, files, true)
}
