import { type AnyComponent, type Entity, type Plugin, plugin, service, system, type World } from '@murmura/ecs-core'
import { FirstError, MurmuraError, show, suggest } from '@murmura/ecs-core/base'
import { kitOf, Registry } from '@murmura/ecs-core/kit'
import { type Entry, toValue, type Value } from './blackboard/value.ts'
import type { NodeStatus } from './engine/monitor.ts'
import { Scratch } from './engine/queues.ts'
import { TreeRuntime } from './engine/tree-runtime.ts'
import type { TreePlan } from './plan/plan.ts'
import type { Status } from './status.ts'

/** An entity's keys in the root scope of its tree. */
export interface Blackboard {
  /** The value of a key, or `undefined` if it has none. */
  get(key: string): Value | undefined
  /** Writes a key, or with `undefined`, takes its value away. */
  set(key: string, value: Value | boolean | undefined): void
  /** All keys that have a value. */
  values(): Record<string, Value>
}

/**
 * Controls and inspects the trees of a world's entities. Without `tree`, `abort`, `pause` and `resume` apply to all of
 * an entity's trees, and the rest to its only one.
 */
export interface Trees {
  /** Halts the tree, so that its next tick starts afresh. Inside a hook, it takes effect when the entity's tick ends. */
  abort(entity: Entity, tree?: AnyComponent): void
  /** Stops the tree's ticks and timers. No hook is called. */
  pause(entity: Entity, tree?: AnyComponent): void
  resume(entity: Entity, tree?: AnyComponent): void
  isPaused(entity: Entity, tree?: AnyComponent): boolean
  /** What the root gave in its last tick, or `idle` before the first and after an abort. */
  status(entity: Entity, tree?: AnyComponent): Status | 'idle'
  /** Every node, in depth-first order. */
  nodes(entity: Entity, tree?: AnyComponent): NodeStatus[]
  /** Makes `nodes` also show the results of the entity's last tick. Returns the function that stops it. */
  watch(entity: Entity, tree?: AnyComponent): () => void
  blackboard(entity: Entity, tree?: AnyComponent): Blackboard
}

/** The service of the `behaviorTrees` plugin: `world.use(Trees)`. */
export const Trees = service<Trees>('Trees', 'behaviorTrees()')

/** The trees of one world. */
export class Forest implements Trees {
  private readonly runtimes = new Registry<TreeRuntime>()
  private readonly world: World
  private readonly scratch: Scratch

  constructor(world: World) {
    this.world = world
    this.scratch = new Scratch(kitOf(world).memory, world.capacity + 1)
  }

  plant(tree: AnyComponent, plan: TreePlan): void {
    this.runtimes.add(tree, plan.name, new TreeRuntime(this.world, tree, plan, this.scratch))
  }

  /** Of a tree that is in use. */
  runtimeOf(tree: AnyComponent): TreeRuntime {
    return this.runtimes.get(tree) as TreeRuntime
  }

  tick(tick: number): void {
    const runtimes = this.runtimes.inOrder
    for (let index = 0; index < runtimes.length; index++) {
      try {
        runtimes[index].tick(tick)
      } catch (error) {
        kitOf(this.world).fail(error)
      }
    }
  }

  abort(entity: Entity, tree?: AnyComponent): void {
    const runtimes = this.all('abort', entity, tree)
    const ref = this.world.ref(entity)
    const failure = new FirstError()
    for (const runtime of runtimes) if (this.world.resolve(ref) !== undefined) failure.attempt(() => runtime.abort(ref))
    failure.rethrow()
  }

  pause(entity: Entity, tree?: AnyComponent): void {
    for (const runtime of this.all('pause', entity, tree)) runtime.paused[entity] = 1
  }

  resume(entity: Entity, tree?: AnyComponent): void {
    for (const runtime of this.all('resume', entity, tree)) runtime.paused[entity] = 0
  }

  isPaused(entity: Entity, tree?: AnyComponent): boolean {
    return this.one('isPaused', entity, tree).paused[entity] !== 0
  }

  status(entity: Entity, tree?: AnyComponent): Status | 'idle' {
    return this.one('status', entity, tree).status(entity)
  }

  nodes(entity: Entity, tree?: AnyComponent): NodeStatus[] {
    return this.one('nodes', entity, tree).monitor.statuses(entity)
  }

  watch(entity: Entity, tree?: AnyComponent): () => void {
    return this.one('watch', entity, tree).monitor.watch(entity)
  }

  blackboard(entity: Entity, tree?: AnyComponent): Blackboard {
    const { plan, runners, table } = this.one('blackboard', entity, tree)
    const ref = this.world.ref(entity)
    const slots = plan.rootScope.own
    const entryOf = (key: string): Entry => {
      if (this.world.resolve(ref) === undefined || !table.has(entity)) {
        throw new MurmuraError(`The entity of this blackboard no longer has the tree "${plan.name}".`)
      }
      const slot = slots.get(key)
      if (slot) return runners.entries.get(slot) as Entry
      throw new MurmuraError(`Tree "${plan.name}" has no key ${show(key)}. ${suggest(String(key), slots.keys())}`)
    }
    return {
      get: (key) => (entryOf(key).has(entity) ? entryOf(key).get(entity) : undefined),
      set(key, value) {
        if (value === undefined) entryOf(key).unset(entity)
        else entryOf(key).set(entity, toValue(`Tree "${plan.name}": the key "${key}"`, value))
      },
      values() {
        const keys = [...slots.keys()].filter((key) => entryOf(key).has(entity))
        return Object.fromEntries(keys.map((key) => [key, entryOf(key).get(entity)]))
      },
    }
  }

  private all(method: string, entity: Entity, tree: AnyComponent | undefined): TreeRuntime[] {
    const candidates = tree === undefined ? this.runtimes.inOrder : [this.runtimes.get(tree)]
    const found = candidates.filter((each): each is TreeRuntime => entity >>> 0 === entity && !!each?.table.has(entity))
    if (found.length > 0) return found
    const what = tree === undefined ? 'a behavior tree' : `the tree ${show(tree?.name)}`
    throw new MurmuraError(`Trees.${method}: entity ${show(entity)} does not have ${what}.`)
  }

  private one(method: string, entity: Entity, tree: AnyComponent | undefined): TreeRuntime {
    const named = this.runtimes.get(tree as AnyComponent)
    if (named?.table.has(entity) && entity >>> 0 === entity) return named
    const found = this.all(method, entity, tree)
    if (found.length === 1) return found[0]
    const names = found.map(({ plan }) => plan.name).join(', ')
    throw new MurmuraError(`Trees.${method}: entity ${entity} has several trees (${names}). Pass the one you mean.`)
  }
}

export function forestOf(world: World): Forest {
  return world.use(Trees) as Forest
}

const tickTrees = system('behaviorTrees', (world) => {
  const forest = forestOf(world)
  return ({ tick }) => forest.tick(tick)
})

/** The plugin that ticks behavior trees, in the `update` phase and in the order of their names. */
export function behaviorTrees(): Plugin {
  return plugin('behaviorTrees', { setup: (world) => world.provide(Trees, new Forest(world)), systems: [tickTrees] })
}
