// Range analysis. It finds the numbers that can be worked in 32 bits with the result that 64 would give.
import type { Element, Node, Range } from './nodes.ts'

export function between(min: number, max: number, minusZero = false): Range | undefined {
  return Math.max(-min, max) <= Number.MAX_SAFE_INTEGER ? { min, max, minusZero } : undefined
}

export const ELEMENT_RANGES: Readonly<Partial<Record<Element, Range>>> = {
  i8: { min: -128, max: 127, minusZero: false },
  u8: { min: 0, max: 255, minusZero: false },
  i16: { min: -32_768, max: 32_767, minusZero: false },
  u16: { min: 0, max: 65_535, minusZero: false },
  i32: { min: -2_147_483_648, max: 2_147_483_647, minusZero: false },
  u32: { min: 0, max: 4_294_967_295, minusZero: false },
}

export function union(a: Range | undefined, b: Range | undefined): Range | undefined {
  return a && b && between(Math.min(a.min, b.min), Math.max(a.max, b.max), a.minusZero || b.minusZero)
}

export function contains(outer: Range | undefined, inner: Range | undefined): boolean {
  if (outer === undefined || inner === undefined) return outer === undefined
  return outer.min <= inner.min && inner.max <= outer.max && (outer.minusZero || !inner.minusZero)
}

/** Whether an i32 holds every value of a range. */
export function fitsI32(range: Range | undefined): boolean {
  return contains(ELEMENT_RANGES.i32, range)
}

const hasZero = ({ min, max }: Range): boolean => min <= 0 && max >= 0

function product(a: Range, b: Range): Range | undefined {
  const corners = [a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max]
  const minusZero = a.minusZero || b.minusZero || (hasZero(a) && b.min < 0) || (hasZero(b) && a.min < 0)
  return between(Math.min(...corners), Math.max(...corners), minusZero)
}

function roundedQuotient({ op, args: [dividend, divisor] }: Node): Range | undefined {
  const range = op === 'div' && (divisor.range?.min ?? 0) >= 1 ? dividend.range : undefined
  return range && between(Math.min(range.min, 0), Math.max(range.max, 0), range.minusZero || range.min < 0)
}

function ofBits({ op, args: [left, right] }: Node): Range | undefined {
  const [a, b] = [left.range as Range, right.range as Range]
  const shift = right.op === 'constant' ? right.detail & 31 : undefined
  if (op === 'and') return a.min < 0 && b.min < 0 ? undefined : between(0, Math.min(...[a, b].map(ceiling)))
  if (op === 'shr') return shift === undefined ? union(a, between(0, 0)) : between(a.min >> shift, a.max >> shift)
  if (op === 'shrUnsigned') return between(0, ceiling(a) >>> (shift ?? 0))
  if (op === 'shl') return shift === undefined ? undefined : between(a.min * 2 ** shift, a.max * 2 ** shift)
  return a.min < 0 || b.min < 0 ? undefined : between(0, 2 ** (32 - Math.clz32(a.max | b.max)) - 1)
}

const ceiling = ({ min, max }: Range): number => (min < 0 ? 4_294_967_295 : max)

/** The range of a result before it is wrapped or rounded to its type. */
function unbounded(node: Node): Range | undefined {
  const { op, args, detail } = node
  const [a, b, c] = args.map(({ range }) => range)
  switch (op) {
    case 'constant':
      return Number.isInteger(detail) ? between(detail, detail, Object.is(detail, -0)) : undefined
    case 'own':
    case 'gather':
    case 'load':
      return node.buffer && ELEMENT_RANGES[node.buffer.element]
    case 'convert':
      return args[0].type === 'bool' ? between(0, 1) : a
    case 'unsigned':
      return ELEMENT_RANGES.u32
    case 'lowBits':
      return a
    case 'select':
      return union(b, c)
    case 'keep':
      return union(b, between(0, 0))
    case 'add':
      return a && b && between(a.min + b.min, a.max + b.max, a.minusZero && b.minusZero)
    case 'sub':
      return a && b && between(a.min - b.max, a.max - b.min, a.minusZero)
    case 'mul':
      return a && b && product(a, b)
    case 'neg':
      return a && between(-a.max, -a.min, hasZero(a))
    case 'abs':
      return a && between(Math.max(a.min, -a.max, 0), Math.max(-a.min, a.max))
    case 'min':
    case 'lesser':
      return a && b && between(Math.min(a.min, b.min), Math.min(a.max, b.max), a.minusZero || b.minusZero)
    case 'max':
    case 'greater':
      return a && b && between(Math.max(a.min, b.min), Math.max(a.max, b.max), a.minusZero || b.minusZero)
    case 'floor':
    case 'ceil':
    case 'trunc':
      return roundedQuotient(args[0])
    case 'and':
    case 'or':
    case 'xor':
    case 'shl':
    case 'shr':
    case 'shrUnsigned':
      return node.type === 'i32' ? ofBits(node) : undefined
    default:
      return undefined
  }
}

const isSmall = (range: Range | undefined): boolean => range !== undefined && Math.max(-range.min, range.max) <= 2 ** 24

export function rangeOf(node: Node): Range | undefined {
  if (node.type === 'bool') return undefined
  const range = unbounded(node)
  if (node.type === 'f64') return range
  if (node.type === 'f32') return isSmall(range) ? range : undefined
  const wrapped = range && between(range.min, range.max)
  return fitsI32(wrapped) ? wrapped : ELEMENT_RANGES.i32
}

/** Operations that need no more digits than their arguments have. */
const KEEP_DIGITS = ['neg', 'abs', 'min', 'max', 'lesser', 'greater', 'floor', 'ceil', 'trunc', 'nearest']

export function fitsF32({ op, type, args, detail, range }: Node): boolean {
  if (type === 'f32' || type === 'bool' || isSmall(range)) return true
  if (op === 'constant') return Object.is(Math.fround(detail), detail)
  return (op === 'convert' || op === 'select' || KEEP_DIGITS.includes(op)) && args.every((each) => each.fitsF32)
}
