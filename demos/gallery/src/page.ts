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
export function say(text = '', kind: 'note' | 'problem' = 'note'): void {
  Object.assign(byId('message'), { textContent: text, hidden: text === '', className: kind })
}

/** Shows what went wrong. */
export function complain(error: unknown): void {
  say(error instanceof Error ? error.message : String(error), 'problem')
}

/** Makes a button show and hide something. */
export function toggle(id: string, initially: boolean, onChange: (pressed: boolean) => void): void {
  const button = byId(id)
  const set = (pressed: boolean): void => {
    button.ariaPressed = String(pressed)
    onChange(pressed)
  }
  button.onclick = (): void => set(button.ariaPressed !== 'true')
  set(initially)
}
