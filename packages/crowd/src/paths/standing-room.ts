import type { Point } from '../geometry/polygon.ts'
import { lengthOf, nearestShare } from '../geometry/segment.ts'
import type { Wall, WallIndex } from '../ground/walls.ts'

/** How much nearer than its radius a body may stand to a wall, for rounding. */
const TOUCH = 1e-6
const MOST_PUSHES = 24
/** Where pushing does not free a body, it is tried from rings round the place, this many radii out. */
const RINGS = [0.25, 0.5, 1, 1.5, 2, 3, 4]
const COMPASS = [
  [1, 0],
  [0.92, 0.38],
  [0.71, 0.71],
  [0.38, 0.92],
].flatMap(([x, z]): Point[] => [
  [x, z],
  [-z, x],
  [-x, -z],
  [z, -x],
])

/** Pushes a body out of the nearest wall until it is in none, if that comes about. */
function pushFree(index: WallIndex, [x, z]: Point, radius: number): Point | undefined {
  const walls = new Set<Wall>()
  index.visitNear(x, z, x, z, Math.max(0, 3 * radius - index.reach), (wall) => walls.add(wall))
  const [firstX, firstZ] = [x, z]
  for (let push = 0; push < MOST_PUSHES && lengthOf(x - firstX, z - firstZ) <= 2 * radius; push++) {
    let [least, awayX, awayZ] = [radius - TOUCH, 0, 0]
    for (const { fromX, fromZ, toX, toZ } of walls) {
      const share = nearestShare(fromX, fromZ, toX, toZ, x, z)
      const offsetX = x - fromX - share * (toX - fromX)
      const offsetZ = z - fromZ - share * (toZ - fromZ)
      const distance = lengthOf(offsetX, offsetZ)
      if (distance < least) [least, awayX, awayZ] = [distance, offsetX, offsetZ]
    }
    if (least === radius - TOUCH) return [x, z]
    if (least === 0) return undefined
    x += awayX * (radius / least - 1)
    z += awayZ * (radius / least - 1)
  }
  return undefined
}

/** A place that `suits`, at or close to a point, where a body is clear of the walls. */
export function standingRoom(
  walls: WallIndex,
  point: Point,
  radius: number,
  suits: (place: Point) => boolean,
): Point | undefined {
  const pushed = pushFree(walls, point, radius)
  if (pushed !== undefined && suits(pushed)) return pushed
  const [x, z] = point
  const away = (place: Point): number => lengthOf(place[0] - x, place[1] - z)
  let best: Point | undefined
  for (const ring of RINGS) {
    if (best !== undefined && away(best) <= ring * radius) break
    for (const [towardsX, towardsZ] of COMPASS) {
      const place = pushFree(walls, [x + towardsX * ring * radius, z + towardsZ * ring * radius], radius)
      if (place !== undefined && (best === undefined || away(place) < away(best)) && suits(place)) best = place
    }
  }
  return best
}
