import { besideFootprint, distanceToFootprint } from '../geometry/footprint.ts'
import { FARTHEST } from '../geometry/polygon.ts'
import { searchRings } from '../geometry/rings.ts'
import type { Coordinates } from '../ground/surface.ts'
import type { Terrain } from '../ground/terrain.ts'
import type { Solid } from './obstacle-table.ts'
import type { Obstacles } from './obstacles.ts'

/** A centre nearer to a wall than this is in it. */
export const IN_WALL = 0.01
/** How far a way out of an obstacle that crosses no wall is looked for. */
const NEARBY = 32

export function isOnFloor(terrain: Terrain | undefined, x: number, y: number, z: number, gap: number): boolean {
  return (
    terrain === undefined ||
    (terrain.contains(x, z, y) &&
      !terrain.isBuried?.(x, y, z) &&
      terrain.walls.clearance(x, y, z) >= Math.min(gap, terrain.walls.reach))
  )
}

/** The obstacle that a body at a place is deepest in, of those that stand or of those that move. */
export function coverOf(
  obstacles: Obstacles,
  [x, y, z]: Coordinates,
  radius: number,
  stands: boolean,
): Solid | undefined {
  let deepest: Solid | undefined
  let least = radius
  obstacles.table?.someNear(x, z, (solid) => {
    const distance = distanceToFootprint(solid, x, z)
    if (solid.stands === stands && distance < least && Math.abs(y - solid.y) <= solid.storey)
      [deepest, least] = [solid, distance]
  })
  return deepest
}

/** The nearest place to one on the floor at which a body is clear of walls and of standing obstacles, if there is any. */
export function standClear(
  terrain: Terrain | undefined,
  obstacles: Obstacles,
  place: Coordinates,
  radius: number,
): Coordinates | undefined {
  const [x, y, z] = place
  const gap = Math.min(1, radius) * 0.99
  const heightAt = (atX: number, atZ: number): number => terrain?.surface?.heightAt(atX, y, atZ) ?? y
  const fits = (atX: number, atZ: number): boolean =>
    obstacles.clearance(atX, y, atZ) >= gap &&
    isOnFloor(terrain, atX, heightAt(atX, atZ), atZ, Math.max(2 * IN_WALL, gap - (terrain?.inset ?? 0)))
  const fitsOnThisSide = (atX: number, atZ: number): boolean =>
    fits(atX, atZ) && (terrain?.walls.isClear(x, y, z, atX, heightAt(atX, atZ), atZ, 0) ?? true)
  const cover = coverOf(obstacles, place, gap, true)
  const beside = cover && besideFootprint(cover, x, z, radius)
  const found =
    beside !== undefined && fitsOnThisSide(...beside)
      ? beside
      : (searchRings(x, z, NEARBY, fitsOnThisSide) ?? searchRings(x, z, FARTHEST, fits))
  return found && [found[0], heightAt(...found), found[1]]
}
