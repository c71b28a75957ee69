import { floatAt } from './records'
import { greater, lesser } from './vectors'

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
