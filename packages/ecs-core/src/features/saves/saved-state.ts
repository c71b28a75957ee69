// These schemas are the file format. A change to them needs a new version in container.ts, and a reader for the old one.
import * as v from 'valibot'
import { ARRAY_TYPES, type FieldType } from '../../api/fields.ts'
import type { NumberArray } from '../../base/plain-data.ts'
import { isNumberArray, isPlainObject } from '../../base/plain-data.ts'
import { LAST_GENERATION } from '../../storage/entities.ts'
import { corrupt } from './container.ts'
import { isRuns } from './runs.ts'

/** Each costs memory in proportion to the world's capacity, however little the file holds. */
const MAX_TRACKERS = 4096

/** The keys of a cell's initial value, each with the name of its type or with the keys inside it. */
export interface Outline {
  [key: string]: Outline | string
}

function isOutline(value: unknown): boolean {
  return isPlainObject(value) && Object.values(value).every((item) => typeof item === 'string' || isOutline(item))
}

const finite = v.pipe(v.number(), v.finite())
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
const texts = v.array(v.string())
const hash = v.pipe(v.string(), v.regex(/^[\da-f]{16}$/))
const words = v.custom<Uint32Array>((value) => value instanceof Uint32Array)
const runs = v.pipe(words, v.check(isRuns))

const savedName = v.object({ kind: v.string(), name: v.string(), fingerprint: v.optional(v.string()) })
/** How a save names a definition. */
export type SavedName = v.InferOutput<typeof savedName>

const field = v.object({
  name: v.string(),
  type: v.picklist(Object.keys(ARRAY_TYPES) as FieldType[]),
  shape: v.picklist(['single', 'array', 'list']),
  /** Items per row; 0 for a list. */
  length: count,
  values: v.custom<NumberArray>(isNumberArray),
  /** For a list, the number of items in each row. */
  lengths: v.optional(words),
  /** What the values of an enum, string or definition field stand for. `null` is no definition. */
  meanings: v.optional(v.array(v.union([v.string(), v.null(), savedName]))),
})
/** One field's items, for the members only. */
export type SavedField = v.InferOutput<typeof field>

const component = v.object({ ...savedName.entries, members: runs, fields: v.array(field) })
/** A component or behaviour that has members. */
export type SavedComponent = v.InferOutput<typeof component>

const events = v.object({
  name: v.string(),
  length: count,
  expiring: count,
  lastTickStart: count,
  lastTickEnd: count,
  cursors: v.map(v.string(), count),
  fields: v.array(field),
})
/** A kind of event that has rows. The numbers are those of `Channel`. */
export type SavedEvents = v.InferOutput<typeof events>

const pool = v.object({ name: v.string(), runs, dropped: count, recycled: count })
export type SavedPool = v.InferOutput<typeof pool>

const cell = v.object({
  key: v.string(),
  value: v.custom<object>(isPlainObject),
  /** Tells a key that the code has gained or lost since from one that the simulation added or deleted. */
  outline: v.optional(v.custom<Outline>(isOutline)),
})
/** A resource, a local, a random stream or the input. */
export type SavedCell = v.InferOutput<typeof cell>

const state = v.object({
  tick: count,
  tickRate: v.pipe(finite, v.gtValue(0)),
  seed: v.pipe(v.number(), v.integer()),
  lastGeneration: v.pipe(count, v.maxValue(LAST_GENERATION)),
  alive: runs,
  generations: words,
  components: v.array(component),
  pools: v.array(pool),
  events: v.array(events),
  trackers: v.pipe(v.array(v.object({ key: v.string(), seen: runs, lost: runs })), v.maxLength(MAX_TRACKERS)),
  cells: v.array(cell),
  externals: v.array(
    v.object({ name: v.string(), bytes: v.instance(Uint8Array as new () => Uint8Array), hashed: v.boolean() }),
  ),
})
/** A world's state with everything named, so that it means the same to any program. Lists are in order of name. */
export type SavedState = v.InferOutput<typeof state>

const command = v.object({
  type: v.literal('command'),
  name: v.string(),
  player: count,
  values: v.record(v.string(), v.union([texts, v.array(v.custom<number>((item) => typeof item === 'number'))])),
})

export const COMMANDS_SCHEMA = v.object({ sent: v.array(command) })

const inputChanges = v.array(
  v.variant('type', [
    v.object({ type: v.picklist(['press', 'release']), control: v.string() }),
    v.object({ type: v.literal('axis'), control: v.string(), value: finite }),
    v.object({ type: v.picklist(['move', 'nudge', 'place', 'resize']), x: finite, y: finite }),
    v.object({ type: v.literal('scroll'), value: finite }),
    v.object({ type: v.literal('text'), text: v.string() }),
    command,
  ]),
)

export const INPUT_SCHEMA = v.object({
  queue: inputChanges,
  held: texts,
  pressed: texts,
  released: texts,
  axes: v.pipe(v.custom<Record<string, unknown>>(isPlainObject), v.record(v.string(), finite)),
  pointer: v.object({ x: finite, y: finite, dx: finite, dy: finite, wheel: finite }),
  viewport: v.object({ width: finite, height: finite }),
  typed: v.string(),
})

export const RANDOM_SCHEMA = v.object({ draws: count })

export const SAVE_SCHEMA = v.object({
  /** The version of the user's own data. */
  version: count,
  scenario: v.optional(
    v.object({ name: v.string(), params: v.record(v.string(), v.union([v.number(), v.string(), v.boolean()])) }),
  ),
  hash,
  state,
})
/** The contents of a save file. */
export type Save = v.InferOutput<typeof SAVE_SCHEMA>

const doubles = v.custom<Float64Array>((value) => value instanceof Float64Array)
const log = v.object({ ticks: doubles, ends: doubles, numbers: doubles })
/** A `TickLog` in a file. Tick `ticks[n]` has the `numbers` from `ends[n - 1]`, or 0, up to `ends[n]`. */
export type SavedLog = v.InferOutput<typeof log>

export const RECORDING_SCHEMA = v.object({
  start: SAVE_SCHEMA,
  lastTick: count,
  inputs: log,
  texts,
  hashes: log,
  failures: log,
})
/** The contents of a recording file. See `Recording`. */
export type SavedRecording = v.InferOutput<typeof RECORDING_SCHEMA>

export const FIRST_RECORDING_SCHEMA = v.object({
  start: SAVE_SCHEMA,
  lastTick: count,
  /** What was fed in before each tick that had input. */
  inputs: v.map(count, inputChanges),
  /** The hash on reaching some of the ticks. */
  hashes: v.map(count, hash),
})
/** The same in format 1. */
export type FirstRecording = v.InferOutput<typeof FIRST_RECORDING_SCHEMA>

/** The data, if it has the schema's shape. `what` names it in the error. */
export function conform<Data>(schema: v.GenericSchema<unknown, Data>, data: unknown, what: string): Data {
  const result = v.safeParse(schema, data, { abortEarly: true })
  if (result.success) return result.output
  throw corrupt(`${[what, v.getDotPath(result.issues[0])].filter(Boolean).join('.')} is missing or not valid`)
}
