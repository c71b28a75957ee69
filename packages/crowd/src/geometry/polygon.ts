import { MurmuraError } from '@murmura/ecs-core'
import { checkArray, checkNumber, show } from '@murmura/ecs-core/base'
import { distanceToSegment, segmentsMeet } from './segment.ts'

/** A place on the ground, in metres. */
export type Point = readonly [x: number, z: number]

/** The corners of an area, in either winding. Its edges must not cross or touch each other. */
export type Polygon = readonly Point[] & {
  /** The height of the storey that it lies on. See `atHeight`. */
  readonly y?: number
}

/** A box on the ground. */
export interface Bounds {
  readonly minX: number
  readonly minZ: number
  readonly maxX: number
  readonly maxZ: number
}

/** Walkers' positions are 32-bit, and would move in visible steps further out than this. */
export const FARTHEST = 100_000
/** The rule for a coordinate. */
export const COORDINATE = { min: -FARTHEST, max: FARTHEST }
/** The limit for one polygon. */
export const MOST_CORNERS = 10_000

/** The rectangle between two opposite corners. */
export function rectangle(from: Point, to: Point): Polygon {
  const [fromX, fromZ] = checkPoint('rectangle: the first corner', from)
  const [toX, toZ] = checkPoint('rectangle: the second corner', to)
  return [
    [fromX, fromZ],
    [toX, fromZ],
    [toX, toZ],
    [fromX, toZ],
  ]
}

/** An area on the storey at a height. Without one, an area takes in every storey that it lies over. */
export function atHeight(y: number, area: Polygon): Polygon {
  const corners = checkArray('atHeight: the area', area, 'points, [x, z]') as Polygon
  return Object.assign([...corners], { y: checkNumber('atHeight: the height', y, COORDINATE) })
}

/** Returns a copy of a point, or throws an error that starts with `place`. */
export function checkPoint(place: string, point: unknown): Point {
  if (!Array.isArray(point) || point.length !== 2) {
    throw new MurmuraError(`${place} must be a point, [x, z], but got ${show(point)}.`)
  }
  if (point.some((value) => Number.isFinite(value) && Math.abs(value) > FARTHEST)) {
    throw new MurmuraError(
      `${place}: x and z must be at least -${FARTHEST} and at most ${FARTHEST}, but got [${point}]. ` +
        "If these are a plan file's own coordinates, convert them with planPoint(parsed, point).",
    )
  }
  return [checkNumber(`${place}: x`, point[0], COORDINATE), checkNumber(`${place}: z`, point[1], COORDINATE)]
}

/** Whether two points are the same to within what 32 bits can tell apart. */
export function samePoint(left: Point, right: Point): boolean {
  return Math.fround(left[0]) === Math.fround(right[0]) && Math.fround(left[1]) === Math.fround(right[1])
}

/** Returns a copy of a line of points without repeats in a row. At least `fewest` must be left. */
export function checkLine(place: string, points: unknown, fewest: number): Point[] {
  const line = checkArray(place, points, 'points, [x, z]')
    .map((point, index) => checkPoint(`${place}, point ${index}`, point))
    .filter((point, index, all) => index === 0 || !samePoint(point, all[index - 1]))
  if (line.length >= fewest) return line
  throw new MurmuraError(`${place} needs at least ${fewest} different points, but has ${line.length}.`)
}

function checkSimple(place: string, corners: Polygon): void {
  const edgeAt = (index: number): [Point, Point] => [corners[index], corners[(index + 1) % corners.length]]
  for (let first = 0; first < corners.length; first++) {
    const [a, b] = edgeAt(first)
    for (let second = first + 2; second < corners.length - (first === 0 ? 1 : 0); second++) {
      const c = corners[second]
      const d = corners[(second + 1) % corners.length]
      if (!segmentsMeet(a[0], a[1], b[0], b[1], c[0], c[1], d[0], d[1])) continue
      throw new MurmuraError(
        `${place} crosses itself: the edge from [${a}] to [${b}] meets the edge from [${c}] to [${d}]. ` +
          'List the corners in order round the edge, or split it into two polygons.',
      )
    }
  }
}

