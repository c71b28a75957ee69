import type { Part } from '@murmura/ecs-core'
import { checkChoice, checkNumber, checkOptions, MurmuraError, show } from '@murmura/ecs-core/base'
import { flatten, isCallback } from '@murmura/ecs-core/kit'
import type { StateOptions } from '../options.ts'
import { type Holding, type Hook, type Outline, State } from './chart.ts'
import { readHook, readSwitch, stateNamed } from './checks.ts'

/** A state as the user wrote it. */
export type Written = StateOptions & { readonly states?: Readonly<Record<string, Written>> }

/** The keys of `StateActivity`, `Triggers` and `Branch`. */
export const ACTIVITY_OPTIONS = ['minActive', 'maxActive', 'holds', 'onEnter', 'onUpdate', 'onExit']
export const TRIGGER_OPTIONS = ['on', 'when', 'always']
export const BRANCH_OPTIONS = ['type', 'states', 'initial', 'stack', 'any', ...TRIGGER_OPTIONS]

const HOOKS = ['onEnter', 'onUpdate', 'onExit', 'onPause', 'onResume'] as const
const LEAF_OPTIONS = ['type', ...ACTIVITY_OPTIONS, ...TRIGGER_OPTIONS, 'timeout', 'done', 'failed', ...HOOKS]
const OPTIONS_BY_KIND: Record<State['kind'], readonly string[]> = {
  atomic: LEAF_OPTIONS,
  compound: [...LEAF_OPTIONS, ...BRANCH_OPTIONS],
  parallel: [...LEAF_OPTIONS, 'states', 'any'],
  final: [...LEAF_OPTIONS, 'outcome'],
  history: ['type', 'deep', 'default'],
}
const STATE_OPTIONS = [...new Set(Object.values(OPTIONS_BY_KIND).flat())]
const MAX_STATES = 4095
const MAX_NESTING = 100

/** How errors name a state. */
export function placeOf({ place }: Pick<Outline, 'place'>, state: State): string {
  return state.index === 0 ? place : `${place}, state ${show(state.name)}`
}

function readHolding(place: string, holds: StateOptions['holds']): Holding | undefined {
  if (holds === undefined) return undefined
  const last: unknown = Array.isArray(holds) ? holds.at(-1) : undefined
  const valuesFor = isCallback(last) ? (last as Hook<Part>) : undefined
  const parts = [valuesFor ? holds.slice(0, -1) : holds] as Part[]
  const { entries, children, pairs } = flatten(`${place}: "holds"`, parts)
  if (entries.length === 0 || children.length + pairs.length > 0) {
    throw new MurmuraError(
      `${place}: "holds" takes one or more components and no children or pairs, as in holds: [Burning].`,
    )
  }
  return { parts: entries, components: entries.map(({ component }) => component), valuesFor }
}

function readActivity(place: string, state: State, written: Written): void {
  const { minActive = 0, maxActive } = written
  state.minActive = checkNumber(`${place}: "minActive"`, minActive, { min: 0 })
  if (maxActive !== undefined) state.maxActive = checkNumber(`${place}: "maxActive"`, maxActive, { min: 0 })
  if (maxActive !== undefined && minActive > maxActive) {
    throw new MurmuraError(`${place}: "minActive" (${minActive}) is above "maxActive" (${maxActive}). Lower it.`)
  }
  state.holding = readHolding(place, written.holds)
  for (const hook of HOOKS) state[hook] = readHook(place, hook, written[hook])
}

