import type { DebugLayer } from '../api/debug-layer.ts'
import type { Entity } from '../api/definition.ts'
import type { EventType } from '../api/event.ts'
import type { Schema } from '../api/fields.ts'
import type { Service } from '../api/service.ts'
import type { ExternalState } from '../api/snapshot.ts'
import type { AnyComponent, World } from '../api/world.ts'
import type { WorldOptions } from '../api/world-options.ts'
import { MurmuraError, show } from '../base/errors.ts'
import { checkState } from '../base/plain-data.ts'
import type { BitecsMirror } from '../features/bitecs-mirror.ts'
import { QueuedInput } from '../features/input.ts'
import { Teleported } from '../features/transform/components.ts'
import { Family, Hierarchy } from '../features/transform/hierarchy.ts'
import { clearTeleports, watchTeleports } from '../features/transform/teleports.ts'
import { Name } from '../features/vocabulary/name.ts'
import { Arena } from '../memory/arena.ts'
import { Frame } from '../memory/member-set.ts'
import { Memory } from '../memory/memory.ts'
import { Channel } from '../storage/channel.ts'
import { Directory } from '../storage/directory.ts'
import { Entities } from '../storage/entities.ts'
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
import { Cells } from './state/cells.ts'
import { Packer } from './state/packer.ts'
import { RandomStreams } from './state/random.ts'
import { sweepStrings } from './state/sweep-strings.ts'

/** Whose set-up is running: it owns the locals that are made meanwhile. */
export interface Owner {
  readonly key: string
  /** For how many ticks the events that it asks for must be kept. */
  readonly every: number
  /** See `Cell.lazy`. */
  readonly lazy: boolean
}

/** The parts of one world, wired together. Sibling packages reach it through `engineOf`; users see only `World`. */
export class Engine {
  readonly world: World
  readonly memory = new Memory()
  readonly arena = new Arena(this.memory)
  readonly strings = new Strings()
  readonly directory = new Directory()
  readonly cells = new Cells()
  readonly input = new QueuedInput(this.cells)
  readonly clock: Clock
  readonly frame: Frame
  readonly entities: Entities
  readonly tables: Tables
  readonly changes: Changes
  readonly queries: Queries
  readonly plans: Plans
  readonly packer: Packer
  readonly randoms: RandomStreams
  readonly builder: Builder = new Builder(this)
  readonly remover: Remover = new Remover(this)
  readonly pools: Pools = new Pools(this)
  readonly hierarchy: Hierarchy = new Hierarchy(this)
  readonly schedule: Schedule = new Schedule(this)
  readonly afterRestore = new Hooks()
  readonly beforeDispose = new Hooks()
  readonly channelList: Channel[] = []
  readonly pluginNames = new Set<string>()
  readonly services = new Map<Service<unknown>, unknown>()
  readonly externals = new Map<string, ExternalState>()
  readonly debugLayers: DebugLayer[] = []
  /** Why there are fewer threads than were asked for. */
  threadsNote: string | undefined = undefined
  /** Made when `world.bitecs` is first read. */
  mirror: BitecsMirror | undefined = undefined
  private readonly channels = new Map<EventType, Channel>()
  private owner: (Owner & { locals: number }) | undefined = undefined

  constructor(world: World, options: Required<WorldOptions>) {
    this.world = world
    this.clock = new Clock(options.tickRate, options.maxCatchUp)
    this.frame = new Frame(this.memory, options.capacity)
    this.entities = new Entities(this.frame, options.capacity)
    this.tables = new Tables(this.frame, this, {
      admit: (component) => this.admit(component),
      setUp: (table) => this.setUp(table),
    })
    this.changes = new Changes(this.frame, this.entities, this.clock)
    this.queries = new Queries(
      this.frame,
      new FilterCompiler(this.frame, this.tables, this.entities.alive),
      this.changes,
    )
    this.plans = new Plans(this.tables, this)
    this.packer = new Packer(this.frame)
    this.randoms = new RandomStreams(options.seed, this.cells, this.clock)
  }

  /** An entity for an error message: its id, and its name if it has one. */
  label(id: Entity): string {
    const names = this.tables.find(Name)
    return names?.has(id) ? `entity ${id} ${show(names.columns.byName.value.read(id))}` : `entity ${id}`
  }

  channel<S extends Schema>(type: EventType<S>): Channel<S> {
    let channel = this.channels.get(type)
    if (channel === undefined) {
      if (type?.kind !== 'event')
        throw new MurmuraError(`world.events: ${show(type)} is not an event. Define one with event().`)
      this.directory.declare(type)
      channel = new Channel<Schema>(type, this, this.clock, this.schedule.afterTick)
      this.channels.set(type, channel)
      this.channelList.push(channel)
    }
    channel.keepTicks = Math.max(channel.keepTicks, this.owner?.every ?? 1)
    return channel as Channel<S>
  }

  /** Runs a set-up on behalf of an owner, until it returns or its promise settles. */
  setUpAs<Result>(owner: Owner, setup: () => Result): Result {
    const outer = this.owner
    const leave = (): void => {
      this.owner = outer
    }
    this.owner = { ...owner, locals: 0 }
    let result: Result | undefined
    try {
      result = setup()
      return result instanceof Promise ? (result.finally(leave) as Result) : result
    } finally {
      if (!(result instanceof Promise)) leave()
    }
  }

  get inSetUp(): boolean {
    return this.owner !== undefined
  }

  local<State extends object>(initial: State): State {
    if (this.owner === undefined) {
      throw new MurmuraError('world.local works only in the set-up of a system or plugin. Elsewhere, use a resource.')
    }
    const { key, lazy } = this.owner
    const ordinal = ++this.owner.locals
    checkState(`The local state of ${key}`, initial)
    return this.cells.open(ordinal === 1 ? key : `${key} #${ordinal}`, initial, lazy)
  }

  checkBetweenTicks(method: string): void {
    if (this.clock.inTick) throw new MurmuraError(`world.${method} cannot run inside a tick. Call it between steps.`)
  }

  beginTick(): void {
    this.input.beginTick()
    for (const channel of this.channelList) channel.beginTick()
    clearTeleports(this)
  }

  endTick(): void {
    for (const channel of this.channelList) channel.endTick()
    if (this.strings.needsSweep) sweepStrings(this)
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
    if (table.component === Teleported) watchTeleports(this)
    if (setup !== undefined) this.setUpAs({ key: table.key, every: 1, lazy: true }, () => setup(this.world))
  }
}
