// The exact test of one bullet against the targets near it. It works on their relative motion, in 64 bits.
import { Contact, HitTable, Target } from './hit-table'
import { enterCircle, enterRoundedBox, INSIDE, MISS } from './sweep'
import { bucketAt, bucketCount, bucketsToSearch, largeTargets } from './target-grid'

/** Covers the rounding of a comparison of squares in 32 bits. */
export const ROUNDING: f32 = 1.001

function field(target: usize, offset: usize): f64 {
  return load<f32>(target + offset)
}

function enter(target: usize, x: f64, y: f64, stepX: f64, stepY: f64, radius: f64): f64 {
  if (load<u64>(target, offsetof<Target>('halfWidth')) === 0)
    return inline.always(enterCircle(x, y, stepX, stepY, radius))
  const cos = field(target, offsetof<Target>('cos'))
  const sin = field(target, offsetof<Target>('sin'))
  return enterRoundedBox(
    x * cos + y * sin,
    y * cos - x * sin,
    stepX * cos + stepY * sin,
    stepY * cos - stepX * sin,
    field(target, offsetof<Target>('halfWidth')),
    field(target, offsetof<Target>('halfHeight')),
    radius,
  )
}

/** `enter` for a target with a floor and a ceiling, which the bullet may pass by `margin`. */
function enterUpright(
  table: HitTable,
  bullet: usize,
  target: usize,
  x: f64,
  y: f64,
  stepX: f64,
  stepY: f64,
  radius: f64,
  margin: f64,
): f64 {
  const to = field(table.depth, bullet * 4)
  const isBallistic = (load<u8>(table.isBallistic + bullet / 8) & (1 << (<u8>(bullet & 7)))) !== 0
  const stored = field(table.fromHeight, bullet * 4)
  const from = isBallistic && !F64.isNaN(stored) ? stored : to
  const toFloor = field(target, offsetof<Target>('floor')) - margin - from
  const toCeiling = field(target, offsetof<Target>('ceiling')) + margin - from
  const rise = to - from
  const startsLevel = toFloor <= 0 && toCeiling >= 0
  if (rise === 0) return startsLevel ? enter(target, x, y, stepX, stepY, radius) : MISS
  // The part of the tick in which it is level with the target.
  const start = max(0, min(toFloor / rise, toCeiling / rise))
  const span = min(1, max(toFloor / rise, toCeiling / rise)) - start
  if (!(span >= 0)) return MISS
  const share = enter(target, x + stepX * start, y + stepY * start, stepX * span, stepY * span, radius)
  if (share === MISS || (share === INSIDE && startsLevel)) return share
  return start + max(0, share) * span
}

function isFriendly(table: HitTable, bullet: usize, target: usize): bool {
  const team = load<u32>(table.team + bullet * 4)
  if (team !== 0 && team === load<u32>(target, offsetof<Target>('team'))) return true
  return load<f64>(table.owner + bullet * 8) === load<f64>(target, offsetof<Target>('ref'))
}

/** Adds a contact, unless another bucket has given it already. Returns the list's new length. */
function append(list: usize, count: i32, fraction: f64, target: Target, index: u32, isHit: bool): i32 {
  if (target.isListed !== 0) return count
  target.isListed = 1
  const contact = changetype<Contact>(list + count * offsetof<Contact>())
  contact.fraction = fraction
  contact.target = index
  contact.isHit = isHit ? 1 : 0
  return count + 1
}

/** Puts a list in order of time and then of target, by Shell's sort, and lets its targets be listed again. */
export function closeList(table: HitTable, list: usize, count: usize): void {
  const end = list + count * offsetof<Contact>()
  for (let gap = count; gap > 1; ) {
    gap = (gap / 3) | 1
    const stride = gap * offsetof<Contact>()
    for (let next = list + stride; next < end; next += offsetof<Contact>()) {
      const held = v128.load(next)
      const fraction = changetype<Contact>(next).fraction
      const target = changetype<Contact>(next).target
      let at = next
      for (; at >= list + stride; at -= stride) {
        const before = changetype<Contact>(at - stride)
        if (before.fraction < fraction || (before.fraction === fraction && before.target < target)) break
        v128.store(at, v128.load(at - stride))
      }
      v128.store(at, held)
    }
  }
  for (let at = list; at < end; at += offsetof<Contact>()) {
    changetype<Target>(table.targets + changetype<Contact>(at).target * offsetof<Target>()).isListed = 0
  }
}

