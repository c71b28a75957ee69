import { checkChoice, checkName } from '@murmura/ecs-core/base'
import { Runner } from '../engine/runner.ts'
import type { Site } from '../engine/site.ts'
import { checkChildren, Node, type TreeNode } from '../node.ts'
import { codeOf, type Outcome, RUNNING, UNFINISHED_BIT, UNWINDING } from '../status.ts'
import { leafNode } from './kinds.ts'

const IDLE = 0

class InterruptRunner extends Runner {
  /** `IDLE`, or one more than the code that the node is to give: `RUNNING` unless it has been interrupted. */
  private readonly verdict: Uint32Array

  constructor(site: Site) {
    super(site)
    this.verdict = site.kept[0]
  }

  isInterrupted(e: number): boolean {
    return this.verdict[e] !== IDLE && this.verdict[e] !== RUNNING + 1
  }

  interrupt(e: number, code: number, fromInside: boolean): void {
    if (this.verdict[e] === IDLE) return
    this.verdict[e] = code + 1
    if (!fromInside) this.haltChildren(e)
  }

  protected override halted(e: number): void {
    this.verdict[e] = IDLE
  }

  protected run(ids: Int32Array, count: number): void {
    const { result, scratch } = this.pass
    const { batch } = scratch.borrow()
    let size = 0
    for (let index = 0; index < count; index++) {
      const e = ids[index]
      if (this.isInterrupted(e)) continue
      this.state[e] = 1
      this.verdict[e] = RUNNING + 1
      batch[size++] = e
    }
    if (size > 0) this.children[0].tick(batch, size)
    scratch.giveBack()
    for (let index = 0; index < count; index++) {
      const e = ids[index]
      const code = this.isInterrupted(e) ? this.verdict[e] - 1 : result[e]
      if (code >> UNFINISHED_BIT === 0) this.verdict[e] = IDLE
      this.settle(e, code)
    }
  }
}

/** Runs its child as if it were not there, until a `performInterruption` of the same name cuts the child short. */
export function interrupt(name: string, ...child: [child: TreeNode]): TreeNode {
  checkName('An interrupt', name)
  return new Node({
    type: 'Interrupt',
    kind: 'decorator',
    children: checkChildren('Interrupt', child, 1, 1),
    interrupt: name,
    kept: 1,
    runner: (site) => new InterruptRunner(site),
  })
}

/** A leaf that halts the child of the nearest `interrupt` of this name, which then gives `outcome`. It succeeds. */
export function performInterruption(name: string, outcome: Outcome = 'failure'): TreeNode {
  const type = 'PerformInterruption'
  checkName('An interruption', name)
  const code = codeOf(checkChoice(`${type}: the outcome`, outcome, ['success', 'failure']))
  return leafNode({ type, interrupt: name, ports: { outcome } }, (site) => {
    const { enclosing } = site.targets
    const targets = (): readonly InterruptRunner[] => site.targets.runners() as InterruptRunner[]
    if (enclosing) {
      site.afterTick((ids, count) => {
        const [target] = targets()
        for (let index = 0; index < count; index++) {
          if (target.isInterrupted(ids[index])) site.pass.result[ids[index]] = UNWINDING
        }
      })
    }
    return {
      onTick(e) {
        for (const target of targets()) target.interrupt(e, code, enclosing)
      },
    }
  })
}
