import type { FolderApi } from 'tweakpane'

/** One part of the inspector. */
export interface Panel {
  /** Shows the world's present state. */
  refresh(): void
  /** A hidden inspector keeps what it has, but must cost nothing and take no clicks. It is not refreshed. */
  setHidden?(hidden: boolean): void
  dispose?(): void
}

/** Makes an element. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag)
  made.className = className
  made.append(...children)
  return made
}

/** A button for a row of them. */
export function button(label: string, onClick: () => void): HTMLButtonElement {
  return Object.assign(element('button', '', label), { type: 'button', onclick: onClick })
}

/** A button that looks like a link. */
export function link(label: string, onClick: () => void): HTMLButtonElement {
  return Object.assign(button(label, onClick), { className: 'murmura-link' })
}

/** Puts elements of our own into a folder, after the rows that it has so far. */
export function addCustomRow(folder: FolderApi, ...children: Node[]): HTMLElement {
  const row = element('div', 'murmura-row', ...children)
  folder.addBlade({ view: 'separator' }).element.replaceChildren(row)
  return row
}

const STYLE = `
.murmura-inspector { --tp-base-background-color: #131826; --tp-base-shadow-color: transparent; --tp-base-border-radius: 0;
  --tp-label-foreground-color: #9aa5bd; --tp-container-foreground-color: #dbe2f2; --tp-input-foreground-color: #e6ebf7;
  --tp-container-background-color: #ffffff0d; --tp-blade-value-width: 58%; color: #c5cde0; }
.murmura-row { padding: 2px 4px; line-height: 1.5; overflow-wrap: anywhere; }
.murmura-row canvas { display: block; width: 100%; height: 64px; margin-bottom: 4px; background: #0b0f1a; border-radius: 3px; }
.murmura-row input[type=range] { width: 100%; margin: 4px 0 0; accent-color: #6ee7d0; }
.murmura-buttons, .murmura-line { display: flex; gap: 5px; align-items: baseline; }
.murmura-buttons button { flex: 1; padding: 3px; font: inherit; color: #e6ebf7; background: #2a3350; border: 0; border-radius: 3px; cursor: pointer; }
.murmura-buttons input { width: 84px; padding: 3px 5px; font: inherit; color: #e6ebf7; background: #ffffff14; border: 0; border-radius: 3px; color-scheme: dark; }
.murmura-buttons button:hover { background: #38446b; }
.murmura-line > :last-child:not(:first-child) { margin-left: auto; text-align: right; }
.murmura-quiet { color: #8792ab; }
.murmura-link { padding: 0; font: inherit; text-align: left; color: #6ee7d0; background: none; border: 0; cursor: pointer; }
.murmura-link:hover { text-decoration: underline; }
.murmura-problem { color: #ff8c8c; }
.murmura-inspector .tp-lblv:has(.murmura-note) { flex-wrap: wrap; row-gap: 0; }
.murmura-note { flex: 0 0 100%; padding-left: 4px; line-height: 1.4; box-sizing: border-box; }
.murmura-tree { margin: 0; padding: 0 0 0 9px; list-style: none; border-left: 1px solid #ffffff17; }
.murmura-brief > * { min-width: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.murmura-brief > :last-child { flex: 1 1 0; }
.murmura-openers:not([hidden]), .murmura-links { display: flex; flex-wrap: wrap; gap: 0 8px; }
.murmura-openers.murmura-buttons button { flex: 1 0 40%; height: auto; min-height: 24px; margin-bottom: 5px; color: #6ee7d0; }
.murmura-find { box-sizing: border-box; width: 100%; height: 26px; padding: 0 6px; font: inherit; color: #e6ebf7; background: #ffffff14; border: 0; border-radius: 3px; color-scheme: dark; }
.murmura-line > .murmura-link, .murmura-links > .murmura-link { height: auto; background: none; }
.murmura-pinned { color: #ff8ae6; }
.murmura-idle { color: #7c869e; } .murmura-active { color: #ffd166; } .murmura-success { color: #6ee7a8; } .murmura-failure { color: #ff8c8c; }
`

/** The inspector's style sheet. */
export function styleSheet(): HTMLStyleElement {
  return element('style', '', STYLE)
}
