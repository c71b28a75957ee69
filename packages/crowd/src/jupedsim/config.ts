// The part of the web app's config.json that is acted on. Whatever the schema does not name is listed as ignored.
import { MurmuraError } from '@murmura/ecs-core'
import { isPlainObject, show } from '@murmura/ecs-core/base'
import type { JsonDocument, JsonPath } from '@murmura/formats/files'
import * as v from 'valibot'

const MOST_PEOPLE = 1_000_000
/** The objects whose keys are names that the user chose. */
const BY_NAME = /^(exits|distributions|checkpoints|zones|waypoint_routing|waypoint_routing\.\*)$/

function numberFrom(min: number, max: number): v.GenericSchema<number> {
  const rule = `a number from ${min} to ${max}`
  return v.pipe(v.number(rule), v.minValue(min, rule), v.maxValue(max, rule))
}

const text = v.string('a name')
const flag = v.nullish(v.boolean('true or false'), false)
const amount = numberFrom(0, 1e9)
const spread = v.nullish(v.picklist(['constant', 'gaussian'], '"constant" or "gaussian"'), 'constant')
const object = <Entries extends v.ObjectEntries>(entries: Entries): v.ObjectSchema<Entries, string> =>
  v.object(entries, 'an object')
const list = <Item extends v.GenericSchema>(item: Item): v.ArraySchema<Item, string> => v.array(item, 'a list')
const byName = <Item extends v.GenericSchema>(
  item: Item,
): v.GenericSchema<unknown, Record<string, v.InferOutput<Item>>> =>
  v.nullish(v.record(text, item, 'an object with a name for each'), {})

const coordinate = v.number('a number')
const area = {
  type: v.nullish(v.literal('polygon', '"polygon"')),
  coordinates: list(v.tuple([coordinate, coordinate], 'a point, [x, y]')),
}
const speedFactor = v.nullish(numberFrom(0.01, 10), 1)
const transitions = v.nullish(list(object({ from: text, to: text, journey_id: v.nullish(text) })), [])

const PEOPLE = object({
  number: v.pipe(numberFrom(0, MOST_PEOPLE), v.integer('a whole number')),
  radius: v.nullish(numberFrom(0.01, 5), 0.2),
  radius_distribution: spread,
  radius_std: v.nullish(amount, 0),
  v0: v.nullish(numberFrom(0.01, 50), 1.2),
  v0_distribution: spread,
  v0_std: v.nullish(amount, 0),
  use_flow_spawning: flag,
  flow_start_time: v.nullish(amount, 0),
  flow_end_time: v.nullish(amount, 0),
  use_premovement: flag,
  premovement_distribution: v.nullish(
    v.picklist(['uniform', 'gamma', 'lognormal', 'weibull'], '"uniform", "gamma", "lognormal" or "weibull"'),
    'gamma',
  ),
  premovement_param_a: v.nullish(coordinate),
  premovement_param_b: v.nullish(coordinate),
})

const SETTINGS = object({
  simulationParams: v.nullish(
    object({
      max_simulation_time: v.nullish(numberFrom(0, 1e6)),
      model_type: v.nullish(text),
      strength_neighbor_repulsion: v.nullish(numberFrom(0, 1000)),
      range_neighbor_repulsion: v.nullish(numberFrom(0.001, 1000)),
    }),
    {},
  ),
  baseSeed: v.nullish(v.pipe(numberFrom(0, 2 ** 32 - 1), v.integer('a whole number'))),
})

const CONFIG = object({
  config: v.nullish(object({ simulation_settings: v.nullish(SETTINGS, {}) }), {}),
  exits: byName(object({ ...area, enable_throughput_throttling: flag, max_throughput: v.nullish(amount, 0) })),
  distributions: byName(object({ ...area, parameters: PEOPLE })),
  checkpoints: byName(
    object({
      ...area,
      waiting_time: v.nullish(amount, 0),
      waiting_time_distribution: spread,
      waiting_time_std: v.nullish(amount, 0),
      speed_factor: speedFactor,
    }),
  ),
  zones: byName(object({ ...area, speed_factor: speedFactor })),
  journeys: v.nullish(list(object({ id: text, stages: v.nullish(list(text), []), transitions })), []),
  transitions,
  waypoint_routing: byName(byName(object({ destinations: list(object({ target: text, percentage: amount })) }))),
})

export interface Area {
  readonly coordinates: readonly (readonly number[])[]
}
export type People = v.InferOutput<typeof PEOPLE>
export type Config = v.InferOutput<typeof CONFIG>

/** An error about a value, which starts with its place and its path. */
export function faultAt(document: JsonDocument, path: JsonPath, problem: string): MurmuraError {
  return new MurmuraError(`${document.placeOf(path)}: ${path.join('.') || 'the file'} ${problem}`)
}

function keysLeftOut(given: unknown, read: unknown, path: string): string[] {
  const below = (key: string): string => (path === '' ? key : `${path}.${key}`)
  if (Array.isArray(given))
    return given.flatMap((each, index) => keysLeftOut(each, (read as unknown[])[index], below('*')))
  if (!isPlainObject(given) || !isPlainObject(read)) return []
  return Object.entries(given).flatMap(([key, value]) =>
    Object.hasOwn(read, key) ? keysLeftOut(value, read[key], below(BY_NAME.test(path) ? '*' : key)) : below(key),
  )
}

export function readConfig(document: JsonDocument): { config: Config; ignored: string[] } {
  const result = v.safeParse(CONFIG, document.value, { abortEarly: true })
  if (result.success)
    return { config: result.output, ignored: [...new Set(keysLeftOut(document.value, result.output, ''))] }
  const [{ path = [], input, message }] = result.issues
  const keys = path.map(({ key }) => key as string | number)
  throw faultAt(document, keys, input === undefined ? 'is missing.' : `must be ${message}, but is ${show(input)}.`)
}
