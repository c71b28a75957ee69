import { checkFlag, type Setting } from '../blackboard/port.ts'
import { type Node, splitOptions, type TreeNode } from '../node.ts'
import { codeOf, type Status, statusOf } from '../status.ts'
import { decoratorNode, leafNode } from './kinds.ts'

function translating(
  type: string,
  child: readonly TreeNode[],
  success: Status,
  failure: Status,
  skipped: Status,
): Node {
  return decoratorNode({ type }, child, () => ({
    afterChild: (_e, status) => (status === 'success' ? success : status === 'failure' ? failure : skipped),
  }))
}

/** Swaps its child's success and failure. */
export function inverter(...child: [child: TreeNode]): TreeNode {
  return translating('Inverter', child, 'failure', 'success', 'skipped')
}

/** Succeeds when its child finishes, however that went. */
export function returnSuccess(...child: [child: TreeNode]): TreeNode {
  return translating('ReturnSuccess', child, 'success', 'success', 'skipped')
}

/** Fails when its child finishes, however that went. */
export function returnFailure(...child: [child: TreeNode]): TreeNode {
  return translating('ReturnFailure', child, 'failure', 'failure', 'skipped')
}

/** Starts its child again on the next tick until it succeeds, and then succeeds. */
export function untilSuccess(...child: [child: TreeNode]): TreeNode {
  return translating('UntilSuccess', child, 'success', 'running', 'skipped')
}

/** Starts its child again on the next tick until it fails, and then fails. */
export function untilFailure(...child: [child: TreeNode]): TreeNode {
  return translating('UntilFailure', child, 'running', 'failure', 'running')
}

/** Options of `runOnce`. */
export interface RunOnceOptions {
  /** Whether later runs are skipped. If not, they give the first result again. Default: true. */
  readonly thenSkip?: Setting<boolean>
}

/** Runs its child until it has finished once, and never again. */
export function runOnce(...given: [child: TreeNode] | [options: RunOnceOptions, child: TreeNode]): TreeNode {
  const [{ thenSkip = true }, child] = splitOptions<RunOnceOptions>('RunOnce', given, ['thenSkip'])
  const ports = { thenSkip: checkFlag('RunOnce: "thenSkip"', thenSkip) }
  return decoratorNode({ type: 'RunOnce', ports, kept: 1, skips: true }, child, (site) => {
    const [stored] = site.kept
    const skips = site.port('thenSkip')
    return {
      beforeChild(e) {
        if (stored[e] === 0) return undefined
        return skips.boolean(e) ? 'skipped' : statusOf(stored[e] - 1)
      },
      afterChild(e, status) {
        if (status !== 'skipped') stored[e] = codeOf(status) + 1
        return status
      },
    }
  })
}

/** A leaf that succeeds at once. */
export function succeed(): TreeNode {
  return leafNode({ type: 'AlwaysSuccess' }, () => ({ onTick: () => true }))
}

/** A leaf that fails at once. */
export function fail(): TreeNode {
  return leafNode({ type: 'AlwaysFailure' }, () => ({ onTick: () => false }))
}

/** A leaf that runs until it is halted. */
export function idle(): TreeNode {
  return leafNode({ type: 'Idle' }, () => ({ onTick: () => 'running' }))
}
