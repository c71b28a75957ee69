// `World`, and the types that it takes and that lead back to it: a component's options are called with the world.

import type { Relation as BitecsRelation, World as BitecsWorld } from 'bitecs'
import type { NumberArray } from '../base/plain-data.ts'
import type { BehaviorStatus, BehaviorView } from './behavior.ts'
import type { DebugLayer } from './debug-layer.ts'
import type { Definition, Entity, EntityRef } from './definition.ts'
import type { Diagram, DiagramProbe } from './diagram.ts'
import type { Events, EventType } from './event.ts'
import type { Field, Schema, Store, Values } from './fields.ts'
import type { Input } from './input.ts'
import type { List } from './list.ts'
import type { Phase, Step } from './phases.ts'
import type { Profiler } from './profiler.ts'
import type { Query } from './query.ts'
import type { Random } from './random.ts'
import type { Resource } from './resource.ts'
import type { Service } from './service.ts'
import type { ExternalState, Snapshot } from './snapshot.ts'

/** A simulation: entities, their components, and the systems that step them. Made by `createWorld`. */
export interface World {
  /** The most entities that can be alive at once. Ids run from 1 to this. */
  readonly capacity: number
  /** How many entities are alive. */
  readonly entityCount: number
  /** The seed of the random streams. */
  readonly seed: number
  /** Ticks completed. */
  readonly tick: number
  /** Seconds simulated. */
  readonly time: number
  /** Seconds per tick. */
  readonly dt: number
  /** How far `advance` has got toward the next tick, from 0 to 1, for drawing between ticks. */
  readonly alpha: number
  /** While true, `advance` runs no ticks. `step` still does. */
  paused: boolean
  /** Simulated seconds per second given to `advance`. The step stays fixed. Default: 1. */
  timeScale: number
  /** How many threads run the kernels, and if that is fewer than were asked for, why. */
  readonly threads: { readonly count: number; readonly note: string | undefined }
  /** Keys, pointer and gamepads: read by systems, fed by hosts and tests. */
  readonly input: Input
  /** Time per system and per tick. */
  readonly profiler: Profiler
  /** What packages can draw about this world. Push your own. */
  readonly debugLayers: DebugLayer[]
  /**
   * A bitecs world with the same entities, for `query`, `observe`, `addComponent` and the rest. Its components are what
   * `store` gives, or their definitions. It costs nothing while it is neither used nor observed.
   */
  readonly bitecs: BitecsWorld

  /** Makes an entity from parts. Later parts override earlier ones, field by field. */
  spawn(...parts: Part[]): Entity
  /** Makes many alike, and returns their ids in ascending order. Either all are made or none. */
  spawnMany(count: number, ...parts: Part[]): Uint32Array
  /** Removes an entity and its descendants. Returns false if it was gone already. */
  despawn(entity: Entity): boolean
  /** Despawns every entity, with listeners, and drops all events. Time, resources and locals stay. */
  clear(): void
  /** Adds parts. A component that the entity has keeps its values, apart from those given. */
  add(entity: Entity, ...parts: Part[]): void
  /** Removes those of the components and pairs that the entity has. A relation stands for all its pairs. */
  remove(entity: Entity, ...components: (AnyComponent | Pair)[]): void
  /** Whether an entity has a component or a pair right now. */
  has(entity: Entity, component: AnyComponent | Pair): boolean
  /** A copy of an entity's values. Change them with `set`, or in loops through `store`. */
  get<S extends Schema>(entity: Entity, component: AnyComponent<S> | Pair<S>): Readonly<Values<S>>
  /** Changes some values of a component that the entity has. */
  set<S extends Schema>(entity: Entity, component: AnyComponent<S> | Pair<S>, values: Partial<Values<NoInfer<S>>>): void
  /** Whether an id is in use right now. */
  alive(entity: Entity): boolean
  /**
   * A reference that outlasts the id: it never resolves to a later entity. A restore takes back the spawns after it,
   * so a ref to one of those that is kept outside the world may resolve to whatever is spawned in its place.
   */
  ref(entity: Entity): EntityRef
  /** The id behind a ref, or `undefined` once that entity is gone. */
  resolve(ref: EntityRef): Entity | undefined
  /** An entity's components, by name. */
  componentsOf(entity: Entity): AnyComponent[]
  /** The lowest entity with this `Name`. */
  find(name: string): Entity | undefined

