import type { Diagram } from '@murmura/ecs-core'
import type { DiagramEvent } from '@murmura/ecs-core/kit'
import type { Happening, Moment } from './event-log.ts'

/** One line of an entity's history. */
export interface Change extends Happening {
  readonly tick: number
  readonly text: string
  readonly detail: string
}

const WORDS: Readonly<Record<DiagramEvent, readonly [past: string, present: string]>> = {
  running: ['began', 'begins'],
  success: ['succeeded', 'succeeds'],
  failure: ['failed', 'fails'],
  skipped: ['was skipped', 'is skipped'],
  halted: ['was halted', 'is halted'],
  entered: ['was entered', 'is entered'],
  left: ['was left', 'is left'],
  taken: ['was taken', 'is taken'],
  positive: ['fired', 'fires'],
  negative: ['pulsed negative', 'pulses negative'],
  ran: ['ran', 'runs'],
}
const WORDS_BY_ROLE: Readonly<Record<string, readonly [past: string, present: string]>> = {
  'actuator positive': ['was activated', 'is activated'],
  'actuator negative': ['was deactivated', 'is deactivated'],
  'condition positive': ['was true', 'is true'],
}

/** An event at a node in words, such as "fails". */
export function verbOf({ nodes }: Diagram, { index, event }: Happening, tense: 'past' | 'present'): string {
  return (WORDS_BY_ROLE[`${nodes[index].role} ${event}`] ?? WORDS[event])[tense === 'past' ? 0 : 1]
}

/** A node's label, with what tells it from others of its kind. */
export function nameOf({ kind, nodes }: Diagram, index: number): string {
  const { label, type, holds } = nodes[index]
  return kind === 'tree' && holds && label === type ? `${label} ${holds.map(({ name }) => name).join(', ')}` : label
}

/** The events that are causes, and not what follows from those. */
function causesIn({ kind, nodes }: Diagram, happenings: readonly Happening[]): Happening[] {
  if (kind === 'graph') return happenings.filter(({ event }) => event === 'ran')
  if (kind === 'bricks') return happenings.filter(({ index }) => ['sensor', 'state'].includes(nodes[index].role))
  if (kind === 'tree') {
    const parents = new Set(happenings.map(({ index }) => nodes[index].parent))
    return happenings.filter(({ index }) => !parents.has(index))
  }
  const taken = happenings.filter(({ event }) => event === 'taken')
  return taken.length > 0 ? taken : [...happenings]
}

/** What is new in a moment. What merely goes on from the one before, such as a running leaf, is left out. */
export function changesIn(diagram: Diagram, { tick, happenings }: Moment, before: Moment | undefined): Change[] {
  const { kind, nodes, edges } = diagram
  // A tree may be ticked on only some ticks.
  const goesOn = kind === 'tree' || (kind !== 'statechart' && before?.tick === tick - 1)
  const known = new Map(goesOn ? before?.happenings.map(({ index, event }) => [index, event]) : [])
  return causesIn(diagram, happenings).flatMap((happening): Change[] => {
    const { index, event } = happening
    if (event === 'taken') {
      const { from, to, label = '' } = edges[index]
      return [{ ...happening, tick, text: `${nodes[from].label} → ${nodes[to].label}`, detail: label }]
    }
    if (known.get(index) === event) return []
    known.set(index, event)
    return [{ ...happening, tick, text: nameOf(diagram, index), detail: verbOf(diagram, happening, 'past') }]
  })
}
