export {
  type AnyComponent,
  type Component,
  type ComponentOptions,
  component,
  flag,
  type Tag,
  tag,
} from './definitions/component.ts'
export type { Definition, Entity, EntityRef } from './definitions/definition.ts'
export {
  array,
  bool,
  type EnumField,
  entity,
  type Field,
  f32,
  f64,
  i8,
  i16,
  i32,
  list,
  oneOf,
  type Schema,
  type Store,
  shared,
  string,
  u8,
  u16,
  u32,
  type Values,
} from './definitions/fields.ts'
export { type Part, type Prefab, prefab } from './definitions/parts.ts'
export { type Overflow, type Pool, type PoolOptions, pool } from './definitions/pool.ts'
export { type Resource, resource } from './definitions/resource.ts'
export { type Service, service } from './definitions/service.ts'
export { MurmuraError } from './errors.ts'
export type { Events } from './events/channel.ts'
export { type EventOptions, type EventType, event } from './events/event.ts'
export { type Grid, type GridOptions, grid, type Place } from './grid/grid.ts'
export {
  type Action,
  type Axis,
  type AxisOptions,
  type Button,
  inputAction,
  inputAxis,
  type Key,
  type PadAxis,
} from './input/controls.ts'
export type { Input, Pointer } from './input/input.ts'
/** Trigonometry, exponentials and rotations that give the same bits in every JavaScript engine. */
export * as math from './math/index.ts'
export type { Query } from './query/query.ts'
export { all, any, Driven, not, type Term } from './query/terms.ts'
export { type Divergence, type Playback, playRecording } from './recordings/playback.ts'
export { type Recorder, type RecordOptions, recordWorld } from './recordings/recorder.ts'
export { type Rollback, type RollbackOptions, rollback } from './recordings/rollback.ts'
export { type CheckReplayOptions, checkReplay } from './saves/check-replay.ts'
export { type Difference, diffSnapshots } from './saves/diff.ts'
export { inspectSave, type SaveInfo } from './saves/inspect.ts'
export { type LoadOptions, loadWorld } from './saves/load-world.ts'
export type { Migration } from './saves/migration.ts'
export type { ReadOptions } from './saves/read-file.ts'
export { type SaveOptions, saveWorld } from './saves/save-world.ts'
export {
  type Params,
  type Scenario,
  type ScenarioOptions,
  type ScenarioView,
  type StartOptions,
  scenario,
  startScenario,
} from './scenario/scenario.ts'
export { type Plugin, type PluginOptions, plugin } from './schedule/plugin.ts'
export type { Profile, Profiler, SystemTiming, Timing } from './schedule/profiler.ts'
export { SystemError } from './schedule/schedule.ts'
export { type Phase, phase, type Step, type System, type SystemOptions, system, type Tick } from './schedule/system.ts'
export type { ExternalState } from './state/image.ts'
export type { Random } from './state/random.ts'
export type { Snapshot } from './state/snapshot.ts'
export type { List } from './storage/list.ts'
export type { Spawner } from './structure/pools.ts'
export { type ParallelStep, type ParallelSystemOptions, parallelSystem } from './threads/parallel-system.ts'
export { child } from './transform/child.ts'
export {
  LocalPosition,
  LocalRotation,
  LocalScale,
  Position,
  Rotation,
  Scale,
  Teleported,
  Velocity,
} from './transform/components.ts'
export { motion } from './transform/motion.ts'
export type { BehaviorStatus, BehaviorView } from './vocabulary/behavior.ts'
export { activeCamera, Camera, screenRay } from './vocabulary/camera.ts'
export type { DebugLayer, Pen } from './vocabulary/debug-layer.ts'
export { CursorRequest, SoundRequest, VibrationRequest } from './vocabulary/host-events.ts'
export { Lifetime } from './vocabulary/lifetime.ts'
export { Hidden, Look } from './vocabulary/look.ts'
export { Name, named } from './vocabulary/name.ts'
export {
  type Ray,
  Raycaster,
  type RayFilter,
  type RayHit,
  StaticGeometry,
  type Triangles,
  type Vector,
} from './vocabulary/space.ts'
export { createWorld } from './world/create-world.ts'
export type { WorldOptions } from './world/options.ts'
export type { World } from './world/world.ts'
