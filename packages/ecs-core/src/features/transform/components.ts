import { component } from '../../api/component.ts'
import { f32 } from '../../api/fields.ts'

/** Where an entity is in the world, in metres. A child's follows from its parent's and its `LocalPosition`. */
export const Position = component('Position', { x: f32(), y: f32(), z: f32() })

/** How an entity is turned in the world, as a unit quaternion. Unturned, it faces -Z with +Y up. */
export const Rotation = component('Rotation', { x: f32(), y: f32(), z: f32(), w: f32(1) })

/** How an entity is stretched along its own axes. */
export const Scale = component('Scale', { x: f32(1), y: f32(1), z: f32(1) })

/** Metres per second, in world axes. */
export const Velocity = component('Velocity', Position.fields)

/** A child's rotation relative to its parent. */
export const LocalRotation = component('LocalRotation', Rotation.fields)

/** A child's scale relative to its parent. */
export const LocalScale = component('LocalScale', Scale.fields)

/** A child's place relative to its parent. Write this, not `Position`, to move a child. */
export const LocalPosition = component('LocalPosition', Position.fields, {
  requires: [Position, Rotation, Scale, LocalRotation, LocalScale],
  drives: true,
})
