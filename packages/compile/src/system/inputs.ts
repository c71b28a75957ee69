// The numbers that a step is given: `values` and `random`.
import { asBool, asF32, asF64, asI32, asUnsigned } from '../ir/narrow.ts'
import type { Element, Node } from '../ir/nodes.ts'
import { between, ELEMENT_RANGES } from '../ir/ranges.ts'
import { bitsOf, calculate } from '../lower/arithmetic.ts'
import { numbersOf } from '../lower/operands.ts'
import { booleanOf, exactly, numberOf, type Scalar, type Thing, thing, type Value } from '../lower/values.ts'
import { arrayOf, type Parts, record } from './parts.ts'

/** What each of `values` is: an element stands for a table of them. */
export type ValueTypes = readonly (readonly [name: string, type: 'number' | 'boolean' | Element])[]

/** Longer loops would run out of turns. */
export const MAX_TABLE = 2 ** 24
const GOLDEN = 0x9e3779b9

function tableOf(parts: Parts, name: string, element: Element, index: number): Thing {
  const { flow, origins, codec } = parts
  const buffer = origins.buffer({ kind: 'table', name }, element)
  const length = asI32(flow.g, origins.parameter(index, between(0, MAX_TABLE)))
  return arrayOf(parts, `values.${name}`, length, { read: (at) => codec.number(element, origins.gather(buffer, at)) })
}

/** When a system is defined there is no world to ask, so each value passes for both a number and a table. */
function provisional(parts: Parts): Thing {
  const { flow, origins } = parts
  const names: string[] = []
  return thing('values', {
    get(name) {
      const index = names.includes(name) ? names.indexOf(name) : names.push(name) - 1
      return exactly(flow.g, origins.parameter(2 * index), { otherwise: tableOf(parts, name, 'f32', 2 * index + 1) })
    },
  })
}

export function valuesOf(parts: Parts, types: ValueTypes | undefined): Thing {
  if (types === undefined) return provisional(parts)
  const { flow, origins } = parts
  const { g } = flow
  const entries = types.map(([name, type], index): [string, Value] => {
    if (type === 'number') return [name, exactly(g, origins.parameter(index))]
    if (type === 'boolean') return [name, booleanOf(g, asBool(g, origins.parameter(index)))]
    return [name, tableOf(parts, name, type, index)]
  })
  return record(parts, 'values', entries, 'values')
}

/** The core's `random.at`. At 32 bits it keeps the first 24, since rounding could give 1. */
export function randomOf({ flow, origins, codec, plan, entity }: Parts): Thing {
  const { g } = flow
  const spread = (bits: Node, by: number): Node => g.op('xor', bits, g.op('shrUnsigned', bits, g.int(by)))
  const mix = (bits: Node): Node =>
    spread(g.op('mul', spread(g.op('mul', spread(bits, 16), g.int(0x21f0aaad)), 15), g.int(0x735a2d97)), 15)
  const step = (key: Node, count: Node): Node => mix(g.op('add', key, g.op('mul', count, g.int(GOLDEN))))
  const key = (name: 'tickKey' | 'drawKey'): Node => asI32(g, origins.parameter(name, ELEMENT_RANGES.i32))
  const draws = {}
  flow.state.set(draws, numberOf(g, 0))
  return thing('random', {
    call(args) {
      const [draw = flow.state.get(draws) as Scalar] = numbersOf(flow, 'random', args, Math.min(args.length, 1))
      if (args.length === 0) flow.state.set(draws, calculate(g, 'add', draw, numberOf(g, 1)))
      const bits = step(g.op('xor', step(key('tickKey'), entity), key('drawKey')), bitsOf(g, draw))
      if (plan.precision === 64) return exactly(g, g.op('mul', asUnsigned(g, bits), g.constant('f64', 2 ** -32)))
      const high = asF32(g, asF64(g, g.op('shrUnsigned', bits, g.int(8))))
      return codec.number('f32', g.op('mul', high, g.constant('f32', 2 ** -24)))
    },
  })
}
