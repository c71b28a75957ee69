// Constant folding and algebra. Every rule gives the same bits as the operation that it replaces.
import { isConstant, type Node, type PureOp, type Type } from './nodes.ts'

/** What the rules build with. */
export interface Builder {
  readonly yes: Node
  readonly no: Node
  readonly unused: Node
  constant(type: Type, value: number): Node
  bool(value: boolean): Node
  op(op: PureOp, ...args: Node[]): Node
  and(a: Node, b: Node): Node
  or(a: Node, b: Node): Node
  not(a: Node): Node
  select(mask: Node, a: Node, b: Node): Node
}

type Fold = (a: number, b: number) => number | boolean

/** Rounds halves to the even side, as WebAssembly does. */
export function nearest(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value)
}

const FOLDS: Readonly<Partial<Record<PureOp, Fold>>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  neg: (a) => -a,
  fmod: (a, b) => a % b,
  abs: Math.abs,
  sqrt: Math.sqrt,
  min: Math.min,
  max: Math.max,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  nearest,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  below: (a, b) => a >>> 0 < b >>> 0,
  convert: (a) => a,
  unsigned: (a) => a >>> 0,
}

const INTEGER_FOLDS: Readonly<Partial<Record<PureOp, Fold>>> = {
  mul: Math.imul,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  not: (a) => ~a,
  shl: (a, b) => a << b,
  shr: (a, b) => a >> b,
  shrUnsigned: (a, b) => a >>> b,
  lowBits: (a) => a,
}

const isNegation = (a: Node, b: Node): boolean =>
  (a.op === 'not' && a.args[0] === b) || (b.op === 'not' && b.args[0] === a)

/** Whether a mask is a conjunction with a term that passes the test. */
function hasTerm(mask: Node, test: (term: Node) => boolean, depth = 6): boolean {
  return test(mask) || (mask.op === 'and' && depth > 0 && mask.args.some((each) => hasTerm(each, test, depth - 1)))
}

function logic(g: Builder, op: PureOp, [a, b]: readonly Node[]): Node | undefined {
  if (op === 'not') return a.op === 'constant' ? g.bool(a.detail === 0) : a.op === 'not' ? a.args[0] : undefined
  for (const [x, y] of [
    [a, b],
    [b, a],
  ]) {
    if (op === 'and' && (x === g.no || hasTerm(x, (term) => isNegation(term, y)))) return g.no
    if (op === 'and' && (y === g.yes || hasTerm(x, (term) => term === y))) return x
    if (op === 'or' && (x === g.yes || isNegation(x, y))) return g.yes
    if (op === 'or' && (y === g.no || hasTerm(y, (term) => term === x))) return x
    if (op === 'xor' && x.op === 'constant') return x === g.yes ? g.not(y) : y
  }
  return op === 'xor' && a === b ? g.no : undefined
}

/** A selection takes three instructions on most processors, and a mask one. The f64 nodes are left for narrow.ts to read. */
function masked(g: Builder, mask: Node, a: Node, b: Node): Node | undefined {
  if (isConstant(b, 0)) return g.op('keep', mask, a)
  // Subtracting 0 leaves even -0 as it is.
  const changes = a.args[0] === b && (a.op === 'sub' || (a.op === 'add' && a.type === 'i32'))
  return changes ? g.op(a.op as PureOp, b, g.op('keep', mask, a.args[1])) : undefined
}

function select(g: Builder, [mask, a, b]: readonly Node[]): Node | undefined {
  if (a === b || b === g.unused || (mask === g.yes && a !== g.unused)) return a
  if (a === g.unused || mask === g.no) return b
  if (mask.op === 'not') return g.select(mask.args[0], b, a)
  if (a.op === 'select' && a.args[2] === b) return g.select(g.and(mask, a.args[0]), a.args[1], b)
  if (a.op === 'select' && a.args[1] === b) return g.select(g.and(mask, g.not(a.args[0])), a.args[2], b)
  if (mask.op === 'ne' && mask.args[0].type === 'i32') return g.select(g.op('eq', ...mask.args), b, a)
  if (a.type === 'f64') return undefined
  if (a.type !== 'bool') return masked(g, mask, a, b)
  if (a.op === 'constant') return a === g.yes ? g.or(mask, b) : g.and(g.not(mask), b)
  if (b.op === 'constant') return b === g.yes ? g.or(g.not(mask), a) : g.and(mask, a)
  if (a.op === 'or' && a.args.includes(b)) return g.or(g.and(mask, a.args[1 - a.args.indexOf(b)]), b)
  return undefined
}

function arithmetic(g: Builder, op: PureOp, type: Type, [a, b]: readonly Node[]): Node | undefined {
  switch (op) {
    case 'mul':
      return isConstant(a, 1) ? b : isConstant(b, 1) ? a : undefined
    case 'sub':
      return isConstant(b, 0) ? a : undefined
    case 'add':
    case 'or':
    case 'xor':
    case 'shl':
    case 'shr':
    case 'shrUnsigned':
      return type === 'i32' && isConstant(b, 0) ? a : undefined
    case 'floor':
    case 'ceil':
    case 'trunc':
    case 'nearest':
      return a.range === undefined ? undefined : a
    case 'min':
    case 'max': {
      // Only NaN as the second argument, and zeros of both signs, need the slow instruction.
      const [free, bound] = a.op === 'constant' ? [b, a] : [a, b]
      if (type === 'i32' || bound.op !== 'constant' || Number.isNaN(bound.detail)) return undefined
      if (bound.detail !== 0) return g.op(op === 'min' ? 'lesser' : 'greater', free, bound)
      return op === 'max' && type === 'f32' && isConstant(bound, 0)
        ? g.op('add', g.op('greater', free, bound), bound)
        : undefined
    }
    case 'ne':
      return a.op === 'convert' && a.args[0].type === 'bool' && isConstant(b, 0) ? a.args[0] : undefined
    default:
      return undefined
  }
}

/** A simpler node with the same value, if there is one. */
export function simplify(g: Builder, op: PureOp, type: Type, args: readonly Node[]): Node | undefined {
  if (op === 'select') return select(g, args)
  if (op === 'keep') return args[0] === g.yes ? args[1] : args[0] === g.no ? g.constant(type, 0) : undefined
  if (type === 'bool' && args[0].type === 'bool') return logic(g, op, args)
  const fold = (type === 'i32' && INTEGER_FOLDS[op]) || FOLDS[op]
  if (fold === undefined || args.some((each) => each.op !== 'constant')) return arithmetic(g, op, type, args)
  return g.constant(type, Number(fold(args[0].detail, (args[1] ?? args[0]).detail)))
}
