import { checkChoice, MurmuraError, show } from '@murmura/ecs-core/base'
import {
  checkFlag,
  checkSetting,
  checkStatus,
  type KeyReference,
  readStatus,
  referencedKey,
  type Setting,
} from '../blackboard/port.ts'
import { asNumber, type Value } from '../blackboard/value.ts'
import { type Node, splitOptions, type TreeNode } from '../node.ts'
import type { Outcome, Status } from '../status.ts'
import { decoratorNode } from './kinds.ts'

const FOREVER = -1
const COUNT = { integer: true, min: FOREVER, max: 0xffff_ffff }

/** Options of `repeater`. */
export interface RepeaterOptions {
  /** How many runs of the child. Default: -1, which is for ever. */
  readonly count?: Setting
  /** Whether a failure ends the repetition. Default: false. */
  readonly endOnFailure?: Setting<boolean>
}

/** Starts its child again on the next tick, whether it succeeded or failed, and ends with its last result. */
export function repeater(...given: [child: TreeNode] | [options: RepeaterOptions, child: TreeNode]): TreeNode {
  const type = 'Repeater'
  const [options, child] = splitOptions<RepeaterOptions>(type, given, ['count', 'endOnFailure'])
  const ports = {
    count: checkSetting(`${type}: "count"`, options.count ?? FOREVER, COUNT),
    endOnFailure: checkFlag(`${type}: "endOnFailure"`, options.endOnFailure ?? false),
  }
  return decoratorNode({ type, ports, words: 1 }, child, (site) => {
    const [runs] = site.words
    const count = site.setting('count', COUNT)
    const endOnFailure = site.port('endOnFailure')
    return {
      onStart(e) {
        runs[e] = 0
      },
      beforeChild: (e) => (count(e) === 0 ? 'success' : undefined),
      afterChild(e, status) {
        if (status === 'skipped' || (status === 'failure' && endOnFailure.boolean(e))) return status
        return ++runs[e] >= count(e) && count(e) !== FOREVER ? status : 'running'
      },
    }
  })
}

function counting(type: string, repeatOn: Outcome, count: Setting, child: readonly TreeNode[]): Node {
  const ports = { count: checkSetting(`${type}: the count`, count, COUNT) }
  return decoratorNode({ type, ports, words: 1, bytes: 1 }, child, (site) => {
    const [runs] = site.words
    const [wasRunning] = site.bytes
    const limit = site.setting('count', COUNT)
    const reached = (e: number): boolean => runs[e] >= limit(e) && limit(e) !== FOREVER
    return {
      onStart(e) {
        runs[e] = 0
      },
      beforeChild(e) {
        wasRunning[e] = site.children[0].state[e]
        return reached(e) ? repeatOn : undefined
      },
      afterChild(e, status) {
        if (status !== repeatOn) return status
        runs[e]++
        if (reached(e)) return status
        // A child that takes no time gets one run a tick, so that repeating it for ever cannot hang.
        if (wasRunning[e] === 0) return 'running'
        wasRunning[e] = 0
        return 'again'
      },
    }
  })
}

/** Runs its child until it has succeeded `cycles` times (-1 is for ever), and fails when it fails. */
export function repeat(cycles: Setting, ...child: [child: TreeNode]): TreeNode {
  return counting('Repeat', 'success', cycles, child)
}

/** Runs its child until it succeeds, at most `attempts` times in all (-1 is for ever). */
export function retry(attempts: Setting, ...child: [child: TreeNode]): TreeNode {
  return counting('Retry', 'failure', attempts, child)
}

/** Options of `loop`. */
export interface LoopOptions {
  /** Items between semicolons, such as `'1;2;3'`. A `'{key}'` that holds such text is used up as the loop goes. */
  readonly queue: string
  /** The key that gets each item. */
  readonly value: KeyReference
  /** What the items are. Default: `number`. */
  readonly items?: 'number' | 'integer' | 'boolean' | 'string'
  /** The result once no item is left. Default: `success`. */
  readonly ifEmpty?: Setting<Status>
}

function itemOf(text: string, items: NonNullable<LoopOptions['items']>): Value {
  if (items === 'string') return text
  const number = asNumber(text)
  const fits = items === 'number' || (items === 'integer' ? Number.isInteger(number) : number === 0 || number === 1)
  if (number !== undefined && fits) return number
  throw new MurmuraError(`Loop: the item ${show(text)} is not of the type ${items}.`)
}

/** Runs its child once for each item of a queue, one item a tick at most, and fails when the child does. */
export function loop(options: LoopOptions, ...child: [child: TreeNode]): TreeNode {
  const [given] = splitOptions<LoopOptions>('Loop', [options], ['queue', 'value', 'items', 'ifEmpty'])
  const { queue, value = '' } = given
  const items = checkChoice('Loop: "items"', given.items ?? 'number', ['number', 'integer', 'boolean', 'string'])
  const ifEmpty = checkStatus('Loop: "ifEmpty"', given.ifEmpty ?? 'success')
  if (typeof queue !== 'string') throw new MurmuraError(`Loop: "queue" must be text, but got ${show(queue)}.`)
  if (referencedKey('value', value) === undefined) {
    throw new MurmuraError(`Loop: "value" must be a key in braces, such as "{item}", but got ${show(value)}.`)
  }
  const texts = referencedKey('queue', queue) === undefined ? queue.split(';') : undefined
  if (texts?.at(-1) === '') texts.pop()
  const literal = texts?.map((text) => itemOf(text, items))
  const spec = { type: 'Loop', ports: { queue, value, ifEmpty }, words: 1, skips: ifEmpty !== 'success' }
  return decoratorNode(spec, child, (site) => {
    const [position] = site.words
    const source = site.port('queue')
    const target = site.port('value')
    const whenEmpty = site.port('ifEmpty')
    function pop(e: number): Value | undefined {
      if (literal) return literal[position[e]++]
      const text = String(source.get(e))
      if (text === '') return undefined
      const end = text.includes(';') ? text.indexOf(';') : text.length
      const item = itemOf(text.slice(0, end), items)
      source.set(e, text.slice(end + 1))
      return item
    }
    return {
      onStart(e) {
        position[e] = 0
      },
      beforeChild(e) {
        if (site.children[0].state[e] !== 0) return undefined
        const item = pop(e)
        if (item === undefined) return readStatus(whenEmpty, e)
        target.set(e, item)
        return undefined
      },
      afterChild: (_e, status) => (status === 'failure' ? status : 'running'),
    }
  })
}
