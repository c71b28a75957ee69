// The parts of a world as the kit shows them. The core's own objects stand behind these, so they cost no indirection.
import type { Entity, EntityRef } from '../api/definition.ts'
import type { Events } from '../api/event.ts'
import type { Field, Schema } from '../api/fields.ts'
import type { List } from '../api/list.ts'
import type { Profiler } from '../api/profiler.ts'
import type { Query } from '../api/query.ts'
import type { AnyComponent } from '../api/world.ts'
import type { ArrayType, NumberArray } from '../base/plain-data.ts'
import type { Job, KernelSource } from '../memory/memory.ts'

/** Operations on a world's memory, by address. They are far quicker than those of typed arrays on shared memory. */
export interface BitOperations {
  copy(to: number, from: number, bytes: number): void
  fill(to: number, byte: number, bytes: number): void
  /** `to = left & ~right` */
  andNot(to: number, left: number, right: number, words: number): void
  /** `to |= left & ~right` */
  orAndNot(to: number, left: number, right: number, words: number): void
}

/** A world's memory, which holds its columns and which kernels run on. Nothing in it is ever moved or freed. */
export interface KitMemory {
  /** How many threads may run a job at once. */
  readonly threads: number
  /** The whole memory, as of the last allocation, and the bytes of it that have been handed out. */
  readonly buffer: ArrayBufferLike
  readonly used: number
  readonly bits: BitOperations
  /** A zeroed array that kernels can reach. It is not saved. `purpose` names it in errors. */
  allocate<A extends NumberArray>(type: ArrayType<A>, length: number, purpose: string): A
  /** The same as bytes. Returns their address. */
  reserve(bytes: number, purpose: string): number
  /** `array` if it holds `length` items, else a new, zeroed one at least twice its size. */
  atLeast<A extends NumberArray>(array: A, length: number, purpose: string): A
  /** Where kernels can read a list of ids. One from outside this memory is copied, and lasts until the next call. */
  addressOf(ids: Uint32Array): number
  /** Brings scattered rows into the cache, before a loop that works on them. @internal */
  prefetch(columns: readonly NumberArray[], ids: Uint32Array): void
  /** A kernel's functions, to call on this thread. */
  kernel<Exports>(source: KernelSource<Exports>): Exports
  /** One of them as a job for all threads. `grain` is the shortest range that is worth handing to another. */
  job<Exports>(source: KernelSource<Exports>, name: keyof Exports & string, grain: number): Job
}

/** A world's time. */
export interface KitClock {
  readonly tick: number
  readonly tickRate: number
  readonly dt: number
  readonly inTick: boolean
  /** The name of the running system. */
  readonly system: string | undefined
  /** Grows with each run of a system, tick and restore, so that a cache can tell one moment from the next. */
  readonly runs: number
}

/** Who is alive. */
export interface KitEntities {
  /** By id: what tells a living entity from earlier holders of its id; 0 for the dead. Do not write to it. */
  readonly generations: Uint32Array
  /** The generation of the last entity to be spawned. */
  readonly lastGeneration: number
  isAlive(entity: Entity): boolean
  /** Whether an id's holder was spawned after `lastGeneration` had this value, and so is not the one listed then. */
  bornSince(entity: Entity, lastGeneration: number): boolean
  /** Throws unless the entity is alive. `place` starts the error. */
  checkAlive(place: string, entity: Entity): void
  /** `world.ref`, for an entity that is known to be alive. */
  ref(entity: Entity): EntityRef
  resolve(ref: EntityRef): Entity | undefined
}

/** Parents and children, with 0 for none. */
export interface KitHierarchy {
  /** Those that have or had a parent or a child; `undefined` until any has. @internal */
  readonly table: Members | undefined
  /** Whether an entity is one of them. */
  involves(entity: Entity): boolean
  parent(entity: Entity): Entity
  /** The entity after this one in a walk over `root` and its descendants, parents first. */
  nextDescendant(entity: Entity, root: Entity): Entity
}

