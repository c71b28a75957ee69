// Which entities to draw, at which level of detail, and in what order.

import { dot, extentOf, isSet, Poses, positionOf } from './rows'

export { Poses }

/** Levels of detail that a shape can have besides its first. */
export const MAX_FURTHER_LEVELS: u32 = 4

/** Where each part of a camera's view starts, in floats. */
export enum Sight {
  /** Two groups of four planes, each as four rows: x, y, z and the constant. Inside is positive. */
  planes = 0,
  eye = 32,
  forward = 36,
  floats = 40,
}

/** The arguments of `cull`. */
@unmanaged
export class CullTable {
  poses: Poses
  sight: usize
  /** The squares of the distances at which further levels begin. */
  levels: usize
  keys: usize
  /** How many entities have each key. */
  counts: usize
  /** An entity is within `reach` times its largest extent, plus `margin`, of its position. */
  reach: f32 = 0
  margin: f32 = 0
  maxDistanceSquared: f32 = 0
}

function distances(planes: usize, x: v128, y: v128, z: v128): v128 {
  const across = f32x4.add(f32x4.mul(x, v128.load(planes)), f32x4.mul(y, v128.load(planes, 16)))
  return f32x4.add(across, f32x4.add(f32x4.mul(z, v128.load(planes, 32)), v128.load(planes, 48)))
}

/**
 * Copies the ids that are in view to `out`, and returns how many. Each gets a key: twice its level, plus 1 if it is
 * mirrored.
 */
export function cull(ids: usize, count: u32, table: CullTable, out: usize): u32 {
  const poses = table.poses
  const sight = table.sight
  const keys = table.keys
  const counts = table.counts
  const levels = v128.load(table.levels)
  const eye = v128.load(sight + Sight.eye * 4)
  const reach = f32x4.splat(table.reach)
  const margin = f32x4.splat(table.margin)
  const maxDistanceSquared = table.maxDistanceSquared
  let kept: u32 = 0
  for (let index: usize = 0; index < count; index++) {
    const id = load<u32>(ids + (index << 2))
    const position = inline.always(positionOf(poses, id))
    const extent = inline.always(extentOf(poses, id))
    const sides = f32x4.abs(extent)
    const two = f32x4.pmax(sides, v128.shuffle<f32>(sides, sides, 1, 0, 3, 2))
    const radius = f32x4.add(f32x4.mul(f32x4.pmax(two, v128.shuffle<f32>(two, two, 2, 3, 0, 1)), reach), margin)
    const x = v128.shuffle<f32>(position, position, 0, 0, 0, 0)
    const y = v128.shuffle<f32>(position, position, 1, 1, 1, 1)
    const z = v128.shuffle<f32>(position, position, 2, 2, 2, 2)
    const least = f32x4.pmin(inline.always(distances(sight, x, y, z)), inline.always(distances(sight + 64, x, y, z)))
    if (!i32x4.all_true(f32x4.ge(least, f32x4.neg(radius)))) continue
    const away = f32x4.sub(position, eye)
    const squared = inline.always(dot(away, away))
    if (f32x4.extract_lane(squared, 0) > maxDistanceSquared) continue
    const key = (popcnt(i32x4.bitmask(f32x4.ge(squared, levels))) << 1) | (popcnt(i32x4.bitmask(extent) & 7) & 1)
    store<u32>(out + (kept << 2), id)
    store<u32>(keys + (kept << 2), key)
    store<u32>(counts + (key << 2), load<u32>(counts + (key << 2)) + 1)
    kept++
  }
  return kept
}

/** Writes keys that put the farthest first. */
export function keysByDepth(ids: usize, count: u32, poses: Poses, sight: usize, keys: usize): void {
  const eye = v128.load(sight + Sight.eye * 4)
  const forward = v128.load(sight + Sight.forward * 4)
  for (let at: usize = 0; at < count << 2; at += 4) {
    const id = load<u32>(ids + at)
    const toEye = f32x4.sub(eye, inline.always(positionOf(poses, id)))
    const bits = reinterpret<i32>(f32x4.extract_lane(inline.always(dot(toEye, forward)), 0) + 0)
    // The bits of a float, changed so that they sort as whole numbers do.
    store<u32>(keys + at, bits ^ ((bits >> 31) | i32.MIN_VALUE))
  }
}

/** Writes keys that put the lowest layer first. */
export function keysByLayer(ids: usize, count: u32, members: usize, layers: usize, keys: usize): void {
  for (let at: usize = 0; at < count << 2; at += 4) {
    const id = load<u32>(ids + at)
    store<u32>(keys + at, 0x8080 + (isSet(members, id) ? <i32>load<i16>(layers + (id << 1)) : 0))
  }
}

/** The arguments of `sort`. The spare lists are as long as the others. */
@unmanaged
export class SortTable {
  keys: usize
  spareKeys: usize
  spareIds: usize
  /** 256 words. */
  starts: usize
}

/** A stable radix sort of ids by their keys, which are used up. A byte that all keys share costs nothing. */
export function sort(ids: usize, count: u32, table: SortTable): void {
  const starts = table.starts
  const bytes = (<usize>count) << 2
  let fromIds = ids
  let fromKeys = table.keys
  let toIds = table.spareIds
  let toKeys = table.spareKeys
  let differing: u32 = 0
  for (let at: usize = 0, first = load<u32>(fromKeys); at < bytes; at += 4)
    differing |= load<u32>(fromKeys + at) ^ first
  for (let shift: u32 = 0; shift < 32; shift += 8) {
    if (((differing >> shift) & 255) === 0) continue
    for (let at: usize = 0; at < 1024; at += 16) v128.store(starts + at, i32x4.splat(0))
    for (let at: usize = 0; at < bytes; at += 4) {
      const start = starts + (((load<u32>(fromKeys + at) >> shift) & 255) << 2)
      store<u32>(start, load<u32>(start) + 4)
    }
    for (let at: usize = 0, sum: u32 = 0; at < 1024; at += 4) {
      const length = load<u32>(starts + at)
      store<u32>(starts + at, sum)
      sum += length
    }
    for (let at: usize = 0; at < bytes; at += 4) {
      const key = load<u32>(fromKeys + at)
      const start = starts + (((key >> shift) & 255) << 2)
      const to = load<u32>(start)
      store<u32>(start, to + 4)
      store<u32>(toKeys + to, key)
      store<u32>(toIds + to, load<u32>(fromIds + at))
    }
    const sortedIds = toIds
    const sortedKeys = toKeys
    toIds = fromIds
    toKeys = fromKeys
    fromIds = sortedIds
    fromKeys = sortedKeys
  }
  if (fromIds !== ids) memory.copy(ids, fromIds, bytes)
}
