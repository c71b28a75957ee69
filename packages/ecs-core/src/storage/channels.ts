import type { EventType } from '../api/event.ts'
import type { Schema } from '../api/fields.ts'
import type { World } from '../api/world.ts'
import { MurmuraError, show } from '../base/errors.ts'
import { Channel } from './channel.ts'
import type { ColumnContext } from './column.ts'
import type { Moment } from './moment.ts'

/** The set-up that is running, if any. */
interface Asker {
  /** For how many ticks it needs its events kept. */
  readonly every: number
  readonly tenancy: { readonly stops: (() => void)[] } | undefined
}

/** The event channels of a world, made at first use. */
export class Channels {
  readonly all: Channel[] = []
  private readonly byType = new Map<EventType, Channel>()
  private readonly context: ColumnContext
  private readonly clock: Moment
  private readonly onTick: World['onTick']
  private readonly asker: Asker

  constructor(context: ColumnContext, clock: Moment, onTick: World['onTick'], asker: Asker) {
    this.context = context
    this.clock = clock
    this.onTick = onTick
    this.asker = asker
  }

  of<S extends Schema>(type: EventType<S>): Channel<S> {
    const channel = this.byType.get(type) ?? this.create(type)
    const { every, tenancy } = this.asker
    if (every > 1) tenancy?.stops.push(channel.keepFor(every))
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
