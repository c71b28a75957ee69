// What the files that build a step's two parameters have in common.
import { suggest } from '@murmura/ecs-core/base'
import { as, asIndex } from '../ir/narrow.ts'
import type { Buffer, Node } from '../ir/nodes.ts'
import type { Flow } from '../lower/flow.ts'
import type { Maths } from '../lower/math.ts'
import { choose, exactly, type Scalar, singleOf, type Thing, thing, type Value, wholeValue } from '../lower/values.ts'
import type { Codec } from './codec.ts'
import type { Origins } from './origins.ts'
import type { Plan } from './plan.ts'

export interface Parts {
  readonly plan: Plan
  readonly flow: Flow
  readonly maths: Maths
  readonly origins: Origins
  readonly codec: Codec
  /** The lanes' ids. */
  readonly entity: Node
  /** Each writes something that the step has worked out, once it has ended. */
  readonly endings: (() => void)[]
}

/** An object with fixed properties. `option` is the one in which more can be listed. */
export function record(
  { flow }: Parts,
  label: string,
  entries: Iterable<readonly [string, Value]>,
  option?: string,
): Thing {
  const properties = new Map(entries)
  const refuse = (name: string): never =>
    flow.refuse(
      `${label} has no "${name}".`,
      `${properties.size > 0 || !option ? `${suggest(name, properties.keys())} ` : ''}${option ? `List it in the "${option}" option.` : ''}`.trim(),
    )
  return thing(label, { get: (name) => properties.get(name) ?? refuse(name) })
}

/** How the items of an array are reached, by an index that is within it. */
export interface Access {
  read(index: Node): Value
  write?(isValid: Node, index: Node, value: Value): void
}

/** An array. As with a typed one, an index out of range reads as `undefined` and writes nothing. */
export function arrayOf({ flow }: Parts, label: string, length: Node, { read, write }: Access): Thing {
  const { g } = flow
  const check = (at: Scalar): { isValid: Node; index: Node } => {
    const { isValid, index } = asIndex(g, wholeValue(g, at), length)
    return { isValid: g.and(isValid, g.not(at.isBoolean)), index }
  }
  return thing(label, {
    get: (name) =>
      name === 'length' ? exactly(g, length) : flow.refuse(`an array has no "${name}" here.`, 'Loop over its items.'),
    at(at) {
      const { isValid, index } = check(at)
      const item = read(index) as Scalar
      // The missing item is as wide as the others, which keeps what follows to one width.
      const { isSingle, isDouble, isName } = item
      const nan = exactly(g, g.constant('f64', Number.NaN), { isSingle, isDouble, isName, isUndefined: g.yes })
      return choose(g, isValid, item, isSingle === g.yes ? { ...nan, exact: g.unused } : nan)
    },
    setAt:
      write &&
      ((at, value) => {
        const { isValid, index } = check(at)
        write(isValid, index, value)
      }),
    iterate: () => ({ length, item: (step) => read(g.op('keep', g.op('below', step, length), step)) }),
  })
}

/** A number for each entity that the step works out and that is written when it ends. */
export interface Cell {
  get(): Node
  set(raw: Node): void
}

/** `initial` has the type of the buffer's items. Unless it is a constant, it is what the buffer holds already. */
export function cellOf({ flow, endings }: Parts, buffer: Buffer, initial: Node): Cell {
  const { g } = flow
  const variable = {}
  const pack = (raw: Node): Scalar => (raw.type === 'f32' ? singleOf(g, raw) : exactly(g, raw))
  const get = (): Node => {
    const { single, exact } = flow.state.get(variable) as Scalar
    return initial.type === 'f32' ? single : as(g, initial.type, exact)
  }
  flow.state.set(variable, pack(initial))
  endings.push(() => {
    if (get() !== initial) g.pinned('store', initial.type, [get()], { buffer })
  })
  return { get, set: (raw) => void flow.state.set(variable, pack(raw)) }
}
