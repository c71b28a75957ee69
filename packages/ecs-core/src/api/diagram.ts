// What a behaviour tells the inspector so that it can be drawn. Nodes and edges are named by their places in their lists.
import type { Definition, Entity } from './definition.ts'

/** A tree, statechart, brick set or node graph as boxes and lines, with no places yet. `showDiagrams` draws it. */
export interface Diagram {
  readonly name: string
  readonly kind: 'tree' | 'statechart' | 'bricks' | 'graph'
  /** Parents come before their children, and those are in order. @internal */
  readonly nodes: readonly DiagramNode[]
  /** @internal */
  readonly edges: readonly DiagramEdge[]
}

/** What can happen at a node, or with `taken`, on an edge. @internal */
export type DiagramEvent =
  | 'running'
  | 'success'
  | 'failure'
  | 'skipped'
  | 'halted'
  | 'entered'
  | 'left'
  | 'taken'
  | 'positive'
  | 'negative'
  | 'ran'

/** @internal */
export interface DiagramNode {
  readonly role:
    | ('composite' | 'decorator' | 'subtree' | 'action' | 'condition')
    | ('state' | 'parallel' | 'final' | 'history' | 'initial' | 'any')
    | ('sensor' | 'controller' | 'actuator' | 'parameter')
  readonly label: string
  /** What kind of node it is, such as `Sequence`. */
  readonly type?: string
  /** Its settings in a few words. */
  readonly detail?: string
  /** The node above it in a tree, or the state round it. */
  readonly parent?: number
  /** Little is known of it: it belongs to another entity, or its type is not at hand. */
  readonly foreign?: boolean
  /** The components that it adds or runs. */
  readonly holds?: readonly Definition[]
  readonly inputs?: readonly DiagramSocket[]
  readonly outputs?: readonly DiagramSocket[]
  /** The events that are worth a breakpoint. */
  readonly breaks?: readonly DiagramEvent[]
}

/** @internal */
export interface DiagramSocket {
  readonly name: string
  readonly type: string
  /** Of an input without a wire. */
  readonly constant?: string
}

/** @internal */
export interface DiagramEdge {
  readonly from: number
  readonly to: number
  readonly label?: string
  /** The sockets of a wire. */
  readonly output?: number
  readonly input?: number
  /** A `rule` is never taken itself, and an `exclusion` is one that goes both ways. */
  readonly style?: 'rule' | 'exclusion'
}

/** What the state of a world says of one entity. @internal */
export interface DiagramReading {
  /** By node. One that is `dormant` cannot act at present. */
  readonly states: readonly ('idle' | 'active' | 'dormant')[]
  /** By node. */
  readonly notes?: readonly (string | undefined)[]
  /** Such as the keys of a blackboard. */
  readonly values?: readonly (readonly [name: string, value: string])[]
  /** The last transitions that the world remembers, the oldest first. */
  readonly taken?: readonly { readonly tick: number; readonly edge: number }[]
}

/** Hears of what leaves no mark on the state. It is called inside ticks, and must not touch the world. @internal */
export interface Tracer {
  /** The one entity to tell of, 0 for none, or `undefined` for all. */
  readonly only: Entity | undefined
  event(entity: Entity, index: number, event: DiagramEvent): void
  /** Whether it wants the values on an entity's wires. An event may change the answer. */
  wantsValues(entity: Entity): boolean
  value(entity: Entity, edge: number, text: string | undefined): void
}

/** One behaviour in one world, as the inspector sees it. Nothing here changes the world. @internal */
export interface DiagramProbe {
  read(entity: Entity): DiagramReading
  /** By node: the entities for which it is active. */
  census(): readonly ArrayLike<Entity>[]
  /** Call it between ticks. Returns the function that stops it. */
  trace(tracer: Tracer): () => void
}
