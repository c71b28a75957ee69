import { MurmuraError, messageOf } from '@murmura/ecs-core/base'
import type { Scratch } from './queues.ts'

/** What the nodes of one tree share while it is ticked. None of it outlives a tick, so none of it is saved. */
export class Pass {
  /** What the node that was ticked last gave each entity. */
  readonly result: Uint8Array
  /** 1 for the entities that lost the tree during this pass. They are still in lists, but no hook may see them. */
  readonly gone: Uint8Array
  /** The same entities as a list. */
  readonly departed: number[] = []
  readonly scratch: Scratch
  /** Whether a conditional abort is asking a condition, which is then ticked again if its answer has changed. */
  probing = false
  private firstError?: MurmuraError

  constructor(scratch: Scratch) {
    this.result = scratch.memory.allocate(Uint8Array, scratch.idLimit, 'the results of a behavior tree')
    this.gone = new Uint8Array(scratch.idLimit)
    this.scratch = scratch
  }

  /** Keeps an error until the pass is over, so that one entity's fault leaves no other half ticked. */
  report(place: string, e: number, cause: unknown): void {
    this.firstError ??= new MurmuraError(`${place}, entity ${e}: ${messageOf(cause)}`, { cause })
  }

  throwReported(): void {
    const error = this.firstError
    this.firstError = undefined
    if (error) throw error
  }
}
