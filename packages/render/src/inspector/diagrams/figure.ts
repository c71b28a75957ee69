import type { Definition, Diagram } from '@murmura/ecs-core'
import { messageOf } from '@murmura/ecs-core/base'
import { button, element } from '../dom.ts'
import { cardOf } from './card.ts'
import { Drawing } from './drawing.ts'
import { Folding } from './folding.ts'
import type { Brief, Layout } from './layout.ts'
import type { Looks } from './looks.ts'
import type { Box } from './svg.ts'
import { Viewport } from './viewport.ts'

const LAYOUTS: Record<Diagram['kind'], () => Promise<{ layOut(brief: Brief): Layout | Promise<Layout> }>> = {
  tree: () => import('./tree-layout.ts'),
  bricks: () => import('./bricks-layout.ts'),
  statechart: () => import('./layered-layout.ts'),
  graph: () => import('./layered-layout.ts'),
}
/** A diagram is turned from its usual direction if it can then be drawn this much larger. */
const WORTH_TURNING = 1.25
/** The smallest scale at which a diagram opens whole. A tree loses less by being cut off, since its lit path leads on. */
const READABLE: Record<Diagram['kind'], number> = { tree: 0.7, statechart: 0.58, bricks: 0.58, graph: 0.58 }
const ZOOM_STEP = 1.4

/** A diagram as the user has arranged it. */
interface Sheet {
  readonly diagram: Diagram
  readonly cards: Brief['cards']
  readonly folding: Folding
  direction: Brief['direction']
  /** Whether the shape of the pane has a say in the direction. */
  mayTurn: boolean
  /** By direction, for a diagram that cannot be folded. */
  readonly layouts: Map<string, Layout>
}

const across = (direction: Brief['direction']): Brief['direction'] => (direction === 'down' ? 'right' : 'down')

/** A button with a sign on it, and a name for those who cannot see or guess it. */
export function tool(sign: string, name: string, onClick: () => void): HTMLButtonElement {
  return Object.assign(button(sign, onClick), { title: name, ariaLabel: name })
}

/** One diagram at a time, with the means to get about in it. */
export class Figure {
  readonly element: HTMLElement
  /** The node that was last clicked. */
  chosen: number | undefined = undefined
  private sheet: Sheet | undefined = undefined
  private drawing: Drawing | undefined = undefined
  private looks: Looks | undefined = undefined
  private stops: ReadonlySet<number> = new Set()
  /** The node to keep in sight. */
  private focus: number | undefined = undefined
  private follows = false
  private requests = 0
  private readonly sheets = new WeakMap<Diagram, Sheet>()
  private readonly viewport = new Viewport(() => this.adapt())
  private readonly message = element('div', 'murmura-message')
  private readonly turn = tool('Turn', 'Turn', () =>
    this.rearrange((sheet) => {
      sheet.direction = across(sheet.direction)
      sheet.mayTurn = false
    }),
  )
  private readonly folders = [
    tool('Fold', 'Fold all that is not running', () => this.rearrange(({ folding }) => folding.foldAll())),
    tool('Unfold', 'Unfold all', () => this.rearrange(({ folding }) => folding.unfoldAll())),
  ]
  private readonly onChoose: (node: number) => void
  private readonly onOpen: (held: Definition) => void

  constructor(onChoose: (node: number) => void, onOpen: (held: Definition) => void) {
    const { viewport } = this
    this.onChoose = onChoose
    this.onOpen = onOpen
    const fit = (): void => {
      viewport.fit()
      viewport.isSteered = viewport.scale < this.readable
    }
    const zooms = [
      tool('−', 'Zoom out', () => viewport.magnify(1 / ZOOM_STEP)),
      tool('+', 'Zoom in', () => viewport.magnify(ZOOM_STEP)),
      tool('Fit', 'Fit', fit),
    ]
    const tools = element('div', 'murmura-tools', ...zooms, this.turn, ...this.folders, viewport.overview)
    this.element = element('div', 'murmura-figure', viewport.element, this.message, tools)
  }

  show(diagram: Diagram): void {
    if (diagram === this.sheet?.diagram) return
    const { kind, nodes } = diagram
    this.sheet = this.sheets.get(diagram) ?? {
      diagram,
      cards: nodes.map((node) => cardOf(node, kind)),
      folding: new Folding(diagram),
      direction: kind === 'tree' ? 'down' : 'right',
      mayTurn: kind === 'tree' || kind === 'statechart',
      layouts: new Map(),
    }
    this.sheets.set(diagram, this.sheet)
    Object.assign(this, { chosen: undefined, focus: undefined, looks: undefined, drawing: undefined })
    this.turn.hidden = kind === 'bricks' || kind === 'graph'
    for (const each of this.folders) each.hidden = kind !== 'tree'
    this.viewport.show(undefined)
    this.viewport.isSteered = false
    this.message.textContent = 'Laying out…'
    void this.redraw()
  }

