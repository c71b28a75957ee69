import type { Definition, Entity } from '../api/definition.ts'
import type { EventType } from '../api/event.ts'
import type { Schema } from '../api/fields.ts'
import type { Query } from '../api/query.ts'
import type { AnyComponent, Part, Pool, Term, World } from '../api/world.ts'
import { getOrMake } from '../base/containers.ts'
import { IdList } from '../memory/id-list.ts'
import type { Engine } from '../runtime/engine.ts'
import { clearWorld, engineOf } from '../runtime/facade.ts'
import type { Table } from '../storage/table.ts'
import type {
  KitClock,
  KitEntities,
  KitEvents,
  KitHierarchy,
  KitMemory,
  KitProfiler,
  KitQuery,
  Lister,
  Members,
} from './parts.ts'

const NO_PARTS: readonly Part[] = []

/** What the author of a package needs of a world, beyond `World`. It trusts its caller, and checks next to nothing. */
export class Kit {
  readonly world: World
  readonly memory: KitMemory
  readonly clock: KitClock
  readonly entities: KitEntities
  readonly hierarchy: KitHierarchy
  /** @internal */
  readonly profiler: KitProfiler
  /** How many rows each column has, and bits each bitset. */
  readonly rows: number
  /** The components that this world has met, in order of first use, which must decide nothing. It only grows. */
  readonly components: readonly Members[]
  /** Definitions by the code that a `shared` column holds for them. Codes differ between worlds. It only grows. */
  readonly definitions: readonly (Definition | undefined)[]
  readonly #engine: Engine

  /** @internal */
  constructor(engine: Engine) {
    this.#engine = engine
    this.world = engine.world
    this.memory = engine.memory
    this.clock = engine.clock
    this.entities = engine.entities
    this.hierarchy = engine.hierarchy
    this.profiler = engine.schedule.profiler
    this.rows = engine.bitsets.rows
    this.components = engine.tables.all
    this.definitions = engine.directory.byCode
  }

  /** How many 32-bit words of a bitset are in use. It grows with the world, so read it on each tick. */
  get words(): number {
    return this.#engine.bitsets.words
  }

  /** Whether bitecs follows the world's changes. Members must then be changed by `add` and `remove`. @internal */
  get isMirrored(): boolean {
    return this.#engine.tables.mirror !== undefined
  }

  /** An empty bitset of your own: entity `e` is bit `e % 32` of word `e >> 5`. It is not saved. */
  bitset(purpose: string): Int32Array {
    return this.#engine.bitsets.bitset(purpose)
  }

  /** Something to list the ids of bitsets with. */
  lister(): Lister {
    return new IdList(this.#engine.bitsets)
  }

  /** Who has a component. */
  members(component: AnyComponent): Members {
    return this.#engine.tables.of(component)
  }

  /** `world.query`, with the forms that kernels take. */
  query(...terms: Term[]): KitQuery {
    return this.#engine.queries.of(...terms)
  }

  /** `world.events`, with access in bulk. */
  events<S extends Schema>(type: EventType<S>): KitEvents<S> {
    return this.#engine.channels.of(type)
  }

  /** Makes a definition known to the world, and returns its code. */
  codeOf(definition: Definition): number {
    return this.#engine.directory.declare(definition)
  }

  /** The definition that a load would take for a kind and name. @internal */
  findDefinition(kind: string, name: string): Definition | undefined {
    return this.#engine.directory.find(kind, name)
  }

  /** @internal */
  hasPlugin(name: string): boolean {
    return this.#engine.pluginNames.has(name)
  }

  /** Whether a value is a query of this world. @internal */
  owns(query: Query): boolean {
    const { queries } = this.#engine
    return queries.owns(query) || (query as { owner?: object } | undefined)?.owner === queries
  }

  /** `world.clear`, but events of these types stay. @internal */
  clear(kept: readonly Definition[]): void {
    clearWorld(this.#engine, kept)
  }

  /** 32 bits that depend on the seed, a random stream's name and the tick, for kernels that draw per entity. */
  tickKey(stream: string): number {
    return this.#engine.randoms.of(stream).tickKey
  }

  /** The 32 bits of the seed and a stream's name that `random.at` mixes in after `tickKey`. @internal */
  drawKey(stream: string): number {
    return this.#engine.randoms.of(stream).drawKey
  }

  /** An entity as errors name it. */
  label(entity: Entity): string {
    return this.#engine.label(entity)
  }

  /** `world.add` of one component with its defaults. It does nothing to an entity that is gone. */
  add(entity: Entity, members: Members): void {
    this.#engine.builder.addTable(entity, members as Table)
  }

  /** `world.remove` of one component, for a living entity. */
  remove(entity: Entity, members: Members): void {
    this.#engine.remover.removeTable(entity, members as Table)
  }

  /** Spawns an entity, unless its pool drops it. `fill` writes its columns before any listener hears of it. */
  spawn(part: Part, pool: Pool | undefined, fill: (entity: Entity) => void): Entity | undefined {
    const { pools, builder } = this.#engine
    return pool ? pools.of(pool).spawnFilled(NO_PARTS, fill) : builder.spawn([part], fill)
  }

  /** The same for a batch. */
  spawnMany(count: number, part: Part, pool: Pool | undefined, fill: (ids: Uint32Array) => void): Uint32Array {
    const { pools, builder } = this.#engine
    return pool ? pools.of(pool).spawnManyFilled(count, fill) : builder.spawnMany(count, [part], fill)
  }

  /** Despawns living entities, given in ascending order. One that a listener spawns meanwhile is safe from it. */
  despawnMany(ids: Uint32Array): void {
    this.#engine.remover.despawnMany(ids)
  }

  /** Has `check` see each new member's whole data before any listener does. If it throws, the spawn or add is undone. */
  guard(component: AnyComponent, check: (entity: Entity) => void): void {
    this.#engine.tables.guard(component, check)
  }

  /**
   * Runs a function once, when the running system's step returns. Queries then follow changes again and freed ids are
   * reused at once, which spares a large batch the copy of each bitset that it touches.
   */
  afterSystem(action: () => void): void {
    this.#engine.schedule.afterSystem(action)
  }

  /** Runs a function once, after the last system of this tick, or at once between ticks. */
  afterSystems(action: () => void): void {
    this.#engine.schedule.defer(action)
  }

  /**
   * Has the tick throw an error at its end, as if the running system had. With it, a pass that catches one entity's fault
   * can go on to the others. Between ticks, it throws at once.
   */
  fail(error: unknown): void {
    this.#engine.schedule.fail(error)
  }

  /**
   * Calls back when whatever you keep beside the state must be worked out again: after a restore, before any
   * `world.onRestore` listener, and after a tick that failed. Returns the function that stops it.
   */
  onRebuild(listener: () => void): () => void {
    return this.#engine.hooks.rebuild.add(listener)
  }

  /** `world.onRemove` for clean-up: it also hears of a member that goes before your `onAdd` listener has heard of it. */
  onDrop(component: AnyComponent, listener: (entity: Entity) => void): () => void {
    return this.#engine.tables.listen(component, 'removes', listener, true)
  }

  /** Calls back before each tick, while input can still be fed to it. Returns the function that stops it. */
  beforeTick(listener: () => void): () => void {
    return this.#engine.hooks.beforeTick.add(listener)
  }
}

const kits = new WeakMap<Engine, Kit>()

/** The kit of a world. Fetch it in a set-up. */
export function kitOf(world: World): Kit {
  return getOrMake(kits, engineOf(world), (engine) => new Kit(engine))
}
