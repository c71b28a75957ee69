// What an expression stands for while it is being compiled.
import type { Graph } from '../ir/graph.ts'
import { asBool, asF32, asF64 } from '../ir/narrow.ts'
import type { Node } from '../ir/nodes.ts'

/**
 * A number, a boolean, a name of a `oneOf` field, a row of another entity, or `undefined`. Which it is, and how wide,
 * may differ between lanes, as it does between calls in JavaScript. The masks that say so are nearly always constants.
 */
export interface Scalar {
  readonly sort: 'scalar'
  /** The value as an f64, in the lanes where it is not single. NaN for `undefined`. */
  readonly exact: Node
  /** The value rounded to an f32, in all lanes. */
  readonly single: Node
  /** It comes from an f32 field, so operations on it are done in 32 bits. */
  readonly isSingle: Node
  /** It comes from a field that an f32 cannot hold, so operations on it are done in 64 whatever it meets. */
  readonly isDouble: Node
  readonly isBoolean: Node
  readonly isName: Node
  readonly isUndefined: Node
  /** What it is an index into, if it is a row. */
  readonly rows?: Rows
  /** What it is if it turns out not to be a number: see `provisional` in system/inputs.ts. */
  readonly otherwise?: Thing
}

/** The nodes of a scalar. */
export const SLOTS = ['exact', 'single', 'isSingle', 'isDouble', 'isBoolean', 'isName', 'isUndefined'] as const

/** Entities other than the lanes' own, or one store of theirs. */
export interface Rows {
  get(row: Node, name: string): Value
}

/** Something to count through. */
export interface Sequence {
  /** An i32. */
  readonly length: Node
  item(step: Node): Value
}

/** An object or a function. It exists only while compiling. */
export interface Thing {
  readonly sort: 'thing'
  /** As errors name it. */
  readonly label: string
  get?(name: string): Value
  set?(name: string, value: Value): void
  at?(index: Scalar): Value
  setAt?(index: Scalar, value: Value): void
  call?(args: readonly Value[], self: Value | undefined): Value
  /** Whether it takes an object literal as its argument. */
  readonly takesFields?: boolean
  /** Those of such a literal. */
  readonly fields?: ReadonlyMap<string, Value>
  iterate?(): Sequence
}

/** One of two values that have no common form, by lane. */
export interface Either {
  readonly sort: 'either'
  readonly test: Node
  readonly yes: Value
  readonly no: Value
}

export type Value = Scalar | Thing | Either

export function thing(label: string, abilities: Omit<Thing, 'sort' | 'label'> = {}): Thing {
  return { sort: 'thing', label, ...abilities }
}

/** A number that is worked out as JavaScript does until it meets a single. */
export function exactly(g: Graph, node: Node, marks?: Partial<Scalar>): Scalar {
  const exact = asF64(g, node)
  const { no } = g
  const single = asF32(g, exact)
  return {
    sort: 'scalar',
    exact,
    single,
    isSingle: no,
    isDouble: no,
    isBoolean: no,
    isName: no,
    isUndefined: no,
    ...marks,
  }
}

export function numberOf(g: Graph, value: number): Scalar {
  return exactly(g, g.constant('f64', value))
}

export function singleOf(g: Graph, node: Node): Scalar {
  return exactly(g, g.unused, { single: node, isSingle: g.yes })
}

export function booleanOf(g: Graph, mask: Node): Scalar {
  return exactly(g, mask, { isBoolean: g.yes })
}

export function undefinedOf(g: Graph): Scalar {
  return exactly(g, g.constant('f64', Number.NaN), { isUndefined: g.yes })
}

/** The value of a variable that no lane reads before it is set. */
export function unset(g: Graph): Scalar {
  return fromSlots(g, () => g.unused, undefined)
}

export function fromSlots(g: Graph, slot: (name: (typeof SLOTS)[number]) => Node, rows: Rows | undefined): Scalar {
  const exact = slot('exact')
  const isSingle = slot('isSingle')
  return {
    sort: 'scalar',
    exact,
    single: isSingle === g.no ? asF32(g, exact) : slot('single'),
    isSingle,
    isDouble: slot('isDouble'),
    isBoolean: slot('isBoolean'),
    isName: slot('isName'),
    isUndefined: slot('isUndefined'),
    rows,
  }
}

/** A scalar's value in all lanes, as an f64. */
export function wholeValue(g: Graph, { exact, single, isSingle }: Scalar): Node {
  return isSingle === g.no ? exact : g.select(isSingle, asF64(g, single), exact)
}

/** Whether a scalar can take the form of a row without being one. */
export function isBlank(g: Graph, { isUndefined }: Scalar): boolean {
  return isUndefined === g.yes || isUndefined === g.unused
}

/** `test ? yes : no` */
export function choose(g: Graph, test: Node, yes: Value, no: Value): Value {
  if (yes === no || test === g.yes || (no.sort === 'scalar' && no.isSingle === g.unused)) return yes
  if (test === g.no || (yes.sort === 'scalar' && yes.isSingle === g.unused)) return no
  if (yes.sort === 'scalar' && no.sort === 'scalar' && (yes.rows === no.rows || isBlank(g, yes) || isBlank(g, no))) {
    const chosen = fromSlots(g, (slot) => g.select(test, yes[slot], no[slot]), yes.rows ?? no.rows)
    const otherwise = yes.otherwise ?? no.otherwise
    return otherwise ? { ...chosen, otherwise } : chosen
  }
  return { sort: 'either', test, yes, no }
}

/** The lanes in which a value counts as true. */
export function truthy(g: Graph, value: Value): Node {
  if (value.sort === 'thing') return g.yes
  if (value.sort === 'either') return g.select(value.test, truthy(g, value.yes), truthy(g, value.no))
  return value.rows ? g.not(value.isUndefined) : asBool(g, wholeValue(g, value))
}

/** The lanes in which a value is `undefined`. */
export function missing(g: Graph, value: Value): Node {
  if (value.sort === 'either') return g.select(value.test, missing(g, value.yes), missing(g, value.no))
  return value.sort === 'thing' ? g.no : value.isUndefined
}
