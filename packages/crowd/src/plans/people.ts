import { checkNumber } from '@murmura/ecs-core/base'
import type { People } from './drawing.ts'

/** JuPedSim's words and ours. */
export const PEOPLE_KEYS: ReadonlyMap<string, keyof People> = new Map([
  ['number', 'count'],
  ['count', 'count'],
  ['radius', 'radius'],
  ['v0', 'speed'],
  ['speed', 'speed'],
  ['desired_speed', 'speed'],
])

const RULES = {
  count: { min: 0, max: 10_000_000, integer: true },
  radius: { above: 0, max: 5 },
  speed: { above: 0, max: 50 },
}

/** A number that may have been typed as text. Anything else is returned as it is, for an error to show. */
export function numberIn(value: unknown): unknown {
  // With three digits after it, a comma may as well mark thousands.
  return typeof value === 'string' && /^\s*(\d+\.?\d*|\.\d+|\d+,\d\d?)\s*$/.test(value)
    ? Number(value.replace(',', '.'))
    : value
}

/** Reads what is said of a start area's people, from keys in lower case. Other keys are passed over. */
export function readPeople(entries: Iterable<readonly [string, unknown]>, place: string): People {
  const people: People = {}
  for (const [key, value] of entries) {
    const known = PEOPLE_KEYS.get(key)
    if (known === undefined) continue
    const isAmbiguous = known === 'count' && typeof value === 'string' && /\.\d{3}/.test(value)
    people[known] = checkNumber(`${place}: "${key}"`, isAmbiguous ? value : numberIn(value), RULES[known])
  }
  return people
}
