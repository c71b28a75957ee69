import { UNFINISHED_BIT } from '../status.ts'
import type { Pass } from './pass.ts'

// A node's state byte is 0 while it is idle. For a running composite it is one more than the current child, or:
export const NO_CHILD_YET = 254
export const STARTING_OVER = 255

/** How many times one tick may come back to a node's children before that counts as an endless loop. */
export const MAX_ROUNDS = 100_000

export type EntityHook = (e: number) => void
export type ListHook = (ids: Int32Array, count: number) => void

/** What a runner is made from. */
export interface RunnerParts {
  /** Names the node in errors. */
  readonly place: string
  readonly pass: Pass
  readonly state: Uint8Array
  readonly children: readonly Runner[]
  /** Whether several children can be running at once. If not, they share columns. */
  readonly concurrent: boolean
  /** Called after the node has been halted. Nodes further down add to it while they are made. */
  readonly haltListeners: EntityHook[]
}

/**
 * One node of a tree in one world. It is ticked for a list of entities and halted for one.
 *
 * Siblings that cannot run together share their columns. So a composite must point its state at a child before it
 * ticks it, and may ask only its current child whether it is running.
 */
export abstract class Runner {
  readonly place: string
  readonly pass: Pass
  readonly state: Uint8Array
  readonly children: readonly Runner[]
  readonly concurrent: boolean
  readonly haltListeners: EntityHook[]
  beforeTick: ListHook | undefined = undefined
  readonly afterTick: ListHook[] = []

  constructor(parts: RunnerParts) {
    this.place = parts.place
    this.pass = parts.pass
    this.state = parts.state
    this.children = parts.children
    this.concurrent = parts.concurrent
    this.haltListeners = parts.haltListeners
  }

  /** Ticks the first `count` entities of a borrowed batch, and leaves their statuses in `pass.result`. */
  tick(ids: Int32Array, count: number): void {
    this.beforeTick?.(ids, count)
    this.run(ids, count)
    for (let index = 0; index < this.afterTick.length; index++) this.afterTick[index](ids, count)
  }

  /** Shows `hook` each tick's results before any other hook can change them. Returns the function that stops it. */
  observe(hook: ListHook): () => void {
    this.afterTick.unshift(hook)
    return () => void this.afterTick.splice(this.afterTick.indexOf(hook), 1)
  }

  halt(e: number): void {
    if (this.state[e] === 0) return
    this.haltChildren(e)
    const current = this.state[e] - 1
    // A hook further down removed the entity, which halted this node already.
    if (current < 0) return
    this.state[e] = 0
    if (this.pass.gone[e] !== 0) return
    try {
      this.halted(e, current)
    } catch (error) {
      this.pass.report(this.place, e, error)
    }
    for (let index = 0; index < this.haltListeners.length; index++) this.haltListeners[index](e)
  }

  haltChildren(e: number): void {
    const { children } = this
    for (let child = this.firstRunning(e); child < children.length; child = this.firstRunning(e, child + 1)) {
      children[child].halt(e)
    }
  }

  isChildRunning(e: number, child: number): boolean {
    return (this.concurrent || this.state[e] === child + 1) && this.children[child].state[e] !== 0
  }

  /** Whether the node has left a child behind and is at a later one. */
  isPast(e: number, child: number): boolean {
    if (!this.concurrent) return this.state[e] > child + 1 && this.state[e] < NO_CHILD_YET
    return !this.isChildRunning(e, child) && this.firstRunning(e, child + 1) < this.children.length
  }

  /** Makes the next tick go on from a child, or start over if the node has no such notion. No child is running. */
  pointAt(e: number, _child: number): void {
    this.state[e] = STARTING_OVER
  }

  protected abstract run(ids: Int32Array, count: number): void

  protected halted(_e: number, _current: number): void {}

  /** Gives an entity its result. If that ends the run, children that are still running are halted first. */
  protected settle(e: number, code: number): void {
    if (code >> UNFINISHED_BIT === 0) {
      this.haltChildren(e)
      this.state[e] = 0
    }
    this.pass.result[e] = code
  }

  private firstRunning(e: number, from = 0): number {
    const { children } = this
    if (!this.concurrent) {
      const current = this.state[e] - 1
      return current >= from && current < children.length && children[current].state[e] !== 0
        ? current
        : children.length
    }
    while (from < children.length && children[from].state[e] === 0) from++
    return from
  }
}
