import type { Entity } from './definition.ts'

/**
 * The entities that match some terms, in ascending id order. Inside a system a query keeps the membership it had when
 * the system began, and its arrays are reused: do not change them, or keep them past that run. Outside systems it is
 * always current, and its arrays are copies.
 */
export interface Query {
  /** How many entities match. */
  readonly count: number
  /** Their ids. */
  ids(): Uint32Array
  /** `for (const e of query)` goes through `ids()`. */
  [Symbol.iterator](): Iterator<Entity>
  /** Runs of consecutive ids, as pairs of start and end (exclusive): the fastest way through dense entities. */
  ranges(): Uint32Array
  /**
   * One in `turns` of the ids, and the next share at the system's next run, so that each entity is served once in that many
   * runs whoever else comes or goes. The time since an entity's last turn is `dt * turns`. The next call reuses the array.
   */
  inTurns(turns: number): Uint32Array
  /** The lowest id, if any. */
  first(): Entity | undefined
  /** Whether an entity is in the query. */
  has(entity: Entity): boolean
  /** The entities that have joined since the last run in which this system asked for `entered` or `exited`. */
  entered(): Uint32Array
  /** Those that have left since then. Their data is gone; use `world.onRemove` to read it. A reused id is in both. */
  exited(): Uint32Array
}