function readKind(place: string, state: State, written: Written): void {
  checkOptions(place, written, STATE_OPTIONS)
  const { type, outcome = 'done' } = written
  if (type !== undefined) checkChoice(`${place}: "type"`, type, ['parallel', 'final', 'history'])
  state.kind = type ?? (written.states === undefined && state.index > 0 ? 'atomic' : 'compound')
  for (const [key, value] of Object.entries(written)) {
    if (value === undefined || OPTIONS_BY_KIND[state.kind].includes(key)) continue
    const what = state.kind === 'atomic' ? 'a state without "states"' : `a ${state.kind} state`
    throw new MurmuraError(`${place}: "${key}" means nothing in ${what}. Remove it.`)
  }
  state.deep = readSwitch(place, 'deep', written.deep)
  state.fails = checkChoice(`${place}: "outcome"`, outcome, ['done', 'failed']) === 'failed'
  if (written.stack === undefined) return
  state.stackDepth = checkNumber(`${place}: "stack"`, written.stack, { integer: true, min: 1, max: 1024 })
}

function linkInitial(outline: Outline, state: State, written: Written): void {
  const place = placeOf(outline, state)
  const name = written.initial ?? written.default
  if (name === undefined) {
    if (state.kind === 'compound') state.initial = state.children[0]
    return
  }
  const initial = stateNamed(outline, place, name)
  const parent = state.parent as State
  if (state.kind === 'compound' && !state.children.includes(initial)) {
    const choices = state.children.map((child) => child.name).join(', ')
    throw new MurmuraError(`${place}: "initial" must be one of its children (${choices}), but got ${show(name)}.`)
  }
  if (state.kind === 'history' && (initial.kind === 'history' || initial === parent || !parent.covers(initial.index))) {
    throw new MurmuraError(`${place}: "default" must be a state inside its parent, but got ${show(name)}.`)
  }
  state.initial = initial
}

/** Gives each state its region's field, and a clock that no state that can be active with it has. */
function assignColumns(states: readonly State[]): State[] {
  const regions = [states[0]]
  const assign = (state: State, firstClock: number): number => {
    let nextClock = firstClock
    for (const child of state.children) {
      const isRegion = state.kind === 'parallel'
      child.region = isRegion ? regions.push(child) - 1 : state.region
      child.vacated = isRegion ? 0 : state.index
      child.clock = isRegion ? nextClock : firstClock
      nextClock = Math.max(nextClock, assign(child, child.clock + 1))
    }
    return nextClock
  }
  assign(states[0], 0)
  return regions
}

/** Checks and links a tree of states. `written` is by state index. */
export function readStates(place: string, root: Written): { outline: Outline; written: readonly Written[] } {
  const states: State[] = []
  const written: Written[] = []
  const byName = new Map<string, State>()
  const visit = (name: string, options: Written, parent: State | undefined, depth: number): State => {
    if (byName.has(name)) throw new MurmuraError(`${place} has two states named ${show(name)}. Rename one.`)
    if (parent !== undefined && name === '') throw new MurmuraError(`${place} has a state without a name. Name it.`)
    if (states.length > MAX_STATES || depth > MAX_NESTING) {
      throw new MurmuraError(`${place} can have ${MAX_STATES} states, nested ${MAX_NESTING} deep. Split it.`)
    }
    const state = new State(name, states.length, parent)
    const here = placeOf({ place }, state)
    states.push(state)
    written.push(options)
    if (parent !== undefined) byName.set(name, state)
    readKind(here, state, options)
    readActivity(here, state, options)
    if (state.kind !== 'compound' && state.kind !== 'parallel') return state
    const named = typeof options.states === 'object' && !Array.isArray(options.states) ? options.states : undefined
    for (const [childName, childOptions] of Object.entries(named ?? {})) {
      const child = visit(childName, childOptions, state, depth + 1)
      ;(child.kind === 'history' ? state.histories : state.children).push(child)
    }
    if (state.children.length === 0) {
      throw new MurmuraError(`${here}: "states" must be an object with at least one state, such as { Idle: {} }.`)
    }
    state.end = states.length
    return state
  }
  visit('', root, undefined, 0)
  const outline = { place, states, byName, regions: assignColumns(states) }
  for (const state of states) linkInitial(outline, state, written[state.index])
  return { outline, written }
}
