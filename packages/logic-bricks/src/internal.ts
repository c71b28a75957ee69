export type { Input, Output, Some, StatesOf } from './controllers/controller.ts'
export { listController } from './controllers/script.ts'
export { Sets } from './engine/registry.ts'
export { inboxOf, Message } from './messages.ts'
export { type Dynamics, dynamicsOf } from './operations/dynamics.ts'
export { lookBy } from './operations/pointer-look.ts'
export { type Poses, posesOf, VectorColumns } from './operations/poses.ts'
export {
  type Located,
  locate,
  numberOf,
  PropertyAccess,
  textOf,
  typeOfField,
  type Value,
  type ValueType,
} from './operations/property-access.ts'
export { RAY_OPTIONS, type RayOptions, RayProbe, readFilter } from './operations/rays.ts'
export { type Steering, steeringOf } from './operations/steering.ts'
export { type Finder, finderOf, findRelative, readTarget } from './operations/targets.ts'
export {
  AXES,
  fromPoint,
  lengthOf,
  newQuaternion,
  newVector,
  readAxis,
  readVector,
  toPoint,
} from './operations/vectors.ts'
export { perWorld } from './per-world.ts'
export { isGameProperty } from './properties.ts'
export { scriptsOf } from './scripts/schedule.ts'