  /** Lights the diagram. With `follows`, the deepest active node is unfolded and kept in sight. */
  paint(looks: Looks | undefined, stops: ReadonlySet<number>, follows: boolean): void {
    Object.assign(this, { looks, stops, follows })
    this.drawing?.paint(looks, this.chosen, stops)
    const active = this.active()
    if (this.uncover(active)) void this.redraw(active.at(-1))
    const box = this.focusBox()
    if (box && follows && !this.viewport.isSteered) this.viewport.reveal(box)
  }

  /** Chooses a node, and brings it into sight. */
  point(node: number): void {
    this.chosen = node
    this.focus = node
    const box = this.drawing?.layout.boxes[node]
    if (this.sheet?.folding.uncover(node, true)) this.rearrange(() => {})
    else if (box) this.viewport.reveal(box)
  }

  /** Goes back to keeping the active node in sight. */
  release(): void {
    this.focus = undefined
  }

  dispose(): void {
    this.requests++
    this.viewport.dispose()
  }

  private get readable(): number {
    return READABLE[this.sheet?.diagram.kind ?? 'tree']
  }

  private active(): number[] {
    return this.follows ? (this.looks?.nodes ?? []).flatMap(({ tone }, node) => (tone === 'active' ? node : [])) : []
  }

  private uncover(nodes: readonly number[]): boolean {
    return nodes.filter((node) => this.sheet?.folding.uncover(node)).length > 0
  }

  private focusBox(): Box | undefined {
    const boxes = this.drawing?.layout.boxes ?? []
    const kind = this.sheet?.diagram.kind
    const active = kind === 'tree' || kind === 'statechart' ? this.active() : []
    return boxes[[...active, this.focus ?? -1].findLast((node) => boxes[node]) ?? -1]
  }

  private frame(): void {
    const root = this.sheet?.diagram.kind === 'tree' ? this.drawing?.layout.boxes[0] : undefined
    this.viewport.frame(this.readable, this.focusBox() ?? root)
  }

  private rearrange(change: (sheet: Sheet) => void): void {
    if (this.sheet === undefined) return
    change(this.sheet)
    this.uncover(this.active())
    this.viewport.isSteered = false
    void this.redraw()
  }

  private async layOut(sheet: Sheet, direction: Brief['direction']): Promise<{ brief: Brief; layout: Layout }> {
    const { diagram, cards, folding, layouts } = sheet
    const { layOut } = await LAYOUTS[diagram.kind]()
    const brief = { diagram, cards, direction, folded: new Set(folding.folded) }
    const layout = layouts.get(direction) ?? (await layOut(brief))
    if (diagram.kind !== 'tree') layouts.set(direction, layout)
    return { brief, layout }
  }

  private async bestDirection(sheet: Sheet): Promise<Brief['direction']> {
    const scaleIn = async (direction: Brief['direction']): Promise<number> =>
      this.viewport.scaleFor((await this.layOut(sheet, direction)).layout)
    const [present, other] = [sheet.direction, across(sheet.direction)]
    const scale = await scaleIn(present)
    return sheet.mayTurn && scale < this.readable && (await scaleIn(other)) > scale * WORTH_TURNING ? other : present
  }

  /** Follows a change in the size of the pane, unless the user has chosen what to see. */
  private async adapt(): Promise<void> {
    const { sheet, viewport } = this
    if (sheet === undefined || this.drawing === undefined || viewport.isSteered || viewport.room.width === 0) return
    this.frame()
    if ((await this.bestDirection(sheet)) !== sheet.direction && sheet === this.sheet) await this.redraw()
  }

  /** `anchor` is a node that should not jump, or whose nearest visible ancestor should not. */
  private async redraw(anchor?: number): Promise<void> {
    const { viewport } = this
    const sheet = this.sheet as Sheet
    const request = ++this.requests
    try {
      // A branch that opens by itself must not turn the whole tree.
      if (anchor === undefined || this.drawing === undefined) sheet.direction = await this.bestDirection(sheet)
      const { brief, layout } = await this.layOut(sheet, sheet.direction)
      if (request !== this.requests) return
      const before = this.drawing?.layout.boxes ?? []
      while (anchor !== undefined && !(before[anchor] && layout.boxes[anchor]))
        anchor = sheet.diagram.nodes[anchor].parent
      this.drawing = new Drawing(brief, layout, {
        open: this.onOpen,
        reach: (box) => {
          viewport.isSteered = true
          viewport.reveal(box)
        },
        choose: (node) => {
          this.chosen = this.chosen === node ? undefined : node
          this.drawing?.paint(this.looks, this.chosen, this.stops)
          this.onChoose(node)
        },
        fold: (node) => {
          sheet.folding.toggle(node)
          viewport.isSteered = true
          void this.redraw(node)
        },
      })
      this.drawing.paint(this.looks, this.chosen, this.stops)
      this.message.textContent = sheet.diagram.nodes.length === 0 ? `${sheet.diagram.name} is empty.` : ''
      viewport.show(this.drawing, `Diagram of ${sheet.diagram.name}`)
      if (!viewport.isSteered) this.frame()
      else if (anchor !== undefined) viewport.anchor(before[anchor] as Box, layout.boxes[anchor] as Box)
    } catch (error) {
      if (request === this.requests) this.message.textContent = messageOf(error)
    }
  }
}
