export { AngularVelocity, Awake, Body, Character, Collider, Frozen, Joint, Suspended } from './components.ts'
export { ContactEnter, ContactExit, TriggerEnter, TriggerExit } from './events.ts'
export type { PushOptions } from './forces.ts'
export { type PhysicsOptions, physics } from './plugin.ts'
export type { Cast, QueryFilter, RayBatch, ShapeFilter } from './queries/queries.ts'
export type { RapierBuild } from './rapier.ts'
export { Physics } from './service.ts'
export {
  ball,
  box,
  capsule,
  compound,
  cone,
  cylinder,
  type HeightfieldOptions,
  heightfield,
  hull,
  mesh,
  type PlacedShape,
  type Shape,
} from './shapes/shape.ts'
export type { Quaternion } from './vectors.ts'
