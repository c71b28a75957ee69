import type { Definition, Schema, Store, World } from '@murmura/ecs-core'
import { checkBoolean, checkFunction, checkName, checkOptions, MurmuraError, show } from '@murmura/ecs-core/base'
import { checkSchema } from '@murmura/ecs-core/kit'
import type { Port } from '../blackboard/port.ts'
import type { CompositeHooks } from '../engine/composite-runner.ts'
import type { DecoratorHooks } from '../engine/decorator-runner.ts'
import type { LeafHooks, LeafTick } from '../engine/leaf-runner.ts'
import type { Site } from '../engine/site.ts'
import { checkChildren, type Node, type NodeSpec, type TreeNode } from '../node.ts'
import { compositeNode, decoratorNode, leafNode } from './kinds.ts'

type NoFields = Record<never, never>

/** Options of a node that you define. */
export interface CustomOptions<Memory extends Schema = Schema, PortName extends string = string> {
  /** Columns for each place where the node is used. They outlive runs, and are saved with the world. */
  readonly memory?: Memory
  /** The names of its ports, which `with({ ports })` or a file connects. */
  readonly ports?: readonly PortName[]
  /** Definitions that its hooks use, and that a save may therefore need. */
  readonly uses?: readonly Definition[]
}

/** Options of a composite that you define. */
export interface CustomCompositeOptions<Memory extends Schema = Schema, PortName extends string = string>
  extends CustomOptions<Memory, PortName> {
  /** Whether several children may be running at once. If not (the default), choosing one halts the other. */
  readonly concurrent?: boolean
}

/** What the set-up function of a node is told about one place where the node is used. */
export interface NodeContext<Memory extends Schema = Schema, PortName extends string = string> {
  /** The node's label. */
  readonly name: string
  /** Seconds between two ticks of the tree. */
  readonly dt: number
  readonly memory: Store<Memory>
  readonly ports: { readonly [Name in PortName]: Port }
  readonly childCount: number
  /** Seconds on the entity's clock, which stands still while its tree is paused. */
  time(e: number): number
  /** Whether a child is running. */
  isRunning(e: number, child: number): boolean
  /** Halts a child, if it is running. */
  halt(e: number, child: number): void
}

/** Runs once for each world and each place where the node is used, and returns the node's hooks. */
export type NodeSetup<Hooks, Memory extends Schema = Schema, PortName extends string = string> = (
  world: World,
  node: NodeContext<Memory, PortName>,
) => Hooks

function contextOf(site: Site, portNames: readonly string[] = []): NodeContext {
  const { children, state, clock, world } = site
  const isRunning = (e: number, child: number): boolean =>
    (site.concurrent || state[e] === child + 1) && children[child]?.state[e] > 0
  return {
    name: site.name,
    dt: clock.dt,
    memory: site.memory as Store<Schema>,
    ports: Object.fromEntries(portNames.map((name) => [name, site.port(name)])),
    childCount: children.length,
    time: (e) => clock.now(e) * world.dt,
    isRunning,
    halt(e, child) {
      if (isRunning(e, child)) children[child].halt(e)
    },
  }
}

type CustomSpec = Pick<NodeSpec, 'type' | 'memory' | 'portNames' | 'uses'>

function customSpec(name: string, setup: unknown, options: CustomOptions, otherOptions: string[] = []): CustomSpec {
  checkName('A node', name)
  const place = `Node "${name}"`
  if (typeof setup !== 'function') {
    throw new MurmuraError(`${place} needs a set-up function, (world) => hooks, but got ${show(setup)}.`)
  }
  checkOptions(place, options, ['memory', 'ports', 'uses', ...otherOptions])
  const { memory = {}, ports, uses } = options
  if (ports !== undefined && !(Array.isArray(ports) && ports.every((port) => typeof port === 'string'))) {
    throw new MurmuraError(`${place}: "ports" must be an array of names, but got ${show(ports)}.`)
  }
  return { type: name, memory: checkSchema(`${name}.memory`, memory), portNames: ports && [...ports], uses }
}

