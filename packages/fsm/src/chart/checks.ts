import {
  checkBoolean,
  checkCallback,
  checkChoice,
  checkNumber,
  MurmuraError,
  show,
  suggest,
} from '@murmura/ecs-core/base'
import type { CommonOptions } from '../options.ts'
import type { Chart, Hook, Outline, State } from './chart.ts'

/** The keys of `CommonOptions`. */
export const COMMON_OPTIONS = ['storage', 'context', 'requires', 'recent']

/** The state of a name. `place` starts the error. */
export function stateNamed({ byName }: Outline, place: string, name: unknown): State {
  const state = byName.get(name as string)
  if (state !== undefined) return state
  throw new MurmuraError(`${place}: there is no state ${show(name)}. ${suggest(String(name), byName.keys())}`)
}

/** An optional callback. */
export function readHook(place: string, key: string, value: unknown): Hook | undefined {
  checkCallback(`${place}: "${key}"`, value)
  return value as Hook | undefined
}

/** An optional boolean. */
export function readSwitch(place: string, key: string, value: boolean | undefined): boolean {
  return value !== undefined && checkBoolean(`${place}: "${key}"`, value)
}

/** The options that machines and state sets share. */
export function readCommon(
  place: string,
  { storage = 'tags', context, recent = 3 }: CommonOptions<unknown>,
): Pick<Chart, 'storage' | 'context' | 'recent'> {
  readHook(place, 'context', context)
  return {
    storage: checkChoice(`${place}: "storage"`, storage, ['tags', 'enum']),
    context,
    recent: checkNumber(`${place}: "recent"`, recent, { integer: true, min: 0, max: 256 }),
  }
}
