import { checkName } from '../base/errors.ts'

/** A key under which a plugin offers an API to the rest of a world. See `world.provide` and `world.use`. */
export interface Service<Api> {
  readonly name: string
  /** The plugin call that provides it, for the error when it is missing. */
  readonly providedBy: string | undefined
  /** Carries the API's type. It has no value. */
  readonly api?: Api
}

/** Defines a service key. `providedBy` is the call to suggest when it is missing, such as `'physics()'`. */
export function service<Api>(name: string, providedBy?: string): Service<Api> {
  checkName('A service', name)
  return { name, providedBy }
}
