export { callableComponent, derivedFlag, FOLLOWS_BEHAVIOUR, isComponent, withValues } from './definitions/component.ts'
export { compareText, define, keyOf } from './definitions/definition.ts'
export { checkSchema, checkValues, valueProblem } from './definitions/fields.ts'
export { type Blueprint, type ComponentValues, flatten, isCallback } from './definitions/parts.ts'
export {
  checkName,
  checkNumber,
  checkOptions,
  closest,
  MurmuraError,
  messageOf,
  type NumberRule,
  show,
  suggest,
} from './errors.ts'
export type { Channel } from './events/channel.ts'
export { SortedPoints } from './grid/sorted-points.ts'
export { checkButton, isKey, PAD_AXES, PAD_BUTTONS, POINTER_BUTTONS } from './input/controls.ts'
export { ArgumentTable } from './memory/argument-table.ts'
export type { ArrayType, NumberArray } from './memory/memory.ts'
export { type Job, Memory } from './memory/memory.ts'
export { mermaidText } from './mermaid-text.ts'
export { IdList } from './query/id-list.ts'
export type { BitsetQuery } from './query/query.ts'
export { MAX_HASH_GAP } from './saves/saved-state.ts'
export { originOf, settleParams } from './scenario/scenario.ts'
export { ticksIn } from './schedule/clock.ts'
export { fingerprintOf, mix32 } from './state/hasher.ts'
export { cloneData, isPlainObject } from './state/plain-data.ts'
export type { Column } from './storage/column.ts'
export { ID_SPAN } from './storage/entities.ts'
export type { ArenaList } from './storage/list.ts'
export type { Table } from './storage/table.ts'
export { type Holder, Holders, holdersOf } from './vocabulary/holders.ts'
export type { Engine } from './world/engine.ts'
export { engineOf } from './world/facade.ts'
