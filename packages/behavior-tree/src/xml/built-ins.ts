import { equal } from '../blackboard/evaluate.ts'
import type { KeyReference, Setting } from '../blackboard/port.ts'
import { asNumber, isTrue, type Value } from '../blackboard/value.ts'
import { MAX_CHILDREN } from '../engine/queues.ts'
import type { TreeNode } from '../node.ts'
import { ifThenElse, switchNode, tryCatch, whileDoElse } from '../nodes/branches.ts'
import {
  blackboardCheck,
  precondition,
  script,
  scriptCondition,
  setBlackboard,
  skipUnlessUpdated,
  unsetBlackboard,
  waitValueUpdate,
  wasEntryUpdated,
} from '../nodes/keys.ts'
import { type LoopOptions, loop, repeat, retry } from '../nodes/loops.ts'
import { pipelineSequence, rateNode, recovery, roundRobin } from '../nodes/navigation.ts'
import { parallel, parallelAll } from '../nodes/parallel.ts'
import { reactiveSelector, reactiveSequence } from '../nodes/reactive.ts'
import { fail, inverter, returnFailure, returnSuccess, runOnce, succeed, untilFailure } from '../nodes/results.ts'
import { asyncSelector, asyncSequence, selector, sequence, sequenceWithMemory } from '../nodes/serial.ts'
import { timerNode, waitNode } from '../nodes/timing.ts'
import type { Status } from '../status.ts'
import type { Attributes, LiteralType } from './attributes.ts'

/** The least and the most children that a node takes. */
export type Arity = readonly [min: number, max: number]

export const LEAF: Arity = [0, 0]
export const ONE: Arity = [1, 1]
export const MANY: Arity = [1, MAX_CHILDREN]

/** A node that files can use without binding it. */
export interface BuiltIn {
  readonly arity: Arity
  readonly ports: readonly string[]
  build(ports: Attributes, children: TreeNode[]): TreeNode
}

function node(arity: Arity, ports: readonly string[], build: BuiltIn['build']): BuiltIn {
  return { arity, ports, build }
}

function plain(arity: Arity, factory: (...children: never) => TreeNode): BuiltIn {
  return node(arity, [], (_ports, children) => (factory as (...children: TreeNode[]) => TreeNode)(...children))
}

function status(ports: Attributes, port: string): Setting<Status> | undefined {
  return (ports.optional(port) || undefined) as Setting<Status> | undefined
}

function switchOf(count: number): [string, BuiltIn] {
  const cases = Array.from({ length: count }, (_, index) => `case_${index + 1}`)
  const build: BuiltIn['build'] = (ports, children) => {
    const given = cases.filter((name) => ports.optional(name) !== undefined)
    return switchNode(Object.fromEntries(['variable', ...given].map((name) => [name, ports.text(name)])), children)
  }
  return [`Switch${count}`, node([count + 1, count + 1], ['variable', ...cases], build)]
}

function loopOf(items: LoopOptions['items']): BuiltIn {
  return node(ONE, ['queue', 'value', 'if_empty'], (ports, [child]) => {
    const value = (ports.optional('value') || '{_item}') as KeyReference
    return loop({ queue: ports.text('queue'), value, items, ifEmpty: status(ports, 'if_empty') }, child)
  })
}

function checkOf(
  suffix: string,
  type: LiteralType | undefined,
  same: (a: Value, b: Value) => boolean,
): [string, BuiltIn] {
  const id = `BlackboardCheck${suffix}`
  const build: BuiltIn['build'] = (ports, child) => {
    const [a, b] = ['value_A', 'value_B'].map((port) => (type ? ports.number(port, type) : ports.text(port)))
    return blackboardCheck(id, { a, b, mismatch: status(ports, 'return_on_mismatch') }, same, child)
  }
  return [id, node(ONE, ['value_A', 'value_B', 'return_on_mismatch'], build)]
}

/** Version 3 had `success_threshold` and `failure_threshold`, and before those one `threshold`. */
function buildParallel(ports: Attributes, children: TreeNode[]): TreeNode {
  const given = (...names: string[]): string => names.find((name) => ports.optional(name)) ?? names[0]
  const successCount = ports.whole(given('success_count', 'success_threshold', 'threshold'), -1)
  const failureCount = ports.whole(given('failure_count', 'failure_threshold'), ports.optional('threshold') ? -1 : 1)
  return parallel({ successCount, failureCount }, ...children)
}

const RETRY = node(ONE, ['num_attempts'], (ports, [child]) => retry(ports.whole('num_attempts'), child))

