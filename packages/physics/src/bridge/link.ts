import {
  type AnyComponent,
  array,
  component,
  entity,
  f32,
  f64,
  flag,
  list,
  oneOf,
  Position,
  Rotation,
  type Schema,
  u8,
  u32,
  Velocity,
} from '@murmura/ecs-core'
import { AngularVelocity, Body, Collider, Joint } from '../components.ts'

/** Stands for no handle. Rapier's are bit patterns in 64-bit floats, and 0 is one of them. */
export const NONE = -1

/** The field in which a link keeps what Rapier last had of a component's field. */
export const copyName = (owner: AnyComponent, field: string): string => `${owner.name}.${field}`

function copiesOf(...owners: AnyComponent[]): Schema {
  return Object.fromEntries(
    owners.flatMap((owner) => Object.entries(owner.fields).map(([name, field]) => [copyName(owner, name), field])),
  )
}

/**
 * How an entity is moved. A `placed` one was scenery until its position was written; a `held` one is frozen or follows
 * a parent.
 */
const mode = oneOf(['absent', 'fixed', 'placed', 'held', 'kinematic', 'character', 'dynamic'])
export const [ABSENT, FIXED, PLACED, HELD, KINEMATIC, CHARACTER, DYNAMIC] = mode.choices.keys()

/**
 * An entity's counterpart in Rapier. Being a component, it is saved and restored like any other, and with it the
 * difference that makes a write pending.
 */
export const Link = component('physics.Link', {
  mode,
  body: f64(NONE),
  collider: f64(NONE),
  /** The layers that it is on in the high half, and those that it meets in the low half. */
  groups: u32(),
  isTrigger: u8(),
  touching: list(entity()),
  /** The nearest ancestor that is in physics, and the joint that keeps the two from colliding. */
  holder: entity(),
  holderBody: f64(NONE),
  tether: f64(NONE),
  ...copiesOf(Position, Rotation, Velocity, AngularVelocity, Body, Collider),
})

/** A joint's counterpart in Rapier. The joint is gone when either body's handle is no longer the one noted here. */
export const JointLink = component('physics.JointLink', {
  handle: f64(NONE),
  bodyHandle: f64(NONE),
  toHandle: f64(NONE),
  /** Whether `pivot` and `frame`, which are in the axes of `to`, have been taken from the starting pose. */
  isMeasured: u8(),
  pivot: array(f32(), 3),
  frame: array(f32(), 4),
  ...copiesOf(Joint),
})

/** How far a hinge that counts whole turns has gone from its starting pose, and the angle that Rapier takes for 0. */
export const Winding = component('physics.Winding', { angle: f64(), centre: f64() })

/** Its components have come or gone since Rapier was told of it. */
export const Stale = flag('physics.Stale')
/** Its collider was made or teleported after the last step, so Rapier's own queries may miss it. */
export const Fresh = flag('physics.Fresh')
/** Its collider has been replaced since the last step, so each of its contacts ends unless Rapier finds it again. */
export const Reshaped = flag('physics.Reshaped')
/** It moves by its own `Velocity`. */
export const Gliding = flag('physics.Gliding')
/** A force acts on it in the next step. */
export const Forced = flag('physics.Forced')
