import type { AnyComponent, Entity, Schema, Store, World } from '@murmura/ecs-core'
import type { Slot } from '../values/slot.ts'
import type { SocketType, SocketValue } from '../values/value.ts'
import type { Wires } from '../values/wires.ts'
import type { InputSocket, Link, NodeSetting } from './sockets.ts'

export type InputSockets = Readonly<Record<string, InputSocket>>
export type OutputSockets = Readonly<Record<string, SocketType>>
export type Settings = Readonly<Record<string, NodeSetting>>

/** The values of some settings. */
export type Chosen<S extends Settings> = { readonly [Name in keyof S]: ReturnType<S[Name]['check']> }

/** A parameter supplies data, a condition supplies a boolean, and an action acts whenever its `when` is met. */
export type NodeKind = 'parameter' | 'condition' | 'action'

/** One node of one graph in one world, as its type's `setup` sees it. */
export interface Cell<
  I extends InputSockets = InputSockets,
  O extends OutputSockets = OutputSockets,
  S extends Settings = Settings,
  M extends Schema = Schema,
  SlotName extends string = string,
> {
  readonly world: World
  readonly graph: AnyComponent
  /** Wires, by lane. */
  readonly inputs: { readonly [Name in keyof I]: Wires[I[Name]['type']] }
  /** Wires, by lane. A lane that is given no value is WAITING. */
  readonly outputs: { readonly [Name in keyof O]: Wires[O[Name]] }
  readonly settings: Chosen<S>
  /** Columns, by owner. They are saved with the world. */
  readonly memory: Store<M>
  readonly slots: Readonly<Record<SlotName, Slot>>
  /** The owner of each lane. */
  readonly owners: Uint32Array
  /** How many evaluations the owner's graph has had before this one: its clock, in ticks. */
  age(owner: Entity): number
  /** In a node that `repeats`: how many rounds have gone before in this evaluation. */
  round(): number
  /** A seeded number from 0 up to 1, for this node, owner, tick and round. Give each further one its own `draw`, below 16. */
  random(owner: Entity, draw?: number): number
  /** Whether another node reads an output. */
  isLinked(output: keyof O): boolean
  /** Whether an input is linked, or is a constant other than null. */
  isGiven(input: keyof I): boolean
  /** In an action's `all`: makes `done` false for a lane. */
  deny(lane: number): void
}

/** Evaluates a cell for one owner. An action's `done` is true unless this returns false. */
export type EachLane = (lane: number, owner: Entity) => unknown

/** How a cell is evaluated. `each` or `all` gets the lanes whose inputs are there and, in an action, whose `when` is met. */
export interface Evaluator {
  readonly each?: EachLane
  /** The quick form. It writes the arrays of every output for `lanes[0]` to `lanes[count - 1]`. */
  readonly all?: (lanes: Uint16Array, count: number) => void
  /** Called for each of the other lanes. */
  readonly idle?: EachLane
}

/** What a node type has, and what its cells do. */
export interface NodeSpec<
  Kind extends NodeKind = NodeKind,
  I extends InputSockets = InputSockets,
  O extends OutputSockets = OutputSockets,
  S extends Settings = Settings,
  M extends Schema = Schema,
  SlotName extends string = string,
> {
  /** An action also gets the input `when` and the output `done`. */
  readonly kind: Kind
  readonly inputs?: I
  /** A node stands for `out`, or an action without one for `done`. A condition's default is a boolean `out`. */
  readonly outputs?: O
  readonly settings?: S
  /** Fields to keep for each owner. */
  readonly memory?: M
  /** Names of values of any type to keep for each owner. */
  readonly slots?: readonly SlotName[]
  /**
   * Names the state that the node reads or writes. If it has object inputs, the state is those objects'; otherwise all
   * owners share it. Nodes that could overwrite each other's work on shared state are run owner by owner.
   */
  readonly reads?: string | ((settings: Chosen<S>) => string)
  /** See `reads`. */
  readonly writes?: string | ((settings: Chosen<S>) => string)
  /** An idle action's data outputs are null, rather than keeping their last result. */
  readonly forgets?: boolean
  /** The node and all that is downstream of it are evaluated again and again, while its `out` is true. */
  readonly repeats?: boolean
  /** Sees one use of the node as it is built. It may throw, or narrow the types of `any` outputs. */
  refine?(
    types: Readonly<Record<keyof I, SocketType>>,
    settings: Chosen<S>,
  ): Partial<Record<keyof O, SocketType>> | undefined
  /** Runs once for each cell in each world. */
  setup(cell: Cell<I, O, S, M, SlotName>): EachLane | Evaluator
}

/** A node type, without the types of its sockets. */
export interface AnyNodeType {
  readonly type: string
  readonly spec: NodeSpec & Required<Pick<NodeSpec, 'inputs' | 'outputs' | 'settings'>>
}

/** Where an input gets its value. */
export type Source = { readonly link: Link } | { readonly constant: SocketValue }

/** One node of a graph. */
export interface GraphNode extends AnyNodeType {
  readonly id: string
  readonly sources: Readonly<Record<string, Source>>
  readonly settings: Readonly<Record<string, unknown>>
  /** The types of its outputs, as far as they are known. */
  readonly outputs: OutputSockets
}

/** What the link from the graph's owner has for a node. No node can have this id. */
export const OWNER = 'owner'

/** The links into a node, by input. */
export function linksOf({ sources }: GraphNode): [input: string, link: Link][] {
  return Object.entries(sources).flatMap(([name, source]) => ('link' in source ? [[name, source.link]] : []))
}
