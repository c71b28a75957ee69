import { type Bounds, boundsOf, type Point, type Polygon } from './polygon.ts'
import { lengthOf } from './segment.ts'

/** A stretch of a row, from and to. */
export type Span = readonly [from: number, to: number]

/** The direction of a polygon's longest edge, turned by right angles until it is nearest to +X. */
export function grainOf(polygon: Polygon): Point {
  let [x, z] = [0, 0]
  for (const [index, from] of polygon.entries()) {
    const to = polygon[(index + 1) % polygon.length]
    if (lengthOf(to[0] - from[0], to[1] - from[1]) > lengthOf(x, z)) [x, z] = [to[0] - from[0], to[1] - from[1]]
  }
  if (Math.abs(z) > Math.abs(x)) [x, z] = [z, -x]
  const length = lengthOf(x, z) * Math.sign(x)
  return [x / length, z / length]
}

/** A polygon read in parallel rows: `along` runs with a row, and `across` picks one. */
export class Rows {
  readonly alongX: number
  readonly alongZ: number
  /** The box round the polygon, with `along` as its x and `across` as its z. */
  readonly bounds: Bounds
  private readonly corners: Polygon

  constructor(polygon: Polygon, [alongX, alongZ]: Point) {
    this.alongX = alongX
    this.alongZ = alongZ
    this.corners = polygon.map(([x, z]) => this.turn(x, z))
    this.bounds = boundsOf(this.corners)
  }

  x(along: number, across: number): number {
    return along * this.alongX - across * this.alongZ
  }

  z(along: number, across: number): number {
    return along * this.alongZ + across * this.alongX
  }

  /** A place on the ground as `[along, across]`. */
  turn(x: number, z: number): Point {
    return [x * this.alongX + z * this.alongZ, z * this.alongX - x * this.alongZ]
  }

  /** The parts of a row that are inside the polygon, in order. */
  spans(across: number): Span[] {
    const crossings: number[] = []
    let from = this.corners[this.corners.length - 1]
    for (const to of this.corners) {
      const crossing = crossingOf(from, to, across)
      if (crossing !== undefined) crossings.push(crossing)
      from = to
    }
    crossings.sort((left, right) => left - right)
    return Array.from({ length: crossings.length / 2 }, (_, at) => [crossings[2 * at], crossings[2 * at + 1]])
  }
}

/** How far along a row an edge crosses it, if it does. */
export function crossingOf(from: Point, to: Point, across: number): number | undefined {
  if (from[1] <= across === to[1] <= across) return undefined
  return from[0] + ((across - from[1]) / (to[1] - from[1])) * (to[0] - from[0])
}
