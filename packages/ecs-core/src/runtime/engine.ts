import type { DebugLayer } from '../api/debug-layer.ts'
import type { Entity } from '../api/definition.ts'
import type { Service } from '../api/service.ts'
import type { ExternalState } from '../api/snapshot.ts'
import type { AnyComponent, World } from '../api/world.ts'
import type { WorldOptions } from '../api/world-options.ts'
import { MurmuraError } from '../base/errors.ts'
import { Arena } from '../memory/arena.ts'
import { Bitsets } from '../memory/member-set.ts'
import { Memory } from '../memory/memory.ts'
import { Channels } from '../storage/channels.ts'
import { Directory } from '../storage/directory.ts'
import { Entities } from '../storage/entities.ts'
import { Family, Hierarchy } from '../storage/hierarchy.ts'
import { Changes } from '../storage/query/changes.ts'
import { FilterCompiler } from '../storage/query/filter.ts'
import { Queries } from '../storage/query/queries.ts'
import { Strings } from '../storage/strings.ts'
import { Builder } from '../storage/structure/builder.ts'
import { Plans } from '../storage/structure/plans.ts'
import { Pools } from '../storage/structure/pools.ts'
import { Remover } from '../storage/structure/remover.ts'
import type { Table } from '../storage/table.ts'
import { Tables } from '../storage/tables.ts'
import { Clock } from './clock.ts'
import { Hooks } from './hooks.ts'
import { Schedule } from './schedule.ts'
import { SetUps } from './set-ups.ts'
import { Cells } from './state/cells.ts'
import { Packer } from './state/packer.ts'
import { RandomStreams } from './state/random.ts'
import { Systems } from './systems.ts'

/**
 * The parts of one world, wired together. The contract:
 * - It only holds parts, and each lasts as long as the world. What a world does is in the parts, and in tick.ts.
 * - The runtime, the kit and the features use it. Storage never sees it, and nothing outside the core does.
 * - It knows no feature. A feature joins in through `hooks`, `label`, `builder.onChild`, `tables.mirror`, or the
 *   `setup` of a component.
 * - Parts trust their callers: `World` and the kit check what users pass.
 */
export class Engine {
  readonly world: World
  readonly memory: Memory
  readonly bitsets: Bitsets
  readonly clock: Clock

  // Entities, components and events.
  readonly strings = new Strings()
  readonly directory = new Directory()
  readonly entities: Entities
  readonly tables: Tables
  readonly hierarchy: Hierarchy
  readonly queries: Queries
  readonly changes: Changes
  readonly channels: Channels
  readonly builder: Builder
  readonly remover: Remover
  readonly pools: Pools

  // The rest of the state, and what copies it.
  readonly cells = new Cells()
  readonly randoms: RandomStreams
  readonly externals = new Map<string, ExternalState>()
  readonly packer: Packer

  // What plugins, systems and features bring.
  readonly pluginNames = new Set<string>()
  readonly services = new Map<Service<unknown>, unknown>()
  readonly debugLayers: DebugLayer[] = []
  readonly setUps = new SetUps(this.cells)
  readonly schedule: Schedule
  readonly systems = new Systems(this)
  /** tick.ts shows when all but the last three are called. A restore calls `rebuild` and then `afterRestore`. */
  readonly hooks = {
    beforeTick: new Hooks(this.setUps),
    inputReady: new Hooks(this.setUps),
    tickStart: new Hooks(this.setUps),
    rebuild: new Hooks(this.setUps),
    afterTick: new Hooks(this.setUps),
    tickOver: new Hooks<boolean>(this.setUps),
    afterRestore: new Hooks(this.setUps),
    beforeDispose: new Hooks(this.setUps),
    /** Told the name of a system that has been removed. */
    systemGone: new Hooks<string>(this.setUps),
  } as const
  /** An entity as errors name it. */
  label = (id: Entity): string => `entity ${id}`

  constructor(world: World, options: Required<WorldOptions>) {
    const { strings, directory, cells, setUps, hooks } = this
    const memory = new Memory(options.maxMemory)
    const clock = new Clock(options.tickRate, options.maxCatchUp)
    const bitsets = new Bitsets(memory, options.capacity)
    const entities = new Entities(bitsets, options.capacity)
    const context = { arena: new Arena(memory), strings, directory, entities }
    const tables = new Tables(bitsets, context, {
      admit: (each) => this.admit(each),
      setUp: (each) => this.setUp(each),
      subscriber: () => setUps.subscriber,
    })
    this.world = world
    this.memory = memory
    this.clock = clock
    this.bitsets = bitsets
    this.entities = entities
    this.tables = tables
    this.hierarchy = new Hierarchy(tables)
    this.changes = new Changes(bitsets, entities, clock)
    this.queries = new Queries(bitsets, new FilterCompiler(bitsets, tables, entities.alive), this.changes)
    this.channels = new Channels(context, clock, hooks.afterTick.add.bind(hooks.afterTick), setUps)
    const plans = new Plans(tables, context)
    this.remover = new Remover(bitsets, entities, tables, this.hierarchy)
    this.builder = new Builder(entities, tables, plans, this.hierarchy, this.remover)
    this.pools = new Pools({ bitsets, directory, entities, plans, builder: this.builder, remover: this.remover })
    this.randoms = new RandomStreams(options.seed, cells, clock)
    this.packer = new Packer(bitsets)
    this.schedule = new Schedule(world, clock, bitsets, entities, tables)
  }

  private admit({ name, options: { plugin } }: AnyComponent): void {
    if (plugin === undefined || this.pluginNames.has(plugin)) return
    throw new MurmuraError(
      `${name} needs a plugin that this world lacks. Add ${plugin}() to the "plugins" of createWorld.`,
    )
  }

  private setUp(table: Table): void {
    const { setup } = table.component.options
    if (table.component === Family) this.hierarchy.table = table
    if (setup !== undefined) this.setUps.run({ key: table.key, every: 1, lazy: true }, () => setup(this.world))
  }
}
