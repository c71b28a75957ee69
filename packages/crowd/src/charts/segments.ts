import { type Footprint, outlineOf } from '../geometry/footprint.ts'
import { distanceToSegment, lengthOf, nearestShare } from '../geometry/segment.ts'
import { type Wall, wallBetween, wallsRound } from '../ground/walls.ts'

/** A wall and how far a centre keeps from it, or a barrier, for which that is 0. */
export interface Segment extends Wall {
  readonly berth: number
}

/** A gap must be this much wider than the body. */
const LEAST_PLAY = 0.005

export function segmentsOf(shape: Footprint, storey: number, berth: number): Segment[] {
  return wallsRound(outlineOf(shape))
    .filter(({ fromX, fromZ, toX, toZ }) => fromX !== toX || fromZ !== toZ)
    .map((wall) => ({ ...wall, minY: shape.y - storey, maxY: shape.y + storey, berth }))
}

/**
 * Shuts the gaps between walls that the body does not fit through. It can then go wherever a point can. A gap with another
 * wall in the circle across it is left out, since that wall makes narrower ones.
 */
export function barriersBetween(walls: readonly Segment[], isFloor: (x: number, z: number) => boolean): Segment[] {
  const barriers: Segment[] = []
  const bridge = (wall: Segment, x: number, z: number): void => {
    for (const other of walls) {
      const widest = wall.berth + other.berth + LEAST_PLAY
      const { fromX, fromZ, toX, toZ } = other
      if (x < Math.min(fromX, toX) - widest || x > Math.max(fromX, toX) + widest) continue
      if (z < Math.min(fromZ, toZ) - widest || z > Math.max(fromZ, toZ) + widest) continue
      const share = nearestShare(fromX, fromZ, toX, toZ, x, z)
      const [endX, endZ] = [fromX + share * (toX - fromX), fromZ + share * (toZ - fromZ)]
      const width = lengthOf(endX - x, endZ - z)
      const [minY, maxY] = [Math.max(wall.minY, other.minY), Math.min(wall.maxY, other.maxY)]
      if (width < 1e-9 || width >= widest || minY > maxY) continue
      const [middleX, middleZ] = [(x + endX) / 2, (z + endZ) / 2]
      const intrudes = (each: Segment): boolean =>
        distanceToSegment(each.fromX, each.fromZ, each.toX, each.toZ, middleX, middleZ) < width / 2 - 1e-4 &&
        each.minY <= maxY &&
        each.maxY >= minY
      if (intrudes(wall) || walls.some(intrudes) || !isFloor(middleX, middleZ)) continue
      // It goes a little way into both walls, so that rounding leaves no crack.
      const [overX, overZ] = [((endX - x) / width) * LEAST_PLAY, ((endZ - z) / width) * LEAST_PLAY]
      barriers.push({ ...wallBetween([x - overX, z - overZ], [endX + overX, endZ + overZ]), minY, maxY, berth: 0 })
    }
  }
  for (const wall of walls) {
    bridge(wall, wall.fromX, wall.fromZ)
    bridge(wall, wall.toX, wall.toZ)
  }
  return barriers
}
