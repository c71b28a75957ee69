// Obstacles as walkers meet them. Each cell of a table that wraps has a linked list of those near it, in order of id.

import { distanceTo, extentOf, Footprint, footprintAt } from './footprint'
import { readFour } from './fours'
import { Body, floatAt, Step, setWord, wordAt } from './records'
import { crosses, dots, floors, greater, length, lesser } from './vectors'

export const OBSTACLE_CELL: f32 = 4
export const OBSTACLE_SIDE = 256
/** A walker steps out of the way of what would hit it within this many seconds, from this far off its course. */
export const DODGE_TIME: f32 = 1.5
export const DODGE_RANGE: f32 = 2
/** The room that it leaves. */
const BERTH: f32 = 0.15

@unmanaged
export class ObstacleTable {
  /** The first entry of each cell. An entry is a footprint's index and the next entry; 0 ends a list. */
  heads: usize
  entries: usize
  footprints: usize
  movers: i32
}

export function firstEntry(table: ObstacleTable, x: f32, z: f32): u32 {
  const column = <i32>floor<f32>(x * (1 / OBSTACLE_CELL)) & (OBSTACLE_SIDE - 1)
  const row = <i32>floor<f32>(z * (1 / OBSTACLE_CELL)) & (OBSTACLE_SIDE - 1)
  return wordAt(table.heads, row * OBSTACLE_SIDE + column)
}

export function nextEntry(table: ObstacleTable, entry: u32): u32 {
  return wordAt(table.entries, 2 * entry + 1)
}

export function obstacleOf(table: ObstacleTable, entry: u32): Footprint {
  return footprintAt(table.footprints, wordAt(table.entries, 2 * entry))
}

/** A bit for each of four points that may be within its `reach` of an obstacle. Corners count as square. */
export function lanesNearObstacles(table: ObstacleTable, x: v128, z: v128, reach: v128): i32 {
  const columns = v128.and(floors(f32x4.mul(x, f32x4.splat(1 / OBSTACLE_CELL))), i32x4.splat(OBSTACLE_SIDE - 1))
  const rows = v128.and(floors(f32x4.mul(z, f32x4.splat(1 / OBSTACLE_CELL))), i32x4.splat(OBSTACLE_SIDE - 1))
  const cells = i32x4.add(i32x4.mul(rows, i32x4.splat(OBSTACLE_SIDE)), columns)
  let near = 0
  // The four are mostly in one cell or two, whose lists are each gone through once.
  for (let heads = readFour<f32>(table.heads, i32x4.shl(cells, 2)); v128.any_true(heads); ) {
    const pairs = i32x4.max_u(heads, v128.shuffle<u32>(heads, heads, 2, 3, 0, 1))
    const head = i32x4.max_u(pairs, v128.shuffle<u32>(pairs, pairs, 1, 0, 3, 2))
    heads = v128.andnot(heads, i32x4.eq(heads, head))
    for (let entry = <u32>i32x4.extract_lane(head, 0); entry !== 0; entry = nextEntry(table, entry)) {
      const obstacle = obstacleOf(table, entry)
      const offsetX = f32x4.sub(x, f32x4.splat(obstacle.x))
      const offsetZ = f32x4.sub(z, f32x4.splat(obstacle.z))
      const cos = f32x4.splat(obstacle.cos)
      const sin = f32x4.splat(obstacle.sin)
      const beyondX = f32x4.sub(f32x4.abs(dots(cos, sin, offsetX, offsetZ)), f32x4.splat(obstacle.halfWidth))
      const beyondZ = f32x4.sub(f32x4.abs(crosses(cos, sin, offsetX, offsetZ)), f32x4.splat(obstacle.halfDepth))
      near |= i32x4.bitmask(f32x4.lt(f32x4.pmax(beyondX, beyondZ), f32x4.add(reach, f32x4.splat(obstacle.radius))))
    }
  }
  return near
}

