// Packs what the GPU needs of each listed entity into a record. `stride` is the bytes from one record to the next.

import { IN_PASSES, LOOPS } from '../../animation/kernels/modes'
import { extentOf, isSet, Poses, positionOf, rotationOf, travelOf, withColor } from './rows'

/** Where each part starts in the record of a mesh, in floats. */
export enum SolidRecord {
  /** Position and colour. */
  place = 0,
  turn = 4,
  extent = 8,
  /** Of a model only: its frame, the frame that it fades from, and how much of that is left. */
  frames = 12,
}

/** The same for a sprite or a bar. */
export enum SpriteRecord {
  /** Position and colour. */
  place = 0,
  /** Where its right side points, or zeros, and a further angle. */
  turn = 4,
  /** Width, height, opacity, and twice its paint, plus 1 if it is added to the picture. */
  extent = 8,
  /** Its lower left and upper right corners on the sheet. Of a bar, the first float is how full it is. */
  frames = 12,
  /** From the entity to its middle, in its own widths and heights. */
  shift = 16,
  floats = 18,
}

/** With `mirror`, the records are for a mesh whose own X axis is reversed, which is what turns its faces round. */
export function packSolids(ids: usize, count: u32, poses: Poses, mirror: bool, out: usize, stride: usize): void {
  const flipX = mirror ? f32x4(-0, 0, 0, 0) : f32x4.splat(0)
  const flipTurn = mirror ? f32x4(0, -0, -0, 0) : f32x4.splat(0)
  const colors = poses.color
  for (let at: usize = 0; at < count << 2; at += 4, out += stride) {
    const id = load<u32>(ids + at)
    const position = v128.xor(inline.always(positionOf(poses, id)), flipX)
    v128.store(out + SolidRecord.place * 4, withColor(position, load<u32>(colors + (id << 2))))
    v128.store(out + SolidRecord.turn * 4, v128.xor(inline.always(rotationOf(poses, id)), flipTurn))
    v128.store(out + SolidRecord.extent * 4, v128.xor(inline.always(extentOf(poses, id)), flipX))
  }
}

/** A clip's run of frames. One that is all zeros is not a clip of this shape. */
@unmanaged
export class Clip {
  first: f32
  span: f32
  passesPerSecond: f32
  isKnown: u32
}

/** The clips of one shape, by the codes of their names. */
@unmanaged
export class ClipTable {
  /** A 16-bit index into `clips` for each code. */
  indices: usize
  codes: u32
  clips: usize
  /** Set to the code of a clip that is asked for and missing. */
  missing: u32 = 0
}

/** The columns of Playhead, and of Animated for those that have not had a tick. */
@unmanaged
export class Playheads {
  playing: usize
  played: usize
  step: usize
  offset: usize
  mode: usize
  fromPlaying: usize
  fromPlayed: usize
  fromStep: usize
  fromOffset: usize
  fromMode: usize
  fading: usize
  fadeStep: usize
  clip: usize
  phase: usize
  loop: usize
  members: usize = 0
  animated: usize = 0
  /** The part of the last tick that is still to be shown. */
  lag: f32 = 0
}

function clipOf(table: ClipTable, code: u32): Clip {
  const index: usize = code < table.codes ? load<u16>(table.indices + (code << 1)) : 0
  if (index === 0 && code !== 0) table.missing = code
  return changetype<Clip>(table.clips + index * offsetof<Clip>())
}

/** How far through a clip, from 0 to 1. `behind` is what to take off `played`, to be between two ticks. */
function progress(clip: Clip, mode: u32, played: f64, behind: f32, offset: f32): f32 {
  const passes = (played - behind) * <f64>select<f32>(1, clip.passesPerSecond, mode & IN_PASSES)
  const share = <f32>(mode & LOOPS ? passes + offset - floor(passes + offset) : played < 0 ? 1 + passes : passes)
  // Written so that NaN gives 0.
  return share > 0 ? min<f32>(share, 1) : 0
}

function currentClip(heads: Playheads, table: ClipTable, id: u32): Clip {
  let code = isSet(heads.members, id) ? load<u32>(heads.playing + (id << 2)) : 0
  if (code === 0 && isSet(heads.animated, id)) code = load<u32>(heads.clip + (id << 2))
  return inline.always(clipOf(table, code))
}

