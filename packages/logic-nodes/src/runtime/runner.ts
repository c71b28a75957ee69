import { type AnyComponent, type Entity, not, type Query, type Store, service, type World } from '@murmura/ecs-core'
import { kitOf, type Members, type Registry } from '@murmura/ecs-core/kit'
import { LogicSuspended } from '@murmura/logic-bricks'
import { GRAPH_FIELDS, type Plan, type SUB_TREE_FIELDS } from '../authoring/plan.ts'
import { BLOCK_SIZE } from '../values/wires.ts'
import { Block } from './block.ts'
import { conditionReader } from './execution-conditions.ts'
import { type PassRun, setUpPass } from './passes.ts'

export const RUNNING = GRAPH_FIELDS.state.code('running')
export const STOPPED = GRAPH_FIELDS.state.code('stopped')
const BY_PLUGIN = GRAPH_FIELDS.driver.code('component')
const AT_STARTUP = GRAPH_FIELDS.driver.code('startup')
export const BY_PARENT = GRAPH_FIELDS.driver.code('parent')
export const BY_CONTROLLER = GRAPH_FIELDS.driver.code('controller')

/** One graph in one world. */
export class Runner {
  readonly table: Members
  readonly store: Store<typeof GRAPH_FIELDS> & Partial<Store<typeof SUB_TREE_FIELDS>>
  readonly block: Block
  private readonly world: World
  private readonly members: Query
  private readonly passes: readonly PassRun[]
  private readonly meetsCondition: (owner: Entity, code: number) => boolean
  private readonly plan: Plan
  /** How many owners are evaluated together. */
  private readonly blockSize: number

  constructor(world: World, graph: AnyComponent, plan: Plan) {
    this.world = world
    this.plan = plan
    this.blockSize = plan.isSerial ? 1 : BLOCK_SIZE
    this.table = kitOf(world).members(graph)
    this.store = this.table.columns.store as Runner['store']
    this.members = world.query(graph, not(LogicSuspended))
    this.meetsCondition = conditionReader(world, graph.name)
    this.block = new Block(world, this.table)
    this.passes = plan.passes.map((pass) => setUpPass(this.block, plan, pass))
    const { slots } = this.block
    if (slots.length === 0) return
    world.onRemove(graph, (owner) => {
      for (const slot of slots) slot.release(owner)
    })
  }

  /** Evaluates the owners that have the graph as a component of their own. */
  tick(): void {
    const ranges = this.members.ranges()
    for (let range = 0; range < ranges.length; range += 2) {
      for (let start = ranges[range], end = ranges[range + 1]; start < end; ) {
        const stop = Math.min(end, start + this.blockSize - this.block.count)
        this.gather(start, stop)
        if (this.block.count === this.blockSize) this.flush()
        start = stop
      }
    }
    this.flush()
  }

  /** Has an owner evaluated, at the latest by the next `flush`, unless its graph is stopped. */
  enqueue(owner: Entity): void {
    const { block, store } = this
    if (!this.table.has(owner) || store.state[owner] === STOPPED || !this.isAllowed(owner)) return
    store.state[owner] = RUNNING
    store.age[owner]++
    block.owners.values[block.count++] = owner
    if (block.count === this.blockSize) this.flush()
  }

  abandon(): void {
    this.block.count = 0
  }

  flush(): void {
    const { block, passes } = this
    if (block.count === 0) return
    try {
      block.begin()
      for (const pass of passes) {
        pass.reset()
        pass.run(0, block.count)
      }
      if (this.store.subTrees !== undefined) this.runSubTrees()
    } catch (error) {
      abandonAll(this.world)
      throw error
    }
    block.count = 0
  }

  private gather(start: Entity, end: Entity): void {
    const { state, driver, condition, age } = this.store
    const { bits } = this.table
    const owners = this.block.owners.values
    let { count } = this.block
    // An error must not leave owners behind for the next tick.
    this.block.count = 0
    for (let owner = start; owner < end; owner++) {
      if ((bits[owner >>> 5] & (1 << owner)) === 0) continue
      const isPlain = ((state[owner] ^ RUNNING) | (driver[owner] ^ BY_PLUGIN) | condition[owner]) === 0
      if (!isPlain && !this.isDue(owner)) continue
      age[owner]++
      owners[count++] = owner
    }
    this.block.count = count
  }

  /** A component spends its first tick starting, and is evaluated in it only if that is all that it is for. */
  private isDue(owner: Entity): boolean {
    const { state, driver } = this.store
    if (state[owner] === STOPPED || (driver[owner] !== BY_PLUGIN && driver[owner] !== AT_STARTUP)) return false
    if (driver[owner] === BY_PLUGIN && state[owner] === RUNNING) return this.isAllowed(owner)
    state[owner] = driver[owner] === AT_STARTUP ? STOPPED : RUNNING
    return driver[owner] === AT_STARTUP && this.store.age[owner] === 0
  }

  private isAllowed(owner: Entity): boolean {
    const code = this.store.condition[owner]
    return code === 0 || this.meetsCondition(owner, code)
  }

  private isSubTree(holder: Entity, of: Entity): boolean {
    const { driver, installer } = this.store
    return this.table.has(holder) && driver[holder] === BY_PARENT && installer[holder] === this.world.ref(of)
  }

  /** Runs every owner's first sub-tree, then every second one, and so on. Those that are gone are dropped. */
  private runSubTrees(): void {
    const { subTrees, subTreeOwners } = this.store as Store<typeof SUB_TREE_FIELDS>
    const { block, world } = this
    const kit = kitOf(world)
    const waiting = new Set<Runner>()
    for (let rank = 0; rank === 0 || waiting.size > 0; rank++) {
      waiting.clear()
      for (let lane = 0; lane < block.count; lane++) {
        const owner = block.owners.values[lane]
        while (block.holds(lane) && rank < subTrees.length(owner)) {
          const tree = kit.definitions[subTrees.at(owner, rank)] as AnyComponent
          // A save may list a tree that this graph does not install.
          const runner = this.plan.subTrees.has(tree) ? runnerOf(world, tree) : undefined
          const holder = world.resolve(subTreeOwners.at(owner, rank))
          if (holder !== undefined && runner?.isSubTree(holder, owner)) {
            waiting.add(runner)
            if (!world.has(holder, LogicSuspended)) runner.enqueue(holder)
            break
          }
          subTrees.remove(owner, rank)
          subTreeOwners.remove(owner, rank)
        }
      }
      for (const runner of waiting) runner.flush()
    }
  }
}

/** Forgets the owners that an error has left waiting in any graph. */
export function abandonAll(world: World): void {
  for (const runner of world.use(Runners).inOrder) runner.abandon()
}

export function runnerOf(world: World, graph: AnyComponent): Runner {
  // A graph's first use in a world sets it up, which registers it.
  kitOf(world).members(graph)
  return world.use(Runners).get(graph) as Runner
}

export const Runners = service<Registry<Runner>>('the runners of logic nodes', 'logicNodes()')
