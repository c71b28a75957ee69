import { MurmuraError, type Vector } from '@murmura/ecs-core'
import { type LogicNode, nodeType } from '../authoring/node-type.ts'
import { choiceSetting, type SOURCE, type SocketInput, type SocketOutput, socket } from '../authoring/sockets.ts'
import type { AnyNodeType } from '../authoring/spec.ts'
import { isVector, type SocketType, type SocketValue } from '../values/value.ts'
import { NumberWire, VectorWire, type Wire } from '../values/wires.ts'
import { overLanes } from './kernel.ts'
import { arithmeticCode, arithmeticSetting, calculate } from './operators.ts'

function calculateValues(code: number, a: SocketValue, b: SocketValue): SocketValue | undefined {
  if (typeof a === 'number') return typeof b === 'number' ? calculate(code, a, b) : undefined
  const by = typeof b === 'number' ? { x: b, y: b, z: b } : b
  if (!isVector(a) || !isVector(by)) return undefined
  return { x: calculate(code, a.x, by.x), y: calculate(code, a.y, by.y), z: calculate(code, a.z, by.z) }
}

/** The arrays of a wire of numbers or vectors. */
function columnsOf(wire: Wire): Float64Array[] {
  return wire instanceof VectorWire ? [wire.x, wire.y, wire.z] : wire instanceof NumberWire ? [wire.values] : []
}

const NUMERIC: readonly SocketType[] = ['number', 'boolean', 'vector', 'any']

/** As in a number socket, a boolean is 1 or 0. */
function operandOf(wire: Wire, lane: number): SocketValue {
  const value = wire.value(lane)
  return typeof value === 'boolean' ? Number(value) : value
}

type Scalar = number | SocketOutput<'number' | 'boolean'>
type Spatial = (Partial<Vector> & { readonly [SOURCE]?: never }) | SocketOutput<'vector'>
type Operand = Scalar | Spatial | SocketOutput<'number' | 'boolean' | 'vector' | 'any'>

type MathNode = AnyNodeType &
  (<A extends Operand>(options: {
    readonly a: A
    readonly b: [A] extends [Scalar] ? SocketInput<'number'> : Operand
    readonly operator?: ReturnType<typeof arithmeticSetting.check>
    readonly id?: string
  }) => LogicNode<{ out: A extends Scalar ? 'number' : A extends Spatial ? 'vector' : 'any' }>)

/** Adds, subtracts, multiplies or divides numbers, or vectors part by part. A number `a` with a vector `b` has no result. */
export const math = nodeType('math', {
  kind: 'parameter',
  inputs: { a: socket('any'), b: socket('any') },
  settings: { operator: arithmeticSetting },
  outputs: { out: 'any' },
  refine({ a, b }) {
    const wrong = [a, b].find((type) => !NUMERIC.includes(type))
    if (wrong !== undefined) throw new MurmuraError(`math takes numbers and vectors, but got a ${wrong} socket.`)
    return { out: a === 'boolean' ? 'number' : a }
  },
  setup({ world, inputs: { a, b }, settings, outputs: { out } }) {
    const code = arithmeticCode(settings.operator)
    const [lefts, rights, results] = [a, b, out].map(columnsOf)
    const isTyped = rights.length > 0 && lefts.length >= rights.length
    const parts = isTyped
      ? results.map((result, part) =>
          overLanes(world, 'calculate', code, lefts[part], rights[part % rights.length], result),
        )
      : []
    return {
      all(lanes, count): void {
        for (const part of parts) part(lanes, count)
        if (isTyped && a.missing + b.missing === 0) return
        for (let index = 0; index < count; index++) {
          const lane = lanes[index]
          if (isTyped && a.has(lane) && b.has(lane)) continue
          const result = calculateValues(code, operandOf(a, lane), operandOf(b, lane))
          if (result === undefined) out.unset(lane)
          else out.write(lane, result)
        }
      },
    }
  },
}) as MathNode

/** `value`, kept from `min` to `max`. */
export const clamp = nodeType('clamp', {
  kind: 'parameter',
  inputs: { value: socket('number'), min: socket('number', 0), max: socket('number', 1) },
  outputs: { out: 'number' },
  setup: ({ inputs, outputs }) => ({
    all(lanes, count): void {
      const [value, min, max, out] = [inputs.value.values, inputs.min.values, inputs.max.values, outputs.out.values]
      for (let index = 0; index < count; index++) {
        const lane = lanes[index]
        out[lane] = Math.max(min[lane], Math.min(max[lane], value[lane]))
      }
    },
  }),
})