/** Only for an entity that has a clip. */
function currentProgress(heads: Playheads, clip: Clip, id: u32): f32 {
  const row = (<usize>id) << 2
  if (load<u32>(heads.playing + row) === 0)
    return load<u8>(heads.loop + id) !== 0 ? progress(clip, LOOPS, 0, 0, load<f32>(heads.phase + row)) : 0
  const mode = <u32>load<u8>(heads.mode + id)
  const played = load<f64>(heads.played + (row << 1))
  const behind = load<f32>(heads.step + row) * heads.lag
  const offset = load<f32>(heads.offset + row)
  return inline.always(progress(clip, mode, played, behind, offset))
}

/** Frames of a model's bone texture. Frame 0 is its pose at rest. */
export function packFrames(
  ids: usize,
  count: u32,
  heads: Playheads,
  table: ClipTable,
  out: usize,
  stride: usize,
): void {
  out += SolidRecord.frames * 4
  for (let at: usize = 0; at < count << 2; at += 4, out += stride) {
    const id = load<u32>(ids + at)
    const row = (<usize>id) << 2
    const clip = inline.always(currentClip(heads, table, id))
    v128.store(out, f32x4.splat(0))
    if (!clip.isKnown) continue
    store<f32>(out, clip.first + clip.span * inline.always(currentProgress(heads, clip, id)))
    const fading = load<f32>(heads.fading + row)
    if (fading === 0) continue
    const from = clipOf(table, load<u32>(heads.fromPlaying + row))
    const mode = <u32>load<u8>(heads.fromMode + id)
    const behind = load<f32>(heads.fromStep + row) * heads.lag
    const played = load<f64>(heads.fromPlayed + (row << 1))
    store<f32>(out, from.first + from.span * progress(from, mode, played, behind, load<f32>(heads.fromOffset + row)), 4)
    store<f32>(out, min<f32>(1, fading + load<f32>(heads.fadeStep + row) * heads.lag), 8)
  }
}

/** Where each part starts in the description of a sheet's frame, in floats. */
export enum Frame {
  corners = 0,
  /** Width and height in the unit square. */
  sides = 4,
  /** As in `SpriteRecord`. */
  shift = 6,
  /** 1 if it lies on the sheet a quarter turn clockwise. The others then describe it as it lies. */
  isTurned = 8,
  floats = 9,
}

/** One shape that is drawn as sprites. */
@unmanaged
export class Sheet {
  /** Its `Frame`s. */
  frames: usize
  count: u32
  clips: ClipTable
  /** As in `SpriteRecord.extent`. */
  paint: u32
}

/** The arguments of `packSprites`. */
@unmanaged
export class SpriteTable {
  poses: Poses
  heads: Playheads
  slots: usize
  /** A `Sheet` for each slot. */
  sheets: usize
  // The columns of Sprite.
  frame: usize
  angle: usize
  facesTravel: usize
  opacity: usize
  blend: usize
  members: usize = 0
}

/** Where a quaternion of any length turns +X, or zeros if it turns nothing. */
function rightOf(rotation: v128): v128 {
  const x = f32x4.extract_lane(rotation, 0)
  const y = f32x4.extract_lane(rotation, 1)
  const z = f32x4.extract_lane(rotation, 2)
  const w = f32x4.extract_lane(rotation, 3)
  if (x === 0 && y === 0 && z === 0) return f32x4.splat(0)
  return f32x4(w * w + x * x - y * y - z * z, 2 * (x * y + w * z), 2 * (x * z - w * y), 0)
}

export function packSprites(ids: usize, count: u32, table: SpriteTable, out: usize, stride: usize): void {
  const poses = table.poses
  const heads = table.heads
  for (let at: usize = 0; at < count << 2; at += 4, out += stride) {
    const id = load<u32>(ids + at)
    const row = (<usize>id) << 2
    const sheet = changetype<Sheet>(table.sheets + <usize>load<u8>(table.slots + id) * offsetof<Sheet>())
    const rotation = inline.always(rotationOf(poses, id))
    let turn = inline.always(rightOf(rotation))
    let frame: u32 = 0
    let opacity: f32 = 1
    let paint = sheet.paint
    if (isSet(table.members, id)) {
      if (load<u8>(table.facesTravel + id) !== 0) turn = inline.always(travelOf(poses, id))
      turn = v128.load32_lane(table.angle + row, turn, 3)
      frame = load<u32>(table.frame + row)
      if (frame >= sheet.count) frame %= sheet.count
      opacity = load<f32>(table.opacity + row)
      paint |= load<u8>(table.blend + id)
    }
    const clips = sheet.clips
    const clip = inline.always(currentClip(heads, clips, id))
    if (clip.isKnown) {
      // The nudge keeps rounding from holding a frame back when its time falls on a tick.
      frame = <u32>(clip.first + min<f32>(floor(clip.span * currentProgress(heads, clip, id) + 1e-3), clip.span - 1))
    }
    const described = sheet.frames + frame * Frame.floats * 4
    let extent = inline.always(extentOf(poses, id))
    if (load<f32>(described + Frame.isTurned * 4) !== 0) {
      extent = v128.shuffle<f32>(extent, extent, 1, 0, 2, 3)
      turn = f32x4.add(turn, f32x4(0, 0, 0, Mathf.PI / 2))
    }
    const sides = f32x4.mul(extent, v128.load(described + Frame.sides * 4))
    const position = inline.always(positionOf(poses, id))
    v128.store(out + SpriteRecord.place * 4, withColor(position, load<u32>(poses.color + row)))
    v128.store(out + SpriteRecord.turn * 4, turn)
    v128.store(out + SpriteRecord.extent * 4, f32x4.replace_lane(f32x4.replace_lane(sides, 2, opacity), 3, <f32>paint))
    v128.store(out + SpriteRecord.frames * 4, v128.load(described + Frame.corners * 4))
    store<u64>(out + SpriteRecord.shift * 4, load<u64>(described + Frame.shift * 4))
  }
}

