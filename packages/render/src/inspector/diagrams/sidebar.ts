import type { AnyComponent, Diagram, EntityRef, World } from '@murmura/ecs-core'
import { type DiagramNode, type DiagramReading, ID_SPAN, kitOf } from '@murmura/ecs-core/kit'
import { outlineOf, rounded } from '../behaviours.ts'
import type { Choice } from '../choice.ts'
import { button, element, link } from '../dom.ts'
import { GroupRows } from '../group-rows.ts'
import { Slot } from '../slot.ts'
import type { Timeline } from '../timeline.ts'
import type { Breakpoint } from '../tracing/breakpoints.ts'
import { diagramOf } from '../tracing/drawable.ts'
import { type Change, nameOf, verbOf } from '../tracing/history.ts'
import type { Tracing } from '../tracing/tracing.ts'
import { tool } from './figure.ts'
import { SIGNS } from './looks.ts'

/** What the sidebar asks of its pane. */
export interface SidebarActions {
  /** Something has changed, and all should be shown again. */
  changed(): void
  goTo(behaviour: AnyComponent, change: Change): void
  point(behaviour: AnyComponent, node: number): void
}

const SHOWN_CHANGES = 100

const heading = (text: string): HTMLElement => element('h3', '', text)
const quiet = (text: string): HTMLElement => element('div', 'murmura-quiet', text)

/** A node's name and settings in full. */
export function particularsOf({ label, type, role, detail = '' }: DiagramNode): HTMLElement[] {
  const kind = [type === label ? undefined : type, role].filter(Boolean).join(' · ')
  return [
    element('h3', 'murmura-name', label),
    quiet(kind),
    ...detail.split(', ').map((each) => element('div', '', each)),
  ]
}

/** Beside a diagram: the chosen node, the breakpoints, the entity's values and its history. */
export class Sidebar {
  private readonly node = new Slot()
  private readonly held = new Slot()
  private readonly stops = new Slot()
  private readonly values = new Slot()
  private readonly history = new Slot('murmura-history')
  private readonly group: GroupRows
  readonly element: HTMLElement
  private isHovered = false
  private readonly world: World
  private readonly timeline: Timeline
  private readonly choice: Choice
  private readonly tracing: Tracing
  private readonly actions: SidebarActions

  constructor(world: World, timeline: Timeline, choice: Choice, tracing: Tracing, actions: SidebarActions) {
    this.world = world
    this.timeline = timeline
    this.choice = choice
    this.tracing = tracing
    this.actions = actions
    this.group = new GroupRows(world, choice, actions.changed)
    const parts = [this.node, this.held, this.group, this.stops, this.values, this.history]
    this.element = element('div', 'murmura-sidebar', ...parts.map((part) => part.element))
    for (const type of ['pointerenter', 'pointerleave'])
      this.history.element.addEventListener(type, () => Object.assign(this, { isHovered: type === 'pointerenter' }))
  }

  show(
    behaviour: AnyComponent,
    chosen: number | undefined,
    reading: DiagramReading | undefined,
    isCrowd: boolean,
  ): void {
    this.showNode(behaviour, chosen, isCrowd)
    this.group.refresh()
    this.showBreakpoints()
    const values = (reading?.values ?? []).map(([name, value]) => [name, rounded(value)])
    this.values.show(values, () => [
      ...(values.length > 0 ? [heading('Values')] : []),
      ...values.map(([name, value]) =>
        Object.assign(
          element(
            'div',
            'murmura-line murmura-brief',
            element('span', 'murmura-quiet', name),
            element('span', '', value),
          ),
          { title: `${name}: ${value}` },
        ),
      ),
    ])
    // Lines that move cannot be clicked.
    if (!this.isHovered || this.world.paused) this.showHistory(isCrowd)
  }

  private labelOf(ref: EntityRef): string {
    const entity = this.world.resolve(ref)
    return ref === 0 ? 'any entity' : entity === undefined ? `entity ${ref % ID_SPAN}` : kitOf(this.world).label(entity)
  }

