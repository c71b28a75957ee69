import type { EventType } from '../api/event.ts'
import type { Schema } from '../api/fields.ts'
import type { World } from '../api/world.ts'
import { MurmuraError, show } from '../base/errors.ts'
import { Channel } from './channel.ts'
import type { ColumnContext } from './column.ts'
import type { Moment } from './moment.ts'

/** The event channels of a world, made at first use. */
export class Channels {
  readonly all: Channel[] = []
  private readonly byType = new Map<EventType, Channel>()
  private readonly context: ColumnContext
  private readonly clock: Moment
  private readonly onTick: World['onTick']
  /** For how many ticks whoever is asking needs its events kept. */
  private readonly keepTicks: () => number

  constructor(context: ColumnContext, clock: Moment, onTick: World['onTick'], keepTicks: () => number) {
    this.context = context
    this.clock = clock
    this.onTick = onTick
    this.keepTicks = keepTicks
  }

  of<S extends Schema>(type: EventType<S>): Channel<S> {
    const channel = this.byType.get(type) ?? this.create(type)
    channel.keepTicks = Math.max(channel.keepTicks, this.keepTicks())
    return channel as Channel<S>
  }

  private create(type: EventType): Channel {
    if (type?.kind !== 'event')
      throw new MurmuraError(`world.events: ${show(type)} is not an event. Define one with event().`)
    this.context.directory.declare(type)
    const channel = this.context.arena.memory.allOrNothing(
      () => new Channel(type, this.context, this.clock, this.onTick),
    )
    this.byType.set(type, channel)
    this.all.push(channel)
    return channel
  }
}
