import { entity, event, f32 } from '@murmura/ecs-core'

/**
 * Two solids began to touch. `a` has the lower id. The point is in the world, the normal points from `a` to `b`, and
 * `impulse` is how hard they met in that step, in newton seconds.
 */
export const ContactEnter = event('ContactEnter', {
  a: entity(),
  b: entity(),
  x: f32(),
  y: f32(),
  z: f32(),
  normalX: f32(),
  normalY: f32(),
  normalZ: f32(),
  impulse: f32(),
})

/** Two solids stopped touching. One that was despawned reads as `undefined`. */
export const ContactExit = event('ContactExit', { a: entity(), b: entity() })

/** Something entered a trigger. When two triggers meet, each gets an event. */
export const TriggerEnter = event('TriggerEnter', { trigger: entity(), other: entity() })

/** Something left a trigger. One that was despawned reads as `undefined`. */
export const TriggerExit = event('TriggerExit', { trigger: entity(), other: entity() })
