import { type Entity, Look, Scale } from '@murmura/ecs-core'
import { type Object3D, Quaternion, type Ray, Vector3 } from 'three'
import type { Instances } from './instances.ts'

const point = new Vector3()
const extent = new Vector3()
const turn = new Quaternion()

/** Gives an object the pose that an entity is drawn in, as far as the entity has one. */
export function copyPose(
  { positions, rotations }: Instances,
  entity: Entity,
  fraction: number,
  object: Object3D,
): void {
  const row = (column: Float32Array): number => column[entity]
  if (positions.members.has(entity)) {
    object.position.fromArray(positions.previous.map(row)).lerp(point.fromArray(positions.current.map(row)), fraction)
  }
  if (rotations.members.has(entity)) {
    object.quaternion.fromArray(rotations.previous.map(row)).slerp(turn.fromArray(rotations.current.map(row)), fraction)
  }
}

/** How far along a ray it enters an entity's box, or infinity. The box is at least `least` across. */
function distanceToBox(
  { rotations, kit: { world } }: Instances,
  entity: Entity,
  ray: Ray,
  centre: Vector3,
  least: number,
): number {
  extent.setScalar(world.store(Look).size[entity])
  if (world.has(entity, Scale)) extent.multiply(world.get(entity, Scale))
  const origin = ray.origin.clone().sub(centre)
  const direction = ray.direction.clone()
  if (rotations.members.has(entity)) {
    turn.fromArray(rotations.current.map((column) => column[entity])).conjugate()
    origin.applyQuaternion(turn)
    direction.applyQuaternion(turn)
  }
  let entry = 0
  let exit = Infinity
  for (const axis of ['x', 'y', 'z'] as const) {
    const half = Math.max(Math.abs(extent[axis]), least) / 2
    const ends = [(-half - origin[axis]) / direction[axis], (half - origin[axis]) / direction[axis]]
    entry = Math.max(entry, Math.min(...ends))
    exit = Math.min(exit, Math.max(...ends))
  }
  return entry <= exit ? entry : Infinity
}

/** The nearest drawn entity on a ray. `reach` is how wide the tiniest counts as, at a distance. */
export function pickAlong(instances: Instances, ray: Ray, reach: (distance: number) => number): Entity | undefined {
  const { world } = instances.kit
  const [x, y, z] = instances.positions.current
  const { size } = world.store(Look)
  let nearest: Entity | undefined
  let nearestDistance = Infinity
  for (const entity of instances.drawn.idsInPlace()) {
    point.set(x[entity], y[entity], z[entity])
    const least = reach(point.distanceTo(ray.origin))
    const across = Math.max(size[entity], least)
    if (ray.distanceSqToPoint(point) > across * across && !world.has(entity, Scale)) continue
    const distance = distanceToBox(instances, entity, ray, point, least)
    if (distance < nearestDistance) [nearest, nearestDistance] = [entity, distance]
  }
  return nearest
}