  /**
   * Makes an entity the last child of another, or with `undefined`, of none. It stays where it is in the world, unless
   * `relative` is set: then its Position, Rotation and Scale are taken as relative to the parent.
   */
  setParent(entity: Entity, parent: Entity | undefined, options?: { readonly relative?: boolean }): void
  /** An entity's parent. */
  parent(entity: Entity): Entity | undefined
  /** An entity's children, in the order in which they joined. */
  children(entity: Entity): Entity[]

  /** An entity's living targets in a relation, in ascending order. */
  targets(entity: Entity, relation: AnyRelation): Entity[]
  /** The first of them: for an exclusive relation, the only one. */
  target(entity: Entity, relation: AnyRelation): Entity | undefined
  /** Those that point at an entity right now, in ascending order. */
  sources(target: Entity | EntityRef, relation: AnyRelation): Entity[]

  /** A relation's columns, which are also a relation of `bitecs`. Never write to `target`. */
  store<S extends Schema, Exclusive extends boolean>(relation: Relation<S, Exclusive>): RelationStore<S, Exclusive>
  /** A component's columns, indexed by id and valid for the life of the world. Only members' rows mean anything. */
  store<S extends Schema>(component: AnyComponent<S>): Store<S>
  /** The entities that match every term. The same terms give the same query, so asking again is cheap. */
  query(...terms: Term[]): Query
  /** The code that string columns hold for a text. One got during a tick lasts only while a column holds it. */
  intern(text: string): number
  /** The text behind a code from a string column. */
  text(code: number): string
  /** A pool's spawner in this world. */
  pool(pool: Pool): Spawner
  /** One kind of event in this world, to emit and to read. */
  events<S extends Schema>(type: EventType<S>): Events<S>
  /** This world's copy of a resource. The object stays the same; change it in place. */
  resource<State extends object>(resource: Resource<State>): State
  /** In a set-up: state of the system's own, which is saved and rolled back. It is plain data, as for `resource`. */
  local<State extends object>(initial: State): State
  /** A stream of random numbers. Give each use its own name, so that they do not disturb each other. */
  random(name?: string): Random

  /** Offers an API to the rest of the world. */
  provide<Api>(service: Service<Api>, api: NoInfer<Api>): void
  /** The API that a plugin offers. It is an error if there is none. */
  use<Api>(service: Service<Api>): Api
  /** The API that a plugin offers, if any does. */
  tryUse<Api>(service: Service<Api>): Api | undefined
  /** Includes outside state in snapshots, saves and hashes. */
  keep(state: ExternalState): void

  /** Calls back when an entity gains a component, once all its parts are written. Returns the function that stops it. */
  onAdd(component: AnyComponent, listener: (entity: Entity) => void): () => void
  /** Calls back before an entity loses a component, also by a despawn. Returns the function that stops it. */
  onRemove(component: AnyComponent, listener: (entity: Entity) => void): () => void
  /** Calls back after each tick. Returns the function that stops it. */
  onTick(listener: () => void): () => void
  /** Calls back after a restore or load, to rebuild what is derived from state. Returns the function that stops it. */
  onRestore(listener: () => void): () => void
  /** Calls back just before the world is disposed. Returns the function that stops it. */
  onDispose(listener: () => void): () => void

  /** Between ticks: sets up a system and runs it from the next tick, as if it were listed last. If that fails, it is left out. */
  addSystem(system: System): Promise<void>
  /** Puts a system in the place of the one of its name, whose locals and unread events it gets. If that fails, the old one stays. */
  replaceSystem(system: System): Promise<void>
  /** Takes out a system, with its locals and the listeners of its set-up. Returns false if it was not there. */
  removeSystem(system: System | string): boolean

