import { checkBoolean, checkChoice } from '@murmura/ecs-core/base'
import { checkSetting, type Setting } from '../blackboard/port.ts'
import type { DecoratorHooks } from '../engine/decorator-runner.ts'
import type { Site } from '../engine/site.ts'
import { type Node, splitOptions, type TreeNode } from '../node.ts'
import { codeOf, statusOf } from '../status.ts'
import { decoratorNode, leafNode } from './kinds.ts'

const DURATION = { min: 0 }

/** Trees in code count in seconds, and files in milliseconds. */
export type Unit = 'seconds' | 'msec'

function durationPort(type: string, unit: Unit, duration: Setting): Record<string, Setting> {
  return { [unit]: checkSetting(`${type}: the duration`, duration, DURATION) }
}

function secondsOf(site: Site, unit: Unit): (e: number) => number {
  const duration = site.setting(unit, DURATION)
  return unit === 'seconds' ? duration : (e) => duration(e) / 1000
}

export function waitNode(unit: Unit, duration: Setting, upTo?: Setting): Node {
  const ports = durationPort('Wait', unit, duration)
  const least = typeof duration === 'number' ? duration : 0
  if (upTo !== undefined) ports.upTo = checkSetting('Wait: the longest duration', upTo, { min: least })
  return leafNode({ type: 'Wait', ports, words: 1 }, (site) => {
    const { clock } = site
    const [deadline] = site.words
    const shortest = secondsOf(site, unit)
    const longest = site.setting('upTo', DURATION)
    return {
      onStart(e) {
        const extra = upTo === undefined ? 0 : (longest(e) - shortest(e)) * site.random(e, 0)
        deadline[e] = clock.deadline(e, shortest(e) + extra)
      },
      onTick: (e) => clock.now(e) >= deadline[e] || 'running',
    }
  })
}

/** A leaf that runs for a time and succeeds. With `upTo`, each run draws its time from that range. */
export function wait(seconds: Setting, upTo?: Setting): TreeNode {
  return waitNode('seconds', seconds, upTo)
}

const NEVER = 0xffff_ffff

export function timerNode(type: 'Timeout' | 'Delay', unit: Unit, duration: Setting, child: readonly unknown[]): Node {
  return decoratorNode({ type, ports: durationPort(type, unit, duration), words: 1 }, child, (site) => {
    const { clock } = site
    const [deadline] = site.words
    const seconds = secondsOf(site, unit)
    return {
      onStart(e) {
        deadline[e] = type === 'Timeout' && seconds(e) === 0 ? NEVER : clock.deadline(e, seconds(e))
      },
      beforeChild:
        type === 'Timeout'
          ? (e) => (clock.now(e) >= deadline[e] ? 'failure' : undefined)
          : (e) => (clock.now(e) >= deadline[e] ? undefined : 'running'),
    }
  })
}

/** Halts its child and fails once the time has passed. 0 is no limit. */
export function timeout(seconds: Setting, ...child: [child: TreeNode]): TreeNode {
  return timerNode('Timeout', 'seconds', seconds, child)
}

/** Starts its child once the time has passed. */
export function delay(seconds: Setting, ...child: [child: TreeNode]): TreeNode {
  return timerNode('Delay', 'seconds', seconds, child)
}

/** Options of `cooldown`. */
export interface CooldownOptions {
  readonly seconds: Setting
  /** `gate` (the default) fails until the time has passed. `hold` keeps the child's result back until then. */
  readonly mode?: 'gate' | 'hold'
  /** Whether a halt of any node above opens the gate. Default: false. */
  readonly resetOnHalt?: boolean
}

function gate(site: Site, resetOnHalt: boolean): DecoratorHooks {
  const { clock } = site
  const [readyAt] = site.kept
  const seconds = secondsOf(site, 'seconds')
  if (resetOnHalt) {
    site.onAncestorHalt((e) => {
      readyAt[e] = 0
    })
  }
  return {
    beforeChild: (e) => (clock.now(e) < readyAt[e] ? 'failure' : undefined),
    afterChild(e, status) {
      if (status !== 'skipped') readyAt[e] = clock.deadline(e, seconds(e))
      return status
    },
  }
}

/** Keeps the child's result back until the tick that `release` names. It needs one byte and one word. */
export function holdBack(site: Site, release: (e: number) => number): DecoratorHooks {
  const { clock } = site
  const [stored] = site.bytes
  const [releaseAt] = site.words
  return {
    onStart(e) {
      stored[e] = 0
    },
    beforeChild(e) {
      if (stored[e] === 0) return undefined
      return clock.now(e) >= releaseAt[e] ? statusOf(stored[e] - 1) : 'running'
    },
    afterChild(e, status) {
      if (status === 'skipped') return status
      stored[e] = codeOf(status) + 1
      releaseAt[e] = release(e)
      return clock.now(e) >= releaseAt[e] ? status : 'running'
    },
  }
}

/** Keeps its child from running again for a time after it has finished. */
export function cooldown(seconds: Setting | CooldownOptions, ...child: [child: TreeNode]): TreeNode {
  const type = 'Cooldown'
  const given = typeof seconds === 'object' ? seconds : { seconds }
  const [options] = splitOptions<CooldownOptions>(type, [given], ['seconds', 'mode', 'resetOnHalt'])
  const mode = checkChoice(`${type}: "mode"`, options.mode ?? 'gate', ['gate', 'hold'])
  const resetOnHalt = checkBoolean(`${type}: "resetOnHalt"`, options.resetOnHalt ?? false)
  const ports = { ...durationPort(type, 'seconds', options.seconds as Setting), mode }
  if (mode === 'gate') return decoratorNode({ type, ports, kept: 1 }, child, (site) => gate(site, resetOnHalt))
  return decoratorNode({ type, ports, bytes: 1, words: 1 }, child, (site) => {
    const duration = secondsOf(site, 'seconds')
    return holdBack(site, (e) => site.clock.deadline(e, duration(e)))
  })
}
