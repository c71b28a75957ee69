import { element } from './dom.ts'

const CONTROLS = 'button, input, select'

/** A place in the page that is drawn anew only when what it shows has changed, and never under a user's hand. */
export class Slot {
  readonly element: HTMLElement
  private shown: string | undefined = undefined
  private isPressed = false

  constructor(className = '') {
    this.element = element('div', className)
    // A button that is replaced between press and release is never clicked.
    for (const type of ['pointerdown', 'pointerup', 'pointercancel', 'pointerleave'])
      this.element.addEventListener(type, () => Object.assign(this, { isPressed: type === 'pointerdown' }))
  }

  /** `content` is whatever decides the result of `draw`, as plain data. */
  show(content: unknown, draw: () => (Node | string)[]): void {
    const key = JSON.stringify(content) ?? ''
    if (key === this.shown || this.isPressed) return
    this.shown = key
    const controls = (): HTMLElement[] => [...this.element.querySelectorAll<HTMLElement>(CONTROLS)]
    const focused = controls().indexOf(document.activeElement as HTMLElement)
    this.element.replaceChildren(...draw())
    this.element.hidden = this.element.childNodes.length === 0
    controls()[focused]?.focus({ preventScroll: true })
  }
}
