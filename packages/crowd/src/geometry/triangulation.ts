import { ConstrainedDelaunay, nextEdge, previousEdge, triangleOf } from './delaunay.ts'
import { Lattice } from './lattice.ts'
import type { Linework } from './noding.ts'
import { boundsOf, type Point } from './polygon.ts'
import { lengthOf, nearestShare, sideOf } from './segment.ts'

/**
 * A constrained Delaunay triangulation of some walls and a margin round them. Triangle `t` has the edges `3t` to
 * `3t + 2`, and lies on their left, which is where `sideOf` is positive.
 */
export class Triangulation {
  readonly x: Float64Array
  readonly z: Float64Array
  /** The vertex that each edge starts from. */
  readonly origins: Uint32Array
  /** The same edge in the triangle on its other side; -1 at the rim. */
  readonly twins: Int32Array
  /** The length of each edge, or 0 for a wall or the rim. */
  readonly widths: Float64Array
  /** For each edge, the number of the wall that it is, or -1. */
  private readonly segments: Int32Array
  private readonly lattice: Lattice
  /** A triangle near each cell, to start looking from. */
  private readonly hints: Int32Array

  constructor(walls: Linework) {
    const { minX, minZ, maxX, maxZ } = boundsOf(walls.points)
    const margin = maxX - minX + maxZ - minZ
    const rim = [minX - margin, maxX + margin].flatMap((x) => [minZ - margin, maxZ + margin].map((z): Point => [x, z]))
    const points = [...walls.points, ...rim]
    const x = Float64Array.from(points, (point) => point[0])
    const z = Float64Array.from(points, (point) => point[1])
    const mesh = new ConstrainedDelaunay(points, walls.segments)
    const { origins } = mesh
    this.x = x
    this.z = z
    this.origins = origins
    this.twins = mesh.twins
    this.segments = new Int32Array(origins.length).fill(-1)
    for (const [index, ends] of walls.segments.entries()) {
      const edge = mesh.edgeBetween(...ends) as number
      this.segments[edge] = this.segments[mesh.twins[edge]] = index
    }
    this.widths = Float64Array.from(origins, (from, edge) => {
      const to = origins[nextEdge(edge)]
      return this.segments[edge] >= 0 || this.twins[edge] < 0 ? 0 : lengthOf(x[to] - x[from], z[to] - z[from])
    })
    this.lattice = new Lattice({ minX, minZ, maxX, maxZ }, margin / Math.sqrt(points.length))
    this.hints = new Int32Array(this.lattice.size)
    for (let cell = 0; cell < this.hints.length; cell++) {
      const before = this.hints[Math.max(0, cell - 1)]
      this.hints[cell] = this.walk(before, this.lattice.centreX(cell), this.lattice.centreZ(cell))
    }
  }

  get size(): number {
    return this.origins.length / 3
  }

  cornersOf(triangle: number): Point[] {
    return [0, 1, 2].map((corner) => this.pointOf(this.origins[triangle * 3 + corner]))
  }

  centreOf(triangle: number): Point {
    const [a, b, c] = this.cornersOf(triangle)
    return [(a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3]
  }

  pointOf(vertex: number): Point {
    return [this.x[vertex], this.z[vertex]]
  }

  /** The triangle at a point among the walls. */
  locate(x: number, z: number): number {
    return this.walk(this.hints[this.lattice.cell(x, z)], x, z)
  }

  /** The point of an edge that is nearest to a place. */
  nearestOn(edge: number, placeX: number, placeZ: number): Point {
    const { x, z, origins } = this
    const [from, to] = [origins[edge], origins[nextEdge(edge)]]
    const share = nearestShare(x[from], z[from], x[to], z[to], placeX, placeZ)
    return [x[from] + share * (x[to] - x[from]), z[from] + share * (z[to] - z[from])]
  }

  /** Calls `visit` with each wall that the vertex across from an edge faces squarely, and the foot of the perpendicular. */
  visitFeet(edge: number, visit: (segment: number, foot: Point) => void): void {
    const { x, z, origins, twins } = this
    const [apexX, apexZ] = this.pointOf(origins[previousEdge(edge)])
    const open = [[edge, 0]]
    for (const [facing, passed] of open) {
      const [from, to] = [origins[facing], origins[nextEdge(facing)]]
      const share = nearestShare(x[from], z[from], x[to], z[to], apexX, apexZ)
      if (share === 0 || share === 1 || this.sideOfEdge(facing, apexX, apexZ) <= 0) continue
      const foot = this.nearestOn(facing, apexX, apexZ)
      const distance = lengthOf(foot[0] - apexX, foot[1] - apexZ)
      if (distance <= passed) continue
      if (this.segments[facing] >= 0) visit(this.segments[facing], foot)
      else if (twins[facing] >= 0)
        open.push([nextEdge(twins[facing]), distance], [previousEdge(twins[facing]), distance])
    }
  }

  private sideOfEdge(edge: number, placeX: number, placeZ: number): number {
    const { x, z, origins } = this
    const from = origins[edge]
    const to = origins[nextEdge(edge)]
    // Both of an edge's triangles must round alike, or a point on it could be in neither.
    return from < to
      ? sideOf(x[from], z[from], x[to], z[to], placeX, placeZ)
      : -sideOf(x[to], z[to], x[from], z[from], placeX, placeZ)
  }

  private edgeBefore(triangle: number, x: number, z: number): number {
    for (let edge = triangle * 3; edge < triangle * 3 + 3; edge++) {
      if (this.twins[edge] >= 0 && this.sideOfEdge(edge, x, z) < 0) return edge
    }
    return -1
  }

  private walk(from: number, x: number, z: number): number {
    for (let triangle = from, steps = 0; steps < this.size; steps++) {
      const edge = this.edgeBefore(triangle, x, z)
      if (edge < 0) return triangle
      triangle = triangleOf(this.twins[edge])
    }
    // Round walls, such a walk can go in a circle.
    for (let triangle = 0; triangle < this.size; triangle++) if (this.edgeBefore(triangle, x, z) < 0) return triangle
    return from
  }
}

/**
 * Triangulates walls so that the narrowest line across every gap is an edge. A disc can then get from one place to
 * another exactly if there is a way that crosses only edges longer than it is wide.
 */
export function triangulateGaps(walls: Linework, isFloor: (x: number, z: number) => boolean): Triangulation {
  const plain = new Triangulation(walls)
  const cuts = new Map<number, Set<number>>()
  const cutAt = (segment: number, foot: Point): void => {
    const count = walls.points.length
    const point = walls.pointAt(foot)
    if (point === count) cuts.set(segment, (cuts.get(segment) ?? new Set<number>()).add(point))
  }
  for (let triangle = 0; triangle < plain.size; triangle++) {
    if (isFloor(...plain.centreOf(triangle))) for (const edge of [0, 1, 2]) plain.visitFeet(triangle * 3 + edge, cutAt)
  }
  walls.cut(cuts)
  return new Triangulation(walls)
}
