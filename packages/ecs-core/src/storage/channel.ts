import type { Events, EventType } from '../api/event.ts'
import { checkValues, type Schema, type Store, type Values } from '../api/fields.ts'
import type { World } from '../api/world.ts'
import { MurmuraError } from '../base/errors.ts'
import { FirstError } from '../base/first-error.ts'
import type { Memory } from '../memory/memory.ts'
import { type ColumnContext, Columns } from './column.ts'
import type { Moment } from './moment.ts'
import { Stamp, stampEntries } from './stamp.ts'

let rowNumbers = new Uint32Array(0)
const NO_ROWS = rowNumbers

function rowsBetween(start: number, end: number): Uint32Array {
  if (start === end) return NO_ROWS
  if (rowNumbers.length < end) rowNumbers = new Uint32Array(Math.max(1024, end * 2)).map((_, row) => row)
  return rowNumbers.subarray(start, end)
}

/** The rows of one kind of event, and how far each system has read. */
export class Channel<S extends Schema = Schema> implements Events<S> {
  readonly type: EventType<S>
  readonly columns: Store<S>
  readonly storage: Columns
  readonly limit: number
  /** Rows held. */
  length = 0
  /** Rows before this one are dropped at the next expiry. */
  expiring = 0
  /** The rows of the last tick, with those emitted just before it. */
  lastTickStart = 0
  lastTickEnd = 0
  /** The next row for each system that has read. */
  readonly cursors = new Map<string, number>()
  /** The longest `every` among the systems that asked for this channel in their set-up. */
  keepTicks = 1
  /** Whether the last tick's rows have just happened. Listeners do not hear those that a restore brought back. */
  isNews = false
  private readonly spans: number[] = []
  private readStart = 0
  private readEnd = 0
  private readIn = -1
  private readonly defaults: Stamp
  private readonly memory: Memory
  private readonly clock: Moment
  private readonly onTick: World['onTick']

  constructor(type: EventType<S>, context: ColumnContext, clock: Moment, onTick: World['onTick']) {
    this.type = type
    this.clock = clock
    this.onTick = onTick
    this.memory = context.arena.memory
    this.limit = type.limit ?? Math.min(Math.max(context.entities.capacity * 4, 65_536), 1_048_576)
    this.storage = new Columns(context, type.name, type.fields, this.limit)
    this.columns = this.storage.store as Store<S>
    this.defaults = new Stamp(context, stampEntries(this.storage.all))
  }

  get count(): number {
    this.open()
    return this.readEnd - this.readStart
  }

  emit(values: Partial<Values<S>> = {}): void {
    checkValues(this.type.name, this.type.fields, values)
    this.storage.check(values)
    this.storage.write(this.push(), values)
  }

  push(): number {
    const row = this.extend(1)
    this.defaults.press(row)
    return row
  }

  /** Adds rows whose every field the caller fills in, and returns the first. */
  extend(count: number): number {
    if (this.length + count > this.limit) {
      throw new MurmuraError(
        `More than ${this.limit} ${this.type.name} events are waiting. Emit fewer, or raise the "limit" option of event().`,
      )
    }
    this.length += count
    return this.length - count
  }

  rows(): Uint32Array {
    this.open()
    return rowsBetween(this.readStart, this.readEnd)
  }

  read(): Values<S>[] {
    return Array.from(this.rows(), (row) => this.storage.read(row) as Values<S>)
  }

  listen(listener: (values: Values<S>) => void): () => void {
    return this.onTick(() => {
      if (this.lastTickStart === this.lastTickEnd) return
      const failure = new FirstError()
      for (let row = this.lastTickStart; row < this.lastTickEnd && this.isNews; row++) {
        failure.attempt(listener, this.storage.read(row) as Values<S>)
      }
      failure.rethrow()
    })
  }

  /** Keeps events for a reader that runs every so many ticks. Returns the function that ends that. */
  keepFor(ticks: number): () => void {
    this.spans.push(ticks)
    this.keepTicks = Math.max(...this.spans)
    return () => {
      this.spans.splice(this.spans.indexOf(ticks), 1)
      this.keepTicks = Math.max(1, ...this.spans)
    }
  }

  /** Drops the events that every reader has had a turn to see. */
  beginTick(): void {
    this.lastTickStart = this.lastTickEnd
    if (this.clock.tick % this.keepTicks !== 0) return
    this.drop(this.expiring)
    this.expiring = this.length
  }

  endTick(): void {
    this.lastTickEnd = this.length
    this.isNews = true
  }

  /** Drops the first `count` rows. */
  drop(count: number): void {
    if (count === 0) return
    this.length -= count
    for (const { data, field } of this.storage.all) {
      const rowBytes = field.length * data.BYTES_PER_ELEMENT
      this.memory.bits.copy(data.byteOffset, data.byteOffset + count * rowBytes, this.length * rowBytes)
    }
    this.expiring = Math.max(0, this.expiring - count)
    this.lastTickStart = Math.max(0, this.lastTickStart - count)
    this.lastTickEnd = Math.max(0, this.lastTickEnd - count)
    for (const [system, cursor] of this.cursors) this.cursors.set(system, Math.max(0, cursor - count))
    this.readIn = -1
  }

  private open(): void {
    const { system, runs, every } = this.clock
    if (system === undefined) {
      this.readStart = this.lastTickStart
      this.readEnd = this.length
    } else if (this.readIn !== runs) {
      if (every > this.keepTicks) {
        throw new MurmuraError(
          `It runs every ${every} ticks, and would miss ${this.type.name} events. ` +
            `Call world.events(${this.type.name}) in its set-up, so that they are kept for it.`,
        )
      }
      this.readIn = runs
      this.readStart = this.cursors.get(system) ?? 0
      this.readEnd = this.length
      this.cursors.set(system, this.length)
    }
  }
}
