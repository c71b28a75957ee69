import type { NumberArray } from './plain-data.ts'

/** A longer copy of a typed array, outside any world's memory. */
export function grown<A extends NumberArray>(array: A, length: number = 2 * array.length): A {
  const longer = new (array.constructor as new (length: number) => A)(length)
  longer.set(array)
  return longer
}

/** A map's value for a key, made and stored at first use. Hot loops write this out instead, to spare the closure. */
export function getOrMake<Key, Value>(
  map: Pick<Map<Key, Value>, 'has' | 'get'> & { set(key: Key, value: Value): unknown },
  key: Key,
  make: (key: Key) => NoInfer<Value>,
): Value {
  if (!map.has(key)) map.set(key, make(key))
  return map.get(key) as Value
}