/** The nodes of BehaviorTree.CPP 3 and 4 and the four control nodes of Nav2, by their names in files. */
export const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map([
  ...[2, 3, 4, 5, 6].map(switchOf),
  checkOf('Int', 'whole number', (a, b) => asNumber(a) === (asNumber(b) ?? Number.NaN)),
  checkOf('Double', 'number', (a, b) => equal(asNumber(a) ?? Number.NaN, b)),
  checkOf('Bool', 'boolean', (a, b) => isTrue(a) === isTrue(b)),
  checkOf('String', undefined, (a, b) => String(a) === String(b)),
  ...Object.entries({
    Sequence: plain(MANY, sequence),
    Fallback: plain(MANY, selector),
    AsyncSequence: plain(MANY, asyncSequence),
    AsyncFallback: plain(MANY, asyncSelector),
    SequenceWithMemory: plain(MANY, sequenceWithMemory),
    ReactiveSequence: plain(MANY, reactiveSequence),
    ReactiveFallback: plain(MANY, reactiveSelector),
    Parallel: node(
      MANY,
      ['success_count', 'failure_count', 'success_threshold', 'failure_threshold', 'threshold'],
      buildParallel,
    ),
    ParallelAll: node(MANY, ['max_failures'], (ports, children) =>
      parallelAll({ maxFailures: ports.whole('max_failures', 1) }, ...children),
    ),
    IfThenElse: plain([2, 3], ifThenElse),
    WhileDoElse: plain([2, 3], whileDoElse),
    TryCatch: node([2, MAX_CHILDREN], ['catch_on_halt'], (ports, children) =>
      tryCatch({ catchOnHalt: ports.flag('catch_on_halt', false) }, ...children),
    ),

    Inverter: plain(ONE, inverter),
    ForceSuccess: plain(ONE, returnSuccess),
    ForceFailure: plain(ONE, returnFailure),
    KeepRunningUntilFailure: plain(ONE, untilFailure),
    Repeat: node(ONE, ['num_cycles'], (ports, [child]) => repeat(ports.whole('num_cycles'), child)),
    RetryUntilSuccessful: RETRY,
    Timeout: node(ONE, ['msec'], (ports, child) => timerNode('Timeout', 'msec', ports.whole('msec'), child)),
    Delay: node(ONE, ['delay_msec'], (ports, child) => timerNode('Delay', 'msec', ports.whole('delay_msec'), child)),
    RunOnce: node(ONE, ['then_skip'], (ports, [child]) => runOnce({ thenSkip: ports.flag('then_skip', true) }, child)),
    Precondition: node(ONE, ['if', 'else'], (ports, [child]) =>
      precondition({ if: ports.script('if'), else: status(ports, 'else') }, child),
    ),
    LoopInt: loopOf('integer'),
    LoopDouble: loopOf('number'),
    LoopBool: loopOf('boolean'),
    LoopString: loopOf('string'),
    SkipUnlessUpdated: node(ONE, ['entry'], (ports, [child]) => skipUnlessUpdated(ports.text('entry'), child)),
    WaitValueUpdate: node(ONE, ['entry'], (ports, [child]) => waitValueUpdate(ports.text('entry'), child)),

    AlwaysSuccess: plain(LEAF, succeed),
    AlwaysFailure: plain(LEAF, fail),
    Sleep: node(LEAF, ['msec'], (ports) => waitNode('msec', ports.whole('msec'))),
    Script: node(LEAF, ['code'], (ports) => script(ports.script('code'))),
    ScriptCondition: node(LEAF, ['code'], (ports) => scriptCondition(ports.script('code'))),
    SetBlackboard: node(LEAF, ['value', 'output_key'], (ports) =>
      setBlackboard(ports.text('output_key'), ports.text('value')),
    ),
    UnsetBlackboard: node(LEAF, ['key'], (ports) => unsetBlackboard(ports.text('key'))),
    WasEntryUpdated: node(LEAF, ['entry'], (ports) => wasEntryUpdated(ports.text('entry'))),

    RecoveryNode: node([2, 2], ['number_of_retries'], (ports, [main, recover]) =>
      recovery(ports.whole('number_of_retries', 1), main, recover),
    ),
    PipelineSequence: plain(MANY, pipelineSequence),
    RoundRobin: node(MANY, ['wrap_around'], (ports, children) =>
      roundRobin({ wrapAround: ports.flag('wrap_around', false) }, ...children),
    ),
    RateController: node(ONE, ['hz'], (ports, child) => rateNode(ports.number('hz', 'number', 10), child, true)),

    SequenceStar: plain(MANY, sequenceWithMemory),
    FallbackStar: plain(MANY, selector),
    RetryUntilSuccesful: RETRY,
  }),
])
