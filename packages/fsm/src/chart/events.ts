import type { Field, Schema, World } from '@murmura/ecs-core'
import { checkOptions, MurmuraError, show } from '@murmura/ecs-core/base'
import { checkSchema, checkValues, ID_SPAN } from '@murmura/ecs-core/kit'
import type { Payloads } from '../options.ts'
import { type ChartEvent, FIRST_EVENT } from './chart.ts'

const MAX_EVENTS = 4096

function readFields(owner: string, written: Schema): Schema {
  const fields = checkSchema(owner, written)
  for (const [name, { shape, type }] of Object.entries(fields)) {
    if (shape === 'single' && type !== 'string' && type !== 'definition') continue
    throw new MurmuraError(`${owner}.${name} cannot be in a payload. Use a number, bool, oneOf or entity field.`)
  }
  return fields
}

/** Checks a machine's events and their payloads. */
export function readEvents(place: string, names: readonly string[] = [], payloads: Payloads = {}): ChartEvent[] {
  if (!Array.isArray(names) || names.length > MAX_EVENTS || names.some((name) => typeof name !== 'string' || !name)) {
    throw new MurmuraError(`${place}: "events" must be an array of up to ${MAX_EVENTS} names, but got ${show(names)}.`)
  }
  checkOptions(`${place}, "payloads"`, payloads, names)
  return names.map((name: string, index) => {
    if (names.indexOf(name) < index) throw new MurmuraError(`${place} lists the event ${show(name)} twice. Keep one.`)
    const fields = readFields(`${place}: ${name}`, (Object.hasOwn(payloads, name) && payloads[name]) || {})
    return { name, trigger: FIRST_EVENT + index, fields, fieldNames: Object.keys(fields) }
  })
}

function encode(world: World, { type, choices }: Field, value: unknown): number {
  if (choices !== undefined) return choices.indexOf(value as string)
  const number = Number(value ?? 0)
  if (type === 'entity') return number > 0 && number < ID_SPAN ? world.ref(number) : number
  return type === 'f32' ? Math.fround(number) : number
}

/** Checks a payload and writes it into `out` as one number for each field. */
export function encodePayload(world: World, event: ChartEvent, payload: object | undefined, out: Float64Array): void {
  const { name, fields, fieldNames } = event
  if (payload !== undefined) checkValues(name, fields, payload)
  for (let at = 0; at < fieldNames.length; at++) {
    const field = fields[fieldNames[at]]
    out[at] = encode(world, field, (payload as Record<string, unknown> | undefined)?.[fieldNames[at]] ?? field.initial)
  }
}

/** Turns the numbers of a payload back into the values of `out`. */
export function decodePayload(
  world: World,
  { fields, fieldNames }: ChartEvent,
  numbers: Float64Array,
  out: Record<string, unknown>,
): void {
  for (let at = 0; at < fieldNames.length; at++) {
    const { type, choices } = fields[fieldNames[at]]
    const number = numbers[at]
    if (type === 'entity') out[fieldNames[at]] = world.resolve(number)
    else out[fieldNames[at]] = type === 'bool' ? number !== 0 : (choices?.[number] ?? number)
  }
}
