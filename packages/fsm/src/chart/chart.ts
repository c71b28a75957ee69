import type { AnyComponent, Entity, Part, Schema, World } from '@murmura/ecs-core'
import type { StateStorage } from '../options.ts'

/** A user's callback, without its types. */
export type Hook<Result = unknown> = (entity: Entity, context: unknown, scope: unknown) => Result

/** Triggers are numbered: these four, and then the machine's events. */
export const ALWAYS = 0
export const WHEN = 1
export const TIMEOUT = 2
export const DONE = 3
export const FIRST_EVENT = 4

/** The components that a state holds. */
export interface Holding {
  readonly parts: Part
  readonly components: readonly AnyComponent[]
  readonly valuesFor: Hook<Part> | undefined
}

/** A state, checked and linked. */
export class State {
  readonly name: string
  /** Its place in document order. The root is 0, which in a region's field also means that nothing is active. */
  readonly index: number
  readonly parent: State | undefined
  /** One past the index of its last descendant. */
  end: number
  kind: 'atomic' | 'compound' | 'parallel' | 'final' | 'history' = 'atomic'
  /** Without the history states, which are in `histories`. */
  readonly children: State[] = []
  readonly histories: State[] = []
  /** The default child, or the default target of a history state. */
  initial: State | undefined = undefined
  deep = false
  fails = false
  /** The most states on its stack, or 0 if it has none. */
  stackDepth = 0
  minActive = 0
  maxActive: number | undefined = undefined
  holding: Holding | undefined = undefined
  onEnter: Hook | undefined = undefined
  onUpdate: Hook | undefined = undefined
  onExit: Hook | undefined = undefined
  onPause: Hook | undefined = undefined
  onResume: Hook | undefined = undefined
  /** Which field holds it while it is the deepest active state of its region. */
  region = 0
  /** What that field holds once it has exited. */
  vacated = 0
  /** Which column holds its entry tick. States that exclude each other share one. */
  clock = 0
  /** Its transitions by trigger, the highest priority first. */
  own: Transition[][] = []
  /** Its own and its ancestors' by trigger, in the order in which a machine without regions tries them. */
  inherited: Transition[][] = []
  /** By trigger: whether it or a descendant has a transition. */
  answers: boolean[] = []

  constructor(name: string, index: number, parent: State | undefined) {
    this.name = name
    this.index = index
    this.parent = parent
    this.end = index + 1
  }

  /** Whether the state with an index is this one or lies inside it. */
  covers(index: number): boolean {
    return index >= this.index && index < this.end
  }
}

/** A change of state as the record of recent transitions shows it. */
export interface Move {
  readonly from: string | undefined
  readonly to: string | undefined
  readonly trigger: string
}

/** A transition, checked and linked. */
export interface Transition {
  /** Its index in `Chart.moves`. */
  readonly move: number
  readonly source: State
  readonly trigger: number
  readonly operation: 'go' | 'push' | 'pop' | 'reset'
  readonly target: State | undefined
  /** The state that stays active around the change; `undefined` if nothing exits. */
  readonly domain: State | undefined
  /** What it enters, in order; `undefined` if that depends on history. */
  readonly entries: readonly State[] | undefined
  /** The states whose `minActive` can hold it back. */
  readonly blockers: readonly State[]
  /** The state that disables it by being active. */
  readonly unless: State | undefined
  /** The status that the source's held tasks must have. */
  readonly awaits: 'done' | 'failed' | undefined
  /** Whether nothing but its guard can disable it. */
  readonly onlyGuarded: boolean
  readonly guard: Hook | undefined
  readonly action: Hook | undefined
  readonly priority: number
  readonly buffer: number
}

/** An event that a machine knows. */
export interface ChartEvent {
  readonly name: string
  readonly trigger: number
  readonly fields: Schema
  readonly fieldNames: readonly string[]
}

/** How one state of a state set gets on with the others. */
export interface Membership {
  readonly priority: number
  readonly reentrant: boolean
  readonly fallback: State | undefined
  /** In reverse document order. */
  readonly excluded: readonly State[]
}

/** The states of a definition. */
export interface Outline {
  /** How errors name the definition. */
  readonly place: string
  /** In document order, the root first. */
  readonly states: readonly State[]
  readonly byName: ReadonlyMap<string, State>
  /** The top state of each region. */
  readonly regions: readonly State[]
}

/** A whole definition, ready to run. A state set is a parallel root whose regions come and go. */
export interface Chart extends Outline {
  readonly name: string
  readonly storage: StateStorage
  readonly context: ((world: World) => unknown) | undefined
  readonly recent: number
  readonly events: readonly ChartEvent[]
  readonly transitions: readonly Transition[]
  readonly moves: readonly Move[]
  /** Of a state set only: the rules by state index, and the states to start with. */
  readonly set: { readonly members: readonly Membership[]; readonly initial: readonly State[] } | undefined
}