  /** Runs fixed ticks. Default: one. */
  step(ticks?: number): void
  /** Runs the ticks that a frame of this many seconds is due, up to `maxCatchUp`, and returns how many. */
  advance(seconds: number): number

  /** Copies the whole state. Pass an earlier snapshot to overwrite it and reuse its buffers. */
  snapshot(reuse?: Snapshot): Snapshot
  /** Goes back to a snapshot. Stores and queries stay valid, and no add or remove listener is called. */
  restore(snapshot: Snapshot): void
  /** A digest of the live state: equal for equal states, in any engine. */
  hash(): string
  /** Frees the world's memory and whatever its plugins hold. The world cannot be used afterwards. */
  dispose(): void
}

/** What a component can do beyond holding data. Behaviours such as state machines are components with these set. */
export interface ComponentOptions {
  /** Parts that are added with this component when the entity lacks them. */
  readonly requires?: readonly Part[]
  /** The component's own systems move the entity, so `motion()` leaves it alone. */
  readonly drives?: boolean
  /** The name of a plugin without which using the component is an error. */
  readonly plugin?: string
  /** Runs once in each world, when the component is first used there. It must not change the world's state. */
  readonly setup?: (world: World) => void
  /** Whether the entity's task is over, for states and tree leaves that hold the component until it is. */
  readonly status?: (world: World, entity: Entity) => BehaviorStatus
  /** What the inspector shows for the entity. */
  readonly describe?: (world: World, entity: Entity) => BehaviorView
  /** Makes its diagram, when the inspector first needs it. @internal */
  readonly diagram?: () => Diagram
  /** What lights that diagram up, in a world where the component is in use. @internal */
  readonly probe?: (world: World) => DiagramProbe
  /** What sort of behaviour this is, such as `machine`. Behaviours hear of a despawn before plain components. */
  readonly kind?: string
  /** What the behaviour adds and removes as it runs. A migration that restarts it takes these off. */
  readonly holds?: readonly AnyComponent[]
  /** See `Definition.fingerprint`. */
  readonly fingerprint?: string
  /** See `Definition.uses`. */
  readonly uses?: readonly Definition[]
}

/** Any component, tag, flag or behaviour: a part of a spawn, and a term of a query. */
export interface AnyComponent<S extends Schema = Schema> extends Definition {
  /** @internal */
  readonly role: 'component'
  /** @internal Unique in this program, and not stable between runs. */
  readonly id: number
  readonly fields: S
  readonly options: ComponentOptions
  /** @internal `options.requires`, flattened. */
  readonly required: readonly ComponentValues[]
}

/** A component with some of its values, as `Health({ value: 50 })` gives. */
export interface ComponentValues {
  readonly role: 'values'
  readonly component: AnyComponent
  readonly values: Readonly<Record<string, unknown>>
}

/** What becomes of a pair whose target is despawned: it is removed, its source is despawned too, or it stays. */
export type OnTargetGone = 'detach' | 'despawn' | 'keep'

/** Any relation. As a component, it is on the entities that have at least one of its pairs. */
export interface AnyRelation<Columns extends Schema = Schema> extends AnyComponent<Columns> {
  readonly kind: 'relation'
  readonly exclusive: boolean
  readonly onTargetGone: OnTargetGone
  /** The fields of each pair. */
  readonly pairFields: Schema
}

/** A relation with a target, as `OwnedBy(player)` gives: a part, and a term of a query. */
export interface Pair<S extends Schema = Schema> {
  readonly role: 'pair'
  readonly relation: AnyRelation & { readonly pairFields: S }
  readonly target: Entity | EntityRef
  readonly values: Readonly<Record<string, unknown>>
}

type WithTarget<S extends Schema> = S & { readonly target: Field<Entity | undefined, Float64Array> }

