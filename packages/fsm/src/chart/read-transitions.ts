import { checkChoice, checkNumber, checkOptions, MurmuraError, show, suggest } from '@murmura/ecs-core/base'
import type { MachineTypes, TransitionOptions, Triggers } from '../options.ts'
import {
  ALWAYS,
  type ChartEvent,
  DONE,
  FIRST_EVENT,
  type Move,
  type Outline,
  type State,
  TIMEOUT,
  type Transition,
  WHEN,
} from './chart.ts'
import { readHook, readSwitch, stateNamed } from './checks.ts'
import { entriesToward } from './entry-order.ts'
import { placeOf, TRIGGER_OPTIONS, type Written } from './read-states.ts'

const DESTINATIONS = ['target', 'push', 'pop', 'reset'] as const
const TRANSITION_OPTIONS = [...DESTINATIONS, 'guard', 'action', 'reenter', 'priority', 'force', 'buffer']

/** Where in a definition some transitions stand. */
interface Origin {
  readonly source: State
  readonly trigger: number
  readonly label: string
  readonly fromAny?: boolean
  readonly awaits?: Transition['awaits']
}

function domainOf({ source, fromAny }: Origin, target: State, reenter: boolean): State {
  if (source.covers(target.index) && (!reenter || (fromAny && target !== source))) return source
  let domain = source.parent ?? source
  while (domain === target || !domain.covers(target.index)) domain = domain.parent as State
  return domain
}

function stackAround(place: string, innermost: State | undefined, source: State): State {
  let owner = innermost
  while (owner !== undefined && owner.stackDepth === 0) owner = owner.parent
  if (owner?.covers(source.index)) return owner
  throw new MurmuraError(
    `${place}: this needs a stack around its source and target. Give their parent a "stack" depth.`,
  )
}

function readRoute(
  outline: Outline,
  place: string,
  origin: Origin,
  options: TransitionOptions,
): Pick<Transition, 'operation' | 'target' | 'domain'> {
  const { source, trigger } = origin
  const [key, second] = DESTINATIONS.filter((each) => options[each] !== undefined)
  if (second !== undefined) throw new MurmuraError(`${place} has both "${key}" and "${second}". Keep one.`)
  if (key === undefined) return { operation: 'go', target: undefined, domain: undefined }
  if (key === 'pop') {
    if (options.pop !== undefined) checkChoice(`${place}: "pop"`, options.pop, [true])
    const endsSource = trigger === TIMEOUT || trigger === DONE || origin.awaits !== undefined
    return {
      operation: key,
      target: undefined,
      domain: stackAround(place, endsSource ? source.parent : source, source),
    }
  }
  const target = stateNamed(outline, place, options[key])
  if (key !== 'target') return { operation: key, target, domain: stackAround(place, target.parent, source) }
  const domain = domainOf(origin, target, options.reenter ?? false)
  return { operation: 'go', target, domain: domain.children.length > 0 ? domain : undefined }
}

function readTransition(outline: Outline, origin: Origin, written: unknown, move: number): Transition {
  const { source, trigger, label, fromAny = false, awaits } = origin
  const place = `${placeOf(outline, source)}, ${fromAny ? 'any-state ' : ''}transition ${show(label)}`
  if (typeof written === 'function') {
    throw new MurmuraError(`${place} is a function. Write it as { guard, target } or { action }.`)
  }
  const options = (typeof written === 'string' ? { target: written } : written) as TransitionOptions
  checkOptions(place, options, TRANSITION_OPTIONS)
  if (options.buffer !== undefined && trigger < FIRST_EVENT) {
    throw new MurmuraError(`${place}: only a transition under "on" can have a "buffer". Remove it.`)
  }
  const reenter = readSwitch(place, 'reenter', options.reenter)
  const forced = readSwitch(place, 'force', options.force) || trigger === TIMEOUT
  const { operation, target, domain } = readRoute(outline, place, origin, options)
  const leavable = domain === undefined || forced ? [] : outline.states.slice(domain.index + 1, domain.end)
  const blockers = leavable.filter((state) => state.minActive > 0)
  const unless = fromAny && !reenter && target?.kind !== 'history' ? target : undefined
  return {
    move,
    source,
    trigger,
    operation,
    target,
    domain,
    entries: target?.kind === 'history' ? undefined : domain && target ? entriesToward(domain, target) : [],
    blockers,
    unless,
    awaits,
    onlyGuarded: operation === 'go' && trigger !== TIMEOUT && blockers.length === 0 && !unless && !awaits,
    guard: readHook(place, 'guard', options.guard),
    action: readHook(place, 'action', options.action),
    priority: checkNumber(`${place}: "priority"`, options.priority ?? (fromAny ? 1 : 0)),
    buffer: checkNumber(`${place}: "buffer"`, options.buffer ?? 0, { min: 0 }),
  }
}

