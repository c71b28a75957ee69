import type { World } from './api/world.ts'
import type { QueuedInput } from './features/input.ts'
import type { Transforms } from './features/transform/transforms.ts'
import type { Engine as RuntimeEngine } from './runtime/engine.ts'
import { engineOf as runtimeEngineOf } from './runtime/facade.ts'

export { callableComponent, derivedFlag, FOLLOWS_BEHAVIOUR, isComponent, withValues } from './api/component.ts'
export { checkButton, isKey, PAD_AXES, PAD_BUTTONS, POINTER_BUTTONS } from './api/controls.ts'
export { define, ID_SPAN, keyOf } from './api/definition.ts'
export { checkSchema, checkValues, valueProblem } from './api/fields.ts'
export { flatten, isCallback } from './api/parts.ts'
export type { Blueprint, ComponentValues } from './api/world.ts'
export type { ArrayType, NumberArray } from './base/plain-data.ts'
export { compareText } from './base/plain-data.ts'
export { SortedPoints } from './features/grid/sorted-points.ts'
export { MAX_HASH_GAP } from './features/saves/saved-state.ts'
export { originOf, settleParams } from './features/scenario.ts'
export { type Holder, Holders, holdersOf } from './kit/holders.ts'
export { IdList } from './memory/id-list.ts'
export { type Job, Memory } from './memory/memory.ts'
export { Struct } from './memory/struct.ts'
export type { Channel } from './storage/channel.ts'
export type { Column } from './storage/column.ts'
export type { ArenaList } from './storage/list.ts'
export type { BitsetQuery } from './storage/query/query.ts'
export type { Table } from './storage/table.ts'

/** The engine, with the features that packages which are not on the kit reach through it. */
export type Engine = RuntimeEngine & {
  readonly input: QueuedInput
  readonly hierarchy: Pick<Transforms, 'place' | 'placeDescendants' | 'placeAll'>
}

export const engineOf = runtimeEngineOf as (world: World) => Engine
