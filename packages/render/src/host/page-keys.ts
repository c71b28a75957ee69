const SCROLLING = /^(Arrow|Space|Page|Home|End)/
const ACTIVATING = /^(Space|Enter|NumpadEnter)$/
const FOLLOWING = /^(Enter|NumpadEnter)$/
const STEERING = new RegExp(`${SCROLLING.source}|${ACTIVATING.source}`)

/** The keys that a focused element needs, by the first selector that it matches. */
const NEEDS: readonly (readonly [selector: string, keys: RegExp])[] = [
  ['button, summary, [role=button]', ACTIVATING],
  ['input:is([type=button], [type=submit], [type=reset], [type=checkbox], [type=file], [type=color])', ACTIVATING],
  ['a[href]', FOLLOWING],
  ['input:is([type=range], [type=radio])', STEERING],
  ['input, textarea, select', /^/],
  ['[tabindex], audio, video', STEERING],
]
const CONTROLS = `label, ${NEEDS.map(([selector]) => selector).join(', ')}`

function scrolls(element: Element): boolean {
  const overflows = element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1
  return overflows && (element === document.scrollingElement || /auto|scroll/.test(getComputedStyle(element).overflow))
}

/** The element that scrolling keys would move, were they pressed at this one. */
function scrollerOf(element: Element | null): Element | undefined {
  return element === null ? undefined : scrolls(element) ? element : scrollerOf(element.parentElement)
}

function isInView(element: Element): boolean {
  const { top, right, bottom, left } = element.getBoundingClientRect()
  return bottom >= 0 && right >= 0 && top <= innerHeight && left <= innerWidth
}

/** Shares the keyboard between a game and the page round it. The game has every key that the page has no use for. */
export class PageKeys {
  private readonly game: HTMLElement
  /** Where the pointer was last pressed. With nothing focused, a browser scrolls from there. */
  private pressed: Element | undefined = undefined

  constructor(game: HTMLElement, signal: AbortSignal) {
    this.game = game
    const remember = (event: Event): void => {
      const [target] = event.composedPath()
      // After a press on a control, the focus says whether it still wants keys.
      this.pressed = target instanceof Element && !this.isControl(target.closest(CONTROLS)) ? target : undefined
    }
    window.addEventListener('pointerdown', remember, { signal, capture: true })
  }

  /** Whether the page needs a key. */
  has(event: KeyboardEvent): boolean {
    const { game, pressed } = this
    const [target] = event.composedPath()
    const focused = target instanceof Element && !target.contains(game) ? target : undefined
    if (focused instanceof HTMLElement && focused.isContentEditable) return true
    if (NEEDS.find(([selector]) => focused?.matches(selector))?.[1].test(event.code)) return true
    if (!SCROLLING.test(event.code)) return false
    if (!isInView(game)) return true
    // A button beside the game, on a long page, is most likely the one that started it.
    if (focused) return scrollerOf(focused)?.contains(game) === false
    return pressed?.isConnected === true && !game.contains(pressed) && scrollerOf(pressed) !== undefined
  }

  /** Keeps a key that the game has taken from scrolling the page. Shortcuts, such as Alt and an arrow, still work. */
  withhold(event: KeyboardEvent): void {
    if (SCROLLING.test(event.code) && !event.altKey && !event.metaKey) event.preventDefault()
  }

  private isControl(element: Element | null): boolean {
    return element !== null && !element.contains(this.game)
  }
}
