import { MurmuraError, math } from '@murmura/ecs-core'
import { show, suggest, within } from '@murmura/ecs-core/base'
import { createParser, type Expression } from '@murmura/formats/expression'
import { nodeType } from '../authoring/node-type.ts'
import { socket } from '../authoring/sockets.ts'
import { textSetting } from './settings.ts'

type Formula = (a: number, b: number) => number

const { sin, cos, tan, asin, acos, atan, exp, log, atan2, pow } = math
const { abs, sqrt, floor, ceil, round, sign, min, max } = Math
const UNARY = new Map(
  Object.entries({ sin, cos, tan, asin, acos, atan, exp, log, abs, sqrt, floor, ceil, round, sign }),
)
const BINARY = new Map<string, Formula>(Object.entries({ atan2, pow, min, max }))
const NAMES = new Map<string, Formula>([
  ['a', (a) => a],
  ['b', (_, b) => b],
  ['pi', () => Math.PI],
  ['e', () => Math.E],
])
const OPERATORS: Readonly<Record<string, Formula>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a - b * Math.floor(a / b),
}

const parser = createParser({
  name: /[A-Za-z_]\w*/,
  number: /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?/,
  prefix: ['-', '+'],
  infix: [{ operators: ['+', '-'] }, { operators: ['*', '/', '%'] }],
  functions: [...UNARY.keys(), ...BINARY.keys()],
})

function combine(operation: Formula, operands: readonly Expression[]): Formula {
  const [left, right] = operands.map(compile)
  return (a, b) => operation(left(a, b), right(a, b))
}

function compile(syntax: Expression): Formula {
  if (syntax.kind === 'number') return () => syntax.value
  if (syntax.kind === 'binary') return combine(OPERATORS[syntax.operator], [syntax.left, syntax.right])
  if (syntax.kind === 'unary') {
    const operand = compile(syntax.operand)
    return syntax.operator === '-' ? (a, b) => -operand(a, b) : operand
  }
  if (syntax.kind === 'call') {
    const [unary, binary] = [UNARY.get(syntax.name), BINARY.get(syntax.name)]
    if (binary && syntax.arguments.length === 2) return combine(binary, syntax.arguments)
    if (!unary || syntax.arguments.length !== 1)
      throw new MurmuraError(`${syntax.name} takes ${unary ? 'one argument' : 'two arguments'}.`)
    const operand = compile(syntax.arguments[0])
    return (a, b) => unary(operand(a, b))
  }
  const name = syntax.kind === 'name' ? syntax.name : syntax.kind
  const known = NAMES.get(name)
  if (known === undefined) throw new MurmuraError(`there is no name ${show(name)}. ${suggest(name, NAMES.keys())}`)
  return known
}

/** Works out a formula of `a` and `b`, such as `sin(a * pi) / b`. */
export const formula = nodeType('formula', {
  kind: 'parameter',
  inputs: { a: socket('number', 0), b: socket('number', 0) },
  settings: { formula: textSetting },
  outputs: { out: 'number' },
  refine(_, { formula }): undefined {
    within(`in the formula ${show(formula)}`, () => compile(parser.parse(formula)))
  },
  setup({ inputs: { a, b }, settings, outputs: { out } }) {
    const evaluate = compile(parser.parse(settings.formula))
    return (lane) => out.set(lane, evaluate(a.at(lane), b.at(lane)))
  },
})
