import type { GroundHeight, Ray, RayHit } from '@murmura/ecs-core'

/** The ground is sounded at least this often along a sweep, in metres, up to so many times. */
const SPACING = 0.25
const MOST_SOUNDINGS = 256
const HALVINGS = 12
/** The normal is taken from heights this far to each side. */
const SLOPE_SPAN = 0.05

export const LEVEL_GROUND: GroundHeight = { at: () => 0 }

function isUnder(ground: GroundHeight, { origin, direction }: Ray, distance: number): boolean {
  const height = ground.at(origin.x + direction.x * distance, origin.z + direction.z * distance)
  return origin.y + direction.y * distance < height
}

/** Finds where a ray of unit direction first goes under the ground, and fills in `hit` if it does. */
export function castAtGround(ground: GroundHeight, ray: Ray, hit: RayHit): boolean {
  const soundings = ground === LEVEL_GROUND ? 1 : Math.min(MOST_SOUNDINGS, Math.ceil(ray.distance / SPACING))
  let sounding = 1
  while (sounding <= soundings && !isUnder(ground, ray, (ray.distance * sounding) / soundings)) sounding++
  if (sounding > soundings) return false
  let above = (ray.distance * (sounding - 1)) / soundings
  for (let left = HALVINGS, step = ray.distance / soundings / 2; left > 0; left--, step /= 2) {
    if (!isUnder(ground, ray, above + step)) above += step
  }
  const { point, normal } = hit
  hit.entity = 0
  hit.distance = above
  point.x = ray.origin.x + ray.direction.x * above
  point.y = ray.origin.y + ray.direction.y * above
  point.z = ray.origin.z + ray.direction.z * above
  const { x, z } = point
  const fallX = (ground.at(x - SLOPE_SPAN, z) - ground.at(x + SLOPE_SPAN, z)) / (2 * SLOPE_SPAN) || 0
  const fallZ = (ground.at(x, z - SLOPE_SPAN) - ground.at(x, z + SLOPE_SPAN)) / (2 * SLOPE_SPAN) || 0
  normal.y = 1 / Math.sqrt(fallX * fallX + 1 + fallZ * fallZ)
  normal.x = fallX * normal.y
  normal.z = fallZ * normal.y
  return true
}
