// The only names from outside a function that it can see.
import { suggest } from '@murmura/ecs-core/base'
import type { Graph } from '../ir/graph.ts'
import { asF32, compare } from '../ir/narrow.ts'
import type { Node, PureOp } from '../ir/nodes.ts'
import { apply, bitwise, calculate, round, sign, toWhole } from './arithmetic.ts'
import type { Flow } from './flow.ts'
import { SCALAR_MATH } from './math.ts'
import { numbersOf } from './operands.ts'
import {
  booleanOf,
  exactly,
  numberOf,
  type Scalar,
  thing,
  truthy,
  undefinedOf,
  type Value,
  wholeValue,
} from './values.ts'

/** How many numbers a function takes, if that is fixed, and what it does. */
type Builtin = readonly [count: number | undefined, compile: (g: Graph, ...args: Scalar[]) => Scalar]
type Builtins = Readonly<Record<string, Builtin>>

const rounding = (op: PureOp): Builtin => [1, (g, value) => toWhole(g, value, (node) => g.op(op, node))]

const extreme = (op: PureOp, empty: number): Builtin => [
  undefined,
  (g, ...args) =>
    args.length === 0 ? numberOf(g, empty) : apply(g, args, (...nodes) => nodes.reduce((a, b) => g.op(op, a, b))),
]

const MATH: Builtins = {
  abs: [1, (g, value) => calculate(g, 'abs', value)],
  sqrt: [1, (g, value) => calculate(g, 'sqrt', value)],
  min: extreme('min', Infinity),
  max: extreme('max', -Infinity),
  floor: rounding('floor'),
  ceil: rounding('ceil'),
  trunc: rounding('trunc'),
  round: [1, (g, value) => toWhole(g, value, (node) => round(g, node))],
  sign: [1, (g, value) => toWhole(g, value, (node) => sign(g, node))],
  imul: [2, (g, a, b) => bitwise(g, 'mul', a, b)],
  fround: [
    1,
    (g, value) =>
      apply(
        g,
        [value],
        (node) => exactly(g, asF32(g, node)).exact,
        (node) => node,
      ),
  ],
}

const predicate = (holds: (g: Graph, node: Node) => Node): Builtin => [
  1,
  (g, value) => booleanOf(g, g.and(holds(g, wholeValue(g, value)), g.not(g.or(value.isBoolean, value.isUndefined)))),
]

const finite = (g: Graph, node: Node): Node => compare(g, 'lt', g.op('abs', node), g.constant('f64', Infinity))

const NUMBER: Builtins = {
  isNaN: predicate((g, node) => compare(g, 'ne', node, node)),
  isFinite: predicate(finite),
  isInteger: predicate((g, node) => g.and(finite(g, node), compare(g, 'eq', g.op('trunc', node), node))),
}

function fixFor(object: string, name: string, known: Builtins): string {
  if (object === 'Math' && name === 'random') return 'Use random() from the scope, which replays.'
  if (object !== 'Math' || !Object.hasOwn(Math, name)) return suggest(name, Object.keys(known))
  if (!Object.hasOwn(SCALAR_MATH, name)) {
    return `Build it from the scope's math (${Object.keys(SCALAR_MATH).join(', ')}) and Math's ${Object.keys(known).join(', ')}.`
  }
  return `Use math.${name}, which gives the same bits in every engine. Take math from the scope: (stores, { math }) => …`
}

function namespace(flow: Flow, label: string, real: object, builtins: Builtins): Value {
  const { g } = flow
  return thing(label, {
    get(name) {
      const constant: unknown = Reflect.get(real, name)
      if (typeof constant === 'number') return numberOf(g, constant)
      if (!Object.hasOwn(builtins, name))
        flow.refuse(`${label}.${name} cannot be compiled.`, fixFor(label, name, builtins))
      const [count, compile] = builtins[name]
      return thing(`${label}.${name}`, {
        call: (args) => compile(g, ...numbersOf(flow, `${label}.${name}`, args, count)),
      })
    },
    call: real === Number ? (args) => toNumber(flow, label, args) : undefined,
  })
}

function toNumber(flow: Flow, name: string, args: readonly Value[]): Scalar {
  return apply(flow.g, numbersOf(flow, name, args, 1), (node) => node)
}

/** What a global name stands for, if it may be used. */
export function globalOf(flow: Flow, name: string): Value | undefined {
  const { g } = flow
  switch (name) {
    case 'Math':
      return namespace(flow, name, Math, MATH)
    case 'Number':
      return namespace(flow, name, Number, NUMBER)
    case 'Boolean':
      return thing(name, { call: ([value = undefinedOf(g)]) => booleanOf(g, truthy(g, value)) })
    case 'isNaN':
    case 'isFinite':
      return thing(name, { call: (args) => NUMBER[name][1](g, toNumber(flow, name, args)) })
    case 'Infinity':
    case 'NaN':
      return numberOf(g, Number(name))
    case 'undefined':
      return undefinedOf(g)
    default:
      return undefined
  }
}
