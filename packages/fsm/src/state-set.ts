import type { World } from '@murmura/ecs-core'
import { checkName, checkNumber, checkOptions, MurmuraError, show } from '@murmura/ecs-core/base'
import type { Membership, Move, Outline, State } from './chart/chart.ts'
import { COMMON_OPTIONS, readCommon, readSwitch, stateNamed } from './chart/checks.ts'
import { ACTIVITY_OPTIONS, placeOf, readStates, type Written } from './chart/read-states.ts'
import { componentFor } from './component.ts'
import type { StateSet } from './definition.ts'
import type { CommonOptions, StateActivity, StateScope } from './options.ts'
import { SET_MOVES } from './runtime/set-run.ts'

/** The third argument of a state set's hooks. Its changes wait until the hook has returned. */
export interface StateSetScope<Name extends string = string> extends StateScope<Name> {
  activate(state: Name, options?: { readonly force?: boolean }): void
  deactivate(state: Name): void
}

/** One state of a state set. */
export interface SetStateOptions<Name extends string = string, Context = World>
  extends StateActivity<Context, StateSetScope<Name>> {
  /** The states that cannot be active with this one, or `all`. It holds both ways. */
  readonly excludes?: readonly Name[] | 'all'
  /** A state cannot displace one with a higher priority. Default: 0. */
  readonly priority?: number
  /** Whether activating it while it is active restarts it. */
  readonly reentrant?: boolean
  /** Activated when this state ends by itself. */
  readonly fallback?: Name
}

/** Options of `stateSet`. */
export interface StateSetOptions<Name extends string = string, Context = World> extends CommonOptions<Context> {
  /** The states that are active at the start. Default: none. */
  readonly initial?: readonly NoInfer<Name>[]
  readonly states: { readonly [Key in Name]: SetStateOptions<NoInfer<Name>, Context> }
}

const RULE_OPTIONS = ['excludes', 'priority', 'reentrant', 'fallback']

function statesNamed(outline: Outline, place: string, key: string, names: readonly string[] = []): State[] {
  if (Array.isArray(names)) return names.map((name) => stateNamed(outline, `${place}: "${key}"`, name))
  throw new MurmuraError(`${place}: "${key}" must be an array of states, but got ${show(names)}.`)
}

function readMembers(outline: Outline, written: StateSetOptions['states']): Membership[] {
  const all = outline.states[0].children
  const rulesOf = (state: State): SetStateOptions => (state.index === 0 ? {} : written[state.name])
  const named = outline.states.map((state) => {
    const { excludes } = rulesOf(state)
    return excludes === 'all' ? all : statesNamed(outline, placeOf(outline, state), 'excludes', excludes)
  })
  return outline.states.map((state) => {
    const { priority = 0, reentrant, fallback } = rulesOf(state)
    const place = placeOf(outline, state)
    const clashes = (other: State): boolean => named[state.index].includes(other) || named[other.index].includes(state)
    return {
      priority: checkNumber(`${place}: "priority"`, priority),
      reentrant: readSwitch(place, 'reentrant', reentrant),
      fallback: fallback === undefined ? undefined : stateNamed(outline, `${place}: "fallback"`, fallback),
      excluded: all.filter((other) => other !== state && clashes(other)).reverse(),
    }
  })
}

function movesOf({ name }: State): Move[] {
  return SET_MOVES.map((trigger) =>
    trigger === 'activate' ? { from: undefined, to: name, trigger } : { from: name, to: undefined, trigger },
  )
}

/** Defines states that may overlap freely, apart from those that exclude each other. It needs `stateMachines()`. */
export function stateSet<Name extends string, Context = World>(
  name: string,
  options: StateSetOptions<Name, Context>,
): StateSet<Name> {
  checkName('A state set', name)
  const place = `State set ${show(name)}`
  checkOptions(place, options, [...COMMON_OPTIONS, 'initial', 'states'])
  const written = options.states as unknown as StateSetOptions['states']
  const activities = Object.entries(Array.isArray(written) ? {} : (written ?? {})).map(([state, given]) => {
    checkOptions(`${place}, state ${show(state)}`, given, [...ACTIVITY_OPTIONS, ...RULE_OPTIONS])
    return [state, Object.fromEntries(Object.entries(given).filter(([key]) => ACTIVITY_OPTIONS.includes(key)))]
  })
  const { outline } = readStates(place, { type: 'parallel', states: Object.fromEntries(activities) } as Written)
  const members = readMembers(outline, written)
  const initial = statesNamed(outline, place, 'initial', options.initial)
  for (const state of initial) {
    const rival = members[state.index].excluded.find((other) => initial.includes(other))
    if (rival === undefined) continue
    throw new MurmuraError(
      `${place}: "initial" has ${state.name} and ${rival.name}, which exclude each other. Keep one.`,
    )
  }
  const moves = outline.states[0].children.flatMap(movesOf)
  const chart = { name, ...outline, ...readCommon(place, options), events: [], transitions: [], moves }
  return componentFor({ ...chart, set: { members, initial } }, options.requires) as unknown as StateSet<Name>
}
