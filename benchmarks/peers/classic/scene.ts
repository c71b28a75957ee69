import type { Contender } from '../../suite.ts'

export const ENTITIES = 1000
export const KINDS = 26
export const ENTITIES_PER_KIND = 100
/** A fraction, so that no library starts on small integers and then has to change over to floats. */
export const START = 1.5

/** What the doubling passes multiply by. It is 2 whenever they are timed. */
export interface Doubling {
  factor: number
}

/** The five cases, as one library runs them. Values are 64-bit floats in all, since some offer nothing else. */
export interface ClassicCases {
  /** 1,000 entities with 5 components; 5 passes, each doubling one. Work: the sum of each component. */
  packed_5(doubling: Doubling): Contender | Promise<Contender>
  /** 1,000 each of AB, ABC, ABCD and ABCE, starting at 0.5, 1.5 and so on; passes swap A-B, C-D and C-E. */
  simple_iter(): Contender | Promise<Contender>
  /** 26 kinds of 100 that share Data; one pass doubles Data and one doubles the last kind. */
  frag_iter(doubling: Doubling): Contender | Promise<Contender>
  /** One pass spawns a B for each of 1,000 A, and one despawns every B. */
  entity_cycle(): Contender | Promise<Contender>
  /** One pass adds B to 1,000 A, and one removes it. */
  add_remove(): Contender | Promise<Contender>
}

/** The components of each group in `simple_iter`, as indices into A to E. */
export const GROUPS = [
  [0, 1],
  [0, 1, 2],
  [0, 1, 2, 3],
  [0, 1, 2, 4],
]

export function repeat<Item>(times: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: times }, (_, index) => make(index))
}

/** Sums each list of values, for `work()`. */
export function sums(lists: readonly (readonly number[])[]): Record<string, number> {
  return Object.fromEntries(lists.map((list, index) => [`sum ${index}`, list.reduce((sum, value) => sum + value, 0)]))
}
