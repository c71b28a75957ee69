import type { AnyComponent, Definition } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import type { Choice } from '../choice.ts'
import { button, element, link } from '../dom.ts'
import { unionOf } from '../find-rows.ts'
import { countText } from '../group-rows.ts'
import { paced } from '../paced.ts'
import { Slot } from '../slot.ts'
import type { Surroundings } from '../surroundings.ts'
import type { Hit } from '../tracing/breakpoints.ts'
import { behavioursIn, diagramOf, holdersDownTo, isDrawable } from '../tracing/drawable.ts'
import { type Change, nameOf, verbOf } from '../tracing/history.ts'
import type { Trace } from '../tracing/trace.ts'
import type { Tracing } from '../tracing/tracing.ts'
import { Figure } from './figure.ts'
import { crowdLooks, entityLooks, type Looks, type Party, partiesOf } from './looks.ts'
import { Sidebar } from './sidebar.ts'
import { PaneWindow } from './window.ts'

function setText(target: HTMLElement, text: string): void {
  // Replacing the text under a pressed pointer would swallow the click.
  if (target.textContent !== text) target.textContent = text
}

/** The live diagram of one behaviour, for the chosen entity or for the whole crowd. */
export class DiagramPane {
  /** The behaviour that is shown, last, after those that hold it. Empty while the pane is closed. */
  private path: readonly AnyComponent[] = []
  private isCrowd = false
  private shownFor = 0
  /** Why the world stands at this tick. */
  private notice: { readonly tick: number; readonly text: string } | undefined = undefined
  private readonly surveys = new Map<Trace, () => { parties: Party[][]; looks: Looks }>()
  private readonly figure = new Figure(
    (node) => this.act(() => this.choose(node)),
    (held) => this.act(() => this.descend(held)),
  )
  private readonly crumbs = new Slot('murmura-crumbs')
  private readonly modes = [false, true].map((isCrowd) => button('', () => this.act(() => this.setCrowd(isCrowd))))
  private readonly pause: HTMLElement
  private readonly tick = element('span', 'murmura-quiet')
  private readonly banner = Object.assign(element('div', 'murmura-banner'), { role: 'status' })
  private readonly sidebar: Sidebar
  private readonly window: PaneWindow
  private readonly act: Surroundings['attempt']
  private readonly around: Surroundings
  private readonly choice: Choice
  private readonly tracing: Tracing

  constructor(around: Surroundings, choice: Choice, tracing: Tracing) {
    const { world, timeline, attempt } = around
    this.around = around
    this.choice = choice
    this.tracing = tracing
    this.act = attempt
    this.sidebar = new Sidebar(world, timeline, choice, tracing, {
      changed: () => attempt(() => {}),
      goTo: (behaviour, change) => attempt(() => this.goTo(behaviour, change)),
      point: (behaviour, node) => attempt(() => this.point(behaviour, node)),
    })
    this.pause = button('', () => attempt(() => Object.assign(world, { paused: !world.paused })))
    const step = button('Step', () => attempt(() => Object.assign(world, { paused: true }).step()))
    const bar = [
      this.crumbs.element,
      element('div', 'murmura-modes', ...this.modes),
      element('div', 'murmura-clock', this.tick, this.pause, step),
    ]
    const body = element(
      'div',
      'murmura-body',
      element('div', 'murmura-main', this.banner, this.figure.element),
      this.sidebar.element,
    )
    this.window = new PaneWindow(around, bar, body, () => attempt(() => this.close()))
  }

  open(behaviour: AnyComponent): void {
    this.shownFor = this.choice.ref
    this.turnTo(holdersDownTo(this.around.world, this.choice.entity, behaviour))
  }

  /** Shows where the world has stopped. The inspector's next refresh does the rest. */
  stopAt({ breakpoint, label, entities }: Hit): void {
    const { behaviour, index } = breakpoint
    const diagram = diagramOf(behaviour)
    const what = `${nameOf(diagram, index)} ${verbOf(diagram, breakpoint, 'past')}`
    const others = entities.size > 1 ? ` and ${countText(entities.size - 1)} more` : ''
    this.notice = { tick: this.around.world.tick, text: `Stopped: ${what}, for ${label}${others}.` }
    this.isCrowd = false
    this.point(behaviour, index)
    const members = unionOf([[...entities]])
    if (entities.size > 1) this.choice.highlighted = { label: what, members: () => members }
  }

  refresh(): void {
    const { world } = this.around
    const { entity } = this.choice
    if (this.path.length === 0) return
    if (this.shownFor !== this.choice.ref) this.followChoice()
    const behaviour = this.path[this.path.length - 1]
    const trace = this.tracing.traces.get(behaviour)
    const isMember = trace !== undefined && entity !== undefined && world.has(entity, behaviour)
    const reading = isMember && !this.isCrowd ? trace.probe.read(entity) : undefined
    if (!world.paused || this.notice?.tick !== world.tick) {
      if (this.notice) this.figure.release()
      this.notice = undefined
    }
    const looks = trace && (this.isCrowd ? this.surveyOf(trace).looks : entityLooks(world, trace, reading))
    const stops = new Set(this.tracing.breakpoints.of(behaviour).map(({ index }) => index))
    this.figure.paint(looks, stops, !this.isCrowd)
    this.sidebar.show(behaviour, this.figure.chosen, reading, this.isCrowd)
    this.showBar(behaviour, trace ? world.query(behaviour).count : 0)
    const isDark = looks?.edges.every(({ text }) => text === undefined) && looks.edges.length > 0
    setText(this.banner, this.notice?.text ?? this.remark(behaviour, isMember, Boolean(isDark)))
    this.banner.classList.toggle('murmura-stopped', this.notice !== undefined)
  }

