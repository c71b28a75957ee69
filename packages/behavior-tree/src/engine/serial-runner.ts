import { SKIPPED, UNFINISHED_BIT } from '../status.ts'
import { Runner, type RunnerParts } from './runner.ts'

/** A sequence or selector without options. Most nodes are, so its loops are kernels without branches. */
export class SerialRunner extends Runner {
  /** The result that moves on to the next child, and that passing the last one gives. */
  private readonly proceedOn: number

  constructor(parts: RunnerParts, proceedOn: number) {
    super(parts)
    this.proceedOn = proceedOn
  }

  override pointAt(e: number, child: number): void {
    this.state[e] = child + 1
  }

  protected run(ids: Int32Array, count: number): void {
    if (count === 1) this.runOne(ids)
    else this.runList(ids, count)
  }

  /** For one entity, the calls into the kernel would cost more than their work. */
  private runOne(ids: Int32Array): void {
    const { children, proceedOn, state } = this
    const { result } = this.pass
    const e = ids[0]
    for (let child = Math.max(0, state[e] - 1); child < children.length; child++) {
      state[e] = child + 1
      children[child].tick(ids, 1)
      const code = result[e]
      if (code === proceedOn || code === SKIPPED) continue
      state[e] = (child + 1) * (code >> UNFINISHED_BIT)
      return
    }
    state[e] = 0
    result[e] = proceedOn
  }

  private runList(ids: Int32Array, count: number): void {
    const { children, proceedOn } = this
    const { scratch } = this.pass
    const { kernel, marks } = scratch
    const { batch, cursors } = scratch.borrow()
    const list = ids.byteOffset
    const ticked = batch.byteOffset
    const state = this.state.byteOffset
    const result = this.pass.result.byteOffset
    const occupied = kernel.readCursors(list, count, state, cursors)
    let undecided = count
    let carried = 0
    for (let child = 0; child < children.length && undecided > 0; child++) {
      const size = occupied & (1 << child) ? kernel.pick(list, count, cursors, child, ticked, carried) : carried
      if (size === 0) continue
      if (child === 0) kernel.fill(ticked, size, state, 1)
      children[child].tick(batch, size)
      carried = kernel.advance(ticked, size, result, state, child, proceedOn, marks)
      undecided -= size - carried
    }
    if (carried > 0) {
      kernel.fill(ticked, carried, state, 0)
      kernel.fill(ticked, carried, result, proceedOn)
    }
    scratch.giveBack()
  }
}
