import { SKIPPED, UNFINISHED_BIT, UNWINDING } from '../status.ts'
import { NO_CHILD_YET, Runner, type RunnerParts } from './runner.ts'

/** A composite that starts at its first child on every tick, and halts the former branch after ticking the new one. */
export class ReactiveRunner extends Runner {
  private readonly proceedOn: number
  /** What passing the last child would give each entity. It is there only if every child can be skipped. */
  private readonly ending: Uint8Array | undefined

  constructor(parts: RunnerParts, proceedOn: number, ending: Uint8Array | undefined) {
    super(parts)
    this.proceedOn = proceedOn
    this.ending = ending
  }

  protected run(ids: Int32Array, count: number): void {
    const { state, children, proceedOn, ending } = this
    const { result, scratch } = this.pass
    const { batch } = scratch.borrow()
    for (let index = 0; index < count; index++) {
      const e = ids[index]
      batch[index] = e
      state[e] ||= NO_CHILD_YET
      if (ending) ending[e] = SKIPPED
    }
    let size = count
    for (let child = 0; child < children.length && size > 0; child++) {
      children[child].tick(batch, size)
      let carried = 0
      for (let index = 0; index < size; index++) {
        const e = batch[index]
        const code = result[e]
        if (code === proceedOn || code === SKIPPED) {
          batch[carried++] = e
          if (ending && code === proceedOn) ending[e] = proceedOn
        } else if (code !== UNWINDING) this.stopAt(e, child, code)
      }
      size = carried
    }
    for (let index = 0; index < size; index++) {
      const e = batch[index]
      state[e] = 0
      result[e] = ending ? ending[e] : proceedOn
    }
    scratch.giveBack()
  }

  private stopAt(e: number, child: number, code: number): void {
    const former = this.state[e] - 1
    if (former > child && former < this.children.length) this.children[former].halt(e)
    this.state[e] = (child + 1) * (code >> UNFINISHED_BIT)
  }
}
