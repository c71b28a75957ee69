import { math } from '@murmura/ecs-core'
import type { Bounds, Point } from './polygon.ts'
import { distanceToSegment, lengthOf } from './segment.ts'

/** What an entity covers, seen from above: a turned box, grown by a radius. `y` is the floor under it. */
export interface Footprint {
  readonly id: number
  readonly x: number
  readonly y: number
  readonly z: number
  /** The direction of its width. */
  readonly cos: number
  readonly sin: number
  readonly halfWidth: number
  readonly halfDepth: number
  readonly radius: number
}

/** The corners of an outline for each quarter turn. It then lies at most 2% of the radius outside. */
const STEPS = 4
const HALF_STEP = 45 / STEPS

export function sameFootprint(left: Footprint, right: Footprint): boolean {
  const samePose = left.x === right.x && left.y === right.y && left.z === right.z && left.cos === right.cos
  const sameSize = left.halfWidth === right.halfWidth && left.halfDepth === right.halfDepth
  return samePose && sameSize && left.sin === right.sin && left.radius === right.radius
}

export function boundsOfFootprint({ x, z, cos, sin, halfWidth, halfDepth, radius }: Footprint, margin: number): Bounds {
  const halfX = Math.abs(cos) * halfWidth + Math.abs(sin) * halfDepth + radius + margin
  const halfZ = Math.abs(sin) * halfWidth + Math.abs(cos) * halfDepth + radius + margin
  return { minX: x - halfX, minZ: z - halfZ, maxX: x + halfX, maxZ: z + halfZ }
}

const acrossOf = (shape: Footprint, x: number, z: number): number =>
  (x - shape.x) * shape.cos + (z - shape.z) * shape.sin
const downOf = (shape: Footprint, x: number, z: number): number => (z - shape.z) * shape.cos - (x - shape.x) * shape.sin

function pointAt({ x, z, cos, sin }: Footprint, across: number, down: number): Point {
  return [x + across * cos - down * sin, z + across * sin + down * cos]
}

/** The distance from a point to a footprint's edge. It is negative inside. */
export function distanceToFootprint(shape: Footprint, x: number, z: number): number {
  const beyondX = Math.abs(acrossOf(shape, x, z)) - shape.halfWidth
  const beyondZ = Math.abs(downOf(shape, x, z)) - shape.halfDepth
  return (beyondX > 0 && beyondZ > 0 ? lengthOf(beyondX, beyondZ) : Math.max(beyondX, beyondZ)) - shape.radius
}

/** The place nearest to a point that is `gap` outside a footprint's edge. */
export function besideFootprint(shape: Footprint, x: number, z: number, gap: number): Point {
  const across = acrossOf(shape, x, z)
  const down = downOf(shape, x, z)
  const beyondX = Math.abs(across) - shape.halfWidth
  const beyondZ = Math.abs(down) - shape.halfDepth
  const isDiagonal = beyondX > 0 && beyondZ > 0
  const distance = isDiagonal ? lengthOf(beyondX, beyondZ) : Math.max(beyondX, beyondZ)
  const outX = isDiagonal ? beyondX / distance : Number(beyondX >= beyondZ)
  const outZ = isDiagonal ? beyondZ / distance : Number(beyondX < beyondZ)
  const move = shape.radius + gap - distance
  return pointAt(shape, across + (across < 0 ? -outX : outX) * move, down + (down < 0 ? -outZ : outZ) * move)
}

/** The distance from a footprint to the segment from A to B. It is not positive if they meet. */
export function gapToSegment(shape: Footprint, ax: number, az: number, bx: number, bz: number): number {
  const { halfWidth, halfDepth } = shape
  const [fromX, fromZ, toX, toZ] = [
    acrossOf(shape, ax, az),
    downOf(shape, ax, az),
    acrossOf(shape, bx, bz),
    downOf(shape, bx, bz),
  ]
  const overlapsX = Math.min(fromX, toX) <= halfWidth && Math.max(fromX, toX) >= -halfWidth
  const overlapsZ = Math.min(fromZ, toZ) <= halfDepth && Math.max(fromZ, toZ) >= -halfDepth
  const extent = Math.abs(toZ - fromZ) * halfWidth + Math.abs(toX - fromX) * halfDepth
  if (overlapsX && overlapsZ && Math.abs(fromX * toZ - fromZ * toX) <= extent) return -shape.radius
  let least = Infinity
  for (let corner = 0; corner < 4; corner++) {
    const x = corner & 1 ? halfWidth : -halfWidth
    least = Math.min(least, distanceToSegment(fromX, fromZ, toX, toZ, x, corner & 2 ? halfDepth : -halfDepth))
  }
  return Math.min(least - shape.radius, distanceToFootprint(shape, ax, az), distanceToFootprint(shape, bx, bz))
}

/** The corners of a polygon round a footprint. */
export function outlineOf(shape: Footprint): Point[] {
  const reach = shape.radius / math.cosDegrees(HALF_STEP)
  const steps = shape.radius === 0 ? 1 : STEPS
  return Array.from({ length: 4 * steps }, (_, index) => {
    const angle = ((index + 0.5) * 90) / steps
    const [x, z] = [math.cosDegrees(angle), math.sinDegrees(angle)]
    return pointAt(shape, Math.sign(x) * shape.halfWidth + x * reach, Math.sign(z) * shape.halfDepth + z * reach)
  })
}
