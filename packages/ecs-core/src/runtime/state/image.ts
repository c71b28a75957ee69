import type { Definition } from '../../api/definition.ts'
import type { EventType } from '../../api/event.ts'
import type { AnyComponent, Pool } from '../../api/world.ts'
import type { NumberArray } from '../../base/plain-data.ts'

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

/** How many ids some runs hold. */
export function countInRuns(runs: ArrayLike<number>): number {
  let count = 0
  for (let at = 0; at < runs.length; at += 2) count += runs[at + 1] - runs[at]
  return count
}
