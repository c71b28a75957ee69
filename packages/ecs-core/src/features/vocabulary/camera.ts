import { vec3 } from 'gl-matrix'
import { component } from '../../api/component.ts'
import type { Entity } from '../../api/definition.ts'
import { f32, i32, oneOf } from '../../api/fields.ts'
import type { World } from '../../api/world.ts'
import { tan } from '../../base/math/index.ts'
import { Position, Rotation } from '../transform/components.ts'
import type { Ray } from './space.ts'

/**
 * Makes an entity a camera, which looks along its -Z. The one with the highest `priority` is active.
 * `fieldOfView` is the vertical angle in radians; `height` is the metres that an orthographic view spans.
 */
export const Camera = component(
  'Camera',
  {
    projection: oneOf(['perspective', 'orthographic']),
    fieldOfView: f32(0.9),
    height: f32(20),
    near: f32(0.1),
    far: f32(2000),
    priority: i32(),
  },
  { requires: [Position, Rotation] },
)

/** The camera with the highest priority, and among equals the lowest id. */
export function activeCamera(world: World): Entity | undefined {
  const { priority } = world.store(Camera)
  let best: Entity | undefined
  for (const id of world.query(Camera).ids()) if (best === undefined || priority[id] > priority[best]) best = id
  return best
}

/** The ray from a camera through a point of the view, from (0, 0) at the top left to (1, 1) at the bottom right. */
export function screenRay(world: World, camera: Entity, x: number, y: number): Ray {
  const { projection, fieldOfView, height, far } = world.get(camera, Camera)
  const position = world.get(camera, Position)
  const turn = world.get(camera, Rotation)
  const { viewport } = world.input
  const isFlat = projection === 'orthographic'
  const halfHeight = isFlat ? height / 2 : tan(fieldOfView / 2)
  const right = ((2 * x - 1) * halfHeight * viewport.width) / viewport.height
  const up = (1 - 2 * y) * halfHeight
  const rotation = [turn.x, turn.y, turn.z, turn.w]
  const offset = vec3.transformQuat([0, 0, 0], isFlat ? [right, up, 0] : [0, 0, 0], rotation)
  const forward = vec3.transformQuat(
    [0, 0, 0],
    vec3.normalize([0, 0, 0], isFlat ? [0, 0, -1] : [right, up, -1]),
    rotation,
  )
  return {
    origin: { x: position.x + offset[0], y: position.y + offset[1], z: position.z + offset[2] },
    direction: { x: forward[0], y: forward[1], z: forward[2] },
    distance: far,
  }
}
