import { checkFlag, checkSetting, type Setting } from '../blackboard/port.ts'
import { type Children, checkChildren, splitOptions, type TreeNode } from '../node.ts'
import { compositeNode, decoratorNode } from './kinds.ts'

const RETRIES = { integer: true, min: 0 }
const RATE = { above: 0 }

/** Runs `main`. When that fails, runs `recover` and then `main` again in the same tick, up to `retries` times. */
export function recovery(retries: Setting, ...children: [main: TreeNode, recover: TreeNode]): TreeNode {
  const type = 'RecoveryNode'
  const ports = { retries: checkSetting(`${type}: the number of retries`, retries, RETRIES) }
  return compositeNode({ type, children: checkChildren(type, children, 2, 2), ports, words: 1 }, (site) => {
    const [used] = site.words
    const allowed = site.setting('retries', RETRIES)
    return {
      onStart(e) {
        used[e] = 0
      },
      onTick: (_e, current) => current,
      onChild(e, child, status) {
        if (child === 0) return status === 'failure' && used[e] < allowed(e) ? 1 : status
        if (status !== 'success') return status === 'running' ? status : 'failure'
        used[e]++
        return 0
      },
    }
  })
}

/** A sequence that keeps ticking its earlier children, running or not, while it goes on to later ones. */
export function pipelineSequence(...children: TreeNode[]): TreeNode {
  const type = 'PipelineSequence'
  const spec = { type, children: checkChildren(type, children), concurrent: true, revisits: true, bytes: 2 }
  return compositeNode(spec, ({ bytes: [furthest, skipped] }) => ({
    onStart(e) {
      furthest[e] = 0
    },
    onTick(e) {
      skipped[e] = 0
      return 0
    },
    onChild(e, child, status) {
      if (status === 'failure') return status
      if (status === 'running' && child >= furthest[e]) {
        furthest[e] = child
        return status
      }
      if (status === 'skipped') skipped[e]++
      if (child + 1 < children.length) return child + 1
      return skipped[e] === children.length ? 'skipped' : 'success'
    },
  }))
}

/** Options of `roundRobin`. */
export interface RoundRobinOptions {
  /** Go on from the last child to the first, and fail only once all have failed in a row. Default: false. */
  readonly wrapAround?: Setting<boolean>
}

/** A selector whose next run starts after the child that succeeded. It fails once its last child has finished. */
export function roundRobin(...children: Children<RoundRobinOptions>): TreeNode {
  const type = 'RoundRobin'
  const [{ wrapAround = false }, rest] = splitOptions(type, children, ['wrapAround'])
  const ports = { wrapAround: checkFlag(`${type}: "wrapAround"`, wrapAround) }
  return compositeNode({ type, children: checkChildren(type, rest), ports, bytes: 2, kept: 1 }, (site) => {
    const [cursor] = site.kept
    const [tried, skipped] = site.bytes
    const wraps = site.port('wrapAround')
    return {
      onStart(e) {
        tried[e] = 0
        skipped[e] = 0
      },
      onTick: (e) => cursor[e],
      onChild(e, child, status) {
        if (status === 'running') return status
        if (status === 'skipped') skipped[e]++
        cursor[e] = (child + 1) % rest.length
        if (cursor[e] !== 0 || wraps.boolean(e)) {
          if (status === 'success') return status
          if (++tried[e] < rest.length) return cursor[e]
        }
        cursor[e] = 0
        return skipped[e] === rest.length ? 'skipped' : 'failure'
      },
      onHalt(e) {
        cursor[e] = 0
      },
    }
  })
}

/** Nav2's parents reset a child as soon as it has finished, unless they revisit it. `asInNav2` follows them in that too. */
export function rateNode(hz: Setting, child: readonly TreeNode[], asInNav2: boolean): TreeNode {
  const ports = { hz: checkSetting('RateController: "hz"', hz, RATE) }
  return decoratorNode({ type: 'RateController', ports, kept: 1 }, child, (site) => {
    if (asInNav2 && !site.revisited) return {}
    const { clock } = site
    const [readyAt] = site.kept
    const rate = site.setting('hz', RATE)
    const reset = (e: number): void => {
      readyAt[e] = 0
    }
    site.onAncestorHalt(reset)
    if (site.revisited) site.onParentEnd(reset)
    return {
      beforeChild: (e) => (clock.now(e) < readyAt[e] ? 'running' : undefined),
      afterChild(e, status) {
        if (status === 'success') readyAt[e] = clock.deadline(e, 1 / rate(e))
        return status
      },
      onHalt: reset,
    }
  })
}

/**
 * Starts its child at most `hz` times a second, counted from its last success, and is running in between. It starts
 * afresh after a halt, and with each run of a parent that keeps ticking it, such as a `pipelineSequence`.
 */
export function rateController(hz: Setting, ...child: [child: TreeNode]): TreeNode {
  return rateNode(hz, child, false)
}