/** Whether a point is near the ground that an obstacle is about to cover. The lists reach at least this far. */
function isInPath(obstacle: Footprint, x: f32, y: f32, z: f32): bool {
  const halfX = obstacle.velocityX * (DODGE_TIME / 2)
  const halfZ = obstacle.velocityZ * (DODGE_TIME / 2)
  return (
    abs<f32>(y - obstacle.y) <= obstacle.storey &&
    abs<f32>(x - obstacle.x - halfX) < extentOf(obstacle, 1, 0) + abs<f32>(halfX) + DODGE_RANGE &&
    abs<f32>(z - obstacle.z - halfZ) < extentOf(obstacle, 0, 1) + abs<f32>(halfZ) + DODGE_RANGE
  )
}

/** Adds to a walker's preferred velocity the step aside that lets a moving obstacle by. */
function stepAside(obstacle: Footprint, body: Body, holds: bool): void {
  // One who keeps its place goes back to it only once the way is clear.
  const ownX: f32 = holds ? 0 : body.preferredX
  const ownZ: f32 = holds ? 0 : body.preferredZ
  const closingX = ownX - obstacle.velocityX
  const closingZ = ownZ - obstacle.velocityZ
  const closing = length(closingX, closingZ)
  if (closing < 1e-3) return
  const alongX = closingX / closing
  const alongZ = closingZ / closing
  const x = obstacle.x - body.x
  const z = obstacle.z - body.z
  const ahead = x * alongX + z * alongZ
  const aside = z * alongX - x * alongZ
  const lacking = extentOf(obstacle, -alongZ, alongX) + body.radius + BERTH - abs<f32>(aside)
  const half = extentOf(obstacle, alongX, alongZ)
  const seconds = (ahead - half - body.radius) / closing
  if (ahead <= (holds ? -half : 0) || lacking <= (holds ? -BERTH : 0) || seconds > DODGE_TIME) return
  const haste = copysign<f32>(lesser((2 * greater(0, lacking)) / greater(seconds, 0.1), 2 * body.speed), aside)
  const wantedX = ownX + alongZ * haste
  const wantedZ = ownZ - alongX * haste
  const clip = lesser(1, body.speed / (length(wantedX, wantedZ) + 1e-9))
  body.preferredX = wantedX * clip
  body.preferredZ = wantedZ * clip
}

/** Has a walker get out of the way of the moving obstacles, except for the one that it is after. */
export function dodge(step: Step, body: Body, quarry: u32, holds: bool): void {
  const table = changetype<ObstacleTable>(step.obstacles)
  if (table.movers === 0) return
  // The low bits of a ref are the id.
  const target = <u32>(<u64>load<f64>(step.orderTarget + ((<usize>body.id) << 3))) & 0xffffff
  for (let entry = firstEntry(table, body.x, body.z); entry !== 0; entry = nextEntry(table, entry)) {
    const obstacle = obstacleOf(table, entry)
    if (
      obstacle.stands === 0 &&
      obstacle.id !== quarry &&
      obstacle.id !== target &&
      isInPath(obstacle, body.x, body.y, body.z)
    )
      stepAside(obstacle, body, holds)
  }
}

/** A walker that an obstacle has come over is listed with this bit. */
export const COVERED = 0x40000000

/** Lists in `out` the walkers of `ids` that are near an obstacle that `disturbs`. Returns how many there are. */
export function listDisturbed(record: usize, ids: usize, count: i32, out: usize): i32 {
  const step = changetype<Step>(record)
  const table = changetype<ObstacleTable>(step.obstacles)
  let listed = 0
  for (let index = 0; index < count; index++) {
    const e = wordAt(ids, index)
    const x = floatAt(step.x, e)
    const z = floatAt(step.z, e)
    let found: u32 = 0
    for (let entry = firstEntry(table, x, z); entry !== 0; entry = nextEntry(table, entry)) {
      const obstacle = obstacleOf(table, entry)
      if (obstacle.disturbs === 0 || !isInPath(obstacle, x, floatAt(step.y, e), z)) continue
      found |= distanceTo(obstacle, x - obstacle.x, z - obstacle.z) < floatAt(step.radius, e) * 0.9 ? e | COVERED : e
    }
    if (found !== 0) setWord(out, listed++, found)
  }
  return listed
}
