/** A fault in an expression's text. Callers add the file and the owner, and rethrow it as their own error. */
export class ExpressionError extends Error {
  /** Where the fault is, in characters from the start of the text. */
  readonly offset: number

  constructor(problem: string, offset: number) {
    super(`${problem} at character ${offset + 1}`)
    this.name = 'ExpressionError'
    this.offset = offset
  }
}
