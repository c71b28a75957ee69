import { latticeFor, listByCell } from './lattice.ts'
import { boundsOf, type Point } from './polygon.ts'
import { distanceToSegment, lengthOf, nearestShare, sideOf } from './segment.ts'

/** The numbers of the points at the two ends of a segment. */
export type Segment = [from: number, to: number]

/** Points this near to each other are one, and a point this near to a segment is on it. */
const WELD = 1e-4
/** Cutting bends a segment by up to `WELD`, which can call for more cuts. */
const MOST_ROUNDS = 16

/** Segments that meet only at their ends. */
export class Linework {
  readonly points: Point[] = []
  segments: Segment[]
  private readonly pointsByPlace = new Map<string, number[]>()

  /** Takes any lines, and cuts them where they cross, touch or overlap. */
  constructor(lines: readonly (readonly [Point, Point])[]) {
    this.segments = lines.map(([from, to]): Segment => [this.pointAt(from), this.pointAt(to)])
    this.cut(new Map())
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const cuts = this.meetings()
      if (cuts.size === 0) break
      this.cut(cuts)
    }
  }

  /** The number of the point at a place, which is added if it is new. */
  pointAt(place: Point): number {
    const { points, pointsByPlace } = this
    const keyAt = (x: number, z: number): string => `${Math.round(x * 64)} ${Math.round(z * 64)}`
    const [x, z] = place
    const known = pointsByPlace.get(keyAt(x, z))?.find((at) => lengthOf(points[at][0] - x, points[at][1] - z) < WELD)
    if (known !== undefined) return known
    for (const key of new Set([-WELD, WELD].flatMap((by) => [keyAt(x + by, z - WELD), keyAt(x + by, z + WELD)]))) {
      pointsByPlace.set(key, [...(pointsByPlace.get(key) ?? []), points.length])
    }
    return points.push(place) - 1
  }

  /** Cuts segments, given by their numbers, at points. Repeated segments and those of no length are dropped. */
  cut(cuts: ReadonlyMap<number, ReadonlySet<number>>): void {
    const { points } = this
    const pieces = new Map<number, Segment>()
    for (const [index, [from, to]] of this.segments.entries()) {
      const along = (point: number): number => nearestShare(...points[from], ...points[to], ...points[point])
      let last = from
      for (const next of [...[...(cuts.get(index) ?? [])].sort((left, right) => along(left) - along(right)), to]) {
        if (next !== last) pieces.set(Math.min(last, next) * points.length + Math.max(last, next), [last, next])
        last = next
      }
    }
    this.segments = [...pieces.values()]
  }

  private meetings(): Map<number, Set<number>> {
    const { points, segments } = this
    const cuts = new Map<number, Set<number>>()
    const cutAt = (segment: number, point: number): void => {
      if (!segments[segment].includes(point)) cuts.set(segment, (cuts.get(segment) ?? new Set<number>()).add(point))
    }
    const touches = (segment: number, point: number): boolean => {
      const [from, to] = segments[segment]
      const [a, b, p] = [points[from], points[to], points[point]]
      const isOn = distanceToSegment(a[0], a[1], b[0], b[1], p[0], p[1]) < WELD
      if (isOn) cutAt(segment, point)
      return isOn
    }
    const meet = (first: number, second: number): void => {
      const ends = segments[second].filter((end) => touches(first, end))
      if (ends.length + segments[first].filter((end) => touches(second, end)).length > 0) return
      const [a, b, c, d] = [...segments[first], ...segments[second]].map((point) => points[point])
      const [sideOfA, sideOfB] = [sideOf(...c, ...d, ...a), sideOf(...c, ...d, ...b)]
      if (sideOfA * sideOfB >= 0 || sideOf(...a, ...b, ...c) * sideOf(...a, ...b, ...d) >= 0) return
      const share = sideOfA / (sideOfA - sideOfB)
      const crossing = this.pointAt([a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])])
      cutAt(first, crossing)
      cutAt(second, crossing)
    }
    const lattice = latticeFor(boundsOf(points), 0.25)
    const visitCells = (segment: number, visit: (cell: number) => void): void =>
      void lattice.someNear(...points[segments[segment][0]], ...points[segments[segment][1]], WELD, visit)
    const { starts, items } = listByCell(lattice.size, segments.length, visitCells)
    const lastMet = new Int32Array(segments.length).fill(-1)
    for (let first = 0; first < segments.length; first++) {
      visitCells(first, (cell) => {
        for (let at = starts[cell]; items[at] < first; at++) {
          if (lastMet[items[at]] !== first) meet(first, items[at])
          lastMet[items[at]] = first
        }
      })
    }
    return cuts
  }
}