/** Returns a checked copy of a polygon, wound so that its signed area is positive. A repeated last corner is dropped. */
export function checkPolygon(place: string, polygon: unknown): Polygon {
  const corners = checkLine(place, polygon, 3)
  if (samePoint(corners[0], corners[corners.length - 1])) corners.pop()
  if (corners.length > MOST_CORNERS) {
    throw new MurmuraError(`${place} has ${corners.length} corners, and the limit is ${MOST_CORNERS}. Simplify it.`)
  }
  checkSimple(place, corners)
  const area = signedArea(corners)
  if (area === 0) throw new MurmuraError(`${place} has no area, since its corners are all on one line.`)
  if (area < 0) corners.reverse()
  const { y } = polygon as Polygon
  return y === undefined ? corners : atHeight(y, corners)
}

/** The area of a polygon, negative if it winds from +Z towards +X. */
export function signedArea(polygon: Polygon): number {
  let twice = 0
  let [lastX, lastZ] = polygon[polygon.length - 1]
  for (const [x, z] of polygon) {
    twice += lastX * z - x * lastZ
    ;[lastX, lastZ] = [x, z]
  }
  return twice / 2
}

/** The box round some points. */
export function boundsOf(points: readonly Point[]): Bounds {
  const bounds = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity }
  for (const [x, z] of points) {
    bounds.minX = Math.min(bounds.minX, x)
    bounds.minZ = Math.min(bounds.minZ, z)
    bounds.maxX = Math.max(bounds.maxX, x)
    bounds.maxZ = Math.max(bounds.maxZ, z)
  }
  return bounds
}

/** The distance from a point to the nearest edge of a polygon. */
export function distanceToOutline(polygon: Polygon, x: number, z: number): number {
  let least = Infinity
  let from = polygon[polygon.length - 1]
  for (let index = 0; index < polygon.length; index++) {
    const to = polygon[index]
    least = Math.min(least, distanceToSegment(from[0], from[1], to[0], to[1], x, z))
    from = to
  }
  return least
}

/** How an edge winds round a point, judged by a ray towards +X: 1, -1 or 0. */
export function windingOfEdge(x: number, z: number, fromX: number, fromZ: number, toX: number, toZ: number): number {
  if (fromZ <= z === toZ <= z) return 0
  const crossingX = fromX + ((z - fromZ) / (toZ - fromZ)) * (toX - fromX)
  return crossingX > x ? Math.sign(toZ - fromZ) : 0
}

export function encloses(polygon: Polygon, x: number, z: number): boolean {
  let winding = 0
  let from = polygon[polygon.length - 1]
  for (let index = 0; index < polygon.length; index++) {
    const to = polygon[index]
    winding += windingOfEdge(x, z, from[0], from[1], to[0], to[1])
    from = to
  }
  return winding !== 0
}

/** A checked polygon that can tell quickly whether it holds a point. */
export class Region {
  /** Starts an error about it. */
  readonly place: string
  readonly polygon: Polygon
  readonly bounds: Bounds
  readonly area: number
  private readonly selected: number[] = []

  constructor(place: string, polygon: unknown) {
    this.place = place
    this.polygon = checkPolygon(place, polygon)
    this.bounds = boundsOf(this.polygon)
    this.area = signedArea(this.polygon)
  }

  contains(x: number, z: number): boolean {
    const { bounds, polygon } = this
    if (x < bounds.minX || x > bounds.maxX || z < bounds.minZ || z > bounds.maxZ) return false
    return encloses(polygon, x, z)
  }

  /** Those of some entities that are inside, and between two heights. The list is reused by the next call. */
  select(
    ids: Uint32Array,
    { x, y, z }: Readonly<Record<'x' | 'y' | 'z', Float32Array>>,
    [minY, maxY]: readonly [number, number],
  ): readonly number[] {
    const { minX, minZ, maxX, maxZ } = this.bounds
    const { selected } = this
    let count = 0
    for (let index = 0; index < ids.length; index++) {
      const e = ids[index]
      if (y[e] < minY || y[e] > maxY) continue
      if (x[e] >= minX && x[e] <= maxX && z[e] >= minZ && z[e] <= maxZ && this.contains(x[e], z[e]))
        selected[count++] = e
    }
    selected.length = count
    return selected
  }
}
