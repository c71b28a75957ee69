import { MurmuraError } from '@murmura/ecs-core'
import { show, suggest } from '@murmura/ecs-core/base'

export const PLANES = ['xy', 'xz'] as const

/** The two axes of the world that a flat motion uses. In `xz`, a path's y is the world's z. */
export type Plane = (typeof PLANES)[number]

/** The column of a vector component that serves as y in a plane. */
export function secondAxis(store: { y: Float32Array; z: Float32Array }, plane: Plane): Float32Array {
  return plane === 'xy' ? store.y : store.z
}

/** Returns `value` if it is one of the choices; otherwise throws an error that starts with `place`. */
export function checkChoice<Choice extends string>(place: string, value: unknown, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice
  throw new MurmuraError(`${place} cannot be ${show(value)}. ${suggest(String(value), choices)}`)
}