/** A relation's columns. Unless it is exclusive, each is a list with an item for each pair. */
type RelationColumns<S extends Schema, Exclusive extends boolean> = Exclusive extends true
  ? WithTarget<S>
  : {
      readonly [Name in keyof WithTarget<S>]: Field<
        readonly Values<WithTarget<S>>[Name][],
        List<Store<WithTarget<S>>[Name] & NumberArray>
      >
    }

/** A kind of link between entities. Call it to make a pair: `Holds(gold, { amount: 5 })`. */
export interface Relation<S extends Schema = Schema, Exclusive extends boolean = boolean>
  extends AnyRelation<RelationColumns<S, Exclusive>> {
  readonly exclusive: Exclusive
  readonly pairFields: S
  (target: Entity | EntityRef, values?: Partial<Values<S>>): Pair<S>
}

/** What `world.store` gives for a relation. */
export type RelationStore<S extends Schema, Exclusive extends boolean> = Store<RelationColumns<S, Exclusive>> &
  BitecsRelation<{
    readonly [Name in keyof S]: Record<Entity, Values<S>[Name] extends string ? string | number : number>
  }>

/** Parts merged into one entry per component, with the children to spawn. */
export interface Blueprint {
  /** @internal */
  readonly entries: readonly ComponentValues[]
  /** @internal */
  readonly children: readonly Child[]
  /** @internal */
  readonly pairs: readonly Pair[]
  readonly uses: readonly Definition[]
}

/** An entity that is spawned with its parent. See `child`. */
export interface Child extends Blueprint {
  readonly role: 'child'
}

/** A named, reusable set of parts. */
export interface Prefab extends Blueprint, Definition {
  /** @internal */
  readonly role: 'prefab'
  readonly kind: 'prefab'
  readonly uses: readonly Definition[]
}

/** What an entity is made of. Later parts override earlier ones, field by field. */
export type Part = AnyComponent | ComponentValues | Pair | Prefab | Child | readonly Part[]

/** Terms joined by `all`, `any` or `not`. */
export interface Operator {
  readonly role: 'all' | 'any' | 'not' | 'driven' | 'changed'
  readonly terms: readonly Term[]
}

/** One condition of a query. Operators nest freely. */
export type Term = AnyComponent | Pair | Operator

/** What a full pool does with one more spawn: throw, skip it, or reuse the slot of its oldest entity. */
export type Overflow = 'error' | 'drop' | 'recycle'

/** A run of ids set aside for entities of one prefab, so that they stay together in memory however they churn. */
export interface Pool extends Definition {
  readonly kind: 'pool'
  readonly prefab: Prefab
  readonly size: number
  readonly overflow: Overflow
}

/** A pool in one world. Its entities are ordinary ones: `world.despawn` gives their ids back. */
export interface Spawner {
  /** How many of its entities are alive. */
  readonly active: number
  /** How many spawns the `drop` policy has skipped. */
  readonly dropped: number
  /** How many entities the `recycle` policy has despawned. */
  readonly recycled: number
  /** Spawns the pool's prefab with further parts. Gives `undefined` if the pool is full and drops. */
  spawn(...parts: Part[]): Entity | undefined
  /** Spawns a batch, shorter if the pool drops some. The next batch from this pool overwrites the array. */
  spawnMany(count: number): Uint32Array
}

/** When a system runs. Within a phase, plugins' systems come first, then yours, as listed. */
export interface SystemOptions {
  /** Default: `update`. */
  readonly phase?: Phase
  /** Systems that must run later. A name must be in the world; a system object that is not there is ignored. */
  readonly before?: System | string | readonly (System | string)[]
  /** Systems that must run earlier, given as for `before`. */
  readonly after?: System | string | readonly (System | string)[]
  /** The system is skipped on ticks for which this is false. */
  readonly when?: (world: World) => boolean
  /** Run on every Nth tick only. Default: 1. */
  readonly every?: number
  /** Which of those N ticks, from 0. Default: 0. */
  readonly offset?: number
}

/** A system's definition. It holds no state, so worlds can share it. */
export interface System {
  readonly name: string
  readonly setup: (world: World) => Step | Promise<Step>
  readonly options: SystemOptions
}
