import { type Block, type Buffer, type Node, type Op, type Program, type PureOp, Spread, type Type } from './nodes.ts'
import { fitsF32, rangeOf } from './ranges.ts'
import { type Builder, simplify } from './simplify.ts'

const COMPARISONS: readonly PureOp[] = ['eq', 'ne', 'lt', 'le', 'below']
const NO_ARGS: readonly Node[] = []

/** What a node has besides its arguments. */
export interface Extras {
  readonly detail?: number
  readonly buffer?: Buffer
  readonly spread?: number
}

function newBlock(parent: Block | undefined, mask?: Node, repeats = false): Block {
  return { parent, items: [], mask, repeats, loop: undefined, isOpen: true }
}

/** Builds a program. It simplifies each operation, shares equal ones, and lifts them out of loops that do not change them. */
export class Graph implements Program, Builder {
  readonly prologue: Block = newBlock(undefined)
  readonly body: Block = newBlock(this.prologue)
  /** How many nodes have been made, used or not. */
  size = 0
  private current: Block = this.body
  private readonly shared = new Map<string, Node>()
  private readonly results = new Map<string, { readonly block: Block; readonly result: unknown }>()
  readonly yes: Node = this.constant('bool', 1)
  readonly no: Node = this.constant('bool', 0)
  readonly unused: Node = this.pure('unused', 'f64', NO_ARGS)

  constant(type: Type, value: number): Node {
    const detail = type === 'i32' ? value | 0 : type === 'f32' ? Math.fround(value) : value
    return this.pure('constant', type, NO_ARGS, { detail })
  }

  bool(value: boolean): Node {
    return value ? this.yes : this.no
  }

  int(value: number): Node {
    return this.constant('i32', value)
  }

  /** An operation whose type follows from its arguments. */
  op(op: PureOp, ...args: Node[]): Node {
    const { type } = args[op === 'select' || op === 'keep' ? 1 : 0]
    return this.cast(op, COMPARISONS.includes(op) ? 'bool' : type, ...args)
  }

  cast(op: PureOp, type: Type, ...args: Node[]): Node {
    return simplify(this, op, type, args) ?? this.pure(op, type, args)
  }

  and(a: Node, b: Node): Node {
    return this.op('and', a, b)
  }

  or(a: Node, b: Node): Node {
    return this.op('or', a, b)
  }

  not(a: Node): Node {
    return this.op('not', a)
  }

  select(mask: Node, a: Node, b: Node): Node {
    return this.op('select', mask, a, b)
  }

  /** A node that may be shared and moved. */
  pure(op: Op, type: Type, args: readonly Node[], extras: Extras = {}): Node {
    let key = `${op} ${type} ${Object.is(extras.detail, -0) ? '-0' : (extras.detail ?? '')} ${extras.buffer?.id ?? ''}`
    let spread = extras.spread ?? Spread.constant
    for (const each of args) {
      key += ` ${each.id}`
      spread = Math.max(spread, each.spread, Spread.invariant)
    }
    const known = this.shared.get(key)
    if (known?.block.isOpen) return known
    const block = spread <= Spread.invariant ? this.prologue : this.outermostFor(args)
    const node = this.append(block, op, type, args, spread, extras)
    this.shared.set(key, node)
    return node
  }

  /** A node that stays where it is, since it changes memory or reads what may change. */
  pinned(op: Op, type: Type, args: readonly Node[], extras: Extras = {}): Node {
    return this.append(this.current, op, type, args, extras.spread ?? Spread.varying, extras)
  }

  /** Remembers a result that is made of nodes, for as long as those can be shared. */
  once<Result>(key: string, make: () => Result): Result {
    const known = this.results.get(key)
    if (known?.block.isOpen) return known.result as Result
    const result = make()
    this.results.set(key, { block: this.current, result })
    return result
  }

  /** Builds a block that matters only in the lanes of a mask. */
  guarded<Result>(mask: Node, build: () => Result): Result {
    const block = this.open(mask, false)
    const result = build()
    this.close(block, block.items.length > 0)
    return result
  }

  open(mask: Node, repeats: boolean): Block {
    this.current = newBlock(this.current, mask, repeats)
    return this.current
  }

  close(block: Block, isKept: boolean): void {
    block.isOpen = false
    this.current = block.parent as Block
    if (isKept) this.current.items.push(block)
  }

  /** The present block, or the one round the outermost loop in which none of the arguments is worked out. */
  private outermostFor(args: readonly Node[]): Block {
    if (args.length === 0) return this.body
    let place = this.current
    for (let block = this.current; block !== this.body; block = block.parent as Block) {
      if (args.some((each) => openBlockOf(each) === block)) break
      if (block.repeats) place = block.parent as Block
    }
    return place
  }

  private append(block: Block, op: Op, type: Type, args: readonly Node[], spread: number, extras: Extras): Node {
    const { detail = 0, buffer } = extras
    const node: Node = {
      id: this.size++,
      op,
      type,
      args,
      detail,
      buffer,
      block,
      spread,
      range: undefined,
      fitsF32: false,
    }
    node.range = rangeOf(node)
    node.fitsF32 = fitsF32(node)
    block.items.push(node)
    return node
  }
}

function openBlockOf(node: Node): Block {
  let { block } = node
  while (!block.isOpen) block = block.parent as Block
  return block
}
