import { type CellLists, type Lattice, latticeFor, listByCell } from '../geometry/lattice.ts'
import { type Bounds, boundsOf, type Point } from '../geometry/polygon.ts'

/** A place in space, in metres. */
export type Coordinates = readonly [x: number, y: number, z: number]

/** A piece of ground: a corner, the map from an offset to shares of its two edges, and the rise along each edge. */
export interface Triangle {
  readonly x: number
  readonly y: number
  readonly z: number
  readonly firstPerX: number
  readonly firstPerZ: number
  readonly secondPerX: number
  readonly secondPerZ: number
  readonly firstRise: number
  readonly secondRise: number
  readonly bounds: Bounds
}

function triangleThrough(corners: readonly Coordinates[]): Triangle[] {
  const [[x, y, z], first, second] = corners
  const area = (first[0] - x) * (second[2] - z) - (first[2] - z) * (second[0] - x)
  if (Math.abs(area) < 1e-9) return []
  const triangle = {
    x,
    y,
    z,
    firstPerX: (second[2] - z) / area,
    firstPerZ: (x - second[0]) / area,
    secondPerX: (z - first[2]) / area,
    secondPerZ: (first[0] - x) / area,
    firstRise: first[1] - y,
    secondRise: second[1] - y,
    bounds: boundsOf(corners.map((corner): Point => [corner[0], corner[2]])),
  }
  return [triangle]
}

/** Uneven ground, as triangles found by place. */
export class Surface {
  readonly triangles: readonly Triangle[]
  readonly lattice: Lattice
  readonly lists: CellLists

  constructor(corners: readonly (readonly Coordinates[])[], bounds: Bounds) {
    this.triangles = corners.flatMap(triangleThrough)
    this.lattice = latticeFor(bounds, 1)
    this.lists = listByCell(this.lattice.size, this.triangles.length, (index, add) =>
      this.lattice.visitBox(this.triangles[index].bounds, add),
    )
  }

  /** Whether any storey has ground at a point. */
  contains(x: number, z: number): boolean {
    return this.heightAt(x, 0, z) !== undefined
  }

  /** The height of the ground at a point, on the storey nearest to `y`, if there is any. */
  heightAt(x: number, y: number, z: number): number | undefined {
    let nearest: number | undefined
    const { starts, items } = this.lists
    const cell = this.lattice.cell(x, z)
    for (let at = starts[cell]; at < starts[cell + 1]; at++) {
      const triangle = this.triangles[items[at]]
      const first = (x - triangle.x) * triangle.firstPerX + (z - triangle.z) * triangle.firstPerZ
      const second = (x - triangle.x) * triangle.secondPerX + (z - triangle.z) * triangle.secondPerZ
      if (Math.min(first, second, 1 - first - second) < -1e-9) continue
      const height = triangle.y + first * triangle.firstRise + second * triangle.secondRise
      if (nearest === undefined || Math.abs(height - y) < Math.abs(nearest - y)) nearest = height
    }
    return nearest
  }
}
