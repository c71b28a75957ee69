import { ExpressionError } from './expression-error.ts'
import type { Grammar } from './grammar.ts'
import type { Expression } from './syntax.ts'
import { TokenReader } from './token-reader.ts'
import { tokenizer, type Warn } from './tokenizer.ts'

/** The longest text that is parsed. It also keeps `1+1+1+...` shallow enough for a recursive evaluator. */
const MAX_LENGTH = 4096

/** Parses one language. Both methods throw an `ExpressionError`, and pass tolerated faults to `warn`. */
export interface Parser {
  /** Reads exactly one expression. */
  parse(source: string, warn?: Warn): Expression
  /** Reads any number of expressions between the grammar's separators. Empty statements are dropped. */
  parseStatements(source: string, warn?: Warn): Expression[]
}

/** Makes the parser for a grammar. */
export function createParser(grammar: Grammar): Parser {
  const tokenize = tokenizer(grammar)

  function open(source: string, warn: Warn = () => {}): TokenReader {
    if (source.length > MAX_LENGTH) throw new ExpressionError(`Longer than ${MAX_LENGTH} characters`, MAX_LENGTH)
    return new TokenReader(grammar, tokenize(source, warn), warn)
  }

  return {
    parse(source: string, warn?: Warn): Expression {
      const reader = open(source, warn)
      const expression = reader.expression()
      if (!reader.finished) throw reader.unexpected('an operator or the end')
      return expression
    },
    parseStatements(source: string, warn?: Warn): Expression[] {
      const reader = open(source, warn)
      const statements: Expression[] = []
      while (!reader.finished) {
        if (reader.accept(grammar.separator)) continue
        statements.push(reader.expression())
        if (!reader.finished && !reader.accept(grammar.separator)) throw reader.unexpected('an operator or the end')
      }
      return statements
    },
  }
}
