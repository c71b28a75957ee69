import type { Field } from '@murmura/ecs-core'
import { closest, suggest } from '@murmura/ecs-core/base'
import { ID_SPAN } from '@murmura/ecs-core/kit'
import { asBool, asF64, asI32, asIndex, asUnsigned } from '../ir/narrow.ts'
import { ELEMENT_BYTES, type Element, type Node } from '../ir/nodes.ts'
import { ELEMENT_RANGES } from '../ir/ranges.ts'
import type { Flow } from '../lower/flow.ts'
import { asNumber, describe } from '../lower/operands.ts'
import {
  booleanOf,
  choose,
  exactly,
  type Scalar,
  singleOf,
  truthy,
  undefinedOf,
  type Value,
  wholeValue,
} from '../lower/values.ts'
import type { Origins } from './origins.ts'
import { isReachable, type Plan } from './plan.ts'

/** As much of a field as says what its items mean. */
export type ItemType = Pick<Field, 'type' | 'choices'>

export function elementOf({ type }: ItemType): Element {
  return type === 'entity' ? 'f64' : type === 'bool' || type === 'enum' ? 'u8' : (type as Element)
}

/** Turns the items of columns into a step's values, and back. */
export class Codec {
  private readonly flow: Flow
  private readonly origins: Origins
  private readonly precision: number
  /** The names of all `oneOf` fields within reach. While running, a name is its place here, from 1. */
  private readonly names: readonly string[]

  constructor(flow: Flow, origins: Origins, plan: Plan) {
    this.flow = flow
    this.origins = origins
    this.precision = plan.precision
    const components = [plan, ...plan.near, ...plan.lookups].flatMap(({ stores }) => Object.values(stores))
    const schemas = [...components, ...plan.events.map(([, type]) => type)].map(({ fields }) => fields)
    this.names = [
      ...new Set(schemas.flatMap((fields) => Object.values(fields).flatMap(({ choices }) => choices ?? []))),
    ]
  }

  nameOf(text: string): Value {
    const { flow, names } = this
    const { g } = flow
    if (names.includes(text)) return exactly(g, g.int(names.indexOf(text) + 1), { isName: g.yes })
    const fix = closest(text, names) ? suggest(text, names) : 'Use a number, or a oneOf field that has this name.'
    return flow.refuse('a string cannot be compiled, unless it is a name of a oneOf field.', fix)
  }

  /** A field of a component or event, if a step can reach it. */
  fieldOf(owner: { readonly name: string; readonly fields: Readonly<Record<string, Field>> }, name: string): Field {
    const { fields } = owner
    if (!Object.hasOwn(fields, name))
      this.flow.refuse(`${owner.name} has no field "${name}".`, suggest(name, Object.keys(fields)))
    if (isReachable(fields[name])) return fields[name]
    return this.flow.refuse(
      `${owner.name}.${name} is a string, list or shared field, which cannot be compiled.`,
      'Use a number, bool, oneOf, entity or array field, or an ordinary system.',
    )
  }

  /** The number that an item is. `raw` has its element's type. */
  number(element: Element, raw: Node): Scalar {
    const { g } = this.flow
    const node = element === 'u32' ? asUnsigned(g, raw) : raw
    if (this.precision === 64 || ELEMENT_BYTES[element] < 4) return exactly(g, node)
    return element === 'f32' ? singleOf(g, raw) : exactly(g, node, { isDouble: g.yes })
  }

  decode(item: ItemType, raw: Node): Value {
    const { g } = this.flow
    if (item.type === 'bool') return booleanOf(g, asBool(g, raw))
    if (item.type === 'entity') return this.resolve(raw)
    if (item.choices === undefined) return this.number(elementOf(item), raw)
    const codes = item.choices.map((_, code) => code)
    return exactly(g, this.translate(raw, codes, this.indicesOf(item.choices)), { isName: g.yes })
  }

