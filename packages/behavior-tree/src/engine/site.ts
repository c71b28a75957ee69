import type { AnyComponent, World } from '@murmura/ecs-core'
import type { NumberRule } from '@murmura/ecs-core/base'
import type { Evaluate, Names, Script } from '../blackboard/evaluate.ts'
import type { Port } from '../blackboard/port.ts'
import type { EntityHook, ListHook, Runner, RunnerParts } from './runner.ts'

/** An entity's time in its tree, which stands still while the tree is paused. */
export interface TreeClock {
  /** Seconds between two ticks of the tree. */
  readonly dt: number
  /** World ticks so far. */
  now(e: number): number
  /** The value of `now` from which a duration that starts in this tick has passed. */
  deadline(e: number, seconds: number): number
}

/** One place in one tree in one world: all that a node's rule can reach. */
export interface Site extends RunnerParts {
  readonly world: World
  readonly name: string
  /** The node's number in depth-first order. */
  readonly index: number
  readonly clock: TreeClock
  readonly names: Names
  readonly bytes: readonly Uint8Array[]
  readonly words: readonly Uint32Array[]
  /** The layer's kept columns, then its shared ones. */
  readonly kept: readonly Uint32Array[]
  readonly memory: Readonly<Record<string, unknown>>
  /** Whether an entity has the tree. The columns mean nothing for one that does not. */
  hasTree(e: number): boolean
  /** The tree's component. */
  readonly tree: AnyComponent
  port(name: string): Port
  /** Reads a numeric port, and checks values that come from the blackboard. */
  setting(name: string, rule: NumberRule): (e: number) => number
  script(script: Script): Evaluate
  /** Each child's `score`. */
  scores(): ((e: number) => number)[]
  /** A number from 0 up to 1 that is fixed by the seed, the tick, the node, the entity and `draw` (below 256). */
  random(e: number, draw: number): number
  onInit(hook: EntityHook): void
  onAncestorHalt(hook: EntityHook): void
  /** Whether the parent `revisits` its children. */
  readonly revisited: boolean
  /** Adds a step for when the parent's run ends with a result. */
  onParentEnd(hook: EntityHook): void
  /** Adds a step that sees the node's results after its scripts have run, and may change them. */
  afterTick(hook: ListHook): void
  /** The `interrupt` nodes that this node triggers. They exist once the whole tree has been set up. */
  readonly targets: { runners(): readonly Runner[]; readonly enclosing: boolean }
}
