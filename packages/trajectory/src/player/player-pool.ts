import { Place } from '../paths/param-reader.ts'
import type { PathLike } from '../paths/path.ts'
import { readPath } from '../paths/read-path.ts'
import { type PathPlayer, Player } from './player.ts'

/** Lends players by handle. Once warm it allocates nothing, if it is given paths and not data to read. */
export interface PlayerPool {
  /** A handle to a player that acts like a new one. */
  acquire(path: PathLike): number
  /** The player of a handle, or `undefined` once it is released. Keep the handle, not the player. */
  get(handle: number): PathPlayer | undefined
  /** Takes the player back, and says whether the handle was still valid. */
  release(handle: number): boolean
}

/** A handle is a slot plus this many times the number of the loan. */
const SLOTS = 1 << 24
const PLACE = new Place('acquire()')

/** Makes an empty pool of players, which grows as needed. */
export function createPlayerPool(): PlayerPool {
  const players: Player[] = []
  /** The latest handle of each slot, negated while the slot is free. */
  const handles: number[] = []
  const free: number[] = []
  let freeCount = 0

  return {
    acquire(data: PathLike): number {
      const path = readPath(data, PLACE)
      const slot = freeCount > 0 ? free[--freeCount] : players.push(new Player()) - 1
      players[slot].load(path)
      handles[slot] = SLOTS + (slot < handles.length ? -handles[slot] : slot)
      return handles[slot]
    },
    get(handle: number): PathPlayer | undefined {
      return handles[handle % SLOTS] === handle && handle > 0 ? players[handle % SLOTS] : undefined
    },
    release(handle: number): boolean {
      if (this.get(handle) === undefined) return false
      handles[handle % SLOTS] = -handle
      free[freeCount++] = handle % SLOTS
      return true
    },
  }
}
