import { distanceTo, extentOf, isAtCorner, outwardX, outwardZ } from './footprint'
import { chooseVelocity } from './half-planes'
import { levelOf } from './levels'
import { firstEntry, nextEntry, ObstacleTable, obstacleOf } from './obstacles'
import { Body, CellLists, Model, Move, Step, setFloat, Triangle, Wall, wordAt } from './records'
import { MAX_WALLS, NORMAL_X, NORMAL_Z, nearWall, OFFSET } from './scratch'
import { FAR, floors, greater, length, lesser } from './vectors'

/** No centre comes nearer to a wall than about this, however slim the body. */
export const WALL_MARGIN: f32 = 0.02
/** A body that is no deeper in a wall than this only touches it. One that is deeper is mostly out after the time below. */
const TOUCHING: f32 = 1e-3
const EASING_TIME: f32 = 0.1

/** How far a walker looks for walls: as far as its model asks, and past where one step could take it. */
export function wallReach(step: Step, body: Body, model: Model): f32 {
  const travel = greater(body.speed, model.maxSpeed) * greater(model.wallHorizon, step.dt)
  return greater(model.wallRange, body.radius + travel + WALL_MARGIN)
}

/** The address of the start and end of the list of the cell at a point. Points outside take the nearest cell. */
export function listAt(lists: CellLists, x: f32, z: f32): usize {
  const column = <i32>lesser(greater(0, (x - lists.minX) * lists.cellsPerMetre), <f32>(lists.columns - 1))
  const row = <i32>lesser(greater(0, (z - lists.minZ) * lists.cellsPerMetre), <f32>(lists.rows - 1))
  return lists.starts + ((<usize>(row * lists.columns + column)) << 2)
}

/** The same for four points, as offsets from `lists.starts`. */
export function listOffsets(lists: CellLists, x: v128, z: v128): v128 {
  const scale = f32x4.splat(lists.cellsPerMetre)
  const across = f32x4.pmax(f32x4.splat(0), f32x4.mul(f32x4.sub(x, f32x4.splat(lists.minX)), scale))
  const down = f32x4.pmax(f32x4.splat(0), f32x4.mul(f32x4.sub(z, f32x4.splat(lists.minZ)), scale))
  const columns = floors(f32x4.pmin(across, f32x4.splat(<f32>(lists.columns - 1))))
  const rows = floors(f32x4.pmin(down, f32x4.splat(<f32>(lists.rows - 1))))
  return i32x4.shl(i32x4.add(i32x4.mul(rows, i32x4.splat(lists.columns)), columns), 2)
}

function farthestWall(scratch: usize): i32 {
  let farthest = 0
  for (let index = 1; index < MAX_WALLS; index++) {
    if (nearWall(scratch, index).distance > nearWall(scratch, farthest).distance) farthest = index
  }
  return farthest
}

/** Adds each obstacle within `reach` to the `count` walls in the scratch space, as one wall that touches it. */
function addObstacles(step: Step, body: Body, reach: f32, count: i32, scratch: usize): i32 {
  const table = changetype<ObstacleTable>(step.obstacles)
  for (let entry = firstEntry(table, body.x, body.z); entry !== 0; entry = nextEntry(table, entry)) {
    const obstacle = obstacleOf(table, entry)
    const x = obstacle.x - body.x
    const z = obstacle.z - body.z
    // The walls of a mesh have been moved in, and so must these be.
    const distance = greater(TOUCHING, distanceTo(obstacle, -x, -z) - step.wallInset)
    if (distance >= reach || abs<f32>(body.y - obstacle.y) > obstacle.storey) continue
    const near = nearWall(scratch, count < MAX_WALLS ? count : farthestWall(scratch))
    if (count < MAX_WALLS) count++
    else if (near.distance <= distance) continue
    const middle = z * outwardX - x * outwardZ
    const half = extentOf(obstacle, -outwardZ, outwardX)
    near.towardsX = -outwardX
    near.towardsZ = -outwardZ
    near.distance = distance
    near.isEnd = <i32>isAtCorner
    near.fromX = -outwardX * distance - outwardZ * (middle - half)
    near.fromZ = -outwardZ * distance + outwardX * (middle - half)
    near.toX = -outwardX * distance - outwardZ * (middle + half)
    near.toZ = -outwardZ * distance + outwardX * (middle + half)
  }
  return count
}

