import { checkName } from '../base/errors.ts'
import { checkState, cloneData } from '../base/plain-data.ts'
import { type Definition, define } from './definition.ts'

/** State that a world has one of, such as a score. */
export interface Resource<State extends object = object> extends Definition {
  readonly kind: 'resource'
  readonly initial: State
}

/**
 * Defines a resource. `initial` is plain data: numbers, strings, booleans, arrays, typed arrays, Maps, Sets and plain
 * objects. Each world gets its own copy from `world.resource`, which is saved and rolled back.
 */
export function resource<State extends object>(name: string, initial: State): Resource<State> {
  checkName('A resource', name)
  checkState(`Resource "${name}"`, initial)
  return define({ kind: 'resource', name, initial: cloneData(initial, `resource "${name}"`) })
}
