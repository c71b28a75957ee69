import type { Diagram } from '@murmura/ecs-core'
import type { FileSource } from '@murmura/formats/files'
import { diagramOf } from '../diagram.ts'
import { Node } from '../node.ts'
import { succeed } from '../nodes/results.ts'
import { Assembler, type Binding } from './assembler.ts'
import type { TreeFileOptions } from './documents.ts'
import { kindOf, treeFileOf } from './tree-file.ts'
import { TreeSet } from './tree-set.ts'
import type { Use } from './uses.ts'

/** A node that looks like one of the user's, and is never run. */
function likeness({ id, kind, ports }: Use): Binding {
  const { runner } = (succeed() as Node).spec
  return (...children) => new Node({ type: id, kind: kindOf(kind, children.length), ports, children, runner })
}

/** Reads a BehaviorTree.CPP file as diagrams for `showDiagrams`, the main tree first. Its nodes need no bindings. */
export function parseTreeDiagrams(source: FileSource, options: TreeFileOptions = {}): Diagram[] {
  const set = new TreeSet(options)
  const documents = set.add(options.file ?? '<input>', source)
  const { main } = treeFileOf(set, [documents])
  const assembler = new Assembler(set, new Map(), likeness)
  return [...documents.trees.values()]
    .sort((left, right) => Number(right.id === main) - Number(left.id === main))
    .map((tree) => diagramOf(tree.id, assembler.tree(tree)))
}
