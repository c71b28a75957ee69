import { MurmuraError, show } from '@murmura/ecs-core/base'

/** What a blackboard key holds. Booleans are written as 1 and 0. */
export type Value = number | string

/** One blackboard key, for every entity. */
export interface Entry {
  has(e: number): boolean
  /** Throws if the key has no value. */
  get(e: number): Value
  set(e: number, value: Value): void
  unset(e: number): void
  /** A number that changes whenever the key is written, and is 0 before that. */
  revision(e: number): number
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i
const TRUTH_WORDS = new Map([
  ...['true', 'True', 'TRUE'].map((word) => [word, 1] as const),
  ...['false', 'False', 'FALSE'].map((word) => [word, 0] as const),
])

/** The number that a text spells in decimal, if it does. */
export function parseDecimal(text: string): number | undefined {
  return DECIMAL.test(text.trim()) ? Number(text) : undefined
}

/** A value as a number, if it is one or spells a number or a boolean. */
export function asNumber(value: Value): number | undefined {
  return typeof value === 'number' ? value : (parseDecimal(value) ?? TRUTH_WORDS.get(value.trim()))
}

export function toNumber(value: Value): number {
  const number = asNumber(value)
  if (number === undefined) throw new MurmuraError(`a number is needed, but the value is ${show(value)}.`)
  return number
}

/** Anything but zero, a text that spells zero or false, and empty text. */
export function isTrue(value: Value): boolean {
  return (asNumber(value) ?? (value as string).length) !== 0
}

/** Checks a value that a user gives. */
export function toValue(place: string, value: unknown): Value {
  if (typeof value === 'boolean') return +value
  if (typeof value === 'number' || typeof value === 'string') return value
  throw new MurmuraError(`${place} must be a number, a string or a boolean, but got ${show(value)}.`)
}
