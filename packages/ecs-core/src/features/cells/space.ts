import type { Entity } from '../../api/definition.ts'
import type { Random } from '../../api/random.ts'

/** The cells within a radius: a `square` (Moore's neighbourhood) or a `diamond` (von Neumann's). */
export type Neighborhood = 'square' | 'diamond'

/** Options of `cells`. */
export interface CellsOptions {
  readonly columns: number
  readonly rows: number
  /** Joins the opposite edges. Default: false. */
  readonly wrap?: boolean
  /** The numbers that each cell holds, with what they start at: `{ grass: 1 }`. */
  readonly values?: Readonly<Record<string, number>>
  /** Where occupants are drawn: the column is their x, and the row their y or z. Default: `xy`. */
  readonly plane?: 'xy' | 'xz'
}

/**
 * A rectangle of cells, each with any number of occupants. A cell is the number `row * columns + column`.
 * Lists are in ascending order. Inside a system, each is overwritten by the next call of the same method.
 */
export interface CellSpace {
  readonly columns: number
  readonly rows: number
  /** How many cells there are. */
  readonly count: number
  /** How many have no occupant. */
  readonly emptyCount: number
  /** The cell at a column and a row. Beyond the edge of a space that does not wrap, there is none. */
  at(column: number, row: number): number | undefined
  /** A cell's column. */
  column(cell: number): number
  /** A cell's row. */
  row(cell: number): number
  /** One of the numbers that cells hold, by cell, to read and write. It is saved, and valid for the life of the world. */
  values(name: string): Float64Array
  /** Puts an entity in a cell, or moves it there, and sets its `Position`. */
  put(entity: Entity, cell: number): void
  /** Takes an entity out of its cell, if it is in one. A despawn does so too. */
  remove(entity: Entity): void
  /** The cell of an entity. It is an error if it is in none. */
  cellOf(entity: Entity): number
  /** Whether an entity is in a cell. */
  has(entity: Entity): boolean
  /** Whether a cell has no occupant. */
  isEmpty(cell: number): boolean
  /** The entities in a cell. */
  occupants(cell: number): Uint32Array
  /** The other cells within `radius` (default 1) of a cell. */
  around(cell: number, radius?: number, shape?: Neighborhood): Uint32Array
  /** The other entities within `radius` (default 1) of an entity's cell, those that share it included. */
  neighbors(entity: Entity, radius?: number, shape?: Neighborhood): Uint32Array
  /** One of the empty cells, each as likely. It is an error if `emptyCount` is 0. */
  randomEmpty(random: Random): number
}
