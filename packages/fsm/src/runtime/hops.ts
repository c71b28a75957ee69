import type { Entity } from '@murmura/ecs-core'
import type { Members, Tracers } from '@murmura/ecs-core/kit'
import type { ChartEvent, Hook, State } from '../chart/chart.ts'
import type { Configuration } from './configuration.ts'
import type { MachineRun } from './machine-run.ts'

/** The commonest microstep: an event that surely leads from a leaf to a sibling leaf, with at most an `onEnter`. */
export class Hop {
  private readonly event: ChartEvent
  private readonly move: number
  private readonly leaf: State
  private readonly target: State
  private readonly onEnter: Hook | undefined
  private readonly from: Members
  private readonly to: Members
  private readonly deepest: Uint8Array
  private readonly enteredAt: Uint32Array
  private readonly tracers: Tracers

  constructor(configuration: Configuration, leaf: State, event: ChartEvent, target: State, move: number) {
    this.event = event
    this.move = move
    this.leaf = leaf
    this.target = target
    this.onEnter = target.onEnter
    this.from = configuration.members[leaf.index]
    this.to = configuration.members[target.index]
    this.deepest = configuration.deepest[0]
    this.enteredAt = configuration.enteredAt[target.clock]
    this.tracers = configuration.tracers
  }

  /** Whether somebody listens to one of its tags, so that it must go the long way. */
  get isHeard(): boolean {
    return this.from.removeListeners.length > 0 || this.to.addListeners.length > 0
  }

  take(run: MachineRun, entity: Entity, tick: number): void {
    const { onEnter, target } = this
    run.records.trail.record(entity, this.move, tick)
    this.deepest[entity] = target.index
    this.enteredAt[entity] = tick
    this.from.unmark(entity)
    this.to.mark(entity)
    if (this.tracers.any) this.trace(entity)
    if (onEnter === undefined && !run.hasAlways) return
    run.begin(entity)
    run.handling = this.event
    if (onEnter !== undefined) run.call(onEnter, target)
    if (run.hasAlways || run.queueEnd > 0) run.settle()
  }

  private trace(entity: Entity): void {
    this.tracers.tell(entity, this.move, 'taken')
    this.tracers.tell(entity, this.leaf.index - 1, 'left')
    this.tracers.tell(entity, this.target.index - 1, 'entered')
  }
}

function hopFrom(configuration: Configuration, leaf: State, event: ChartEvent | undefined): Hop | undefined {
  const transition = event && leaf.inherited[event.trigger][0]
  if (!event || !transition?.onlyGuarded || transition.guard || transition.action) return undefined
  const { domain, target, move } = transition
  const isPlain = (state: State): boolean => state.kind === 'atomic' && state.parent === domain && !state.holding
  if (!target || !isPlain(leaf) || !isPlain(target)) return undefined
  if (leaf.onExit || leaf.minActive > 0 || target.maxActive !== undefined) return undefined
  return new Hop(configuration, leaf, event, target, move)
}

/** The hops of a machine without regions, at `trigger * states.length + leaf.index`. */
export function hopsOf(configuration: Configuration): (Hop | undefined)[] {
  const { states, regions, events } = configuration.chart
  const byTrigger = new Map(regions.length === 1 ? events.map((event) => [event.trigger, event]) : [])
  return states[0].own.flatMap((_, trigger) =>
    states.map((leaf) => hopFrom(configuration, leaf, byTrigger.get(trigger))),
  )
}
