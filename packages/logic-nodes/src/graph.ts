import type { AnyComponent, BehaviorView, Definition, Entity, Part, World } from '@murmura/ecs-core'
import { checkName, checkOptions, fingerprintOf, MurmuraError, show } from '@murmura/ecs-core/base'
import { callableComponent, keyOf, withValues } from '@murmura/ecs-core/kit'
import type { Address } from '@murmura/logic-bricks'
import { locate } from '@murmura/logic-bricks/internal'
import { buildInto, Draft } from './authoring/draft.ts'
import { type GRAPH_FIELDS, type Plan, planOf } from './authoring/plan.ts'
import type { SocketOutput } from './authoring/sockets.ts'
import type { GraphNode } from './authoring/spec.ts'
import { diagramOf, probeOf } from './diagram.ts'
import { conditionText } from './runtime/execution-conditions.ts'
import { Runner, Runners, runnerOf, STOPPED } from './runtime/runner.ts'

/** How one entity runs a graph that it has as a component. */
export interface AttachOptions {
  /** Evaluates it once, on the entity's first tick, and never again. Default: on every tick from the second. */
  readonly onlyAtStartup?: boolean
  /** A property of the entity. While it is false, 0 or empty, the graph is skipped and keeps its memory. */
  readonly condition?: Address
  /** Leaves it stopped until a node starts it. */
  readonly stopped?: boolean
}

/** A node graph. It is a component: give it to `spawn`, `add` or `prefab`. */
export interface Graph extends AnyComponent<typeof GRAPH_FIELDS> {
  /** The graph with options, as a part: `world.spawn(Intro({ onlyAtStartup: true }))`. */
  (options?: AttachOptions): Part
  readonly kind: 'graph'
}

const plans = new WeakMap<object, Plan>()

/** The plan of a graph. `place` starts the error for anything else. */
export function planFor(place: string, graph: Graph): Plan {
  const plan = plans.get(graph)
  if (plan === undefined) throw new MurmuraError(`${place}: ${show(graph)} is not a graph. Make one with graph().`)
  return plan
}

function attach(graph: Graph, options: AttachOptions = {}): Part {
  const place = `Graph ${show(graph.name)}`
  checkOptions(place, options, ['onlyAtStartup', 'condition', 'stopped'])
  const { onlyAtStartup, condition, stopped } = options
  return withValues(graph, {
    driver: onlyAtStartup === undefined ? undefined : onlyAtStartup ? 'startup' : 'component',
    state: stopped === undefined ? undefined : stopped ? 'stopped' : 'starting',
    condition: condition === undefined ? undefined : conditionText(locate(`${place}: "condition"`, condition)),
  })
}

function describe(world: World, entity: Entity, graph: Graph, { nodes }: Plan): BehaviorView {
  const values: Record<string, unknown> = world.get(entity, graph)
  const children = nodes.map(({ id, spec }) => ({
    label: id,
    detail: Object.keys(spec.memory ?? {})
      .map((name) => `${name}: ${values[`${id}.${name}`]}`)
      .join(', '),
  }))
  const detail = `${values.state}, evaluated ${values.age} times`
  return { label: graph.name, state: values.state === 'stopped' ? 'idle' : 'active', detail, children }
}

function definitionsIn({ spec, settings }: GraphNode): readonly Definition[] {
  return Object.entries(settings).flatMap(([name, value]) =>
    value === undefined ? [] : (spec.settings[name].uses?.(value) ?? []),
  )
}

/** Makes the component for some checked nodes. */
export function graphOf(name: string, nodes: readonly GraphNode[]): Graph {
  const uses = [...new Set(nodes.flatMap(definitionsIn))]
  const subTrees = uses.filter((used) => plans.has(used))
  const plan = planOf(name, nodes, new Map(subTrees.map((tree) => [tree, plans.get(tree) as Plan])))
  const remembering = nodes.filter(({ id }) => Object.keys(plan.fields).some((field) => field.startsWith(`${id}.`)))
  const made: Graph = callableComponent(
    name,
    plan.fields,
    {
      kind: 'graph',
      plugin: 'logicNodes',
      // Only memory is saved, so other nodes and all constants may change between a save and a load.
      fingerprint: fingerprintOf(remembering.map(({ id, type }) => `${id}.${type}`).sort()),
      uses,
      setup: (world) => world.use(Runners).add(made, keyOf(made), new Runner(world, made, plan)),
      status: (world, entity) => (world.store(made).state[entity] === STOPPED ? 'done' : 'running'),
      describe: (world, entity) => describe(world, entity, made, plan),
      diagram: () => diagramOf(plan),
      probe: (world) => probeOf(plan, runnerOf(world, made)),
    },
    (options?: AttachOptions) => attach(made, options),
  ) as Graph
  plans.set(made, plan)
  return made
}

/**
 * Defines a graph. `build` runs once, now: every node that it makes joins the graph, and they are evaluated in that
 * order. `owner` is the entity that has the graph. Worlds that use it need the `logicNodes()` plugin.
 */
export function graph(name: string, build: (owner: SocketOutput<'object'>) => unknown): Graph {
  checkName('A graph', name)
  if (typeof build !== 'function') {
    throw new MurmuraError(`Graph "${name}" takes a function that makes its nodes, but got ${show(build)}.`)
  }
  const draft = new Draft(name)
  buildInto(draft, () => {
    if (build(draft.owner) instanceof Promise) throw new MurmuraError(`Graph "${name}": its function cannot be async.`)
  })
  return graphOf(name, draft.nodes)
}
