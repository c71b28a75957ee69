// Most walkers that coast are in the open, where a step is only arithmetic. Four take it at once, one in each SIMD lane.

import { FAR_OUT } from './advance'
import { face } from './commit'
import { readFour, writeFour } from './fours'
import { findWalls, groundHeight, listOffsets, WALL_MARGIN } from './ground'
import { lanesNearObstacles, ObstacleTable } from './obstacles'
import { Body, CellLists, floatAt, Move, Step, setFloat, wordAt } from './records'
import { Relief, reliefHeights } from './relief'
import { dots } from './vectors'

/** A velocity may be this many times a walker's speed, and not count as faster. */
export const ROUNDING: f32 = 1.0001

/** A bit for each of four places whose cell lists a wall. */
function walledLanes(lists: CellLists, x: v128, z: v128): i32 {
  const offsets = inline.always(listOffsets(lists, x, z))
  return i32x4.bitmask(i32x4.ne(readFour<f32>(lists.starts, offsets), readFour<f32>(lists.starts + 4, offsets)))
}

/** Whether a walker's next step could bring it to a wall or an obstacle. */
function isNearWall(step: Step, e: usize, body: Body, scratch: usize): bool {
  body.x = floatAt(step.x, e)
  body.y = floatAt(step.y, e)
  body.z = floatAt(step.z, e)
  return (
    findWalls(step, body, floatAt(step.radius, e) + floatAt(step.speed, e) * step.dt + 2 * WALL_MARGIN, scratch) > 0
  )
}

function writeSome<Width>(column: usize, rows: v128, values: v128, mask: v128): void {
  writeFour<Width>(column, rows, v128.bitselect(values, readFour<Width>(column, rows), mask))
}

/**
 * Moves those of four walkers, among `lanes`, for whom nothing is in the way or out of the ordinary, and returns their
 * lanes. `ids` is the address of the four ids. The ground must not wrap, or have levels.
 */
export function coastInTheOpen<Width>(step: Step, ids: usize, lanes: i32, body: Body, move: Move, scratch: usize): i32 {
  const rows = i32x4.shl(v128.load(ids), 2)
  const velocityX = readFour<Width>(step.velocityX, rows)
  const velocityZ = readFour<Width>(step.velocityZ, rows)
  const speed = readFour<Width>(step.speed, rows)
  const oldX = readFour<Width>(step.x, rows)
  const oldZ = readFour<Width>(step.z, rows)
  const dt = f32x4.splat(step.dt)
  const squared = inline.always(dots(velocityX, velocityZ, velocityX, velocityZ))
  const isUsual = f32x4.le(squared, f32x4.mul(f32x4.mul(speed, speed), f32x4.splat(ROUNDING)))
  const travel = f32x4.mul(speed, dt)
  const farOut = f32x4.mul(travel, f32x4.splat(FAR_OUT))
  const isExact = f32x4.le(f32x4.add(f32x4.abs(oldX), f32x4.abs(oldZ)), farOut)
  lanes &= i32x4.bitmask(v128.and(v128.and(isUsual, isExact), f32x4.gt(squared, f32x4.splat(0))))
  let doubtful = step.walls === 0 ? 0 : walledLanes(changetype<CellLists>(step.walls), oldX, oldZ)
  if (step.obstacles !== 0) {
    const gap = f32x4.add(readFour<Width>(step.radius, rows), f32x4.splat(2 * WALL_MARGIN + step.wallInset))
    doubtful |= lanesNearObstacles(changetype<ObstacleTable>(step.obstacles), oldX, oldZ, f32x4.add(gap, travel))
  }
  for (let left = lanes & doubtful; left !== 0; left &= left - 1)
    if (isNearWall(step, wordAt(ids, ctz(left)), body, scratch)) lanes ^= left & -left
  if (lanes === 0) return 0

  const mask = i32x4.ne(v128.and(i32x4.splat(lanes), i32x4(1, 2, 4, 8)), i32x4.splat(0))
  const x = f32x4.add(oldX, f32x4.mul(velocityX, dt))
  const z = f32x4.add(oldZ, f32x4.mul(velocityZ, dt))
  writeSome<Width>(step.x, rows, x, mask)
  writeSome<Width>(step.z, rows, z, mask)
  writeSome<Width>(step.lastX, rows, x, mask)
  writeSome<Width>(step.lastZ, rows, z, mask)
  if (step.relief !== 0) {
    const heights = reliefHeights(changetype<Relief>(step.relief), x, z)
    writeSome<Width>(step.y, rows, heights, mask)
  }
  for (let left = step.triangles === 0 && step.anyRotations === 0 ? 0 : lanes; left !== 0; left &= left - 1) {
    const e = <usize>wordAt(ids, ctz(left))
    if (step.triangles !== 0)
      setFloat(step.y, e, groundHeight(step, floatAt(step.x, e), floatAt(step.y, e), floatAt(step.z, e)))
    if ((wordAt(step.hasRotation, e >> 5) & (1 << (<u32>(e & 31)))) === 0) continue
    move.velocityX = floatAt(step.velocityX, e)
    move.velocityZ = floatAt(step.velocityZ, e)
    face(step, e, move)
  }
  return lanes
}
