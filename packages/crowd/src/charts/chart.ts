import type { ArrayType, NumberArray } from '@murmura/ecs-core/base'
import { STOREY, TILE } from '../generated/walk.generated.ts'
import { boundsOfFootprint, distanceToFootprint, type Footprint, sameFootprint } from '../geometry/footprint.ts'
import { Lattice } from '../geometry/lattice.ts'
import type { Bounds } from '../geometry/polygon.ts'
import type { Terrain } from '../ground/terrain.ts'
import { fromAbove, type Wall } from '../ground/walls.ts'
import { type Nodes, paintTile, roomRange } from './painting.ts'
import { barriersBetween, type Segment, segmentsOf } from './segments.ts'

export type Allocate = <A extends NumberArray>(type: ArrayType<A>, length: number) => A

/** No centre comes nearer to a wall than this, however far a mesh has moved it in. */
const LEAST_BERTH = 0.02

/** A cell has 2 to this power nodes. */
export function shiftFor(terrain: Terrain | undefined): number {
  return 32 - Math.clz32((terrain?.surface?.storeys ?? 1) - 1)
}

function overlaps({ fromX, fromZ, toX, toZ }: Wall, { minX, minZ, maxX, maxZ }: Bounds): boolean {
  const isBeside = Math.max(fromX, toX) < minX || Math.min(fromX, toX) > maxX
  return !isBeside && Math.max(fromZ, toZ) >= minZ && Math.min(fromZ, toZ) <= maxZ
}

/**
 * The ground as a raster, for bodies of one size. A tile follows from the walls, doors and obstacles near it alone, so it is
 * painted when it is first needed, and again only when those change.
 */
export class Chart implements Nodes {
  readonly terrain: Terrain | undefined
  readonly radius: number
  readonly lattice: Lattice
  readonly shift: number
  readonly links: Uint16Array
  readonly rooms: Uint8Array
  readonly heights: Float32Array
  readonly tiles: Lattice
  /** For each tile that is painted, the walls and barriers near it. */
  readonly segments: (readonly Segment[] | undefined)[]
  /** How far beyond a tile its segments reach, and the walls that make their barriers. */
  private readonly sight: number
  private readonly margin: number
  private readonly obstacles = new Map<number, Footprint>()
  private readonly obstaclesByTile = new Map<number, Footprint[]>()
  private doors: readonly Wall[] = []

  constructor(terrain: Terrain | undefined, bounds: Bounds, cellSize: number, radius: number, allocate: Allocate) {
    this.terrain = terrain
    this.radius = radius
    this.lattice = new Lattice(bounds, cellSize)
    this.tiles = new Lattice(bounds, cellSize * TILE)
    this.shift = shiftFor(terrain)
    const nodes = this.lattice.size << this.shift
    this.links = allocate(Uint16Array, nodes)
    this.rooms = allocate(Uint8Array, nodes)
    this.heights = allocate(Float32Array, this.shift === 0 ? 1 : nodes)
    this.segments = new Array(this.tiles.size).fill(undefined)
    this.sight = radius + Math.max(roomRange(cellSize) + cellSize, 3 * cellSize)
    this.margin = this.sight + 2 * radius + 0.1
  }

  /** Takes these obstacles and closed doors in place of the last, and drops the tiles near any that differ. */
  show(obstacles: readonly Footprint[], doors: readonly Wall[]): void {
    const kept = new Set<number>()
    for (const shape of obstacles) {
      const old = this.obstacles.get(shape.id)
      if (old !== undefined && sameFootprint(old, shape)) kept.add(shape.id)
    }
    for (const old of this.obstacles.values()) if (!kept.has(old.id)) this.list(old, false)
    for (const shape of obstacles) if (!kept.has(shape.id)) this.list(shape, true)
    for (const door of [...doors, ...this.doors]) {
      if (doors.includes(door) && this.doors.includes(door)) continue
      this.tiles.someNear(door.fromX, door.fromZ, door.toX, door.toZ, 1.5 * this.margin, (tile) => {
        this.segments[tile] = undefined
      })
    }
    this.doors = doors
  }

  /** Paints a tile, unless it is up to date. */
  paint(tile: number): void {
    if (this.segments[tile] !== undefined) return
    const { terrain, tiles } = this
    const storey = this.shift === 0 ? Infinity : STOREY
    const obstacles = this.obstaclesByTile.get(tile) ?? []
    const box = this.boxOf(tile, this.margin)
    const berth = Math.max(LEAST_BERTH, this.radius - (terrain?.inset ?? 0))
    const walls = [
      ...[...this.wallsIn(box), ...this.doors].map((wall) => ({
        ...(this.shift === 0 ? fromAbove(wall) : wall),
        berth,
      })),
      ...obstacles.flatMap((shape) => segmentsOf(shape, storey, this.radius)),
    ].filter((wall) => overlaps(wall, box))
    const isFloor = (x: number, z: number): boolean =>
      (terrain?.contains(x, z) ?? true) &&
      (this.shift > 0 || obstacles.every((shape) => distanceToFootprint(shape, x, z) > 0))
    const inSight = this.boxOf(tile, this.sight)
    const segments = [...walls, ...barriersBetween(walls, isFloor)].filter((segment) => overlaps(segment, inSight))
    paintTile(this, (tile % tiles.columns) * TILE, Math.floor(tile / tiles.columns) * TILE, segments, obstacles)
    this.segments[tile] = segments
  }

  /** The tile that a cell is in. */
  tileOf(column: number, row: number): number {
    return ((row / TILE) | 0) * this.tiles.columns + ((column / TILE) | 0)
  }

  private boxOf(tile: number, margin: number): Bounds {
    const [x, z, half] = [this.tiles.centreX(tile), this.tiles.centreZ(tile), this.tiles.cellSize / 2 + margin]
    return { minX: x - half, minZ: z - half, maxX: x + half, maxZ: z + half }
  }

  private wallsIn(box: Bounds): Wall[] {
    if (this.terrain === undefined) return []
    const { lattice, lists, walls } = this.terrain.walls
    const found = new Set<number>()
    const [first, last] = [lattice.column(box.minX), lattice.column(box.maxX)]
    for (let row = lattice.row(box.minZ), lastRow = lattice.row(box.maxZ); row <= lastRow; row++) {
      const end = lists.starts[row * lattice.columns + last + 1]
      for (let at = lists.starts[row * lattice.columns + first]; at < end; at++) found.add(lists.items[at])
    }
    return Array.from(found, (index) => walls[index])
  }

  private list(shape: Footprint, isThere: boolean): void {
    if (isThere) this.obstacles.set(shape.id, shape)
    else this.obstacles.delete(shape.id)
    this.tiles.visitBox(boundsOfFootprint(shape, this.margin + shape.radius / 32), (tile) => {
      const others = (this.obstaclesByTile.get(tile) ?? []).filter(({ id }) => id !== shape.id)
      this.obstaclesByTile.set(tile, isThere ? [...others, shape].sort((left, right) => left.id - right.id) : others)
      this.segments[tile] = undefined
    })
  }
}
