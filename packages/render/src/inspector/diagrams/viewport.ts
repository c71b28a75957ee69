import { pointer, select } from 'd3-selection'
import { type ZoomTransform, zoom, zoomIdentity, zoomTransform } from 'd3-zoom'
import { element } from '../dom.ts'
import type { Drawing } from './drawing.ts'
import { type Box, type Point, type Size, svg } from './svg.ts'

const MARGIN = 16
/** The scale of a diagram that is too large to be shown whole. */
const COMFORTABLE = 0.8
const LARGEST_FIT = 1.2
const KEY_PIXELS = 60
const ARROWS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
}

/** A window on a drawing that can be dragged, pinched and scrolled, with an overview when not all of it shows. */
export class Viewport {
  private readonly content = svg('g')
  private readonly paper = svg('svg', { class: 'paper', tabindex: 0, role: 'group' }, this.content)
  private readonly window = svg('rect', { class: 'window' })
  readonly overview = svg('svg', { class: 'overview', preserveAspectRatio: 'none', 'aria-hidden': 'true' })
  readonly element = element('div', 'murmura-viewport', this.paper)
  /** Until the user moves it, it keeps what matters in sight by itself. */
  isSteered = false
  private size: Size = { width: 0, height: 0 }
  private readonly zoom = zoom<SVGSVGElement, unknown>().scaleExtent([0.01, 4]).clickDistance(5)
  private readonly selection = select(this.paper)
  private readonly observer: ResizeObserver

  constructor(onResize: () => void) {
    this.zoom.extent(() => [
      [0, 0],
      [this.room.width, this.room.height],
    ])
    this.zoom.on('zoom', ({ transform, sourceEvent }) => {
      this.isSteered ||= Boolean(sourceEvent)
      this.apply(transform)
    })
    this.selection.call(this.zoom).on('dblclick.zoom', null)
    this.paper.addEventListener('keydown', (event) => {
      const [x, y] = ARROWS[event.key] ?? []
      if (x === undefined) return
      event.preventDefault()
      event.stopPropagation()
      this.isSteered = true
      this.zoom.translateBy(this.selection, (x * KEY_PIXELS) / this.scale, (y * KEY_PIXELS) / this.scale)
    })
    const steer = (event: PointerEvent): void => {
      if (event.buttons === 0) return
      this.isSteered = true
      this.overview.setPointerCapture(event.pointerId)
      this.zoom.translateTo(this.selection, ...pointer(event, this.overview))
    }
    for (const type of ['pointerdown', 'pointermove'] as const) this.overview.addEventListener(type, steer)
    this.observer = new ResizeObserver(() => {
      this.apply(zoomTransform(this.paper))
      onResize()
    })
    this.observer.observe(this.element)
  }

  get room(): Size {
    return { width: this.element.clientWidth, height: this.element.clientHeight }
  }

  get scale(): number {
    return zoomTransform(this.paper).k
  }

  show(drawing: Drawing | undefined, label = ''): void {
    this.size = drawing?.layout ?? { width: 0, height: 0 }
    this.paper.setAttribute('aria-label', label)
    this.content.replaceChildren(...(drawing ? [drawing.element] : []))
    this.overview.replaceChildren(...(drawing ? [drawing.miniature, this.window] : []))
    this.overview.setAttribute('viewBox', `0 0 ${this.size.width} ${this.size.height}`)
    this.apply(zoomTransform(this.paper))
  }

  /** The scale at which something of this size would just fit. */
  scaleFor({ width, height }: Size): number {
    const { room } = this
    return Math.max(0.01, Math.min((room.width - 2 * MARGIN) / width, (room.height - 2 * MARGIN) / height, LARGEST_FIT))
  }

  /** Shows all of the drawing, however small that makes it. */
  fit(): void {
    this.centre(this.scaleFor(this.size))
  }

  /** Shows all of it if that takes no smaller a scale than `least`, or else the part round `focus`. */
  frame(least: number, focus: Box | undefined): void {
    const scale = this.scaleFor(this.size)
    // It is easier to get about in one that scrolls only one way.
    const oneWay = Math.max(this.scaleFor({ ...this.size, width: 0 }), this.scaleFor({ ...this.size, height: 0 }))
    this.centre(scale >= least ? scale : oneWay >= least ? Math.min(oneWay, COMFORTABLE) : COMFORTABLE, focus)
  }

  /** Moves, if it must, so that a box is in sight. */
  reveal(box: Box): void {
    const { k, x, y } = zoomTransform(this.paper)
    const { width, height } = this.room
    const [left, top] = [box.x * k + x, box.y * k + y]
    if (left < 0 || top < 0 || left + box.width * k > width || top + box.height * k > height) this.centre(k, box)
  }

  /** Moves so that what was at one point of the drawing, and is now at another, stays still on the screen. */
  anchor(before: Point, after: Point): void {
    this.zoom.translateBy(this.selection, before.x - after.x, before.y - after.y)
  }

  magnify(factor: number): void {
    this.isSteered = true
    this.zoom.scaleBy(this.selection, factor)
  }

  dispose(): void {
    this.observer.disconnect()
  }

  /** Puts a box in the middle, as far as that leaves no empty room at an edge. */
  private centre(scale: number, { x, y, width, height }: Box = { x: 0, y: 0, width: 0, height: 0 }): void {
    const offset = (room: number, whole: number, middle: number): number =>
      whole * scale <= room - MARGIN
        ? (room - whole * scale) / 2
        : Math.max(room - MARGIN - whole * scale, Math.min(MARGIN, room / 2 - middle * scale))
    const left = offset(this.room.width, this.size.width, x + width / 2)
    const top = offset(this.room.height, this.size.height, y + height / 2)
    this.zoom.transform(this.selection, zoomIdentity.translate(left, top).scale(scale))
  }

  private apply(transform: ZoomTransform): void {
    const { k, x, y } = transform
    const seen = { x: -x / k, y: -y / k, width: this.room.width / k, height: this.room.height / k }
    this.content.setAttribute('transform', transform.toString())
    for (const [name, value] of Object.entries(seen)) this.window.setAttribute(name, String(value))
    const showsAll =
      Math.max(seen.x, seen.y, this.size.width - seen.x - seen.width, this.size.height - seen.y - seen.height) <= 1
    this.overview.style.visibility = showsAll || this.size.width === 0 ? 'hidden' : ''
  }
}
