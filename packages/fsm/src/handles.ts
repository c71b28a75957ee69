import type { BehaviorStatus, Entity, Query } from '@murmura/ecs-core'
import { checkOptions, MurmuraError, show } from '@murmura/ecs-core/base'
import type { ChartEvent, State } from './chart/chart.ts'
import { stateNamed } from './chart/checks.ts'
import { encodePayload } from './chart/events.ts'
import type { PayloadOf, Payloads } from './options.ts'
import type { Configuration } from './runtime/configuration.ts'
import type { Records } from './runtime/records.ts'
import type { Runtime } from './runtime/runtime.ts'
import type { SetRun } from './runtime/set-run.ts'
import { readStack } from './runtime/stacks.ts'
import type { RecentTransition } from './runtime/trail.ts'

/** Reads the states of the entities that run one machine or state set. */
export interface StateReader<Name extends string = string> {
  /** Whether a state is active right now. It is false for an entity that does not run the machine. */
  isIn(entity: Entity, state: Name): boolean
  /** The active states, ancestors included, in document order. */
  active(entity: Entity): Name[]
  /** Seconds since a state was entered, or `undefined` if it is not active. */
  age(entity: Entity, state: Name): number | undefined
  /** The last few transitions, the oldest first. */
  recent(entity: Entity): RecentTransition<Name>[]
}

/** One machine in one world: `world.use(Machines).of(Door)`. */
export interface MachineHandle<Name extends string = string, Event extends string = string, Fields = Payloads>
  extends StateReader<Name> {
  /** Queues an event for the next update: for one entity, or for those of a query that run the machine. */
  send<Sent extends Event>(to: Entity | Query, event: Sent, payload?: Partial<PayloadOf<Fields, Sent>>): void
  /** The states on the stack of `owner` (default: the root), the top first. */
  stack(entity: Entity, owner?: Name): Name[]
  /** `running` until the root completes. */
  status(entity: Entity): BehaviorStatus
}

/** One state set in one world: `world.use(Machines).of(Ailments)`. */
export interface StateSetHandle<Name extends string = string> extends StateReader<Name> {
  /** Enters a state at once, or returns false and changes nothing. `force` ignores the `minActive` of excluded states. */
  activate(entity: Entity, state: Name, options?: { readonly force?: boolean }): boolean
  /** Ends a state at once and tries its fallback. Returns whether it was active. */
  deactivate(entity: Entity, state: Name): boolean
}

const STATUSES: readonly BehaviorStatus[] = ['running', 'done', 'failed']
const ACTIVATE_OPTIONS = ['force']

/** What both kinds of handle can do. */
export class Reader implements StateReader {
  readonly runtime: Runtime
  protected readonly records: Records
  protected readonly configuration: Configuration

  constructor(runtime: Runtime) {
    this.runtime = runtime
    this.records = runtime.records
    this.configuration = runtime.records.configuration
  }

  isIn(entity: Entity, name: string): boolean {
    const state = this.stateNamed(name)
    return this.runs(entity) && this.configuration.isActive(entity, state)
  }

  active(entity: Entity): string[] {
    this.checkRuns('active', entity)
    return this.configuration.activeStates(entity).map(({ name }) => name)
  }

  age(entity: Entity, name: string): number | undefined {
    if (!this.isIn(entity, name)) return undefined
    return this.configuration.age(entity, this.stateNamed(name)) / this.configuration.kit.clock.tickRate
  }

  recent(entity: Entity): RecentTransition[] {
    this.checkRuns('recent', entity)
    return this.records.trail.read(entity)
  }

  protected stateNamed(name: string): State {
    return stateNamed(this.records.chart, this.records.chart.place, name)
  }

  protected runs(entity: Entity): boolean {
    return entity >>> 0 === entity && this.configuration.table.has(entity)
  }

  protected checkRuns(method: string, entity: Entity): void {
    if (this.runs(entity)) return
    const { name } = this.records.chart
    const { kit } = this.configuration
    kit.entities.checkAlive(`${name}.${method}`, entity)
    throw new MurmuraError(`${name}.${method}: ${kit.label(entity)} has no ${name}. Test with world.has, or add it.`)
  }
}

/** See `MachineHandle`. */
export class Sender extends Reader implements MachineHandle {
  private readonly numbers = new Float64Array(this.records.payloadSize)
  /** Loops mostly send one event many times, which then needs no look-up. */
  private lastSent: ChartEvent | undefined = undefined

  send(to: Entity | Query, name: string, payload?: object): void {
    const { records, numbers } = this
    if (this.lastSent === undefined || this.lastSent.name !== name) this.lastSent = records.eventNamed(name)
    const event = this.lastSent
    if (payload !== undefined || event.fieldNames.length > 0) encodePayload(records.world, event, payload, numbers)
    if (typeof to === 'object') {
      this.broadcast(to, event)
      return
    }
    this.checkRuns('send', to)
    records.mailbox.post(to, event, numbers)
  }

  stack(entity: Entity, name?: string): string[] {
    const { chart } = this.records
    const owner = name === undefined ? chart.states[0] : this.stateNamed(name)
    this.checkRuns('stack', entity)
    if (owner.stackDepth > 0) return readStack(this.records, entity, owner).map((state) => state.name)
    throw new MurmuraError(`${chart.name}.stack: ${name ?? 'the root'} has no stack. Name a state that has one.`)
  }

  status(entity: Entity): BehaviorStatus {
    this.checkRuns('status', entity)
    return STATUSES[this.records.outcomes?.[entity] ?? 0]
  }

  private broadcast(query: Query, event: ChartEvent): void {
    const { kit, table, chart } = this.configuration
    if (!kit.owns(query)) {
      throw new MurmuraError(`${chart.name}.send takes an entity or a query of this world, but got ${show(query)}.`)
    }
    const { mailbox } = this.records
    const entities = query.ids()
    for (let at = 0; at < entities.length; at++) {
      if (table.has(entities[at])) mailbox.post(entities[at], event, this.numbers)
    }
  }
}

/** See `StateSetHandle`. */
export class Switcher extends Reader implements StateSetHandle {
  activate(entity: Entity, name: string, options?: { readonly force?: boolean }): boolean {
    if (options !== undefined) checkOptions('activate', options, ACTIVATE_OPTIONS)
    return this.change('activate', entity, this.stateNamed(name), options?.force ?? false)
  }

  deactivate(entity: Entity, name: string): boolean {
    return this.change('deactivate', entity, this.stateNamed(name), false)
  }

  private change(method: 'activate' | 'deactivate', entity: Entity, state: State, force: boolean): boolean {
    const { runs } = this.runtime
    this.checkRuns(method, entity)
    if (runs.isBusy(entity)) {
      throw new MurmuraError(
        `${this.records.chart.name}.${method} cannot change entity ${entity} in the middle of its own hook. ` +
          `Use the ${method} of the hook's third argument, which waits its turn.`,
      )
    }
    // Its states have had their exits, and one that began now would have none.
    if (this.configuration.table.leaving.has(entity)) return false
    const run = runs.open(entity) as SetRun
    try {
      const changed = method === 'activate' ? run.tryActivate(state, force) : run.finish(state, method)
      run.settle()
      return changed
    } catch (error) {
      run.report(error)
      return false
    } finally {
      runs.close()
    }
  }
}