  /** A value as an item. `label` names the field. */
  encode(label: string, item: ItemType, value: Value): Node {
    const { flow } = this
    const { g } = flow
    if (item.type === 'bool') return g.cast('convert', 'i32', truthy(g, value))
    if (item.choices !== undefined) return this.encodeName(label, item.choices, value)
    const number = wholeValue(g, asNumber(flow, value))
    if (item.type === 'entity') return this.refer(number)
    if (item.type === 'f32' || item.type === 'f64') return item.type === 'f32' ? (value as Scalar).single : number
    const bits = asI32(g, number)
    const spare = 32 - 8 * ELEMENT_BYTES[elementOf(item)]
    if (item.type[0] === 'u') return spare === 0 ? bits : g.op('and', bits, g.int(-1 >>> spare))
    return g.op('shr', g.op('shl', bits, g.int(spare)), g.int(spare))
  }

  /** Whether a number is that of a row, and the row. */
  rowOf(number: Node): { readonly isValid: Node; readonly index: Node } {
    const { g } = this.flow
    return asIndex(g, number, asI32(g, this.origins.parameter('rows', ELEMENT_RANGES.i32)))
  }

  /** Whether a number is the id of a living entity, with that id and its generation. */
  private living(number: Node): { readonly isAlive: Node; readonly id: Node; readonly generation: Node } {
    const { origins } = this
    const { g } = this.flow
    const { isValid, index: id } = this.rowOf(number)
    const generation = origins.gather(origins.buffer({ kind: 'generations' }, 'i32'), id)
    return { isAlive: g.and(isValid, asBool(g, generation)), id, generation }
  }

  /** An id as a number, which an f32 holds exactly. */
  idOf(bits: Node): Scalar {
    const { g } = this.flow
    return exactly(g, g.op('and', bits, g.int(ID_SPAN - 1)))
  }

  private refer(number: Node): Node {
    const { g } = this.flow
    const { isAlive, id, generation } = this.living(number)
    const ref = g.op('add', g.op('mul', asF64(g, generation), g.constant('f64', ID_SPAN)), asF64(g, id))
    return g.select(isAlive, ref, g.constant('f64', 0))
  }

  private resolve(ref: Node): Value {
    const { g } = this.flow
    const wanted = g.op('floor', g.op('mul', ref, g.constant('f64', 1 / ID_SPAN)))
    const rest = g.op('sub', ref, g.op('mul', wanted, g.constant('f64', ID_SPAN)))
    const { isAlive, id, generation } = this.living(asF64(g, g.cast('lowBits', 'i32', rest)))
    return choose(g, g.and(isAlive, g.op('eq', asF64(g, generation), wanted)), this.idOf(id), undefinedOf(g))
  }

  private indicesOf(choices: readonly string[]): number[] {
    return choices.map((choice) => this.names.indexOf(choice) + 1)
  }

  private translate(bits: Node, from: readonly number[], to: readonly number[]): Node {
    const { g } = this.flow
    const shift = to[0] - from[0]
    if (to.every((each, index) => each - from[index] === shift)) return g.op('add', bits, g.int(shift))
    return to.reduce((rest, each, index) => g.select(g.op('eq', bits, g.int(from[index])), g.int(each), rest), g.int(0))
  }

  private encodeName(label: string, choices: readonly string[], value: Value): Node {
    const { flow } = this
    const { g } = flow
    const fix = `It takes one of: ${choices.join(', ')}.`
    if (value.sort !== 'scalar' || value.isName === g.no)
      return flow.refuse(`${label} is given ${describe(flow, value)}.`, fix)
    const index = asI32(g, value.exact)
    const indices = this.indicesOf(choices)
    const isKnown =
      indices.length === this.names.length
        ? g.not(value.isUndefined)
        : indices.reduce((any, each) => g.or(any, g.op('eq', index, g.int(each))), g.no)
    if (isKnown === g.no) flow.refuse(`${label} is given a name of another field.`, fix)
    flow.failIf(g.not(g.and(value.isName, isKnown)), `${label} is given something that is not one of its names`, fix)
    return g.op(
      'and',
      this.translate(
        index,
        indices,
        choices.map((_, code) => code),
      ),
      g.int(255),
    )
  }
}