/** Lists the walls within `reach` in the scratch space (the nearest, if there are too many) and returns how many. */
export function findWalls(step: Step, body: Body, reach: f32, scratch: usize): i32 {
  const lists = changetype<CellLists>(step.levels === 0 ? step.walls : levelOf(step, body.id).walls)
  const list = listAt(lists, body.x, body.z)
  let count = 0
  for (let item = wordAt(list, 0), end = wordAt(list, 1); item < end; item++) {
    const wall = changetype<Wall>(wordAt(lists.items, item))
    const fromX = wall.fromX - body.x
    const fromZ = wall.fromZ - body.z
    const alongX = wall.toX - wall.fromX
    const alongZ = wall.toZ - wall.fromZ
    const share = lesser(greater(0, -(fromX * alongX + fromZ * alongZ) / (alongX * alongX + alongZ * alongZ)), 1)
    const nearestX = fromX + share * alongX
    const nearestZ = fromZ + share * alongZ
    const squared = nearestX * nearestX + nearestZ * nearestZ
    if (squared >= reach * reach || squared === 0 || body.y < wall.minY || body.y > wall.maxY) continue
    const distance = sqrt<f32>(squared)
    const near = nearWall(scratch, count < MAX_WALLS ? count : farthestWall(scratch))
    if (count < MAX_WALLS) count++
    else if (near.distance <= distance) continue
    near.towardsX = nearestX / distance
    near.towardsZ = nearestZ / distance
    near.distance = distance
    near.isEnd = <i32>(share === 0 || share === 1)
    near.fromX = fromX
    near.fromZ = fromZ
    near.toX = fromX + alongX
    near.toZ = fromZ + alongZ
  }
  return step.obstacles === 0 ? count : addObstacles(step, body, reach, count, scratch)
}

/** How far a walker's centre keeps from the walls. */
export function wallGap(step: Step, body: Body): f32 {
  return greater(body.radius - step.wallInset, WALL_MARGIN)
}

/** The same for the ends of walls. A body that is too wide for the niche that it was put in must get out past the jambs. */
function gapToEnds(walls: i32, gap: f32, scratch: usize): f32 {
  let nearest = FAR
  for (let index = 0; index < walls; index++) {
    const wall = nearWall(scratch, index)
    if (!wall.isEnd) nearest = lesser(nearest, wall.distance)
  }
  return nearest < gap * 0.98 ? greater(nearest * 0.9, WALL_MARGIN) : gap
}

/** Writes the half-planes of velocities that bring a body to no wall within `seconds`. Standing still is in them all. */
export function wallPlanes(walls: i32, gap: f32, seconds: f32, scratch: usize): void {
  const endGap = gapToEnds(walls, gap, scratch)
  for (let index = 0; index < walls; index++) {
    const wall = nearWall(scratch, index)
    setFloat(scratch + NORMAL_X, index, -wall.towardsX)
    setFloat(scratch + NORMAL_Z, index, -wall.towardsZ)
    setFloat(scratch + OFFSET, index, lesser(0, (wall.isEnd ? endGap : gap) - wall.distance) / seconds)
  }
}

/** Slides a move along the walls that the body would press into, and eases it out of those that it is in. */
export function keepOffWalls(step: Step, body: Body, move: Move, walls: i32, scratch: usize): void {
  const gap = wallGap(step, body)
  const endGap = gapToEnds(walls, gap, scratch)
  let outX: f32 = 0
  let outZ: f32 = 0
  let meetsWall = false
  for (let index = 0; index < walls; index++) {
    const wall = nearWall(scratch, index)
    const approach = (move.velocityX * wall.towardsX + move.velocityZ * wall.towardsZ) * step.dt
    const depth = greater(0, (wall.isEnd ? endGap : gap) - wall.distance - TOUCHING)
    outX -= wall.towardsX * depth
    outZ -= wall.towardsZ * depth
    meetsWall = meetsWall || approach > wall.distance - gap
  }
  if (!meetsWall) return
  const speed = length(move.velocityX, move.velocityZ)
  const rate = lesser(1 / greater(EASING_TIME, 2 * step.dt), body.speed / (length(outX, outZ) + 1e-9))
  const x = move.velocityX + outX * rate
  const z = move.velocityZ + outZ * rate
  const limit = greater(speed, body.speed)
  const clip = lesser(1, limit / (length(x, z) + 1e-9))
  move.velocityX = x * clip
  move.velocityZ = z * clip
  wallPlanes(walls, gap, step.dt, scratch)
  chooseVelocity(scratch, walls, walls, limit, move)
}

/** The height of the ground at a point, on the storey nearest to `y`; `y` itself where there is none. */
export function groundHeight(step: Step, x: f32, y: f32, z: f32): f32 {
  const lists = changetype<CellLists>(step.triangles)
  const list = listAt(lists, x, z)
  let best = y
  let leastGap = FAR
  for (let item = wordAt(list, 0), end = wordAt(list, 1); item < end; item++) {
    const triangle = changetype<Triangle>(wordAt(lists.items, item))
    const first = (x - triangle.x) * triangle.firstPerX + (z - triangle.z) * triangle.firstPerZ
    const second = (x - triangle.x) * triangle.secondPerX + (z - triangle.z) * triangle.secondPerZ
    if (lesser(lesser(first, second), 1 - first - second) < -1e-3) continue
    const height = triangle.y + first * triangle.firstRise + second * triangle.secondRise
    if (abs<f32>(height - y) >= leastGap) continue
    leastGap = abs<f32>(height - y)
    best = height
  }
  return best
}
