import type { Definition } from '@murmura/ecs-core'
import { pressable } from './card.ts'
import type { Brief, Layout } from './layout.ts'
import type { Badge, EdgeLook, Looks, NodeLook } from './looks.ts'
import { type Box, clip, FONT, svg, translate, widthOf } from './svg.ts'

/** What a user can do to a drawing. */
export interface Gestures {
  choose(node: number): void
  open(held: Definition): void
  fold(node: number): void
  /** The keyboard has reached something at this place. */
  reach(box: Box): void
}

const BADGE_FONT = `700 11px ${FONT}`
const ARROW = 'M0 0L-8 -4L-8 4Z'

/** Sets an attribute unless it is already so, since any write makes the browser style the element again. */
function mark(target: Element, name: string, value: string | undefined): void {
  if (target.getAttribute(name) === (value ?? null)) return
  if (value === undefined) target.removeAttribute(name)
  else target.setAttribute(name, value)
}

/** Pills in a row that ends at the origin. */
function pillsOf(badges: readonly Badge[]): SVGElement[] {
  const widths = badges.map(({ text }) => Math.max(16, widthOf(text, BADGE_FONT) + (text.length > 1 ? 10 : 0)))
  return badges.map(({ tone, text, faded }, at) => {
    const width = widths[at]
    const x = widths.slice(at).reduce((left, each) => left - each - 2, 0)
    return svg(
      'g',
      { class: faded ? 'badge faded' : 'badge', 'data-tone': tone },
      svg('rect', { x, y: -9, width, height: 16, rx: 8 }),
      svg('text', { class: 'middle', x: x + width / 2, y: 3 }, text),
    )
  })
}

/** A group whose pills are made anew only when they change. */
function badgeRow(x: number, y: number): { group: SVGElement; show(badges?: readonly Badge[]): void } {
  const group = svg('g', { class: 'badges', transform: translate({ x, y }) })
  let shown = '[]'
  return {
    group,
    show(badges = []) {
      const key = JSON.stringify(badges)
      if (key !== shown) group.replaceChildren(...pillsOf(badges))
      shown = key
    },
  }
}

/** A laid-out diagram as SVG. It is built once, and then only lit. */
export class Drawing {
  private readonly layers = { frames: svg('g'), edges: svg('g'), lit: svg('g'), labels: svg('g'), nodes: svg('g') }
  readonly element = svg('g', {}, ...Object.values(this.layers))
  /** The same in small, for the overview. */
  readonly miniature = svg('g')
  readonly layout: Layout
  private readonly groups: (SVGElement | undefined)[]
  private readonly nodePainters: ((look: NodeLook) => void)[] = []
  private readonly edgePainters: (((look: EdgeLook) => void) | undefined)[]
  private readonly brief: Brief

  constructor(brief: Brief, layout: Layout, gestures: Gestures) {
    const { nodes, edges } = brief.diagram
    this.brief = brief
    this.layout = layout
    const below = nodes.map(() => 0)
    for (let index = nodes.length - 1; index >= 0; index--) {
      const { parent } = nodes[index]
      if (parent !== undefined) below[parent] += below[index] + 1
    }
    this.groups = nodes.map((_, index) => layout.boxes[index] && this.addNode(index, below[index], gestures))
    this.edgePainters = edges.map((_, index) => this.addEdge(index))
    for (const { text, x, y } of layout.headings ?? [])
      this.layers.labels.append(svg('text', { class: 'heading middle', x, y }, text))
  }

  paint(looks: Looks | undefined, chosen: number | undefined, stops: ReadonlySet<number>): void {
    for (const [index, group] of this.groups.entries()) {
      if (group === undefined) continue
      this.nodePainters[index](looks?.nodes[index] ?? {})
      mark(group, 'aria-pressed', String(index === chosen))
      group.classList.toggle('stops', stops.has(index))
    }
    for (const [index, paint] of this.edgePainters.entries()) paint?.(looks?.edges[index] ?? {})
  }

  private addNode(index: number, below: number, gestures: Gestures): SVGElement {
    const { diagram, cards } = this.brief
    const { role, label, type, detail, foreign } = diagram.nodes[index]
    const box = this.layout.boxes[index] as Box
    const isFrame = diagram.kind === 'bricks' ? role === 'state' : diagram.kind === 'statechart' && below > 0
    const isRegion = diagram.nodes[diagram.nodes[index].parent as number]?.role === 'parallel'
    const badges = badgeRow(box.width - 3, 0)
    const classes = ['node', role, isFrame && 'frame', (foreign || isRegion) && 'dashed']
    const group = svg(
      'g',
      { class: classes.filter(Boolean).join(' '), transform: translate(box) },
      svg('title', {}, [...new Set([label, type, detail])].filter(Boolean).join('\n')),
      svg('rect', { class: 'halo', x: -4, y: -4, width: box.width + 8, height: box.height + 8, rx: 11 }),
      ...cards[index].draw(box, gestures.open),
      svg('circle', { class: 'stop', r: 5.5 }),
      badges.group,
    )
    if (role !== 'initial' && role !== 'any') pressable(group, label, () => gestures.choose(index))
    group.addEventListener('keyup', ({ key }) => key === 'Tab' && gestures.reach(box))
    this.layers[isFrame ? 'frames' : 'nodes'].append(group)
    if (diagram.kind === 'tree' && below > 0) this.addFolder(index, below, gestures)
    const speck = this.miniature.appendChild(svg('rect', { ...box, class: isFrame ? 'frame' : '' }))
    this.nodePainters[index] = ({ tone, badges: wanted, share }) => {
      for (const each of [group, speck]) mark(each, 'data-tone', tone)
      const heat = share ? `${Math.round(8 + 30 * share)}%` : ''
      if (group.style.getPropertyValue('--heat') !== heat) group.style.setProperty('--heat', heat)
      badges.show(wanted)
    }
    return group
  }

