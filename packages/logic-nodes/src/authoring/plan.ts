import { type Definition, entity, list, MurmuraError, oneOf, type Schema, shared, string, u32 } from '@murmura/ecs-core'
import { show } from '@murmura/ecs-core/base'
import { slotFields } from '../values/slot.ts'
import { type GraphNode, linksOf } from './spec.ts'

/** A node that runs over all lanes, or several that run lane by lane, and with `loop`, round by round. */
export type Pass = { readonly node: GraphNode } | { readonly loop?: GraphNode; readonly passes: readonly Pass[] }

/** A graph, sorted and laid out. */
export interface Plan {
  readonly name: string
  readonly nodes: readonly GraphNode[]
  readonly passes: readonly Pass[]
  /** `node.output` for each output that is read. */
  readonly linked: ReadonlySet<string>
  readonly fields: Schema
  /** The graphs that its nodes may install. */
  readonly subTrees: ReadonlyMap<Definition, Plan>
  /** What it and they read and write. */
  readonly accesses: readonly Access[]
  /** It has shared state in common with its sub-trees, so one owner must go through them all before the next. */
  readonly isSerial: boolean
}

/**
 * What every graph keeps for each owner. `driver` is what evaluates it: the plugin, on every tick or once, the graph
 * that installed it, or a brick controller. `installer` is that graph's owner. `age` counts evaluations.
 */
export const GRAPH_FIELDS = {
  state: oneOf(['starting', 'running', 'stopped']),
  driver: oneOf(['component', 'startup', 'parent', 'controller']),
  condition: string(),
  installer: entity(),
  age: u32(),
}

/** The sub-trees that an owner's graph has installed, in order. Only graphs that install any have these. */
export const SUB_TREE_FIELDS = { subTrees: list(shared('graph')), subTreeOwners: list(entity()) }

/** The state that nodes which install sub-trees write. */
export const TREES = 'trees'
/** The state of an entity's place and motion. */
export const POSE = 'pose'
/** What a callback writes: it may be any of the shared state that the graph uses. */
export const ANYTHING = 'anything'

interface Access {
  readonly state: string
  readonly writes: boolean
  readonly isShared: boolean
}

function accessesOf(pass: Pass): Access[] {
  if (!('node' in pass)) return [...(pass.loop ? [{ node: pass.loop }] : []), ...pass.passes].flatMap(accessesOf)
  const { spec, settings, sources } = pass.node
  const objects = Object.keys(spec.inputs).filter((name) => spec.inputs[name].type === 'object')
  const isElsewhere = (name: string): boolean => {
    const source = sources[name]
    return 'link' in source ? !source.link.isOwner : source.constant !== null
  }
  const isShared = objects.length === 0 || objects.some(isElsewhere)
  const readsPose = linksOf(pass.node).some(
    ([name, { type }]) => type === 'object' && spec.inputs[name].type === 'vector',
  )
  return [spec.writes, spec.reads, readsPose ? POSE : undefined].flatMap((state, index) =>
    state === undefined
      ? []
      : { state: typeof state === 'string' ? state : state(settings), writes: index === 0, isShared },
  )
}

/** For each group of accesses, the state in it that is shared and that some group writes. */
function contestedIn(groups: readonly (readonly Access[])[]): Set<string>[] {
  const shared = groups.flat().filter(({ isShared }) => isShared)
  const hasCallback = shared.some(({ state }) => state === ANYTHING)
  const contested = new Set(shared.filter(({ writes }) => writes || hasCallback).map(({ state }) => state))
  return groups.map((group) =>
    group.some(({ state }) => state === ANYTHING)
      ? contested
      : new Set(group.map(({ state }) => state).filter((state) => contested.has(state))),
  )
}

/** Joins the passes from the first to the last use of any shared state that is written, so that no update is lost. */
function joinSharedSpans(passes: readonly Pass[]): Pass[] {
  const uses = contestedIn(passes.map(accessesOf))
  const lastUse = new Map<string, number>()
  for (const [index, states] of uses.entries()) for (const state of states) lastUse.set(state, index)
  const joined: Pass[] = []
  for (let first = 0, last = 0; first < passes.length; first = ++last) {
    for (let index = first; index <= last; index++) {
      for (const state of uses[index]) last = Math.max(last, lastUse.get(state) ?? 0)
    }
    joined.push(first === last ? passes[first] : { passes: passes.slice(first, last + 1) })
  }
  return joined
}

/** Gathers what is downstream of each loop, and puts the loop where the last of that stood. */
function nestLoops(name: string, nodes: readonly GraphNode[]): Pass[] {
  const loop = nodes.find(({ spec }) => spec.repeats)
  if (loop === undefined) return nodes.map((node) => ({ node }))
  const inside = new Set([loop.id])
  for (const node of nodes) if (linksOf(node).some(([, link]) => inside.has(link.node))) inside.add(node.id)
  const body = nodes.filter((node) => node !== loop && inside.has(node.id))
  const end = nodes.findLastIndex(({ id }) => inside.has(id))
  const before = nodes.slice(0, end).filter(({ id }) => !inside.has(id))
  const crossing = before.find(({ spec }) => spec.repeats)
  if (crossing !== undefined) {
    throw new MurmuraError(
      `Graph ${show(name)}: the loops ${show(loop.id)} and ${show(crossing.id)} overlap. ` +
        'Link the inner one to the outer one, or finish the nodes of one before the other.',
    )
  }
  const looped = { loop, passes: nestLoops(name, body) }
  return [...before.map((node) => ({ node })), looped, ...nestLoops(name, nodes.slice(end + 1))]
}

/** The data outputs whose last result an idle action goes on giving. */
export function keptOutputs({ id, spec, outputs }: GraphNode, linked: ReadonlySet<string>): string[] {
  if (spec.kind !== 'action' || spec.forgets) return []
  return Object.keys(outputs).filter((name) => spec.outputs[name] !== 'boolean' && linked.has(`${id}.${name}`))
}

export function planOf(name: string, nodes: readonly GraphNode[], subTrees: Plan['subTrees'] = new Map()): Plan {
  const linked = new Set(nodes.flatMap(linksOf).map(([, { node, output }]) => `${node}.${output}`))
  const fields: Record<string, Schema[string]> = { ...GRAPH_FIELDS }
  for (const node of nodes) {
    const { id, spec } = node
    if (spec.writes === TREES) Object.assign(fields, SUB_TREE_FIELDS)
    for (const [field, type] of Object.entries(spec.memory ?? {})) fields[`${id}.${field}`] = type
    for (const slot of spec.slots ?? []) Object.assign(fields, slotFields(`${id}.${slot}`))
    for (const output of keptOutputs(node, linked)) Object.assign(fields, slotFields(`${id}.last.${output}`))
  }
  const groups = [
    nodes.flatMap((node) => accessesOf({ node })),
    ...Array.from(subTrees.values(), (tree) => tree.accesses),
  ]
  const uses = contestedIn(groups).flatMap((states) => [...states])
  return {
    name,
    nodes,
    passes: joinSharedSpans(nestLoops(name, nodes)),
    linked,
    fields,
    subTrees,
    accesses: [...new Set(groups.flat())],
    isSerial: new Set(uses).size < uses.length,
  }
}
