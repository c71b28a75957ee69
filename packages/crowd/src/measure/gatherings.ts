import type { Entity } from '@murmura/ecs-core'
import { getOrMake } from '@murmura/ecs-core/base'
import { STOREY } from '../generated/walk.generated.ts'
import type { Walkers } from '../walkers.ts'

/** Walkers in the same or touching cells are in one place: small cells for a jam, larger ones for a room's occupants. */
export const CLOSE = 1.5
export const LOOSE = 4
/** The largest gatherings stand as they are, and the rest are merged until they are few. */
const KEPT = 8
const MERGED = 3

/** Splits walkers into those that are linked by a chain of neighbours, the largest gathering first. */
export function gatherings({ position }: Walkers, ids: readonly Entity[], cellSize: number): Entity[][] {
  const cells = new Map<string, Entity[]>()
  const storeySize = cellSize > LOOSE ? cellSize : STOREY
  const keyOf = (e: Entity, right = 0, down = 0): string =>
    `${Math.floor(position.x[e] / cellSize) + right} ${Math.floor(position.z[e] / cellSize) + down} ${Math.round(position.y[e] / storeySize)}`
  for (const e of ids) getOrMake(cells, keyOf(e), () => []).push(e)
  const found: Entity[][] = []
  for (const [key, first] of cells) {
    const linked = [first]
    cells.delete(key)
    for (const [e] of linked) {
      for (let side = 0; side < 9; side++) {
        const next = keyOf(e, (side % 3) - 1, Math.floor(side / 3) - 1)
        const members = cells.get(next)
        if (members !== undefined) linked.push(members)
        cells.delete(next)
      }
    }
    found.push(linked.flat())
  }
  return found.sort((left, right) => right.length - left.length)
}

/** Merges the small ones among many gatherings with their neighbours, so that stragglers do not each get a line. */
export function fewer(walkers: Walkers, all: readonly Entity[][]): Entity[][] {
  const kept = all.length <= KEPT + MERGED ? all : all.slice(0, KEPT).filter(({ length }) => length >= 5)
  let rest = all.slice(kept.length)
  for (let size = 2 * CLOSE; rest.length > MERGED && size < 1e6; size *= 2)
    rest = gatherings(walkers, rest.flat(), size)
  return [...kept, ...rest]
}
