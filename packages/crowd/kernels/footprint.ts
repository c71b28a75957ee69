import { greater, length } from './vectors'

/** What an obstacle or a goal covers, seen from above: a turned box, grown by a radius. */
@unmanaged
export class Footprint {
  x: f32
  y: f32
  z: f32
  /** The direction of its width. */
  cos: f32
  sin: f32
  halfWidth: f32
  halfDepth: f32
  radius: f32
  /** Its entity, or 0. */
  id: u32
  generation: u32 = 0
  /** 1 for an obstacle that stands, and so blocks routes. */
  stands: i32 = 0
  /** 1 for a goal that an obstacle stands on. */
  isBuried: i32 = 0
  /** 1 for an obstacle that moves, or has come to stand on this tick. */
  disturbs: i32 = 0
  velocityX: f32 = 0
  velocityZ: f32 = 0
  /** It stops walkers whose feet are within this of `y`. */
  storey: f32 = 0
}

/** Set by `distanceTo`: the direction from the footprint to the point, and whether a corner is nearest. */
export let outwardX: f32 = 0
export let outwardZ: f32 = 0
export let isAtCorner = false

export function footprintAt(footprints: usize, index: usize): Footprint {
  return changetype<Footprint>(footprints + index * offsetof<Footprint>())
}

/** The distance to a footprint's edge from a point at an offset from its centre. It is negative inside. */
export function distanceTo(shape: Footprint, x: f32, z: f32): f32 {
  const across = x * shape.cos + z * shape.sin
  const down = z * shape.cos - x * shape.sin
  const beyondX = abs<f32>(across) - shape.halfWidth
  const beyondZ = abs<f32>(down) - shape.halfDepth
  const isDiagonal = beyondX > 0 && beyondZ > 0
  const distance = isDiagonal ? length(beyondX, beyondZ) : greater(beyondX, beyondZ)
  const ownX = copysign<f32>(isDiagonal ? beyondX / (distance + 1e-20) : <f32>(beyondX >= beyondZ), across)
  const ownZ = copysign<f32>(isDiagonal ? beyondZ / (distance + 1e-20) : <f32>(beyondX < beyondZ), down)
  outwardX = ownX * shape.cos - ownZ * shape.sin
  outwardZ = ownX * shape.sin + ownZ * shape.cos
  isAtCorner = isDiagonal && shape.radius === 0
  return distance - shape.radius
}

/** How far a footprint reaches from its centre along a direction. */
export function extentOf(shape: Footprint, x: f32, z: f32): f32 {
  const across = abs<f32>(x * shape.cos + z * shape.sin)
  return across * shape.halfWidth + abs<f32>(z * shape.cos - x * shape.sin) * shape.halfDepth + shape.radius
}
