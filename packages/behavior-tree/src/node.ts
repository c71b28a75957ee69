import type { AnyComponent, Definition, Schema, World } from '@murmura/ecs-core'
import { checkBoolean, checkOptions, checkString, MurmuraError, show, suggest } from '@murmura/ecs-core/base'
import type { Script } from './blackboard/evaluate.ts'
import { checkSetting, type Ports, type Setting } from './blackboard/port.ts'
import type { Remapping } from './blackboard/scope.ts'
import { parseScript } from './blackboard/script.ts'
import { toValue, type Value } from './blackboard/value.ts'
import { MAX_CHILDREN } from './engine/queues.ts'
import type { Runner } from './engine/runner.ts'
import type { Site } from './engine/site.ts'

export const MAX_NODES = 20_000
export const MAX_DEPTH = 200

/** When a composite checks its conditions again: while it runs, while a later sibling runs, or both. */
export type Abort = 'none' | 'self' | 'lowerPriority' | 'both'

/** What any node can be given with `with`. */
export interface NodeOptions<PortName extends string = string> {
  /** A label for diagrams, errors and the inspector. */
  readonly name?: string
  /** With `false`, the parent hears of the node's result one tick after it has finished. */
  readonly instant?: boolean
  /** The node's priority or utility under a `prioritySelector` or `utilitySelector`. Default: 0. */
  readonly score?: Setting | ((world: World) => (e: number) => number)
  /** Connects the ports of a node that you defined. */
  readonly ports?: { readonly [Name in PortName]?: Value | boolean }
  /** A script. If it is true when a run would begin, the node fails instead. */
  readonly failureIf?: string
  /** A script. If it is true when a run would begin, the node succeeds instead. */
  readonly successIf?: string
  /** A script. If it is true when a run would begin, the node is skipped. */
  readonly skipIf?: string
  /** A script that is tested on every tick. Once it is false, the node is halted and skipped. */
  readonly while?: string
  /** A script to run after a success. */
  readonly onSuccess?: string
  /** A script to run after a failure. */
  readonly onFailure?: string
  /** A script to run after a success or a failure, following the two above. */
  readonly post?: string
  /** A script to run after a halt. */
  readonly onHalted?: string
}

/** A node with everything below it. It is immutable and holds no state, so it can appear in many places. */
export interface TreeNode<PortName extends string = string> {
  readonly name: string
  /** A copy with a label, scripts, ports, a score or other timing. */
  with(options: NodeOptions<PortName>): TreeNode<PortName>
}

/** What a node is to its parent, to conditional aborts and in diagrams. */
export type NodeKind = 'action' | 'condition' | 'decorator' | 'composite' | 'subtree'

/** A rule and the columns that it needs, besides its state byte. */
export interface Layer {
  /** Columns that last for one run. They hold anything when it begins. */
  readonly bytes?: number
  readonly words?: number
  /** Columns that start at zero and outlive runs. */
  readonly kept?: number
  /** Kept columns by name, which all nodes of the tree that give that name share. */
  readonly shared?: readonly string[]
  readonly concurrent?: boolean
  runner(site: Site): Runner
}

/** Everything that makes one kind of node what it is. */
export interface NodeSpec extends Layer {
  readonly type: string
  readonly kind: NodeKind
  readonly children?: readonly TreeNode[]
  /** Settings, which `Site.port` reads and diagrams show. */
  readonly ports?: Ports
  /** The ports that `with` may connect. */
  readonly portNames?: readonly string[]
  readonly scripts?: readonly Script[]
  /** Keys that the node names directly, and those of them whose writes it counts. */
  readonly keys?: readonly string[]
  readonly countsWrites?: boolean
  readonly memory?: Schema
  readonly uses?: readonly Definition[]
  /** The components that the node adds while it runs. */
  readonly holds?: readonly AnyComponent[]
  /** Whether the node can give `skipped` when no child does. */
  readonly skips?: boolean
  readonly abort?: Abort
  /** Whether it may tick a child that has finished again without resetting it, as Nav2's nodes understand that. */
  readonly revisits?: boolean
  readonly readsScores?: boolean
  /** Whether entities affect each other here, so that the tree should be ticked entity by entity. */
  readonly claims?: boolean
  /** What the node is instead in a tree with `stepPerTick`. */
  readonly stepped?: NodeSpec
  readonly remapping?: Remapping
  /** The name of the `interrupt` that this node is, or that it triggers. */
  readonly interrupt?: string
}

export const SCRIPT_OPTIONS = [
  'failureIf',
  'successIf',
  'skipIf',
  'while',
  'onSuccess',
  'onFailure',
  'post',
  'onHalted',
] as const

