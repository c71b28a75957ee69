import type { Lattice } from '../geometry/lattice.ts'
import { type Bounds, FARTHEST } from '../geometry/polygon.ts'
import { distanceToSegment } from '../geometry/segment.ts'
import type { Relief } from './relief.ts'
import type { Coordinates, Surface } from './surface.ts'
import { type Wall, WallIndex } from './walls.ts'

/** The heights in a building. */
export interface Storeys {
  readonly storeys: number
  /** That of the level nearest to a place. */
  heightAt(x: number, y: number, z: number): number
  /** Those of all levels at a point, from the lowest. */
  floorsAt(x: number, z: number): number[]
}

/** The ground as walkers meet it, whether it came from a floor plan, a navigation mesh or a height map. */
export interface Terrain {
  readonly bounds: Bounds
  /** Every wall but the doors. */
  readonly walls: WallIndex
  readonly doors: ReadonlyMap<string, Wall>
  /** How far the walls have already been moved in from the real ones. */
  readonly inset: number
  /** Absent where the ground is flat. */
  readonly surface: Surface | Relief | Storeys | undefined
  /** Whether there is ground at a point. A building also heeds the height, if there is one. */
  contains(x: number, z: number, y?: number): boolean
  /** Whether a place is inside a solid that stands on the floor. Only a mesh from triangles has any. */
  isBuried?(x: number, y: number, z: number): boolean
  /** The nearest place where a walker could stand. */
  nearestStand(place: Coordinates, radius: number): Coordinates
}

/** The plane that a crowd without a ground walks on, for what cannot do without a terrain. */
export const OPEN_GROUND: Terrain = {
  bounds: { minX: -FARTHEST, minZ: -FARTHEST, maxX: FARTHEST, maxZ: FARTHEST },
  walls: new WallIndex([], { minX: 0, minZ: 0, maxX: 1, maxZ: 1 }, 1),
  doors: new Map(),
  inset: 0,
  surface: undefined,
  contains: () => true,
  nearestStand: (place) => place,
}

/** Something stands on the highest floor that is no more than this above its `Position`. */
const SUNK = 0.5

/** The height of the floor that something stands on, whether its `Position` is at its foot or in its middle. */
export function floorUnder(terrain: Terrain | undefined, x: number, y: number, z: number): number {
  const surface = terrain?.surface
  if (surface === undefined || !('floorsAt' in surface)) return surface?.heightAt(x, y, z) ?? 0
  const floors = surface.floorsAt(x, z)
  return floors.findLast((floor) => floor <= y + SUNK) ?? floors[0] ?? y
}

export function closedDoorsOf(terrain: Terrain | undefined, names: readonly string[]): Wall[] {
  return [...(terrain?.doors ?? [])].filter(([name]) => names.includes(name)).map(([, door]) => door)
}

/** Calls `visit` for each cell whose centre is nearer to a wall than `distance`, with how near it is. */
export function visitCellsNear(
  lattice: Lattice,
  { fromX, fromZ, toX, toZ }: Wall,
  distance: number,
  visit: (cell: number, gap: number) => void,
): void {
  lattice.someNear(fromX, fromZ, toX, toZ, distance, (cell) => {
    const gap = distanceToSegment(fromX, fromZ, toX, toZ, lattice.centreX(cell), lattice.centreZ(cell))
    if (gap < distance) visit(cell, gap)
  })
}

/** For each cell, how far its centre is from the nearest wall, up to `most`; -1 where there is no ground. */
export function clearanceOfCells(terrain: Terrain, lattice: Lattice, most: number): Float32Array {
  const far = Math.fround(Math.max(most, lattice.cellSize))
  const clearance = new Float32Array(lattice.size).fill(far)
  for (const wall of terrain.walls.walls) {
    visitCellsNear(lattice, wall, far, (cell, gap) => {
      clearance[cell] = Math.min(clearance[cell], gap)
    })
  }
  let onGround = false
  for (let cell = 0; cell < lattice.size; cell++) {
    // No wall can lie between a cell that is far from all of them and the one before it.
    if (cell % lattice.columns === 0 || clearance[cell] < far) {
      onGround = terrain.contains(lattice.centreX(cell), lattice.centreZ(cell))
    }
    if (!onGround) clearance[cell] = -1
  }
  return clearance
}
