import type { Diagram } from '@murmura/ecs-core'
import type { FileSource } from '@murmura/formats/files'
import { diagramOf } from '../diagram.ts'
import { Node, type NodeKind, type TreeNode } from '../node.ts'
import { succeed } from '../nodes/results.ts'
import { Assembler } from './assembler.ts'
import type { TreeFileOptions } from './documents.ts'
import { kindOf } from './tree-file.ts'
import { TreeSet } from './tree-set.ts'
import type { Use } from './uses.ts'

/** A node that looks like one of the user's, and is never run. */
function likeness({ id, ports }: Use, kind: NodeKind, children: TreeNode[] = []): Node {
  return new Node({ type: id, kind, ports, children, runner: (succeed() as Node).spec.runner })
}

/** Assembles trees only to be looked at. A call of a tree that is in some other file becomes a leaf. */
class Sketcher extends Assembler {
  constructor(set: TreeSet) {
    super(
      set,
      new Map(),
      (use) =>
        (...children) =>
          likeness(use, kindOf(use.kind, children.length), children),
    )
  }

  protected override call(use: Use): TreeNode {
    return this.set.hasTree(use.id) ? super.call(use) : likeness(use, 'subtree')
  }
}

/**
 * Reads a BehaviorTree.CPP file as diagrams for `showDiagrams`, the main tree first. Its nodes need no bindings, and
 * without `include`, the files that it includes are left out.
 */
export function parseTreeDiagrams(source: FileSource, options: TreeFileOptions = {}): Diagram[] {
  const set = new TreeSet({ ...options, include: options.include ?? (() => '<root/>') })
  const { root, trees } = set.add(options.file ?? '<input>', source)
  const isMain = ({ id }: { id: string }): number => Number(id === root.attributes.main_tree_to_execute)
  const sketcher = new Sketcher(set)
  return [...trees.values()]
    .sort((left, right) => isMain(right) - isMain(left))
    .map((tree) => diagramOf(tree.id, sketcher.tree(tree)))
}
