import { coverBox } from './cell-sort'
import { Level, levelIndexOf, levelOf, mouthAt } from './levels'
import { Body, bodyAt, floatAt, Model, STOREY, Step, setWord, wordAt } from './records'
import { CANDIDATES, Four, RANKED, SPANS } from './scratch'
import { dots, FAR, firstLanes, greater, lesser } from './vectors'

/** What `loadNeighbours` returns for a walker that is within a hair of another, where no model has an answer. */
export const SHARES_SPOT = -1
const HAIR: f32 = 1e-3
/** Ranking takes time in the square of the count; above this, insertion is quicker. */
const MOST_TO_RANK = 64
/** How much more area than the previous walker needed to try first. */
const AREA_MARGIN: f32 = 1.45

/** The squared distance that held the previous walker's neighbours. It changes the cost of a search, not its result. */
let likelyArea: f32 = FAR

/** In a building, the floor whose cells `scan` looks in. There and on a mesh, it takes only those between these heights. */
let floor = 0
let lowest: f32 = 0
let highest: f32 = 0

/** Appends the others within `sqrt(limit)` of a point to the candidates, at byte `found`. Returns the new end. */
function scan(step: Step, self: i32, x: f32, z: f32, limit: f32, scratch: usize, found: usize): usize {
  const reach = sqrt<f32>(limit) * 1.0001
  const distances = scratch + CANDIDATES
  const slots = distances + step.candidateBytes
  const sortedX = step.sortedX
  const sortedZ = step.sortedZ
  const packings = step.packings
  const hasStoreys = (step.triangles | step.levels) !== 0
  const centreX = f32x4.splat(x)
  const centreZ = f32x4.splat(z)
  const limits = f32x4.splat(limit)
  const selves = i32x4.splat(self)
  const box = f32x4(x - reach, z - reach, x + reach, z + reach)
  for (let span = scratch + SPANS, spansEnd = coverBox(step, box, floor, span); span < spansEnd; span += 8) {
    const start = wordAt(span, 0)
    const end = wordAt(span, 1)
    const ends = i32x4.splat(end)
    let lanes = i32x4.add(i32x4.splat(start), i32x4(0, 1, 2, 3))
    const four = i32x4.splat(4)
    for (let at = start << 2; at < end << 2; at += 16) {
      const offsetX = f32x4.sub(v128.load(sortedX + at), centreX)
      const offsetZ = f32x4.sub(v128.load(sortedZ + at), centreZ)
      const squared = dots(offsetX, offsetZ, offsetX, offsetZ)
      let near = v128.andnot(v128.and(f32x4.lt(squared, limits), i32x4.gt_s(ends, lanes)), i32x4.eq(lanes, selves))
      if (hasStoreys) {
        const y = v128.load(step.sortedY + at)
        near = v128.and(near, v128.and(f32x4.ge(y, f32x4.splat(lowest)), f32x4.lt(y, f32x4.splat(highest))))
      }
      const mask = i32x4.bitmask(near)
      const packing = v128.load(packings + (mask << 4))
      v128.store(distances + found, i8x16.swizzle(squared, packing))
      v128.store(slots + found, i8x16.swizzle(lanes, packing))
      found += popcnt(mask) << 2
      lanes = i32x4.add(lanes, four)
    }
  }
  return found
}

/** How far to shift a point to look across the nearer seam of a wrapped axis; 0 if that is out of reach. */
function seamShift(value: f32, least: f32, size: f32, reach: f32): f32 {
  return value - least < reach ? size : least + size - value < reach ? -size : 0
}

/** One on a flight looks at both of its floors. The two looks share no height, so nobody is found twice. */
function scanFlight(step: Step, self: i32, body: Body, level: Level, limit: f32, scratch: usize): usize {
  const middle = (level.lowY + level.highY) * 0.5
  const lower = wordAt(level.mouths, 0)
  floor = mouthAt(step, lower).floor
  highest = lesser(middle, body.y + STOREY)
  const found = scan(step, self, body.x, body.z, limit, scratch, 0)
  floor = mouthAt(step, lower + 1).floor
  lowest = greater(middle, body.y - STOREY)
  highest = body.y + STOREY
  return scan(step, self, body.x, body.z, limit, scratch, found)
}

