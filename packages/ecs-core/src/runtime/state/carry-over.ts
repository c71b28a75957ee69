import { isNumberArray, isPlainObject, sameData } from '../../base/plain-data.ts'

function isSameType(before: unknown, now: unknown): boolean {
  if (before === null || before === undefined || now === null || now === undefined) return true
  const typeOf = (value: unknown): string =>
    Object.prototype.toString.call(value) + (isNumberArray(value) ? value.length : '')
  return typeOf(before) === typeOf(now)
}

/**
 * A resource's or local's value under edited code, whose initial value was `before` and is `now`. Keys that are new or
 * of another type start afresh, and those that are gone are dropped. With `followsEdits`, so do those still untouched.
 */
export function carryOver(value: unknown, before: unknown, now: unknown, followsEdits: boolean): unknown {
  if (!isSameType(before, now) || (followsEdits && sameData(value, before))) return now
  if (!isPlainObject(value) || !isPlainObject(before) || !isPlainObject(now)) return value
  const kept = Object.entries(value).flatMap(([key, item]) => {
    if (!Object.hasOwn(before, key)) return [[key, item]]
    return Object.hasOwn(now, key) ? [[key, carryOver(item, before[key], now[key], followsEdits)]] : []
  })
  const added = Object.entries(now).filter(([key]) => !Object.hasOwn(before, key) && !Object.hasOwn(value, key))
  return Object.fromEntries([...kept, ...added])
}
