import { type Entity, Look, Scale } from '@murmura/ecs-core'
import { type Box3, type Object3D, Quaternion, type Ray, Vector3 } from 'three'
import type { Instances } from './instances.ts'

const point = new Vector3()
const extent = new Vector3()
const turn = new Quaternion()

/** Gives an object the pose that an entity is drawn in, as far as the entity has one. */
export function copyPose({ positions, rotations, fraction }: Instances, entity: Entity, object: Object3D): void {
  const row = (column: Float32Array): number => column[entity]
  if (positions.members.has(entity)) {
    point.fromArray(positions.current.map(row))
    object.position.fromArray(positions.previousOf(entity).map(row)).lerp(point, fraction)
  }
  if (rotations.members.has(entity)) {
    turn.fromArray(rotations.current.map(row))
    object.quaternion.fromArray(rotations.previousOf(entity).map(row)).slerp(turn, fraction)
  }
}

/** How far along a ray it enters an entity's box, or infinity. The box is at least `least` across. */
function distanceToBox(
  { rotations, kit: { world } }: Instances,
  entity: Entity,
  ray: Ray,
  { min, max }: Box3,
  least: number,
): number {
  extent.setScalar(world.store(Look).size[entity])
  if (world.has(entity, Scale)) extent.multiply(world.get(entity, Scale))
  const origin = ray.origin.clone().sub(point)
  const direction = ray.direction.clone()
  if (rotations.members.has(entity)) {
    turn.fromArray(rotations.current.map((column) => column[entity])).conjugate()
    origin.applyQuaternion(turn)
    direction.applyQuaternion(turn)
  }
  let entry = 0
  let exit = Infinity
  for (const axis of ['x', 'y', 'z'] as const) {
    const half = Math.max(Math.abs(extent[axis]) * (max[axis] - min[axis]), least) / 2
    const toMiddle = (extent[axis] * (min[axis] + max[axis])) / 2 - origin[axis]
    const ends = [(toMiddle - half) / direction[axis], (toMiddle + half) / direction[axis]]
    entry = Math.max(entry, Math.min(...ends))
    exit = Math.min(exit, Math.max(...ends))
  }
  return entry <= exit ? entry : Infinity
}

/**
 * The nearest drawn entity on a ray. `boxes` has each slot's bounds, and `tiniest` is how wide the tiniest entity
 * counts as, at a distance.
 */
export function pickAlong(
  instances: Instances,
  boxes: readonly Box3[],
  ray: Ray,
  tiniest: (distance: number) => number,
): { readonly entity: Entity; readonly distance: number } | undefined {
  const { world } = instances.kit
  const [x, y, z] = instances.positions.current
  const { size } = world.store(Look)
  const reaches = boxes.map(({ min, max }) => min.length() + max.length())
  let nearest: { entity: Entity; distance: number } | undefined
  for (const entity of instances.drawn.idsInPlace()) {
    const slot = instances.slots[entity]
    point.set(x[entity], y[entity], z[entity])
    const least = tiniest(point.distanceTo(ray.origin))
    const reach = Math.abs(size[entity]) * reaches[slot] + least
    if (ray.distanceSqToPoint(point) > reach * reach && !world.has(entity, Scale)) continue
    const distance = distanceToBox(instances, entity, ray, boxes[slot], least)
    if (distance < (nearest?.distance ?? Infinity)) nearest = { entity, distance }
  }
  return nearest
}
