// Leads a walker by a search: down its cell's direction in the open, to the best node in sight beside walls, and straight
// at the goal itself, where that is now, once it is near.

import { UNIT } from './field-nodes'
import { distanceTo, Footprint, footprintAt, outwardX, outwardZ } from './footprint'
import { Body, floatAt, intervalOf, Outcome, STOREY, Step, wordAt } from './records'
import { blindSpot } from './search'
import {
  centreX,
  centreZ,
  columnOf,
  homingRange,
  isClearIn,
  isInSight,
  nodeOn,
  rowOf,
  Search,
  SIGNS,
  Sign,
  segmentAt,
  tileOf,
  UNSETTLED,
} from './search-nodes'
import { FAR, greater, length, lesser } from './vectors'

export enum GoalKind {
  entities,
  areas,
  point,
}

/** What the walkers with one goal and one size of body go by. */
@unmanaged
export class Guide {
  leastRadius: f32
  mostRadius: f32
  kind: i32
  /** The last search to finish, or 0. */
  search: usize
  /** A few of the goals as they are now, to head for until then. There are none if there is no goal. */
  samples: usize
  sampleCount: i32
  /** The bitset of the entities that are still goals, or 0 if all that live are. */
  members: usize
  generations: usize
}

/** How a walker that has stopped stands with its goal. */
export enum Prospect {
  cutOff,
  away,
  there,
}

/** What `followSearch` returns for a walker that is to head straight for its own point. */
export const STRAIGHT = -1
/** A follower sets off again once its goal is this much further than `within`. */
export const FOLLOW_SLACK: f32 = 0.25
/** A metre to a node counts for less than any metre beyond it, so a walker never settles for one short of the goal. */
const APPROACH_COST: f32 = 0.8
/** The seconds without headway after which a walker is as near to its goal as it will get. */
const KEPT_OFF_AFTER: f32 = 0.5
/** Every node that is this near to a goal, and somewhat more, has `Sign.nearSource`. */
const SHORT_REACH: f32 = 3

/** The entity that the last walker to be led is closing in on, or 0. */
export let quarry: u32 = 0
/** Set by `bestNode` and `sight`: the offset to what they found. */
let foundX: f32 = 0
let foundZ: f32 = 0

export function guideOf(step: Step, e: usize): Guide {
  return changetype<Guide>(step.guides + <usize>load<u16>(step.guide + (e << 1)) * offsetof<Guide>())
}

/** Whether a walker's guide is there, and is for bodies of its size. */
export function isGuided(step: Step, e: usize): bool {
  if (<i32>load<u16>(step.guide + (e << 1)) >= step.guideCount) return false
  const radius = floatAt(step.radius, e)
  return radius > guideOf(step, e).leastRadius && radius <= guideOf(step, e).mostRadius
}

/** Of the 16 nodes about a point, the one in sight with the least `weight` times its travel cost plus distance; or -1. */
function bestNode(search: Search, x: f32, y: f32, z: f32, weight: f32): i32 {
  const half = search.cellSize * 0.5
  const firstColumn = max(0, columnOf(search, x - half) - 1)
  const firstRow = max(0, rowOf(search, z - half) - 1)
  const tile = tileOf(search, columnOf(search, x), rowOf(search, z))
  // Hidden ones are few, so it is cheaper to look only at the best, and to choose again.
  for (let hidden = 0; hidden !== 0xffff; ) {
    let best = -1
    let bestBit = 0
    let least = FAR
    for (let index = 0; index < 16; index++) {
      const column = firstColumn + (index & 3)
      const row = firstRow + (index >> 2)
      if (hidden & (1 << index) || column >= search.columns || row >= search.rows) continue
      const node = inline.always(nodeOn(search, column, row, y))
      if (node < 0 || wordAt(search.ways, node) & Sign.blocked) continue
      const stepX = centreX(search, column) - x
      const stepZ = centreZ(search, row) - z
      const cost = floatAt(search.travels, node) * weight + length(stepX, stepZ)
      if (cost >= least) continue
      least = cost
      best = node
      bestBit = 1 << index
      foundX = stepX
      foundZ = stepZ
    }
    if (best < 0 || isClearIn(search, tile, x, y, z, foundX, foundZ)) return best
    hidden |= bestBit
  }
  return -1
}

