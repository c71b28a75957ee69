import * as v from 'valibot'
import { ARRAY_TYPES, type FieldType } from '../../api/fields.ts'
import type { NumberArray } from '../../base/plain-data.ts'
import { isNumberArray, isPlainObject } from '../../base/plain-data.ts'
import { LAST_GENERATION } from '../../storage/entities.ts'
import { corrupt } from './container.ts'
import { isRuns } from './runs.ts'
import type { FirstRecording, Outline, Save, SavedRecording } from './saved-state.ts'

/** Each costs memory in proportion to the world's capacity, however little the file holds. */
const MAX_TRACKERS = 4096

function isOutline(value: unknown): boolean {
  return isPlainObject(value) && Object.values(value).every((item) => typeof item === 'string' || isOutline(item))
}

const finite = v.pipe(v.number(), v.finite())
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
const texts = v.array(v.string())
const hash = v.pipe(v.string(), v.regex(/^[\da-f]{16}$/))
const words = v.custom<Uint32Array>((value) => value instanceof Uint32Array)
const runs = v.pipe(words, v.check(isRuns))
const savedName = { kind: v.string(), name: v.string(), fingerprint: v.optional(v.string()) }

const fields = v.array(
  v.object({
    name: v.string(),
    type: v.picklist(Object.keys(ARRAY_TYPES) as FieldType[]),
    shape: v.picklist(['single', 'array', 'list']),
    length: count,
    values: v.custom<NumberArray>(isNumberArray),
    lengths: v.optional(words),
    meanings: v.optional(v.array(v.union([v.string(), v.null(), v.object(savedName)]))),
  }),
)

const state = v.object({
  tick: count,
  tickRate: v.pipe(finite, v.gtValue(0)),
  seed: v.pipe(v.number(), v.integer()),
  lastGeneration: v.pipe(count, v.maxValue(LAST_GENERATION)),
  alive: runs,
  generations: words,
  components: v.array(v.object({ ...savedName, members: runs, fields })),
  pools: v.array(v.object({ name: v.string(), runs, dropped: count, recycled: count })),
  events: v.array(
    v.object({
      name: v.string(),
      length: count,
      expiring: count,
      lastTickStart: count,
      lastTickEnd: count,
      cursors: v.map(v.string(), count),
      fields,
    }),
  ),
  trackers: v.pipe(v.array(v.object({ key: v.string(), seen: runs, lost: runs })), v.maxLength(MAX_TRACKERS)),
  cells: v.array(
    v.object({
      key: v.string(),
      value: v.custom<object>(isPlainObject),
      outline: v.optional(v.custom<Outline>(isOutline)),
    }),
  ),
  externals: v.array(v.object({ name: v.string(), bytes: v.instance(Uint8Array), hashed: v.boolean() })),
})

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

export const SAVE_SCHEMA: v.GenericSchema<unknown, Save> = v.object({
  version: count,
  scenario: v.optional(
    v.object({ name: v.string(), params: v.record(v.string(), v.union([v.number(), v.string(), v.boolean()])) }),
  ),
  hash,
  state,
})

const doubles = v.custom<Float64Array>((value) => value instanceof Float64Array)
const log = v.object({ ticks: doubles, ends: doubles, numbers: doubles })

export const RECORDING_SCHEMA: v.GenericSchema<unknown, SavedRecording> = v.object({
  start: SAVE_SCHEMA,
  lastTick: count,
  inputs: log,
  texts,
  hashes: log,
  failures: log,
})

export const FIRST_RECORDING_SCHEMA: v.GenericSchema<unknown, FirstRecording> = v.object({
  start: SAVE_SCHEMA,
  lastTick: count,
  inputs: v.map(count, inputChanges),
  hashes: v.map(count, hash),
})

/** The data, if it has the schema's shape. `what` names it in the error. */
export function conform<Data>(schema: v.GenericSchema<unknown, Data>, data: unknown, what: string): Data {
  const result = v.safeParse(schema, data, { abortEarly: true })
  if (result.success) return result.output
  throw corrupt(`${[what, v.getDotPath(result.issues[0])].filter(Boolean).join('.')} is missing or not valid`)
}
