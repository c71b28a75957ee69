// Reads a direction from a flow field: a blend of four cells in the open, and the way to a node where that may mislead.

import {
  columnAt,
  firstPostFrom,
  isBarrier,
  isClear,
  KEPT_MARKS,
  Mark,
  nodeAt,
  nodeX,
  nodeZ,
  obstacleAt,
  obstaclesAt,
  rowAt,
  UNIT,
} from './field-nodes'
import { BY_GRID, floorGridOf, followLevels } from './follow-levels'
import { Body, FlowGrid, floatAt, intervalOf, Outcome, Step, wordAt } from './records'
import { crosses, FAR, greater, leastOfLanes, length, lesser, sumOfLanes } from './vectors'

/** Rings of blocked cells round the ground, which spare the kernels any test of bounds. */
export const BORDER = 3
/** A metre to a node counts for less than any metre beyond it, so a walker never settles for one short of the goal. */
const APPROACH_COST: f32 = 0.65
/** After this many seconds without headway beside a wall, a walker stops trusting the blend. */
const DOUBT_AFTER: f32 = 1.5
/** How many times `sight` a walker with no node about it looks for one. */
const FURTHEST_LOOK: f32 = 27
/** A body further into a wall than this is somewhere that it does not fit. */
const SQUEEZED: f32 = 0.005

/** The grid for a radius, from the chain of a field's grids; 0 if there is none yet. */
export function gridFor(first: usize, radius: f32): usize {
  let grid = first
  while (grid !== 0) {
    const field = changetype<FlowGrid>(grid)
    if (radius >= field.leastRadius && radius <= field.mostRadius) break
    grid = field.next
  }
  return grid
}

/** As `isClear`, for a step of any length. */
function sees(field: FlowGrid, x: f32, z: f32, stepX: f32, stepZ: f32, distance: f32, width: f32): bool {
  for (let along: f32 = 0; along < distance; along += field.sight) {
    const list = obstaclesAt(field, x + (stepX * along) / distance, z + (stepZ * along) / distance)
    if (!isClear(field, list, x, z, stepX, stepZ, width)) return false
  }
  return true
}

/** The settled node in sight and range with the least distance plus `weight` times its travel cost; or -1. */
function bestNode(field: FlowGrid, x: f32, z: f32, range: f32, weight: f32, width: f32): i32 {
  let best = -1
  let least = FAR
  // The cells, and then the posts if there are any in these rows.
  const firstPost = firstPostFrom(field, rowAt(field, z - range) * field.columns)
  const kinds = firstPost < firstPostFrom(field, (rowAt(field, z + range) + 1) * field.columns) ? 2 : 1
  for (let row = rowAt(field, z - range), lastRow = rowAt(field, z + range); row <= lastRow; row++) {
    const first = row * field.columns + columnAt(field, x - range)
    const cellsEnd = row * field.columns + columnAt(field, x + range) + 1
    for (let kind = 0; kind < kinds; kind++) {
      const end = kind === 0 ? cellsEnd : firstPostFrom(field, cellsEnd)
      for (let node = kind === 0 ? first : firstPostFrom(field, first); node < end; node++) {
        const travel = nodeAt(field, node).travel
        if (travel === Infinity || travel * weight >= least) continue
        const stepX = nodeX(field, node) - x
        const stepZ = nodeZ(field, node) - z
        const distance = length(stepX, stepZ)
        const cost = travel * weight + distance
        if (distance > range || cost >= least || !sees(field, x, z, stepX, stepZ, distance, width)) continue
        least = cost
        best = node
      }
    }
  }
  return best
}

/** The nearest settled node in sight of a point, or -1. */
export function nearestNode(record: usize, x: f32, z: f32): i32 {
  const field = changetype<FlowGrid>(record)
  return bestNode(field, x, z, field.sight, 0, FAR)
}

function isSqueezed(field: FlowGrid, body: Body, radius: f32): bool {
  const list = obstaclesAt(field, body.x, body.z)
  for (let item = wordAt(list, 0), end = wordAt(list, 1); item < end; item++) {
    const wall = obstacleAt(field, item)
    const fromX = wall.fromX - body.x
    const fromZ = wall.fromZ - body.z
    const alongX = wall.toX - wall.fromX
    const alongZ = wall.toZ - wall.fromZ
    const share = lesser(greater(0, -(fromX * alongX + fromZ * alongZ) / (alongX * alongX + alongZ * alongZ)), 1)
    if (!isBarrier(wall) && length(fromX + share * alongX, fromZ + share * alongZ) < radius - SQUEEZED) return true
  }
  return false
}

