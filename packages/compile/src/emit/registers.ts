import { type Node, Spread } from '../ir/nodes.ts'
import type { PerThread } from './layout.ts'
import type { Read } from './operations.ts'
import { type Code, get, int, lane, SIMD, scalar, simd, unsigned, ValueType } from './wasm.ts'

/** A job's parameters, and then the integers that every job has. `rows` is the first of four. */
export const Local = { start: 0, end: 1, table: 2, worker: 3, bits: 4, row: 5, turns: 6, spare: 7, rows: 8 } as const

const PARAMETERS = 4
const FIXED = 12

/** The vectors that a node takes. One serves for both halves of an f64 that is the same in all lanes. */
export function halvesOf({ type, spread }: Node): readonly number[] {
  return type === 'f64' && spread === Spread.varying ? [0, 1] : [0]
}

/** The address of the running thread's part, less `address`. */
export function ownPart({ stride }: PerThread): Code {
  return scalar('mul', get(Local.worker), int(stride))
}

/** The locals of the function that is being emitted. */
export class Registers {
  private readonly types: number[] = new Array<number>(FIXED - PARAMETERS).fill(ValueType.i32)
  private readonly vectors = new Map<Node, number>()
  private readonly scalars = new Map<Node, number>()

  localOf(node: Node, half: number): number {
    const count = halvesOf(node).length
    const first = this.vectors.get(node) ?? this.add(ValueType.v128, count)
    this.vectors.set(node, first)
    return first + Math.min(half, count - 1)
  }

  readonly read: Read = (node, half = 0) => get(this.localOf(node, half))

  /** Gives an i32 node four more locals, one for each lane, and returns the first. */
  split(node: Node): number {
    const first = this.add(ValueType.i32, 4)
    this.scalars.set(node, first)
    return first
  }

  /** One lane of an i32 node. */
  laneOf(node: Node, index: number): Code {
    const first = this.scalars.get(node)
    return first === undefined ? lane(SIMD.extractI32, index, this.read(node)) : get(first + index)
  }

  /** Whether any lane of a mask is set. */
  any(mask: Node): Code {
    return simd(SIMD.anyTrue, this.read(mask))
  }

  /** A mask as four bits. */
  bitsOf(mask: Node): Code {
    return simd(SIMD.bitmask, this.read(mask))
  }

  get declarations(): Code {
    return [unsigned(this.types.length), this.types.map((type) => [1, type])]
  }

  private add(type: number, count: number): number {
    return PARAMETERS + this.types.push(...new Array<number>(count).fill(type)) - count
  }
}