  /** The button that hides and shows what is below a node of a tree. */
  private addFolder(index: number, below: number, gestures: Gestures): void {
    const { diagram, folded, direction } = this.brief
    const { x, y, width, height } = this.layout.boxes[index] as Box
    const text = folded.has(index) ? `+${below}` : '−'
    const size = folded.has(index) ? widthOf(text) + 10 : 14
    const centre =
      direction === 'down'
        ? { x: x + width / 2, y: y + height + 9 }
        : { x: x + width + size / 2 + 3, y: y + height / 2 }
    const button = svg(
      'g',
      { class: folded.has(index) ? 'folder folded' : 'folder', transform: translate(centre) },
      svg('circle', { r: 12, fill: 'transparent' }),
      svg('rect', { x: -size / 2, y: -7, width: size, height: 14, rx: 7 }),
      svg('text', { class: 'middle', y: 3.8 }, text),
    )
    const label = `${folded.has(index) ? 'Unfold' : 'Fold'} ${diagram.nodes[index].label}`
    this.layers.nodes.append(pressable(button, label, () => gestures.fold(index)))
  }

  private addEdge(index: number): ((look: EdgeLook) => void) | undefined {
    const { kind, nodes, edges } = this.brief.diagram
    const { from, to, label, output, style = '' } = edges[index]
    const route = this.layout.routes[index]
    if (route === undefined) return undefined
    const line = svg('path', { class: 'line', d: route.path })
    const isForeign = nodes[from].foreign || nodes[to].foreign
    const group = svg('g', { class: `edge ${style} ${isForeign ? 'dashed' : ''}` }, line)
    mark(group, 'data-type', nodes[from].outputs?.[output as number]?.type)
    if (kind === 'statechart' && style !== 'exclusion') group.append(arrowAtEndOf(line))
    const room = route.label
    const text = svg('text', { class: 'middle', y: 4 }, room && label ? clip(label, room.width) : '')
    const whole = svg('title', {}, label ?? '')
    const plate = svg('rect', { x: -(room?.width ?? 0) / 2, y: -8, width: room?.width ?? 0, height: 16, rx: 4 })
    const count = badgeRow((room?.width ?? 0) / 2 + 8, -14)
    const caption = svg('g', { class: kind === 'graph' ? 'caption value' : 'caption' }, whole, plate, text, count.group)
    if (room !== undefined) {
      caption.setAttribute('transform', translate({ x: room.x + room.width / 2, y: room.y + room.height / 2 }))
      this.layers.labels.append(caption)
    }
    let shown: EdgeLook | undefined
    return (look) => {
      if (shown?.tone === look.tone && shown?.text === look.text && shown !== undefined) return
      shown = look
      for (const each of [group, caption]) mark(each, 'data-tone', look.tone)
      // Edges share stretches, so a lit one must lie on top.
      if (look.tone === 'active') this.layers.lit.append(group)
      else if (look.tone) this.layers.lit.prepend(group)
      else this.layers.edges.append(group)
      if (kind !== 'graph') return count.show(look.text ? [{ tone: 'active', text: look.text }] : [])
      mark(caption, 'visibility', look.text === undefined ? 'hidden' : undefined)
      whole.textContent = look.text ?? ''
      text.textContent = clip(look.text ?? '', (room?.width ?? 0) - 8)
      // A value hugs its socket, however much room there is.
      const width = widthOf(text.textContent) + 8
      mark(plate, 'width', String(width))
      mark(text, 'x', String((width - (room?.width ?? 0)) / 2))
    }
  }
}

/** A marker could not take the colour of its line in every browser. */
function arrowAtEndOf(line: SVGPathElement): SVGElement {
  const length = line.getTotalLength()
  const [before, end] = [length - 2, length].map((distance) => line.getPointAtLength(distance))
  const degrees = (Math.atan2(end.y - before.y, end.x - before.x) * 180) / Math.PI
  return svg('path', { class: 'arrow', d: ARROW, transform: `${translate(end)} rotate(${degrees})` })
}
