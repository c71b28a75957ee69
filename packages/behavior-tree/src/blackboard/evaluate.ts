import { MurmuraError } from '@murmura/ecs-core/base'
import { type Expression, ExpressionError } from '@murmura/formats/expression'
import { asNumber, type Entry, isTrue, toNumber, type Value } from './value.ts'

/** A parsed and checked script. */
export interface Script {
  readonly source: string
  readonly statements: readonly Expression[]
}

/** Gives a script's value for one entity. */
export type Evaluate = (e: number) => Value

/** What the names in a script stand for. */
export interface Names {
  constant(name: string): Value | undefined
  entry(key: string): Entry
}

type Binary = Expression & { kind: 'binary' }

export const ASSIGNMENTS = [':=', '=', '+=', '-=', '*=', '/=']
const LITERALS: ReadonlyMap<string, number> = new Map(Object.entries({ true: 1, false: 0 }))
// The precision of a 32-bit float near 1.
const TOLERANCE = 1.1920928955078125e-7

function whole(value: Value): bigint {
  const number = toNumber(value)
  if (!Number.isInteger(number)) throw new MurmuraError(`a bitwise operator needs whole numbers, but got ${number}.`)
  return BigInt(number)
}

/** Whether an f32 field that is set to a fraction holds `stored`. */
function roundsTo(fraction: number, stored: number): boolean {
  return Math.fround(fraction) === stored && !Number.isInteger(stored)
}

/** Whether two values are the same text or the same number. */
export function equal(left: Value, right: Value): boolean {
  if (typeof left === 'string' && typeof right === 'string') return left === right
  if (left === right) return true
  const first = asNumber(left) ?? Number.NaN
  const second = asNumber(right) ?? Number.NaN
  return Math.abs(first - second) <= TOLERANCE || roundsTo(first, second) || roundsTo(second, first)
}

function less(left: Value, right: Value): boolean {
  return typeof left === 'string' && typeof right === 'string' ? left < right : toNumber(left) < toNumber(right)
}

const COMPARISONS: Record<string, (left: Value, right: Value) => boolean> = {
  '==': equal,
  '!=': (left, right) => !equal(left, right),
  '<': less,
  '>': (left, right) => less(right, left),
  '<=': (left, right) => less(left, right) || equal(left, right),
  '>=': (left, right) => less(right, left) || equal(left, right),
}

const BINARY: Record<string, (left: Value, right: Value) => Value> = {
  '+': (left, right) =>
    typeof left === 'string' && typeof right === 'string' ? left + right : toNumber(left) + toNumber(right),
  '-': (left, right) => toNumber(left) - toNumber(right),
  '*': (left, right) => toNumber(left) * toNumber(right),
  '/': (left, right) => toNumber(left) / toNumber(right),
  '..': (left, right) => `${left}${right}`,
  '&': (left, right) => Number(whole(left) & whole(right)),
  '|': (left, right) => Number(whole(left) | whole(right)),
  '^': (left, right) => Number(whole(left) ^ whole(right)),
}

const UNARY: Record<string, (operand: Value) => Value> = {
  '!': (operand) => +!isTrue(operand),
  '-': (operand) => -toNumber(operand),
  '~': (operand) => Number(~whole(operand)),
}

function assignment({ operator, left, right, start }: Binary, names: Names): Evaluate {
  if (left.kind !== 'name' || LITERALS.has(left.name))
    throw new ExpressionError(`Expected a key before "${operator}"`, start)
  const [key, value] = [left.name, compile(right, names)]
  if (names.constant(key) !== undefined)
    throw new MurmuraError(`"${key}" is a constant, so a script cannot assign to it.`)
  const entry = names.entry(key)
  const combine = BINARY[operator[0]]
  return (e) => {
    const assigned = value(e)
    if (operator !== ':=' && !entry.has(e)) {
      throw new MurmuraError(`"${operator}" needs the key "${key}" to have a value already. Create it with ":=".`)
    }
    entry.set(e, combine ? combine(entry.get(e), assigned) : assigned)
    return entry.get(e)
  }
}

function binary(expression: Binary, names: Names): Evaluate {
  const { operator } = expression
  const right = compile(expression.right, names)
  const left = compile(expression.left, names)
  if (operator === '&&') return (e) => +(isTrue(left(e)) && isTrue(right(e)))
  if (operator === '||') return (e) => +(isTrue(left(e)) || isTrue(right(e)))
  const combine = BINARY[operator]
  return (e) => combine(left(e), right(e))
}

function chain(expression: Expression & { kind: 'chain' }, names: Names): Evaluate {
  const [first, ...rest] = expression.operands.map((operand) => compile(operand, names))
  const tests = expression.operators.map((operator) => COMPARISONS[operator])
  return (e) => {
    let left = first(e)
    for (let link = 0; link < tests.length; link++) {
      const right = rest[link](e)
      if (!tests[link](left, right)) return 0
      left = right
    }
    return 1
  }
}

function compile(expression: Expression, names: Names): Evaluate {
  switch (expression.kind) {
    case 'number':
    case 'string':
      return () => expression.value
    case 'name':
    case 'call': {
      const constant = LITERALS.get(expression.name) ?? names.constant(expression.name)
      if (constant !== undefined) return () => constant
      const entry = names.entry(expression.name)
      return (e) => entry.get(e)
    }
    case 'unary': {
      const apply = UNARY[expression.operator]
      const operand = compile(expression.operand, names)
      return (e) => apply(operand(e))
    }
    case 'binary':
      return (ASSIGNMENTS.includes(expression.operator) ? assignment : binary)(expression, names)
    case 'chain':
      return chain(expression, names)
    case 'conditional': {
      const condition = compile(expression.condition, names)
      const whenTrue = compile(expression.whenTrue, names)
      const whenFalse = compile(expression.whenFalse, names)
      return (e) => (isTrue(condition(e)) ? whenTrue(e) : whenFalse(e))
    }
  }
}

/** Turns a script into a function that runs its statements and gives the value of the last. */
export function compileScript(script: Script, names: Names): Evaluate {
  return script.statements
    .map((statement) => compile(statement, names))
    .reduce((earlier, later) => (e) => {
      earlier(e)
      return later(e)
    })
}
