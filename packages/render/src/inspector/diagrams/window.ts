import { element } from '../dom.ts'
import type { Surroundings } from '../surroundings.ts'
import { tool } from './figure.ts'
import { diagramStyle } from './style.ts'

const MIN_HEIGHT = 160
/** With less room than this beside the inspector, the pane takes the page's whole width. */
const MIN_WIDTH = 480

/** The frame of the diagram pane: a strip that can be dragged taller, enlarged to fill the page, and closed. */
export class PaneWindow {
  private readonly element: HTMLElement
  private readonly enlarge = tool('⤢', 'Enlarge', () => this.setLarge(!this.isLarge))
  private readonly listening = new AbortController()
  private readonly around: Pick<Surroundings, 'root' | 'area'>
  private isLarge = false

  constructor(around: Pick<Surroundings, 'root' | 'area'>, bar: readonly Node[], body: Node, onClose: () => void) {
    const grip = Object.assign(element('div', 'murmura-grip'), { title: 'Drag to resize' })
    const details = tool('☰', 'Hide or show the details', () => this.element.classList.toggle('murmura-bare'))
    const buttons = element('div', 'murmura-corner', details, this.enlarge, tool('×', 'Close the diagram', onClose))
    const pane = element(
      'section',
      'murmura-diagrams murmura-pane',
      diagramStyle(),
      grip,
      element('header', '', ...bar, buttons),
      body,
    )
    this.around = around
    this.element = Object.assign(pane, { ariaLabel: 'Diagram', hidden: true })
    ;(around.area ?? around.root).append(pane)
    grip.onpointerdown = ({ pointerId }): void => grip.setPointerCapture(pointerId)
    grip.onpointermove = ({ pointerId, clientY }): void => {
      if (!grip.hasPointerCapture(pointerId)) return
      pane.style.setProperty('--height', `${Math.max(MIN_HEIGHT, pane.getBoundingClientRect().bottom - clientY)}px`)
    }
    // After a click, a focused button or node would keep keys from the simulation.
    pane.addEventListener(
      'click',
      ({ detail }) => {
        if (detail > 0 && pane.contains(document.activeElement) && !document.activeElement?.matches('select'))
          (document.activeElement as HTMLElement).blur()
      },
      true,
    )
    addEventListener('keydown', ({ key }) => key === 'Escape' && this.isLarge && this.setLarge(false), this.listening)
    addEventListener('resize', () => this.place(), this.listening)
  }

  show(shown: boolean): void {
    this.element.hidden = !shown
    this.place()
  }

  /** Brings the sidebar back, if the user has put it away. */
  showDetails(): void {
    this.element.classList.remove('murmura-bare')
  }

  dispose(): void {
    this.listening.abort()
    this.element.remove()
  }

  private setLarge(isLarge: boolean): void {
    const name = isLarge ? 'Shrink' : 'Enlarge'
    this.isLarge = isLarge
    Object.assign(this.enlarge, { textContent: isLarge ? '⤡' : '⤢', title: name, ariaLabel: name })
    this.place()
  }

  /** As a popover it lies over the page, whatever clips or covers the inspector. */
  private place(): void {
    const { element: pane, around } = this
    const floats = !pane.hidden && pane.isConnected && (this.isLarge || around.area === undefined)
    const { left, right } = around.root.getBoundingClientRect()
    const room = [left, document.documentElement.clientWidth - right]
    const isBeside = Math.max(...room) >= MIN_WIDTH
    pane.classList.toggle('murmura-large', this.isLarge)
    pane.style.setProperty('--left', `${isBeside && room[1] > room[0] ? right : 0}px`)
    pane.style.setProperty('--right', `${isBeside && room[0] >= room[1] ? room[1] + right - left : 0}px`)
    pane.popover = floats ? 'manual' : null
    if (floats) pane.togglePopover(true)
  }
}
