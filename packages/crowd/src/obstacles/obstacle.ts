import { bool, type Component, component, f32, Position, resource } from '@murmura/ecs-core'

const OBSTACLE_FIELDS = {
  /** The size of a box along its own X and Z. A `Rotation` turns it. */
  width: f32(),
  depth: f32(),
  /** The radius of a round one. With a box, it grows the box and rounds its corners. */
  radius: f32(),
  /** How far it rises above the ground. This counts only for `Crowd.canSee`. */
  height: f32(Infinity),
}

/** An obstacle's working state, which comes with `Obstacle` and is not for users. */
export const Footing = component('crowd.Footing', {
  isPlaced: bool(),
  /** The footprint with which it last stood or moved. Routes go by this one, so a tremor changes nothing. */
  x: f32(),
  y: f32(),
  z: f32(),
  cos: f32(),
  sin: f32(),
  width: f32(),
  depth: f32(),
  radius: f32(),
  /** Where it was on the last tick. */
  lastX: f32(),
  lastZ: f32(),
  /** The seconds for which it must keep still before it stands. */
  settling: f32(),
})

/** Something that walkers go round. While it stands it blocks routes; while it moves they step out of its way. */
export const Obstacle: Component<typeof OBSTACLE_FIELDS> = component('Obstacle', OBSTACLE_FIELDS, {
  requires: [Position, Footing],
  plugin: 'crowd',
})

/** How many obstacles stood on the last tick. */
export const Standing = resource('CrowdObstacles', { count: 0 })
