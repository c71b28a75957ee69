/** The page's element with this id. */
export function byId<Element extends HTMLElement = HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element
}

/** Makes an element. Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties)
  made.append(...children)
  return made
}

/** Shows a line over the picture, or with no text, takes it away. */
export function say(text = ''): void {
  Object.assign(byId('message'), { textContent: text, hidden: text === '', className: 'note' })
}

/** Shows what went wrong, until something else is said or the user closes it. */
export function complain(error: unknown, onClose?: () => void): void {
  const onclick = (): void => {
    say()
    onClose?.()
  }
  const text = make('span', {}, error instanceof Error ? error.message : String(error))
  Object.assign(byId('message'), { hidden: false, className: 'problem' }).replaceChildren(
    text,
    make('button', { type: 'button', ariaLabel: 'Close the message', onclick }, '✕'),
  )
}

/** Which toggles a user has set. As the state of the page's history entry, it lasts over a reload. */
export const toggled: Record<string, boolean> = { ...history.state }

/** Makes a button show and hide something. */
export function toggle(id: string, initially: boolean, onChange: (pressed: boolean) => void): void {
  const button = byId(id)
  const set = (pressed: boolean): void => {
    button.ariaPressed = String(pressed)
    onChange(pressed)
  }
  button.onclick = (): void => {
    toggled[id] = button.ariaPressed !== 'true'
    history.replaceState(toggled, '')
    set(toggled[id])
  }
  set(toggled[id] ?? initially)
}
