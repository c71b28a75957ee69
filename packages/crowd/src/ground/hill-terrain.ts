import { MurmuraError, math } from '@murmura/ecs-core'
import type { Bounds, Point } from '../geometry/polygon.ts'
import { searchRings } from '../geometry/rings.ts'
import { type HeightMap, reliefOf } from './height-map.ts'
import type { Relief } from './relief.ts'
import type { Coordinates } from './surface.ts'
import type { Terrain } from './terrain.ts'
import { type Wall, WallIndex, wallBetween } from './walls.ts'

/** A height map as walkers meet it. Its walls are its rim, and the edges between gentle triangles and steep ones. */
class HillTerrain implements Terrain {
  readonly bounds: Bounds
  readonly walls: WallIndex
  readonly doors = new Map<string, Wall>()
  readonly inset = 0
  readonly surface: Relief
  private readonly name: string
  private readonly isGentle: Uint8Array

  constructor(map: HeightMap) {
    const surface = reliefOf(map)
    const cosine = math.cos(map.slope)
    this.name = map.name
    this.surface = surface
    this.bounds = surface.bounds
    this.isGentle = new Uint8Array(2 * (surface.columns - 1) * (surface.rows - 1))
    for (let triangle = 0; triangle < this.isGentle.length; triangle++) {
      const x = surface.riseAlongX(triangle)
      const z = surface.riseAlongZ(triangle)
      this.isGentle[triangle] = (1 + x * x + z * z) * cosine * cosine <= 1 ? 1 : 0
    }
    this.walls = new WallIndex(this.cliffEdges(), this.bounds, 1)
  }

  contains(x: number, z: number): boolean {
    const { minX, minZ, maxX, maxZ } = this.bounds
    return x >= minX && x <= maxX && z >= minZ && z <= maxZ && this.isGentle[this.surface.triangleAt(x, z)] === 1
  }

  nearestStand([x, , z]: Coordinates, radius: number): Coordinates {
    const { minX, minZ, maxX, maxZ } = this.bounds
    const [startX, startZ] = [Math.min(maxX, Math.max(minX, x)), Math.min(maxZ, Math.max(minZ, z))]
    for (const gap of [Math.min(radius, this.walls.reach), 0.03]) {
      const fits = (atX: number, atZ: number): boolean =>
        this.contains(atX, atZ) && this.walls.clearance(atX, 0, atZ) >= gap
      const found = searchRings(startX, startZ, maxX - minX + maxZ - minZ, fits)
      if (found !== undefined) return [found[0], this.surface.heightAt(found[0], 0, found[1]), found[1]]
    }
    throw new MurmuraError(`Height map "${this.name}" has nowhere to stand: it is too steep. Raise its "slope".`)
  }

  /** Runs along every row, column and diagonal of the grid, so that edges in a line make one wall. */
  private cliffEdges(): Wall[] {
    const { isGentle, surface, bounds } = this
    const [across, down] = [surface.columns - 1, surface.rows - 1]
    const walls: Wall[] = []
    const cornerAt = (column: number, row: number): Point => [
      bounds.minX + column / surface.columnsPerMetre,
      bounds.minZ + row / surface.rowsPerMetre,
    ]
    const gentle = (column: number, row: number, half: number): number =>
      column < 0 || row < 0 || column >= across || row >= down ? 0 : isGentle[2 * (row * across + column) + half]
    const trace = (startColumn: number, startRow: number, right: number, lower: number, steps: number): void => {
      let first = -1
      for (let step = 0; step <= steps; step++) {
        const column = startColumn + step * right
        const row = startRow + step * lower
        const isEdge =
          step < steps &&
          (right < 0
            ? gentle(column - 1, row, 0) !== gentle(column - 1, row, 1)
            : gentle(column, row, 0) !== gentle(column - lower, row - right, 1))
        if (isEdge && first < 0) first = step
        if (isEdge || first < 0) continue
        walls.push(wallBetween(cornerAt(startColumn + first * right, startRow + first * lower), cornerAt(column, row)))
        first = -1
      }
    }
    for (let row = 0; row <= down; row++) trace(0, row, 1, 0, across)
    for (let column = 0; column <= across; column++) trace(column, 0, 0, 1, down)
    for (let sum = 1; sum < across + down; sum++) {
      const column = Math.min(sum, across)
      trace(column, sum - column, -1, 1, Math.min(column, down - (sum - column)))
    }
    return walls
  }
}

const terrains = new WeakMap<HeightMap, Terrain>()

/** The terrain of a height map. It never changes, so worlds share it. */
export function terrainOfMap(map: HeightMap): Terrain {
  const terrain = terrains.get(map) ?? new HillTerrain(map)
  terrains.set(map, terrain)
  return terrain
}
