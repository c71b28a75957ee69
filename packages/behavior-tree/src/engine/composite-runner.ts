import { MurmuraError, show } from '@murmura/ecs-core/base'
import { codeOf, FAILURE, type Status, statusOf, UNWINDING } from '../status.ts'
import type { Queues } from './queues.ts'
import { MAX_ROUNDS, NO_CHILD_YET, Runner, type RunnerParts, STARTING_OVER } from './runner.ts'

/** What a composite does next: tick the child with this index, or return this status. */
export type Decision = number | Status

/** A composite's rule, written for one entity. */
export interface CompositeHooks {
  /** Called when a run begins, before `onTick`. */
  onStart?(e: number): void
  /** Called first in every tick. `current` is the child that was ticked last in this run, or 0 before any was. */
  onTick(e: number, current: number): Decision
  /** Called with the result of each child that was ticked. */
  onChild(e: number, child: number, status: Status): Decision
  /** Called when the node is halted, after its running children were. */
  onHalt?(e: number, current: number): void
}

/** What built-in composites can add, for conditional aborts. */
export interface CompositeRule extends CompositeHooks {
  /** Prepares a run to go on from a child. Without it, the node starts over. */
  pointAt?(e: number, child: number): void
  isPast?(e: number, child: number, current: number): boolean
}

/** Runs a rule that is written for one entity, while each child is still ticked once for a whole list. */
export class CompositeRunner extends Runner {
  private readonly rule: CompositeRule

  constructor(parts: RunnerParts, rule: CompositeRule) {
    super(parts)
    this.rule = rule
  }

  override pointAt(e: number, child: number): void {
    if (this.rule.pointAt === undefined) {
      super.pointAt(e, child)
      return
    }
    try {
      if (this.state[e] === 0) this.rule.onStart?.(e)
      this.rule.pointAt(e, child)
      this.state[e] = child + 1
    } catch (error) {
      this.pass.report(this.place, e, error)
    }
  }

  override isPast(e: number, child: number): boolean {
    if (this.state[e] >= NO_CHILD_YET) return false
    return this.rule.isPast ? this.rule.isPast(e, child, this.state[e] - 1) : super.isPast(e, child)
  }

  protected override halted(e: number, current: number): void {
    this.rule.onHalt?.(e, current < this.children.length ? current : 0)
  }

  protected run(ids: Int32Array, count: number): void {
    const { children } = this
    const { result, scratch } = this.pass
    const queues = scratch.borrow()
    const { batch } = queues
    let queued = 0
    for (let index = 0; index < count; index++) queued += this.decide(queues, ids[index], -1, 0)
    // A rule may go back to an earlier child, which takes another round.
    for (let round = 0; queued > 0; round++) {
      for (let child = 0; child < children.length && queued > 0; child++) {
        const size = queues.drain(child)
        if (size === 0) continue
        children[child].tick(batch, size)
        queued -= size
        for (let index = 0; index < size; index++) {
          if (result[batch[index]] !== UNWINDING) queued += this.decide(queues, batch[index], child, round)
        }
      }
    }
    scratch.giveBack()
  }

  /** Asks the rule what follows `child`, or -1 for the start of the tick. Returns 1 if the entity was queued. */
  private decide(queues: Queues, e: number, child: number, round: number): number {
    let code = FAILURE
    try {
      if (this.pass.gone[e] === 0) {
        const decision = child < 0 ? this.enter(e) : this.rule.onChild(e, child, statusOf(this.pass.result[e]))
        if (typeof decision === 'number') {
          this.moveTo(e, decision, round)
          queues.push(decision, e)
          return 1
        }
        code = codeOf(decision)
      }
    } catch (error) {
      this.pass.report(this.place, e, error)
    }
    this.settle(e, code)
    return 0
  }

  private enter(e: number): Decision {
    const { state } = this
    if (state[e] === 0 || state[e] === STARTING_OVER) {
      state[e] = NO_CHILD_YET
      this.rule.onStart?.(e)
      if (this.pass.gone[e] !== 0) return 'failure'
    }
    return this.rule.onTick(e, state[e] === NO_CHILD_YET ? 0 : state[e] - 1)
  }

  private moveTo(e: number, child: number, round: number): void {
    const { length } = this.children
    if (child >>> 0 !== child || child >= length) {
      throw new MurmuraError(`it chose child ${show(child)}, but its children are numbered 0 to ${length - 1}.`)
    }
    if (round >= MAX_ROUNDS) throw new MurmuraError(`it went back to a child ${MAX_ROUNDS} times in one tick.`)
    if (!this.concurrent && this.state[e] !== child + 1) this.haltChildren(e)
    this.state[e] = child + 1
  }
}
