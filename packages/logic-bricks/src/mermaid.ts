import { mermaidText } from '@murmura/ecs-core/base'
import { type BrickSet, planOf } from './brick-set.ts'
import { pulsesOf } from './diagram.ts'
import type { Placed } from './engine/plan.ts'
import { ANY_STATE } from './engine/roster.ts'
import type { Brick, Wire } from './link.ts'
import { readTarget } from './operations/targets.ts'

const caption = (...lines: (string | undefined)[]): string =>
  `"${lines.flatMap((line) => (line ? mermaidText(line) : [])).join('<br>')}"`

/** A brick set as a Mermaid flowchart, with a frame round each state. Links to other entities are dotted. */
export function toMermaid(set: BrickSet): string {
  const { sensors, controllers, actuators, states } = planOf('toMermaid', set)
  const lines = ['flowchart LR']
  for (const { id, label, brick } of sensors)
    lines.push(`  ${id}([${caption(label, brick.spec.detail, pulsesOf(brick).join(', '))}])`)
  const nodesIn = (mask: number, indent: string): string[] =>
    controllers.flatMap(({ id, label, brick, states: own }) =>
      own === mask ? `${indent}${id}{{${caption(label, brick.spec.detail)}}}` : [],
    )
  lines.push(...nodesIn(ANY_STATE, '  '))
  for (const [bit, state] of states.entries())
    lines.push(`  subgraph state${bit}[${caption(state)}]`, ...nodesIn(1 << bit, '    '), '  end')
  for (const { id, label, brick } of actuators) lines.push(`  ${id}[${caption(label, brick.spec.detail)}]`)
  const own: readonly Placed<Brick>[] = [...sensors, ...actuators]
  const nodeOf = ({ brick, target }: Wire): string =>
    target === undefined
      ? (own.find((placed) => placed.brick === brick) as Placed<Brick>).id
      : `link${lines.length}[/${caption(`${brick.spec.type} of ${readTarget('A link', target)}`, brick.spec.detail)}/]`
  const arrowOf = ({ target }: Wire): string => (target === undefined ? '-->' : '-.->')
  for (const { id, brick } of controllers) {
    for (const wire of brick.sensors) lines.push(`  ${nodeOf(wire)} ${arrowOf(wire)} ${id}`)
    for (const wire of brick.actuators) lines.push(`  ${id} ${arrowOf(wire)} ${nodeOf(wire)}`)
  }
  return `${lines.join('\n')}\n`
}
