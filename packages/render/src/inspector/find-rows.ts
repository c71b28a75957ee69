import { type Entity, Name, type World } from '@murmura/ecs-core'
import { FOLLOWS_BEHAVIOUR, kitOf } from '@murmura/ecs-core/kit'
import type { Choice, Group } from './choice.ts'
import { element, link } from './dom.ts'
import { countText } from './group-rows.ts'
import { paced } from './paced.ts'
import { Slot } from './slot.ts'
import { nameOf } from './tracing/history.ts'
import type { Trace } from './tracing/trace.ts'

const SHOWN_MATCHES = 8

interface Match extends Group {
  readonly sort: string
}

/** The entities of some lists, once each and in ascending order. */
export function unionOf(lists: readonly ArrayLike<Entity>[]): Uint32Array {
  const all = new Uint32Array(lists.reduce((sum, { length }) => sum + length, 0))
  lists.reduce((at, list) => {
    all.set(list, at)
    return at + list.length
  }, 0)
  return all.sort().filter((entity, at) => entity !== all[at - 1])
}

function names(world: World, fits: (text: string) => boolean): Match[] {
  const column = kitOf(world).components.find(({ component }) => component === Name)?.columns.byName.value
  if (column === undefined) return []
  const named = world.query(Name)
  const codes = new Set(named.ids().map((entity) => column.data[entity]))
  return [...codes].flatMap((code) => {
    const label = column.decode(code) as string
    if (!fits(label)) return []
    const members = (): Uint32Array => named.ids().filter((entity) => column.decode(column.data[entity]) === label)
    return { label, sort: 'name', members }
  })
}

function components(world: World, fits: (text: string) => boolean): Match[] {
  return kitOf(world).components.flatMap(({ component }) => {
    // The tags of states are found as states.
    if (!fits(component.name) || component.fingerprint === FOLLOWS_BEHAVIOUR) return []
    return { label: component.name, sort: component.kind, members: () => world.query(component).ids() }
  })
}

/** States, running nodes, positive sensors and actuators that are on. Nodes of one name count as one. */
function states({ diagram, census }: Trace, fits: (text: string) => boolean): Match[] {
  const byLabel = new Map<string, number[]>()
  for (const [index, { role, breaks, foreign }] of diagram.kind === 'graph' ? [] : diagram.nodes.entries()) {
    const label = `${diagram.name}.${nameOf(diagram, index)}`
    if (breaks?.length && role !== 'controller' && !foreign && fits(label))
      byLabel.set(label, [...(byLabel.get(label) ?? []), index])
  }
  return [...byLabel].map(([label, nodes]) => {
    const { role } = diagram.nodes[nodes[0]]
    const sort = diagram.kind === 'tree' ? 'running' : diagram.kind === 'bricks' ? role : 'state'
    return { label, sort, members: () => unionOf(nodes.map((node) => census()[node])) }
  })
}

/** A search for entities by name, component or state. Choosing a match highlights its entities, and shows the first. */
export class FindRows {
  private readonly input = Object.assign(element('input', 'murmura-find'), {
    type: 'search',
    placeholder: 'Find a name, component or state',
    ariaLabel: 'Find entities',
  })
  private readonly list = new Slot()
  readonly elements = [this.input, this.list.element]
  private found: () => { match: Match; count: number }[] = () => []
  private readonly choose: (match: Match) => void

  constructor(world: World, traces: ReadonlyMap<unknown, Trace>, choice: Choice, onChange: () => void) {
    this.choose = ({ label, members }) => {
      choice.highlighted = { label, members: paced(world, members) }
      choice.select(members()[0] ?? choice.entity)
      this.input.value = ''
      this.input.blur()
      onChange()
    }
    this.input.oninput = (): void => {
      const wanted = this.input.value.trim().toLowerCase()
      const words = wanted.split(/\s+/)
      const fits = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word))
      const isExact = ({ label }: Match): number => Number(`.${label.toLowerCase()}`.endsWith(`.${wanted}`))
      this.found = paced(world, () =>
        [names(world, fits), components(world, fits), ...[...traces.values()].map((trace) => states(trace, fits))]
          .flat()
          .sort((left, right) => isExact(right) - isExact(left))
          .slice(0, SHOWN_MATCHES + 1)
          .map((match) => ({ match, count: match.members().length })),
      )
      this.refresh()
    }
    this.input.onkeydown = ({ key }): void => {
      const best = key === 'Enter' && (this.matches.find(({ count }) => count > 0) ?? this.matches[0])
      if (best) this.choose(best.match)
    }
  }

  private get matches(): { match: Match; count: number }[] {
    return this.input.value.trim() === '' ? [] : this.found()
  }

  refresh(): void {
    const { matches } = this
    const isAsked = this.input.value.trim() !== ''
    this.list.show([matches, isAsked], () => {
      const lines = matches.slice(0, SHOWN_MATCHES).map(({ match, count }) => {
        const size = element('span', 'murmura-quiet', `${match.sort} · ${countText(count)}`)
        return element(
          'div',
          'murmura-line',
          link(match.label, () => this.choose(match)),
          size,
        )
      })
      const note = matches.length > SHOWN_MATCHES ? 'There are more. Type on.' : isAsked && !lines[0] && 'Nothing fits.'
      return note ? [...lines, element('div', 'murmura-quiet', note)] : lines
    })
  }
}
