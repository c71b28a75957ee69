import type { Buffer } from '../ir/nodes.ts'

/** Memory of which each thread has its own part. */
export interface PerThread {
  readonly address: number
  readonly stride: number
}

/** Where things are in a world's memory. Addresses are written into the code, which so needs no registers for them. */
export interface Layout {
  /**
   * How the job finds its entities. With `bits`, it takes a range of a bitset's words, and reads four rows at once. With
   * `ids`, it takes a range of fours in a list of ids, and reads row by row. Either is the job's `table`.
   */
  readonly order: 'bits' | 'ids'
  /** With `ids`: where the length of the list is. */
  readonly length: number
  /** With `bits`: where each row's entity is, if the rows are copies in an order of their own. */
  readonly entities: number | undefined
  /** The run's numbers, as f64. */
  readonly parameters: number
  /** See `Frame`. */
  readonly frames: PerThread
  addressOf(buffer: Buffer): number
  /** The same for `own` and `store`, which may be given copies. */
  rowsOf(buffer: Buffer, op: 'own' | 'store'): number
  /** With `ids`: whether a buffer is written in the order of the list, and not by id. */
  isListed(buffer: Buffer): boolean
  /** A set of neighbours' `Cells`, and the room for searches of it. */
  searchOf(set: number): { readonly cells: number; readonly room: PerThread; readonly listBytes: number }
  /** A log has a count, and from `LOG_HEADER` on up to `capacity` records of f64. */
  logOf(log: number): PerThread & { readonly capacity: number }
}

/** Offsets in a thread's frame: the number of a fault, the lanes that it arose in and their ids, then a spare vector. */
export const Frame = { fault: 0, lanes: 4, entities: 16, spare: 32, bytes: 128 } as const

export const LOG_HEADER = 64