export enum Item {
  i8,
  u8,
  i16,
  u16,
  i32,
  u32,
  f32,
  f64,
}

/** One number that entities may have. */
@unmanaged
export class FieldTable {
  column: usize
  /** Bytes from one entity's to the next. */
  pitch: u32
  item: u32
  /** For those that lack the component. */
  fallback: f32
  members: usize = 0
}

function fieldOf(field: FieldTable, id: u32): f32 {
  if (field.column === 0 || !isSet(field.members, id)) return field.fallback
  const at = field.column + id * field.pitch
  const item = <i32>field.item
  if (item === Item.f32) return load<f32>(at)
  if (item === Item.f64) return <f32>load<f64>(at)
  if (item === Item.u8) return <f32>load<u8>(at)
  if (item === Item.i8) return <f32>load<i8>(at)
  if (item === Item.u16) return <f32>load<u16>(at)
  if (item === Item.i16) return <f32>load<i16>(at)
  return item === Item.i32 ? <f32>load<i32>(at) : <f32>load<u32>(at)
}

export function packField(ids: usize, count: u32, field: FieldTable, out: usize, stride: usize): void {
  for (let at: usize = 0; at < count << 2; at += 4, out += stride) {
    const id = load<u32>(ids + at)
    store<f32>(out, inline.always(fieldOf(field, id)))
  }
}

/** The arguments of `packBars`. */
@unmanaged
export class BarTable {
  poses: Poses
  value: FieldTable
  max: FieldTable
  slots: usize
  /** For each slot, how far its shape reaches above an entity of size 1: a mesh up the Y axis, then a sprite up the screen. */
  tops: usize
  width: f32
  height: f32
  above: f32
  color: u32
  hideFull: u32
}

/** Returns how many records it wrote. */
export function packBars(ids: usize, count: u32, table: BarTable, out: usize): u32 {
  const poses = table.poses
  const value = table.value
  const most = table.max
  const extent = f32x4(table.width, table.height, 1, 0)
  let written: u32 = 0
  for (let at: usize = 0; at < count << 2; at += 4) {
    const id = load<u32>(ids + at)
    const share = inline.always(fieldOf(value, id)) / inline.always(fieldOf(most, id))
    if (share >= 1 && table.hideFull) continue
    const slot = <usize>load<u8>(table.slots + id)
    const tops = table.tops + (slot << 3)
    const size: f32 = slot === 0 ? 0 : abs(f32x4.extract_lane(inline.always(extentOf(poses, id)), 1))
    // What stands for an entity without a shape could hide a bar that was no nearer than its feet.
    const above: f32 = slot === 0 ? 0 : table.above
    const lift = f32x4(0, load<f32>(tops) * size + table.above - above, 0, 0)
    const position = f32x4.add(inline.always(positionOf(poses, id)), lift)
    v128.store(out + SpriteRecord.place * 4, withColor(position, table.color))
    v128.store(out + SpriteRecord.turn * 4, f32x4.splat(0))
    v128.store(out + SpriteRecord.extent * 4, extent)
    v128.store(out + SpriteRecord.frames * 4, f32x4.pmax(f32x4.splat(0), f32x4.splat(share)))
    store<f32>(out + SpriteRecord.shift * 4, 0)
    store<f32>(out + SpriteRecord.shift * 4, (load<f32>(tops, 4) * size + above) / table.height, 4)
    out += SpriteRecord.floats * 4
    written++
  }
  return written
}
