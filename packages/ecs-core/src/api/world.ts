import type { World as BitecsWorld } from 'bitecs'
import type { Input } from '../features/input.ts'
import type { Profiler } from '../runtime/profiler.ts'
import type { ExternalState } from '../runtime/state/image.ts'
import type { Random } from '../runtime/state/random.ts'
import type { Snapshot } from '../runtime/state/snapshot.ts'
import type { Events } from '../storage/channel.ts'
import type { Query } from '../storage/query/query.ts'
import type { Spawner } from '../storage/structure/pools.ts'
import type { AnyComponent } from './component.ts'
import type { DebugLayer } from './debug-layer.ts'
import type { Entity, EntityRef } from './definition.ts'
import type { EventType } from './event.ts'
import type { Schema, Store, Values } from './fields.ts'
import type { Part } from './parts.ts'
import type { Pool } from './pool.ts'
import type { Resource } from './resource.ts'
import type { Service } from './service.ts'
import type { Term } from './terms.ts'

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
   * A real bitecs world with the same entities and components, for `query`, `observe`, `addComponent` and the rest.
   * From the first read on, every spawn, add and remove also pays bitecs's price.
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
  /** Removes those of the components that the entity has. */
  remove(entity: Entity, ...components: AnyComponent[]): void
  /** Whether an entity has a component right now. */
  has(entity: Entity, component: AnyComponent): boolean
  /** A copy of an entity's values. Change them with `set`, or in loops through `store`. */
  get<S extends Schema>(entity: Entity, component: AnyComponent<S>): Readonly<Values<S>>
  /** Changes some values of a component that the entity has. */
  set<S extends Schema>(entity: Entity, component: AnyComponent<S>, values: Partial<Values<NoInfer<S>>>): void
  /** Whether an id is in use right now. */
  alive(entity: Entity): boolean
  /** A reference that outlasts the id: it never resolves to a later entity. */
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
