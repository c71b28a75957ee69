// Fast marching over a chart, in slices. Once all that leads to a source is settled, the march goes on through walls at a
// price, so that those who are cut off are led to where they come nearest.

import { UNIT } from './field-nodes'
import { distanceTo, extentOf, Footprint, footprintAt, outwardX, outwardZ } from './footprint'
import { push } from './heap'
import { floatAt, setFloat, setWord, wordAt } from './records'
import {
  centreX,
  centreZ,
  columnOf,
  homingRange,
  isInSight,
  nodeOn,
  rowOf,
  Search,
  SIGNS,
  Sign,
  UNSETTLED,
} from './search-nodes'
import { dequeue, enqueue } from './search-queue'
import { greater, length, lesser } from './vectors'

/** The way of a node that is in the heap, by a link or as a seed. */
const QUEUED = -2
/** A walker that is cut off goes this many metres to end one metre nearer. */
const EAGERNESS: f32 = 50

function roomOf(search: Search, node: i32): i32 {
  return load<u8>(search.rooms + <usize>node)
}

/** Seeds a node if it is near a source and in sight of it. */
function seedNode(search: Search, source: Footprint, owner: i32, column: i32, row: i32, reach: f32): bool {
  const node = nodeOn(search, column, row, source.y)
  if (node < 0 || roomOf(search, node) === 0) return false
  const x = centreX(search, column)
  const z = centreZ(search, row)
  const stands = source.stands !== 0
  const distance = stands ? distanceTo(source, x - source.x, z - source.z) : length(x - source.x, z - source.z)
  if (distance > reach) return false
  const towardsX = stands ? -outwardX : (source.x - x) / (distance + 1e-9)
  const towardsZ = stands ? -outwardZ : (source.z - z) / (distance + 1e-9)
  const look = distance - blindSpot(search, source)
  const y = search.shift === 0 ? source.y : floatAt(search.heights, node)
  if (look > 0 && !isInSight(search, x, y, z, towardsX * look, towardsZ * look)) return false
  if (distance >= floatAt(search.travels, node)) return true
  setFloat(search.travels, node, greater(0, distance))
  setWord(search.owners, node, owner)
  return true
}

/** How far short of a source a look at it stops: it may be just off a mesh, or inside its own outline. */
export function blindSpot(search: Search, source: Footprint): f32 {
  return search.inset * 1.5 + (source.stands !== 0 ? 0.02 + source.radius * 0.03 : 0.01)
}

/** Gives the nodes round some sources their distances. A source that has none is buried, and leads only the cut off. */
export function seedSources(record: usize, first: i32, end: i32): void {
  const search = changetype<Search>(record)
  for (let index = first; index < end; index++) {
    const source = footprintAt(search.sources, index)
    const reach = search.cellSize * 1.6 + search.inset * 2 + (source.stands !== 0 ? search.radius : 0)
    const halfX = reach + (source.stands !== 0 ? extentOf(source, 1, 0) : 0)
    const halfZ = reach + (source.stands !== 0 ? extentOf(source, 0, 1) : 0)
    let isOpen = false
    for (let row = rowOf(search, source.z - halfZ); row <= rowOf(search, source.z + halfZ); row++) {
      for (let column = columnOf(search, source.x - halfX); column <= columnOf(search, source.x + halfX); column++) {
        if (source.isBuried === 0 && seedNode(search, source, index + 1, column, row, reach)) isOpen = true
      }
    }
    if (isOpen) continue
    const node = (rowOf(search, source.z) * search.columns + columnOf(search, source.x)) << search.shift
    breach(search, node, 0, index + 1)
  }
}

export function queueSeeds(record: usize): void {
  const search = changetype<Search>(record)
  const travels = search.travels
  for (let node = 0, end = (search.columns * search.rows) << search.shift; node < end; node++) {
    if (floatAt(travels, node) === Infinity) continue
    setWord(search.ways, node, QUEUED)
    push(search.heap, search.queued++, floatAt(travels, node), node)
  }
}

/** Queues a node from across a wall. The sign of its cost puts it after all that is not cut off. */
function breach(search: Search, node: i32, travel: f32, owner: u32): void {
  if (<i32>wordAt(search.ways, node) !== UNSETTLED || wordAt(search.owners, node) !== 0) return
  setWord(search.owners, node, owner)
  push(search.heap, search.queued++, copysign<f32>(travel, -1), node)
}

/** Breaches the sides of a node that have no link. */
function breachSides(search: Search, node: i32, links: i32, travel: f32): void {
  const cell = node >> search.shift
  const column = cell % search.columns
  const row = cell / search.columns
  for (let side = 0; side < 4; side++) {
    const toColumn = column + (side === 0 ? -1 : <i32>(side === 1))
    const toRow = row + (side === 2 ? -1 : <i32>(side === 3))
    if ((links >> (4 * side)) & 15 || <u32>toColumn >= <u32>search.columns || <u32>toRow >= <u32>search.rows) continue
    const first = (toRow * search.columns + toColumn) << search.shift
    for (let next = first; next < first + (1 << search.shift); next++) {
      if (next > first && roomOf(search, next) === 0) continue
      breach(search, next, travel + EAGERNESS * search.cellSize, wordAt(search.owners, node))
    }
  }
}

