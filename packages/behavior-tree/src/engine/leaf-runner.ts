import { MurmuraError, show } from '@murmura/ecs-core/base'
import { FAILURE, type LeafResult, type Outcome, RUNNING, SUCCESS, statusOf } from '../status.ts'
import { Runner, type RunnerParts } from './runner.ts'

/** Ticks a leaf for one entity. */
export type LeafTick = (e: number) => LeafResult

/** Ticks a leaf for all the entities that are at it. Those for which `finish` is not called keep running. */
export type LeafTickAll = (ids: Int32Array, finish: (e: number, succeeded: boolean) => void) => void

/** The life cycle of a leaf. Every run that starts ends with exactly one of `onEnd` and `onHalt`. */
export type LeafHooks = {
  /** Called once, when the tree is attached to the entity. */
  onInit?(e: number): void
  /** Called when a run begins, before its first tick. */
  onStart?(e: number): void
  /** Called when the leaf has succeeded or failed. */
  onEnd?(e: number, outcome: Outcome): void
  /** Called when a running leaf is cut short. */
  onHalt?(e: number): void
} & ({ onTick: LeafTick; onTickAll?: undefined } | { onTickAll: LeafTickAll; onTick?: undefined })

// The compiler folds a module's own constants into hot code, but loads imported ones each time.
const [FAILED, SUCCEEDED, STILL_RUNNING] = [FAILURE, SUCCESS, RUNNING]

const codeOfLeaf = (result: LeafResult): number => {
  if (result === true) return SUCCEEDED
  if (result === false) return FAILED
  if (result === undefined) return SUCCEEDED
  if (result === 'running') return STILL_RUNNING
  if (result === 'success') return SUCCEEDED
  if (result === 'failure') return FAILED
  throw new MurmuraError(
    `it returned ${show(result)}. A leaf returns true, false, "success", "failure", "running" or nothing.`,
  )
}

/** Calls a leaf's hooks. A hook that throws fails the leaf for that entity. */
export class LeafRunner extends Runner {
  readonly hooks: LeafHooks
  private readonly single = new Int32Array(1)
  private readonly finish = (e: number, succeeded: boolean): void => {
    this.pass.result[e] = +succeeded & 1
  }

  constructor(parts: RunnerParts, hooks: LeafHooks) {
    super(parts)
    this.hooks = hooks
  }

  /** Evaluates a watched condition outside of any run, so that no column and no other hook is touched. */
  probe(e: number): number {
    const { pass, single } = this
    pass.probing = true
    if (this.hooks.onTick) pass.result[e] = this.tickOne(e)
    else {
      single[0] = e
      this.tickAll(single)
    }
    pass.probing = false
    return pass.result[e]
  }

  protected override halted(e: number): void {
    this.hooks.onHalt?.(e)
  }

  protected run(ids: Int32Array, count: number): void {
    const { onStart, onTick, onEnd, onHalt } = this.hooks
    if (onTick === undefined) this.runList(ids, count)
    else if (onStart || onEnd || onHalt) this.runHooks(ids, count)
    else this.runFunction(ids, count)
  }

  private runFunction(ids: Int32Array, count: number): void {
    const { result, gone, departed, scratch } = this.pass
    const onTick = this.hooks.onTick as LeafTick
    for (let index = 0; index < count; index++) {
      const e = ids[index]
      try {
        result[e] = departed.length > 0 && gone[e] !== 0 ? FAILURE : codeOfLeaf(onTick(e))
      } catch (error) {
        result[e] = FAILURE
        this.pass.report(this.place, e, error)
      }
    }
    if (count === 1) this.state[ids[0]] = +(result[ids[0]] === STILL_RUNNING)
    else scratch.kernel.markRunning(ids.byteOffset, count, result.byteOffset, this.state.byteOffset)
  }

  private runHooks(ids: Int32Array, count: number): void {
    for (let index = 0; index < count; index++) {
      const e = ids[index]
      this.end(e, this.start(e) ? this.tickOne(e) : FAILURE)
    }
  }

  private runList(ids: Int32Array, count: number): void {
    const { result, gone, scratch } = this.pass
    const { batch } = scratch.borrow()
    for (let index = 0; index < count; index++) result[ids[index]] = this.start(ids[index]) ? RUNNING : FAILURE
    let size = 0
    for (let index = 0; index < count; index++) {
      const e = ids[index]
      if (result[e] === RUNNING && gone[e] === 0) batch[size++] = e
    }
    if (size > 0) this.tickAll(batch.subarray(0, size))
    for (let index = 0; index < count; index++) this.end(ids[index], result[ids[index]])
    scratch.giveBack()
  }

  /** Begins a run unless one is going on, and tells whether the leaf can be ticked. */
  private start(e: number): boolean {
    const { gone } = this.pass
    if (gone[e] !== 0) return false
    if (this.state[e] !== 0) return true
    this.state[e] = 1
    try {
      this.hooks.onStart?.(e)
    } catch (error) {
      this.pass.report(this.place, e, error)
      return false
    }
    return gone[e] === 0
  }

  private tickOne(e: number): number {
    try {
      return codeOfLeaf((this.hooks.onTick as LeafTick)(e))
    } catch (error) {
      this.pass.report(this.place, e, error)
      return FAILURE
    }
  }

  private tickAll(ids: Int32Array): void {
    const { result } = this.pass
    for (let index = 0; index < ids.length; index++) result[ids[index]] = RUNNING
    try {
      this.hooks.onTickAll?.(ids, this.finish)
    } catch (error) {
      const unfinished = ids.filter((e) => result[e] === RUNNING)
      this.pass.report(this.place, unfinished[0] ?? ids[0], error)
      for (const e of unfinished) result[e] = FAILURE
    }
  }

  private end(e: number, code: number): void {
    this.pass.result[e] = code
    if (code === RUNNING) return
    this.state[e] = 0
    if (this.hooks.onEnd === undefined || this.pass.gone[e] !== 0) return
    try {
      this.hooks.onEnd(e, statusOf(code) as Outcome)
    } catch (error) {
      this.pass.report(this.place, e, error)
    }
  }
}