/** One field's storage. */
export interface Column {
  readonly name: string
  readonly field: Field
  /** Empty for a list. */
  readonly data: NumberArray
  /** A value as `world.get` gives it. */
  read(entity: Entity): unknown
  /** Stores a value that is known to fit the field. */
  write(entity: Entity, value: unknown): void
  /** One item as the number that the column holds, and back. */
  encode(item: unknown): number
  decode(item: number): unknown
}

/** The columns of a component, for code that knows its fields only at run time. */
export interface Columns {
  /** In the order of the fields. */
  readonly all: readonly Column[]
  readonly byName: Readonly<Record<string, Column>>
  /** As `world.store` gives them. */
  readonly store: Readonly<Record<string, unknown>>
  /** Those of the `list` fields. */
  readonly lists: readonly ArenaList[]
  /** An entity's values, as `world.get` gives them. */
  read(entity: Entity): Record<string, unknown>
  /** Stores values that are known to fit the fields. */
  write(entity: Entity, values: Readonly<Record<string, unknown>>): void
}

/** What the store of a `list` field is, with access that checks no index. */
export interface ArenaList<Items extends NumberArray = NumberArray> extends List<Items> {
  readonly lengths: Uint32Array
  /** The whole memory as items. Read it again after any list of this column has grown. */
  readonly items: Items
  /** Where an entity's items begin in `items`. */
  start(entity: Entity): number
  /** Sets the length, and leaves new items for the caller to write. */
  setLength(entity: Entity, length: number): void
  /** Empties a list and gives its room back. */
  release(entity: Entity): void
}

/** Who has one component. */
export interface Members {
  readonly component: AnyComponent
  /** Its kind and name, by which to order definitions. */
  readonly key: string
  readonly columns: Columns
  /** @internal */
  readonly addListeners: { readonly length: number }
  /** @internal */
  readonly removeListeners: { readonly length: number }
  /** Those whose remove listeners are running. @internal */
  readonly leaving: { has(entity: Entity): boolean }
  /** The address of the bits as queries see them: that of a copy, once the running system has changed them. @internal */
  readonly seenAddress: number
  /** The members as they are now, also inside a system. Its address never changes. */
  readonly bits: Int32Array
  has(entity: Entity): boolean
  hasAny(ids: Uint32Array): boolean
  /** Call this before writing to `bits`, as a kernel may for a flag. */
  touch(): void
  /** Sets an entity's bit and nothing else: no defaults are written, and neither listeners nor bitecs hear of it. */
  mark(entity: Entity): void
  /** Clears it likewise. */
  unmark(entity: Entity): void
}

/** A query, with the forms that kernels take. */
export interface KitQuery extends Query {
  /** A number that differs whenever the members may. */
  readonly version: number
  /** The members as a bitset. Call it on each tick, which brings it up to date. Do not write to it. */
  bits(): Int32Array
  /** `ids`, in the world's memory and without a copy, also outside a system. */
  idsInPlace(): Uint32Array
  /** The same for `ranges`. */
  rangesInPlace(): Uint32Array
  /** Whether an entity matches right now, also inside a system. @internal */
  readonly filter: { test(entity: Entity): boolean }
}

/** One kind of event, with access to its rows in bulk. */
export interface KitEvents<S extends Schema = Schema> extends Events<S> {
  /** How many rows are held, read or not. */
  readonly length: number
  /** The most that can be held. @internal */
  readonly limit: number
  /** @internal */
  readonly storage: Columns
  /** Adds rows whose every field the caller fills in, and returns the first. */
  extend(count: number): number
}

/** The profiler, as tools that measure need it. */
export interface KitProfiler extends Profiler {
  /** Milliseconds. A tool may replace it. */
  now: () => number
  /** Told of every run of a system. */
  onRun: ((system: string, start: number, end: number) => void) | undefined
  /** How many ticks have been timed, and the milliseconds of them all. */
  readonly ticks: { readonly runs: number; readonly total: number }
  /** The milliseconds that each system has taken in all, in running order. */
  totals(): number[]
  /** The systems' names, in the same order. */
  names(): string[]
}

/** Lists the bits of a bitset. Each list overwrites the one before. */
export interface Lister {
  /** The ids whose bits are set, ascending, in the world's memory. */
  listIds(bits: Int32Array): Uint32Array
}
