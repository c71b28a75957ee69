import type { Entity } from '@murmura/ecs-core'
import { ticksIn } from '@murmura/ecs-core/base'
import type { ArenaList } from '@murmura/ecs-core/kit'
import type { ChartEvent, State } from '../chart/chart.ts'
import { FIELDS } from '../chart/layout.ts'
import type { Configuration } from './configuration.ts'
import { Marks } from './marks.ts'

/** The numbers of a buffered event. Its payload follows them. */
export const BUFFERED = { trigger: 0, lastTick: 1, blocker: 2, payload: 3 } as const

/** Each entity's queue of sent events, and its one buffered event. */
export class Mailbox {
  /** The trigger of the oldest event if that has no payload, else 0. Most queues need no more than this. */
  readonly first: Uint8Array
  /** The other events: each a trigger and then its payload. */
  readonly later: ArenaList<Float64Array>
  readonly buffered: ArenaList<Float64Array> | undefined
  /** The entities that have a first event, and those that may have a later or buffered one. */
  readonly waiting: Marks
  readonly backlogged: Marks
  private readonly configuration: Configuration

  constructor(configuration: Configuration) {
    this.configuration = configuration
    this.first = configuration.column(FIELDS.firstEvent)
    this.later = configuration.column(FIELDS.laterEvents)
    this.buffered = configuration.column(FIELDS.buffered)
    this.waiting = new Marks(configuration.kit)
    this.backlogged = new Marks(configuration.kit)
  }

  post(entity: Entity, { trigger, fieldNames }: ChartEvent, payload: Float64Array): void {
    const { first, later } = this
    if (fieldNames.length === 0 && first[entity] === 0 && later.lengths[entity] === 0) {
      first[entity] = trigger
      this.waiting.add(entity)
      return
    }
    this.backlogged.add(entity)
    later.push(entity, trigger)
    for (let at = 0; at < fieldNames.length; at++) later.push(entity, payload[at])
  }

  /** Keeps a blocked event, in place of any older one. */
  buffer(entity: Entity, event: ChartEvent, payload: Float64Array, seconds: number, blocker: State): void {
    const buffered = this.buffered as ArenaList<Float64Array>
    const { tick, dt } = this.configuration.kit.clock
    buffered.setLength(entity, 0)
    buffered.push(entity, event.trigger)
    buffered.push(entity, tick + ticksIn(seconds, dt))
    buffered.push(entity, blocker.index)
    for (let at = 0; at < event.fieldNames.length; at++) buffered.push(entity, payload[at])
    this.backlogged.add(entity)
  }

  /** Drops the buffered event if it was waiting for this state. */
  unblock(entity: Entity, state: State): void {
    const { buffered } = this
    if (buffered === undefined || buffered.lengths[entity] === 0) return
    if (buffered.at(entity, BUFFERED.blocker) === state.index) buffered.setLength(entity, 0)
  }

  /** Marks again who has events. */
  rebuild(entities: Uint32Array): void {
    const { first, later, buffered, waiting, backlogged } = this
    waiting.clear()
    backlogged.clear()
    if (first === undefined) return
    for (let at = 0; at < entities.length; at++) {
      const entity = entities[at]
      if (first[entity] !== 0) waiting.add(entity)
      if (later.lengths[entity] > 0 || buffered?.lengths[entity]) backlogged.add(entity)
    }
  }
}
