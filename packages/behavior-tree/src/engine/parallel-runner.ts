import { codeOf, FAILURE, RUNNING, SKIPPED, type Status, SUCCESS, UNWINDING } from '../status.ts'
import { BitColumns, bytesFor } from './bit-columns.ts'
import { NO_CHILD_YET, Runner } from './runner.ts'
import type { Site } from './site.ts'

/** Decides after each child whether the run is over. `skipped` counts the children skipped in this tick. */
export type Verdict = (e: number, successes: number, failures: number, skipped: number) => Status | undefined

/** How many byte columns a parallel needs. */
export function parallelBytes(children: number): number {
  return 4 + bytesFor(children)
}

/** Ticks every unfinished child on every tick, until the verdict ends the run. */
export class ParallelRunner extends Runner {
  private readonly verdict: Verdict
  /** Whether a child that keeps running cannot change the verdict. */
  private readonly steady: boolean
  private readonly successes: Uint8Array
  private readonly failures: Uint8Array
  private readonly skipped: Uint8Array
  /** 1 once an entity has its result for this tick. */
  private readonly decided: Uint8Array
  private readonly finished: BitColumns

  constructor(site: Site, verdict: Verdict, steady: boolean) {
    super(site)
    this.verdict = verdict
    this.steady = steady
    const [successes, failures, skipped, decided, ...finished] = site.bytes
    this.successes = successes
    this.failures = failures
    this.skipped = skipped
    this.decided = decided
    this.finished = new BitColumns(finished)
  }

  protected run(ids: Int32Array, count: number): void {
    const { children, decided, skipped, finished, steady } = this
    const { result, scratch } = this.pass
    const { batch } = scratch.borrow()
    for (let index = 0; index < count; index++) this.enter(ids[index])
    let undecided = count
    for (let child = 0; child < children.length && undecided > 0; child++) {
      let size = 0
      for (let index = 0; index < count; index++) {
        const e = ids[index]
        if (decided[e] === 0 && !finished.has(e, child)) batch[size++] = e
      }
      if (size > 0) children[child].tick(batch, size)
      for (let index = 0; index < size; index++) {
        const e = batch[index]
        if ((steady && result[e] === RUNNING) || !this.decides(e, child, result[e])) continue
        decided[e] = 1
        undecided--
      }
    }
    for (let index = 0; index < count; index++) {
      const e = ids[index]
      if (decided[e] === 0) this.settle(e, skipped[e] === children.length ? SKIPPED : RUNNING)
    }
    scratch.giveBack()
  }

  private enter(e: number): void {
    this.skipped[e] = 0
    this.decided[e] = 0
    if (this.state[e] === NO_CHILD_YET) return
    this.state[e] = NO_CHILD_YET
    this.successes[e] = 0
    this.failures[e] = 0
    this.finished.clear(e)
  }

  /** Counts a child's result, and tells whether that gave the entity its own. */
  private decides(e: number, child: number, code: number): boolean {
    const { successes, failures, skipped } = this
    if (code === UNWINDING) return true
    if (code === SKIPPED) skipped[e]++
    else if (code !== RUNNING) {
      this.finished.add(e, child)
      if (code === SUCCESS) successes[e]++
      else failures[e]++
    }
    try {
      const status = this.pass.gone[e] === 0 ? this.verdict(e, successes[e], failures[e], skipped[e]) : 'failure'
      if (status === undefined) return false
      this.settle(e, codeOf(status))
    } catch (error) {
      this.pass.report(this.place, e, error)
      this.settle(e, FAILURE)
    }
    return true
  }
}
