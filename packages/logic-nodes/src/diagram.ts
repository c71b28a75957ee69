import type { Definition, Diagram } from '@murmura/ecs-core'
import type { DiagramEdge, DiagramNode, DiagramProbe } from '@murmura/ecs-core/kit'
import type { Plan } from './authoring/plan.ts'
import { type GraphNode, OWNER } from './authoring/spec.ts'
import { givenInputs, settingTexts, wiresOf } from './labels.ts'
import type { Runner } from './runtime/runner.ts'
import { textOf } from './values/value.ts'

const BREAKS = { action: ['ran'], condition: ['positive'], parameter: [] } as const

function nodeOf(node: GraphNode, { linked }: Plan): DiagramNode {
  const { id, type, spec, settings, outputs } = node
  return {
    role: spec.kind,
    label: id,
    type,
    detail: settingTexts(node).join(', '),
    holds: Object.values(settings).filter((value): value is Definition => (value as Definition)?.kind === 'graph'),
    inputs: givenInputs(node).map(([name, source]) => ({
      name,
      type: spec.inputs[name].type,
      constant: 'constant' in source ? textOf(source.constant) : source.link.node === OWNER ? OWNER : undefined,
    })),
    outputs: Object.entries(outputs).flatMap(([name, type]) => (linked.has(`${id}.${name}`) ? { name, type } : [])),
    breaks: BREAKS[spec.kind],
  }
}

/** A graph as a diagram. The owner is written beside the inputs that take it, and has no wires. */
export function diagramOf(plan: Plan): Diagram {
  const nodes = plan.nodes.map((node) => nodeOf(node, plan))
  const edges = wiresOf(plan.nodes).map(
    ({ from, to, link, input }): DiagramEdge => ({
      from,
      to,
      output: nodes[from].outputs?.findIndex(({ name }) => name === link.output),
      input: nodes[to].inputs?.findIndex(({ name }) => name === input),
    }),
  )
  return { name: plan.name, kind: 'graph', nodes, edges }
}

export function probeOf({ nodes }: Plan, { table, block }: Runner): DiagramProbe {
  return {
    read(entity) {
      const stored = table.columns.read(entity)
      const memory = nodes.flatMap(({ id, spec }) => Object.keys(spec.memory ?? {}).map((name) => `${id}.${name}`))
      return {
        states: nodes.map(() => (stored.state === 'stopped' ? 'dormant' : 'idle')),
        values: ['state', ...memory].map((name) => [name, String(stored[name])]),
      }
    },
    // An evaluation passes every node, so no owner stays at one.
    census: () => [],
    trace: (tracer) => block.tracers.add(tracer),
  }
}
