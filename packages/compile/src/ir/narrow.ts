// JavaScript's numbers are built as f64 nodes. These functions turn one into what its user needs, and where the result
// is the same, they build it again from 32-bit operations, which leaves the f64 nodes unused.
import type { Graph } from './graph.ts'
import { isConstant, type Node, type PureOp, Spread, type Type } from './nodes.ts'
import { fitsI32 } from './ranges.ts'

const WORD = 2 ** 32
const WRAPPING = ['add', 'sub', 'mul', 'neg']
const ORDERING: Readonly<Record<string, PureOp>> = { min: 'min', lesser: 'min', max: 'max', greater: 'max', abs: 'abs' }
/** Done in 64 bits on 32-bit numbers and then rounded, each of these gives what it gives in 32. */
const ROUNDS_ONCE = [...WRAPPING, ...Object.keys(ORDERING), 'div', 'sqrt', 'floor', 'ceil', 'trunc', 'nearest']

/** Any node as an f64. */
export function asF64(g: Graph, node: Node): Node {
  if (node.type === 'f64') return node
  return g.cast('convert', 'f64', node.type === 'bool' ? g.cast('convert', 'i32', node) : node)
}

/** An i32's bits as a number from 0 up. */
export function asUnsigned(g: Graph, node: Node): Node {
  return (node.range?.min ?? -1) >= 0 ? asF64(g, node) : g.cast('unsigned', 'f64', node)
}

/** `Math.fround` */
export function asF32(g: Graph, node: Node): Node {
  const { op, args } = node
  if (node.type === 'f32' || node === g.unused) return node
  if (op === 'convert' && node.type === 'f64') return asF32(g, args[0])
  if (node.type === 'i32' || node.spread <= Spread.invariant) return g.cast('convert', 'f32', node)
  return g.once(`f32 ${node.id}`, () => {
    if (op === 'select') return g.select(args[0], asF32(g, args[1]), asF32(g, args[2]))
    if (fitsI32(node.range)) return g.cast('convert', 'f32', asI32(g, node))
    if (!ROUNDS_ONCE.includes(op) || !args.every((each) => each.fitsF32)) return g.cast('convert', 'f32', node)
    return g.op(op as PureOp, ...args.map((each) => asF32(g, each)))
  })
}

function wrapFloat(g: Graph, node: Node): Node {
  const constant = (value: number): Node => g.constant(node.type, value)
  const whole = node.type === 'f32' ? node : g.op('trunc', node)
  const words = g.op('nearest', g.op('mul', whole, constant(1 / WORD)))
  const rest = g.op('sub', whole, g.op('mul', words, constant(WORD)))
  if (node.type === 'f64') return g.op('keep', g.op('eq', rest, rest), g.cast('lowBits', 'i32', rest))
  // 2³¹ is the one rest that does not fit, and comes out 1 short.
  return g.op('add', g.cast('lowBits', 'i32', rest), g.cast('convert', 'i32', g.op('eq', rest, constant(WORD / 2))))
}

/** `value | 0` */
export function asI32(g: Graph, node: Node): Node {
  const { op, args, range } = node
  if (node.type === 'i32') return node
  if (op === 'constant' || node === g.unused) return g.int(node.detail)
  if ((op === 'convert' || op === 'unsigned') && node.type === 'f64') return asI32(g, args[0])
  return g.once(`i32 ${node.id}`, () => {
    if (op === 'select') return g.select(args[0], asI32(g, args[1]), asI32(g, args[2]))
    const again = (as: PureOp): Node => g.op(as, ...args.map((each) => asI32(g, each)))
    if (range && WRAPPING.includes(op) && args.every((each) => each.range)) return again(op as PureOp)
    if (op in ORDERING && args.every((each) => fitsI32(each.range))) return again(ORDERING[op])
    if (range && Math.max(-range.min, range.max) < 2 ** 51) return g.cast('lowBits', 'i32', node)
    return wrapFloat(g, node.fitsF32 ? asF32(g, node) : node)
  })
}

/** Whether a number is neither zero nor NaN. */
export function asBool(g: Graph, node: Node): Node {
  const { op, args } = node
  if (node.type === 'bool') return node
  if (op === 'constant' || node === g.unused) return g.bool(Boolean(node.detail))
  if (op === 'unsigned' || (op === 'convert' && node.type !== 'f32')) return asBool(g, args[0])
  if (op === 'select') return g.once(`bool ${node.id}`, () => g.select(args[0], asBool(g, args[1]), asBool(g, args[2])))
  const zero = g.constant(node.type, 0)
  return node.range ? compare(g, 'ne', node, zero) : compare(g, 'lt', zero, g.op('abs', node))
}

/** A number as a type that holds it. */
export function as(g: Graph, type: Type, node: Node): Node {
  return { bool: asBool, i32: asI32, f32: asF32, f64: asF64 }[type](g, node)
}

/** Compares two numbers in the narrowest type that holds both. */
export function compare(g: Graph, op: PureOp, a: Node, b: Node): Node {
  const isInteger = ({ range }: Node): boolean => fitsI32(range && { ...range, minusZero: false })
  const type = isInteger(a) && isInteger(b) ? 'i32' : a.fitsF32 && b.fitsF32 ? 'f32' : 'f64'
  return g.op(op, as(g, type, a), as(g, type, b))
}

/** Whether a number is an index below `length`, and the index where it is. Elsewhere it is one that is safe to read. */
export function asIndex(g: Graph, node: Node, length: Node): { readonly isValid: Node; readonly index: Node } {
  const side = node.op === 'select' ? node.args.findIndex((each) => isConstant(each, Number.NaN)) : -1
  if (side > 0) {
    // The index of what may be undefined does not wait for that test, so the processor can fetch both at once.
    const { isValid, index } = asIndex(g, node.args[3 - side], length)
    return { isValid: g.and(isValid, side === 2 ? node.args[0] : g.not(node.args[0])), index }
  }
  const isSmall = fitsI32(node.range && { ...node.range, minusZero: false })
  const bits = isSmall ? asI32(g, node) : g.cast('lowBits', 'i32', node.fitsF32 ? asF32(g, node) : node)
  const back = node.fitsF32 ? g.op('eq', asF32(g, bits), asF32(g, node)) : g.op('eq', asF64(g, bits), node)
  const isWhole = isSmall ? g.yes : back
  const isValid = g.and(isWhole, g.op('below', bits, length))
  return { isValid, index: g.op('keep', isValid, bits) }
}
