import { MurmuraError } from '@murmura/ecs-core/base'
import { equal } from '../blackboard/evaluate.ts'
import { checkFlag, type Ports, type Setting } from '../blackboard/port.ts'
import { asNumber, toValue, type Value } from '../blackboard/value.ts'
import { type CompositeRule, CompositeRunner, type Decision } from '../engine/composite-runner.ts'
import type { Site } from '../engine/site.ts'
import { type Children, checkChildren, Node, splitOptions, type TreeNode } from '../node.ts'
import type { Status } from '../status.ts'
import { compositeNode } from './kinds.ts'

function branchFor(condition: Status, children: number): Decision {
  if (condition === 'skipped') throw new MurmuraError('its condition was skipped, so it cannot choose a branch.')
  if (condition === 'running') return 'running'
  return condition === 'success' ? 1 : children === 3 ? 2 : 'failure'
}

/** Runs the condition to its end, then one of the branches. Without `otherwise`, a failed condition fails the node. */
export function ifThenElse(...children: [condition: TreeNode, then: TreeNode, otherwise?: TreeNode]): TreeNode {
  return compositeNode({ type: 'IfThenElse', children: checkChildren('IfThenElse', children, 2, 3) }, () => ({
    onTick: (_e, current) => current,
    onChild: (_e, child, status) => (child === 0 ? branchFor(status, children.length) : status),
  }))
}

/** Like `ifThenElse`, but ticks the condition on every tick, and halts the other branch when the answer changes. */
export function whileDoElse(...children: [condition: TreeNode, body: TreeNode, otherwise?: TreeNode]): TreeNode {
  const spec = {
    type: 'WhileDoElse',
    children: checkChildren('WhileDoElse', children, 2, 3),
    concurrent: true,
    revisits: true,
  }
  return compositeNode(spec, (site) => ({
    onTick: () => 0,
    onChild(e, child, status) {
      if (child > 0) return status
      const branch = branchFor(status, children.length)
      if (typeof branch === 'number') site.children[3 - branch]?.halt(e)
      return branch
    },
  }))
}

/** Options of `conditionalEvaluator`. */
export interface ConditionalEvaluatorOptions {
  /** Test the condition before every tick of the child, and not only when the run begins. Default: false. */
  readonly reevaluate?: Setting<boolean>
}

/** Runs the child only if the condition succeeds, and otherwise fails. */
export function conditionalEvaluator(
  ...given:
    | [condition: TreeNode, child: TreeNode]
    | [options: ConditionalEvaluatorOptions, condition: TreeNode, child: TreeNode]
): TreeNode {
  const type = 'ConditionalEvaluator'
  const [{ reevaluate = false }, rest] = splitOptions<ConditionalEvaluatorOptions>(type, given, ['reevaluate'])
  const rule = (site: Site): CompositeRule => {
    const again = site.port('reevaluate')
    return {
      onTick: (e, current) => (again.boolean(e) ? 0 : current),
      onChild: (_e, child, status) => (child === 0 && status === 'success' ? 1 : status),
    }
  }
  return new Node({
    type,
    kind: 'decorator',
    children: checkChildren(type, rest, 2, 2),
    ports: { reevaluate: checkFlag(`${type}: "reevaluate"`, reevaluate) },
    concurrent: true,
    runner: (site) => new CompositeRunner(site, rule(site)),
  })
}

/** Options of `tryCatch`. */
export interface TryCatchOptions {
  /** Also tick the last child once when the others are halted. Default: false. */
  readonly catchOnHalt?: Setting<boolean>
}

function tryCatchRule(site: Site): CompositeRule {
  const last = site.children.length - 1
  const [skipped] = site.bytes
  const catchOnHalt = site.port('catchOnHalt')
  return {
    onStart(e) {
      skipped[e] = 0
    },
    onTick: (_e, current) => current,
    onChild(e, child, status) {
      if (status === 'running') return status
      if (child === last) return 'failure'
      if (status === 'failure') return last
      if (status === 'skipped') skipped[e]++
      if (child + 1 < last) return child + 1
      return skipped[e] === last ? 'skipped' : 'success'
    },
    onHalt(e, current) {
      if (current === last || !catchOnHalt.boolean(e)) return
      const { result, scratch } = site.pass
      // Whoever is halting this node may not have passed its own result up yet.
      const pending = result[e]
      const { batch } = scratch.borrow()
      batch[0] = e
      site.children[last].tick(batch, 1)
      scratch.giveBack()
      site.children[last].halt(e)
      result[e] = pending
    },
    pointAt: () => {},
  }
}

/** Runs all but the last child as a sequence. If that fails, it runs the last child to clean up, and then fails. */
export function tryCatch(...children: Children<TryCatchOptions>): TreeNode {
  const type = 'TryCatch'
  const [{ catchOnHalt = false }, rest] = splitOptions(type, children, ['catchOnHalt'])
  const ports = { catchOnHalt: checkFlag(`${type}: "catchOnHalt"`, catchOnHalt) }
  return compositeNode({ type, children: checkChildren(type, rest, 2), ports, bytes: 1 }, tryCatchRule)
}

function switchRule(site: Site): CompositeRule {
  const variable = site.port('variable')
  const cases = site.children.slice(1).map((_child, index) => site.port(`case_${index + 1}`))
  const numberOf = (value: Value): Value => asNumber(value) ?? site.names.constant(value as string) ?? value
  return {
    onTick(e) {
      const value = numberOf(variable.get(e))
      let child = 0
      while (child < cases.length && !(cases[child].has(e) && equal(value, numberOf(cases[child].get(e))))) child++
      return child
    },
    onChild: (_e, _child, status) => status,
  }
}

/** A switch with its ports named as in files. The last child is the default. */
export function switchNode(ports: Ports, children: readonly unknown[]): Node {
  for (const name in ports) toValue(`Switch: "${name}"`, ports[name])
  return compositeNode({ type: 'Switch', children: checkChildren('Switch', children, 2), ports }, switchRule)
}

/** On every tick, runs the branch of the first case that equals `variable`, as text or as a number. */
export function switchOn(
  variable: Setting<Value>,
  cases: readonly (readonly [value: Value | boolean, branch: TreeNode])[],
  otherwise: TreeNode,
): TreeNode {
  if (!Array.isArray(cases) || !cases.every((each) => Array.isArray(each))) {
    throw new MurmuraError('Switch: give the cases as an array of [value, branch] pairs.')
  }
  const ports = { variable, ...Object.fromEntries(cases.map(([value], index) => [`case_${index + 1}`, value])) }
  return switchNode(ports, [...cases.map(([, branch]) => branch), otherwise])
}
