import {
  bool,
  component,
  entity,
  f32,
  flag,
  list,
  oneOf,
  Position,
  Rotation,
  string,
  tag,
  u16,
  Velocity,
} from '@murmura/ecs-core'

/**
 * Makes an entity a bullet, whatever moves it: each tick's movement is swept against hurtboxes, and it is culled.
 *
 * - It passes through its `owner`, and through hurtboxes of its own `team` if it has one.
 * - It is spent once `hits` exceeds `pierce`.
 * - `lifetime` is the seconds it has left.
 * - `fromX` and `fromY` are where its next sweep starts, in the plane of the plugin.
 */
export const Bullet = component(
  'Bullet',
  {
    radius: f32(0.1),
    damage: f32(1),
    team: string(),
    owner: entity(),
    pierce: u16(),
    hits: u16(),
    lifetime: f32(10),
    fromX: f32(NaN),
    fromY: f32(NaN),
  },
  { plugin: 'bullets', requires: [Position] },
)

/** On a bullet that has had its last hit. It lies where it struck, and is despawned just before the next `move` phase. */
export const Spent = flag('Spent')

/** On a bullet whose `fromX` and `fromY` have been set. */
export const Launched = flag('Launched')

/**
 * What bullets can hit: a shape round the entity's position, turned by its `Rotation`.
 *
 * - A `circle` has a `radius`, and a `box` a `width` and a `height`.
 * - A `capsule` has a `radius`, and a `height` from end to end along the plane's second axis.
 * - A bullet that comes within `graze` of the shape is reported as grazing it.
 * - `fromX` and `fromY` are where it was at the last sweep.
 */
export const Hurtbox = component(
  'Hurtbox',
  {
    shape: oneOf(['circle', 'capsule', 'box']),
    radius: f32(0.5),
    width: f32(1),
    height: f32(1),
    graze: f32(),
    team: string(),
    fromX: f32(NaN),
    fromY: f32(NaN),
  },
  { plugin: 'bullets', requires: [Position] },
)

/**
 * Gives a hurtbox on the `xz` plane a bottom and a top. It reaches `height` up from `base`, which is counted from the
 * entity's position: a circle becomes a cylinder. Without this it has no end either way.
 */
export const Upright = component(
  'Upright',
  { height: f32(1.8), base: f32() },
  { plugin: 'bullets', requires: [Hurtbox] },
)

/**
 * Makes a bullet fly in three dimensions, fall by `gravity`, and stop at the ground.
 *
 * - Of the two arcs that lead to a target, it is fired on the lower unless it has `lob`.
 * - `fromHeight` is the y at which its sweep starts, on the `xz` plane.
 */
export const Ballistic = component(
  'Ballistic',
  { gravity: f32(9.81), lob: bool(), fromHeight: f32(NaN) },
  { plugin: 'bullets', requires: [Bullet, Velocity] },
)

/** Keeps a bullet turned along its travel: its forward, -Z, on the `xz` plane, and its +X on `xy`. */
export const FacesTravel = tag('FacesTravel', { plugin: 'bullets', requires: [Bullet, Rotation] })

/**
 * Turns a bullet's velocity towards its `target` by up to `turnRate` degrees per second. While it has none, it takes
 * the nearest hurtbox within `range` that it could hit and has not pierced.
 */
export const Homing = component(
  'Homing',
  { turnRate: f32(180), range: f32(Infinity), target: entity() },
  { plugin: 'bullets', requires: [Bullet, Velocity] },
)

/** What a homing bullet has passed through, so that it goes on to others. */
export const Pierced = component('bullets.Pierced', { targets: list(entity()) })

/**
 * Has a bullet stopped by the world's solids, such as physics colliders, at the cost of one ray cast per tick.
 * `impulse` is how hard it pushes a body. `layers` is a comma-separated list of collision layers; empty means all.
 */
export const StopsAtSolids = component(
  'StopsAtSolids',
  { impulse: f32(), layers: string() },
  { plugin: 'bullets', requires: [Bullet] },
)
