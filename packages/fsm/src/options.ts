import type { Entity, Part, Schema, Values, World } from '@murmura/ecs-core'

/** `tags`: every state is a tag, with listeners, seen by raw bitecs. `enum`: a field per region and nothing else saved. */
export type StateStorage = 'tags' | 'enum'

/** What every hook and guard is told about the entity that it runs for. The object is reused: do not keep it. */
export interface StateScope<State extends string = string> {
  /** Seconds per tick. */
  readonly dt: number
  /** Seconds since the state of this hook or guard was entered; 0 in a transition's action. */
  readonly age: number
  /** Whether a state of this entity is active. */
  isIn(state: State): boolean
}

/** The payload fields of those events that have any. */
export type Payloads<Event extends string = string> = { readonly [Name in Event]?: Schema }

/** The values that come with an event. Of several events, any may be missing. */
export type PayloadOf<Fields, Event> = Event extends keyof Fields
  ? Fields[Event] extends Schema
    ? Values<Fields[Event]>
    : never
  : Record<string, never>

/** The names and types that a machine's definition is checked against. */
export interface MachineTypes {
  readonly state: string
  readonly event: string
  readonly payloads: object
  readonly context: unknown
}

type AnyPayload<Fields> = {
  readonly [Key in { [Event in keyof Fields]: keyof Fields[Event] }[keyof Fields]]?: {
    [Event in keyof Fields]: PayloadOf<Fields, Event>[Key & keyof PayloadOf<Fields, Event>]
  }[keyof Fields]
}

/** The third argument of a machine's hooks, guards and actions. */
export interface MachineScope<Types extends MachineTypes = MachineTypes, Payload = AnyPayload<Types['payloads']>>
  extends StateScope<Types['state']> {
  /** The event that is being handled, if any. */
  readonly event: Types['event'] | undefined
  /** The values that came with it. */
  readonly payload: Payload
  /** Queues an event for this entity, to be handled before the machine comes to rest. */
  raise<Event extends Types['event']>(event: Event, payload?: Partial<PayloadOf<Types['payloads'], Event>>): void
}

/** A hook, guard or action. `context` is what the definition's `context` option gave, or else the world. */
export type Callback<Context, Scope, Result = void> = (entity: Entity, context: Context, scope: Scope) => Result

/** What a state does while it is active, in a machine or a state set. */
export interface StateActivity<Context, Scope> {
  /** Seconds before the state can be left, unless by force. */
  readonly minActive?: number
  /** Seconds after which the state times out. */
  readonly maxActive?: number
  /** Components that the entity has while the state is active. A function at the end gives values for one entity. */
  readonly holds?: readonly (Part | Callback<Context, Scope, Part>)[]
  readonly onEnter?: Callback<Context, Scope>
  /** Called once a tick, after that tick's transitions. */
  readonly onUpdate?: Callback<Context, Scope>
  readonly onExit?: Callback<Context, Scope>
}

/** One transition. Give at most one of `target`, `push`, `pop` and `reset`; with none, only the action runs. */
export interface TransitionOptions<Types extends MachineTypes = MachineTypes, Scope = MachineScope<Types>> {
  /** The state to go to. On a stack, it replaces the top. */
  readonly target?: Types['state']
  /** The state to put on top of its stack. */
  readonly push?: Types['state']
  /** Takes the top off the nearest stack. */
  readonly pop?: true
  /** The state to leave alone on its stack. */
  readonly reset?: Types['state']
  /** The transition is taken only if this is true. It must change nothing. */
  readonly guard?: Callback<Types['context'], Scope, boolean>
  /** Runs between the exits and the entries. */
  readonly action?: Callback<Types['context'], Scope>
  /** Exits and enters the source even if the target is the source or lies inside it. */
  readonly reenter?: boolean
  /** Higher goes first. Default: 0, or 1 under `any`. */
  readonly priority?: number
  /** Ignores `minActive`. */
  readonly force?: boolean
  /** For how many seconds an event that `minActive` has blocked is offered again. */
  readonly buffer?: number
}

