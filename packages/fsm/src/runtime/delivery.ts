import type { Entity } from '@murmura/ecs-core'
import { type ArenaList, IdList } from '@murmura/ecs-core/internal'
import type { MachineRun } from './machine-run.ts'
import { BUFFERED, type Mailbox } from './mailbox.ts'
import { Marks } from './marks.ts'
import type { Records } from './records.ts'

/** Hands each entity the events that were queued when the update began. */
export class Delivery {
  /** Those of `addressees` whose machine has not been stopped since. */
  readonly due: Marks
  private readonly records: Records
  private readonly mailbox: Mailbox
  private readonly addressees: IdList
  private count = 0
  /** For each addressee, its first event and the length of its later ones when the update began. */
  private triggers = new Uint16Array(0)
  private lengths = new Uint32Array(0)

  constructor(records: Records) {
    const { engine } = records.configuration
    this.records = records
    this.mailbox = records.mailbox
    this.due = new Marks(engine)
    this.addressees = new IdList(engine.frame)
  }

  /** Draws the line between the events of this update and those of the next. */
  collect(): void {
    const { waiting, first, later } = this.mailbox
    // A hook that threw in the last update has left some events undelivered.
    if (this.count > 0) this.mailbox.rebuild(this.addressees.listIds(this.records.configuration.table.bits))
    this.count = 0
    if (!waiting.touched) return
    const ids = this.addressees.listIds(waiting.bits)
    if (this.lengths.length < ids.length) {
      this.triggers = new Uint16Array(ids.length * 2)
      this.lengths = new Uint32Array(ids.length * 2)
    }
    const { triggers, lengths } = this
    for (let at = 0; at < ids.length; at++) {
      triggers[at] = first[ids[at]]
      lengths[at] = later.lengths[ids[at]]
    }
    this.count = ids.length
    this.due.clear()
    this.due.addAll(waiting.bits, this.due)
    waiting.clear()
  }

  deliver(run: MachineRun): void {
    const { records, due, triggers, lengths, count } = this
    const { first, buffered } = this.mailbox
    const ids = this.addressees.view
    for (let at = 0; at < count; at++) {
      const entity = ids[at]
      if (!due.has(entity)) continue
      const trigger = triggers[at]
      if (buffered !== undefined && buffered.lengths[entity] > 0) this.offerBuffered(run, entity, buffered)
      if (trigger !== 0 && due.has(entity)) {
        first[entity] = 0
        run.begin(entity)
        run.deliver(records.eventOf(trigger))
      }
      if (lengths[at] > 0) this.deliverLater(run, entity, lengths[at])
    }
    this.count = 0
  }

  private offerBuffered(run: MachineRun, entity: Entity, buffered: ArenaList<Float64Array>): void {
    if (this.records.configuration.engine.clock.tick > buffered.at(entity, BUFFERED.lastTick)) {
      buffered.setLength(entity, 0)
      return
    }
    const event = this.records.eventOf(buffered.at(entity, BUFFERED.trigger))
    for (let at = 0; at < event.fieldNames.length; at++) run.numbers[at] = buffered.at(entity, BUFFERED.payload + at)
    this.mailbox.waiting.add(entity)
    run.begin(entity)
    run.redeliver(event)
  }

  private deliverLater(run: MachineRun, entity: Entity, length: number): void {
    const { later } = this.mailbox
    let read = 0
    try {
      while (read < length && this.due.has(entity)) {
        const event = this.records.eventOf(later.at(entity, read++))
        for (let at = 0; at < event.fieldNames.length; at++) run.numbers[at] = later.at(entity, read++)
        run.begin(entity)
        run.deliver(event)
      }
    } finally {
      if (this.due.has(entity)) later.remove(entity, 0, read)
    }
  }
}
