import type { EventType } from '@murmura/ecs-core'
import type { NumberArray } from '@murmura/ecs-core/base'
import { ID_SPAN, type Kit, type KitEvents } from '@murmura/ecs-core/kit'
import { LOG_HEADER } from '../emit/layout.ts'
import { loggedFields } from '../system/effects.ts'

/** A key is an entity's id times this, plus the number of a record. */
const RECORD_SPAN = 2 ** 53 / ID_SPAN

/** The events of one kind that a pass has emitted. Each thread has a log, whose records are an id and then the fields. */
export class EventLog {
  readonly address: number
  readonly stride: number
  readonly capacity: number
  private readonly events: KitEvents
  private readonly columns: readonly NumberArray[]
  private readonly hasOtherFields: boolean
  private readonly threads: number
  private readonly counts: Uint32Array
  private readonly numbers: Float64Array
  private keys = new Float64Array(0)

  constructor(kit: Kit, type: EventType) {
    const { memory } = kit
    this.events = kit.events(type)
    this.columns = loggedFields(type).map(([name]) => this.events.storage.byName[name].data)
    this.hasOtherFields = this.columns.length < Object.keys(type.fields).length
    this.capacity = this.events.limit
    this.threads = memory.threads
    this.stride = LOG_HEADER + this.capacity * 8 * (1 + this.columns.length)
    this.numbers = memory.allocate(Float64Array, (this.stride * this.threads) / 8, `the ${type.name} events of a pass`)
    this.address = this.numbers.byteOffset
    this.counts = new Uint32Array(this.numbers.buffer, this.address, this.numbers.length * 2)
  }

  clear(): void {
    for (let thread = 0; thread < this.threads; thread++) this.counts[(thread * this.stride) / 4] = 0
  }

  /** Adds a record as emitted code does, on the main thread. */
  append(record: readonly number[]): void {
    const count = this.counts[0]++
    if (count < this.capacity) this.numbers.set(record, this.startOf(count))
  }

  /** Emits them by id. One entity's are all in one log, in the order in which it emitted them. */
  flush(): void {
    const { events, numbers, columns, capacity } = this
    let total = 0
    for (let thread = 0; thread < this.threads; thread++) total += this.counts[(thread * this.stride) / 4]
    if (total === 0) return
    // This throws the usual error, before any is emitted.
    if (events.length + total > capacity) events.extend(total)
    const keys = this.sortedKeys(total)
    const first = this.hasOtherFields ? events.length : events.extend(total)
    for (let index = 0; index < total; index++) {
      const start = this.startOf(keys[index] - Math.floor(keys[index] / RECORD_SPAN) * RECORD_SPAN)
      if (this.hasOtherFields) events.push()
      for (let field = 0; field < columns.length; field++) columns[field][first + index] = numbers[start + 1 + field]
    }
  }

  private sortedKeys(total: number): Float64Array {
    if (this.keys.length < total) this.keys = new Float64Array(2 * total)
    const { keys, capacity } = this
    let isSorted = true
    for (let thread = 0, index = 0; thread < this.threads; thread++) {
      const end = thread * capacity + this.counts[(thread * this.stride) / 4]
      for (let record = thread * capacity; record < end; record++, index++) {
        keys[index] = this.numbers[this.startOf(record)] * RECORD_SPAN + record
        isSorted &&= index === 0 || keys[index - 1] < keys[index]
      }
    }
    if (!isSorted) keys.subarray(0, total).sort()
    return keys
  }

  /** Where a record is in `numbers`. They are numbered through all logs, as if those were full. */
  private startOf(record: number): number {
    return (LOG_HEADER / 8) * (Math.floor(record / this.capacity) + 1) + record * (1 + this.columns.length)
  }
}
