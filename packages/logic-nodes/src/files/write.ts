import { mermaidText, show } from '@murmura/ecs-core/base'
import type { Link } from '../authoring/sockets.ts'
import { type GraphNode, linksOf, type NodeKind, OWNER } from '../authoring/spec.ts'
import { type Graph, planFor } from '../graph.ts'
import { givenInputs, writtenSettings } from '../labels.ts'
import { textOf } from '../values/value.ts'
import { writeConstant } from './constants.ts'

function linkText({ node, output }: Link): string {
  return output === 'out' || node === OWNER ? node : `${node}.${output}`
}

/** A graph as the text of a JSON file, with a line for each node. `parseGraph` reads it. */
export function toJson(graph: Graph): string {
  const { name, nodes } = planFor('toJson', graph)
  const lines = nodes.map((node) => {
    const place = `Graph ${show(name)}, node ${show(node.id)}`
    const inputs = givenInputs(node).map(([input, source]) => [
      input,
      'link' in source ? { from: linkText(source.link) } : writeConstant(`${place}: "${input}"`, source.constant),
    ])
    return `\n    ${JSON.stringify({ id: node.id, type: node.type, ...Object.fromEntries([...writtenSettings(node), ...inputs]) })}`
  })
  return `{\n  "graph": ${JSON.stringify(name)},\n  "nodes": [${lines.join(',')}\n  ]\n}\n`
}

const SHAPES: Record<NodeKind, readonly [open: string, close: string]> = {
  parameter: ['([', '])'],
  condition: ['{{', '}}'],
  action: ['[', ']'],
}

function labelOf(node: GraphNode): string {
  const settings = writtenSettings(node).map(
    ([name, value]) => `${name} = ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  )
  const constants = givenInputs(node).flatMap(([name, source]) =>
    'link' in source ? [] : `${name} = ${textOf(source.constant)}`,
  )
  const title = node.id.startsWith(node.type) ? [node.id] : [node.id, node.type]
  return [...title, ...settings, ...constants].map(mermaidText).join('<br>')
}

/** A graph as a Mermaid flowchart. Links from the owner are left out. */
export function toMermaid(graph: Graph): string {
  const { nodes } = planFor('toMermaid', graph)
  const indices = new Map(nodes.map(({ id }, index) => [id, index]))
  const lines = nodes.flatMap((node, index) => {
    const [open, close] = SHAPES[node.spec.kind]
    const arrows = linksOf(node)
      .filter(([, link]) => link.node !== OWNER)
      .map(([input, { node: from, output }]) => {
        const label = output === 'out' ? input : `${output} to ${input}`
        return `  n${indices.get(from)} -- "${mermaidText(label)}" --> n${index}`
      })
    return [`  n${index}${open}"${labelOf(node)}"${close}`, ...arrows]
  })
  return ['flowchart LR', ...lines, ''].join('\n')
}
