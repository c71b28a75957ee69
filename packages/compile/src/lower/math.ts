import { math } from '@murmura/ecs-core'
import { suggest } from '@murmura/ecs-core/base'
import type { Graph } from '../ir/graph.ts'
import { asF32, asF64 } from '../ir/narrow.ts'
import type { Node } from '../ir/nodes.ts'
import { parseFunction, type Source } from '../parse/source.ts'
import { apply, copySign, wholeRemainder } from './arithmetic.ts'
import type { Flow } from './flow.ts'
import { library } from './library.ts'
import { numbersOf } from './operands.ts'
import { exactly, numberOf, type Scalar, SLOTS, singleOf, type Thing, thing, type Value, wholeValue } from './values.ts'

/** The functions of `math` that take and give numbers, with how many they take. */
export const SCALAR_MATH = {
  ...{ sin: 1, cos: 1, tan: 1, sinDegrees: 1, cosDegrees: 1, asin: 1, acos: 1, atan: 1, atan2: 2 },
  ...{ exp: 1, log: 1, pow: 2, hypot: 3, asinh: 1 },
} as const

export type MathName = keyof typeof SCALAR_MATH

type Intrinsic = (g: Graph, ...args: Scalar[]) => Scalar

/** The bits of a fraction, and the bias of an exponent. */
const formatOf = ({ type }: Node): readonly [number, number] => (type === 'f32' ? [23, 127] : [52, 1023])

const elementwise =
  (operation: (g: Graph, ...args: Node[]) => Node): Intrinsic =>
  (g, ...args) =>
    apply(g, args, (...nodes) => operation(g, ...nodes))

const INTRINSICS: Readonly<Record<string, Intrinsic | undefined>> = {
  nearest: elementwise((g, value) => g.op('nearest', value)),
  whole: elementwise((g, value) => g.op('trunc', value)),
  fmod: elementwise((g, a, b) => g.op('fmod', a, b)),
  copySign: elementwise(copySign),
  // A whole number that is added to 2 to the power of the fraction's bits ends up in the lowest of them.
  powerOfTwo: elementwise((g, exponent) => {
    const [bits, bias] = formatOf(exponent)
    return g.op('shl', g.op('add', exponent, g.constant(exponent.type, 2 ** bits + bias)), g.int(bits))
  }),
  exponentOf: elementwise((g, value) => {
    const [bits, bias] = formatOf(value)
    const biased = g.op('or', g.op('shrUnsigned', value, g.int(bits)), g.constant(value.type, 2 ** bits))
    return g.op('sub', biased, g.constant(value.type, 2 ** bits + bias))
  }),
  mantissaOf: elementwise((g, value) =>
    g.op('or', g.op('andNot', value, g.constant(value.type, Infinity)), g.constant(value.type, 1)),
  ),
  negateIfOdd: elementwise((g, value, whole) => g.op('xor', value, g.op('shl', whole, g.int(31)))),
  lowBits: (g, { exact }) => exactly(g, g.cast('lowBits', 'i32', exact)),
  single: (g, value) => singleOf(g, value.single),
  double: (g, value) => exactly(g, wholeValue(g, value)),
}

const isPowerOfTwo = ({ op, detail }: Node): boolean =>
  op === 'constant' && detail === 2 ** (31 - Math.clz32(detail)) && detail >= 1

const sources = new Map<string, Source>()

function sourceOf(name: string): Source {
  const source = sources.get(name) ?? parseFunction(`math.${name}`, library[name as keyof typeof library])
  sources.set(name, source)
  return source
}

/** Writes out a function at the present place. */
export type Inline = (source: Source, args: readonly Value[], self: Value | undefined) => Value

/** The portable maths, compiled from library.ts. */
export class Maths {
  private readonly flow: Flow
  private readonly inline: Inline
  private readonly library: Thing

  constructor(flow: Flow, inline: Inline) {
    this.flow = flow
    this.inline = inline
    this.library = thing('the library', {
      get: (name) => thing(name, { call: (args) => this.call(name, args as Scalar[]) }),
    })
  }

  /** `math`, as the scope has it. */
  get object(): Thing {
    const { flow } = this
    return thing('math', {
      get: (name) => {
        if (!Object.hasOwn(SCALAR_MATH, name)) {
          const fix = Object.hasOwn(Math, name) ? `Write Math.${name}.` : suggest(name, Object.keys(SCALAR_MATH))
          flow.refuse(`math.${name} cannot be compiled.`, fix)
        }
        return thing(`math.${name}`, {
          call: (args) => {
            const given = name === 'hypot' && args.length === 2 ? [...args, numberOf(flow.g, 0)] : args
            return this.apply(name as MathName, numbersOf(flow, `math.${name}`, given, SCALAR_MATH[name as MathName]))
          },
        })
      },
    })
  }

  /** A function of `math`, by the rule of precision. */
  apply(name: MathName, args: readonly Scalar[]): Scalar {
    const { g } = this.flow
    const in64 = (...nodes: Node[]): Node => {
      if (nodes.some(({ op }) => op !== 'constant')) return this.in64(name, nodes)
      const [a, b, c] = nodes.map(({ detail }) => detail)
      return g.constant('f64', math[name](a, b, c))
    }
    return apply(g, args, in64, (...nodes) => this.in32(name, nodes))
  }

  /** `a % b` */
  remainder(a: Scalar, b: Scalar): Scalar {
    const { g } = this.flow
    const in32 = (x: Node, y: Node): Node =>
      isPowerOfTwo(y)
        ? this.call('binaryRemainder', [singleOf(g, asF32(g, x)), numberOf(g, y.detail)]).single
        : this.in32('remainder', [x, y])
    const in64 = (x: Node, y: Node): Node => {
      if (x.op === 'constant' && y.op === 'constant') return g.op('fmod', x, y)
      const whole = wholeRemainder(g, x, y)
      if (whole) return whole
      if (x.fitsF32 && y.fitsF32) return asF64(g, in32(x, y))
      return this.in64(isPowerOfTwo(y) ? 'binaryRemainder' : 'remainder', [x, y])
    }
    return apply(g, [a, b], in64, in32)
  }

  /** Calls a function of the library. Its result is right in every lane, so that later calls can share it. */
  call(name: string, args: readonly Scalar[]): Scalar {
    const { flow } = this
    const { g } = flow
    const intrinsic = INTRINSICS[name]
    if (intrinsic) return intrinsic(g, ...args)
    const key = `${name} ${args.flatMap((each) => SLOTS.map((slot) => each[slot].id))}`
    return g.once(key, () => flow.call(g.yes, () => this.inline(sourceOf(name), args, this.library) as Scalar))
  }

  private in64(name: string, nodes: readonly Node[]): Node {
    const { g } = this.flow
    return wholeValue(
      g,
      this.call(
        name,
        nodes.map((node) => exactly(g, node)),
      ),
    )
  }

  private in32(name: string, nodes: readonly Node[]): Node {
    const { g } = this.flow
    if (!(`${name}32` in library)) return asF32(g, this.in64(name, nodes))
    return this.call(
      `${name}32`,
      nodes.map((node) => singleOf(g, asF32(g, node))),
    ).single
  }
}
