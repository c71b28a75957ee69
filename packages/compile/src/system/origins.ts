// What a program's buffers and parameters stand for. The running side finds them in a world.
import type { AnyComponent } from '@murmura/ecs-core'
import type { Graph } from '../ir/graph.ts'
import { type Buffer, type Element, type Node, type Range, Spread } from '../ir/nodes.ts'

export interface FieldOrigin {
  readonly component: AnyComponent
  readonly field: string
}

export type Origin =
  /** A column, and one as it was before the run. */
  | ({ readonly kind: 'column' | 'before' } & FieldOrigin)
  /** A column, and the ids, in the order of a set of neighbours. */
  | ({ readonly kind: 'neighbours'; readonly index: number } & FieldOrigin)
  | { readonly kind: 'neighbour ids'; readonly index: number }
  /** A lookup's members, as a bitset. */
  | { readonly kind: 'members'; readonly index: number }
  /** By entity: its `Wish` for a tag, its share of a total, and whether to despawn it. */
  | { readonly kind: 'wishes' | 'shares'; readonly index: number }
  | { readonly kind: 'despawns' | 'generations' }
  | { readonly kind: 'table'; readonly name: string }

/** The numbers that every run gets, in order. Those of `values` follow: for a table, its length. */
export const FIXED_PARAMETERS = ['dt', 'tick', 'time', 'rows', 'tickKey', 'drawKey'] as const

export const Wish = { none: 0, add: 1, remove: 2 } as const

/** Hands out one buffer for each origin. */
export class Origins {
  readonly byBuffer = new Map<Buffer, Origin>()
  private readonly g: Graph
  private readonly byKey = new Map<string, Buffer>()

  constructor(g: Graph) {
    this.g = g
  }

  buffer(origin: Origin, element: Element): Buffer {
    const key = JSON.stringify('component' in origin ? { ...origin, component: origin.component.id } : origin)
    const buffer = this.byKey.get(key) ?? { id: this.byKey.size, element }
    this.byKey.set(key, buffer)
    this.byBuffer.set(buffer, origin)
    return buffer
  }

  parameter(index: number | (typeof FIXED_PARAMETERS)[number], range?: Range): Node {
    const detail = typeof index === 'number' ? FIXED_PARAMETERS.length + index : FIXED_PARAMETERS.indexOf(index)
    const node = this.g.pure('parameter', 'f64', [], { detail, spread: Spread.invariant })
    node.range = range
    return node
  }

  /** Items of a buffer that the run does not write. The index must be safe in every lane. */
  gather(buffer: Buffer, index: Node): Node {
    return this.g.pure('gather', typeIn(buffer), [index], { buffer })
  }
}

export function typeIn({ element }: Buffer): 'f32' | 'f64' | 'i32' {
  return element === 'f32' || element === 'f64' ? element : 'i32'
}
