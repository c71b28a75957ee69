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

/** An entity on a ray, and how far along. */
export interface Hit {
  readonly entity: Entity
  readonly distance: number
}

/**
 * The drawn entities on a ray, nearest first. `boxes` has each slot's bounds, and `tiniest` is how wide the tiniest
 * entity counts as, at a distance.
 */
export function pickAlong(
  instances: Instances,
  { boxes, isFlat }: { readonly boxes: readonly Box3[]; readonly isFlat: readonly boolean[] },
  ray: Ray,
  tiniest: (distance: number) => number,
): Hit[] {
  const { world } = instances.kit
  const [x, y, z] = instances.positions.current
  const { size } = world.store(Look)
  const reaches = boxes.map(({ min, max }) => min.length() + max.length())
  const hits: (Hit & { readonly offCentre: number })[] = []
  for (const entity of instances.drawn.idsInPlace()) {
    const slot = instances.slots[entity]
    point.set(x[entity], y[entity], z[entity])
    const least = tiniest(point.distanceTo(ray.origin))
    const reach = Math.abs(size[entity]) * reaches[slot] + least
    const offCentre = ray.distanceSqToPoint(point)
    if (offCentre > reach * reach && !world.has(entity, Scale)) continue
    const entry = distanceToBox(instances, entity, ray, boxes[slot], least)
    if (entry === Infinity) continue
    // A halo would otherwise stand in front of the body that it is drawn round.
    const distance = isFlat[slot] ? point.sub(ray.origin).dot(ray.direction) : entry
    if (distance >= 0) hits.push({ entity, distance, offCentre })
  }
  return hits.sort((a, b) => a.distance - b.distance || a.offCentre - b.offCentre)
}
