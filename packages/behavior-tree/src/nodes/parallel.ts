import type { NumberRule } from '@murmura/ecs-core/internal'
import { checkSetting, type Setting } from '../blackboard/port.ts'
import { BitColumns, bytesFor } from '../engine/bit-columns.ts'
import type { CompositeRule, Decision } from '../engine/composite-runner.ts'
import type { Site } from '../engine/site.ts'
import { type Children, checkChildren, type Node, splitOptions, type TreeNode } from '../node.ts'
import type { Status } from '../status.ts'
import { type CompositeOptions, checkAbort, compositeNode } from './composite.ts'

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

/** Decides after each child whether the run is over. The counts of skipped children are those of this tick. */
type Verdict = (e: number, successes: number, failures: number, skipped: number) => Status | undefined

function countRule(children: number): NumberRule {
  return { integer: true, max: children }
}

function resolve(count: number, children: number): number {
  return count < 0 ? Math.max(0, children + 1 + count) : count
}

function parallelRule(site: Site, verdict: Verdict): CompositeRule {
  const count = site.children.length
  const [successes, failures, skipped, ...bits] = site.bytes
  const finished = new BitColumns(bits)
  function from(e: number, child: number): Decision {
    while (child < count && finished.has(e, child)) child++
    if (child < count) return child
    return skipped[e] === count ? 'skipped' : 'running'
  }
  return {
    onStart(e) {
      successes[e] = 0
      failures[e] = 0
      finished.clear(e)
    },
    onTick(e) {
      skipped[e] = 0
      return from(e, 0)
    },
    onChild(e, child, status) {
      if (status === 'skipped') skipped[e]++
      else if (status !== 'running') {
        finished.add(e, child)
        if (status === 'success') successes[e]++
        else failures[e]++
      }
      return verdict(e, successes[e], failures[e], skipped[e]) ?? from(e, child + 1)
    },
  }
}

function parallelNode(
  type: string,
  [options, rest]: [CompositeOptions, readonly unknown[]],
  counts: Record<string, Setting>,
  verdict: (site: Site) => Verdict,
): Node {
  const children = checkChildren(type, rest)
  for (const name in counts) checkSetting(`${type}: "${name}"`, counts[name], countRule(children.length))
  const abort = checkAbort(type, options)
  const spec = { type, children, abort, ports: counts, concurrent: true, bytes: 3 + bytesFor(children.length) }
  return compositeNode(spec, (site) => parallelRule(site, verdict(site)))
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
