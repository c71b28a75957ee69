// What is assumed of a value that a loop carries from turn to turn.
import { MAX_TURNS, type Node, type Range, Spread, type Type } from '../ir/nodes.ts'
import { between, contains, ELEMENT_RANGES, fitsI32, union } from '../ir/ranges.ts'

export interface Carry {
  readonly spread: number
  readonly range: Range | undefined
  readonly fitsF32: boolean
  /** How often the range has grown. */
  readonly growths: number
}

const TRUTHS: Range = { min: 0, max: 1, minusZero: false }
const PATIENCE = 2

/** The narrowest type that holds an f64 of which this is assumed. */
export function typeOf({ range, fitsF32 }: Carry): Type {
  return contains(TRUTHS, range) ? 'bool' : fitsI32(range) ? 'i32' : fitsF32 ? 'f32' : 'f64'
}

/** How much `next` can differ from `present`, if it is made from it by adding whole numbers. */
function stepOf(next: Node, present: Node, depth = 12): Range | undefined {
  if (next === present) return between(0, 0)
  if (depth === 0) return undefined
  const [a, b, c] = next.args
  if (next.op === 'select') {
    const first = stepOf(b, present, depth - 1)
    return first && union(first, stepOf(c, present, depth - 1))
  }
  if (next.op !== 'add' && next.op !== 'sub') return undefined
  const [base, amount] = next.op === 'add' && b === present ? [b, a.range] : [a, b.range]
  const before = amount && stepOf(base, present, depth - 1)
  if (before === undefined || amount === undefined) return undefined
  const [least, most] = next.op === 'add' ? [amount.min, amount.max] : [-amount.max, -amount.min]
  return between(before.min + least, before.max + most)
}

/** All that a counter can reach, since no loop takes more than `MAX_TURNS`. */
function reachOf({ range }: Node, present: Node, next: Node): Range | undefined {
  const step = range && stepOf(next, present)
  if (range === undefined || step === undefined) return undefined
  const [fall, rise] = [Math.min(step.min, 0), Math.max(step.max, 0)]
  return between(range.min + fall * MAX_TURNS, range.max + rise * MAX_TURNS, range.minusZero)
}

/**
 * An assumption that covers a value that starts as `first` and goes from `present` to `next`: the same one, if it does.
 * Ranges grow in few steps, so that this soon comes to rest.
 */
export function widen(carry: Carry | undefined, first: Node, present: Node, next: Node): Carry {
  const spread = Math.max(carry?.spread ?? Spread.uniform, first.spread, next.spread)
  if (next.type !== 'f64')
    return spread === carry?.spread ? carry : { spread, range: undefined, fitsF32: true, growths: 0 }
  const fitsF32 = (carry?.fitsF32 ?? true) && first.fitsF32 && next.fitsF32
  if (carry === undefined) return { spread, range: union(first.range, next.range), fitsF32, growths: 0 }
  const needed = reachOf(first, present, next) ?? union(first.range, next.range)
  if (contains(carry.range, needed)) {
    const isSame = spread === carry.spread && (fitsF32 === carry.fitsF32 || typeOf(carry) !== 'f32')
    return isSame ? carry : { ...carry, spread, fitsF32 }
  }
  const grown = union(carry.range, needed)
  const range =
    carry.growths < PATIENCE ? grown : [ELEMENT_RANGES.i32, ELEMENT_RANGES.u32].find((each) => contains(each, grown))
  return { spread, range, fitsF32, growths: carry.growths + 1 }
}
