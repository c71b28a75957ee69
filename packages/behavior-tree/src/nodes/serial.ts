import { checkBoolean } from '@murmura/ecs-core/base'
import { type CompositeRule, CompositeRunner } from '../engine/composite-runner.ts'
import { SerialRunner } from '../engine/serial-runner.ts'
import type { Site } from '../engine/site.ts'
import { type Children, checkChildren, Node, type NodeSpec, splitOptions, type TreeNode } from '../node.ts'
import { codeOf, type Outcome } from '../status.ts'
import { byPriority, leftToRight, NO_MORE, type Ordering, remembered, shuffled } from './child-orders.ts'
import { type CompositeOptions, checkAbort } from './kinds.ts'

/** Options of the composites that run one child after another. */
export interface SerialOptions extends CompositeOptions {
  /** Start each next child on the next tick, not in the same one. Default: the tree's option of this name. */
  readonly stepPerTick?: boolean
}

/** When moving on to another child waits for the next tick. `afterQuickChild` is after a run of one tick. */
type Pause = 'never' | 'afterQuickChild' | 'always'

interface Serial {
  readonly type: string
  readonly proceedOn: Outcome
  readonly ordering?: Ordering
  readonly pause?: Pause
}

function serialRule(site: Site, proceedOn: Outcome, ordering: Ordering, pause: Pause): CompositeRule {
  const { state, children } = site
  const [skipped, wasRunning, ...orderBytes] = site.bytes
  const order = ordering.create(site, orderBytes)
  return {
    pointAt: order.pointAt,
    isPast: order.isPast,
    onStart(e) {
      skipped[e] = 0
      state[e] = order.first(e) + 1
    },
    onTick(e, current) {
      wasRunning[e] = children[current].state[e]
      return current
    },
    onChild(e, child, status) {
      if (status === 'skipped') skipped[e]++
      else if (status !== proceedOn) return status
      const next = order.after(e, child)
      if (next === NO_MORE) return skipped[e] === children.length ? 'skipped' : proceedOn
      const waits = pause === 'always' || (pause === 'afterQuickChild' && wasRunning[e] === 0)
      wasRunning[e] = 0
      if (!waits || status === 'skipped') return next
      state[e] = next + 1
      return 'running'
    },
  }
}

function serial(
  { type, proceedOn, ordering = leftToRight, pause = 'never' }: Serial,
  given: Children<SerialOptions>,
): Node {
  const [options, rest] = splitOptions(type, given, ['abort', 'stepPerTick'])
  const children = checkChildren(type, rest)
  const common = { type, kind: 'composite', children, abort: checkAbort(type, options) } as const
  const { bytes = 0, kept } = ordering.storage(children.length)
  const pausing = (chosen: Pause): NodeSpec => {
    if (chosen === 'never' && ordering === leftToRight && !children.every((child) => child.canSkip)) {
      return { ...common, runner: (site) => new SerialRunner(site, codeOf(proceedOn)) }
    }
    return {
      ...common,
      ports: chosen === 'always' ? { stepPerTick: true } : {},
      bytes: 2 + bytes,
      kept,
      readsScores: ordering === byPriority,
      runner: (site) => new CompositeRunner(site, serialRule(site, proceedOn, ordering, chosen)),
    }
  }
  if (options.stepPerTick === undefined) return new Node({ ...pausing(pause), stepped: pausing('always') })
  return new Node(pausing(checkBoolean(`${type}: "stepPerTick"`, options.stepPerTick) ? 'always' : pause))
}

/** Runs its children in turn until one fails. It resumes at the running child. */
export function sequence(...children: Children<SerialOptions>): TreeNode {
  return serial({ type: 'Sequence', proceedOn: 'success' }, children)
}

/** Runs its children in turn until one succeeds. It resumes at the running child. */
export function selector(...children: Children<SerialOptions>): TreeNode {
  return serial({ type: 'Selector', proceedOn: 'failure' }, children)
}

/** A sequence in an order that is shuffled for each run. */
export function randomSequence(...children: Children<SerialOptions>): TreeNode {
  return serial({ type: 'RandomSequence', proceedOn: 'success', ordering: shuffled }, children)
}

/** A selector in an order that is shuffled for each run. */
export function randomSelector(...children: Children<SerialOptions>): TreeNode {
  return serial({ type: 'RandomSelector', proceedOn: 'failure', ordering: shuffled }, children)
}

/** A selector in the order of its children's `score`, highest first. Scores are read once, when the run begins. */
export function prioritySelector(...children: Children<SerialOptions>): TreeNode {
  return serial({ type: 'PrioritySelector', proceedOn: 'failure', ordering: byPriority }, children)
}

/** A sequence that waits for the next tick after a child that began and ended in this one. */
export function asyncSequence(...children: Children<SerialOptions>): TreeNode {
  return serial({ type: 'AsyncSequence', proceedOn: 'success', pause: 'afterQuickChild' }, children)
}

/** A selector that waits for the next tick after a child that began and ended in this one. */
export function asyncSelector(...children: Children<SerialOptions>): TreeNode {
  return serial({ type: 'AsyncSelector', proceedOn: 'failure', pause: 'afterQuickChild' }, children)
}

/** An `asyncSequence` that keeps its place through failures and halts, until it has passed its last child. */
export function sequenceWithMemory(...children: Children<SerialOptions>): TreeNode {
  const type = 'SequenceWithMemory'
  return serial({ type, proceedOn: 'success', pause: 'afterQuickChild', ordering: remembered }, children)
}
