import {
  array,
  bool,
  component,
  entity,
  type Field,
  f32,
  flag,
  oneOf,
  Position,
  Rotation,
  string,
  tag,
  Velocity,
} from '@murmura/ecs-core'
import { ball, capsule, type Shape } from './shapes/shape.ts'

const plugin = 'physics'

/** Radians per second about the world's axes. */
export const AngularVelocity = component('AngularVelocity', Velocity.fields)

/**
 * Lets physics move an entity. Every field can be changed at any time.
 *
 * - `type`: a `dynamic` body obeys gravity, forces and contacts. A `kinematic` one goes where its `Position` and
 *   `Velocity` say, and shoves dynamic ones. A `fixed` one stays put.
 * - `mass`: kilograms. 0 takes it from the collider's volume and density.
 * - `ccd`: keeps a fast body from passing through other moving ones.
 * - `lockX` to `lockRotationZ`: world axes along or about which physics does not move it.
 */
export const Body = component(
  'Body',
  {
    type: oneOf(['dynamic', 'kinematic', 'fixed']),
    mass: f32(),
    gravityScale: f32(1),
    linearDamping: f32(),
    angularDamping: f32(),
    ccd: bool(),
    lockX: bool(),
    lockY: bool(),
    lockZ: bool(),
    lockRotationX: bool(),
    lockRotationY: bool(),
    lockRotationZ: bool(),
  },
  { requires: [Position, Rotation, Velocity, AngularVelocity], drives: true, plugin },
)

/**
 * An entity's solid form. Without a `Body` it stays wherever its `Position` is. Every field can be changed at any time.
 *
 * - `shape`: from `ball`, `box` and the like, in metres. `Scale` does not apply.
 * - `friction`: a contact uses the mean of the two. `restitution`: it uses the greater.
 * - `trigger`: it reports what is inside it, and stops nothing.
 * - `layers`: the layers that it is on, separated by commas.
 * - `collidesWith`: the layers that it meets, or `all` or `none`. Two colliders meet only if both agree.
 */
export const Collider = component(
  'Collider',
  {
    shape: string(ball(0.5)) as Field<Shape, Uint32Array>,
    density: f32(1),
    friction: f32(0.5),
    restitution: f32(),
    trigger: bool(),
    layers: string('default'),
    collidesWith: string('all'),
  },
  { requires: [Position, Rotation], plugin },
)

/**
 * An upright body that walks. Write `Velocity.x` and `Velocity.z` to walk; `Velocity.y` is its speed of rise or fall.
 *
 * - `jump`: set it to jump on the next step, if on the ground. That step clears it.
 * - `maxSlope`: the steepest ground, in radians. `stepHeight`: the highest step that it takes, up or down.
 * - `grounded` and `ground`: whether it stands, and on what. Each step writes them.
 */
export const Character = component(
  'Character',
  {
    jump: bool(),
    jumpSpeed: f32(5),
    maxSlope: f32(0.8),
    stepHeight: f32(0.35),
    grounded: bool(),
    ground: entity(),
  },
  { requires: [Body({ type: 'kinematic', mass: 70 }), Collider({ shape: capsule(0.3, 1.8) })], plugin },
)

/**
 * Ties `body` (default: the entity that has the joint) `to` another (default: the world), as they stand at the next step.
 *
 * - `anchor`, `axis`: the pivot, and the line of the hinge or slide, in `body`'s own axes.
 * - `toAnchor`, `length`: the far end of a rope or spring in `to`'s axes, and its full or resting length.
 * - `min`, `max`: limits in radians or metres from the starting pose.
 * - `motor`: drives toward `target`, which is a speed or a position, with at most `maxForce`.
 * - `stiffness`, `damping`: of a spring or motor.
 * - `collide`: whether the two bodies still collide with each other.
 */
export const Joint = component(
  'Joint',
  {
    type: oneOf(['fixed', 'revolute', 'prismatic', 'spherical', 'rope', 'spring']),
    body: entity(),
    to: entity(),
    anchor: array(f32(), 3),
    axis: array(f32(), 3, [0, 0, 1]),
    toAnchor: array(f32(), 3),
    length: f32(1),
    min: f32(-Infinity),
    max: f32(Infinity),
    motor: oneOf(['off', 'speed', 'position']),
    target: f32(),
    maxForce: f32(Infinity),
    stiffness: f32(400),
    damping: f32(40),
    collide: bool(),
  },
  { plugin },
)

/** Holds a body or character still. It stays solid, and goes on with its velocity once this is removed. */
export const Frozen = tag('Frozen', { plugin })

/** Takes an entity out of physics: no motion, contacts or ray hits. It goes on as it was once this is removed. */
export const Suspended = tag('Suspended', { plugin })

/** Physics keeps this on the dynamic bodies that have not come to rest. Query it; do not add or remove it. */
export const Awake = flag('Awake')
