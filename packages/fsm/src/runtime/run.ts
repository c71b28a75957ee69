import type { Entity, Part } from '@murmura/ecs-core'
import { MurmuraError, messageOf } from '@murmura/ecs-core/base'
import type { Kit } from '@murmura/ecs-core/kit'
import type { ChartEvent, Holding, Hook, State } from '../chart/chart.ts'
import { stateNamed } from '../chart/checks.ts'
import { placeOf } from '../chart/read-states.ts'
import type { Configuration } from './configuration.ts'
import type { Records } from './records.ts'

const MAX_MICROSTEPS = 100

/**
 * The work on one entity, and the scope that its callbacks are given. A callback may start or stop the same machine on
 * any entity, so there is one of these for each level of nesting.
 */
export abstract class Run {
  readonly dt: number
  readonly records: Records
  readonly configuration: Configuration
  protected readonly clock: Kit['clock']
  entity: Entity = 0
  /** The state whose callback is running. */
  subject: State
  /** The machine was removed from the entity meanwhile, so nothing more may be called or written. */
  stopped = false
  /** The state whose `onExit` has been called and which is still active. */
  leaving: State | undefined = undefined
  /** What callbacks have asked for, oldest first, from `queueStart` to `queueEnd`. */
  readonly queue: number[] = []
  queueStart = 0
  queueEnd = 0
  /** Room for the frame of a stack. */
  readonly scratch: number[] = []
  /** The event that is being handled. */
  handling: ChartEvent | undefined = undefined
  private microsteps = 0
  private readonly looping = new Set<string>()

  constructor(records: Records) {
    this.records = records
    this.configuration = records.configuration
    this.clock = records.configuration.kit.clock
    this.dt = records.world.dt
    this.subject = records.chart.states[0]
  }

  /** Enters the first states. */
  abstract start(wanted: State): void
  /** Ends or leaves whatever has reached its `maxActive`. */
  abstract timeOut(): void
  /** Works off the queue. */
  abstract settle(): void

  get age(): number {
    const { subject, configuration } = this
    return subject.index === 0 ? 0 : configuration.age(this.entity, subject) / this.clock.tickRate
  }

  readonly isIn = (name: string): boolean => {
    const { chart } = this.records
    const state = stateNamed(chart, chart.place, name)
    return !this.stopped && this.configuration.isActive(this.entity, state)
  }

  /** Turns to an entity, or to the next thing that happens to it. */
  begin(entity: Entity): void {
    this.entity = entity
    this.stopped = false
    this.leaving = undefined
    this.handling = undefined
    this.queueStart = 0
    this.queueEnd = 0
    this.microsteps = 0
  }

  /** An error that says where this run was when it met `cause`. */
  failure(cause: unknown): MurmuraError {
    const place = placeOf(this.records.chart, this.subject)
    return new MurmuraError(`${place}, entity ${this.entity}: ${messageOf(cause)}`, { cause })
  }

  call<Result>(hook: Hook<Result>, subject: State): Result {
    this.subject = subject
    return hook(this.entity, this.records.context, this)
  }

  enter(state: State): void {
    this.attach(state, this.clock.tick)
    if (state.onEnter !== undefined && !this.stopped) this.call(state.onEnter, state)
  }

  /** Exits an active state with all that is inside it. */
  exit(state: State): void {
    if (state.end > state.index + 1) this.exitContents(state)
    if (state.onExit === undefined || this.stopped) {
      this.detach(state)
      return
    }
    const outer = this.leaving
    this.leaving = state
    if (outer !== state) this.call(state.onExit, state)
    this.detach(state)
    // The same state may come again, from lower on a stack.
    this.leaving = outer === state ? undefined : outer
  }

  /** Exits everything inside a state, in reverse document order. */
  exitChildren(state: State): void {
    const { configuration, entity } = this
    if (state.kind === 'compound') {
      const child = configuration.activeChild(entity, state)
      if (child !== undefined && !this.stopped) this.exit(child)
      return
    }
    for (let at = state.children.length - 1; at >= 0 && !this.stopped; at--) {
      if (configuration.isActive(entity, state.children[at])) this.exit(state.children[at])
    }
  }

  /** What happens inside a state when it exits. */
  exitContents(state: State): void {
    this.exitChildren(state)
  }

  /** Gives the entity a state's tag and components, without hooks. */
  attach(state: State, since: number): void {
    if (this.stopped) return
    this.configuration.set(this.entity, state, since)
    if (state.holding !== undefined) this.hold(state, state.holding)
  }

  /** Takes them away again. */
  detach(state: State): void {
    if (state.holding !== undefined) this.release(state)
    if (this.stopped) return
    if (state.minActive > 0) this.records.mailbox.unblock(this.entity, state)
    this.configuration.clear(this.entity, state)
  }

  protected enqueue(item: number): void {
    this.queue[this.queueEnd++] = item
  }

  /** Counts a microstep that starts from a state, and refuses to go on for ever. */
  protected countStep(from: State): void {
    if (++this.microsteps <= MAX_MICROSTEPS / 2) return
    if (this.microsteps === MAX_MICROSTEPS / 2 + 1) this.looping.clear()
    this.looping.add(from.name || 'the root')
    if (this.microsteps <= MAX_MICROSTEPS + 1) return
    this.subject = this.records.chart.states[0]
    const states = [...this.looping].sort().join(', ')
    throw new MurmuraError(
      `it does not settle: after ${MAX_MICROSTEPS} steps it still goes round ${states}. Break the loop.`,
    )
  }

  private hold(state: State, holding: Holding): void {
    this.subject = state
    // A task that the entity had already must start afresh, or its old status would end this state at once.
    const grips = this.records.grips[state.index]
    for (let at = grips.length - 1; at >= 0 && !this.stopped; at--) {
      if (grips[at].isTask) this.records.world.remove(this.entity, grips[at].component)
    }
    if (this.stopped) return
    const values: Part | undefined = holding.valuesFor && this.call(holding.valuesFor, state)
    if (!this.stopped) this.records.world.add(this.entity, holding.parts, values ?? holding.parts)
  }

  private release(state: State): void {
    const grips = this.records.grips[state.index]
    for (let at = grips.length - 1; at >= 0 && !this.stopped; at--) {
      const { component, holder, holders } = grips[at]
      if (!holders.any(this.entity, holder)) this.records.world.remove(this.entity, component)
    }
  }
}
