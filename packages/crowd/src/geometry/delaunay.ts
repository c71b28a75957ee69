import Delaunator from 'delaunator'
import { incircle, orient2d } from 'robust-predicates'
import type { Segment } from './noding.ts'
import type { Point } from './polygon.ts'

/** The edge that follows one round its triangle. */
export function nextEdge(edge: number): number {
  return edge % 3 === 2 ? edge - 2 : edge + 1
}

/** The edge that comes before one round its triangle. */
export function previousEdge(edge: number): number {
  return edge % 3 === 0 ? edge + 2 : edge - 1
}

export function triangleOf(edge: number): number {
  return Math.floor(edge / 3)
}

/** A Delaunay triangulation in which some segments are made edges by flipping those that cross them (Sloan, 1993). */
export class ConstrainedDelaunay {
  /** The vertex that each edge starts from. Triangle `t` has the edges `3t` to `3t + 2`, and lies on their left. */
  readonly origins: Uint32Array
  /** The same edge in the triangle on its other side; -1 at the rim. */
  readonly twins: Int32Array
  /** Delaunator and the predicates wind the other way, so they are given a mirror image. */
  private readonly mirrored: readonly Point[]
  private readonly edgesByEnds = new Map<number, number>()
  private readonly edgesByOrigin: Uint32Array

  /** The segments must meet only at their ends, and those must not be on the rim. */
  constructor(points: readonly Point[], segments: readonly Segment[]) {
    this.mirrored = points.map(([x, z]): Point => [x, -z])
    const { triangles, halfedges } = new Delaunator(Float64Array.from(this.mirrored.flat()))
    this.origins = triangles
    this.twins = halfedges
    this.edgesByOrigin = new Uint32Array(points.length)
    for (let edge = 0; edge < triangles.length; edge++) this.enter(edge)
    const flipped = segments.flatMap(([from, to]) => this.force(from, to))
    this.relax(flipped, new Set(segments.flatMap(([from, to]) => [this.keyOf(from, to), this.keyOf(to, from)])))
  }

  edgeBetween(from: number, to: number): number | undefined {
    return this.edgesByEnds.get(this.keyOf(from, to))
  }

  private keyOf(from: number, to: number): number {
    return from * this.mirrored.length + to
  }

  private enter(edge: number): void {
    this.edgesByEnds.set(this.keyOf(this.origins[edge], this.origins[nextEdge(edge)]), edge)
    this.edgesByOrigin[this.origins[edge]] = edge
  }

  private side(from: number, to: number, vertex: number): number {
    const { mirrored } = this
    return Math.sign(orient2d(...mirrored[from], ...mirrored[to], ...mirrored[vertex]))
  }

  /** The ends of an edge, then the vertices across from it on its left and on its right. */
  private quadOf(edge: number): number[] {
    return [edge, nextEdge(edge), previousEdge(edge), previousEdge(this.twins[edge])].map((at) => this.origins[at])
  }

  /** Replaces an edge by the other diagonal of its two triangles. */
  private flip(edge: number): void {
    const { origins, twins } = this
    const twin = twins[edge]
    const [from, to, left, right] = this.quadOf(edge)
    const [before, twinBefore] = [previousEdge(edge), previousEdge(twin)]
    origins[edge] = right
    origins[twin] = left
    for (const [one, other] of [
      [edge, twins[twinBefore]],
      [twin, twins[before]],
      [before, twinBefore],
    ]) {
      twins[one] = other
      if (other >= 0) twins[other] = one
    }
    this.edgesByEnds.delete(this.keyOf(from, to))
    this.edgesByEnds.delete(this.keyOf(to, from))
    for (const each of [edge, nextEdge(edge), before, twin, nextEdge(twin), twinBefore]) this.enter(each)
  }

  private edgesAcross(from: number, to: number): Segment[] {
    const { origins, twins } = this
    const first = this.edgesByOrigin[from]
    let spoke = first
    while (
      this.side(from, to, origins[nextEdge(spoke)]) >= 0 ||
      this.side(from, to, origins[previousEdge(spoke)]) <= 0
    ) {
      spoke = twins[previousEdge(spoke)]
      if (spoke === first) return []
    }
    const crossed: Segment[] = []
    for (let edge = nextEdge(spoke); twins[edge] >= 0; ) {
      const [right, left, , beyond] = this.quadOf(edge)
      const side = this.side(from, to, beyond)
      crossed.push([right, left])
      if (side === 0) break
      edge = side > 0 ? nextEdge(twins[edge]) : previousEdge(twins[edge])
    }
    return crossed
  }

  /** Makes a segment an edge, and returns the edges that this made. */
  private force(from: number, to: number): Segment[] {
    if (this.edgeBetween(from, to) !== undefined) return []
    const made: Segment[] = []
    const crossing = this.edgesAcross(from, to)
    for (const ends of crossing) {
      const edge = this.edgeBetween(...ends) as number
      const [start, end, left, right] = this.quadOf(edge)
      // One whose triangles do not form a convex shape must wait for its neighbours.
      if (this.side(left, right, start) * this.side(left, right, end) >= 0) crossing.push(ends)
      else {
        this.flip(edge)
        const list = this.side(from, to, left) * this.side(from, to, right) < 0 ? crossing : made
        list.push([left, right])
      }
    }
    return made
  }

  /** Flips edges, and then their neighbours, until no triangle has a vertex that it can see in its circle. */
  private relax(doubtful: Segment[], fixed: ReadonlySet<number>): void {
    const { mirrored } = this
    for (const ends of doubtful) {
      const edge = this.edgeBetween(...ends)
      if (edge === undefined || this.twins[edge] < 0 || fixed.has(this.keyOf(...ends))) continue
      const [from, to, left, right] = this.quadOf(edge)
      if (incircle(...mirrored[from], ...mirrored[to], ...mirrored[left], ...mirrored[right]) >= 0) continue
      this.flip(edge)
      doubtful.push([from, left], [left, to], [to, right], [right, from])
    }
  }
}
