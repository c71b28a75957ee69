import { checkName, checkNumber, checkOptions, MurmuraError } from '../base/errors.ts'
import { type Definition, define } from './definition.ts'
import type { Store, Values } from './fields.ts'
import { checkSchema, type Schema } from './fields.ts'

/** Options of `event`. */
export interface EventOptions {
  /** How many may be held at once. Default: four times the world's capacity, from 65,536 to 1,048,576. */
  readonly limit?: number
}

/** A kind of event. See `world.events`. */
export interface EventType<S extends Schema = Schema> extends Definition {
  readonly kind: 'event'
  readonly fields: S
  readonly limit: number | undefined
}

/**
 * One kind of event in one world. A system that reads on each of its turns sees every event once, in the order of
 * emission, whether it runs before or after the emitter. Outside systems, reading gives the last tick's events.
 */
export interface Events<S extends Schema = Schema> {
  /** The fields as typed arrays, indexed by row. They stay valid for the life of the world. */
  readonly columns: Store<S>
  /** How many events there are to read. */
  readonly count: number
  /** Emits an event. */
  emit(values?: Partial<Values<S>>): void
  /** Emits an event with default values and returns its row, to be filled in through `columns`. */
  push(): number
  /** The rows to read. Events emitted while a system reads are left for its next turn. */
  rows(): Uint32Array
  /** The events to read, as objects: handy, but slower than `rows`. */
  read(): Values<S>[]
  /** Calls a host's listener with each event after the tick that emitted it. Returns the function that stops it. */
  listen(listener: (values: Values<S>) => void): () => void
}

/** Defines a kind of event, with fields like those of a component (but no lists). */
export function event<S extends Schema = Record<never, never>>(
  name: string,
  fields: S = {} as S,
  options: EventOptions = {},
): EventType<S> {
  checkName('An event', name)
  checkOptions(`Event ${name}`, options, ['limit'])
  if (options.limit !== undefined) checkNumber(`Event ${name}: "limit"`, options.limit, { integer: true, min: 1 })
  const checked = checkSchema(name, fields)
  for (const [field, { shape }] of Object.entries(checked)) {
    if (shape === 'list') throw new MurmuraError(`${name}.${field} is a list, which events cannot hold. Use array().`)
  }
  return define({ kind: 'event', name, fields: checked, limit: options.limit })
}