/** A target's name, a transition, or several of which the first enabled one is taken. */
export type Transitions<Types extends MachineTypes, Scope = MachineScope<Types>> =
  Types['state'] | TransitionOptions<Types, Scope> | readonly (Types['state'] | TransitionOptions<Types, Scope>)[]

/** Transitions, by what sets them off. */
export interface Triggers<Types extends MachineTypes> {
  /** By event. */
  readonly on?: {
    readonly [Event in Types['event']]?: Transitions<Types, MachineScope<Types, PayloadOf<Types['payloads'], Event>>>
  }
  /** Tried once a tick. */
  readonly when?: Transitions<Types>
  /** Tried after every event and transition, until none is enabled. */
  readonly always?: Transitions<Types>
}

/** What the root shares with every other state. */
export interface Branch<Types extends MachineTypes> extends Triggers<Types> {
  /** The child to enter by default. Default: the first. */
  readonly initial?: Types['state']
  /** Makes the children a pushdown stack of at most this depth. */
  readonly stack?: number
  /** Transitions from any state inside this one. They beat ordinary ones, and are off while their target is active. */
  readonly any?: Triggers<Types>
}

/** Everything about a state but its children. */
export interface StateOptions<Types extends MachineTypes = MachineTypes>
  extends Branch<Types>,
    StateActivity<Types['context'], MachineScope<Types>> {
  /** `parallel`: all children are active. `final`: completes its parent. `history`: a target that resumes its parent. */
  readonly type?: 'parallel' | 'final' | 'history'
  /** Of a history state: whether it restores all descendants, not only the child. */
  readonly deep?: boolean
  /** Of a history state: where to go while there is no record. */
  readonly default?: Types['state']
  /** Of a final state: what the machine's status becomes if this state ends it. Default: `done`. */
  readonly outcome?: 'done' | 'failed'
  /** Taken at `maxActive`. */
  readonly timeout?: Transitions<Types>
  /** Taken when the state reaches a final child, or when all the tasks that it holds are done. */
  readonly done?: Transitions<Types>
  /** Taken when a task that the state holds has failed, or a held component has been taken away. */
  readonly failed?: Transitions<Types>
  /** Called when another state is pushed over this one. */
  readonly onPause?: Callback<Types['context'], MachineScope<Types>>
  /** Called when this state is on top again. */
  readonly onResume?: Callback<Types['context'], MachineScope<Types>>
}

/** States by name, in document order. Names are unique in the whole machine. */
export type StateTree<State extends string, Options> = {
  readonly [Name in State]?: Options & { readonly states?: StateTree<State, Options> }
}

/** The options that machines and state sets share. */
export interface CommonOptions<Context> {
  /** Default: `tags`. */
  readonly storage?: StateStorage
  /** Runs once for each world, and gives the second argument of every callback. Write it before `states`. */
  readonly context?: (world: World) => Context
  /** Components that are added with this one when the entity lacks them. */
  readonly requires?: readonly Part[]
  /** How many recent transitions each entity remembers, at 4 bytes each. Default: 3. */
  readonly recent?: number
}

/** The types of one machine, gathered. */
export interface TypesOf<State extends string, Event extends string, Fields extends object, Context> {
  readonly state: State
  readonly event: Event
  readonly payloads: Fields
  readonly context: Context
}

/** The definition of a machine: its root state, and the events that it knows. */
export type MachineOptions<
  State extends string = string,
  Event extends string = string,
  Fields extends object = Payloads,
  Context = World,
> = CommonOptions<Context> & {
  /** The names of its events. */
  readonly events?: readonly Event[]
  /** The fields of those events that carry values: numbers, `bool`, `oneOf` and `entity`. */
  readonly payloads?: Fields & Record<Exclude<keyof Fields, NoInfer<Event>>, never>
  /** `parallel` makes all the top states active at once. */
  readonly type?: 'parallel'
  readonly states: StateTree<State, StateOptions<TypesOf<NoInfer<State>, NoInfer<Event>, Fields, Context>>>
} & Branch<TypesOf<NoInfer<State>, NoInfer<Event>, Fields, Context>>
