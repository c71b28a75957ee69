import { type Entity, MurmuraError, Position, Rotation, Scale, Velocity, type World } from '@murmura/ecs-core'
import type { Address, GameProperty, PropertyType } from '@murmura/logic-bricks'
import { locate, PropertyAccess } from '@murmura/logic-bricks/internal'
import { type LogicNode, nodeType } from '../authoring/node-type.ts'
import { POSE } from '../authoring/plan.ts'
import { maybe, type SocketInput, socket } from '../authoring/sockets.ts'
import type { AnyNodeType } from '../authoring/spec.ts'
import type { SocketType, SocketValue } from '../values/value.ts'
import { NumberWire, type Wire } from '../values/wires.ts'
import { overLanes } from './kernel.ts'
import {
  arithmeticCode,
  arithmeticSetting,
  calculate,
  compareValues,
  comparisonCode,
  comparisonSetting,
} from './operators.ts'
import { componentSetting, located, propertySetting } from './settings.ts'

const SOCKETS = { boolean: 'boolean', integer: 'number', float: 'number', timer: 'number', string: 'text' } as const
const POSE_COMPONENTS: readonly unknown[] = [Position, Rotation, Scale, Velocity]
const TARGET = { inputs: { object: socket('object') }, settings: { property: propertySetting } }

function accessTo(world: World, address: Address): PropertyAccess {
  return new PropertyAccess(world, locate('"property"', address))
}

function socketOf(address: Address): SocketType {
  const type = located(address)?.type
  return type === undefined ? 'any' : SOCKETS[type]
}

function stateOf({ property }: { readonly property: Address }): string {
  const found = located(property)
  return POSE_COMPONENTS.includes(found?.component) ? POSE : `property ${found?.name}`
}

function expectType(property: Address, wanted: SocketType): undefined {
  const type = socketOf(property)
  if (type !== 'any' && type !== wanted)
    throw new MurmuraError(`it needs a ${wanted} property, but ${located(property)?.name} is ${type}.`)
}

function isScalar(value: SocketValue): value is boolean | number | string {
  return typeof value !== 'object'
}

function readNumbers(
  access: PropertyAccess,
  objects: Uint32Array,
  out: NumberWire,
  lanes: Uint16Array,
  count: number,
): void {
  const { data } = access
  const { bits } = access.table
  const { values } = out
  for (let index = 0; index < count; index++) {
    const lane = lanes[index]
    const id = objects[lane]
    if ((bits[id >>> 5] & (1 << id)) === 0) out.write(lane, null)
    else values[lane] = data[id]
  }
}

/** A kernel for a property of 32-bit floats. It gives false if there is more to do: it cannot run, or an object lacks the property. */
function floatKernel(
  world: World,
  name: 'readFloats' | 'writeFloats',
  { table, data }: PropertyAccess,
  objects: Uint32Array,
  wire: Wire,
): (lanes: Uint16Array, count: number) => boolean {
  if (!(data instanceof Float32Array && wire instanceof NumberWire)) return () => false
  const run = overLanes(world, name, table.bits, data, objects, wire.values)
  return (lanes, count) => wire.missing === 0 && lanes[count - 1] - lanes[0] === count - 1 && run(lanes, count)
}

function read(access: PropertyAccess, id: Entity, out: Wire, lane: number): void {
  out.write(lane, access.has(id) ? access.get(id) : null)
}

type GetProperty = AnyNodeType &
  (<Property extends Address>(options: {
    readonly object: SocketInput<'object'>
    readonly property: Property
    readonly id?: string
  }) => LogicNode<{
    out: Property extends GameProperty<infer Type extends PropertyType> ? (typeof SOCKETS)[Type] : 'any'
  }>)

/** A game property, or a field of any component. It is null if the object lacks it. */
export const getProperty = nodeType('getProperty', {
  ...TARGET,
  kind: 'parameter',
  outputs: { out: 'any' },
  reads: stateOf,
  refine: (_, { property }) => ({ out: socketOf(property) }),
  setup({ world, inputs: { object }, settings, outputs: { out } }) {
    const access = accessTo(world, settings.property)
    if (out instanceof NumberWire) {
      const quick = floatKernel(world, 'readFloats', access, object.values, out)
      return { all: (lanes, count) => quick(lanes, count) || readNumbers(access, object.values, out, lanes, count) }
    }
    return (lane) => read(access, object.at(lane), out, lane)
  },
}) as GetProperty

