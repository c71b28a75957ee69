import type { AnyComponent } from '@murmura/ecs-core'
import { mermaidText } from '@murmura/ecs-core/base'
import type { Chart, State, Transition } from './chart/chart.ts'
import { chartOf } from './component.ts'
import { captionOf, notesOf, startsInside } from './labels.ts'

const idOf = ({ index }: State): string => `s${index}`
const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`)

function labelOf(state: State): string {
  const held = state.holding ? [`holds ${state.holding.components.map(({ name }) => name).join(', ')}`] : []
  return mermaidText([state.name, ...notesOf(state), ...held].join(', '))
}

function blockOf(chart: Chart, state: State): string[] {
  const declare = (child: State): string[] => {
    const head = `state "${labelOf(child)}" as ${idOf(child)}`
    if (child.children.length === 0) return child.kind === 'final' ? [head, `${idOf(child)} --> [*]`] : [head]
    return [`${head} {`, ...indent(blockOf(chart, child)), '}']
  }
  const extras = [
    ...state.histories.flatMap(declare),
    ...(state.own.flat().some(startsInside) ? [`state "any state" as any${state.index}`] : []),
  ]
  if (state.kind === 'compound')
    return [...state.children.flatMap(declare), ...extras, `[*] --> ${idOf(state.initial as State)}`]
  return [...state.children.flatMap((child, at) => [...(at > 0 ? ['--'] : []), ...declare(child)]), ...extras]
}

function arrowOf(chart: Chart, transition: Transition): string {
  const { source, target, operation } = transition
  const from = startsInside(transition) ? `any${source.index}` : idOf(source)
  const to = target ? idOf(target) : operation === 'pop' ? '[*]' : from
  return `${from} --> ${to} : ${mermaidText(captionOf(chart, transition))}`
}

function setLines({ states, set }: Chart): string[] {
  return states[0].children.flatMap((state) => {
    const { excluded = [], fallback } = set?.members[state.index] ?? {}
    const id = idOf(state)
    return [
      `${id}("${labelOf(state)}")`,
      ...excluded.filter(({ index }) => index > state.index).map((other) => `${id} x--x ${idOf(other)}`),
      ...(fallback ? [`${id} -. fallback .-> ${idOf(fallback)}`] : []),
    ]
  })
}

/** A machine as a Mermaid state diagram, or a state set as a flowchart of its exclusions and fallbacks. */
export function toMermaid(definition: AnyComponent & { readonly kind: 'machine' | 'state set' }): string {
  const chart = chartOf('toMermaid', definition)
  if (chart.set) return ['flowchart LR', ...indent(setLines(chart)), ''].join('\n')
  const [root] = chart.states
  const block = blockOf(chart, root)
  // Regions can be drawn only inside a state.
  const body = root.kind === 'parallel' ? [`state "${mermaidText(chart.name)}" as s0 {`, ...indent(block), '}'] : block
  const defaults = chart.states.flatMap((state) =>
    state.kind === 'history' && state.initial ? `${idOf(state)} --> ${idOf(state.initial)} : default` : [],
  )
  const arrows = chart.transitions.map((transition) => arrowOf(chart, transition))
  return ['stateDiagram-v2', ...indent([...body, ...defaults, ...arrows]), ''].join('\n')
}
