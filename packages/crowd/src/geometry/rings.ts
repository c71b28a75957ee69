import { math } from '@murmura/ecs-core'
import type { Point } from './polygon.ts'

const DIRECTIONS = Array.from({ length: 32 }, (_, index) => [
  math.cosDegrees(index * 11.25),
  math.sinDegrees(index * 11.25),
])
const LEAST_STEP = 0.15

/** The first place that is accepted on ever wider rings about a point, out to `reach`. */
export function searchRings(
  x: number,
  z: number,
  reach: number,
  accepts: (x: number, z: number) => boolean,
): Point | undefined {
  if (accepts(x, z)) return [x, z]
  for (let distance = LEAST_STEP; distance <= reach; distance += Math.max(LEAST_STEP, distance / 16)) {
    for (const [cos, sin] of DIRECTIONS) {
      if (accepts(x + cos * distance, z + sin * distance)) return [x + cos * distance, z + sin * distance]
    }
  }
  return undefined
}
