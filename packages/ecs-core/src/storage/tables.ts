import { isComponent } from '../api/component.ts'
import type { Entity } from '../api/definition.ts'
import { USES } from '../api/definition.ts'
import type { AnyComponent } from '../api/world.ts'
import { checkFunction, MurmuraError, show } from '../base/errors.ts'
import type { FirstError } from '../base/first-error.ts'
import type { Bitsets } from '../memory/member-set.ts'
import type { ColumnContext } from './column.ts'
import { Holdings } from './holdings.ts'
import { Rank, type Subscriber } from './listeners.ts'
import { type Listener, Table } from './table.ts'

/** How the world takes part in a component's first use. */
export interface TableHooks {
  /** Throws if the component cannot be used in this world. */
  admit(component: AnyComponent): void
  setUp(table: Table): void
  /** On whose behalf a listener is being added. */
  subscriber(): Subscriber
}

/** Another ECS that follows each change. While there is one, batches go one entity at a time. */
export interface Mirror {
  /** Whether it runs users' code, and so must have a `farewell` before each despawn. */
  readonly isWatched: boolean
  /** Told ahead of a batch, which it may choose not to follow. */
  foresee(changes: number): void
  /** Told of a spawn, or with a table, that the entity has gained or lost it. */
  changed(id: Entity, table: Table | undefined, failure: FirstError): void
  /** Told of a pair that comes or goes. It acts on that in `settle`, when the world is whole. */
  paired(source: Entity, target: Entity, table: Table): void
  settle(failure: FirstError): void
  /** Told before a despawn, perhaps again. Returns whether it has run any code. */
  farewell(id: Entity, failure: FirstError): boolean
  /** Told after a despawn. It runs no code. */
  despawned(id: Entity): void
  /** Has `put` restore a state with these living entities. */
  restore(alive: Uint32Array, generations: Uint32Array, put: () => void, failure: FirstError): void
}

/** Behaviours hear of a despawn first, and otherwise it goes by name. */
const hearsBefore = (left: Table, right: Table): boolean =>
  left.isBehaviour === right.isBehaviour ? left !== right && left.key < right.key : left.isBehaviour

/** The tables of a world, made at first use. */
export class Tables {
  /** In order of first use, which is not state: never let it decide anything. */
  readonly all: Table[] = []
  readonly holdings: Holdings
  /** Those of components with the `drives` option. */
  readonly driving: Table[] = []
  hasGuards = false
  mirror: Mirror | undefined = undefined
  /** Values that features keep apart from any table. Their strings must outlast a sweep too. */
  readonly copies: Pick<Table, 'columns' | 'bits'>[] = []
  readonly context: ColumnContext
  private readonly byId: (Table | undefined)[] = []
  /** What the set-up of a component threw. It ran in part, so it cannot be tried again. */
  private readonly failures = new Map<AnyComponent, unknown>()
  private readonly bitsets: Bitsets
  private readonly hooks: TableHooks

  constructor(bitsets: Bitsets, context: ColumnContext, hooks: TableHooks) {
    this.bitsets = bitsets
    this.context = context
    this.hooks = hooks
    this.holdings = new Holdings(bitsets.rows)
  }

  /** The component's table, made now if need be. */
  of(component: AnyComponent): Table {
    return this.byId[component?.id] ?? this.create(component)
  }

  /** The component's table, if it has been used. */
  find(component: AnyComponent): Table | undefined {
    const table = this.byId[component?.id]
    if (table === undefined) checkComponent(component)
    return table
  }

  /** Whether the component has a table yet. */
  isUsed(component: AnyComponent): boolean {
    return this.byId[component.id] !== undefined
  }

  /** Has `check` see each new member's whole data before any listener does. If it throws, the spawn or add is undone. */
  guard(component: AnyComponent, check: Listener): void {
    this.of(component).guard = check
    this.hasGuards = true
  }

  /** Adds a listener and returns the function that removes it. One that is `unpaired` hears of every removal. */
  listen(component: AnyComponent, list: 'adds' | 'removes', listener: Listener, unpaired = false): () => void {
    const table = this.of(component)
    if (table.isFlag) throw new MurmuraError(`${component.name} is a flag, and flags have no listeners. Make it a tag.`)
    checkFunction(`The listener for ${component.name}`, listener)
    const subscriber = this.hooks.subscriber()
    const rank = subscriber.key === table.key ? Rank.own : subscriber.rank
    return table.audience[list].add(listener, unpaired ? { ...subscriber } : subscriber, rank)
  }

  /** Of an entity's tables that have remove listeners, the next to hear of its despawn after `last`, or the first. */
  nextToHear(id: Entity, last: Table | undefined): Table | undefined {
    const { found } = this.holdings
    let next: Table | undefined
    for (let at = this.holdings.of(id) - 1; at >= 0; at--) {
      const table = found[at]
      if (table.removeListeners.length === 0 || (last !== undefined && !hearsBefore(last, table))) continue
      if (next === undefined || hearsBefore(table, next)) next = table
    }
    return next
  }

  private create(component: AnyComponent): Table {
    checkComponent(component)
    if (this.failures.has(component)) throw this.failures.get(component)
    this.hooks.admit(component)
    this.context.directory.declare(component)
    for (const required of component.required) this.of(required.component)
    const madeMeanwhile = this.byId[component.id]
    if (madeMeanwhile !== undefined) return madeMeanwhile
    const table = this.bitsets.memory.allOrNothing(() => new Table(this.bitsets, this.context, component))
    while (this.byId.length <= component.id) this.byId.push(undefined)
    this.byId[component.id] = table
    this.all.push(table)
    this.holdings.add(table)
    if (component.options.drives) this.driving.push(table)
    try {
      this.hooks.setUp(table)
    } catch (error) {
      this.byId[component.id] = undefined
      this.failures.set(component, error)
      throw error
    }
    return table
  }
}

function fixFor(candidate: unknown): string {
  if (typeof candidate === 'number') return 'The entity comes first, as in world.get(entity, Position).'
  if (Array.isArray(candidate)) return 'List components without brackets, as in world.query(Position, Velocity).'
  const { role, kind, component } = (candidate ?? {}) as { role?: string; kind?: string; component?: AnyComponent }
  if (role === 'pair') return 'Pass the relation itself, without a target.'
  if (role !== 'values') return USES[kind ?? ''] ?? 'Pass one made by component(), tag() or flag().'
  return kind
    ? `Pass the component that it sets, ${component?.name}.`
    : 'Pass the component itself, without calling it.'
}

function checkComponent(candidate: unknown): void {
  if (isComponent(candidate)) return
  throw new MurmuraError(`Expected a component, but got ${show(candidate)}. ${fixFor(candidate)}`)
}
