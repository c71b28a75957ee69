import { MurmuraError, show } from '@murmura/ecs-core/base'
import { createParser, ExpressionError } from '@murmura/formats/expression'
import { ASSIGNMENTS, compileScript, type Script } from './evaluate.ts'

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

/** Parses a script. `place` names its owner in errors. */
export function parseScript(place: string, source: unknown): Script {
  if (typeof source !== 'string') throw new MurmuraError(`${place} must be a script's text, but got ${show(source)}.`)
  try {
    const statements = parser.parseStatements(source)
    if (statements.length === 0) throw new MurmuraError(`${place} is an empty script.`)
    // Compiling finds what the grammar cannot, such as an assignment to a number.
    compileScript({ source, statements }, { constant: () => undefined, entry: () => undefined as never })
    return { source, statements }
  } catch (error) {
    if (error instanceof ExpressionError) throw new MurmuraError(`${place}: ${error.message} of ${show(source)}.`)
    throw error
  }
}
