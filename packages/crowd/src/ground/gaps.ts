import type { Point } from '../geometry/polygon.ts'
import { distanceToSegment, lengthOf, nearestShare } from '../geometry/segment.ts'
import type { Terrain } from './terrain.ts'
import { type Wall, WallIndex } from './walls.ts'

/** The shortest way across open floor from one wall to another. */
export interface Gap {
  readonly from: Point
  readonly to: Point
  readonly width: number
}

/** Walls that are meant to be parallel are not quite so in 32 bits. */
const ROUNDING = 1e-4

function shareHeights(left: Wall, right: Wall): boolean {
  return left.minY <= right.maxY && right.minY <= left.maxY
}

/**
 * The gaps narrower than `widest`, narrowest first. Each runs from a wall's end to the nearest point of another wall,
 * and no wall comes into the circle across it. A disc can go wherever a point can without crossing a wall or a gap
 * narrower than the disc. `closedDoors` count as walls.
 */
export function narrowGaps(terrain: Terrain, widest: number, closedDoors: readonly Wall[] = []): Gap[] {
  const { walls, lattice, lists } = new WallIndex([...terrain.walls.walls, ...closedDoors], terrain.bounds, widest)
  const gaps = new Map<string, Gap>()
  for (const wall of walls) {
    for (const from of [[wall.fromX, wall.fromZ] as const, [wall.toX, wall.toZ] as const]) {
      const cell = lattice.cell(...from)
      const near = lists.items.subarray(lists.starts[cell], lists.starts[cell + 1])
      // The wall that spoilt one gap mostly spoils the next too.
      let spoiler = wall
      for (const index of near) {
        const { fromX, fromZ, toX, toZ } = walls[index]
        const share = nearestShare(fromX, fromZ, toX, toZ, from[0], from[1])
        const to: Point = [fromX + share * (toX - fromX), fromZ + share * (toZ - fromZ)]
        const width = lengthOf(to[0] - from[0], to[1] - from[1])
        if (width < 1e-9 || width >= widest || !shareHeights(wall, walls[index])) continue
        const [x, z] = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]
        const intrudes = (other: Wall): boolean =>
          distanceToSegment(other.fromX, other.fromZ, other.toX, other.toZ, x, z) < width / 2 - ROUNDING &&
          shareHeights(wall, other)
        if (intrudes(wall) || intrudes(spoiler)) continue
        const intruder = near.find((other) => intrudes(walls[other]))
        if (intruder !== undefined) spoiler = walls[intruder]
        else if (terrain.contains(x, z)) gaps.set(`${Math.fround(x)} ${Math.fround(z)}`, { from, to, width })
      }
    }
  }
  return [...gaps.values()].sort((left, right) => left.width - right.width)
}
