export type { BehaviorStatus, BehaviorView } from './api/behavior.ts'
export { type Command, command, type Sent } from './api/command.ts'
export { type Component, component, flag, type Tag, tag } from './api/component.ts'
export {
  type Action,
  type Axis,
  type AxisOptions,
  type Button,
  inputAction,
  inputAxis,
  type Key,
  type PadAxis,
} from './api/controls.ts'
export type { DebugLayer, Pen } from './api/debug-layer.ts'
export type { Definition, Entity, EntityRef } from './api/definition.ts'
export type { Diagram } from './api/diagram.ts'
export type { Events } from './api/event.ts'
export { type EventOptions, type EventType, event } from './api/event.ts'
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
} from './api/fields.ts'
export type { Input, Pointer } from './api/input.ts'
export type { List } from './api/list.ts'
export { prefab } from './api/parts.ts'
export { type Plugin, type PluginOptions, plugin } from './api/plugin.ts'
export { type PoolOptions, pool } from './api/pool.ts'
export type { Profile, Profiler, SystemTiming, Timing } from './api/profiler.ts'
export type { Query } from './api/query.ts'
export type { Random } from './api/random.ts'
export { type Resource, resource } from './api/resource.ts'
export { type Service, service } from './api/service.ts'
export type { ExternalState, Snapshot } from './api/snapshot.ts'
export { type Phase, phase, type Step, type System, type SystemOptions, system, type Tick } from './api/system.ts'
export { all, any, changed, Driven, not } from './api/terms.ts'
export type {
  AnyComponent,
  AnyRelation,
  ComponentOptions,
  OnTargetGone,
  Overflow,
  Pair,
  Part,
  Pool,
  Prefab,
  Relation,
  RelationStore,
  Spawner,
  Term,
  World,
} from './api/world.ts'
export type { WorldOptions } from './api/world-options.ts'
export { MurmuraError } from './base/errors.ts'
/** Trigonometry, exponentials and rotations that give the same bits in every JavaScript engine. */
export * as math from './base/math/index.ts'
export { serializable } from './features/bitecs/stores.ts'
export { Cells, cells } from './features/cells/cells.ts'
export type { CellSpace, CellsOptions, Neighborhood } from './features/cells/space.ts'
export { createWorld } from './features/create-world.ts'
export { type Grid, type GridOptions, grid, type Place } from './features/grid/grid.ts'
export { type Reloaded, reloadScenario } from './features/live/reload-scenario.ts'
export {
  type HotModule,
  type Live,
  type LiveOptions,
  type ScenarioLoader,
  startLive,
} from './features/live/start-live.ts'
export { type ParallelStep, type ParallelSystemOptions, parallelSystem } from './features/parallel-system.ts'
export { type Divergence, type Playback, playRecording } from './features/recordings/playback.ts'
export { type Recorder, type RecordOptions, recordWorld } from './features/recordings/recorder.ts'
export { type Correction, type Rollback, type RollbackOptions, rollback } from './features/recordings/rollback.ts'
export { type RelationOptions, relation } from './features/relations/relation.ts'
export { type CheckReplayOptions, checkReplay } from './features/saves/check-replay.ts'
export { type Difference, diffSnapshots } from './features/saves/diff.ts'
export { inspectSave, type SaveInfo } from './features/saves/inspect.ts'
export { type LoadOptions, loadWorld } from './features/saves/load-world.ts'
export type { Migration } from './features/saves/migration.ts'
export type { ReadOptions } from './features/saves/read-file.ts'
export { type SaveOptions, saveWorld } from './features/saves/save-world.ts'
export {
  type Params,
  type Scenario,
  type ScenarioOptions,
  type ScenarioView,
  type StartOptions,
  scenario,
  startScenario,
} from './features/scenario.ts'
export { child } from './features/transform/child.ts'
export {
  LocalPosition,
  LocalRotation,
  LocalScale,
  Position,
  Rotation,
  Scale,
  Velocity,
} from './features/transform/components.ts'
export { motion } from './features/transform/motion.ts'
export { Teleported } from './features/transform/teleports.ts'
export { activeCamera, Camera, screenRay } from './features/vocabulary/camera.ts'
export { CursorRequest, SoundRequest, VibrationRequest } from './features/vocabulary/host-events.ts'
export { Lifetime } from './features/vocabulary/lifetime.ts'
export { Hidden, Look } from './features/vocabulary/look.ts'
export { Name, named } from './features/vocabulary/name.ts'
export {
  GroundHeight,
  type Ray,
  Raycaster,
  type RayFilter,
  type RayHit,
  StaticGeometry,
  type Triangles,
  type Vector,
} from './features/vocabulary/space.ts'
export { Sprite } from './features/vocabulary/sprite.ts'
export { SystemError } from './runtime/schedule.ts'
