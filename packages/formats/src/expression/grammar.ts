/** Operators that bind equally tightly. */
export interface OperatorLevel {
  readonly operators: readonly string[]
  /**
   * How several in a row group: `left` (the default) and `right` give `binary` nodes, `chain` gives one `chain` node
   * for `a < b < c`, and `conditional` takes two operators, such as `?` and `:`.
   */
  readonly grouping?: 'left' | 'right' | 'chain' | 'conditional'
}

/** One small language. Parentheses and white space work alike in all of them. */
export interface Grammar {
  /** What a name looks like. */
  readonly name: RegExp
  /** What a number looks like. `Number` must be able to read whatever it matches. */
  readonly number: RegExp
  /** The characters that open and close a string. Without any, the language has no strings. */
  readonly quotes?: string
  /** What the character after a backslash in a string stands for. Other backslashes are kept. */
  readonly escapes?: Readonly<Record<string, string>>
  /** Prefix operators, which bind tightest. */
  readonly prefix: readonly string[]
  /** Infix operators, loosest first. */
  readonly infix: readonly OperatorLevel[]
  /** Upper-case words that are recognised in any case. Those that are not operators parse as names or calls. */
  readonly keywords?: readonly string[]
  /** Names that must be followed by a bracketed list of arguments. */
  readonly functions?: readonly string[]
  /** Other spellings of operators, such as `{ '&&': 'AND' }`. */
  readonly aliases?: Readonly<Record<string, string>>
  /** Like `aliases`, but each use gives a warning. */
  readonly discouraged?: Readonly<Record<string, string>>
  /** Whether a `)` or closing quote that is missing at the end of the text is only a warning. */
  readonly closesAtEnd?: boolean
  /** What separates the statements that `parseStatements` reads. */
  readonly separator?: string
}
