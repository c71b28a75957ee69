import { checkOptions, closest, MurmuraError, show, suggest } from '@murmura/ecs-core/base'
import type { FileSource, XmlElement } from '@murmura/formats/files'
import type { TreeNode } from '../node.ts'
import { succeed } from '../nodes/results.ts'
import { sequence } from '../nodes/serial.ts'
import { Assembler, type Binding, type Use } from './assembler.ts'
import { BUILT_INS } from './built-ins.ts'
import { Documents, PlacedError, type TreeElement, type TreeFileOptions } from './documents.ts'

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
  /** What the file's own nodes stand for, by ID. A built-in node can be replaced too. */
  readonly bind?: Readonly<Record<string, Binding>>
}

/** A checked BehaviorTree.CPP file, with all that it includes. */
export interface TreeFile {
  /** Its trees. `nodes` counts a subtree call as one. */
  readonly trees: readonly { readonly id: string; readonly nodes: number }[]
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

function standIn(...children: TreeNode[]): TreeNode {
  return children.length === 0 ? succeed() : sequence(...children)
}

/** Assembles trees with stand-ins for the unbound nodes, which finds every other fault, and returns their uses. */
function unboundUses(
  documents: Documents,
  trees: Iterable<TreeElement>,
  bind: Map<string, Binding>,
): Map<string, Use[]> {
  const uses = new Map<string, Use[]>()
  const assembler = new Assembler(documents, (use) => {
    if (BUILT_INS.has(use.id)) return undefined
    if (!bind.has(use.id))
      uses
        .set(use.id, uses.get(use.id) ?? [])
        .get(use.id)
        ?.push(use)
    return standIn
  })
  for (const tree of trees) assembler.tree(tree)
  return uses
}

function describeUnknown(documents: Documents, id: string, uses: readonly Use[]): UnknownNode {
  const children = uses.reduce((most, use) => Math.max(most, use.children), 0)
  const declared = uses.find((use) => use.kind)?.kind
  const ports = [
    ...(documents.nodeModels.get(id)?.ports.keys() ?? []),
    ...uses.flatMap((use) => Object.keys(use.ports)),
  ]
  const meant = documents.nodeModels.has(id) ? undefined : closest(id, [...BUILT_INS.keys(), 'SubTree'])
  if (meant) documents.warnings.add(`${uses[0].origin}: ${id} is not a built-in node. Did you mean "${meant}"?`)
  return {
    id,
    kind: declared ? KINDS[declared] : children === 0 ? 'action' : children === 1 ? 'decorator' : 'composite',
    ports: [...new Set(ports)],
    usedAt: uses.map((use) => use.origin),
  }
}

function countNodes(element: XmlElement): number {
  return element.children.reduce((count, child) => count + 1 + countNodes(child), 0)
}

function mainOf({ file, root, trees }: Documents): string | undefined {
  const named = root.attributes.main_tree_to_execute
  if (!named) return trees.size === 1 ? [...trees.keys()][0] : undefined
  if (trees.has(named)) return named
  throw new PlacedError(
    file,
    root,
    `main_tree_to_execute is "${named}", but there is no such tree. ${suggest(named, trees.keys())}`,
  )
}

function build(documents: Documents, main: string | undefined, options: BuildOptions): TreeNode {
  const { file, trees } = documents
  checkOptions(`Building a tree of ${file}`, options, ['tree', 'bind'])
  const id = options.tree ?? main
  const tree = trees.get(id as string)
  if (tree === undefined) {
    const problem =
      id === undefined ? 'the file names no main tree, so pass the "tree" option' : `there is no tree ${show(id)}`
    throw new MurmuraError(`${file}: ${problem}. ${suggest(String(id ?? ''), trees.keys())}`)
  }
  const bind = new Map(Object.entries(options.bind ?? {}))
  const missing = [...unboundUses(documents, [tree], bind)].map(([unbound, [{ origin }]]) => {
    const meant = closest(unbound, [...bind.keys(), ...BUILT_INS.keys()])
    return `${origin}: ${unbound} is not bound.${meant ? ` Did you mean "${meant}"?` : ''}`
  })
  if (missing.length > 0) throw new MurmuraError(`${missing.join('\n')}\nGive each one a node in the "bind" option.`)
  return new Assembler(documents, (use) => bind.get(use.id)).tree(tree)
}

/** Reads a BehaviorTree.CPP version 4 file or a Groot2 project. Errors start with the file and the line. */
export function parseBehaviorTrees(source: FileSource, options: TreeFileOptions = {}): TreeFile {
  const documents = new Documents(source, options)
  const main = mainOf(documents)
  const uses = unboundUses(documents, documents.trees.values(), new Map())
  const unknown = [...uses.keys()].sort().map((id) => describeUnknown(documents, id, uses.get(id) as Use[]))
  return {
    trees: [...documents.trees.values()].map(({ id, element }) => ({ id, nodes: countNodes(element) })),
    main,
    unknown,
    warnings: [...documents.warnings],
    build: (buildOptions = {}) => build(documents, main, buildOptions),
  }
}
