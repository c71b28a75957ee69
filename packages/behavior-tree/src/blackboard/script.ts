import { MurmuraError, show } from '@murmura/ecs-core/base'
import { createParser, type Expression, ExpressionError } from '@murmura/formats/expression'

/** A parsed and checked script. */
export interface Script {
  readonly source: string
  readonly statements: readonly Expression[]
}

export const ASSIGNMENTS = [':=', '=', '+=', '-=', '*=', '/=']
export const LITERALS: ReadonlyMap<string, number> = new Map(Object.entries({ true: 1, false: 0 }))

const parser = createParser({
  name: /@?[\p{L}_][\p{L}\p{N}_]*/u,
  // A dot that is followed by another belongs to the ".." operator.
  number: /0x[\da-f]+|(\d+(\.(?!\.)\d*)?|\.\d+)(e[+-]?\d+)?/i,
  quotes: `'"`,
  prefix: ['!', '-', '~'],
  infix: [
    { operators: ASSIGNMENTS, grouping: 'right' },
    { operators: ['?', ':'], grouping: 'conditional' },
    { operators: ['||'] },
    { operators: ['&&'] },
    { operators: ['==', '!=', '<', '<=', '>', '>='], grouping: 'chain' },
    { operators: ['|', '^'] },
    { operators: ['&'] },
    { operators: ['+', '-', '..'] },
    { operators: ['*', '/'] },
  ],
  separator: ';',
})

function operandsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'unary':
      return [expression.operand]
    case 'binary':
      return [expression.left, expression.right]
    case 'chain':
      return expression.operands
    case 'conditional':
      return [expression.condition, expression.whenTrue, expression.whenFalse]
    default:
      return []
  }
}

function isKey(expression: Expression): boolean {
  return expression.kind === 'name' && !LITERALS.has(expression.name)
}

function checkAssignments(expression: Expression): void {
  if (expression.kind === 'binary' && ASSIGNMENTS.includes(expression.operator) && !isKey(expression.left)) {
    throw new ExpressionError(`Expected a key before "${expression.operator}"`, expression.start)
  }
  for (const operand of operandsOf(expression)) checkAssignments(operand)
}

/** Parses a script. `place` names its owner in errors. */
export function parseScript(place: string, source: unknown): Script {
  if (typeof source !== 'string') throw new MurmuraError(`${place} must be a script's text, but got ${show(source)}.`)
  try {
    const statements = parser.parseStatements(source)
    if (statements.length === 0) throw new MurmuraError(`${place} is an empty script.`)
    for (const statement of statements) checkAssignments(statement)
    return { source, statements }
  } catch (error) {
    if (error instanceof ExpressionError) throw new MurmuraError(`${place}: ${error.message} of ${show(source)}.`)
    throw error
  }
}