function findCandidates(step: Step, self: i32, body: Body, limit: f32, scratch: usize): i32 {
  lowest = body.y - STOREY
  highest = body.y + STOREY
  floor = step.levels === 0 ? 0 : levelIndexOf(step, body.id)
  if (floor >= step.floorCount && step.levels !== 0)
    return <i32>(scanFlight(step, self, body, levelOf(step, body.id), limit, scratch) >> 2)
  let found = scan(step, self, body.x, body.z, limit, scratch, 0)
  if (step.wrapSizeX + step.wrapSizeZ > 0) {
    const reach = sqrt<f32>(limit) * 1.0001
    const shiftX = seamShift(body.x, step.wrapMinX, step.wrapSizeX, reach)
    const shiftZ = seamShift(body.z, step.wrapMinZ, step.wrapSizeZ, reach)
    if (shiftX !== 0) found = scan(step, self, body.x + shiftX, body.z, limit, scratch, found)
    if (shiftZ !== 0) found = scan(step, self, body.x, body.z + shiftZ, limit, scratch, found)
    if (shiftX !== 0 && shiftZ !== 0) found = scan(step, self, body.x + shiftX, body.z + shiftZ, limit, scratch, found)
  }
  return <i32>(found >> 2)
}

/** Writes the candidates' indices to `RANKED`, nearest first, without a branch on the data. False if two are tied. */
function rankByCounting(count: i32, scratch: usize): bool {
  const distances = scratch + CANDIDATES
  const end = distances + ((<usize>count) << 2)
  const ranks = scratch + RANKED + 512
  for (let chunk: usize = 0; chunk < (<usize>count) << 2; chunk += 64) {
    const first = v128.load(distances + chunk)
    const second = v128.load(distances + chunk, 16)
    const third = v128.load(distances + chunk, 32)
    const fourth = v128.load(distances + chunk, 48)
    let firstRanks = i32x4.splat(0)
    let secondRanks = firstRanks
    let thirdRanks = firstRanks
    let fourthRanks = firstRanks
    for (let at = distances; at < end; at += 4) {
      const other = v128.load32_splat(at)
      firstRanks = i32x4.sub(firstRanks, i32x4.gt_s(first, other))
      secondRanks = i32x4.sub(secondRanks, i32x4.gt_s(second, other))
      thirdRanks = i32x4.sub(thirdRanks, i32x4.gt_s(third, other))
      fourthRanks = i32x4.sub(fourthRanks, i32x4.gt_s(fourth, other))
    }
    v128.store(ranks + chunk, firstRanks)
    v128.store(ranks + chunk, secondRanks, 16)
    v128.store(ranks + chunk, thirdRanks, 32)
    v128.store(ranks + chunk, fourthRanks, 48)
  }
  let total = 0
  for (let index = 0; index < count; index++) {
    const rank = wordAt(ranks, index)
    setWord(scratch + RANKED, rank, index)
    total += rank
  }
  return total * 2 === count * (count - 1)
}

function distanceThenId(step: Step, index: u32, scratch: usize): u64 {
  const id = bodyAt(step.sortedBodies, wordAt(scratch + CANDIDATES + step.candidateBytes, index)).id
  return ((<u64>wordAt(scratch + CANDIDATES, index)) << 32) | id
}

/** Writes the indices of the `wanted` nearest candidates to `RANKED`, the lower entity id first among equals. */
function rankByInsertion(step: Step, count: i32, wanted: i32, scratch: usize): void {
  const ranked = scratch + RANKED
  for (let index = 0; index < count; index++) {
    const key = distanceThenId(step, index, scratch)
    let place = min(index, wanted)
    for (; place > 0 && distanceThenId(step, wordAt(ranked, place - 1), scratch) > key; place--) {
      setWord(ranked, place, wordAt(ranked, place - 1))
    }
    setWord(ranked, place, index)
  }
}

/** Writes the slots of the nearest neighbours to `RANKED`, nearest first, and returns how many there are. */
function findNearest(step: Step, self: i32, body: Body, model: Model, scratch: usize): i32 {
  const wanted = model.neighbors
  const fullLimit = model.range * model.range
  let limit = lesser(likelyArea * AREA_MARGIN + HAIR, fullLimit)
  let count = findCandidates(step, self, body, limit, scratch)
  while (count < wanted && limit < fullLimit) {
    limit = lesser(limit * (count * 2 < wanted ? 4 : 2), fullLimit)
    count = findCandidates(step, self, body, limit, scratch)
  }
  if (count > MOST_TO_RANK || !rankByCounting(count, scratch)) rankByInsertion(step, count, wanted, scratch)
  likelyArea = count < wanted ? fullLimit : floatAt(scratch + CANDIDATES, wordAt(scratch + RANKED, wanted - 1))
  count = min(count, wanted)
  const slots = scratch + CANDIDATES + step.candidateBytes
  for (let rank = 0; rank < count; rank++) {
    setWord(scratch + RANKED, rank, wordAt(slots, wordAt(scratch + RANKED, rank)))
  }
  return count
}

