import { lengthOf } from '../geometry/segment.ts'
import type { Gap } from '../ground/gaps.ts'
import type { Terrain } from '../ground/terrain.ts'
import type { WallIndex } from '../ground/walls.ts'
import type { Spot } from './destination.ts'

/** A circle with this radius, in cells, holds the centre of one wherever it lies. */
export const ROOM_FOR_A_CELL = 0.75
/** A node this near to a barrier could be taken to be on either side of it. */
export const ON_BARRIER = 0.01
const AROUND = [-1, 0, 1].flatMap((x) =>
  [-1, 0, 1].filter((z) => x !== 0 || z !== 0).map((z) => [x / lengthOf(x, z), z / lengthOf(x, z)]),
)

/** Keeps the first of the spots in each square of a side. */
export function thinOut(spots: readonly Spot[], side: number): Spot[] {
  const kept = new Map<string, Spot>()
  for (const spot of spots) {
    const key = `${Math.floor(spot.x / side)} ${Math.floor(spot.z / side)}`
    if (!kept.has(key)) kept.set(key, spot)
  }
  return [...kept.values()]
}

/**
 * Posts are a field's nodes off the lattice. They stand in the middle of the open `gaps`, and `clearance` out from the
 * walls wherever the floor is too tight to be sure of a cell, so they carry the field through any passage that fits.
 */
export function placePosts(
  terrain: Terrain,
  obstacles: WallIndex,
  gaps: readonly Gap[],
  clearance: number,
  cellSize: number,
): Spot[] {
  const roomy = clearance + ROOM_FOR_A_CELL * cellSize
  const middles = gaps
    .filter(({ width }) => width < 2 * roomy)
    .map(({ from, to, width }) => ({ x: (from[0] + to[0]) / 2, z: (from[1] + to[1]) / 2, clearance: width / 2 }))
  const beside: Spot[] = []
  const tryOut = (wallX: number, wallZ: number, outX: number, outZ: number): void => {
    if (obstacles.clearance(wallX + outX * roomy, 0, wallZ + outZ * roomy) >= roomy * 0.99) return
    const [x, z] = [wallX + outX * clearance, wallZ + outZ * clearance]
    if (obstacles.clearance(x, 0, z) >= clearance * 0.999 && terrain.contains(x, z)) beside.push({ x, z, clearance })
  }
  for (const { fromX, fromZ, toX, toZ, minY } of obstacles.walls) {
    const length = lengthOf(toX - fromX, toZ - fromZ)
    if (minY === Infinity || length === 0) continue
    const [alongX, alongZ] = [(toX - fromX) / length, (toZ - fromZ) / length]
    const steps = Math.ceil(length / Math.max(cellSize, clearance / 2))
    const tryBothSides = (along: number): void => {
      tryOut(fromX + alongX * along, fromZ + alongZ * along, -alongZ, alongX)
      tryOut(fromX + alongX * along, fromZ + alongZ * along, alongZ, -alongX)
    }
    for (let step = 0; step <= steps; step++) tryBothSides((length * step) / steps)
    if (length > clearance) for (const along of [clearance, length - clearance]) tryBothSides(along)
    for (const [outX, outZ] of AROUND) {
      tryOut(fromX, fromZ, outX, outZ)
      tryOut(toX, toZ, outX, outZ)
    }
  }
  const isOffBarriers = ({ x, z }: Spot): boolean => obstacles.clearance(x, Infinity, z) >= ON_BARRIER
  return [...middles.filter(isOffBarriers), ...thinOut(beside.filter(isOffBarriers), clearance / 2)]
}
