/** The built-in actuators, such as `actuator.motion`. */
export * as actuator from './actuators/index.ts'
export type {
  Actuator,
  ActuatorHooks,
  ActuatorSpec,
  BrickSite,
  PulseOptions,
  Sensor,
  SensorHooks,
  SensorSite,
  SensorSpec,
} from './brick.ts'
export { type BrickSet, brickSet } from './brick-set.ts'
export { Bricks } from './bricks.ts'
export type { ControllerOptions } from './controllers/controller.ts'
/** The built-in controllers, such as `controller.and`. */
export * as controller from './controllers/index.ts'
export type { ActuatorView, ScriptContext, SensorView } from './controllers/script.ts'
export type { Duration } from './duration.ts'
export type { Controller } from './engine/controller-pass.ts'
export type { BrickSetOptions } from './engine/plan.ts'
export { LogicSuspended } from './engine/roster.ts'
export { GameRequest, Globals } from './game.ts'
export { type Linked, linked } from './link.ts'
export { toMermaid } from './mermaid.ts'
export { Message } from './messages.ts'
export type { Target } from './operations/targets.ts'
export type { SignedAxis } from './operations/vectors.ts'
export { type LogicBricksOptions, logicBricks } from './plugin.ts'
export { type Address, type FieldAddress, field, type GameProperty, type PropertyType, property } from './properties.ts'
export { loadScene, type Scene, scene } from './scene.ts'
export {
  type ScriptComponent,
  type ScriptInstance,
  type ScriptOptions,
  scriptComponent,
} from './scripts/script-component.ts'
/** The built-in sensors, such as `sensor.keyboard`. */
export * as sensor from './sensors/index.ts'
export { Actor } from './sensors/proximity.ts'
