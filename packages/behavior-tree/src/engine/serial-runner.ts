import { SKIPPED, UNFINISHED_BIT } from '../status.ts'
import { Runner, type RunnerParts } from './runner.ts'

/** A sequence or selector without options. Most nodes are, so its loops have no calls and no branches. */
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
    const { state, children, proceedOn } = this
    const { result, scratch } = this.pass
    const queues = scratch.borrow()
    const { batch } = queues
    for (let index = 0; index < count; index++) {
      const e = ids[index]
      const cursor = state[e] + +(state[e] === 0)
      state[e] = cursor
      queues.push(cursor - 1, e)
    }
    const proceeding = (1 << proceedOn) | (1 << SKIPPED)
    let undecided = count
    let carried = 0
    for (let child = 0; child < children.length && undecided > 0; child++) {
      const size = queues.drain(child, carried)
      if (size === 0) continue
      children[child].tick(batch, size)
      carried = 0
      for (let index = 0; index < size; index++) {
        const e = batch[index]
        const code = result[e]
        const proceeds = (proceeding >> code) & 1
        state[e] = (child + 1) * (proceeds | (code >> UNFINISHED_BIT)) + proceeds
        batch[carried] = e
        carried += proceeds
      }
      undecided -= size - carried
    }
    for (let index = 0; index < carried; index++) {
      state[batch[index]] = 0
      result[batch[index]] = proceedOn
    }
    scratch.giveBack()
  }
}
