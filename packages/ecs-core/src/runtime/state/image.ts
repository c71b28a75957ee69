import type { AnyComponent } from '../../api/component.ts'
import type { Definition } from '../../api/definition.ts'
import type { EventType } from '../../api/event.ts'
import type { Pool } from '../../api/pool.ts'
import type { NumberArray } from '../../memory/memory.ts'

/** One field's items for the members only, in ascending id (or row) order. */
export interface ColumnImage {
  readonly values: NumberArray
  /** For a list field, each member's length; `values` then holds the lists end to end. */
  readonly lengths: Uint32Array | undefined
}

/** A component that has members. */
export interface TableImage {
  readonly component: AnyComponent
  /** The members, as start and end pairs. */
  readonly runs: Uint32Array
  /** In the order of the component's fields. */
  readonly columns: readonly ColumnImage[]
}

/** A pool that has set its ids aside. */
export interface PoolImage {
  readonly pool: Pool
  readonly runs: readonly number[]
  readonly dropped: number
  readonly recycled: number
}

/** A kind of event that has rows. The numbers are those of `Channel`. */
export interface EventsImage {
  readonly type: EventType
  readonly length: number
  readonly expiring: number
  readonly lastTickStart: number
  readonly lastTickEnd: number
  /** Only those above 0. */
  readonly cursors: ReadonlyMap<string, number>
  readonly columns: readonly ColumnImage[]
}

/** What a system last saw of a query, as runs. See `Tracker`. */
export interface TrackerImage {
  readonly key: string
  readonly seen: Uint32Array
  readonly lost: Uint32Array
}

/** All of a world's live state, apart from any world. Snapshots, hashes, diffs and save files are all made of this. */
export interface Image {
  readonly tick: number
  readonly tickRate: number
  readonly seed: number
  readonly lastGeneration: number
  /** The living, as start and end pairs. */
  readonly alive: Uint32Array
  /** One for each living entity. */
  readonly generations: Uint32Array
  readonly tables: readonly TableImage[]
  readonly pools: readonly PoolImage[]
  readonly events: readonly EventsImage[]
  readonly trackers: readonly TrackerImage[]
  /** Resources, locals, random streams and input, by key. */
  readonly cells: ReadonlyMap<string, object>
  /** What the codes in string columns mean. It may hold more than is used. */
  readonly texts: readonly (string | undefined)[]
  /** What the codes in `shared` columns mean. It may hold more than is used. */
  readonly definitions: readonly (Definition | undefined)[]
  readonly externals: ReadonlyMap<string, ExternalImage>
}

/** What a plugin with outside state saved. */
export interface ExternalImage {
  readonly bytes: Uint8Array
  readonly hashed: boolean
}

/** State that a plugin keeps outside the world, such as a physics engine's. See `world.keep`. */
export interface ExternalState {
  /** Its name in saves. */
  readonly name: string
  /** A copy of the state, which the caller keeps. */
  save(): Uint8Array
  /**
   * Checks saved bytes (`undefined` if the save has none) and throws if they will not do, without changing anything.
   * Returns the function that puts them into effect, which runs after the rest of the world is restored.
   */
  load(bytes: Uint8Array | undefined): () => void
  /** Whether the bytes count in hashes. Turn it off if equal states can differ in bytes. Default: true. */
  readonly hashed?: boolean
}

/** How many ids some runs hold. */
export function countInRuns(runs: ArrayLike<number>): number {
  let count = 0
  for (let at = 0; at < runs.length; at += 2) count += runs[at + 1] - runs[at]
  return count
}
