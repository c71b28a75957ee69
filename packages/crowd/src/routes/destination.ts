import { type Bounds, distanceToOutline, type Polygon, type Region } from '../geometry/polygon.ts'
import { lengthOf, sideOf } from '../geometry/segment.ts'
import type { Terrain } from '../ground/terrain.ts'
import { fromAbove, WallIndex } from '../ground/walls.ts'

/** Models hold a body up to this far off a wall. */
export const STAND_OFF = 0.04
/** Where an area is tried, as shares of the way in from its edge. */
const DEPTHS = [0.005, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95, 0.995]
const MOST_EDGES = 256
const MOST_STEPS = 1000
const INNER_STEPS = 24

/** A place on the floor, and how far it is from the nearest wall. */
export interface Spot {
  readonly x: number
  readonly z: number
  readonly clearance: number
}

/** Places all over the floor of an area, about `spacing` apart along its edge, and the greatest of their clearances. */
interface Survey {
  readonly spots: readonly Spot[]
  readonly spacing: number
  readonly room: number
}

/** The furthest that a body's centre can be from an area that it touches: it may be held out by a corner. */
export function touchingDistance(radius: number, room = 0): number {
  return Math.max(radius, Math.SQRT2 * (radius - room)) + 1.5 * STAND_OFF
}

/** How far a ray from inside a polygon goes before it leaves, up to `most`. */
function depthOf(polygon: Polygon, x: number, z: number, inX: number, inZ: number, most: number): number {
  let depth = most
  let from = polygon[polygon.length - 1]
  for (const to of polygon) {
    const before = sideOf(x, z, x + inX, z + inZ, from[0], from[1])
    const after = sideOf(x, z, x + inX, z + inZ, to[0], to[1])
    if (before <= 0 && after > 0) {
      const along = sideOf(x, z, from[0], from[1], to[0], to[1]) / (after - before)
      if (along > 1e-9) depth = Math.min(depth, along)
    }
    from = to
  }
  return depth
}

function overlap(left: Bounds, right: Bounds): Bounds {
  return {
    minX: Math.max(left.minX, right.minX),
    minZ: Math.max(left.minZ, right.minZ),
    maxX: Math.min(left.maxX, right.maxX),
    maxZ: Math.min(left.maxZ, right.maxZ),
  }
}

const wallsFromAbove = new WeakMap<Terrain, Map<number, WallIndex>>()

function wallsWithin(terrain: Terrain, reach: number): WallIndex {
  if (terrain.surface === undefined && reach === terrain.walls.reach) return terrain.walls
  const byReach = wallsFromAbove.get(terrain) ?? new Map<number, WallIndex>()
  const walls = byReach.get(reach) ?? new WallIndex(terrain.walls.walls.map(fromAbove), terrain.bounds, reach)
  wallsFromAbove.set(terrain, byReach.set(reach, walls))
  return walls
}

function surveyOf(region: Region, terrain: Terrain, reach: number): Survey {
  const { polygon } = region
  const walls = wallsWithin(terrain, reach)
  const spots: Spot[] = []
  const tryAt = (x: number, z: number): void => {
    if (!terrain.contains(x, z) || !region.contains(x, z)) return
    const clearance = walls.clearance(x, 0, z)
    if (clearance > 0) spots.push({ x, z, clearance })
  }
  const edges = polygon.map(([x, z], index) => {
    const [toX, toZ] = polygon[(index + 1) % polygon.length]
    return { x, z, alongX: toX - x, alongZ: toZ - z, length: lengthOf(toX - x, toZ - z) }
  })
  const spacing = Math.max(0.1, edges.reduce((sum, { length }) => sum + length, 0) / MOST_STEPS)
  for (const [index, { x, z, alongX, alongZ, length }] of edges.entries()) {
    if (length < spacing && index % Math.ceil(edges.length / MOST_EDGES) !== 0) continue
    // An odd number, so that one is in the middle of a doorway.
    const steps = Math.ceil(length / spacing) | 1
    const [inX, inZ] = [-alongZ / length, alongX / length]
    for (let step = 0.5; step < steps; step++) {
      const [edgeX, edgeZ] = [x + (alongX * step) / steps, z + (alongZ * step) / steps]
      const depth = depthOf(polygon, edgeX, edgeZ, inX, inZ, 2 * reach)
      for (const share of DEPTHS) tryAt(edgeX + inX * depth * share, edgeZ + inZ * depth * share)
    }
  }
  const { minX, minZ, maxX, maxZ } = overlap(region.bounds, terrain.bounds)
  for (let row = 0.5; row < INNER_STEPS; row++) {
    for (let column = 0.5; column < INNER_STEPS; column++) {
      tryAt(minX + ((maxX - minX) * column) / INNER_STEPS, minZ + ((maxZ - minZ) * row) / INNER_STEPS)
    }
  }
  return { spots, spacing, room: spots.reduce((most, { clearance }) => Math.max(most, clearance), 0) }
}

/** A field's goal or an exit's area. Both ask it who has got there, and so they agree. */
export class Destination {
  readonly region: Region
  private readonly surveys = new WeakMap<Terrain, Map<number, Survey>>()

  constructor(region: Region) {
    this.region = region
  }

  /** A survey that measures clearances up to `needed` at least. */
  survey(terrain: Terrain, needed: number): Survey {
    let reach = 1
    while (reach < needed) reach *= 4
    const known = this.surveys.get(terrain)?.get(reach)
    if (known !== undefined) return known
    const survey = surveyOf(this.region, terrain, reach)
    this.surveys.set(terrain, (this.surveys.get(terrain) ?? new Map()).set(reach, survey))
    return survey
  }

  /** Whether a walker's centre is inside or, if walls keep it out of the whole area, whether its body touches it. */
  holds(terrain: Terrain | undefined, x: number, z: number, bodyRadius: number): boolean {
    if (this.region.contains(x, z)) return true
    if (terrain === undefined) return false
    const radius = Math.max(0, bodyRadius - terrain.inset)
    const { spots, spacing, room } = this.survey(terrain, radius + STAND_OFF)
    if (room >= radius + STAND_OFF) return false
    const reach = touchingDistance(radius, room)
    if (distanceToOutline(this.region.polygon, x, z) > reach) return false
    const walls = wallsWithin(terrain, 1)
    for (const spot of spots) {
      if (lengthOf(spot.x - x, spot.z - z) <= reach + spacing && walls.isClear(x, 0, z, spot.x, 0, spot.z, 0))
        return true
    }
    return false
  }
}
