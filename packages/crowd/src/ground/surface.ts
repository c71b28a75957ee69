import type { Vector } from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import type { Triangle as TriangleRecord } from '../generated/walk.generated.ts'
import { type CellLists, type Lattice, latticeFor, listByCell } from '../geometry/lattice.ts'
import { type Bounds, boundsOf, type Point } from '../geometry/polygon.ts'

/** A place in space, in metres. */
export type Coordinates = readonly [x: number, y: number, z: number]

export function checkPlace(what: string, place: Vector): Coordinates {
  if (Number.isFinite(place?.x + place?.y + place?.z)) return [place.x, place.y, place.z]
  return [checkNumber(`${what}: x`, place?.x), checkNumber(`${what}: y`, place.y), checkNumber(`${what}: z`, place.z)]
}

/** A piece of ground as kernels take it, and the box round it. */
type Triangle = Parameters<TriangleRecord['write']>[0] & { readonly bounds: Bounds }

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

/** Charts tell no more storeys than this apart. */
export const MOST_STOREYS = 8
/** Floors that are nearer to each other than this are one. */
const LEAST_HEADROOM = 0.5

/** The height of a triangle at a point, if it is there. */
function heightOn(triangle: Triangle, x: number, z: number): number | undefined {
  const first = (x - triangle.x) * triangle.firstPerX + (z - triangle.z) * triangle.firstPerZ
  const second = (x - triangle.x) * triangle.secondPerX + (z - triangle.z) * triangle.secondPerZ
  if (Math.min(first, second, 1 - first - second) < -1e-9) return undefined
  return triangle.y + first * triangle.firstRise + second * triangle.secondRise
}

/** Uneven ground, as triangles found by place. */
export class Surface {
  readonly triangles: readonly Triangle[]
  readonly lattice: Lattice
  readonly lists: CellLists
  private readonly middles: readonly Point[]
  private mostFloors: number | undefined = undefined

  constructor(corners: readonly (readonly Coordinates[])[], bounds: Bounds) {
    this.triangles = corners.flatMap(triangleThrough)
    this.middles = corners.map(([a, b, c]): Point => [(a[0] + b[0] + c[0]) / 3, (a[2] + b[2] + c[2]) / 3])
    this.lattice = latticeFor(bounds, 1)
    this.lists = listByCell(this.lattice.size, this.triangles.length, (index, add) =>
      this.lattice.visitBox(this.triangles[index].bounds, add),
    )
  }

  /** The most floors that lie one over another. */
  get storeys(): number {
    this.mostFloors ??= this.middles.reduce((most, [x, z]) => Math.max(most, this.floorsAt(x, z).length), 1)
    return Math.min(MOST_STOREYS, this.mostFloors)
  }

  /** The heights of all floors at a point, from the lowest. */
  floorsAt(x: number, z: number): number[] {
    const { starts, items } = this.lists
    const cell = this.lattice.cell(x, z)
    const floors: number[] = []
    for (let at = starts[cell]; at < starts[cell + 1]; at++) {
      const height = heightOn(this.triangles[items[at]], x, z)
      if (height !== undefined && floors.every((floor) => Math.abs(floor - height) > LEAST_HEADROOM))
        floors.push(height)
    }
    return floors.sort((left, right) => left - right)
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
      const height = heightOn(this.triangles[items[at]], x, z)
      if (height === undefined) continue
      if (nearest === undefined || Math.abs(height - y) < Math.abs(nearest - y)) nearest = height
    }
    return nearest
  }
}
