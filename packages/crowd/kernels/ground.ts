import { Body, CellLists, Model, Move, Step, Triangle, Wall, wordAt } from './records'
import { MAX_WALLS, nearWall } from './scratch'
import { FAR, greater, lesser } from './vectors'

/** No centre comes nearer to a wall than about this, whatever its model asks for. */
export const WALL_MARGIN: f32 = 0.02

/** How far a walker looks for walls: as far as its model asks, and past where one step could take it. */
export function wallReach(step: Step, body: Body, model: Model): f32 {
  const travel = greater(body.speed, model.maxSpeed) * greater(model.wallHorizon, step.dt)
  return greater(model.wallRange, body.radius + travel + WALL_MARGIN)
}

/** The address of the start and end of the list of the cell at a point. Points outside take the nearest cell. */
function listAt(lists: CellLists, x: f32, z: f32): usize {
  const column = <i32>lesser(greater(0, (x - lists.minX) * lists.cellsPerMetre), <f32>(lists.columns - 1))
  const row = <i32>lesser(greater(0, (z - lists.minZ) * lists.cellsPerMetre), <f32>(lists.rows - 1))
  return lists.starts + ((<usize>(row * lists.columns + column)) << 2)
}

function farthestWall(scratch: usize): i32 {
  let farthest = 0
  for (let index = 1; index < MAX_WALLS; index++) {
    if (nearWall(scratch, index).distance > nearWall(scratch, farthest).distance) farthest = index
  }
  return farthest
}

/** Lists the walls within `reach` in the scratch space (the nearest, if there are too many) and returns how many. */
export function findWalls(step: Step, body: Body, reach: f32, scratch: usize): i32 {
  const lists = changetype<CellLists>(step.walls)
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
    near.fromX = fromX
    near.fromZ = fromZ
    near.toX = fromX + alongX
    near.toZ = fromZ + alongZ
  }
  return count
}

/** Slides a move along the walls that it would come within `margin` of. In a corner too tight for that, stops it. */
export function keepOffWalls(move: Move, walls: i32, margin: f32, dt: f32, scratch: usize): void {
  let x = move.velocityX * dt
  let z = move.velocityZ * dt
  let slid = false
  for (let index = 0; index < walls; index++) {
    const wall = nearWall(scratch, index)
    const excess = x * wall.towardsX + z * wall.towardsZ - greater(0, wall.distance - margin)
    if (excess <= 0) continue
    x -= excess * wall.towardsX
    z -= excess * wall.towardsZ
    slid = true
  }
  if (!slid) return
  for (let index = 0; index < walls; index++) {
    const wall = nearWall(scratch, index)
    const left = wall.distance - (x * wall.towardsX + z * wall.towardsZ)
    if (left < lesser(wall.distance, margin * 0.5)) x = z = 0
  }
  move.velocityX = x / dt
  move.velocityZ = z / dt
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
