import { checkBoolean, checkOptions, MurmuraError, show } from '@murmura/ecs-core/base'
import { checkStatus, type Ports, readStatus, referencedKey, type Setting } from '../blackboard/port.ts'
import { parseScript } from '../blackboard/script.ts'
import { isTrue, toValue, type Value } from '../blackboard/value.ts'
import type { Site } from '../engine/site.ts'
import { checkChildren, Node, type NodeSpec, splitOptions, type TreeNode } from '../node.ts'
import type { Status } from '../status.ts'
import { decoratorNode, leafNode } from './kinds.ts'

/** A leaf that runs a script and succeeds. */
export function script(code: string): TreeNode {
  const parsed = parseScript('Script', code)
  return leafNode({ type: 'Script', scripts: [parsed] }, (site) => {
    const run = site.script(parsed)
    return { onTick: (e) => void run(e) }
  })
}

/** A condition that succeeds if a script's value is true. */
export function scriptCondition(code: string): TreeNode {
  const parsed = parseScript('ScriptCondition', code)
  return leafNode({ type: 'ScriptCondition', kind: 'condition', scripts: [parsed] }, (site) => {
    const test = site.script(parsed)
    return { onTick: (e) => isTrue(test(e)) }
  })
}

/** Options of `precondition`. */
export interface PreconditionOptions {
  /** A script. */
  readonly if: string
  /** The result when the script is false. Default: `failure`. */
  readonly else?: Setting<Status>
}

/** Starts its child only if a script is true. It does not test again while the child runs. */
export function precondition(test: string | PreconditionOptions, ...child: [child: TreeNode]): TreeNode {
  const type = 'Precondition'
  const options = typeof test === 'object' ? test : { if: test }
  checkOptions(type, options, ['if', 'else'])
  const parsed = parseScript(`${type}: "if"`, options.if)
  const otherwise = checkStatus(`${type}: "else"`, options.else ?? 'failure')
  const spec = { type, scripts: [parsed], ports: { else: otherwise }, skips: otherwise !== 'failure' }
  return decoratorNode(spec, child, (site) => {
    const holds = site.script(parsed)
    const refusal = site.port('else')
    return {
      beforeChild: (e) => (site.children[0].state[e] !== 0 || isTrue(holds(e)) ? undefined : readStatus(refusal, e)),
    }
  })
}

/** Ticks its child while two values exist and are the same. Otherwise it halts the child and gives `mismatch`. */
export function blackboardCheck(
  type: string,
  { a, b, mismatch = 'failure' }: { readonly a: Value; readonly b: Value; readonly mismatch?: Setting<Status> },
  same: (a: Value, b: Value) => boolean,
  child: readonly TreeNode[],
): TreeNode {
  const ports = { a, b, mismatch: checkStatus(`${type}: "return_on_mismatch"`, mismatch) }
  return decoratorNode({ type, ports, skips: ports.mismatch !== 'failure' }, child, (site) => {
    const [first, second, refusal] = Object.keys(ports).map((name) => site.port(name))
    return {
      beforeChild(e) {
        if (first.has(e) && second.has(e) && same(first.get(e), second.get(e))) return undefined
        site.children[0].halt(e)
        return readStatus(refusal, e)
      },
    }
  })
}

/** A key, which may be written with or without braces. */
function checkKey(type: string, key: unknown): string {
  if (typeof key === 'string' && key.trim() !== '') return referencedKey('', key) || key
  throw new MurmuraError(`${type} needs the name of a key, but got ${show(key)}.`)
}

/** A leaf that writes a literal, or the value of a `'{key}'`, to a key. */
export function setBlackboard(key: string, value: Value | boolean): TreeNode {
  const type = 'SetBlackboard'
  const target = checkKey(type, key)
  return leafNode({ type, keys: [target], ports: { value: toValue(`${type}: the value`, value) } }, (site) => {
    const entry = site.names.entry(target)
    const source = site.port('value')
    return { onTick: (e) => entry.set(e, source.get(e)) }
  })
}

/** A leaf that takes a key's value away. */
export function unsetBlackboard(key: string): TreeNode {
  const target = checkKey('UnsetBlackboard', key)
  return leafNode({ type: 'UnsetBlackboard', keys: [target] }, (site) => {
    const entry = site.names.entry(target)
    return { onTick: (e) => entry.unset(e) }
  })
}

/** What the nodes that look for writes share: their columns, and the look itself. */
function watching(
  type: string,
  key: string,
): [Omit<NodeSpec, 'kind' | 'runner'>, (site: Site) => (e: number) => boolean] {
  const watched = checkKey(type, key)
  const look = (site: Site): ((e: number) => boolean) => {
    const entry = site.names.entry(watched)
    const [seen] = site.kept
    return (e) => {
      const revision = entry.revision(e)
      const updated = revision !== seen[e] && entry.has(e)
      if (!site.pass.probing) seen[e] = revision
      return updated
    }
  }
  return [{ type, keys: [watched], countsWrites: true, kept: 1 }, look]
}

/** A condition that succeeds if the key was written since this node last looked. */
export function wasEntryUpdated(key: string): TreeNode {
  const [spec, look] = watching('WasEntryUpdated', key)
  return leafNode({ ...spec, kind: 'condition' }, (site) => ({ onTick: look(site) }))
}

function onUpdate(type: string, key: string, otherwise: Status, child: readonly TreeNode[]): Node {
  const [spec, look] = watching(type, key)
  return decoratorNode({ ...spec, skips: otherwise === 'skipped' }, child, (site) => {
    const updated = look(site)
    return { beforeChild: (e) => (site.children[0].state[e] !== 0 || updated(e) ? undefined : otherwise) }
  })
}

/** Starts its child only if the key was written since this node last looked, and is otherwise skipped. */
export function skipUnlessUpdated(key: string, ...child: [child: TreeNode]): TreeNode {
  return onUpdate('SkipUnlessUpdated', key, 'skipped', child)
}

/** Keeps running until the key has been written since this node last looked, and then starts its child. */
export function waitValueUpdate(key: string, ...child: [child: TreeNode]): TreeNode {
  return onUpdate('WaitValueUpdate', key, 'running', child)
}

/** Options of `subtree`. */
export interface SubtreeOptions {
  /** The subtree's own keys: `'{key}'` is an alias of the caller's key, and a literal is a private entry. */
  readonly keys?: Ports
  /** Whether all other keys, except those that start with `_`, are aliases of the caller's too. Default: false. */
  readonly autoremap?: boolean
}

/** Gives a branch a blackboard scope of its own. To reuse a branch that shares the caller's keys, just use it twice. */
export function subtree(...given: [root: TreeNode] | [options: SubtreeOptions, root: TreeNode]): TreeNode {
  const type = 'SubTree'
  const [{ keys = {}, autoremap = false }, root] = splitOptions<SubtreeOptions>(type, given, ['keys', 'autoremap'])
  for (const key in keys) toValue(`${type}: the key "${key}"`, keys[key])
  return new Node({
    type,
    kind: 'subtree',
    children: checkChildren(type, root, 1, 1),
    remapping: { ports: { ...keys }, autoremap: checkBoolean(`${type}: "autoremap"`, autoremap) },
    runner: (site) => site.children[0],
  })
}