/** Sets a property that the object has, converting the value to its type. */
export const setProperty = nodeType('setProperty', {
  ...TARGET,
  kind: 'action',
  inputs: { ...TARGET.inputs, value: socket('any') },
  writes: stateOf,
  refine({ value }): undefined {
    if (!['boolean', 'number', 'text', 'any'].includes(value))
      throw new MurmuraError(`a property cannot hold a ${value}.`)
  },
  setup({ world, inputs: { object, value }, settings, deny }) {
    const access = accessTo(world, settings.property)
    const quick = floatKernel(world, 'writeFloats', access, object.values, value)
    const isFloat = access.type === 'float' && value instanceof NumberWire
    return {
      all(lanes, count): void {
        if (quick(lanes, count)) return
        const { data } = access
        const { bits } = access.table
        const objects = object.values
        const numbers = isFloat && value.missing === 0 ? value.values : undefined
        for (let index = 0; index < count; index++) {
          const lane = lanes[index]
          const id = objects[lane]
          if ((bits[id >>> 5] & (1 << id)) === 0) deny(lane)
          else if (numbers !== undefined) data[id] = numbers[lane]
          else {
            const given = value.value(lane)
            if (isScalar(given)) access.set(id, given)
            else deny(lane)
          }
        }
      },
    }
  },
})

/** Turns a boolean property over. A number goes from 0 to 1, and from anything else to 0. */
export const toggleProperty = nodeType('toggleProperty', {
  ...TARGET,
  kind: 'action',
  writes: stateOf,
  refine: (_, { property }) => (socketOf(property) === 'text' ? expectType(property, 'boolean') : undefined),
  setup({ world, inputs: { object }, settings }) {
    const access = accessTo(world, settings.property)
    return (lane) => access.has(object.at(lane)) && access.set(object.at(lane), !access.get(object.at(lane)))
  },
})

/** Adds to a number property, or subtracts from, multiplies or divides it, and keeps it from `min` to `max`. */
export const modifyProperty = nodeType('modifyProperty', {
  kind: 'action',
  inputs: {
    ...TARGET.inputs,
    value: socket('number', 1),
    min: socket('number', -Infinity),
    max: socket('number', Infinity),
  },
  settings: { ...TARGET.settings, operator: arithmeticSetting },
  writes: stateOf,
  refine: (_, { property }) => expectType(property, 'number'),
  setup({ world, inputs: { object, value, min, max }, settings }) {
    const access = accessTo(world, settings.property)
    const code = arithmeticCode(settings.operator)
    return (lane) => {
      const id = object.at(lane)
      if (!access.has(id)) return false
      return access.set(
        id,
        Math.min(max.at(lane), Math.max(min.at(lane), calculate(code, access.number(id), value.at(lane)))),
      )
    }
  },
})

/** Copies a property from one object to another: to the same property, or to `into`. */
export const copyProperty = nodeType('copyProperty', {
  kind: 'action',
  inputs: { from: socket('object'), to: socket('object') },
  settings: { ...TARGET.settings, into: maybe(propertySetting) },
  reads: stateOf,
  writes: ({ property, into }) => stateOf({ property: into ?? property }),
  setup({ world, inputs: { from, to }, settings: { property, into } }) {
    const [source, target] = [accessTo(world, property), accessTo(world, into ?? property)]
    return (lane) =>
      source.has(from.at(lane)) &&
      target.has(to.at(lane)) &&
      target.set(to.at(lane), source.get(from.at(lane)), source.type)
  },
})

/** The object has a property, tag or other component. */
export const hasProperty = nodeType('hasProperty', {
  kind: 'condition',
  inputs: TARGET.inputs,
  settings: { property: componentSetting },
  setup:
    ({ world, inputs: { object }, settings: { property }, outputs: { out } }) =>
    (lane) =>
      out.set(lane, world.has(object.at(lane), property)),
})

/** Compares a property with a value. It is false if the object lacks the property. */
export const evaluateProperty = nodeType('evaluateProperty', {
  kind: 'condition',
  inputs: { ...TARGET.inputs, value: socket('any') },
  settings: { ...TARGET.settings, operator: comparisonSetting },
  outputs: { out: 'boolean', value: 'any' },
  reads: stateOf,
  refine: (_, { property }) => ({ value: socketOf(property) }),
  setup({ world, inputs: { object, value }, settings, outputs }) {
    const access = accessTo(world, settings.property)
    const code = comparisonCode(settings.operator)
    return (lane) => {
      read(access, object.at(lane), outputs.value, lane)
      outputs.out.set(
        lane,
        outputs.value.has(lane) && compareValues(code, outputs.value.value(lane), value.value(lane)),
      )
    }
  },
})