/** The travel cost from a point. It is infinite where that is cut off. */
export function travelFrom(record: usize, x: f32, y: f32, z: f32): f32 {
  const search = changetype<Search>(record)
  const edgeX = centreX(search, columnOf(search, x))
  const edgeZ = centreZ(search, rowOf(search, z))
  const beyond = length(x - edgeX, z - edgeZ)
  const isOutside = beyond > search.cellSize
  const node = isOutside ? bestNode(search, edgeX, y, edgeZ, 0) : bestNode(search, x, y, z, 0)
  if (node < 0 || wordAt(search.ways, node) & Sign.cutOff) return Infinity
  return floatAt(search.travels, node) + (isOutside ? beyond : 0)
}

/** The index of the source that a search leads to from a point; -1 if there is none. */
export function sourceFrom(record: usize, x: f32, y: f32, z: f32): i32 {
  const search = changetype<Search>(record)
  const column = columnOf(search, x)
  const row = rowOf(search, z)
  const own = nodeOn(search, column, row, y)
  const isWalled = own < 0 || (wordAt(search.ways, own) & Sign.walled) !== 0
  const best = isWalled ? bestNode(search, x, y, z, 1 / APPROACH_COST) : -1
  const node = best < 0 ? own : best
  return node < 0 ? -1 : <i32>wordAt(search.owners, node) - 1
}

/** Prefers a direction or, if the body would brush a wall's end within `distance`, the tangent past the nearest. */
function headPastCorners(search: Search, body: Body, x: f32, z: f32, distance: f32, speed: f32): void {
  body.preferredX = x * speed
  body.preferredZ = z * speed
  const tile = tileOf(search, columnOf(search, body.x), rowOf(search, body.z))
  let nearest = search.radius + 3 * search.cellSize
  for (let end = wordAt(search.starts, tile) << 1, last = wordAt(search.starts, tile + 1) << 1; end < last; end++) {
    const wall = segmentAt(search, end >> 1)
    const cornerX = (end & 1 ? wall.toX : wall.fromX) - body.x
    const cornerZ = (end & 1 ? wall.toZ : wall.fromZ) - body.z
    const aside = x * cornerZ - z * cornerX
    const berth = wall.berth - (search.radius - body.radius)
    if (abs<f32>(aside) >= berth) continue
    const ahead = x * cornerX + z * cornerZ
    const away = length(cornerX, cornerZ)
    if (ahead <= 0 || ahead >= distance || away >= nearest || body.y < wall.minY || body.y > wall.maxY) continue
    nearest = away
    const sine = copysign<f32>(lesser(1, berth / away), -aside)
    const cosine = sqrt<f32>(1 - sine * sine)
    body.preferredX = ((cornerX * cosine - cornerZ * sine) * speed) / away
    body.preferredZ = ((cornerX * sine + cornerZ * cosine) * speed) / away
  }
}

function isStillGoal(guide: Guide, source: Footprint): bool {
  const id = source.id
  if (id === 0) return true
  const isMember = guide.members === 0 || (wordAt(guide.members, id >> 5) & (1 << (id & 31))) !== 0
  return isMember && wordAt(guide.generations, id) === source.generation
}

/**
 * How much further a walker has to go to a source where it is now, which is not positive if it is there. Infinite if that
 * is gone, hidden or further than `range`. Leaves the direction in `foundX` and `foundZ`.
 */
