// The intermediate form: typed operations in static single assignment, each on four entities at once, one per lane.
// It has no branches. Both sides of an `if` are worked out, and `select` picks each lane's result.

/** What a lane holds. A `bool` is all ones or all zeros, and four of them are a mask. */
export type Type = 'bool' | 'i32' | 'f32' | 'f64'

/** What an item in memory is. */
export type Element = 'i8' | 'u8' | 'i16' | 'u16' | 'i32' | 'u32' | 'f32' | 'f64'

export const ELEMENT_BYTES: Readonly<Record<Element, number>> = {
  i8: 1,
  u8: 1,
  i16: 2,
  u16: 2,
  i32: 4,
  u32: 4,
  f32: 4,
  f64: 8,
}

/** An array in memory. The program knows it by identity, and gets its address when it is emitted. */
export interface Buffer {
  readonly id: number
  readonly element: Element
}

/** Operations whose result depends only on their arguments. Those on bits also take floats. */
export type PureOp =
  | ('add' | 'sub' | 'mul' | 'div' | 'neg' | 'abs' | 'sqrt' | 'fmod')
  | ('min' | 'max' | 'lesser' | 'greater') // The last two give their first argument unless the second beats it.
  | ('floor' | 'ceil' | 'trunc' | 'nearest')
  | ('and' | 'andNot' | 'or' | 'xor' | 'not' | 'shl' | 'shr' | 'shrUnsigned')
  | ('eq' | 'ne' | 'lt' | 'le' | 'below') // `below` compares without sign.
  | 'select'
  | 'keep' // (mask, value): the value, or zero.
  | 'convert' // To the node's type.
  | 'unsigned' // An i32's bits as an f64 from 0 up.
  | 'lowBits' // A float as an i32. An f32 must fit, and an f64 must be whole and below 2⁵¹.

export type Op =
  | PureOp
  | 'constant' // `detail`
  | 'unused' // Stands where no lane will look.
  | 'parameter' // The run's number at index `detail`.
  | 'entity' // The lanes' ids.
  | 'occupied' // The lanes that hold an entity.
  | 'own' // The lanes' items of `buffer`, as the run found them.
  | 'gather' // (index): items of a buffer that the run does not write.
  | 'load' // (index): items of one that it may.
  | 'phi' // A value that a loop carries.
  | 'search' // (mask, u, v, w): lists the lanes' neighbours in set `detail`, and counts them.
  | 'neighbour' // (step, search): each lane's entry of that list.
  | 'store' // (value): writes the lanes' items of `buffer`.
  | 'scatter' // (mask, index, value)
  | 'record' // (mask, entity, ...numbers): appends to log `detail`.
  | 'fail' // (mask): ends the run with fault `detail`.

/** How widely a value differs: never, between runs, between turns of a loop, or between lanes. */
export const Spread = { constant: 0, invariant: 1, uniform: 2, varying: 3 } as const

/** Says that a value is a whole number within bounds, both included. */
export interface Range {
  readonly min: number
  readonly max: number
  /** Whether it may be -0, which an i32 cannot hold. */
  readonly minusZero: boolean
}

export interface Node {
  readonly id: number
  readonly op: Op
  readonly type: Type
  readonly args: readonly Node[]
  readonly detail: number
  readonly buffer: Buffer | undefined
  readonly block: Block
  readonly spread: number
  range: Range | undefined
  /** Whether rounding to 32 bits leaves it unchanged. */
  fitsF32: boolean
}

/** What a phi is on a loop's first turn, and on each later one. */
export interface Carried {
  readonly phi: Node
  readonly first: Node
  readonly next: Node
}

/** What makes a block repeat. */
export interface Loop {
  readonly carried: readonly Carried[]
  /** It takes another turn if any lane of this is set. */
  readonly again: Node
  /** The fault to raise if it does not end, unless it is sure to. */
  readonly fault: number | undefined
}

/** Nodes and inner blocks in running order. */
export interface Block {
  readonly parent: Block | undefined
  readonly items: (Node | Block)[]
  /** No result of the block matters in a lane outside this mask, so it can be skipped if that is empty. */
  readonly mask: Node | undefined
  readonly repeats: boolean
  loop: Loop | undefined
  /** Whether it is still being built. Only then can later code rely on its having run. */
  isOpen: boolean
}

export interface Program {
  /** Runs once for a range of entities, and holds all that is invariant. */
  readonly prologue: Block
  /** Runs for each four. */
  readonly body: Block
}

/** The most turns that all loops together may take for four entities. Up to here, counters are exact in an f32. */
export const MAX_TURNS = 2 ** 24

export function isBlock(item: Node | Block): item is Block {
  return 'items' in item
}

export function isConstant(node: Node, value: number): boolean {
  return node.op === 'constant' && Object.is(node.detail, value)
}