/** Offsets taken the short way round a wrapped axis. */
function shortWayRound(offsets: v128, size: f32): v128 {
  return f32x4.sub(offsets, f32x4.mul(f32x4.nearest(f32x4.div(offsets, f32x4.splat(size))), f32x4.splat(size)))
}

/** The address of the first `Four` of the walker's neighbours. */
export function firstFour(step: Step, scratch: usize): usize {
  return scratch + CANDIDATES + 2 * step.candidateBytes
}

/** The address of the slots of the walker's neighbours, in the order of their `Four` records. */
export function neighbourSlots(step: Step, model: Model, scratch: usize): usize {
  return model.neighbors > 0 ? scratch + RANKED : scratch + CANDIDATES + step.candidateBytes
}

/** Finds a walker's neighbours, lays them out in `Four` records and returns how many there are. */
export function loadNeighbours(step: Step, self: i32, body: Body, model: Model, scratch: usize): i32 {
  let slots = neighbourSlots(step, model, scratch)
  const count =
    model.neighbors > 0
      ? findNearest(step, self, body, model, scratch)
      : findCandidates(step, self, body, model.range * model.range, scratch)
  v128.store(slots + ((<usize>count) << 2), i32x4.splat(self))
  const bodies = step.sortedBodies
  let four = changetype<Four>(firstFour(step, scratch))
  for (let left = count; left > 0; left -= 4) {
    const first = changetype<usize>(bodyAt(bodies, wordAt(slots, 0)))
    const second = changetype<usize>(bodyAt(bodies, wordAt(slots, 1)))
    const third = changetype<usize>(bodyAt(bodies, wordAt(slots, 2)))
    const fourth = changetype<usize>(bodyAt(bodies, wordAt(slots, 3)))
    // Two 4 by 4 transposes turn four records into lanes.
    let front = v128.shuffle<f32>(v128.load(first), v128.load(second), 0, 4, 1, 5)
    let back = v128.shuffle<f32>(v128.load(third), v128.load(fourth), 0, 4, 1, 5)
    let offsetX = f32x4.sub(v128.shuffle<u64>(front, back, 0, 2), f32x4.splat(body.x))
    let offsetZ = f32x4.sub(v128.shuffle<u64>(front, back, 1, 3), f32x4.splat(body.z))
    front = v128.shuffle<f32>(v128.load(first), v128.load(second), 2, 6, 3, 7)
    back = v128.shuffle<f32>(v128.load(third), v128.load(fourth), 2, 6, 3, 7)
    four.velocityX = v128.shuffle<u64>(front, back, 0, 2)
    four.velocityZ = v128.shuffle<u64>(front, back, 1, 3)
    front = v128.shuffle<f32>(v128.load(first, 16), v128.load(second, 16), 0, 4, 1, 5)
    back = v128.shuffle<f32>(v128.load(third, 16), v128.load(fourth, 16), 0, 4, 1, 5)
    four.radius = v128.shuffle<u64>(front, back, 0, 2)
    four.weight = v128.shuffle<u64>(front, back, 1, 3)

    if (step.wrapSizeX > 0) offsetX = shortWayRound(offsetX, step.wrapSizeX)
    if (step.wrapSizeZ > 0) offsetZ = shortWayRound(offsetZ, step.wrapSizeZ)
    const present = firstLanes(left)
    const tooClose = f32x4.lt(dots(offsetX, offsetZ, offsetX, offsetZ), f32x4.splat(HAIR * HAIR))
    if (v128.any_true(v128.and(tooClose, present))) return SHARES_SPOT
    four.present = present
    four.offsetX = v128.or(offsetX, v128.andnot(f32x4.splat(1), present))
    four.offsetZ = offsetZ
    four = changetype<Four>(changetype<usize>(four) + offsetof<Four>())
    slots += 16
  }
  return count
}
