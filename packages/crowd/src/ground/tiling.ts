import { MurmuraError } from '@murmura/ecs-core'
import type { Bounds } from '../geometry/polygon.ts'
import type { NavMesh, TriangleMesh } from './nav-mesh.ts'
import { coverOf, solidsOf } from './solids.ts'
import type { Coordinates } from './surface.ts'

/** The side of a tile, in cells. */
export const TILE_CELLS = 128
const MOST_CELLS = 16_000_000
/** The most tiles in the box round the ground, with or without anything on them. */
const MOST_PLACES = 1_000_000

/** The triangles near one tile, each with corners of its own. They are all that the tile is baked from. */
export interface Piece extends TriangleMesh {
  readonly column: number
  readonly row: number
  readonly bounds: Bounds
  /** The triangles of each solid among them. */
  readonly solids: readonly (readonly number[])[]
}

/** Whether a place is inside one of a piece's solids. */
export function isInSolid(piece: Piece, x: number, y: number, z: number): boolean {
  return piece.solids.some((solid) => solid.reduce((sum, triangle) => sum + coverOf(piece, triangle, x, y, z), 0) > 0)
}

/** Some triangles, cut up by square tiles. */
export class Tiling {
  readonly minX: number
  readonly minZ: number
  readonly side: number
  /** Those that have any triangles, by their place, row after row. */
  readonly pieces = new Map<number, Piece>()
  private readonly columns: number
  private readonly rows: number

  /** A piece takes in what is within `border` cells of its tile. */
  constructor(mesh: NavMesh, triangles: TriangleMesh, bounds: Bounds, cellSize: number, border: number) {
    const across = Math.max(1, Math.ceil((bounds.maxX - bounds.minX) / cellSize - 1e-9))
    const down = Math.max(1, Math.ceil((bounds.maxZ - bounds.minZ) / cellSize - 1e-9))
    this.minX = bounds.minX
    this.minZ = bounds.minZ
    this.side = cellSize * TILE_CELLS
    this.columns = Math.ceil(across / TILE_CELLS)
    this.rows = Math.ceil(down / TILE_CELLS)
    const most = across * down > MOST_CELLS ? MOST_CELLS / (TILE_CELLS * TILE_CELLS) : Infinity
    const lists = this.columns * this.rows > MOST_PLACES ? undefined : this.sort(triangles, border * cellSize, most)
    if (lists === undefined) {
      throw new MurmuraError(
        `Navigation mesh "${mesh.name}" would need ${across} by ${down} cells, and the limit is ${MOST_CELLS} cells ` +
          'in tiles that have ground. Raise "cellSize", or bake a smaller area.',
      )
    }
    const solids = solidsOf(triangles, mesh.height)
    for (const [place, list] of [...lists].sort(([left], [right]) => left - right))
      this.pieces.set(place, this.pieceOf(place, list, triangles, solids))
  }

  pieceAt(x: number, z: number): Piece | undefined {
    return this.pieces.get(this.rowAt(z) * this.columns + this.columnAt(x))
  }

  /** Calls `visit` for the pieces whose tiles a line crosses, until it returns true. */
  someAlong(from: Coordinates, to: Coordinates, visit: (piece: Piece) => boolean): boolean {
    return this.someUnder([from[0], to[0], to[0]], [from[2], to[2], to[2]], 0, (place) => {
      const piece = this.pieces.get(place)
      return piece !== undefined && visit(piece)
    })
  }

  private columnAt(x: number): number {
    return Math.min(this.columns - 1, Math.max(0, Math.floor((x - this.minX) / this.side)))
  }

  private rowAt(z: number): number {
    return Math.min(this.rows - 1, Math.max(0, Math.floor((z - this.minZ) / this.side)))
  }

  /** The same for the places of the tiles within `margin` of a triangle, seen from above. */
  private someUnder(xs: number[], zs: number[], margin: number, visit: (place: number) => boolean): boolean {
    const [first, last] = [this.columnAt(Math.min(...xs) - margin), this.columnAt(Math.max(...xs) + margin)]
    const [top, bottom] = [this.rowAt(Math.min(...zs) - margin), this.rowAt(Math.max(...zs) + margin)]
    const isBeyond = (edge: number, x: number, z: number): boolean => {
      const normalX = zs[edge] - zs[(edge + 1) % 3]
      const normalZ = xs[(edge + 1) % 3] - xs[edge]
      const near = (xs[edge] - x) * normalX + (zs[edge] - z) * normalZ
      const far = (xs[(edge + 2) % 3] - x) * normalX + (zs[(edge + 2) % 3] - z) * normalZ
      const reach = (Math.abs(normalX) + Math.abs(normalZ)) * (this.side / 2 + margin)
      return Math.min(near, far) > reach || Math.max(near, far) < -reach
    }
    for (let row = top; row <= bottom; row++) {
      for (let column = first; column <= last; column++) {
        const x = this.minX + (column + 0.5) * this.side
        const z = this.minZ + (row + 0.5) * this.side
        if (isBeyond(0, x, z) || isBeyond(1, x, z) || isBeyond(2, x, z)) continue
        if (visit(row * this.columns + column)) return true
      }
    }
    return false
  }

  /** The triangles near each tile; nothing if more than `most` tiles have any. */
  private sort({ positions, indices }: TriangleMesh, margin: number, most: number): Map<number, number[]> | undefined {
    const lists = new Map<number, number[]>()
    for (let triangle = 0; triangle < indices.length / 3; triangle++) {
      const along = (axis: number): number[] => [0, 1, 2].map((at) => positions[3 * indices[3 * triangle + at] + axis])
      const add = (place: number): boolean => {
        if (lists.get(place)?.push(triangle) === undefined) lists.set(place, [triangle])
        return lists.size > most
      }
      if (this.someUnder(along(0), along(2), margin, add)) return undefined
    }
    return lists
  }

  private pieceOf(place: number, list: readonly number[], all: TriangleMesh, solidOf: Uint32Array): Piece {
    const [column, row] = [place % this.columns, Math.floor(place / this.columns)]
    const [minX, minZ] = [this.minX + column * this.side, this.minZ + row * this.side]
    const positions = new Float64Array(9 * list.length).map(
      (_, at) => all.positions[3 * all.indices[3 * list[Math.floor(at / 9)] + (Math.floor(at / 3) % 3)] + (at % 3)],
    )
    const solids = new Map<number, number[]>()
    for (const [index, triangle] of list.entries()) {
      const solid = solidOf[triangle]
      if (solid !== 0 && solids.get(solid)?.push(index) === undefined) solids.set(solid, [index])
    }
    return {
      ...{ column, row, positions, solids: [...solids.values()] },
      indices: new Uint32Array(3 * list.length).map((_, corner) => corner),
      bounds: { minX, minZ, maxX: minX + this.side, maxZ: minZ + this.side },
    }
  }
}
