import { checkNumber, MurmuraError, show, suggest } from '@murmura/ecs-core/base'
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
  if (value === undefined || typeof value === 'function') return value as Hook | undefined
  throw new MurmuraError(`${place}: "${key}" must be a function, but got ${show(value)}.`)
}

/** An optional value that must be one of a few. */
export function readChoice<const Choice>(
  place: string,
  key: string,
  value: Choice,
  choices: readonly Choice[],
): Choice {
  if (value === undefined || choices.includes(value)) return value
  throw new MurmuraError(`${place}: "${key}" must be ${choices.map(show).join(' or ')}, but got ${show(value)}.`)
}

/** An optional boolean. */
export function readSwitch(place: string, key: string, value: boolean | undefined): boolean {
  return readChoice(place, key, value, [true, false]) ?? false
}

/** The options that machines and state sets share. */
export function readCommon(
  place: string,
  { storage, context, recent = 3 }: CommonOptions<unknown>,
): Pick<Chart, 'storage' | 'context' | 'recent'> {
  readHook(place, 'context', context)
  return {
    storage: readChoice(place, 'storage', storage, ['tags', 'enum']) ?? 'tags',
    context,
    recent: checkNumber(`${place}: "recent"`, recent, { integer: true, min: 0, max: 256 }),
  }
}
