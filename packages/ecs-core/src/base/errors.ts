/** The error that Murmura throws for bad input or a reached limit. Its message names the thing and the fix. */
export class MurmuraError extends Error {
  override name = 'MurmuraError'

  constructor(message?: string, options?: ErrorOptions) {
    // A name that came from a file can be of any length.
    super(message?.replace(/(\S{300})\S{100,}/g, '$1…'), options)
  }
}

/** How one of Murmura's own objects is called, so that an error can say what was passed in the wrong place. */
function nameOf(value: object): string | undefined {
  const { kind, name, role, component } = value as Record<string, unknown>
  if (typeof kind === 'string' && typeof name === 'string') return `the ${kind.slice(0, 30)} ${show(name)}`
  if (role === 'pair') return `${(value as { relation?: { name?: string } }).relation?.name}(…)`
  if (role === 'values') return `${(component as { name?: string } | undefined)?.name}({…})`
  return value instanceof Promise ? 'a promise (is an "await" missing?)' : undefined
}

/** A short, safe rendering of any value for an error message. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value)
  if (typeof value === 'function') return nameOf(value) ?? (value.name ? `the function ${value.name}` : 'a function')
  if (Array.isArray(value)) return `an array of ${value.length}`
  if (typeof value === 'object' && value !== null) return nameOf(value) ?? 'an object'
  return String(value)
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The insertions, deletions, changes and swaps that turn one text into the other, or `limit` if it takes that many. */
function editDistance(left: string, right: string, limit: number): number {
  if (left === right) return 0
  if (limit <= 1) return limit
  let at = 0
  while (left[at] === right[at]) at++
  const skipping = (inLeft: number, inRight: number): number =>
    1 + editDistance(left.slice(at + inLeft), right.slice(at + inRight), limit - 1)
  const isSwap = left[at] === right[at + 1] && left[at + 1] === right[at]
  return Math.min(skipping(1, 0), skipping(0, 1), skipping(1, 1), isSwap ? skipping(2, 2) : limit)
}

/** The known name that `name` is likely a misspelling of, if any. */
export function closest(name: string, known: Iterable<string>): string | undefined {
  let best: string | undefined
  let bestDistance = name.length < 3 ? 1 : name.length < 6 ? 2 : 3
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) >= bestDistance) continue
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase(), bestDistance)
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance]
  }
  return best
}

/** A sentence that points to the likely intended name, or lists the choices. */
export function suggest(name: string, known: Iterable<string>): string {
  const choices = [...known]
  const match = closest(name, choices)
  if (match !== undefined) return `Did you mean "${match}"?`
  if (choices.length === 0) return 'There are none to choose from.'
  return `Choose from: ${choices.slice(0, 24).join(', ')}${choices.length > 24 ? ', …' : '.'}`
}

/** Refuses anything but a non-empty string as the name of a definition. */
export function checkName(what: string, name: unknown): asserts name is string {
  if (typeof name === 'string' && name !== '') return
  throw new MurmuraError(`${what} needs a name as its first argument, but got ${show(name)}.`)
}

/** Refuses an options object with a key that is not in `known`. */
export function checkOptions(place: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new MurmuraError(`${place}: the options must be an object, but got ${show(options)}.`)
  }
  for (const key in options) {
    if (!known.includes(key)) throw new MurmuraError(`${place}: there is no option "${key}". ${suggest(key, known)}`)
  }
}

/** Bounds for `checkNumber`. `min` and `max` are included; `above` is not. */
export interface NumberRule {
  readonly min?: number
  readonly above?: number
  readonly max?: number
  readonly integer?: boolean
}

/** Returns `value` if it is a finite number within the rule; otherwise throws an error that starts with `place`. */
export function checkNumber(place: string, value: unknown, rule: NumberRule = {}): number {
  const { min = -Infinity, above = -Infinity, max = Infinity, integer = false } = rule
  if (typeof value === 'number' && Number.isFinite(value) && (!integer || Number.isInteger(value))) {
    if (value >= min && value > above && value <= max) return value
  }
  const bounds = [
    min > -Infinity && `at least ${min}`,
    above > -Infinity && `above ${above}`,
    max < Infinity && `at most ${max}`,
  ]
  const wanted = [integer ? 'a whole number' : 'a finite number', ...bounds.filter(Boolean)].join(', ')
  throw new MurmuraError(`${place} must be ${wanted}, but got ${show(value)}.`)
}

/** Returns `value` if it is one of `choices`; otherwise throws an error that starts with `place`. */
export function checkChoice<const Choice>(place: string, value: unknown, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice
  throw new MurmuraError(`${place} cannot be ${show(value)}. ${suggest(String(value), choices.map(String))}`)
}

/** Refuses anything but true or false. */
export function checkBoolean(place: string, value: unknown): boolean {
  if (typeof value === 'boolean') return value
  throw new MurmuraError(`${place} must be true or false, but got ${show(value)}.`)
}

/** Refuses anything but a function. */
export function checkFunction(place: string, value: unknown): void {
  if (typeof value !== 'function') throw new MurmuraError(`${place} must be a function, but got ${show(value)}.`)
}

/** Refuses anything but a function or `undefined`. */
export function checkCallback(place: string, value: unknown): void {
  if (value !== undefined) checkFunction(place, value)
}

/** Refuses anything but a string. */
export function checkString(place: string, value: unknown): string {
  if (typeof value === 'string') return value
  throw new MurmuraError(`${place} must be a string, but got ${show(value)}.`)
}

/** Refuses anything but an array. `what` names its items, which are not checked. */
export function checkArray(place: string, items: unknown, what: string): readonly unknown[] {
  if (Array.isArray(items)) return items
  throw new MurmuraError(`${place} must be an array of ${what}, but got ${show(items)}.`)
}

/** Runs `action`, and starts the message of whatever it throws with `place`. */
export function within<Result>(place: string, action: () => Result): Result {
  try {
    return action()
  } catch (error) {
    throw new MurmuraError(`${place}: ${messageOf(error)}`, { cause: error })
  }
}
