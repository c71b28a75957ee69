import { type Entity, f64, string } from '@murmura/ecs-core'
import { checkChoice, MurmuraError, type NumberArray, option, readOptions } from '@murmura/ecs-core/base'
import { PULSES, type PulseOptions, type Sensor, type SensorHooks, type SensorSite } from '../brick.ts'
import { builtInSensor, detailOf, notBelow } from '../built-in.ts'
import { type Located, locate, PropertyAccess, type Value } from '../operations/property-access.ts'
import type { Address } from '../properties.ts'

/** Options of `sensor.property`. Give one test. */
export interface PropertyTest extends PulseOptions {
  readonly equals?: Value
  readonly notEquals?: Value
  readonly lessThan?: number
  readonly greaterThan?: number
  /** With `max`, an interval that includes both ends. */
  readonly min?: number
  readonly max?: number
  /** True when the value's text form differs from that of the last sample. */
  readonly changed?: true
}

const TESTS = ['equals', 'notEquals', 'lessThan', 'greaterThan', 'min', 'max', 'changed'] as const
const FIELDS = { number: f64(), text: string() }

// Both look at all 32 rows without a branch. The caller masks out those that lack the component.
function within(data: NumberArray, first: Entity, min: number, max: number): number {
  let bits = 0
  for (let bit = 0; bit < 32; bit++) bits |= (+(data[first + bit] >= min) & +(data[first + bit] <= max)) << bit
  return bits
}

function beyond(data: NumberArray, first: Entity, sign: number, limit: number): number {
  let bits = 0
  for (let bit = 0; bit < 32; bit++) bits |= +(data[first + bit] * sign > limit) << bit
  return bits
}

/** The number that a column holds when its text form is the literal's, or NaN if it never is. */
function wantedNumber({ type, name }: Located, literal: Value): number {
  const wanted =
    type === 'boolean' ? ['FALSE', 'TRUE'].indexOf(String(literal).toUpperCase()) : Number.parseFloat(String(literal))
  if (type === 'boolean' ? wanted >= 0 : !Number.isNaN(wanted)) return wanted
  throw new MurmuraError(`sensor.property: the ${type} ${name} can never equal ${JSON.stringify(literal)}.`)
}

function changes({ world, set, store }: SensorSite<typeof FIELDS>, access: PropertyAccess): SensorHooks<undefined> {
  const last = access.type === 'string' ? store.text : store.number
  function sample(entity: Entity): boolean {
    if (!access.has(entity)) return false
    const before = last[entity]
    last[entity] = access.type === 'string' ? world.intern(access.text(entity)) : Math.round(access.data[entity] * 1e6)
    return !Object.is(before + 0, last[entity] + 0)
  }
  world.onAdd(set, sample)
  return { sample }
}

/** Tests a property of the owner. If the owner lacks it, only `notEquals` is true. */
export function property(address: Address, options: PropertyTest): Sensor<undefined> {
  const { lessThan, greaterThan, ...range } = readOptions('sensor.property', options, {
    ...PULSES,
    equals: option.unchecked,
    notEquals: option.unchecked,
    lessThan: option.number(0, {}),
    greaterThan: option.number(0, {}),
    min: option.number(-Infinity, {}),
    max: notBelow('min'),
    changed: option.unchecked,
  })
  const located = locate('sensor.property', address)
  const given = new Set(
    TESTS.filter((test) => options[test] !== undefined).map((test) => (test === 'max' ? 'min' : test)),
  )
  if (given.size !== 1)
    throw new MurmuraError(`sensor.property on ${located.name} needs exactly one test of: ${TESTS.join(', ')}.`)
  const [test] = given
  const literal = options.equals ?? options.notEquals
  const { type, choices } = located.component.fields[located.field]
  if (literal !== undefined && choices !== undefined)
    checkChoice(`sensor.property: ${located.name}`, String(literal), choices)
  const exact = type === 'f32' ? Math.fround : Number
  const equal = literal === undefined || located.type === 'string' ? undefined : wantedNumber(located, literal)
  const [min, max] = [exact(equal ?? range.min), exact(equal ?? range.max)]
  const sign = test === 'lessThan' ? -1 : test === 'greaterThan' ? 1 : 0
  const limit = sign * exact(sign < 0 ? lessThan : greaterThan)
  const flip = test === 'notEquals' ? -1 : 0
  return builtInSensor(options, {
    type: 'Property',
    detail: `${located.name} ${detailOf(options)}`,
    properties: [located.component],
    fields: test === 'changed' ? FIELDS : undefined,
    setup(site): SensorHooks<undefined> {
      const access = new PropertyAccess(site.world, located)
      const { data } = access
      const { bits } = access.table
      if (test === 'changed') return changes(site, access)
      if (access.type !== 'string') {
        if (sign !== 0) return { sampleBlock: (first) => beyond(data, first, sign, limit) & bits[first >>> 5] }
        return { sampleBlock: (first) => (within(data, first, min, max) & bits[first >>> 5]) ^ flip }
      }
      if (literal !== undefined)
        return {
          sample: (entity) => (access.has(entity) && access.text(entity) === String(literal)) === (flip === 0),
        }
      return {
        sample(entity) {
          const value = access.has(entity) ? Number.parseFloat(access.text(entity)) : Number.NaN
          return sign === 0 ? value >= min && value <= max : value * sign > limit
        },
      }
    },
  })
}
