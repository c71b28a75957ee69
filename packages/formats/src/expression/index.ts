export { ExpressionError } from './expression-error.ts'
export type { Grammar, OperatorLevel } from './grammar.ts'
export { createParser, type Parser } from './parser.ts'
export type { Expression } from './syntax.ts'
