import type {
  AnyComponent,
  Definition,
  Entity,
  EventType,
  math,
  Resource,
  Schema,
  SystemOptions,
  Term,
  Tick,
  World,
} from '@murmura/ecs-core'
import type { MathName } from './lower/math.ts'

/** Components under the names by which a step gets their fields. */
export type Stores = Readonly<Record<string, AnyComponent>>

/** A typed array that a step can look things up in. */
export type Table =
  | Float32Array
  | Float64Array
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array

/** What the `values` option gives. */
export type GivenValues = Readonly<Record<string, number | boolean | Table>>

/** The same as a constraint, which an interface meets too. */
export type ValuesLike<V> = object & { readonly [Name in keyof V]: GivenValues[string] }

/** The functions of `math` that take and give numbers. Use this type for a helper that is handed the scope's `math`. */
export type CompiledMath = Pick<typeof math, MathName>

/** A set of other entities, which a step reaches by id. */
export interface LookupOptions {
  /** The components whose fields the step can read. */
  readonly stores?: Stores
  /** Further terms that the entities must match, besides having all of `stores`. */
  readonly query?: readonly Term[]
}

/** A set of neighbours. */
export interface NearOptions extends LookupOptions {
  /** How far they may be, in metres, by their `Position`. A function is asked before each run. */
  readonly radius: number | ((world: World) => number)
  /** Works in two dimensions, ignoring the third coordinate. */
  readonly plane?: 'xy' | 'xz'
  /** The axes on which space wraps round, each with its two ends. */
  readonly wrap?: { readonly [Axis in 'x' | 'y' | 'z']?: readonly [number, number] }
}

/** The fields of a resource that each run overwrites, by what they get. */
export interface TotalsOptions<State extends object = object, Amount = string, Count = string> {
  readonly resource: Resource<State>
  readonly sum?: readonly Amount[]
  readonly count?: readonly Count[]
  readonly min?: readonly Amount[]
  readonly max?: readonly Amount[]
}

type Named<Item> = Readonly<Record<string, Item>>
type None = Record<never, never>

/** The parts of the options from which the step's types follow. */
export interface Shape {
  readonly near: Named<NearOptions>
  readonly lookup: Named<LookupOptions>
  readonly uses: Named<(...parameters: never[]) => unknown>
  readonly tags: Stores
  readonly events: Named<EventType>
}

/** Options of `compiledSystem`. */
export interface CompiledSystemOptions<
  S extends Stores = Stores,
  V extends object = GivenValues,
  N extends Shape['near'] = Shape['near'],
  L extends Shape['lookup'] = Shape['lookup'],
  U extends Shape['uses'] = Shape['uses'],
  T extends Shape['tags'] = Shape['tags'],
  E extends Shape['events'] = Shape['events'],
  Totals = TotalsOptions,
> extends SystemOptions {
  /** The components whose fields the step gets, as its first parameter. */
  readonly stores: S
  /** Further terms that the entities must match, besides having all of `stores`. */
  readonly query?: readonly Term[]
  /** Named numbers, booleans and typed arrays. A function is asked before each run. */
  readonly values?: V | ((world: World) => V)
  /** Named sets of neighbours. */
  readonly near?: N
  /** Named ways to read another entity, such as the one in an `entity()` field. */
  readonly lookup?: L
  /** Named helper functions, which are compiled as the step is. */
  readonly uses?: U
  /** The tags that the step may add and remove. */
  readonly tags?: T
  /** The events that it may emit. */
  readonly events?: E
  /** Where its sums, counts, minima and maxima go. */
  readonly totals?: Totals
  /** 32 (the default) works `f32` fields in 32 bits. 64 gives exactly what JavaScript would. */
  readonly precision?: 32 | 64
  /** Runs the step as plain JavaScript on one thread, for breakpoints and `console.log`. */
  readonly debug?: boolean
}

/** An `array` field or a table. An index out of range reads as `undefined`, and writes nothing. */
interface Items<Item> extends Iterable<Item> {
  readonly length: number
  [index: number]: Item
}

type ReadonlyItems<Item> = Iterable<Item> & ArrayLike<Item>
type ItemOf<Value> = Value extends readonly (infer Item)[] ? Item : Value

/** The names of the fields that a step can reach: not strings, definitions or lists. */
type Reachable<S extends Schema> = {
  [Name in keyof S]: NonNullable<S[Name]['column']> extends Table
    ? string extends ItemOf<S[Name]['initial']>
      ? never
      : NonNullable<ItemOf<S[Name]['initial']>> extends Definition
        ? never
        : Name
    : never
}[keyof S]

type ArrayNames<S extends Schema> = {
  [Name in keyof S]: S[Name]['initial'] extends readonly unknown[] ? Name : never
}[keyof S]

type SingleFields<S extends Schema> = { [Name in Exclude<Reachable<S>, ArrayNames<S>>]: S[Name]['initial'] }

/** One entity's fields of a component, as a step has them. Use this type for a helper that is handed a store. */
export type FieldsOf<C extends AnyComponent> = SingleFields<C['fields']> & {
  readonly [Name in keyof C['fields'] as Name & Reachable<C['fields']> & ArrayNames<C['fields']>]: Items<
    ItemOf<C['fields'][Name]['initial']>
  >
}

type ReadonlyFields<S extends Schema> = {
  readonly [Name in Reachable<S>]: Name extends ArrayNames<S>
    ? ReadonlyItems<ItemOf<S[Name]['initial']>>
    : S[Name]['initial']
}

/** Another entity, as it was before the run. */
type Other<Set extends LookupOptions> = { readonly entity: Entity } & (Set extends {
  readonly stores: infer S extends Stores
}
  ? { readonly [Name in keyof S]: ReadonlyFields<S[Name]['fields']> }
  : None)

/** The way from the entity to a neighbour: the shorter one where space wraps, and 0 across a plane. */
interface Offset {
  readonly dx: number
  readonly dy: number
  readonly dz: number
  readonly distance: number
}

/** The second parameter of a step. */
export interface CompiledScope<
  V extends object = None,
  N extends Shape['near'] = None,
  L extends Shape['lookup'] = None,
  U extends Shape['uses'] = None,
  T extends Shape['tags'] = None,
  E extends Shape['events'] = None,
  Amount extends string = never,
  Count extends string = never,
> extends Tick {
  /** The entity's id. */
  readonly entity: Entity
  readonly math: CompiledMath
  readonly values: { readonly [Name in keyof V]: V[Name] extends Table ? ReadonlyItems<number> : V[Name] }
  /** Each set is for `for … of`. */
  readonly near: {
    readonly [Name in keyof N]: Iterable<Other<N[Name]> & Offset> & { readonly length: number }
  }
  /** Each gives `undefined` unless the entity is alive and in the set. */
  readonly lookup: { readonly [Name in keyof L]: (entity: Entity | undefined) => Other<L[Name]> | undefined }
  readonly uses: U
  /** A number from 0 up to 1: `world.random(systemName).at(entity, draw)`. Without `draw`, calls count from 0. */
  readonly random: (draw?: number) => number
  /** These three act on the entity after the pass. */
  readonly add: { readonly [Name in keyof T]: () => void }
  readonly remove: { readonly [Name in keyof T]: () => void }
  readonly despawn: () => void
  readonly emit: { readonly [Name in keyof E]: (fields?: Partial<SingleFields<E[Name]['fields']>>) => void }
  readonly totals: { readonly [Name in Amount]: (amount: number) => void } & { readonly [Name in Count]: () => void }
}
