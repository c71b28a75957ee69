import type { FieldType } from '../../api/fields.ts'
import type { NumberArray } from '../../base/plain-data.ts'
import type { InputChange } from '../input.ts'
import type { Params } from '../scenario.ts'
import type { SavedLog } from './tick-log.ts'

// These types are the file format. A change to them needs a new version in container.ts, and a reader for the old one.

/** How a save names a definition. */
export interface SavedName {
  kind: string
  name: string
  fingerprint?: string
}

/** One field's items, for the members only. */
export interface SavedField {
  name: string
  type: FieldType
  shape: 'single' | 'array' | 'list'
  /** Items per row; 0 for a list. */
  length: number
  values: NumberArray
  /** For a list, the number of items in each row. */
  lengths?: Uint32Array
  /** What the values of an enum, string or definition field stand for. `null` is no definition. */
  meanings?: (string | SavedName | null)[]
}

/** A component or behaviour that has members. */
export interface SavedComponent extends SavedName {
  members: Uint32Array
  fields: SavedField[]
}

/** A kind of event that has rows. The numbers are those of `Channel`. */
export interface SavedEvents {
  name: string
  length: number
  expiring: number
  lastTickStart: number
  lastTickEnd: number
  cursors: Map<string, number>
  fields: SavedField[]
}

export interface SavedPool {
  name: string
  runs: Uint32Array
  dropped: number
  recycled: number
}

/** The keys of a cell's initial value, each with the name of its type or with the keys inside it. */
export interface Outline {
  [key: string]: Outline | string
}

/** A resource, a local, a random stream or the input. */
export interface SavedCell {
  key: string
  value: object
  /** Tells a key that the code has gained or lost since from one that the simulation added or deleted. */
  outline?: Outline
}

/** A world's state with everything named, so that it means the same to any program. Lists are in order of name. */
export interface SavedState {
  tick: number
  tickRate: number
  seed: number
  lastGeneration: number
  alive: Uint32Array
  generations: Uint32Array
  components: SavedComponent[]
  pools: SavedPool[]
  events: SavedEvents[]
  trackers: { key: string; seen: Uint32Array; lost: Uint32Array }[]
  cells: SavedCell[]
  externals: { name: string; bytes: Uint8Array; hashed: boolean }[]
}

/** The contents of a save file. */
export interface Save {
  /** The version of the user's own data. */
  version: number
  scenario?: { name: string; params: Params }
  hash: string
  state: SavedState
}

/** The most ticks between two hashes of a recording, so that a small file cannot ask for an endless run. @internal */
export const MAX_HASH_GAP = 3600

/** The contents of a recording file. See `Recording`. */
export interface SavedRecording {
  start: Save
  lastTick: number
  inputs: SavedLog
  texts: string[]
  hashes: SavedLog
  failures: SavedLog
}

/** The same in format 1. */
export interface FirstRecording {
  start: Save
  lastTick: number
  /** What was fed in before each tick that had input. */
  inputs: Map<number, InputChange[]>
  /** The hash on reaching some of the ticks. */
  hashes: Map<number, string>
}
