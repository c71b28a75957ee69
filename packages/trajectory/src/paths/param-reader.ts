import { MurmuraError } from '@murmura/ecs-core'
import { closest, show, suggest } from '@murmura/ecs-core/base'
import { isList, type Vector2 } from './matrix.ts'

/** The keys and indexes that lead to a value. */
export type Route = readonly (string | number)[]

/** Receives a remark about data that was accepted but is probably not what was meant. */
export type Warn = (message: string, route: Route) => void

/** A refusal that knows where in the data the bad value is. */
export class BadPathError extends MurmuraError {
  readonly route: Route

  constructor(message: string, route: Route) {
    super(message)
    this.route = route
  }
}

/** Where a value is, for messages. */
export class Place {
  readonly label: string
  readonly route: Route
  readonly warn: Warn | undefined

  constructor(label: string, warn?: Warn, route: Route = []) {
    this.label = label
    this.warn = warn
    this.route = route
  }

  inside(key: string | number): Place {
    return new Place(this.label, this.warn, [...this.route, key])
  }

  /** A sentence about the value here. */
  say(predicate: string): string {
    const steps = this.route.map((key) =>
      typeof key === 'string' && /^[a-z_]\w{0,59}$/i.test(key) ? `.${key}` : `[${show(key)}]`,
    )
    const subject = steps.length > 0 ? steps.join('').replace(/^\./, '') : 'the path'
    return `${this.label}${this.label && ': '}${subject} ${predicate}`
  }

  fail(predicate: string): never {
    throw new BadPathError(this.say(predicate), this.route)
  }

  number(value: unknown): number {
    if (typeof value === 'number' && Number.isFinite(value)) return value
    return this.fail(`must be a finite number, but got ${show(value)}.`)
  }

  vector(value: unknown): Vector2 {
    if (!isList(value) || value.length !== 2) this.fail(`must be a vector [x, y], but got ${show(value)}.`)
    return [this.inside(0).number(value[0]), this.inside(1).number(value[1])]
  }
}

const FILE_KEYS: Record<string, string> = {
  angularSpeed: 'angular_speed',
  angularAcceleration: 'angular_acceleration',
  distance: 'ending_phase',
  sweep: 'ending_phase',
}

/**
 * Reads the values of one object. Values are asked for by their builder option's name. Data (`strict` off) spells some
 * of them differently, and may hold keys that mean nothing; options (`strict` on) may not.
 */
export class ParamReader {
  readonly place: Place
  readonly strict: boolean
  private readonly values: Record<string, unknown>
  private readonly known: string[] = []

  constructor(values: unknown, place: Place, strict: boolean) {
    if (typeof values !== 'object' || values === null || Array.isArray(values)) {
      const what = strict && place.route.length === 0 ? 'needs an object of options' : 'must be an object'
      place.fail(`${what}, but got ${show(values)}.`)
    }
    this.values = values as Record<string, unknown>
    this.place = place
    this.strict = strict
  }

  /** The value of an option as `check` reads it. Without a fallback it is required. */
  read<Value>(option: string, check: (value: unknown, place: Place) => Value, fallback?: Value): Value {
    const key = this.strict ? option : (FILE_KEYS[option] ?? option)
    const value = this.values[key]
    this.known.push(key)
    if (value !== undefined) return check(value, this.place.inside(key))
    if (fallback !== undefined) return fallback
    const misspelt = closest(key, this.unknownKeys())
    return this.place.inside(key).fail(`is missing.${misspelt ? ` Is ${show(misspelt)} a misspelling of it?` : ''}`)
  }

  number(option: string, fallback?: number): number {
    return this.read(option, (value, place) => place.number(value), fallback)
  }

  vector(option: string, fallback?: Vector2): Vector2 {
    return this.read(option, (value, place) => place.vector(value), fallback)
  }

  /** The amount at which a path ends; `Infinity` for none. Only a `sweep` may be negative. */
  limit(option: 'distance' | 'sweep', fallback: number = Infinity): number {
    const check = (value: unknown, place: Place): number => {
      if (value === -1 || (this.strict && value === Infinity)) return Infinity
      const amount = place.number(value)
      if (amount < 0 && option === 'distance') place.fail(`must be at least 0, or -1 for no end, but got ${amount}.`)
      return Math.abs(amount)
    }
    return this.read(option, check, fallback)
  }

  /** Call after the last value, to refuse or point out the keys that nothing asked for. */
  finish(): void {
    if (!this.strict && !this.place.warn) return
    for (const key of this.unknownKeys()) {
      const place = this.place.inside(key)
      const respelt = Object.hasOwn(FILE_KEYS, key) && this.known.includes(FILE_KEYS[key]) ? FILE_KEYS[key] : undefined
      if (this.strict) place.fail(`is not an option. ${suggest(key, this.known)}`)
      const meant = respelt ?? closest(key, this.known)
      if (meant) place.warn?.(place.say(`is ignored. Did you mean "${meant}"?`), place.route)
    }
  }

  private unknownKeys(): string[] {
    return Object.keys(this.values).filter((key) => !this.known.includes(key))
  }
}
