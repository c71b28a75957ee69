import type { Node, PureOp } from '../ir/nodes.ts'
import { apply, bitsOf, bitwise, calculate, test } from './arithmetic.ts'
import type { Flow } from './flow.ts'
import type { Maths } from './math.ts'
import { asNumber, describe } from './operands.ts'
import { booleanOf, exactly, missing, type Thing, thing, truthy, undefinedOf, type Value } from './values.ts'

/** Minifiers write `x == null`. */
export const NULL: Thing = /* @__PURE__ */ thing('null')

const ARITHMETIC: Readonly<Record<string, PureOp | undefined>> = { '+': 'add', '-': 'sub', '*': 'mul', '/': 'div' }
const BITWISE: Readonly<Record<string, PureOp | undefined>> = {
  '&': 'and',
  '|': 'or',
  '^': 'xor',
  '<<': 'shl',
  '>>': 'shr',
  '>>>': 'shrUnsigned',
}

function equal(flow: Flow, a: Value, b: Value, isStrict: boolean): Node {
  const { g } = flow
  if (a.sort === 'either') return g.select(a.test, equal(flow, a.yes, b, isStrict), equal(flow, a.no, b, isStrict))
  if (b.sort === 'either') return equal(flow, b, a, isStrict)
  const isNothing = (value: Value): boolean => missing(g, value) === g.yes || (value === NULL && !isStrict)
  if (isNothing(a)) return isNothing(b) ? g.yes : missing(g, b)
  if (isNothing(b)) return missing(g, a)
  if (a === NULL || b === NULL) return g.bool(a === b)
  const refuse = (fix: string): never => flow.refuse(`${describe(flow, a)} is compared with ${describe(flow, b)}.`, fix)
  if (a.sort === 'thing' || b.sort === 'thing' || a.rows || b.rows) {
    return refuse('Compare numbers, such as the "entity" of two neighbours. For "none", use undefined.')
  }
  const namesDiffer = g.op('xor', a.isName, b.isName)
  if (namesDiffer === g.yes) refuse("A oneOf field holds names, as in mode === 'idle'.")
  const differ = isStrict ? g.or(namesDiffer, g.op('xor', a.isBoolean, b.isBoolean)) : namesDiffer
  return g.or(g.and(test(g, 'eq', a, b), g.not(differ)), g.and(a.isUndefined, b.isUndefined))
}

export function binary(flow: Flow, maths: Maths, operator: string, left: Value, right: Value): Value {
  const { g } = flow
  if (/^[=!]==?$/.test(operator)) {
    const isEqual = equal(flow, left, right, operator.length === 3)
    return booleanOf(g, operator[0] === '=' ? isEqual : g.not(isEqual))
  }
  const [a, b] = [asNumber(flow, left), asNumber(flow, right)]
  const arithmetic = ARITHMETIC[operator]
  if (arithmetic) return calculate(g, arithmetic, a, b)
  const onBits = BITWISE[operator]
  if (onBits) return bitwise(g, onBits, a, b)
  switch (operator) {
    case '%':
      return maths.remainder(a, b)
    case '**':
      return maths.apply('pow', [a, b])
    case '<':
    case '<=':
      return booleanOf(g, test(g, operator === '<' ? 'lt' : 'le', a, b))
    case '>':
    case '>=':
      return booleanOf(g, test(g, operator === '>' ? 'lt' : 'le', b, a))
    default:
      return flow.refuse(`"${operator}" cannot be compiled.`, 'It is for objects, and a compiled function has none.')
  }
}

export function unary(flow: Flow, operator: string, value: Value): Value {
  const { g } = flow
  switch (operator) {
    case '!':
      return booleanOf(g, g.not(truthy(g, value)))
    case '-':
      return calculate(g, 'neg', asNumber(flow, value))
    case '+':
      return apply(g, [asNumber(flow, value)], (node) => node)
    case '~':
      return exactly(g, g.op('not', bitsOf(g, asNumber(flow, value))))
    case 'void':
      return undefinedOf(g)
    default:
      return flow.refuse(`"${operator}" cannot be compiled.`, 'To test for a missing value, compare it with undefined.')
  }
}
