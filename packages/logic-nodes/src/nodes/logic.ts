import { type NodeType, nodeType } from '../authoring/node-type.ts'
import { type InputSocket, socket } from '../authoring/sockets.ts'
import { NumberWire } from '../values/wires.ts'
import { overLanes } from './kernel.ts'
import { compareValues, comparisonCode, comparisonSetting } from './operators.ts'

type Condition<Inputs extends Record<string, InputSocket>> = NodeType<'condition', Inputs, { out: 'boolean' }>

/** Bit `2 * a + b` of `truthTable` is the result. */
function gate(type: string, truthTable: number): Condition<Record<'a' | 'b', InputSocket<'boolean', true>>> {
  return nodeType(type, {
    kind: 'condition',
    inputs: { a: socket('boolean'), b: socket('boolean') },
    setup: ({ world, inputs: { a, b }, outputs: { out } }) => ({
      all: overLanes(world, 'gate', truthTable, a.values, b.values, out.values),
    }),
  })
}

/** Both are met. */
export const and = gate('and', 0b1000)
/** Either is met. */
export const or = gate('or', 0b1110)
/** `a` is met and `b` is not. */
export const andNot = gate('andNot', 0b0100)
/** `a` is met, or `b` is not. */
export const orNot = gate('orNot', 0b1101)
/** Exactly one is met. */
export const xor = gate('xor', 0b0110)

type ManyInputs = Record<'a' | 'b' | 'c' | 'd' | 'e' | 'f', InputSocket<'boolean', false>>

/** An input that is left out is `neutral`; the result is that too unless some input differs. */
function manyGate(type: string, neutral: boolean): Condition<ManyInputs> {
  const each = socket('boolean', neutral)
  return nodeType(type, {
    kind: 'condition',
    inputs: { a: each, b: each, c: each, d: each, e: each, f: each },
    setup({ inputs, outputs }) {
      const wires = Object.values(inputs)
      return (lane) => {
        let differs = false
        for (const wire of wires) differs ||= wire.at(lane) !== neutral
        outputs.out.set(lane, differs !== neutral)
      }
    },
  })
}

/** All of up to six conditions are met. */
export const allOf = manyGate('allOf', true)
/** Any of up to six conditions is met. */
export const anyOf = manyGate('anyOf', false)

/** Negation. WAITING passes through. */
export const not = nodeType('not', {
  kind: 'condition',
  inputs: { value: socket('boolean') },
  setup: ({ inputs: { value }, outputs: { out } }) => ({
    all(lanes, count): void {
      for (let index = 0; index < count; index++) out.values[lanes[index]] = value.values[lanes[index]] ^ 1
      if (value.missing > 0)
        for (let index = 0; index < count; index++) if (value.waits(lanes[index])) out.unset(lanes[index])
    },
  }),
})

/** Compares two values. */
export const compare = nodeType('compare', {
  kind: 'condition',
  inputs: { a: socket('any'), b: socket('any') },
  settings: { operator: comparisonSetting },
  setup({ world, inputs: { a, b }, settings, outputs: { out } }) {
    const code = comparisonCode(settings.operator)
    const results = out.values
    const quick =
      a instanceof NumberWire && b instanceof NumberWire
        ? overLanes(world, 'compare', code, a.values, b.values, results)
        : undefined
    return {
      all(lanes, count): unknown {
        if (quick !== undefined && a.missing + b.missing === 0) return quick(lanes, count)
        for (let index = 0; index < count; index++) {
          results[lanes[index]] = +compareValues(code, a.value(lanes[index]), b.value(lanes[index]))
        }
      },
    }
  },
})

function nullTest(type: string, wanted: boolean): Condition<{ value: InputSocket<'any', true> }> {
  return nodeType(type, {
    kind: 'condition',
    inputs: { value: socket('any') },
    setup:
      ({ inputs, outputs }) =>
      (lane) =>
        outputs.out.set(lane, (inputs.value.value(lane) === null) === wanted),
  })
}

/** The value is null or a removed object. */
export const isNull = nullTest('isNull', true)
/** The value is neither null nor a removed object. */
export const notNull = nullTest('notNull', false)

/** `out` is true when `when` is met, and `otherwise` when it is not. */
export const branch = nodeType('branch', {
  kind: 'condition',
  inputs: { when: socket('boolean') },
  outputs: { out: 'boolean', otherwise: 'boolean' },
  setup:
    ({ inputs: { when }, outputs }) =>
    (lane) => {
      outputs.out.set(lane, when.at(lane))
      outputs.otherwise.set(lane, !when.at(lane))
    },
})

const EITHER = { ...socket('any'), optional: true }

/** `a` when `when` is met, else `b`. It waits only for the one that it gives. */
export const valueSwitch = nodeType('valueSwitch', {
  kind: 'parameter',
  inputs: { when: socket('boolean'), a: EITHER, b: EITHER },
  outputs: { out: 'any' },
  refine: ({ a, b }) => ({ out: a === b ? a : 'any' }),
  setup({ world, inputs: { when, a, b }, outputs: { out } }) {
    const isNumeric = a instanceof NumberWire && b instanceof NumberWire && out instanceof NumberWire
    const quick = isNumeric ? overLanes(world, 'pick', when.values, a.values, b.values, out.values) : undefined
    return {
      all(lanes, count): unknown {
        if (quick !== undefined && a.missing + b.missing === 0) return quick(lanes, count)
        for (let index = 0; index < count; index++) {
          const lane = lanes[index]
          const chosen = when.at(lane) ? a : b
          if (chosen.waits(lane)) out.unset(lane)
          else out.write(lane, chosen.value(lane))
        }
      },
    }
  },
})
