import type { NumberArray } from './plain-data.ts'

/** A longer copy of a typed array, outside any world's memory. */
export function grown<A extends NumberArray>(array: A, length: number = 2 * array.length): A {
  const longer = new (array.constructor as new (length: number) => A)(length)
  longer.set(array)
  return longer
}
