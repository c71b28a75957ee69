import type { AnyComponent, Entity, Part } from '@murmura/ecs-core'
import { FirstError, MurmuraError, messageOf } from '@murmura/ecs-core/base'
import type { DiagramEvent, Kit } from '@murmura/ecs-core/kit'
import type { ChartEvent, Holding, Hook, State } from '../chart/chart.ts'
import { stateNamed } from '../chart/checks.ts'
import { placeOf } from '../chart/read-states.ts'
import type { Configuration } from './configuration.ts'
import type { Records } from './records.ts'

const MAX_MICROSTEPS = 100

/**
 * The work on one entity, and the scope that its callbacks are given. A callback may start or stop the same machine on
 * any entity, so there is one of these for each level of nesting. Whatever a callback or a listener throws is kept in
 * `errors`, and the step goes on, so that no entity is left between states.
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
  /** An active state that is owed no `onExit`: it has had it, or has yet to have its `onEnter`. */
  unhooked: State | undefined = undefined
  /** The owner of a stack whose top has been put away, but not yet detached. */
  covering: State | undefined = undefined
  /** The part of `scratch` that lists states taken off a stack, but not yet attached. */
  uncoveredStart = 0
  uncoveredEnd = 0
  readonly errors = new FirstError()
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
    this.unhooked = undefined
    this.handling = undefined
    this.queueStart = 0
    this.queueEnd = 0
    this.microsteps = 0
  }

  /** Keeps an error, with where this run was when it met it. */
  report(cause: unknown): void {
    if (this.errors.isSet) return
    const place = placeOf(this.records.chart, this.subject)
    this.errors.keep(new MurmuraError(`${place}, entity ${this.entity}: ${messageOf(cause)}`, { cause }))
  }

  /** Gives `undefined` if the hook throws, or if the machine has stopped. */
  call<Result>(hook: Hook<Result>, subject: State): Result | undefined {
    if (this.stopped) return undefined
    this.subject = subject
    try {
      return hook(this.entity, this.records.context, this)
    } catch (error) {
      this.report(error)
      return undefined
    }
  }

  enter(state: State): void {
    this.trace(state.index - 1, 'entered')
    this.unhooked = state
    this.attach(state, this.clock.tick)
    this.unhooked = undefined
    if (state.onEnter !== undefined) this.call(state.onEnter, state)
  }

  /** Exits an active state with all that is inside it. */
  exit(state: State): void {
    if (state.end > state.index + 1) this.exitContents(state)
    this.trace(state.index - 1, 'left')
    if (state.onExit === undefined || this.stopped) {
      this.detach(state)
      return
    }
    const outer = this.unhooked
    this.unhooked = state
    if (outer !== state) this.call(state.onExit, state)
    this.detach(state)
    // The same state may come again, from lower on a stack.
    this.unhooked = outer === state ? undefined : outer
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
    try {
      this.configuration.set(this.entity, state, since)
    } catch (error) {
      this.report(error)
    }
    if (state.holding !== undefined) this.hold(state, state.holding)
  }

  /** Takes them away again. */
  detach(state: State): void {
    if (state.holding !== undefined) this.release(state)
    if (this.stopped) return
    if (state.minActive > 0) this.records.mailbox.unblock(this.entity, state)
    try {
      this.configuration.clear(this.entity, state)
    } catch (error) {
      this.report(error)
    }
  }

  /** Tells the inspector, if it is looking. */
  trace(index: number, event: DiagramEvent): void {
    const { tracers } = this.configuration
    if (tracers.any && !this.stopped) tracers.tell(this.entity, index, event)
  }

  protected enqueue(item: number): void {
    this.queue[this.queueEnd++] = item
  }

  /** Whether there is nothing more to do for the entity: it has lost the machine, or gone round a loop for too long. */
  protected get isOver(): boolean {
    return this.stopped || this.microsteps > MAX_MICROSTEPS + 1
  }

  /** Counts a microstep that starts from a state, and returns whether it may be taken. */
  protected countStep(from: State): boolean {
    if (++this.microsteps <= MAX_MICROSTEPS / 2) return true
    if (this.microsteps === MAX_MICROSTEPS / 2 + 1) this.looping.clear()
    this.looping.add(from.name || 'the root')
    if (this.microsteps <= MAX_MICROSTEPS + 1) return true
    this.subject = this.records.chart.states[0]
    const states = [...this.looping].sort().join(', ')
    this.report(
      new MurmuraError(
        `it does not settle: after ${MAX_MICROSTEPS} steps it still goes round ${states}. Break the loop.`,
      ),
    )
    return false
  }

  private hold(state: State, holding: Holding): void {
    this.subject = state
    // A task that the entity had already must start afresh, or its old status would end this state at once.
    const grips = this.records.grips[state.index]
    for (let at = grips.length - 1; at >= 0 && !this.stopped; at--) if (grips[at].isTask) this.drop(grips[at].component)
    const values: Part | undefined = holding.valuesFor && this.call(holding.valuesFor, state)
    try {
      if (!this.stopped) this.records.world.add(this.entity, holding.parts, values ?? holding.parts)
    } catch (error) {
      this.report(error)
    }
  }

  private release(state: State): void {
    const grips = this.records.grips[state.index]
    for (let at = grips.length - 1; at >= 0 && !this.stopped; at--) {
      const { component, holder, holders } = grips[at]
      if (!holders.any(this.entity, holder)) this.drop(component)
    }
  }

  private drop(component: AnyComponent): void {
    try {
      this.records.world.remove(this.entity, component)
    } catch (error) {
      this.report(error)
    }
  }
}