/** Maps `value` from one range to another. An empty first range has no result. */
export const mapRange = nodeType('mapRange', {
  kind: 'parameter',
  inputs: {
    value: socket('number'),
    fromMin: socket('number', 0),
    fromMax: socket('number', 1),
    toMin: socket('number', 0),
    toMax: socket('number', 1),
    clamp: socket('boolean', false),
  },
  outputs: { out: 'number' },
  setup:
    ({ inputs: { value, fromMin, fromMax, toMin, toMax, clamp }, outputs: { out } }) =>
    (lane) => {
      if (fromMax.at(lane) === fromMin.at(lane)) return
      const share = (value.at(lane) - fromMin.at(lane)) / (fromMax.at(lane) - fromMin.at(lane))
      const kept = clamp.at(lane) ? Math.min(1, Math.max(0, share)) : share
      out.set(lane, toMin.at(lane) + (toMax.at(lane) - toMin.at(lane)) * kept)
    },
})

/** The number `factor` of the way from `a` to `b`. */
export const interpolate = nodeType('interpolate', {
  kind: 'parameter',
  inputs: { a: socket('number'), b: socket('number'), factor: socket('number', 0.5) },
  outputs: { out: 'number' },
  setup:
    ({ inputs: { a, b, factor }, outputs: { out } }) =>
    (lane) =>
      out.set(lane, a.at(lane) + (b.at(lane) - a.at(lane)) * factor.at(lane)),
})

/** `value` if it is above (or below) `threshold`. Otherwise 0, or with `elseZero` off, the threshold. */
export const threshold = nodeType('threshold', {
  kind: 'parameter',
  inputs: { value: socket('number'), threshold: socket('number'), elseZero: socket('boolean', true) },
  settings: { operator: choiceSetting('>', '<') },
  outputs: { out: 'number' },
  setup:
    ({ inputs: { value, threshold, elseZero }, settings: { operator }, outputs: { out } }) =>
    (lane) => {
      const passes = operator === '>' ? value.at(lane) > threshold.at(lane) : value.at(lane) < threshold.at(lane)
      out.set(lane, passes ? value.at(lane) : elseZero.at(lane) ? 0 : threshold.at(lane))
    },
})

/** `value` is between `min` and `max`, and is neither. */
export const withinRange = nodeType('withinRange', {
  kind: 'condition',
  inputs: { value: socket('number'), min: socket('number'), max: socket('number') },
  setup:
    ({ inputs: { value, min, max }, outputs: { out } }) =>
    (lane) =>
      out.set(lane, value.at(lane) > min.at(lane) && value.at(lane) < max.at(lane)),
})

/** A number without its sign. */
export const absolute = nodeType('absolute', {
  kind: 'parameter',
  inputs: { value: socket('number') },
  outputs: { out: 'number' },
  setup:
    ({ inputs, outputs }) =>
    (lane) =>
      outputs.out.set(lane, Math.abs(inputs.value.at(lane))),
})

/** A seeded number from `min` up to, but not including, `max`. */
export const randomFloat = nodeType('randomFloat', {
  kind: 'parameter',
  inputs: { min: socket('number', 0), max: socket('number', 1) },
  outputs: { out: 'number' },
  setup:
    ({ inputs: { min, max }, outputs: { out }, random }) =>
    (lane, owner) =>
      out.set(lane, min.at(lane) + (max.at(lane) - min.at(lane)) * random(owner)),
})

/** A seeded whole number from `min` to `max`, both included. If there is none, there is no result. */
export const randomInteger = nodeType('randomInteger', {
  kind: 'parameter',
  inputs: { min: socket('number', 0), max: socket('number') },
  outputs: { out: 'number' },
  setup:
    ({ inputs: { min, max }, outputs: { out }, random }) =>
    (lane, owner) => {
      const lowest = Math.ceil(min.at(lane))
      const choices = Math.floor(max.at(lane)) - lowest + 1
      if (choices > 0) out.set(lane, lowest + Math.floor(choices * random(owner)))
    },
})

/** A seeded point in the box from `min` to `max`. */
export const randomVector = nodeType('randomVector', {
  kind: 'parameter',
  inputs: { min: socket('vector', { x: -1, y: -1, z: -1 }), max: socket('vector', { x: 1, y: 1, z: 1 }) },
  outputs: { out: 'vector' },
  setup({ inputs: { min, max }, outputs: { out }, random }) {
    const point = new Float64Array(3)
    return (lane, owner) => {
      const low = min.array(lane)
      const high = max.array(lane)
      for (let axis = 0; axis < 3; axis++) point[axis] = low[axis] + (high[axis] - low[axis]) * random(owner, axis)
      out.setArray(lane, point)
    }
  },
})

/** A seeded item of a list. An empty one has no result. */
export const randomItem = nodeType('randomItem', {
  kind: 'parameter',
  inputs: { list: socket('list') },
  outputs: { out: 'any' },
  reads: 'containers',
  setup:
    ({ inputs: { list }, outputs: { out }, random }) =>
    (lane, owner) => {
      const items = list.at(lane)
      if (items.length > 0) out.write(lane, items[Math.floor(items.length * random(owner))])
    },
})