/** For a walker with no node about it: the nearest further off, if need be past the mouth of the niche that it is in. */
function wayOut(field: FlowGrid, body: Body, radius: f32): i32 {
  const width: f32 = isSqueezed(field, body, radius) ? 0 : 2 * radius
  for (let look: f32 = 1; look <= FURTHEST_LOOK; look *= 3) {
    let node = bestNode(field, body.x, body.z, look * field.sight, 0, FAR)
    if (node < 0) node = bestNode(field, body.x, body.z, look * field.sight, 0, width)
    if (node >= 0) return node
  }
  return -1
}

/** Prefers a direction or, if the body would brush a wall's end within `distance`, the tangent past the nearest. */
function headRoundCorners(field: FlowGrid, body: Body, radius: f32, x: f32, z: f32, distance: f32, speed: f32): void {
  body.preferredX = x * speed
  body.preferredZ = z * speed
  let nearest = FAR
  const list = obstaclesAt(field, body.x, body.z)
  for (let end = wordAt(list, 0) << 1, last = wordAt(list, 1) << 1; end < last; end++) {
    const wall = obstacleAt(field, end >> 1)
    const cornerX = (end & 1 ? wall.toX : wall.fromX) - body.x
    const cornerZ = (end & 1 ? wall.toZ : wall.fromZ) - body.z
    const ahead = x * cornerX + z * cornerZ
    const aside = x * cornerZ - z * cornerX
    const away = length(cornerX, cornerZ)
    if (isBarrier(wall) || ahead <= 0 || ahead >= distance || abs<f32>(aside) >= radius) continue
    if (away >= nearest || away > field.sight) continue
    nearest = away
    const sine = copysign<f32>(lesser(1, radius / away), -aside)
    const cosine = sqrt<f32>(1 - sine * sine)
    body.preferredX = ((cornerX * cosine - cornerZ * sine) * speed) / away
    body.preferredZ = ((cornerX * sine + cornerZ * cosine) * speed) / away
  }
}

/** Heads for the node in sight that leaves the least way to go. Returns `Outcome.cutOff` or 0. */
function headForNode(step: Step, field: FlowGrid, body: Body, heldUp: bool): i32 {
  const radius = greater(0, body.radius - step.wallInset)
  let index = bestNode(field, body.x, body.z, field.sight, 1 / APPROACH_COST, FAR)
  const isLost = index < 0
  if (isLost) index = wayOut(field, body, radius)
  if (index < 0) return Outcome.cutOff
  const node = nodeAt(field, index)
  const x = nodeX(field, index) - body.x
  const z = nodeZ(field, index) - body.z
  const distance = length(x, z)
  const isThere = (node.direction & ~KEPT_MARKS) === 0 && distance < field.cellSize * 0.5 + radius * 0.5
  if (node.direction & Mark.cutOff && (heldUp || isThere)) return Outcome.cutOff
  // No step overshoots a goal, which may be thinner than one.
  const speed = node.travel === 0 ? lesser(body.speed, distance / intervalOf(step, body.id)) : body.speed
  if (distance > 0) headRoundCorners(field, body, isLost ? 0 : radius, x / distance, z / distance, distance, speed)
  return 0
}

/** A mask over the four cells about a body, for those that no obstacle hides. `x` and `z` lead to the first. */
function lanesInSight(field: FlowGrid, body: Body, x: f32, z: f32): v128 {
  const list = obstaclesAt(field, body.x, body.z)
  const stepX = f32x4(x, x + field.cellSize, x, x + field.cellSize)
  const stepZ = f32x4(z, z, z + field.cellSize, z + field.cellSize)
  let hidden = i32x4.splat(0)
  for (let item = wordAt(list, 0), end = wordAt(list, 1); item < end; item++) {
    const obstacle = obstacleAt(field, item)
    const fromX = f32x4.splat(obstacle.fromX - body.x)
    const fromZ = f32x4.splat(obstacle.fromZ - body.z)
    const toX = f32x4.splat(obstacle.toX - body.x)
    const toZ = f32x4.splat(obstacle.toZ - body.z)
    const alongX = f32x4.sub(toX, fromX)
    const alongZ = f32x4.sub(toZ, fromZ)
    const ends = f32x4.mul(crosses(stepX, stepZ, fromX, fromZ), crosses(stepX, stepZ, toX, toZ))
    const side = crosses(alongX, alongZ, fromX, fromZ)
    const sides = f32x4.mul(side, f32x4.sub(side, crosses(alongX, alongZ, stepX, stepZ)))
    hidden = v128.or(hidden, v128.and(f32x4.le(ends, f32x4.splat(0)), f32x4.lt(sides, f32x4.splat(0))))
  }
  return v128.not(hidden)
}