function crowdingAt(search: Search, node: i32): f32 {
  const cell = node >> search.shift
  const shift = search.countShift
  const square =
    ((cell / search.columns) >> shift) * ((search.columns >> shift) + 1) + ((cell % search.columns) >> shift)
  return <f32>load<u8>(search.counts + <usize>square) * search.costPerWalker
}

/** What it costs to cross a node's cell. */
function crossingOf(search: Search, node: i32): f32 {
  const cost = floatAt(search.costs, roomOf(search, node))
  return search.cellSize * (search.counts === 0 ? cost : cost + crowdingAt(search, node))
}

/** The node that a link leads to. Without one, the node itself, which is neither settled before it nor left to queue. */
function linked(node: i32, link: i32, offset: i32, shift: i32): i32 {
  return link === 0 ? node : (((node >> shift) + offset) << shift) + link - 1
}

/** Queues a node for good: its cost is worked out when it settles, by when its other lower neighbour has too. */
function offer(search: Search, node: i32, travel: f32, sign: f32): void {
  if (<i32>wordAt(search.ways, node) !== UNSETTLED) return
  setWord(search.ways, node, QUEUED)
  const bound = copysign<f32>(travel + inline.always(crossingOf(search, node)), sign)
  inline.always(enqueue(search, node, bound))
}

/** Settles up to `budget` nodes. Returns how many are still queued. */
export function marchOn(record: usize, budget: i32): i32 {
  const search = changetype<Search>(record)
  const travels = search.travels
  const ways = search.ways
  const shift = search.shift
  const near = homingRange(search)
  const perimeter = <f32>(search.columns + search.rows) * search.cellSize * 2
  while (search.queued + search.bucketed > 0 && budget > 0) {
    const entry = inline.always(dequeue(search))
    const node = <i32>entry
    if (wordAt(ways, node) < <u32>QUEUED) continue
    budget--
    const key = reinterpret<f32>(<u32>(entry >> 32))
    const links = <i32>load<u16>(search.links + ((<usize>node) << 1))
    const west = linked(node, links & 15, -1, shift)
    const east = linked(node, (links >> 4) & 15, 1, shift)
    const north = linked(node, (links >> 8) & 15, -search.columns, shift)
    const south = linked(node, links >> 12, search.columns, shift)
    const across = floatAt(travels, east) < floatAt(travels, west) ? east : west
    const down = floatAt(travels, south) < floatAt(travels, north) ? south : north
    const acrossTravel = floatAt(travels, across)
    const downTravel = floatAt(travels, down)
    const crossing = inline.always(crossingOf(search, node))
    const difference = acrossTravel - downTravel
    const marched =
      abs<f32>(difference) < crossing
        ? (acrossTravel + downTravel + sqrt<f32>(2 * crossing * crossing - difference * difference)) * 0.5
        : lesser(acrossTravel, downTravel) + crossing
    const travel = lesser(marched, abs<f32>(key))
    const room = roomOf(search, node)
    let way = room === 0 ? Sign.blocked | Sign.walled : <i32>(room <= search.walledUpTo)
    way |= <i64>entry < 0 ? Sign.cutOff : travel < near ? Sign.nearSource : 0
    // A seed, or the near side of a breach, has nowhere further to lead.
    if (marched > travel + crossing * 0.01) way |= Sign.walled
    else {
      const x = greater(0, travel - acrossTravel)
      const z = greater(0, travel - downTravel)
      const scale = UNIT / (length(x, z) + 1e-20)
      way |= <i32>((across === east ? x : -x) * scale) & 0xffff & ~SIGNS
      way |= (<i32>((down === south ? z : -z) * scale)) << 16
      setWord(search.owners, node, wordAt(search.owners, acrossTravel < downTravel ? across : down))
    }
    setFloat(travels, node, travel)
    setWord(ways, node, way)
    inline.always(offer(search, west, travel, key))
    inline.always(offer(search, east, travel, key))
    inline.always(offer(search, north, travel, key))
    inline.always(offer(search, south, travel, key))
    if (west !== node && east !== node && north !== node && south !== node) continue
    // A thin wall must be no short cut for those who are cut off on both sides of it.
    const toll: f32 = <i64>entry < 0 && room !== 0 ? perimeter : 0
    breachSides(search, node, links, travel + toll)
  }
  return search.queued + search.bucketed
}

export function clearNodes(record: usize, first: i32, end: i32): void {
  const search = changetype<Search>(record)
  const travels = search.travels
  memory.fill(search.ways + ((<usize>first) << 2), <u8>UNSETTLED, (<usize>(end - first)) << 2)
  memory.fill(search.owners + ((<usize>first) << 2), 0, (<usize>(end - first)) << 2)
  // Arrays are padded, so whole vectors can be written past their ends.
  for (let node = first; node < end; node += 4) v128.store(travels + ((<usize>node) << 2), f32x4.splat(Infinity))
}