function sight(step: Step, guide: Guide, source: Footprint, e: usize, range: f32): f32 {
  if (!isStillGoal(guide, source)) return Infinity
  const search = changetype<Search>(guide.search)
  const id = source.id
  const x = floatAt(step.x, e)
  const y = floatAt(step.y, e)
  const z = floatAt(step.z, e)
  const offsetX = x - (id === 0 ? source.x : floatAt(step.x, id))
  const offsetZ = z - (id === 0 ? source.z : floatAt(step.z, id))
  const distance = distanceTo(source, offsetX, offsetZ)
  if (!(distance < range) || (search.shift !== 0 && abs<f32>(source.y - y) >= STOREY)) return Infinity
  foundX = -outwardX
  foundZ = -outwardZ
  // A body that moves is looked at in its middle, since its edge may touch the far side of a thin wall.
  const look = distance + (source.stands !== 0 ? 0 : source.radius) - blindSpot(search, source)
  if (look > 0 && !isInSight(search, x, y, z, foundX * look, foundZ * look)) return Infinity
  if (guide.kind === GoalKind.areas) return distance
  const hasBody = source.radius + source.halfWidth + source.halfDepth > 0
  const within = floatAt(step.goalWithin, e)
  // A goal beside a wall is off a mesh, and is reached from its edge.
  const keptOff: f32 = floatAt(step.stalled, e) > KEPT_OFF_AFTER ? search.inset * 2 : 0
  return distance - (hasBody ? greater(within, 0.05) + floatAt(step.radius, e) : greater(within, keptOff))
}

function ownerOf(search: Search, node: i32): Footprint {
  return footprintAt(search.sources, wordAt(search.owners, node) - 1)
}

function headFor(body: Body, x: f32, z: f32): void {
  const scale = body.speed / (length(x, z) + 1e-9)
  body.preferredX = x * scale
  body.preferredZ = z * scale
}

/** What a walker does until the first search is done. */
function headForSample(guide: Guide, body: Body): i32 {
  if (guide.kind === GoalKind.point) return STRAIGHT
  // It may have been following this very field, before an obstacle came.
  if (guide.kind === GoalKind.areas && length(body.velocityX, body.velocityZ) > body.speed * 0.5) {
    headFor(body, body.velocityX, body.velocityZ)
    return 0
  }
  let least = FAR
  for (let index = 0; index < guide.sampleCount; index++) {
    const sample = footprintAt(guide.samples, index)
    const distance = length(sample.x - body.x, sample.z - body.z)
    if (!(distance < least)) continue
    least = distance
    headFor(body, sample.x - body.x, sample.z - body.z)
  }
  return 0
}

/** Heads for a goal that is in sight, and `left` metres from being reached. */
function closeIn(step: Step, guide: Guide, source: Footprint, body: Body, left: f32): i32 {
  if (guide.kind === GoalKind.point) return STRAIGHT
  quarry = source.id
  const isArea = guide.kind === GoalKind.areas
  if (left <= 0 && !isArea) return Outcome.reached
  // No step overshoots by more than a little, or at all in an area, which may be thinner than one.
  const speed = lesser(body.speed, (isArea ? left : left + 0.03) / intervalOf(step, body.id))
  headPastCorners(changetype<Search>(guide.search), body, foundX, foundZ, left, speed)
  return 0
}

/** Whether a walker may be `within` its goal at a node. An archer is, long before the search's own sign of nearness. */
function mayBeWithin(step: Step, search: Search, e: usize, node: i32): bool {
  const within = floatAt(step.goalWithin, e)
  return within > SHORT_REACH && floatAt(search.travels, node) < within * 1.25 + SHORT_REACH
}

