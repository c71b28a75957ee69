import { MurmuraError } from '@murmura/ecs-core/base'
import { codeOf, FAILURE, RUNNING, type Status, statusOf, UNWINDING } from '../status.ts'
import { MAX_ROUNDS, Runner, type RunnerParts } from './runner.ts'

/** A decorator's rule, written for one entity. */
export interface DecoratorHooks {
  /** Called when a run begins. */
  onStart?(e: number): void
  /**
   * Called on every tick. Return nothing to tick the child, or a status to give that instead: `running` leaves the
   * child as it is, and any other halts it.
   */
  beforeChild?(e: number): Status | undefined
  /**
   * Called when the child gave anything but `running`. Return nothing to pass that up, another status to give that
   * instead, or `again` to start the child again in this tick.
   */
  afterChild?(e: number, status: Exclude<Status, 'running'>): Status | 'again' | undefined
  /** Called when the node is halted, after its child was. */
  onHalt?(e: number): void
}

const AGAIN = -1

/** Runs a decorator's rule around one pass of its child. */
export class DecoratorRunner extends Runner {
  private readonly hooks: DecoratorHooks

  constructor(parts: RunnerParts, hooks: DecoratorHooks) {
    super(parts)
    this.hooks = hooks
  }

  protected override halted(e: number): void {
    this.hooks.onHalt?.(e)
  }

  protected run(ids: Int32Array, count: number): void {
    const { result, scratch } = this.pass
    const { batch } = scratch.borrow()
    let size = 0
    for (let index = 0; index < count; index++) {
      const e = ids[index]
      const code = this.before(e)
      if (code === AGAIN) batch[size++] = e
      else this.settle(e, code)
    }
    for (let round = 0; size > 0; round++) {
      this.children[0].tick(batch, size)
      let again = 0
      for (let index = 0; index < size; index++) {
        const e = batch[index]
        if (result[e] === RUNNING || result[e] === UNWINDING) continue
        const code = this.after(e, round)
        if (code === AGAIN) batch[again++] = e
        else this.settle(e, code)
      }
      size = again
    }
    scratch.giveBack()
  }

  private before(e: number): number {
    if (this.pass.gone[e] !== 0) return FAILURE
    try {
      if (this.state[e] === 0) {
        this.state[e] = 1
        this.hooks.onStart?.(e)
      }
      const status = this.hooks.beforeChild?.(e)
      return status === undefined ? AGAIN : codeOf(status)
    } catch (error) {
      this.pass.report(this.place, e, error)
      return FAILURE
    }
  }

  private after(e: number, round: number): number {
    const code = this.pass.result[e]
    if (this.pass.gone[e] !== 0) return FAILURE
    try {
      const status = this.hooks.afterChild?.(e, statusOf(code) as Exclude<Status, 'running'>)
      if (status !== 'again') return status === undefined ? code : codeOf(status)
      if (round < MAX_ROUNDS) return AGAIN
      throw new MurmuraError(`it started its child again ${MAX_ROUNDS} times in one tick.`)
    } catch (error) {
      this.pass.report(this.place, e, error)
      return FAILURE
    }
  }
}
