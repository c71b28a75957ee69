// The instructions for operations on registers. An f64 node takes two vectors, with two lanes in each half.
import { type Node, type PureOp, Spread, type Type } from '../ir/nodes.ts'
import { indexOf } from './link.ts'
import { type Code, call, int, lane, SIMD, scalar, shuffle, simd, vector } from './wasm.ts'

/** The code that gives a node's value, or one half of it. */
export type Read = (node: Node, half?: number) => Code

type Opcodes = Readonly<Partial<Record<PureOp, number>>>

const BITS: Opcodes = { and: SIMD.and, andNot: SIMD.andNot, or: SIMD.or, xor: SIMD.xor, not: SIMD.not }
const SHIFTS32: Opcodes = { shl: 171, shr: 172, shrUnsigned: 173 }

export const OPCODES: Readonly<Record<Type, Opcodes>> = {
  bool: BITS,
  i32: {
    ...{ ...BITS, ...SHIFTS32, eq: 55, ne: 56, lt: 57, below: 58, le: 61 },
    ...{ abs: 160, neg: 161, add: 174, sub: 177, mul: 181, min: 182, max: 184 },
  },
  f32: {
    ...{ ...BITS, ...SHIFTS32, eq: 65, ne: 66, lt: 67, le: 69, ceil: 103, floor: 104, trunc: 105, nearest: 106 },
    ...{
      abs: 224,
      neg: 225,
      sqrt: 227,
      add: 228,
      sub: 229,
      mul: 230,
      div: 231,
      min: 232,
      max: 233,
      lesser: 234,
      greater: 235,
    },
  },
  f64: {
    ...{
      ...BITS,
      shl: 203,
      shrUnsigned: 205,
      eq: 71,
      ne: 72,
      lt: 73,
      le: 75,
      ceil: 116,
      floor: 117,
      trunc: 122,
      nearest: 148,
    },
    ...{
      abs: 236,
      neg: 237,
      sqrt: 239,
      add: 240,
      sub: 241,
      mul: 242,
      div: 243,
      min: 244,
      max: 245,
      lesser: 246,
      greater: 247,
    },
  },
}

export const LANES = [0, 1, 2, 3]
/** Adding 1.5 × 2⁵² to a whole number leaves it in the low bits. */
const INTO_LOW_BITS = 6755399441055744

export function constantOf(type: Type, value: number): Code {
  if (type === 'f64') return vector(new Float64Array(2).fill(value))
  return vector(
    type === 'f32' ? new Float32Array(4).fill(value) : new Int32Array(4).fill(type === 'bool' ? -value : value),
  )
}

/** A mask, for one half of a node of some type. */
export function maskFor(type: Type, mask: Code, half: number): Code {
  return type === 'f64' ? shuffle(4, [2 * half, 2 * half, 2 * half + 1, 2 * half + 1], mask) : mask
}

/** The low 32 bits of each lane of two halves. */
const joinLow = (low: Code, high: Code): Code => shuffle(4, [0, 2, 4, 6], low, high)

function convert({ op, type, args: [source] }: Node, half: number, read: Read): Code {
  if (type === 'f64') {
    const opcode = op === 'unsigned' ? SIMD.f64FromU32 : source.type === 'f32' ? SIMD.f64FromF32 : SIMD.f64FromI32
    return simd(opcode, half === 0 ? read(source) : shuffle(8, [1, 1], read(source)))
  }
  if (source.type === 'bool') return simd(OPCODES.i32.shrUnsigned as number, read(source), int(31))
  if (source.type !== 'f64') return simd(type === 'f32' ? SIMD.f32FromI32 : SIMD.i32FromF32, read(source))
  const [low, high] = [read(source, 0), read(source, 1)]
  if (type === 'f32') return shuffle(8, [0, 2], simd(SIMD.f32FromF64, low), simd(SIMD.f32FromF64, high))
  const shifted = (each: Code): Code => simd(OPCODES.f64.add as number, each, constantOf('f64', INTO_LOW_BITS))
  return joinLow(shifted(low), shifted(high))
}

function shift({ op, type, args: [value, count] }: Node, half: number, read: Read): Code {
  const countIn = (index: number): Code =>
    count.op === 'constant' ? int(count.detail) : lane(SIMD.extractI32, index, read(count))
  if (count.spread !== Spread.varying) return simd(OPCODES[type][op as PureOp] as number, read(value, half), countIn(0))
  // WebAssembly shifts all lanes by one count.
  const shifted = (index: number): Code =>
    scalar(op as 'shl', lane(SIMD.extractI32, index, read(value)), countIn(index))
  return LANES.reduce((rest, index) => lane(SIMD.replaceI32, index, rest, shifted(index)), read(value))
}

/** The code for one half of a node whose operation is pure. */
export function operate(node: Node, half: number, read: Read): Code {
  const { op, type, args } = node
  const [first, second, third] = args
  switch (op) {
    case 'select':
      return simd(SIMD.bitselect, read(second, half), read(third, half), maskFor(type, read(first), half))
    case 'keep':
      return simd(SIMD.and, read(second, half), maskFor(type, read(first), half))
    case 'convert':
    case 'unsigned':
    case 'lowBits':
      return convert(node, half, read)
    case 'shl':
    case 'shr':
    case 'shrUnsigned':
      return shift(node, half, read)
    case 'fmod': {
      const rest = (index: number): Code =>
        call(indexOf('remainder'), ...args.map((each) => lane(SIMD.extractF64, index, read(each, half))))
      return [0, 1].reduce((others, index) => lane(SIMD.replaceF64, index, others, rest(index)), read(first, half))
    }
    default: {
      const on = (part: number): Code =>
        simd(
          OPCODES[first.type][op as PureOp] as number,
          args.map((each) => read(each, part)),
        )
      return type === 'bool' && first.type === 'f64' ? joinLow(on(0), on(1)) : on(half)
    }
  }
}
