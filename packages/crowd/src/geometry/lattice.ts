import type { Bounds } from './polygon.ts'

/** Square cells laid over a box, numbered row by row. */
export class Lattice {
  readonly minX: number
  readonly minZ: number
  readonly cellSize: number
  readonly columns: number
  readonly rows: number

  /** `border` adds that many rings of cells round the box. */
  constructor(bounds: Bounds, cellSize: number, border = 0) {
    this.cellSize = cellSize
    this.minX = bounds.minX - border * cellSize
    this.minZ = bounds.minZ - border * cellSize
    this.columns = Math.max(1, Math.ceil((bounds.maxX - bounds.minX) / cellSize - 1e-9)) + 2 * border
    this.rows = Math.max(1, Math.ceil((bounds.maxZ - bounds.minZ) / cellSize - 1e-9)) + 2 * border
  }

  get size(): number {
    return this.columns * this.rows
  }

  covers(x: number, z: number): boolean {
    const { minX, minZ, cellSize } = this
    return x >= minX && z >= minZ && x <= minX + this.columns * cellSize && z <= minZ + this.rows * cellSize
  }

  /** The column at `x`, or the nearest one. */
  column(x: number): number {
    return Math.min(this.columns - 1, Math.max(0, Math.floor((x - this.minX) / this.cellSize)))
  }

  /** The row at `z`, or the nearest one. */
  row(z: number): number {
    return Math.min(this.rows - 1, Math.max(0, Math.floor((z - this.minZ) / this.cellSize)))
  }

  /** The cell at a point, or the nearest one. */
  cell(x: number, z: number): number {
    return this.row(z) * this.columns + this.column(x)
  }

  centreX(cell: number): number {
    return this.minX + ((cell % this.columns) + 0.5) * this.cellSize
  }

  centreZ(cell: number): number {
    return this.minZ + (Math.floor(cell / this.columns) + 0.5) * this.cellSize
  }

  /** Visits every cell that overlaps a box. */
  visitBox(box: Bounds, visit: (cell: number) => void): void {
    for (let row = this.row(box.minZ), lastRow = this.row(box.maxZ); row <= lastRow; row++) {
      for (let column = this.column(box.minX), last = this.column(box.maxX); column <= last; column++) {
        visit(row * this.columns + column)
      }
    }
  }

  /** Visits every cell within `margin` of a segment, and a few more, until `visit` returns true. Says if it did. */
  someNear(ax: number, az: number, bx: number, bz: number, margin: number, visit: (cell: number) => unknown): boolean {
    const lastRow = this.row(Math.max(az, bz) + margin)
    for (let row = this.row(Math.min(az, bz) - margin); row <= lastRow; row++) {
      const top = this.minZ + row * this.cellSize - margin
      const enters = az === bz ? 0 : Math.min(1, Math.max(0, (top - az) / (bz - az)))
      const leaves = az === bz ? 1 : Math.min(1, Math.max(0, (top + this.cellSize + 2 * margin - az) / (bz - az)))
      const entersAt = ax + enters * (bx - ax)
      const leavesAt = ax + leaves * (bx - ax)
      const last = this.column(Math.max(entersAt, leavesAt) + margin)
      for (let column = this.column(Math.min(entersAt, leavesAt) - margin); column <= last; column++) {
        if (visit(row * this.columns + column) === true) return true
      }
    }
    return false
  }
}

/** For each cell, the items that belong to it in ascending order: `items` from `starts[cell]` to `starts[cell + 1]`. */
export interface CellLists {
  readonly starts: Uint32Array
  readonly items: Uint32Array
}

/** Sorts items into cells. `cellsOf` names each item's cells through `add`, and is asked twice. */
export function listByCell(
  cells: number,
  count: number,
  cellsOf: (item: number, add: (cell: number) => void) => void,
): CellLists {
  const starts = new Uint32Array(cells + 1)
  for (let item = 0; item < count; item++) cellsOf(item, (cell) => void starts[cell]++)
  for (let cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1]
  const items = new Uint32Array(starts[cells])
  for (let item = count - 1; item >= 0; item--) {
    cellsOf(item, (cell) => {
      items[--starts[cell]] = item
    })
  }
  return { starts, items }
}

/** A lattice with cells of about `wanted` metres, or larger ones if there would be too many. */
export function latticeFor(bounds: Bounds, wanted: number, border = 0): Lattice {
  const longest = Math.max(bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ)
  return new Lattice(bounds, Math.max(wanted, longest / 512), border)
}
