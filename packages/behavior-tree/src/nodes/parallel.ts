import type { NumberRule } from '@murmura/ecs-core/base'
import { checkSetting, type Setting } from '../blackboard/port.ts'
import { ParallelRunner, parallelBytes, type Verdict } from '../engine/parallel-runner.ts'
import type { Site } from '../engine/site.ts'
import { type Children, checkChildren, Node, splitOptions, type TreeNode } from '../node.ts'
import { type CompositeOptions, checkAbort } from './kinds.ts'

/** Options of `parallel`. A negative count is taken from the number of children, so -1 is all of them. */
export interface ParallelOptions extends CompositeOptions {
  /** How many children must succeed. Default: -1. */
  readonly successCount?: Setting
  /** How many failures fail the node. Default: 1. */
  readonly failureCount?: Setting
}

/** Options of `parallelAll`. */
export interface ParallelAllOptions extends CompositeOptions {
  /** How many failures fail the node; -1 is all. Default: 1. */
  readonly maxFailures?: Setting
}

function countRule(children: number): NumberRule {
  return { integer: true, max: children }
}

function resolve(count: number, children: number): number {
  return count < 0 ? Math.max(0, children + 1 + count) : count
}

function parallelNode(
  type: string,
  [options, rest]: [CompositeOptions, readonly unknown[]],
  counts: Record<string, Setting>,
  verdict: (site: Site) => Verdict,
): Node {
  const children = checkChildren(type, rest)
  for (const name in counts) checkSetting(`${type}: "${name}"`, counts[name], countRule(children.length))
  // A key may change at any time, and a count of zero is met before any child has finished.
  const steady = Object.values(counts).every(
    (count) => typeof count === 'number' && resolve(count, children.length) > 0,
  )
  return new Node({
    type,
    kind: 'composite',
    children,
    abort: checkAbort(type, options),
    ports: counts,
    concurrent: true,
    bytes: parallelBytes(children.length),
    runner: (site) => new ParallelRunner(site, verdict(site), steady),
  })
}

function thresholds(count: number, successCount: (e: number) => number, failureCount: (e: number) => number): Verdict {
  return (e, successes, failures, skipped) => {
    const wanted = successCount(e)
    const needed = resolve(wanted, count)
    if (successes + (wanted < 0 ? skipped : 0) >= needed) return 'success'
    return failures === resolve(failureCount(e), count) || count - failures < needed ? 'failure' : undefined
  }
}

function untilFirstSuccess(type: string, given: Children<CompositeOptions>, failureCount: number): Node {
  return parallelNode(type, splitOptions(type, given, ['abort']), {}, ({ children }) =>
    thresholds(
      children.length,
      () => 1,
      () => failureCount,
    ),
  )
}

/** Ticks all its unfinished children on every tick. By default it succeeds when all have, and fails when one does. */
export function parallel(...children: Children<ParallelOptions>): TreeNode {
  const split = splitOptions('Parallel', children, ['abort', 'successCount', 'failureCount'])
  const { successCount = -1, failureCount = 1 } = split[0]
  return parallelNode('Parallel', split, { successCount, failureCount }, (site) => {
    const rule = countRule(site.children.length)
    return thresholds(site.children.length, site.setting('successCount', rule), site.setting('failureCount', rule))
  })
}

/** A parallel that succeeds when one child does, and fails when all have. */
export function parallelSelector(...children: Children<CompositeOptions>): TreeNode {
  return untilFirstSuccess('ParallelSelector', children, -1)
}

/** A parallel that ends as the first child to finish does. */
export function parallelComplete(...children: Children<CompositeOptions>): TreeNode {
  return untilFirstSuccess('ParallelComplete', children, 1)
}

/** A parallel that never ends early. Once every child has finished, the number of failures decides. */
export function parallelAll(...children: Children<ParallelAllOptions>): TreeNode {
  const split = splitOptions('ParallelAll', children, ['abort', 'maxFailures'])
  return parallelNode('ParallelAll', split, { maxFailures: split[0].maxFailures ?? 1 }, (site) => {
    const count = site.children.length
    const maxFailures = site.setting('maxFailures', countRule(count))
    return (e, successes, failures, skipped) => {
      if (skipped === count || successes + failures + skipped < count) return undefined
      return failures >= resolve(maxFailures(e), count) ? 'failure' : 'success'
    }
  })
}
