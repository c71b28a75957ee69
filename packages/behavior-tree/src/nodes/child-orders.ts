import { BitColumns, bytesFor } from '../engine/bit-columns.ts'
import type { CompositeRule } from '../engine/composite-runner.ts'
import type { Site } from '../engine/site.ts'
import type { Layer } from '../node.ts'

/** The answer of `ChildOrder.after` for the last child. */
export const NO_MORE = -1

/** The order in which a serial composite tries its children. */
export interface ChildOrder extends Pick<CompositeRule, 'pointAt' | 'isPast'> {
  /** Begins a run. */
  first(e: number): number
  after(e: number, child: number): number
}

/** One kind of order, with the columns that it needs for a number of children. */
export interface Ordering {
  storage(count: number): Pick<Layer, 'bytes' | 'kept'>
  create(site: Site, bytes: readonly Uint8Array[]): ChildOrder
}

/** Whether a score beats another. NaN beats nothing, and everything else beats it. */
export function beats(score: number, other: number): boolean {
  return score > other || (Number.isNaN(other) && !Number.isNaN(score))
}

export const leftToRight: Ordering = {
  storage: () => ({}),
  create: ({ children }) => ({
    first: () => 0,
    after: (_e, child) => (child + 1 < children.length ? child + 1 : NO_MORE),
    pointAt: () => {},
  }),
}

/** Left to right, from where the last run stopped. */
export const remembered: Ordering = {
  storage: () => ({ kept: 1 }),
  create: ({ children, kept: [cursor] }) => ({
    first: (e) => cursor[e],
    after(e, child) {
      cursor[e] = (child + 1) % children.length
      return cursor[e] || NO_MORE
    },
    pointAt(e, child) {
      cursor[e] = child
    },
  }),
}

/** Drawing each next child from those not yet tried is a uniform shuffle that needs only a bit for each child. */
export const shuffled: Ordering = {
  storage: (count) => ({ bytes: bytesFor(count) }),
  create(site, bytes) {
    const tried = new BitColumns(bytes)
    const count = site.children.length
    function draw(e: number): number {
      let untried = 0
      for (let child = 0; child < count; child++) if (!tried.has(e, child)) untried++
      let toPass = Math.floor(site.random(e, untried) * untried)
      for (let child = 0; child < count; child++) {
        if (tried.has(e, child) || toPass-- > 0) continue
        tried.add(e, child)
        return child
      }
      return NO_MORE
    }
    return {
      first(e) {
        tried.clear(e)
        return draw(e)
      },
      after: draw,
      isPast: (e, child, current) => child !== current && tried.has(e, child),
    }
  },
}

export const byPriority: Ordering = {
  storage: (count) => ({ bytes: count }),
  create(site, ranks) {
    const readers = site.scores()
    const scores = new Float64Array(readers.length)
    const childRanked = (e: number, rank: number): number => {
      for (let child = 0; child < ranks.length; child++) if (ranks[child][e] === rank) return child
      return NO_MORE
    }
    return {
      first(e) {
        for (let child = 0; child < ranks.length; child++) {
          scores[child] = readers[child](e)
          ranks[child][e] = 0
          for (let left = 0; left < child; left++) ranks[beats(scores[child], scores[left]) ? left : child][e]++
        }
        return childRanked(e, 0)
      },
      after: (e, child) => childRanked(e, ranks[child][e] + 1),
      pointAt: () => {},
      isPast: (e, child, current) => ranks[current][e] > ranks[child][e],
    }
  },
}
