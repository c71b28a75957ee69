import type { Definition, Entity } from '../api/definition.ts'
import type { EventType } from '../api/event.ts'
import type { Schema } from '../api/fields.ts'
import type { Query } from '../api/query.ts'
import type { AnyComponent, Part, Pool, Term, World } from '../api/world.ts'
import { IdList } from '../memory/id-list.ts'
import type { Engine } from '../runtime/engine.ts'
import { engineOf } from '../runtime/facade.ts'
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

/** What the author of a package needs of a world, beyond `World`. It trusts its caller, and checks next to nothing. */
export interface Kit {
  readonly world: World
  readonly memory: KitMemory
  readonly clock: KitClock
  readonly entities: KitEntities
  readonly hierarchy: KitHierarchy
  /** @internal */
  readonly profiler: KitProfiler
  /** How many 32-bit words of a bitset are in use. It grows with the world, so read it on each tick. */
  readonly words: number
  /** How many rows each column has, and bits each bitset. */
  readonly rows: number
  /** The components that this world has met, in order of first use, which must decide nothing. It only grows. */
  readonly components: readonly Members[]
  /** Definitions by the code that a `shared` column holds for them. Codes differ between worlds. It only grows. */
  readonly definitions: readonly (Definition | undefined)[]
  /** Whether bitecs follows the world's changes. Members must then be changed by `add` and `remove`. @internal */
  readonly isMirrored: boolean

  /** An empty bitset of your own: entity `e` is bit `e % 32` of word `e >> 5`. It is not saved. */
  bitset(purpose: string): Int32Array
  /** Something to list the ids of bitsets with. */
  lister(): Lister
  /** Who has a component. */
  members(component: AnyComponent): Members
  /** `world.query`, with the forms that kernels take. */
  query(...terms: Term[]): KitQuery
  /** `world.events`, with access in bulk. */
  events<S extends Schema>(type: EventType<S>): KitEvents<S>
  /** Makes a definition known to the world, and returns its code. */
  codeOf(definition: Definition): number
  /** The definition that a load would take for a kind and name. @internal */
  findDefinition(kind: string, name: string): Definition | undefined
  /** @internal */
  hasPlugin(name: string): boolean
  /** Whether a value is a query of this world. @internal */
  owns(query: Query): query is KitQuery
  /** 32 bits that depend on the seed, a random stream's name and the tick, for kernels that draw per entity. */
  tickKey(stream: string): number
  /** An entity as errors name it. */
  label(entity: Entity): string

  /** `world.add` of one component with its defaults, for a living entity. */
  add(entity: Entity, members: Members): void
  /** `world.remove` of one component, for a living entity. */
  remove(entity: Entity, members: Members): void
  /** Tells bitecs, if it follows the world, of a member that was only marked. @internal */
  mirrorAdd(entity: Entity, members: Members): void
  /** Spawns an entity, unless its pool drops it. `fill` writes its columns before any listener hears of it. */
  spawn(part: Part, pool: Pool | undefined, fill: (entity: Entity) => void): Entity | undefined
  /** The same for a batch. */
  spawnMany(count: number, part: Part, pool: Pool | undefined, fill: (ids: Uint32Array) => void): Uint32Array
  /** Despawns living entities, given in ascending order. */
  despawnMany(ids: Uint32Array): void
  /** `world.clear`, but events of these types stay. @internal */
  clear(kept: readonly Definition[]): void
  /** Has `check` see each new member's whole data before any listener does. If it throws, the spawn or add is undone. */
  guard(component: AnyComponent, check: (entity: Entity) => void): void

  /**
   * Runs a function once, when the running system's step returns. Queries then follow changes again and freed ids are
   * reused at once, which spares a large batch the copy of each bitset that it touches.
   */
  afterSystem(action: () => void): void
  /** Runs a function once, after the last system of this tick, or at once between ticks. */
  afterSystems(action: () => void): void
  /** Calls back before each tick, while input can still be fed to it. Returns the function that stops it. */
  beforeTick(listener: () => void): () => void
}

const NO_PARTS: readonly Part[] = []

class WorldKit implements Kit {
  readonly world: World
  readonly memory: KitMemory
  readonly clock: KitClock
  readonly entities: KitEntities
  readonly hierarchy: KitHierarchy
  readonly profiler: KitProfiler
  readonly rows: number
  readonly components: readonly Members[]
  readonly definitions: readonly (Definition | undefined)[]
  readonly #engine: Engine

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

  get words(): number {
    return this.#engine.bitsets.words
  }

  get isMirrored(): boolean {
    return this.#engine.tables.mirror !== undefined
  }

  bitset(purpose: string): Int32Array {
    return this.#engine.bitsets.bitset(purpose)
  }

  lister(): Lister {
    return new IdList(this.#engine.bitsets)
  }

  members(component: AnyComponent): Members {
    return this.#engine.tables.of(component)
  }

  query(...terms: Term[]): KitQuery {
    return this.#engine.queries.of(...terms)
  }

  events<S extends Schema>(type: EventType<S>): KitEvents<S> {
    return this.#engine.channels.of(type)
  }

  codeOf(definition: Definition): number {
    return this.#engine.directory.declare(definition)
  }

  findDefinition(kind: string, name: string): Definition | undefined {
    return this.#engine.directory.find(kind, name)
  }

  hasPlugin(name: string): boolean {
    return this.#engine.pluginNames.has(name)
  }

  owns(query: Query): query is KitQuery {
    return this.#engine.queries.owns(query)
  }

  mirrorAdd(entity: Entity, members: Members): void {
    this.#engine.tables.mirror?.added(entity, members as Table)
  }

  clear(kept: readonly Definition[]): void {
    this.#engine.remover.clear()
    for (const channel of this.#engine.channels.all) if (!kept.includes(channel.type)) channel.drop(channel.length)
  }

  tickKey(stream: string): number {
    return this.#engine.randoms.of(stream).tickKey
  }

  label(entity: Entity): string {
    return this.#engine.label(entity)
  }

  add(entity: Entity, members: Members): void {
    this.#engine.builder.addTable(entity, members as Table)
  }

  remove(entity: Entity, members: Members): void {
    this.#engine.remover.removeTable(entity, members as Table)
  }

  spawn(part: Part, pool: Pool | undefined, fill: (entity: Entity) => void): Entity | undefined {
    const { pools, builder } = this.#engine
    return pool ? pools.of(pool).spawnFilled(NO_PARTS, fill) : builder.spawn([part], fill)
  }

  spawnMany(count: number, part: Part, pool: Pool | undefined, fill: (ids: Uint32Array) => void): Uint32Array {
    const { pools, builder } = this.#engine
    return pool ? pools.of(pool).spawnManyFilled(count, fill) : builder.spawnMany(count, [part], fill)
  }

  despawnMany(ids: Uint32Array): void {
    this.#engine.remover.despawnMany(ids)
  }

  guard(component: AnyComponent, check: (entity: Entity) => void): void {
    this.#engine.tables.guard(component, check)
  }

  afterSystem(action: () => void): void {
    this.#engine.schedule.afterSystem(action)
  }

  afterSystems(action: () => void): void {
    this.#engine.schedule.defer(action)
  }

  beforeTick(listener: () => void): () => void {
    return this.#engine.hooks.beforeTick.add(listener)
  }
}

const kits = new WeakMap<Engine, Kit>()

/** The kit of a world. Fetch it in a set-up. */
export function kitOf(world: World): Kit {
  const engine = engineOf(world)
  let kit = kits.get(engine)
  if (kit === undefined) {
    kit = new WorldKit(engine)
    kits.set(engine, kit)
  }
  return kit
}
