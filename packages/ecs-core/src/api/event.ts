import { checkName, checkNumber, checkOptions, MurmuraError } from '../base/errors.ts'
import { type Definition, define } from './definition.ts'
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