  private showNode(behaviour: AnyComponent, index: number | undefined, isCrowd: boolean): void {
    const { world, choice } = this
    const { breakpoints } = this.tracing
    const diagram = diagramOf(behaviour)
    const node = diagram.nodes[index as number] as DiagramNode | undefined
    const rows = (node?.breaks ?? []).map((event) =>
      [...(choice.ref === 0 ? [] : [choice.ref]), 0].map((ref) => ({ behaviour, index: index as number, event, ref })),
    )
    const checked = rows.flat().map((each) => breakpoints.has(each))
    this.node.show([behaviour.id, index, choice.ref, checked, isCrowd], () => {
      if (node === undefined)
        return [quiet(`Click a node to ${isCrowd ? 'highlight its entities, or to ' : ''}set a breakpoint.`)]
      const lines = rows.map((row) => this.breakLine(diagram, row))
      return [...particularsOf(node), ...(lines.length > 0 ? [heading('Break when it'), ...lines] : [])]
    })
    const { entity } = choice
    const views = ((node?.holds ?? []) as AnyComponent[]).flatMap((held) =>
      !isCrowd && entity !== undefined && !held.options.diagram && world.has(entity, held)
        ? (held.options.describe?.(world, entity) ?? [])
        : [],
    )
    this.held.show(views, () => (views.length > 0 ? [heading('Holds'), ...views.map((view) => outlineOf(view))] : []))
  }

  private breakLine(diagram: Diagram, row: readonly Breakpoint[]): HTMLElement {
    const { breakpoints } = this.tracing
    const verb = verbOf(diagram, row[0], 'present')
    const boxes = row.map((breakpoint) => {
      const whose = breakpoint.ref === 0 ? 'any' : 'this'
      const box = Object.assign(element('input', ''), {
        type: 'checkbox',
        checked: breakpoints.has(breakpoint),
        ariaLabel: `Break when it ${verb}, for ${whose} entity`,
        onchange: (): void => {
          breakpoints.set(breakpoint, box.checked)
          this.actions.changed()
        },
      })
      return Object.assign(element('label', '', box, whose), { title: `For ${this.labelOf(breakpoint.ref)}` })
    })
    return element('div', 'murmura-line', element('span', '', verb), element('span', 'murmura-boxes', ...boxes))
  }

  private showBreakpoints(): void {
    const { breakpoints } = this.tracing
    const texts = breakpoints.all.map((each) => {
      const diagram = diagramOf(each.behaviour)
      return [
        `${nameOf(diagram, each.index)} ${verbOf(diagram, each, 'present')}`,
        `${diagram.name}, ${this.labelOf(each.ref)}`,
      ]
    })
    this.stops.show([texts, breakpoints.all.map(({ index }) => index)], () => {
      const lines = breakpoints.all.map((each, at) => {
        const [what, whose] = texts[at]
        const remove = tool('×', `Remove the breakpoint: ${what}`, () => {
          breakpoints.set(each, false)
          this.actions.changed()
        })
        const name = link(what, () => this.actions.point(each.behaviour, each.index))
        return element('div', 'murmura-line murmura-stop', element('div', '', name, quiet(whose)), remove)
      })
      return lines.length > 0 ? [heading('Breakpoints'), ...lines] : []
    })
  }

  /** The changes of all the entity's behaviours, the newest first. */
  private showHistory(isCrowd: boolean): void {
    const { world, timeline } = this
    const traces = isCrowd ? [] : [...this.tracing.traces.values()].filter(({ changes }) => changes.length > 0)
    const lines = traces
      .flatMap(({ behaviour, changes }) => changes.slice(-SHOWN_CHANGES).map((change) => ({ behaviour, change })))
      .sort((left, right) => left.change.tick - right.change.tick)
      .slice(-SHOWN_CHANGES)
      .reverse()
    const timeOf = ({ tick }: Change): string =>
      tick < timeline.firstTick
        ? 'lost'
        : tick > world.tick
          ? 'future'
          : tick === world.tick && world.paused
            ? 'now'
            : 'past'
    this.history.show([isCrowd, lines.map(({ change }) => [change, timeOf(change)])], () => {
      const rows = lines.map(({ behaviour, change }) => {
        const { tick, text, detail, event } = change
        const row = button('', () => this.actions.goTo(behaviour, change))
        row.append(
          element('span', 'murmura-tick', String(tick)),
          element(
            'span',
            '',
            element('span', `murmura-${SIGNS[event].tone}`, text),
            ' ',
            element('span', 'murmura-quiet', detail),
          ),
        )
        const isLost = timeOf(change) === 'lost'
        const title = isLost ? 'The timeline no longer reaches back to this.' : `${behaviour.name}: go to tick ${tick}`
        return Object.assign(row, { className: `murmura-${timeOf(change)}`, disabled: isLost, title })
      })
      return isCrowd ? [] : [heading('History'), ...(rows.length > 0 ? rows : [quiet('Nothing has changed yet.')])]
    })
  }
}
