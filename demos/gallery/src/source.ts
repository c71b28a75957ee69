import type { Demo } from './catalogue.ts'
import { byId, make } from './page.ts'

const KINDS = ['comment', 'text', 'keyword', 'number', 'call']
const KEYWORDS =
  'import|export|default|from|const|let|function|return|if|else|for|of|while|type|interface|new|async|await|as|true|false|undefined'
const TOKENS = new RegExp(
  [
    String.raw`(//.*|/\*[\s\S]*?\*/|<!--[\s\S]*?-->)`,
    String.raw`('(?:\\.|[^'\n\\])*'|"(?:\\.|[^"\n\\])*"|\`[^\`]*\`)`,
    String.raw`\b(${KEYWORDS})\b(?![:(])`,
    String.raw`\b(0x[\da-f]+|\d[\d_.]*)\b`,
    String.raw`(\b\w+(?=\()|(?<=</?)[a-z]\w*)`,
  ].join('|'),
  'g',
)

function highlight(source: string): (Node | string)[] {
  const pieces: (Node | string)[] = []
  let done = 0
  for (const match of source.matchAll(TOKENS)) {
    pieces.push(
      source.slice(done, match.index),
      make('span', { className: KINDS[match.slice(1).findIndex(Boolean)] }, match[0]),
    )
    done = match.index + match[0].length
  }
  return [...pieces, source.slice(done)]
}

/** More than this is shown without colours. */
const MAX_HIGHLIGHTED = 100_000
let latest: unknown

/** Fills the source pane with a demo's files. */
export function showSource({ sources }: Demo): void {
  const open = async (tab: HTMLElement, read: () => Promise<string>): Promise<void> => {
    latest = tab
    for (const each of tabs) each.ariaPressed = String(each === tab)
    const text = await read()
    if (latest !== tab) return
    byId('code').replaceChildren(...(text.length > MAX_HIGHLIGHTED ? [text] : highlight(text)))
    byId('source').scrollTo(0, 0)
  }
  const tabs = [...sources].map(([name, read]): HTMLElement => {
    const tab = make('button', { onclick: () => open(tab, read) }, name)
    return tab
  })
  byId('files').replaceChildren(...tabs)
  tabs[0]?.click()
}