  setHidden(hidden: boolean): void {
    this.window.show(!hidden && this.path.length > 0)
  }

  dispose(): void {
    this.figure.dispose()
    this.window.dispose()
  }

  private turnTo(path: readonly AnyComponent[]): void {
    this.path = path
    this.window.show(true)
    this.figure.show(diagramOf(path[path.length - 1]))
    this.setCrowd(this.isCrowd)
  }

  private close(): void {
    this.path = []
    this.setCrowd(false)
    this.window.show(false)
  }

  private setCrowd(isCrowd: boolean): void {
    this.isCrowd = isCrowd
    this.tracing.surveyed = isCrowd ? this.path.at(-1) : undefined
  }

  private descend(held: Definition): void {
    const kept = this.path.includes(held as AnyComponent) ? this.path.indexOf(held as AnyComponent) : this.path.length
    if (isDrawable(held)) this.turnTo([...this.path.slice(0, kept), held])
  }

  private point(behaviour: AnyComponent, node: number | undefined): void {
    this.shownFor = this.choice.ref
    if (behaviour !== this.path.at(-1)) this.open(behaviour)
    else this.turnTo(this.path)
    if (node !== undefined) this.figure.point(node)
  }

  private goTo(behaviour: AnyComponent, { tick, index, event }: Change): void {
    const { world, timeline } = this.around
    timeline.seek(tick)
    this.point(behaviour, event === 'taken' ? diagramOf(behaviour).edges[index].to : index)
    const text =
      world.tick === tick ? `At tick ${tick}.` : `Tick ${tick} was not kept. This is the nearest one before it.`
    this.notice = { tick: world.tick, text }
  }

  /** Another entity has been chosen. If it lacks this behaviour, one of its own is shown. */
  private followChoice(): void {
    const { world } = this.around
    const { entity, ref } = this.choice
    const own = entity === undefined ? [] : world.componentsOf(entity).filter(isDrawable)
    const kept = this.path.findLast((each) => own.includes(each))
    this.shownFor = ref
    if (own.length > 0 && !(this.isCrowd && kept)) this.open(kept ?? holdersDownTo(world, entity, own[0])[0])
  }

  private surveyOf(trace: Trace): { parties: Party[][]; looks: Looks } {
    const { world } = this.around
    const survey =
      this.surveys.get(trace) ??
      paced(world, () => {
        const parties = partiesOf(world, trace)
        return { parties, looks: crowdLooks(world, trace, parties) }
      })
    this.surveys.set(trace, survey)
    return survey()
  }

  /** In the crowd, a click on a node also highlights those who are there. */
  private choose(node: number): void {
    const trace = this.tracing.traces.get(this.path[this.path.length - 1])
    this.window.showDetails()
    if (!this.isCrowd || trace === undefined) return
    const label = `${trace.diagram.name}.${nameOf(trace.diagram, node)}`
    const members = paced(this.around.world, () =>
      unionOf(this.surveyOf(trace).parties[node].map((party) => party.members)),
    )
    this.choice.highlighted = this.figure.chosen === node ? { label, members } : undefined
  }

  private remark(behaviour: AnyComponent, isMember: boolean, isDark: boolean): string {
    const { world } = this.around
    const { entity, ref } = this.choice
    if (this.isCrowd) return ''
    if (entity === undefined) return ref === 0 ? 'No entity is chosen.' : 'That entity is gone.'
    if (!isMember) return `${kitOf(world).label(entity)} does not have ${behaviour.name} now.`
    return isDark && diagramOf(behaviour).kind === 'graph' ? 'Values show from its next evaluation on.' : ''
  }

  private showBar(behaviour: AnyComponent, count: number): void {
    const { world } = this.around
    const { entity } = this.choice
    const all = [...new Set([...behavioursIn(world), behaviour])]
    const own = all.filter((each) => entity !== undefined && this.tracing.traces.has(each) && world.has(entity, each))
    this.crumbs.show(
      [this.path, all, own].map((list) => list.map(({ id }) => id)),
      () => {
        const groupOf = (label: string, list: AnyComponent[]): HTMLElement[] => {
          const options = list.map(
            (each) => new Option(each.name, String(all.indexOf(each)), false, each === behaviour),
          )
          return list.length > 0 ? [Object.assign(element('optgroup', '', ...options), { label })] : []
        }
        const others = all.filter((each) => !own.includes(each))
        const menu = element('select', '', ...groupOf('Of this entity', own), ...groupOf('Others', others))
        menu.ariaLabel = 'Behaviour'
        menu.onchange = (): void =>
          this.act(() => {
            const wanted = all[Number(menu.value)]
            menu.blur()
            this.isCrowd ||= !own.includes(wanted)
            this.open(wanted)
          })
        const holders = this.path
          .slice(0, -1)
          .flatMap((holder) => [link(holder.name, () => this.act(() => this.descend(holder))), '›'])
        return [...holders, menu]
      },
    )
    setText(this.modes[0], entity === undefined ? 'Entity' : kitOf(world).label(entity))
    setText(this.modes[1], `Crowd of ${countText(count)}`)
    for (const [at, mode] of this.modes.entries()) mode.ariaPressed = String(Boolean(at) === this.isCrowd)
    setText(this.pause, world.paused ? 'Resume' : 'Pause')
    setText(this.tick, `tick ${world.tick}`)
  }
}
