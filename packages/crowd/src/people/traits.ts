import { type Component, component, f32, f64 } from '@murmura/ecs-core'

const PRE_MOVEMENT_FIELDS = {
  /** In seconds of world time. */
  until: f64(),
}

const STAIR_SPEED_FIELDS = {
  /** In metres per second along the slope. */
  up: f32(0.5),
  down: f32(0.65),
}

/** A walker with this starts no `WalkTo` before a time, whatever gives it the order. */
export const PreMovement: Component<typeof PRE_MOVEMENT_FIELDS> = component('PreMovement', PRE_MOVEMENT_FIELDS)

/** How fast a walker takes stairs. One without it goes up at 0.4 of its `speed`, and down at 0.5. */
export const StairSpeed: Component<typeof STAIR_SPEED_FIELDS> = component('StairSpeed', STAIR_SPEED_FIELDS)