/** Adds the contact of a bullet with one target, if any, as `findContacts` does. */
export function meet(table: HitTable, bullet: usize, path: v128, target: usize, list: usize, count: i32): i32 {
  const x = <f64>f32x4.extract_lane(path, 0) - field(target, offsetof<Target>('fromX'))
  const y = <f64>f32x4.extract_lane(path, 1) - field(target, offsetof<Target>('fromY'))
  const stepX = <f64>f32x4.extract_lane(path, 2) - field(target, offsetof<Target>('x')) - x
  const stepY = <f64>f32x4.extract_lane(path, 3) - field(target, offsetof<Target>('y')) - y
  const radius = field(target, offsetof<Target>('radius')) + abs(load<f32>(table.radius + bullet * 4))
  const graze = field(target, offsetof<Target>('graze'))
  let near = inline.always(enter(target, x, y, stepX, stepY, radius + graze))
  if (near === MISS) return count
  let hit = graze > 0 ? inline.always(enter(target, x, y, stepX, stepY, radius)) : near
  if (load<f32>(target, offsetof<Target>('floor')) !== -Infinity) {
    const margin = <f64>abs(load<f32>(table.radius + bullet * 4))
    near = enterUpright(table, bullet, target, x, y, stepX, stepY, radius + graze, margin + graze)
    if (near === MISS) return count
    hit = graze > 0 ? enterUpright(table, bullet, target, x, y, stepX, stepY, radius, margin) : near
  }
  if (hit === MISS && near === INSIDE) return count
  // A bullet that has hit before is still passing through what it is inside of.
  if (hit === INSIDE && load<u16>(table.hits + bullet * 2) > 0) return count
  if (isFriendly(table, bullet, target)) return count
  if (list === 0) return 1
  const index = <u32>((target - table.targets) / offsetof<Target>())
  return append(list, count, hit === MISS ? near : max(0, hit), changetype<Target>(target), index, hit !== MISS)
}

/**
 * Rules out, without a branch, most of the pairs that `meet` would: a bullet that stays away from the target, or one
 * that is already in the graze zone and stays away from the shape. `box` is round the bullet's sweep.
 */
function mayMeet(target: usize, path: v128, box: v128, bulletRadius: f32): bool {
  const theirs = v128.load(target, offsetof<Target>('left'))
  const overlaps = i32x4.all_true(f32x4.le(v128.shuffle<f64>(theirs, box, 0, 2), v128.shuffle<f64>(box, theirs, 1, 3)))
  const apart = f32x4.sub(path, v128.load(target, offsetof<Target>('fromX')))
  const squares = f32x4.mul(apart, apart)
  const distances = f32x4.add(squares, v128.shuffle<f32>(squares, squares, 1, 0, 3, 2))
  const steps = f32x4.abs(f32x4.sub(apart, v128.shuffle<f64>(apart, apart, 1, 0)))
  const radius = load<f32>(target, offsetof<Target>('radius')) + bulletRadius
  const graze = load<f32>(target, offsetof<Target>('graze'))
  // The zone of an upright target can still be entered from above.
  const isFlat = load<f32>(target, offsetof<Target>('floor')) === -Infinity
  const startsInZone =
    <i32>isFlat & <i32>(f32x4.extract_lane(distances, 0) * ROUNDING < (radius + graze) * (radius + graze))
  const corner = load<f32>(target, offsetof<Target>('halfWidth')) + load<f32>(target, offsetof<Target>('halfHeight'))
  const zone = reinterpret<f32>(reinterpret<i32>(graze) & (startsInZone - 1))
  const reach = radius + corner + zone + f32x4.extract_lane(steps, 0) + f32x4.extract_lane(steps, 1)
  return (<i32>overlaps & <i32>(f32x4.extract_lane(distances, 2) <= reach * reach * ROUNDING)) !== 0
}

function meetList(table: HitTable, bullet: usize, path: v128, box: v128, links: usize, list: usize, count: i32): i32 {
  const radius = abs(load<f32>(table.radius + bullet * 4))
  for (let link = load<u32>(links); link !== 0; link = load<u32>(link, 4)) {
    const target = load<u32>(link)
    if (inline.always(mayMeet(target, path, box, radius))) count = meet(table, bullet, path, target, list, count)
  }
  return count
}

/**
 * Lists the hits and grazes of a bullet whose `path` is its old x and y, then its new, and returns how many there are.
 * With a `list` of 0 it only says whether there are any.
 */
export function findContacts(table: HitTable, bullet: usize, path: v128, list: usize): i32 {
  const radius = f32x4.abs(v128.load32_splat(table.radius + bullet * 4))
  const swapped = v128.shuffle<f64>(path, path, 1, 0)
  const lowest = f32x4.sub(f32x4.pmin(path, swapped), radius)
  const highest = f32x4.add(f32x4.pmax(path, swapped), radius)
  const box = v128.shuffle<f64>(lowest, highest, 0, 2)
  const buckets = inline.always(bucketsToSearch(table, box))
  const targets = table.targetCount
  let count = 0
  if (inline.always(bucketCount(buckets)) > <i64>targets) {
    for (let index: usize = 0; index < targets; index++) {
      const target = table.targets + index * offsetof<Target>()
      if (mayMeet(target, path, box, f32x4.extract_lane(radius, 0)))
        count = meet(table, bullet, path, target, list, count)
    }
    return count
  }
  for (let row = i32x4.extract_lane(buckets, 1); row <= i32x4.extract_lane(buckets, 3); row++) {
    for (let column = i32x4.extract_lane(buckets, 0); column <= i32x4.extract_lane(buckets, 2); column++) {
      count = inline.always(
        meetList(table, bullet, path, box, inline.always(bucketAt(table, column, row)), list, count),
      )
    }
  }
  return inline.always(meetList(table, bullet, path, box, largeTargets(table), list, count))
}
