// The entry `murmura/kit`. Names marked @internal serve the built-in packages, and are not promised to stay.
export { callableComponent, derivedFlag, FOLLOWS_BEHAVIOUR, isComponent, withValues } from '../api/component.ts'
export { checkButton, isKey, PAD_AXES, PAD_BUTTONS, POINTER_BUTTONS } from '../api/controls.ts'
export { define, ID_SPAN, keyOf } from '../api/definition.ts'
export type {
  DiagramEdge,
  DiagramEvent,
  DiagramNode,
  DiagramProbe,
  DiagramReading,
  DiagramSocket,
  Tracer,
} from '../api/diagram.ts'
export { ARRAY_TYPES, checkSchema, checkValues, valueProblem } from '../api/fields.ts'
export { flatten, isCallback } from '../api/parts.ts'
export { SYSTEM_OPTIONS } from '../api/system.ts'
export type { ComponentValues } from '../api/world.ts'
export { inputOf } from '../features/input.ts'
export { MAX_HASH_GAP } from '../features/saves/recording.ts'
export { originOf, settleParams } from '../features/scenario.ts'
export { type Placer, transformsOf } from '../features/transform/transforms.ts'
export { findByName } from '../features/vocabulary/name-index.ts'
export { comparisonOf } from '../memory/comparison.ts'
export type { Job, KernelSource } from '../memory/memory.ts'
export { Struct } from '../memory/struct.ts'
export { type Holder, Holders, holdersOf } from './holders.ts'
export { type Kit, kitOf } from './kit.ts'
export type { ArenaList, Column, KitEvents, KitMemory, KitQuery, Lister, Members } from './parts.ts'
export { Registry } from './registry.ts'
export { Tracers } from './tracers.ts'
export { VectorColumns } from './vector-columns.ts'
