import { show } from '@murmura/ecs-core/base'
import { XmlElement as ParsedElement, parseXml, XmlError, XmlText } from '@rgrove/parse-xml'
import { lookalikeProblem, Places } from './places.ts'
import { decodeText, type FileSource, type ReadOptions, settle } from './text.ts'

/** An element of an XML file. */
export interface XmlElement {
  /** As written, with any namespace prefix. */
  readonly name: string
  /** In written order, on an object without a prototype. */
  readonly attributes: Readonly<Record<string, string>>
  /** The element's own text and CDATA, joined and trimmed. */
  readonly text: string
  readonly children: readonly XmlElement[]
  /** The line of the start tag, counted from 1. */
  readonly line: number
}

/** Options of `readXml`. */
export interface XmlOptions extends ReadOptions {
  /** Takes a `<` in an attribute, and an `&` that starts no reference, as themselves, as TinyXML-2 does. */
  readonly rawOperators?: boolean
}

/** Each part may also end at the end of the file, so that no input makes the search go back over the text. */
function markupWith(tag: RegExp): RegExp {
  const parts = [
    /<!--.*?(?:-->|$)/,
    /<!\[CDATA\[.*?(?:\]\]>|$)/,
    /<\?.*?(?:\?>|$)/,
    /<!DOCTYPE(?:[^[>"']+|"[^"]*"|'[^']*'){0,16}(?:\[.*?(?:\]\s*>|$)|>)?/,
    tag,
  ]
  return new RegExp(parts.map((part) => part.source).join('|'), 'gis')
}

const MARKUP = markupWith(/<(?:[^<>"']+|"[^<"]*"|'[^<']*'){0,4096}>?/)
// A value that seems to end in the middle of a word has lost its closing quote.
const RAW_MARKUP = markupWith(/<(?:[^<>"']+|"[^<"]*"|'[^<']*'|(?:"[^"]*"|'[^']*')(?=[\s/>])){0,4096}>?/)
const RAW_AMPERSAND = /&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/g
// Raw operators pass the parser as two of Unicode's noncharacters, so that offsets do not move.
const LESS = '\ufdd0'
const AMPERSAND = '\ufdd1'

function unmask(text: string): string {
  return text.replaceAll(LESS, '<').replaceAll(AMPERSAND, '&')
}

function blank(text: string): string {
  return text.replace(/[^\n]+/g, (run) => ' '.repeat(run.length))
}

/**
 * Checks the nesting before the recursive parser meets it. Blanks the declaration, the DOCTYPE and the insides of
 * comments, which say nothing that we use and often break the letter of the standard. Offsets do not move.
 */
function prepare(text: string, places: Places, maxDepth: number, rawOperators: boolean): string {
  let depth = 0
  const masked = rawOperators ? text.replace(RAW_AMPERSAND, AMPERSAND) : text
  return masked.replace(rawOperators ? RAW_MARKUP : MARKUP, (markup: string, offset: number) => {
    if (markup.startsWith('<!--')) return markup.endsWith('-->') ? `<!--${blank(markup.slice(4, -3))}-->` : markup
    if (markup[1] === '?' || markup[1] === '!') {
      return depth === 0 && /^<(\?xml\s|!DOCTYPE)/i.test(markup) && markup.endsWith('>') ? blank(markup) : markup
    }
    if (markup[1] === '/') depth--
    else if (depth >= maxDepth) throw places.error(offset, `elements are nested more than ${maxDepth} deep.`)
    else if (!markup.endsWith('/>')) depth++
    return rawOperators ? `<${markup.slice(1).replaceAll('<', LESS)}` : markup
  })
}

/** The parser counts a surrogate pair as one character. */
function offsetOf(error: XmlError, text: string): number {
  let offset = 0
  for (let count = 0; count < error.pos; count++) offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1
  return offset
}

function xmlProblem(error: XmlError, rest: string): string {
  const cause = error.message.slice(0, error.message.indexOf(' (line ')).slice(0, 200)
  if (/^(Unterminated reference|Named entity)/.test(cause)) {
    return `${cause}. Write & as &amp; and other characters as themselves.`
  }
  if (cause.startsWith('Root element') && /^[{[]/.test(rest)) return 'this looks like JSON, not XML.'
  if (rest === '') return `${cause}. The file may be cut short.`
  if (/^<[\s=\d]/.test(rest) || cause.startsWith('Unescaped')) return 'a < that starts no tag must be written as &lt;.'
  return lookalikeProblem(rest) ?? `${cause}, at ${show(rest.split('\n')[0])}.`
}

function convert(element: ParsedElement, places: Places): XmlElement {
  const children: XmlElement[] = []
  let text = ''
  for (const child of element.children) {
    if (child instanceof ParsedElement) children.push(convert(child, places))
    else if (child instanceof XmlText) text += child.text
  }
  const { name, attributes, start } = element
  for (const key in attributes) attributes[key] = unmask(attributes[key])
  return { name, attributes, text: unmask(text).trim(), children, line: places.lineAt(start) }
}

/** Reads XML and returns its root element. A DOCTYPE is ignored: nothing is fetched and no entity of its is expanded. */
export function readXml(source: FileSource, { rawOperators = false, ...options }: XmlOptions = {}): XmlElement {
  const { file, maxDepth } = settle(options)
  const original = decodeText(source, options)
  const places = new Places(file, original)
  const text = prepare(original, places, maxDepth, rawOperators)
  try {
    return convert(parseXml(text, { includeOffsets: true }).root as ParsedElement, places)
  } catch (error) {
    if (!(error instanceof XmlError)) throw error
    const offset = offsetOf(error, text)
    throw places.error(offset, xmlProblem(error, unmask(text.slice(offset, offset + 40))))
  }
}
