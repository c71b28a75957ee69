import { choiceSetting } from '../authoring/sockets.ts'
import { type SocketValue, sameValue } from '../values/value.ts'

// An operator's code is its index, here and in the kernel.

const ARITHMETIC = ['add', 'subtract', 'multiply', 'divide'] as const
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const

export const arithmeticSetting = choiceSetting(...ARITHMETIC)
export const comparisonSetting = choiceSetting(...COMPARISONS)

export const arithmeticCode = (name: (typeof ARITHMETIC)[number]): number => ARITHMETIC.indexOf(name)
export const comparisonCode = (name: (typeof COMPARISONS)[number]): number => COMPARISONS.indexOf(name)

export function calculate(code: number, a: number, b: number): number {
  return code === 0 ? a + b : code === 1 ? a - b : code === 2 ? a * b : a / b
}

/** 1 if the comparison holds, else 0. */
function compareNumbers(code: number, a: number, b: number): number {
  if (code < 2) return +(a === b) ^ code
  return code === 2 ? +(a < b) : code === 3 ? +(a <= b) : code === 4 ? +(a > b) : +(a >= b)
}

/** Anything can be equal or not. Only two numbers, or two texts, have an order. */
export function compareValues(code: number, a: SocketValue, b: SocketValue): boolean {
  if (typeof a === 'number' && typeof b === 'number') return compareNumbers(code, a, b) === 1
  if (code < 2) return sameValue(a, b) === (code === 0)
  return typeof a === 'string' && typeof b === 'string' && compareNumbers(code, +(a > b), +(a < b)) === 1
}
