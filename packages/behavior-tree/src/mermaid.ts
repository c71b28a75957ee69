import { mermaidText } from '@murmura/ecs-core/base'
import type { BehaviorTree } from './behavior-tree.ts'
import { detailOf } from './labels.ts'
import { asNode, type Node, type NodeKind, type TreeNode } from './node.ts'

const SHAPES: Record<NodeKind, readonly [open: string, close: string]> = {
  composite: ['[', ']'],
  decorator: ['{{', '}}'],
  subtree: ['[[', ']]'],
  action: ['(', ')'],
  condition: ['([', '])'],
}

/** A tree or a branch as a Mermaid flowchart. */
export function toMermaid(tree: BehaviorTree<never> | TreeNode): string {
  const lines = ['flowchart TD']
  let count = 0
  function visit(node: Node, parent?: string): void {
    const id = `n${count++}`
    const [open, close] = SHAPES[node.spec.kind]
    const label = [...new Set([node.name, node.spec.type, detailOf(node)])].filter(Boolean).map(mermaidText)
    lines.push(`  ${parent ? `${parent} --> ` : ''}${id}${open}"${label.join('<br>')}"${close}`)
    for (const child of node.children) visit(child, id)
  }
  visit(asNode('toMermaid', (tree as BehaviorTree)?.root ?? tree))
  return `${lines.join('\n')}\n`
}
