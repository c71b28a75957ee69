import type { NumberArray } from '../base/plain-data.ts'
import type { Entity } from './definition.ts'

/** The column of a `list` field: each entity's items, as the raw numbers that other columns hold too. */
export interface List<Items extends NumberArray = NumberArray> {
  /** How many items the entity has. */
  length(entity: Entity): number
  /** An item. An index out of range is an error. */
  at(entity: Entity, index: number): number
  /** Replaces an item. An index out of range is an error. */
  put(entity: Entity, index: number, item: number): void
  /** Adds an item at the end. */
  push(entity: Entity, item: number): void
  /** Removes and returns the last item. */
  pop(entity: Entity): number | undefined
  /** Removes `count` items (default 1) from `index` on, and closes the gap. */
  remove(entity: Entity, index: number, count?: number): void
  /** Shortens the list, or pads it with zeros. */
  resize(entity: Entity, length: number): void
  /** Replaces all items. */
  assign(entity: Entity, items: ArrayLike<number>): void
  /** The items in place. The view is stale once the list grows or the world is restored. */
  view(entity: Entity): Items
}
