// The rule of precision: an operation is done in 32 bits if an operand is single and none is double. Otherwise it is
// done as JavaScript does it. The rule looks at values and not at syntax, so no rewriting by a minifier changes a result.
import type { Graph } from '../ir/graph.ts'
import { asF32, asF64, asI32, asUnsigned, compare } from '../ir/narrow.ts'
import type { Node, PureOp } from '../ir/nodes.ts'
import { between } from '../ir/ranges.ts'
import { exactly, type Scalar, wholeValue } from './values.ts'

/** An operation on nodes of one type. */
export type Operation = (...args: Node[]) => Node

interface Width {
  readonly isSingle: Node
  readonly isDouble: Node
  /** The operands as f64 nodes, right in the lanes that are not single. */
  readonly exact: Node[]
}

function widthOf(g: Graph, args: readonly Scalar[]): Width {
  const isDouble = args.reduce((any, each) => g.or(any, each.isDouble), g.no)
  const anySingle = args.reduce((any, each) => g.or(any, each.isSingle), g.no)
  const isSingle = g.and(anySingle, g.not(isDouble))
  const exact = isSingle === g.yes ? [] : args.map((each) => (isDouble === g.no ? each.exact : wholeValue(g, each)))
  return { isSingle, isDouble, exact }
}

/** Applies an operation by the rule. `in32` takes and gives f32 nodes. */
export function apply(g: Graph, args: readonly Scalar[], in64: Operation, in32: Operation = in64): Scalar {
  const { isSingle, isDouble, exact } = widthOf(g, args)
  const result = exactly(g, isSingle === g.yes ? g.unused : in64(...exact), { isSingle, isDouble })
  if (isSingle === g.no) return result
  return { ...result, single: g.select(isSingle, in32(...args.map(({ single }) => single)), result.single) }
}

export function calculate(g: Graph, op: PureOp, ...args: Scalar[]): Scalar {
  return apply(g, args, (...nodes) => g.op(op, ...nodes))
}

/** Compares by the rule. */
export function test(g: Graph, op: PureOp, a: Scalar, b: Scalar): Node {
  const { isSingle, exact } = widthOf(g, [a, b])
  const in64 = isSingle === g.yes ? g.unused : compare(g, op, exact[0], exact[1])
  return isSingle === g.no ? in64 : g.select(isSingle, g.op(op, a.single, b.single), in64)
}

/** Applies an operation that gives a whole number. That is exact, and so no longer single. */
export function toWhole(g: Graph, value: Scalar, operation: Operation): Scalar {
  const node = wholeValue(g, value)
  const result = node.fitsF32 && node.range === undefined ? operation(asF32(g, node)) : operation(node)
  return exactly(g, result, { isDouble: value.isDouble })
}

/** `Math.round`, which takes halves upward. */
export function round(g: Graph, node: Node): Node {
  if (node.range !== undefined) return node
  const up = g.op('ceil', node)
  const isBelowHalf = g.op('lt', node, g.op('sub', up, g.constant(node.type, 0.5)))
  return g.op('sub', up, g.op('keep', isBelowHalf, g.constant(node.type, 1)))
}

export function sign(g: Graph, node: Node): Node {
  const [zero, one, minusOne] = [0, 1, -1].map((value) => g.constant(node.type, value))
  return g.select(
    compare(g, 'lt', asF64(g, zero), asF64(g, node)),
    one,
    g.select(g.op('lt', node, zero), minusOne, node),
  )
}

export function bitsOf(g: Graph, value: Scalar): Node {
  return asI32(g, wholeValue(g, value))
}

/** An operation on 32-bit integers. */
export function bitwise(g: Graph, op: PureOp, ...args: Scalar[]): Scalar {
  const result = g.op(op, ...args.map((each) => bitsOf(g, each)))
  return exactly(g, op === 'shrUnsigned' ? asUnsigned(g, result) : result)
}

export function copySign(g: Graph, size: Node, signed: Node): Node {
  const signBit = g.constant(size.type, -0)
  return g.op('or', g.op('andNot', size, signBit), g.op('and', signed, signBit))
}

/** `a % b` of two f64 nodes, if both are known to be whole and `b` not to be 0. */
export function wholeRemainder(g: Graph, a: Node, b: Node): Node | undefined {
  if (a.range === undefined || b.range === undefined || (b.range.min <= 0 && b.range.max >= 0)) return undefined
  const limit = Math.max(-b.range.min, b.range.max) - 1
  const isSigned = a.range.min < 0 || a.range.minusZero
  if (!isSigned && b.op === 'constant' && limit < 2 ** 32 && (limit & (limit + 1)) === 0) {
    return asUnsigned(g, g.op('and', asI32(g, a), g.int(limit)))
  }
  // The quotient of two safe integers never rounds up to a whole number.
  const rest = g.op('sub', a, g.op('mul', g.op('trunc', g.op('div', a, b)), b))
  if (rest.op === 'constant') return g.constant('f64', a.detail % b.detail)
  const result = copySign(g, rest, a)
  result.range = between(isSigned ? -limit : 0, limit, isSigned)
  result.fitsF32 = limit <= 2 ** 24
  return result
}