function checkHooks<Hooks>(hooks: Hooks, known: readonly string[], needed: readonly string[] = []): Hooks {
  if (typeof hooks !== 'object' || hooks === null) {
    throw new MurmuraError(
      `its set-up function returned ${show(hooks)}. It runs once for each world, and returns the per-entity ` +
        'function or hooks: (world) => (e) => ...',
    )
  }
  checkOptions('its hooks', hooks, known)
  for (const name of known) {
    const hook = (hooks as Record<string, unknown>)[name]
    if (hook !== undefined || needed.includes(name)) checkFunction(`its hook ${name}`, hook)
  }
  return hooks
}

function leaf(
  kind: 'action' | 'condition',
  name: string,
  setup: NodeSetup<LeafTick | LeafHooks>,
  options: CustomOptions,
): Node {
  return leafNode({ ...customSpec(name, setup, options), kind }, (site) => {
    const hooks = setup(site.world, contextOf(site, options.ports))
    if (typeof hooks === 'function') return { onTick: hooks }
    if (hooks?.onTick && hooks.onTickAll) throw new MurmuraError('it has both onTick and onTickAll. Keep one.')
    const known = ['onInit', 'onStart', 'onTick', 'onTickAll', 'onEnd', 'onHalt']
    return checkHooks(hooks, known, [hooks?.onTickAll ? 'onTickAll' : 'onTick'])
  })
}

/** Defines a leaf that does something. `setup` returns a function of the entity, or an object of hooks. */
export function action<Memory extends Schema = NoFields, const PortName extends string = never>(
  name: string,
  setup: NodeSetup<LeafTick | LeafHooks, Memory, PortName>,
  options: CustomOptions<Memory, PortName> = {},
): TreeNode<PortName> {
  return leaf('action', name, setup as NodeSetup<LeafTick | LeafHooks>, options)
}

/** Defines a leaf that tests something. Conditional aborts call it again, so it should change nothing. */
export function condition<Memory extends Schema = NoFields, const PortName extends string = never>(
  name: string,
  setup: NodeSetup<LeafTick | LeafHooks, Memory, PortName>,
  options: CustomOptions<Memory, PortName> = {},
): TreeNode<PortName> {
  return leaf('condition', name, setup as NodeSetup<LeafTick | LeafHooks>, options)
}

/** Defines a kind of decorator, and returns the function that puts it around a child. */
export function decorator<Memory extends Schema = NoFields, const PortName extends string = never>(
  name: string,
  setup: NodeSetup<DecoratorHooks, Memory, PortName>,
  options: CustomOptions<Memory, PortName> = {},
): (child: TreeNode) => TreeNode<PortName> {
  const spec = { ...customSpec(name, setup, options), skips: true }
  return (...child) =>
    decoratorNode(spec, child, (site) => {
      const hooks = (setup as NodeSetup<DecoratorHooks>)(site.world, contextOf(site, options.ports))
      return checkHooks(hooks, ['onStart', 'beforeChild', 'afterChild', 'onHalt'])
    })
}

/** Defines a kind of composite, and returns the function that gives it children. */
export function composite<Memory extends Schema = NoFields, const PortName extends string = never>(
  name: string,
  setup: NodeSetup<CompositeHooks, Memory, PortName>,
  options: CustomCompositeOptions<Memory, PortName> = {},
): (...children: TreeNode[]) => TreeNode<PortName> {
  const spec = { ...customSpec(name, setup, options, ['concurrent']), skips: true, revisits: true }
  const concurrent = checkBoolean(`Node "${name}": "concurrent"`, options.concurrent ?? false)
  return (...children) =>
    compositeNode({ ...spec, concurrent, children: checkChildren(name, children) }, (site) => {
      const hooks = (setup as NodeSetup<CompositeHooks>)(site.world, contextOf(site, options.ports))
      return checkHooks(hooks, ['onStart', 'onTick', 'onChild', 'onHalt'], ['onTick', 'onChild'])
    })
}
