import type { AnyComponent } from '@murmura/ecs-core'
import { checkString, MurmuraError, show, suggest } from '@murmura/ecs-core/base'
import { createParser, type Expression, ExpressionError } from '@murmura/formats/expression'
import type { SetScope } from '../brick.ts'
import { type Located, locate, typeOfField, type Value, type ValueType } from '../operations/property-access.ts'
import { isGameProperty } from '../properties.ts'

/** An expression whose names are resolved and whose types agree. */
export type Typed = { readonly type: ValueType } & (
  | { readonly kind: 'constant'; readonly value: Value }
  | { readonly kind: 'sensor'; readonly index: number }
  | { readonly kind: 'property'; readonly located: Located }
  | { readonly kind: 'operation'; readonly operator: string; readonly operands: readonly Typed[] }
)

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=']
const RESERVED = ['SUM', 'WHOMADE']
const FALSY: Readonly<Record<ValueType, Value>> = { boolean: false, integer: 0, float: 0, string: '' }

const parser = createParser({
  name: /[A-Za-z][A-Za-z0-9_.]*/,
  number: /(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/,
  quotes: '"',
  escapes: { n: '\n' },
  prefix: ['-', '+', 'NOT'],
  infix: [['OR'], ['AND'], COMPARISONS, ['+', '-'], ['*', '/', '%']].map((operators) => ({ operators })),
  keywords: ['AND', 'OR', 'NOT', 'IF', 'TRUE', 'FALSE', ...RESERVED],
  functions: ['IF'],
  aliases: { '&&': 'AND', '||': 'OR', '!': 'NOT' },
  discouraged: { '=': '==', '&': 'AND', '|': 'OR' },
  closesAtEnd: true,
})

const isNumber = (type: ValueType): boolean => type === 'integer' || type === 'float'

/** The type that two values can share, if there is one. */
function common(left: ValueType, right: ValueType): ValueType | undefined {
  return left === right ? left : isNumber(left) && isNumber(right) ? 'float' : undefined
}

function resultOf(operator: string, [first, second, third]: readonly ValueType[]): ValueType | undefined {
  if (operator === 'IF') return first === 'boolean' ? common(second, third) : undefined
  if (operator === 'NOT') return first === 'string' ? undefined : 'boolean'
  if (second === undefined) return isNumber(first) ? first : undefined
  if (operator === '+' && (first === 'string' || second === 'string')) return 'string'
  const shared = common(first, second)
  if (shared === undefined) return undefined
  if (operator === 'AND' || operator === 'OR') return shared === 'boolean' ? shared : undefined
  if (!COMPARISONS.includes(operator)) return isNumber(shared) ? shared : undefined
  return shared !== 'boolean' || operator === '==' || operator === '!=' ? 'boolean' : undefined
}

function addressesOf(component: AnyComponent): Located[] {
  if (isGameProperty(component)) return [locate(component.name, component)]
  const all = Object.keys(component.fields).map((field) => ({ component, field }))
  return all.filter((address) => typeOfField(address) !== undefined).map((address) => locate(component.name, address))
}

function resolve(name: string, offset: number, sensors: readonly string[], known: readonly Located[]): Typed {
  if (name === 'TRUE' || name === 'FALSE') return { kind: 'constant', type: 'boolean', value: name === 'TRUE' }
  if (RESERVED.includes(name)) throw new ExpressionError(`${name} is a reserved word`, offset)
  if (sensors.includes(name)) return { kind: 'sensor', type: 'boolean', index: sensors.indexOf(name) }
  const located = known.find((each) => each.name === name)
  if (located !== undefined) return { kind: 'property', type: located.type, located }
  const hint = suggest(name, [...sensors, ...known.map((each) => each.name)])
  throw new ExpressionError(`"${name}" is neither a linked sensor nor among the set's "properties" (${hint})`, offset)
}

function typed(node: Expression, sensors: readonly string[], known: readonly Located[]): Typed {
  const operation = (operator: string, given: readonly Expression[]): Typed => {
    const operands = given.map((operand) => typed(operand, sensors, known))
    if (operator === 'IF' && operands.length === 2)
      operands.push({ kind: 'constant', type: operands[1].type, value: FALSY[operands[1].type] })
    if (operator === 'IF' && operands.length !== 3)
      throw new ExpressionError('IF takes two or three values', node.start)
    const types = operands.map(({ type }) => type)
    const type = resultOf(operator, types)
    if (type !== undefined) return { kind: 'operation', type, operator, operands }
    throw new ExpressionError(`${operator} cannot take ${types.join(' and ')}`, node.start)
  }
  switch (node.kind) {
    case 'number':
      return { kind: 'constant', type: node.integer ? 'integer' : 'float', value: node.value }
    case 'string':
      return { kind: 'constant', type: 'string', value: node.value }
    case 'name':
      return resolve(node.name, node.start, sensors, known)
    case 'call':
      return operation(node.name, node.arguments)
    case 'unary':
      return operation(node.operator, [node.operand])
    case 'binary':
      return operation(node.operator, [node.left, node.right])
    default:
      throw new ExpressionError('Unexpected syntax', node.start)
  }
}

/** Parses and type-checks an expression against a set's properties and some sensors' names. Empty text is false. */
export function checkExpression(
  { place, properties }: SetScope,
  source: string,
  sensors: readonly string[] = [],
  warn?: (text: string) => void,
): Typed {
  checkString(`${place}: the expression`, source)
  if (source.trim() === '') return { kind: 'constant', type: 'boolean', value: false }
  try {
    const tree = parser.parse(source, (fault) => warn?.(`murmura: ${place}: ${fault.message} in ${show(source)}.`))
    return typed(tree, sensors, properties.flatMap(addressesOf))
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error
    throw new MurmuraError(`${place}: ${error.message} of ${show(source)}.`)
  }
}