/** Sets the body's preferred velocity down its field, and notes if it is near a goal. Returns `Outcome.cutOff` or 0. */
export function followField(step: Step, body: Body): i32 {
  const e = <usize>body.id
  let field = changetype<FlowGrid>(gridFor(wordAt(step.definitions, wordAt(step.route, e)), body.radius))
  if (step.levels !== 0) {
    const outcome = followLevels(step, field, body)
    if (outcome !== BY_GRID) return outcome
    field = floorGridOf(step, field, e)
  }
  const stalled = floatAt(step.stalled, e)
  const heldUp = stalled + intervalOf(step, e) >= step.stuckAfter
  const edge = <f32>(BORDER - 1)
  const column = lesser(greater(edge, (body.x - field.minX) / field.cellSize - 0.5), <f32>field.columns - edge - 1.01)
  const row = lesser(greater(edge, (body.z - field.minZ) / field.cellSize - 0.5), <f32>field.rows - edge - 1.01)
  const first = <i32>row * field.columns + <i32>column
  const marks = nodeAt(field, first).direction
  if (marks & Mark.nearGoal) store<u8>(step.nearGoal + (changetype<usize>(body) - step.bodies) / offsetof<Body>(), 1)
  if (marks & Mark.tight || (marks & Mark.walled && stalled >= DOUBT_AFTER))
    return headForNode(step, field, body, heldUp)

  const right = column - floor<f32>(column)
  const down = row - floor<f32>(row)
  // The four cells about the walker, one in each lane.
  const upper = v128.load(changetype<usize>(nodeAt(field, first)))
  const lower = v128.load(changetype<usize>(nodeAt(field, first + field.columns)))
  let open = f32x4.lt(v128.shuffle<f32>(upper, lower, 0, 2, 4, 6), f32x4.splat(Infinity))
  if (marks & Mark.walled)
    open = v128.and(open, lanesInSight(field, body, -right * field.cellSize, -down * field.cellSize))
  const directions = v128.andnot(v128.shuffle<f32>(upper, lower, 1, 3, 5, 7), i32x4.splat(KEPT_MARKS))
  const shares = f32x4.mul(f32x4(1 - right, right, 1 - right, right), f32x4(1 - down, 1 - down, down, down))
  const weights = v128.and(f32x4.add(shares, f32x4.splat(1e-6)), open)
  const heaviest = -leastOfLanes(f32x4.neg(weights))
  const lane = ctz(i32x4.bitmask(f32x4.eq(weights, f32x4.splat(heaviest))))
  const nearest = nodeAt(field, first + (lane & 1) + (lane >> 1) * field.columns).direction
  if (heaviest === 0 || (nearest & ~KEPT_MARKS) === 0) return headForNode(step, field, body, heldUp)
  if (nearest & Mark.cutOff && heldUp) return Outcome.cutOff
  const x = sumOfLanes(f32x4.mul(weights, f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(directions, 16), 16))))
  const z = sumOfLanes(f32x4.mul(weights, f32x4.convert_i32x4_s(i32x4.shr_s(directions, 16))))
  const size = length(x, z)
  // On a ridge between two ways, their blend leads nowhere.
  if (size < heaviest * UNIT * 0.5) return headForNode(step, field, body, heldUp)
  if (marks & Mark.walled) {
    const look = lesser(field.sight, body.radius + field.cellSize * 0.5) / size
    const list = obstaclesAt(field, body.x, body.z)
    if (!isClear(field, list, body.x, body.z, x * look, z * look, FAR)) return headForNode(step, field, body, heldUp)
  }
  body.preferredX = (x * body.speed) / size
  body.preferredZ = (z * body.speed) / size
  return 0
}
