import { bool, component, f32, f64, list, shared, u8, u16, u32 } from '@murmura/ecs-core'

/** A walker's working state, which comes with `Walker` and is not for users. */
export const Course = component('crowd.Course', {
  /** An `OrderState`. Saves know it by this name. */
  stage: u8(),
  aim: u8(),
  aimX: f32(),
  aimZ: f32(),
  /** How near to the aim counts as arriving. */
  within: f32(),
  /** The order as it was last seen, to tell when it is changed. */
  orderX: f32(),
  orderY: f32(),
  orderZ: f32(),
  orderWithin: f32(),
  orderTarget: f64(),
  route: shared('route'),
  /** Where the last tick left the walker. Anywhere else, it has been put there. */
  lastX: f32(Infinity),
  lastZ: f32(Infinity),
  /** The speed model's last direction, or the point on the wander circle. */
  headingX: f32(),
  headingZ: f32(),
  /** Where the walker last made headway, and the seconds since. */
  anchorX: f32(),
  anchorZ: f32(),
  stalled: f32(),
  /** Seconds lost to being held up, less what it has made good since. */
  heldUp: f32(),
  /** What rounding took from its last step, far from the origin. */
  remainderX: f32(),
  remainderZ: f32(),
  /** Seconds at rest, and the body and model with which it fell asleep. */
  calm: f32(),
  restRadius: f32(),
  restSpeed: f32(),
  restModel: shared('walking model'),
  /** The velocity at which it is being thrown. */
  pushX: f32(),
  pushZ: f32(),
  /** The number of the guide that leads it, or 0. */
  guide: u16(),
  /** On ground where walkers go straight if they can: whether this one cannot. */
  isBlocked: bool(),
  /** Whether it needs a path of its own, since a shared search found no way for it. */
  goesAlone: bool(),
  /** In a building, the floor or the flight that it is on. */
  level: u16(),
  /** Above 0, its path is a leg of a longer way, and is over this near to its end. */
  legReach: f32(),
  /** The next waypoint. */
  next: u32(),
  /** x, y and z of each corner of a path and of its end, the `room` of each as in `Bend`, and which comes next. */
  corners: list(f32()),
  rooms: list(f32()),
  nextCorner: u32(),
  needsPath: bool(),
  /** Whether that path stops short of the goal, and where the goal was when it was found. */
  stopsShort: bool(),
  plannedX: f32(),
  plannedY: f32(),
  plannedZ: f32(),
})
