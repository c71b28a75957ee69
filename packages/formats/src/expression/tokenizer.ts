import { ExpressionError } from './expression-error.ts'
import type { Grammar } from './grammar.ts'

/** One word of an expression. `text` is a string's contents, or the canonical spelling of anything else. */
export interface Token {
  readonly kind: 'number' | 'string' | 'name' | 'symbol' | 'end'
  readonly text: string
  /** Its characters: `start` included, `end` not. */
  readonly start: number
  readonly end: number
}

/** Receives faults that the grammar tolerates. */
export type Warn = (warning: ExpressionError) => void

const SPACE = /\s*/y

function matchAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset
  return pattern.exec(text)?.[0] ?? ''
}

function sticky(pattern: RegExp): RegExp {
  return new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, '')}y`)
}

function readString(grammar: Grammar, source: string, start: number, warn: Warn): Token {
  const quote = source[start]
  let text = ''
  for (let offset = start + 1; offset < source.length; offset++) {
    if (source[offset] === quote) return { kind: 'string', text, start, end: offset + 1 }
    const escaped = source[offset] === '\\' ? grammar.escapes?.[source[offset + 1]] : undefined
    if (escaped !== undefined) offset++
    text += escaped ?? source[offset]
  }
  const unclosed = new ExpressionError(`Missing the closing ${quote} of the text that starts`, start)
  if (!grammar.closesAtEnd) throw unclosed
  warn(unclosed)
  return { kind: 'string', text, start, end: source.length }
}

/** Makes the function that splits text into a grammar's tokens. The last token is always `end`. */
export function tokenizer(grammar: Grammar): (source: string, warn: Warn) => Token[] {
  const namePattern = sticky(grammar.name)
  const numberPattern = sticky(grammar.number)
  const keywords = new Set(grammar.keywords)
  const discouraged = new Map(Object.entries(grammar.discouraged ?? {}))
  const respellings = new Map([...Object.entries(grammar.aliases ?? {}), ...discouraged])
  const symbols = ['(', ')', ',', ...grammar.prefix, ...grammar.infix.flatMap((level) => level.operators)]
  symbols.push(...respellings.keys(), ...(grammar.separator ? [grammar.separator] : []))
  symbols.sort((a, b) => b.length - a.length)

  function symbolToken(written: string, start: number, warn: Warn): Token {
    const text = respellings.get(written) ?? written
    if (discouraged.has(written)) warn(new ExpressionError(`"${written}" was read as "${text}"`, start))
    return { kind: 'symbol', text, start, end: start + written.length }
  }

  function readToken(source: string, start: number, warn: Warn): Token {
    if (grammar.quotes?.includes(source[start])) return readString(grammar, source, start, warn)
    const digits = matchAt(numberPattern, source, start)
    if (digits) return { kind: 'number', text: digits, start, end: start + digits.length }
    const word = matchAt(namePattern, source, start)
    if (word) {
      const text = keywords.has(word.toUpperCase()) ? word.toUpperCase() : word
      if (symbols.includes(text)) return symbolToken(text, start, warn)
      return { kind: 'name', text, start, end: start + word.length }
    }
    const symbol = symbols.find((candidate) => source.startsWith(candidate, start))
    if (symbol) return symbolToken(symbol, start, warn)
    const [character] = source.slice(start, start + 2)
    throw new ExpressionError(`Unexpected ${JSON.stringify(character)}`, start)
  }

  return (source: string, warn: Warn): Token[] => {
    const tokens: Token[] = []
    let offset = matchAt(SPACE, source, 0).length
    while (offset < source.length) {
      const token = readToken(source, offset, warn)
      tokens.push(token)
      offset = token.end + matchAt(SPACE, source, token.end).length
    }
    tokens.push({ kind: 'end', text: '', start: source.length, end: source.length })
    return tokens
  }
}