/** Whether a state can reach the end of its children. */
export function canComplete(state: State): boolean {
  if (state.kind === 'parallel') return state.children.every((child) => child.kind === 'final' || canComplete(child))
  return state.children.some((child) => child.kind === 'final')
}

/** The transitions that end a state: by time, by completion, or by what it holds. */
function endingsOf(place: string, source: State, { timeout, done, failed }: Written): [Origin, unknown][] {
  const holdsTask = source.holding?.components.some(({ options }) => options.status !== undefined) ?? false
  if (timeout !== undefined && source.maxActive === undefined) {
    throw new MurmuraError(`${place} has a "timeout" but no "maxActive". Say after how many seconds.`)
  }
  if (timeout === undefined && source.maxActive !== undefined && source.parent?.stackDepth === 0) {
    throw new MurmuraError(`${place} has a "maxActive" but no "timeout". Say which state comes next.`)
  }
  if (done !== undefined && !holdsTask && !canComplete(source)) {
    throw new MurmuraError(`${place} can never be "done". Give it a final child, or hold a component with a status.`)
  }
  if (failed !== undefined && source.holding === undefined) {
    throw new MurmuraError(`${place} has "failed" but holds nothing that could fail. Give it "holds".`)
  }
  return [
    [{ source, trigger: TIMEOUT, label: 'timeout' }, source.maxActive === undefined ? [] : (timeout ?? { pop: true })],
    [{ source, trigger: DONE, label: 'done' }, canComplete(source) ? done : []],
    [{ source, trigger: WHEN, label: 'failed', awaits: 'failed' }, failed],
    [{ source, trigger: WHEN, label: 'done', awaits: 'done' }, holdsTask ? done : []],
  ]
}

function triggersOf(
  place: string,
  events: readonly ChartEvent[],
  from: Pick<Origin, 'source' | 'fromAny'>,
  { on = {}, when, always }: Triggers<MachineTypes>,
): [Origin, unknown][] {
  if (typeof on !== 'object' || on === null || Array.isArray(on)) {
    throw new MurmuraError(`${place}: "on" must be an object such as { open: 'Open' }, but got ${show(on)}.`)
  }
  const byEvent = Object.entries(on).map(([label, written]): [Origin, unknown] => {
    const event = events.find(({ name }) => name === label)
    if (event !== undefined) return [{ ...from, trigger: event.trigger, label }, written]
    const names = events.map(({ name }) => name)
    throw new MurmuraError(`${place}: ${show(label)} is not among the machine's "events". ${suggest(label, names)}`)
  })
  return [
    ...byEvent,
    [{ ...from, trigger: WHEN, label: 'when' }, when],
    [{ ...from, trigger: ALWAYS, label: 'always' }, always],
  ]
}

function indexByTrigger(states: readonly State[], transitions: readonly Transition[], triggers: number): void {
  const byPriority = (left: Transition, right: Transition): number => right.priority - left.priority
  for (const state of states) {
    state.own = Array.from({ length: triggers }, () => [])
    state.answers = state.own.map(() => false)
  }
  for (const transition of transitions.toSorted(byPriority)) {
    const { source, trigger } = transition
    source.own[trigger].push(transition)
    for (let state: State | undefined = source; state !== undefined; state = state.parent) state.answers[trigger] = true
  }
  for (const state of states) {
    state.inherited = state.own.map((own, trigger) =>
      own.concat(state.parent?.inherited[trigger] ?? []).sort(byPriority),
    )
  }
}

/** Checks and links every transition, and files each under its source. */
export function readTransitions(
  outline: Outline,
  written: readonly Written[],
  events: readonly ChartEvent[],
): { transitions: Transition[]; moves: Move[] } {
  const transitions: Transition[] = []
  const moves: Move[] = []
  for (const source of outline.states) {
    const options = written[source.index]
    const place = placeOf(outline, source)
    checkOptions(`${place}, "any"`, options.any ?? {}, TRIGGER_OPTIONS)
    const groups = [
      ...endingsOf(place, source, options),
      ...triggersOf(place, events, { source }, options),
      ...triggersOf(place, events, { source, fromAny: true }, options.any ?? {}),
    ]
    for (const [origin, group = []] of groups) {
      for (const each of [group].flat()) {
        const transition = readTransition(outline, origin, each, moves.length)
        const { operation, target } = transition
        const trigger = operation === 'go' ? origin.label : `${origin.label} (${operation})`
        transitions.push(transition)
        moves.push({ from: origin.fromAny ? undefined : source.name || undefined, to: target?.name, trigger })
      }
    }
  }
  indexByTrigger(outline.states, transitions, FIRST_EVENT + events.length)
  return { transitions, moves }
}
