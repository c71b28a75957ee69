import { ExpressionError } from './expression-error.ts'
import type { Grammar, OperatorLevel } from './grammar.ts'
import type { Expression } from './syntax.ts'
import type { Token, Warn } from './tokenizer.ts'

/** How deep brackets, calls and operators that group to the right may nest. */
export const MAX_NESTING = 64

const WHOLE_NUMBER = /^(\d+|0x[\da-f]+)$/i

/** Reads expressions from a list of tokens by precedence climbing. */
export class TokenReader {
  readonly #grammar: Grammar
  readonly #tokens: readonly Token[]
  readonly #warn: Warn
  #position = 0
  #nesting = 0

  constructor(grammar: Grammar, tokens: readonly Token[], warn: Warn) {
    this.#grammar = grammar
    this.#tokens = tokens
    this.#warn = warn
  }

  /** Whether every token has been read. */
  get finished(): boolean {
    return this.#next.kind === 'end'
  }

  get #next(): Token {
    return this.#tokens[this.#position]
  }

  /** Steps over the symbol if it comes next, and tells whether it did. */
  accept(symbol: string | undefined): boolean {
    const found = this.#next.kind === 'symbol' && this.#next.text === symbol
    if (found) this.#position++
    return found
  }

  /** The error for finding the next token where `expected` belongs. */
  unexpected(expected: string): ExpressionError {
    const found = this.finished ? 'the end' : JSON.stringify(this.#next.text.slice(0, 40))
    return new ExpressionError(`Expected ${expected} but found ${found}`, this.#next.start)
  }

  /** Reads an expression whose operators all bind at least as tightly as the level numbered `loosest`. */
  expression(loosest = 0): Expression {
    const { infix } = this.#grammar
    let left = this.#operand()
    for (;;) {
      const rank = infix.findIndex((level) => this.#continues(level))
      if (rank < loosest) return left
      left = this.#infix(left, rank)
    }
  }

  #continues({ operators, grouping }: OperatorLevel): boolean {
    const { kind, text } = this.#next
    return kind === 'symbol' && (grouping === 'conditional' ? text === operators[0] : operators.includes(text))
  }

  #infix(left: Expression, rank: number): Expression {
    const level = this.#grammar.infix[rank]
    const { start } = left
    const operator = this.#take().text
    if (level.grouping === 'conditional') {
      const whenTrue = this.#nested(() => this.expression())
      if (!this.accept(level.operators[1])) throw this.unexpected(`"${level.operators[1]}"`)
      const whenFalse = this.#nested(() => this.expression(rank))
      return { kind: 'conditional', condition: left, whenTrue, whenFalse, start }
    }
    const right = level.grouping === 'right' ? this.#nested(() => this.expression(rank)) : this.expression(rank + 1)
    if (level.grouping !== 'chain') return { kind: 'binary', operator, left, right, start }
    const operators = [operator]
    const operands = [left, right]
    while (this.#continues(level)) {
      operators.push(this.#take().text)
      operands.push(this.expression(rank + 1))
    }
    return { kind: 'chain', operators, operands, start }
  }

  #operand(): Expression {
    const { kind, text, start } = this.#next
    if (this.accept('(')) {
      const inner = this.#nested(() => this.expression())
      this.#close()
      return { ...inner, start }
    }
    if (kind === 'end' || (kind === 'symbol' && !this.#grammar.prefix.includes(text))) throw this.unexpected('a value')
    this.#take()
    if (kind === 'string') return { kind, value: text, start }
    if (kind === 'number') return { kind, value: Number(text), integer: WHOLE_NUMBER.test(text), start }
    if (kind === 'symbol') {
      const operand = this.#nested(() => this.#operand())
      return { kind: 'unary', operator: text, operand, start }
    }
    if (!this.#grammar.functions?.includes(text)) return { kind, name: text, start }
    return { kind: 'call', name: text, arguments: this.#arguments(text), start }
  }

  #arguments(name: string): Expression[] {
    if (!this.accept('(')) throw this.unexpected(`"(" after ${name}`)
    const list: Expression[] = []
    if (this.accept(')')) return list
    do list.push(this.#nested(() => this.expression()))
    while (this.accept(','))
    this.#close()
    return list
  }

  #close(): void {
    if (this.accept(')')) return
    if (!this.finished || !this.#grammar.closesAtEnd) throw this.unexpected('")"')
    this.#warn(this.unexpected('")"'))
  }

  #nested(read: () => Expression): Expression {
    if (++this.#nesting > MAX_NESTING) {
      throw new ExpressionError(`Nested more than ${MAX_NESTING} deep`, this.#next.start)
    }
    const expression = read()
    this.#nesting--
    return expression
  }

  #take(): Token {
    return this.#tokens[this.#position++]
  }
}