/** All that is not the open floor far from the goal. */
function findWay(step: Step, guide: Guide, body: Body, own: i32, isOutside: bool): i32 {
  const search = changetype<Search>(guide.search)
  const e = <usize>body.id
  const isWalled = !isOutside && (own < 0 || (wordAt(search.ways, own) & Sign.walled) !== 0)
  const best = isWalled ? bestNode(search, body.x, body.y, body.z, 1 / APPROACH_COST) : -1
  const stepX = foundX
  const stepZ = foundZ
  const node = best < 0 ? own : best
  const way = node < 0 ? UNSETTLED : <i32>wordAt(search.ways, node)
  const isHeldUp = floatAt(step.stalled, e) + intervalOf(step, e) >= step.stuckAfter
  if (way === UNSETTLED) return node >= 0 || isHeldUp ? Outcome.cutOff : headForSample(guide, body)
  const source = ownerOf(search, node)
  if (guide.kind === GoalKind.areas && floatAt(search.travels, node) < 4 * search.cellSize + 2 * search.radius)
    store<u8>(step.nearGoal + (changetype<usize>(body) - step.bodies) / offsetof<Body>(), 1)
  const isRanged = guide.kind !== GoalKind.areas && mayBeWithin(step, search, e, node)
  if (way & Sign.nearSource || isRanged || isOutside || (isWalled && best < 0)) {
    const left = sight(step, guide, source, e, isRanged ? FAR : 1.5 * homingRange(search))
    if (left < Infinity) return closeIn(step, guide, source, body, left)
  }
  if (isOutside || (isWalled && best < 0)) {
    if (way & Sign.cutOff && isHeldUp) return Outcome.cutOff
    const moves = source.id !== 0 && isStillGoal(guide, source)
    const x = moves ? floatAt(step.x, source.id) : source.x
    headFor(body, x - body.x, (moves ? floatAt(step.z, source.id) : source.z) - body.z)
    return 0
  }
  const distance = length(stepX, stepZ)
  const isAtEnd = isWalled && (way & ~SIGNS) === 0 && distance < body.radius + search.cellSize * 0.5
  if (way & Sign.cutOff && (isHeldUp || isAtEnd)) return Outcome.cutOff
  if (!isWalled) headFor(body, <f32>(<i16>(way & ~SIGNS)), <f32>(way >> 16))
  else if (distance > 0) {
    const speed = lesser(body.speed, distance / intervalOf(step, e))
    headPastCorners(search, body, stepX / distance, stepZ / distance, distance, speed)
  }
  return 0
}

/** Sets the body's preferred velocity by its guide. Returns an outcome, 0 or `STRAIGHT`. */
export function followSearch(step: Step, body: Body): i32 {
  const e = <usize>body.id
  const guide = guideOf(step, e)
  quarry = 0
  if (guide.sampleCount === 0) return Outcome.cutOff
  if (guide.search === 0) return headForSample(guide, body)
  const search = changetype<Search>(guide.search)
  const x = body.x
  const y = body.y
  const z = body.z
  const column = inline.always(columnOf(search, x))
  const row = inline.always(rowOf(search, z))
  const own = inline.always(nodeOn(search, column, row, y))
  const isOutside = abs<f32>(x - centreX(search, column)) + abs<f32>(z - centreZ(search, row)) > 1.01 * search.cellSize
  const way = own < 0 ? UNSETTLED : <i32>wordAt(search.ways, own)
  if (way & SIGNS || isOutside || inline.always(mayBeWithin(step, search, e, own)))
    return findWay(step, guide, body, own, isOutside)
  const scale = body.speed * (1 / UNIT)
  body.preferredX = <f32>(<i16>way) * scale
  body.preferredZ = <f32>(way >> 16) * scale
  return 0
}

/** The `Prospect` of a walker with a guide. */
export function prospectOf(record: usize, e: usize): i32 {
  const step = changetype<Step>(record)
  if (!isGuided(step, e)) return Prospect.away
  const guide = guideOf(step, e)
  if (guide.sampleCount === 0 || guide.search === 0) return Prospect.cutOff
  const search = changetype<Search>(guide.search)
  const x = floatAt(step.x, e)
  const y = floatAt(step.y, e)
  const z = floatAt(step.z, e)
  if (travelFrom(guide.search, x, y, z) === Infinity) return Prospect.cutOff
  const source = sourceFrom(guide.search, x, y, z)
  const isThere = source >= 0 && sight(step, guide, footprintAt(search.sources, source), e, FAR) <= FOLLOW_SLACK
  return isThere ? Prospect.there : Prospect.away
}