export type NodeScripts = { readonly [Name in (typeof SCRIPT_OPTIONS)[number]]?: Script }

function checkNodeOptions(place: string, spec: NodeSpec, options: NodeOptions): void {
  checkOptions(place, options, ['name', 'instant', 'score', 'ports', ...SCRIPT_OPTIONS])
  const { name = '', instant = true, score = 0, ports = {} } = options
  checkString(`${place}: "name"`, name)
  checkBoolean(`${place}: "instant"`, instant)
  if (typeof score !== 'function') checkSetting(`${place}: "score"`, score, {})
  for (const [port, value] of Object.entries(ports ?? {})) {
    const known = spec.portNames ?? []
    if (!known.includes(port)) throw new MurmuraError(`${place} has no port "${port}". ${suggest(port, known)}`)
    toValue(`${place}: the port "${port}"`, value)
  }
}

/** The one implementation of `TreeNode`. */
export class Node implements TreeNode {
  readonly name: string
  readonly spec: NodeSpec
  readonly options: NodeOptions
  readonly children: readonly Node[]
  readonly ports: Ports
  readonly scripts: NodeScripts
  /** `file:line`, for a node from a file. */
  readonly origin: string | undefined
  /** Whether a tick may give `skipped`. */
  readonly canSkip: boolean
  private readonly size: number
  private readonly depth: number

  constructor(spec: NodeSpec, options: NodeOptions = {}, origin?: string) {
    checkNodeOptions(spec.type, spec, options)
    this.name = options.name || spec.type
    this.spec = spec
    this.options = options
    this.origin = origin
    this.children = (spec.children ?? []).map((child) => asNode(spec.type, child))
    this.ports = { ...spec.ports, ...(options.ports as Ports) }
    const given = SCRIPT_OPTIONS.filter((name) => options[name] !== undefined)
    this.scripts = Object.fromEntries(given.map((name) => [name, parseScript(`${this.name}: ${name}`, options[name])]))
    this.canSkip = Boolean(spec.skips || options.skipIf || options.while) || this.children.some((each) => each.canSkip)
    this.size = this.children.reduce((size, child) => size + child.size, 1)
    this.depth = this.children.reduce((depth, child) => Math.max(depth, child.depth + 1), 1)
    if (this.size > MAX_NODES || this.depth > MAX_DEPTH) {
      throw new MurmuraError(
        `${this.name} is too large: with subtrees expanded, a tree has at most ${MAX_NODES} nodes, ${MAX_DEPTH} deep.`,
      )
    }
  }

  with(options: NodeOptions): Node {
    checkNodeOptions(this.name, this.spec, options)
    const ports = { ...this.options.ports, ...options.ports }
    return new Node(this.spec, { ...this.options, ...options, ports }, this.origin)
  }
}

/** Refuses anything but a node. */
export function asNode(place: string, candidate: unknown): Node {
  if (candidate instanceof Node) return candidate
  const fix =
    typeof candidate === 'function'
      ? 'Call a node factory, or wrap a function of your own in action() or condition().'
      : 'Make nodes with action(), condition(), sequence() and so on.'
  throw new MurmuraError(`${place}: ${show(candidate)} is not a node. ${fix}`)
}

/** A composite's children, which its options may precede. */
export type Children<Options> = readonly TreeNode[] | readonly [options: Options, ...children: TreeNode[]]

/** Refuses a wrong number of children. */
export function checkChildren(type: string, children: readonly unknown[], min = 1, max = MAX_CHILDREN): Node[] {
  if (children.length >= min && children.length <= max) return children.map((child) => asNode(type, child))
  const wanted = min === max ? `exactly ${min}` : children.length < min ? `at least ${min}` : `at most ${max}`
  const noun = wanted.endsWith(' 1') ? 'child' : 'children'
  throw new MurmuraError(`${type} takes ${wanted} ${noun}, but has ${children.length}.`)
}

/** Separates a node's leading options, if it has any, from its children. */
export function splitOptions<Options extends object>(
  type: string,
  given: Children<Options>,
  known: readonly (keyof Options & string)[],
): [options: Partial<Options>, children: readonly unknown[]] {
  const [first, ...rest] = given
  if (typeof first !== 'object' || first instanceof Node) return [{}, given]
  if (Array.isArray(first)) throw new MurmuraError(`${type}: spread an array of children, as in (...children).`)
  if (first !== null && 'endTime' in first) {
    throw new MurmuraError(
      `${type}: a path is not a node. Join paths with murmura/trajectory, and hold() the trajectory.`,
    )
  }
  checkOptions(type, first, known)
  return [first as Options, rest]
}
