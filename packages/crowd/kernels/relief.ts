import { readFour } from './fours'
import { floatAt } from './records'
import { floors, greater, lesser } from './vectors'

/** The heights of a height map, row by row. Each square is two triangles, cut from its +X corner to its +Z corner. */
@unmanaged
export class Relief {
  minX: f32
  minZ: f32
  columnsPerMetre: f32
  rowsPerMetre: f32
  columns: i32
  rows: i32
  heights: usize
}

export function reliefHeight(relief: Relief, x: f32, z: f32): f32 {
  const columns = relief.columns
  const across = lesser(greater(0, (x - relief.minX) * relief.columnsPerMetre), <f32>(columns - 1))
  const down = lesser(greater(0, (z - relief.minZ) * relief.rowsPerMetre), <f32>(relief.rows - 1))
  const column = min(<i32>across, columns - 2)
  const row = min(<i32>down, relief.rows - 2)
  const right = across - <f32>column
  const lower = down - <f32>row
  const first = row * columns + column
  // The weights of both triangles in one formula, since which of them a walker is on cannot be predicted.
  const past = greater(0, right + lower - 1)
  return (
    floatAt(relief.heights, first) * (1 - right - lower + past) +
    floatAt(relief.heights, first + 1) * (right - past) +
    floatAt(relief.heights, first + columns) * (lower - past) +
    floatAt(relief.heights, first + columns + 1) * past
  )
}

/** The same at four points, one in each lane. */
export function reliefHeights(relief: Relief, x: v128, z: v128): v128 {
  const zero = f32x4.splat(0)
  const one = f32x4.splat(1)
  const lastColumn = f32x4.splat(<f32>(relief.columns - 1))
  const lastRow = f32x4.splat(<f32>(relief.rows - 1))
  const anyAcross = f32x4.mul(f32x4.sub(x, f32x4.splat(relief.minX)), f32x4.splat(relief.columnsPerMetre))
  const anyDown = f32x4.mul(f32x4.sub(z, f32x4.splat(relief.minZ)), f32x4.splat(relief.rowsPerMetre))
  const across = f32x4.pmin(f32x4.pmax(zero, anyAcross), lastColumn)
  const down = f32x4.pmin(f32x4.pmax(zero, anyDown), lastRow)
  const column = f32x4.pmin(f32x4.floor(across), f32x4.sub(lastColumn, one))
  const row = f32x4.pmin(f32x4.floor(down), f32x4.sub(lastRow, one))
  const right = f32x4.sub(across, column)
  const lower = f32x4.sub(down, row)
  const offsets = i32x4.shl(i32x4.add(i32x4.mul(floors(row), i32x4.splat(relief.columns)), floors(column)), 2)
  const past = f32x4.pmax(zero, f32x4.sub(f32x4.add(right, lower), one))
  const upper = relief.heights
  const under = upper + ((<usize>relief.columns) << 2)
  let sum = f32x4.mul(readFour<f32>(upper, offsets), f32x4.add(f32x4.sub(f32x4.sub(one, right), lower), past))
  sum = f32x4.add(sum, f32x4.mul(readFour<f32>(upper + 4, offsets), f32x4.sub(right, past)))
  sum = f32x4.add(sum, f32x4.mul(readFour<f32>(under, offsets), f32x4.sub(lower, past)))
  return f32x4.add(sum, f32x4.mul(readFour<f32>(under + 4, offsets), past))
}
