import type { Diagram, Entity } from '@murmura/ecs-core'
import { getOrMake } from '@murmura/ecs-core/base'
import type { DiagramEdge, DiagramNode, DiagramProbe, DiagramReading } from '@murmura/ecs-core/kit'
import type { Chart, State } from './chart/chart.ts'
import { captionOf, notesOf, startsInside } from './labels.ts'
import type { Records } from './runtime/records.ts'
import { readStack } from './runtime/stacks.ts'

/** The root is not drawn, so a state's node is one before its index. */
const nodeOf = ({ index }: State): number | undefined => (index === 0 ? undefined : index - 1)

function stateNode(state: State): DiagramNode {
  const { kind, name, holding } = state
  return {
    role: kind === 'atomic' || kind === 'compound' ? 'state' : kind,
    label: name,
    detail: [...notesOf(state), ...(state.fails ? ['fails'] : [])].join(', '),
    parent: nodeOf(state.parent as State),
    holds: holding?.components,
    breaks: kind === 'history' ? [] : ['entered', 'left'],
  }
}

function rulesOfSet({ states, set }: Chart): DiagramEdge[] {
  return states[0].children.flatMap(({ index }): DiagramEdge[] => {
    const { excluded = [], fallback } = set?.members[index] ?? {}
    const rivals = excluded.filter((other) => other.index > index)
    return [
      ...rivals.map(
        (other) => ({ from: index - 1, to: other.index - 1, label: 'excludes', style: 'exclusion' }) as const,
      ),
      ...(fallback ? [{ from: index - 1, to: fallback.index - 1, label: 'fallback', style: 'rule' } as const] : []),
    ]
  })
}

/** A machine or state set as a diagram. A transition's edge has the number of its move. */
export function diagramOf(chart: Chart): Diagram {
  const nodes = chart.states.slice(1).map(stateNode)
  const marks = new Map<string, number>()
  const markIn = (state: State, role: 'initial' | 'any', label: string): number =>
    getOrMake(marks, `${label} ${state.index}`, () => nodes.push({ role, label, parent: nodeOf(state) }) - 1)
  const transitions = chart.transitions.map((transition): DiagramEdge => {
    const { source, target, operation, domain } = transition
    const from = startsInside(transition) ? markIn(source, 'any', 'any state') : source.index - 1
    const to = target ? target.index - 1 : operation === 'pop' ? markIn(domain as State, 'any', 'state below') : from
    return { from, to, label: captionOf(chart, transition).replace(/^when if /, 'when ') }
  })
  const defaults = chart.states.flatMap((state): DiagramEdge[] => {
    if (state.initial === undefined) return []
    const from = state.kind === 'history' ? state.index - 1 : markIn(state, 'initial', 'start')
    return [{ from, to: state.initial.index - 1, style: 'rule' }]
  })
  return { name: chart.name, kind: 'statechart', nodes, edges: [...transitions, ...defaults, ...rulesOfSet(chart)] }
}

function read(records: Records, entity: Entity): DiagramReading {
  const { chart, configuration, trail, world } = records
  const stacked = chart.states.flatMap((owner) => (owner.stackDepth > 0 ? readStack(records, entity, owner) : []))
  const states = chart.states.slice(1)
  const isActive = (state: State): boolean => state.kind !== 'history' && configuration.isActive(entity, state)
  return {
    states: states.map((state) => (isActive(state) ? 'active' : 'idle')),
    notes: states.map((state) => {
      if (isActive(state)) return `${(configuration.age(entity, state) * world.dt).toFixed(1)} s`
      return stacked.includes(state) ? 'paused' : undefined
    }),
    taken: chart.set ? [] : trail.moves(entity).map(({ tick, move }) => ({ tick, edge: move })),
  }
}

export function probeOf(records: Records): DiagramProbe {
  const { chart, configuration } = records
  const { kit, members, tracers } = configuration
  return {
    read: (entity) => read(records, entity),
    census: () =>
      chart.states
        .slice(1)
        .map(({ kind, index }) => (kind === 'history' ? [] : kit.query(members[index].component).ids())),
    trace: (tracer) => tracers.add(tracer),
  }
}
