import { choiceSetting } from '../authoring/sockets.ts'
import { Arithmetic, Comparison } from '../generated/lanes.generated.ts'
import { type SocketValue, sameValue } from '../values/value.ts'

const { equal, unequal, less, atMost, greater, atLeast } = Comparison
const { add, subtract, multiply } = Arithmetic
const COMPARISONS = { '==': equal, '!=': unequal, '<': less, '<=': atMost, '>': greater, '>=': atLeast }

export const arithmeticSetting = choiceSetting('add', 'subtract', 'multiply', 'divide')
export const comparisonSetting = choiceSetting('==', '!=', '<', '<=', '>', '>=')

export const arithmeticCode = (name: keyof typeof Arithmetic): number => Arithmetic[name]
export const comparisonCode = (name: keyof typeof COMPARISONS): number => COMPARISONS[name]

export function calculate(code: number, a: number, b: number): number {
  return code === add ? a + b : code === subtract ? a - b : code === multiply ? a * b : a / b
}

function compareNumbers(code: number, a: number, b: number): boolean {
  if (code === equal || code === unequal) return (a === b) === (code === equal)
  return code === less ? a < b : code === atMost ? a <= b : code === greater ? a > b : a >= b
}

/** Anything can be equal or not. Only two numbers, or two texts, have an order. */
export function compareValues(code: number, a: SocketValue, b: SocketValue): boolean {
  if (typeof a === 'number' && typeof b === 'number') return compareNumbers(code, a, b)
  if (code === equal || code === unequal) return sameValue(a, b) === (code === equal)
  return typeof a === 'string' && typeof b === 'string' && compareNumbers(code, +(a > b), +(a < b))
}
