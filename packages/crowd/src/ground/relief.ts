import type { Bounds } from '../geometry/polygon.ts'
import type { Coordinates } from './surface.ts'

/** The share of a line at which one of its coordinates, going from `from` by `change`, next is a whole number. */
function firstCrossing(from: number, change: number, share: number): number {
  const at = from + change * share
  return change === 0 ? Infinity : ((change > 0 ? Math.floor(at) + 1 : Math.ceil(at) - 1) - from) / change
}

/** Heights on a grid, row by row. Each square is two triangles, cut from its +X corner to its +Z corner. */
export class Relief {
  readonly heights: Float32Array
  readonly columns: number
  readonly rows: number
  readonly bounds: Bounds
  readonly columnsPerMetre: number
  readonly rowsPerMetre: number
  readonly storeys = 1

  constructor(heights: Float32Array, columns: number, width: number, depth: number) {
    this.heights = heights
    this.columns = columns
    this.rows = heights.length / columns
    this.bounds = { minX: -width / 2, minZ: -depth / 2, maxX: width / 2, maxZ: depth / 2 }
    this.columnsPerMetre = (columns - 1) / width
    this.rowsPerMetre = (this.rows - 1) / depth
  }

  /** Beyond the edge, the height at the edge. */
  heightAt(x: number, _y: number, z: number): number {
    return this.heightOn((x - this.bounds.minX) * this.columnsPerMetre, (z - this.bounds.minZ) * this.rowsPerMetre)
  }

  /** The triangle at a point inside the bounds: twice its square, plus 1 for the half towards +X and +Z. */
  triangleAt(x: number, z: number): number {
    const across = (x - this.bounds.minX) * this.columnsPerMetre
    const down = (z - this.bounds.minZ) * this.rowsPerMetre
    const column = Math.min(Math.floor(across), this.columns - 2)
    const row = Math.min(Math.floor(down), this.rows - 2)
    return 2 * (row * (this.columns - 1) + column) + Number(across - column + down - row > 1)
  }

  /** How much a triangle rises in a metre along X. */
  riseAlongX(triangle: number): number {
    const first = this.firstCorner(triangle) + (triangle & 1) * this.columns
    return (this.heights[first + 1] - this.heights[first]) * this.columnsPerMetre
  }

  riseAlongZ(triangle: number): number {
    const first = this.firstCorner(triangle) + (triangle & 1)
    return (this.heights[first + this.columns] - this.heights[first]) * this.rowsPerMetre
  }

  /** The share of the way from one place to another at which the line first is under the ground; infinite if never. */
  cast(from: Coordinates, to: Coordinates): number {
    const across = (from[0] - this.bounds.minX) * this.columnsPerMetre
    const down = (from[2] - this.bounds.minZ) * this.rowsPerMetre
    const right = (to[0] - from[0]) * this.columnsPerMetre
    const lower = (to[2] - from[2]) * this.rowsPerMetre
    let share = 0
    let last = 1
    for (let axis = 0; axis < 2; axis++) {
      const start = axis === 0 ? across : down
      const change = axis === 0 ? right : lower
      const most = (axis === 0 ? this.columns : this.rows) - 1
      if (change === 0 && (start < 0 || start > most)) return Infinity
      if (change === 0) continue
      share = Math.max(share, ((change > 0 ? 0 : most) - start) / change)
      last = Math.min(last, ((change > 0 ? most : 0) - start) / change)
    }
    if (share > last) return Infinity
    let above = from[1] + (to[1] - from[1]) * share - this.heightOn(across + right * share, down + lower * share)
    if (above < 0) return share
    // The ground is flat between the columns, the rows and the diagonals that the line crosses.
    let column = firstCrossing(across, right, share)
    let row = firstCrossing(down, lower, share)
    let diagonal = firstCrossing(across + down, right + lower, share)
    while (share < last) {
      const next = Math.min(column, row, diagonal, last)
      const then = from[1] + (to[1] - from[1]) * next - this.heightOn(across + right * next, down + lower * next)
      if (then < 0) return share + ((next - share) * above) / (above - then)
      if (column === next) column += 1 / Math.abs(right)
      if (row === next) row += 1 / Math.abs(lower)
      if (diagonal === next) diagonal += 1 / Math.abs(right + lower)
      share = next
      above = then
    }
    return Infinity
  }

  private firstCorner(triangle: number): number {
    const square = triangle >> 1
    return square + Math.floor(square / (this.columns - 1))
  }

  private heightOn(anyAcross: number, anyDown: number): number {
    const { heights, columns, rows } = this
    const across = Math.min(columns - 1, Math.max(0, anyAcross))
    const down = Math.min(rows - 1, Math.max(0, anyDown))
    const column = Math.min(Math.floor(across), columns - 2)
    const row = Math.min(Math.floor(down), rows - 2)
    const right = across - column
    const lower = down - row
    const past = Math.max(0, right + lower - 1)
    const first = row * columns + column
    return (
      heights[first] * (1 - right - lower + past) +
      heights[first + 1] * (right - past) +
      heights[first + columns] * (lower - past) +
      heights[first + columns + 1] * past
    )
  }
}
